//! What to make, and what cannot be made.

use engine::SolveOptions;
use model::{Cancel, Error, Grade, Layout, Result, named_enum};
use vector::Backend;

use super::pattern::Pattern;
use crate::measures::{Column, Condition, MeasureOptions, selected};

named_enum! {
    /// A movement of the grid that leaves the places of the clues as they are.
    pub enum ClueSymmetry as "symmetry" {
        /// A half turn.
        Rotational = "rotational",
        /// Exchanging left and right.
        Mirror = "mirror",
        /// Exchanging rows and columns.
        Diagonal = "diagonal",
    }
}

impl ClueSymmetry {
    /// Where `cell` goes, in a square with this `side`.
    fn partner(self, cell: usize, side: usize) -> usize {
        let row = cell / side;
        let column = cell % side;
        let last = side - 1;
        match self {
            Self::Rotational => (last - row) * side + (last - column),
            Self::Mirror => row * side + (last - column),
            Self::Diagonal => column * side + row,
        }
    }
}

/// What to make. Start from `default()`, which is minimal classic puzzles, and set fields.
#[derive(Clone, Debug)]
pub struct GenerateOptions {
    /// The shape of the puzzles.
    pub layout: Layout,
    /// Puzzle number `i` draws from a stream of its own, made from this and `i`.
    pub seed: u64,
    /// Exactly this many clues, rather than as few as the puzzle needs.
    pub clues: Option<usize>,
    /// Reaches `clues` even if the puzzle then has several solutions.
    pub allow_multiple: bool,
    /// Exactly this grade.
    pub grade: Option<Grade>,
    /// Finds the grade of each puzzle, even if none is asked for.
    pub with_grades: bool,
    /// Places clues symmetrically. Minimal then means that no clue can go with its partner.
    pub symmetry: Option<ClueSymmetry>,
    /// Clues in just these cells, so not necessarily minimal. It is for classic 9x9.
    pub pattern: Option<Pattern>,
    /// At least this many guesses for the strategy `locked`, on average over random symmetries.
    pub hardness: Option<u64>,
    /// Conditions on our own columns, as the default options give them. All must hold.
    pub conditions: Vec<Condition>,
    /// Columns to work out for each puzzle that is made.
    pub columns: Vec<Column>,
    /// Settings of the optional columns among those.
    pub measures: MeasureOptions,
    /// The work that one puzzle may take. A unit is one solve of a classic 9x9 puzzle.
    pub budget: u64,
    /// The code that solves puzzles. It affects only speed.
    pub backend: Backend,
    /// Stops the run from another thread.
    pub cancel: Cancel,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            layout: Layout::classic().clone(),
            seed: 0,
            clues: None,
            allow_multiple: false,
            grade: None,
            with_grades: false,
            symmetry: None,
            pattern: None,
            hardness: None,
            conditions: Vec::new(),
            columns: Vec::new(),
            measures: MeasureOptions::default(),
            budget: 50_000_000,
            backend: Backend::Auto,
            cancel: Cancel::default(),
        }
    }
}

impl GenerateOptions {
    /// Sets the columns by name, as [`WriteOptions::select_columns`](crate::WriteOptions::select_columns) does.
    ///
    /// # Errors
    /// If a name is unknown, or a column would appear twice.
    pub fn select_columns(&mut self, names: &[impl AsRef<str>]) -> Result<()> {
        selected(&mut self.columns, names, str::parse)
    }

    /// Refuses options that no puzzle can meet.
    pub(super) fn check(&self) -> Result<()> {
        if self.symmetry.is_some() && self.layout.geometry().is_none() {
            return Err(Error::invalid("only a square grid can have symmetric clues"));
        }
        if self.allow_multiple && (self.grade.is_some() || self.hardness.is_some()) {
            return Err(Error::invalid("a grade or a hardness needs unique puzzles"));
        }
        if self.needs_guesses() && self.grade.is_some_and(|grade| grade <= Grade::LockedCandidates)
        {
            return Err(Error::invalid("`locked` solves every puzzle of that grade with no guess"));
        }
        if let Some(pattern) = &self.pattern {
            if !self.layout.is_classic() {
                return Err(Error::invalid("a pattern is only for classic 9x9 puzzles"));
            }
            if self.clues.is_some()
                || self.symmetry.is_some()
                || self.hardness.is_some()
                || self.allow_multiple
            {
                return Err(Error::invalid(
                    "a pattern settles where the clues are, so it cannot go with a number of clues, a symmetry or a hardness",
                ));
            }
            pattern.check()?;
        }
        match self.clues {
            Some(clues) => self.check_clues(clues),
            None => Ok(()),
        }
    }

