//! What to make, and what cannot be made.

use model::{Cancel, Error, Flip, Grade, Layout, Result, named_enum};
use vector::Backend;

use crate::measures::{Condition, MeasureOptions};

named_enum! {
    /// A symmetry of the places that hold clues.
    pub enum ClueSymmetry as "symmetry" {
        /// The same after a half turn.
        Rotational = "rotational",
        /// The same with left and right exchanged.
        Mirror = "mirror",
        /// The same with rows and columns exchanged.
        Diagonal = "diagonal",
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
    /// At least this many guesses for the strategy `locked`, on average over random symmetries.
    pub hardness: Option<u64>,
    /// Conditions on our own columns, as the default options give them. All must hold.
    pub conditions: Vec<Condition>,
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
            hardness: None,
            conditions: Vec::new(),
            measures: MeasureOptions::default(),
            budget: 50_000_000,
            backend: Backend::Auto,
            cancel: Cancel::default(),
        }
    }
}

impl GenerateOptions {
    pub(super) fn check(&self) -> Result<()> {
        let refuse = |cause: String| Err(Error::Invalid(cause));
        let layout = &self.layout;
        if self.symmetry.is_some() && layout.geometry().is_none() {
            return refuse("only a square grid can have symmetric clues".into());
        }
        if self.allow_multiple && (self.grade.is_some() || self.hardness.is_some()) {
            return refuse("a grade or a hardness needs unique puzzles".into());
        }
        if self.hardness.is_some_and(|guesses| guesses > 0)
            && self.grade.is_some_and(|grade| grade <= Grade::LockedCandidates)
        {
            return refuse("`locked` solves every puzzle of that grade with no guess".into());
        }
        let Some(clues) = self.clues else { return Ok(()) };
        let needs_more_than_singles = self.hardness.is_some_and(|guesses| guesses > 0)
            || self.grade.is_some_and(|grade| grade > Grade::NakedSingles);
        if clues > layout.cells() {
            refuse(format!("{clues} clues do not fit {} cells", layout.cells()))
        } else if clues < self.fewest_clues() && !self.allow_multiple {
            refuse(format!(
                "no {layout} puzzle with {clues} clues is unique: it takes at least {}",
                self.fewest_clues()
            ))
        } else if needs_more_than_singles
            && layout.geometry().is_some()
            && clues + 4 > layout.cells()
        {
            refuse(format!("naked singles solve every unique puzzle with {clues} clues"))
        } else if clues % 2 == 1 && self.orbits().iter().all(|orbit| orbit.len() == 2) {
            refuse(format!("that symmetry pairs every cell, so {clues} clues are impossible"))
        } else {
            Ok(())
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

    /// The proved minimum where there is one. Otherwise: two values that no clue has could be swapped.
    fn fewest_clues(&self) -> usize {
        let layout = &self.layout;
        let is_plain = layout.geometry().is_some_and(|square| square.variants.is_empty());
        match layout.box_shape().filter(|_| is_plain) {
            Some((2, 2)) => 4,
            Some((2, 3) | (3, 2)) => 8,
            Some((3, 3)) => 17,
            _ if layout.has_neighbours() || layout.unit_lists().is_empty() => 0,
            _ => layout.values() - 1,
        }
    }

    /// The sets of cells that are clues or blanks together.
    pub(super) fn orbits(&self) -> Vec<Vec<usize>> {
        let (rows, columns, transpose) = match self.symmetry {
            None => return (0..self.layout.cells()).map(|cell| vec![cell]).collect(),
            Some(ClueSymmetry::Rotational) => (true, true, false),
            Some(ClueSymmetry::Mirror) => (false, true, false),
            Some(ClueSymmetry::Diagonal) => (false, false, true),
        };
        let orbit = |cell: usize| match (Flip { rows, columns, transpose })
            .apply(cell, self.layout.values())
        {
            partner if partner == cell => Some(vec![cell]),
            partner => (cell < partner).then(|| vec![cell, partner]),
        };
        (0..self.layout.cells()).filter_map(orbit).collect()
    }

    /// How many puzzles a thread takes at once: many if each is quick, few if progress would stall.
    pub(super) fn batch_length(&self) -> u64 {
        let may_walk = self.hardness.is_some()
            || (self.clues.is_some_and(|clues| clues < 26) && !self.allow_multiple);
        let (layout, is_choosy) = (&self.layout, self.is_choosy());
        match layout.cells() {
            _ if may_walk || layout.has_neighbours() => 1,
            _ if is_choosy && layout.is_classic() => 64,
            _ if is_choosy => 1,
            ..=81 => 4096,
            82..=144 => 512,
            _ => 1,
        }
    }
}
