//! What is given, on which layout.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Candidates, Cell, Error, Grid, Layout, Result};

/// Clues, or candidates for each cell, on a [`Layout`].
///
/// It parses from one line of any square size, and displays as one.
#[derive(Clone)]
pub struct Puzzle {
    clues: Grid,
    marks: Marks,
    /// `None` is classic 9x9, so that threads share no reference count for the common case.
    layout: Option<Layout>,
}

/// What is known beyond the clues.
#[derive(Clone)]
enum Marks {
    Nothing,
    /// One blank lacks one value. The generator asks millions of these, so they do not allocate.
    Without(Cell, u8),
    Each(Box<[Candidates]>),
}

impl Puzzle {
    /// A puzzle from a value for each cell, 0 for a blank.
    ///
    /// # Errors
    /// If the number of cells or a value does not fit the layout. Clues may clash.
    #[inline]
    pub fn new(layout: &Layout, values: &[u8]) -> Result<Self> {
        check_fit(layout, values.len(), values.iter().copied().fold(0, u8::max).into())?;
        Ok(Self::from_grid(layout, Grid::new(values)))
    }

    /// A pencilmark puzzle, from the candidates of each cell. A cell with just one is a clue.
    ///
    /// # Errors
    /// If the number of cells or a value does not fit the layout.
    pub fn from_candidates(layout: &Layout, cells: &[Candidates]) -> Result<Self> {
        let held = cells.iter().fold(Candidates::NONE, |all, &cell| all | cell);
        check_fit(layout, cells.len(), held.iter().last().unwrap_or(0).into())?;
        let clues: Vec<u8> = cells.iter().map(|cell| cell.value()).collect();
        Ok(Self { marks: Marks::Each(cells.into()), ..Self::from_grid(layout, Grid::new(&clues)) })
    }

    #[inline]
    pub fn from_grid(layout: &Layout, clues: Grid) -> Self {
        let layout = (!layout.is_classic()).then(|| layout.clone());
        Self { clues, marks: Marks::Nothing, layout }
    }

    #[inline]
    pub const fn classic(values: [u8; 81]) -> Self {
        Self { clues: Grid::of_81(values), marks: Marks::Nothing, layout: None }
    }

    /// Turns a clue of a puzzle of plain clues into its opposite: any value but that one. If the
    /// puzzle was unique, it now has a solution exactly when the clue was needed.
    #[inline]
    pub fn negate(&mut self, cell: usize) {
        self.marks =
            Marks::Without(cell as Cell, std::mem::take(&mut self.clues.values_mut()[cell]));
    }

    /// The cell and the value of the clue that was negated.
    #[inline]
    pub fn negated_clue(&self) -> Option<(usize, u8)> {
        match self.marks {
            Marks::Without(cell, value) => Some((cell.into(), value)),
            _ => None,
        }
    }

    /// Undoes [`negate`](Self::negate), with the clue or without it.
    #[inline]
    pub fn end_negation(&mut self, keeps_clue: bool) {
        if let Marks::Without(cell, value) = std::mem::replace(&mut self.marks, Marks::Nothing) {
            self.set_clue(cell.into(), value * u8::from(keeps_clue));
        }
    }

    /// Changes a clue of a puzzle of plain clues; 0 removes it.
    #[inline]
    pub fn set_clue(&mut self, cell: usize, value: u8) {
        self.clues.values_mut()[cell] = value;
    }

    /// The layout that it is played on.
    #[inline]
    pub fn layout(&self) -> &Layout {
        self.layout.as_ref().unwrap_or_else(|| Layout::classic())
    }