    fn check_clues(&self, clues: usize) -> Result<()> {
        let refuse = |cause: String| Err(Error::invalid(cause));
        let layout = &self.layout;
        if clues > layout.cells() {
            return refuse(format!("{clues} clues do not fit {} cells", layout.cells()));
        }
        let fewest = self.fewest_clues();
        if clues < fewest && !self.allow_multiple {
            return refuse(format!(
                "no {layout} puzzle with {clues} clues is unique: it takes at least {fewest}"
            ));
        }
        let needs_more_than_singles =
            self.needs_guesses() || self.grade.is_some_and(|grade| grade > Grade::NakedSingles);
        let blanks = layout.cells() - clues;
        if needs_more_than_singles && layout.geometry().is_some() && blanks < 4 {
            return refuse(format!("naked singles solve every unique puzzle with {clues} clues"));
        }
        if clues % 2 == 1 && self.orbits().iter().all(|orbit| orbit.len() == 2) {
            return refuse(format!(
                "that symmetry pairs every cell, so {clues} clues are impossible"
            ));
        }
        Ok(())
    }

    fn needs_guesses(&self) -> bool {
        self.hardness.is_some_and(|guesses| guesses > 0)
    }

    /// The default options of a solver, with this run's back end and its means of being stopped.
    pub(super) fn solve_options(&self) -> SolveOptions {
        SolveOptions {
            backend: self.backend,
            cancel: self.cancel.clone(),
            ..SolveOptions::default()
        }
    }

    /// Whether a first attempt may fall short.
    pub(super) fn has_goal(&self) -> bool {
        self.hardness.is_some() || self.clues.is_some() || self.is_choosy()
    }

    /// Whether an attempt is judged once it is made, and most may be rejected.
    pub(super) fn is_choosy(&self) -> bool {
        self.grade.is_some() || !self.conditions.is_empty()
    }

    /// A lower bound on the clues of a unique puzzle. It is the proved minimum where one is known.
    fn fewest_clues(&self) -> usize {
        let layout = &self.layout;
        let is_plain = layout.geometry().is_some_and(|square| square.variants.is_empty());
        match layout.box_shape().filter(|_| is_plain) {
            Some((2, 2)) => 4,
            Some((2, 3) | (3, 2)) => 8,
            Some((3, 3)) => 17,
            _ if layout.has_neighbours() || layout.unit_lists().is_empty() => 0,
            // Two values that no clue has could be swapped.
            _ => layout.values() - 1,
        }
    }

    /// The sets of cells that are clues or blanks together.
    pub(super) fn orbits(&self) -> Vec<Vec<usize>> {
        let cells = 0..self.layout.cells();
        let Some(symmetry) = self.symmetry else { return cells.map(|cell| vec![cell]).collect() };
        let mut orbits = Vec::new();
        for cell in cells {
            let partner = symmetry.partner(cell, self.layout.values());
            if cell == partner {
                orbits.push(vec![cell]);
            } else if cell < partner {
                orbits.push(vec![cell, partner]);
            }
        }
        orbits
    }

    /// How many puzzles a thread takes at once: many if each is quick, few if progress would stall.
    pub(super) fn batch_length(&self) -> u64 {
        let may_walk = self.hardness.is_some()
            || (self.clues.is_some_and(|clues| clues < 26) && !self.allow_multiple);
        if may_walk || self.pattern.is_some() || self.layout.has_neighbours() {
            return 1;
        }
        if self.is_choosy() {
            return if self.layout.is_classic() { 64 } else { 1 };
        }
        match self.layout.cells() {
            ..=81 => 4096,
            82..=144 => 512,
            _ => 1,
        }
    }
}