    #[inline]
    pub fn has_layout_of(&self, other: &Self) -> bool {
        match (&self.layout, &other.layout) {
            (Some(ours), Some(theirs)) => ours.is_same(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }

    #[inline]
    pub fn is_on(&self, layout: &Layout) -> bool {
        self.layout.as_ref().map_or(layout.is_classic(), |own| own.is_same(layout))
    }

    /// The given values.
    #[inline]
    pub fn clues(&self) -> &Grid {
        &self.clues
    }

    /// How many cells are given.
    #[inline]
    pub fn clue_count(&self) -> usize {
        self.clues.filled()
    }

    /// The values that `cell` may take, before any rule is applied.
    ///
    /// # Panics
    /// If the layout has no such cell.
    #[inline]
    pub fn candidates(&self, cell: usize) -> Candidates {
        let all = self.layout().all_values();
        match (&self.marks, self.clues.values()[cell]) {
            (Marks::Each(cells), _) => cells[cell],
            (&Marks::Without(at, value), _) if usize::from(at) == cell => {
                all - Candidates::only(value)
            }
            (_, 0) => all,
            (_, value) => Candidates::only(value),
        }
    }

    /// Whether `grid` has every clue, and no value that pencilmarks rule out. It may have blanks and clashes.
    pub fn is_kept_by(&self, grid: &Grid) -> bool {
        let is_allowed = |(cell, &value): (usize, &u8)| self.allows(cell, value);
        grid.keeps(&self.clues)
            && (!self.has_pencilmarks() || grid.values().iter().enumerate().all(is_allowed))
    }

    /// Whether `cell` may hold `value` by what is given. It may be blank unless it has a clue.
    #[inline]
    pub fn allows(&self, cell: usize, value: u8) -> bool {
        match self.clues.values()[cell] {
            0 => !self.has_pencilmarks() || value == 0 || self.candidates(cell).contains(value),
            clue => clue == value,
        }
    }

    /// Whether `grid` is a solution: full, true to what is given, and free of clashes.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        let (layout, values) = (self.layout(), grid.values());
        values.len() == layout.cells()
            && values.iter().enumerate().all(|(cell, &value)| self.candidates(cell).contains(value))
            && layout.first_clash(values).is_none()
    }

    #[inline]
    pub fn has_pencilmarks(&self) -> bool {
        !matches!(self.marks, Marks::Nothing)
    }

    /// Whether it was made from the candidates of each cell, with too few clues for a classic puzzle.
    #[inline]
    pub fn rests_on_pencilmarks(&self) -> bool {
        const FEWEST_CLUES: usize = 17;
        matches!(self.marks, Marks::Each(_)) && self.clue_count() < FEWEST_CLUES
    }

    /// Calls `strike` with each cell that pencilmarks restrict and the values that it lacks.
    #[inline]
    pub fn for_each_mark(&self, mut strike: impl FnMut(usize, Candidates)) {
        match &self.marks {
            Marks::Nothing => {}
            &Marks::Without(cell, value) => strike(cell.into(), Candidates::only(value)),
            Marks::Each(cells) => {
                let all = self.layout().all_values();
                cells.iter().enumerate().for_each(|(cell, &held)| strike(cell, all - held));
            }
        }
    }

    /// The clues, if the layout is classic 9x9.
    #[inline]
    pub fn as_classic(&self) -> Option<&[u8; 81]> {
        self.clues.as_81().filter(|_| self.layout.is_none())
    }

    /// Says what is wrong with the givens themselves, if anything is.
    pub fn contradiction(&self) -> Option<String> {
        let (layout, values) = (self.layout(), self.clues.values());
        if let Some((a, b)) = layout.first_clash(values) {
            let how = if values[a] == values[b] { "the same" } else { "consecutive" };
            let (a, b) = (layout.cell_name(a), layout.cell_name(b));
            return Some(format!("clues {a} and {b} clash: they are {how}"));
        }
        let mut empty = None;
        self.for_each_mark(|cell, lacks| {
            empty = empty.or((lacks == layout.all_values()).then_some(cell));
        });
        empty.map(|cell| format!("cell {} has no candidate", layout.cell_name(cell)))
    }
}

#[inline]
fn check_fit(layout: &Layout, cells: usize, largest: usize) -> Result<()> {
    if cells != layout.cells() {
        return Err(Error::invalid(format!("{cells} cells, expected {}", layout.cells())));
    }
    if largest > layout.values() {
        return Err(Error::invalid(format!("value {largest}, expected 0 to {}", layout.values())));
    }
    Ok(())
}

/// Puzzles are equal if their layouts are, and each cell has the same candidates in both. Layouts
/// that are no squares are equal only to their own clones.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        let has_same_marks = || {
            (0..self.layout().cells()).all(|cell| self.candidates(cell) == other.candidates(cell))
        };
        self.has_layout_of(other)
            && self.clues == other.clues
            && (!(self.has_pencilmarks() || other.has_pencilmarks()) || has_same_marks())
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.clues.hash(state);
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}
