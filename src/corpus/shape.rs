//! Solving is cheap enough to test a guess about the rules, or about where a grid begins.

use std::sync::OnceLock;

use super::options::ReadOptions;
use crate::engine::{SolveOptions, Solver};
use crate::model::{Grid, Layout, Puzzle, Status, Variant};

/// So many puzzles of the head stand for all.
pub(super) const WITNESSES: usize = 5;
/// A test that takes more guesses than this proves nothing.
const MOST_GUESSES: u64 = 300;

/// The first puzzles of an input, and the layout that they are read in.
#[derive(Clone, Debug)]
pub(super) struct Witnesses {
    pub grids: Vec<Grid>,
    layout: Layout,
    /// The rules that were asked for, unless those leave nothing to guess.
    options: Option<ReadOptions>,
    are_unique: OnceLock<bool>,
}

fn is_unique(grid: &Grid, layout: &Layout) -> bool {
    let options = SolveOptions { max_guesses: Some(MOST_GUESSES), ..SolveOptions::default() };
    let Ok(puzzle) = Puzzle::new(layout, grid.values()) else { return false };
    Solver::new(&options).is_ok_and(|solver| {
        solver
            .without_notes()
            .solve(&[puzzle])
            .is_ok_and(|outcomes| outcomes[0].status == Status::Unique)
    })
}

impl Witnesses {
    pub fn new(grids: Vec<Grid>, layout: &Layout, options: &ReadOptions) -> Self {
        let options = options.layout.is_none().then(|| options.clone());
        Self { grids, layout: layout.clone(), options, are_unique: OnceLock::new() }
    }

    /// Whether `grid` has one solution, or `None` if no witness has, so that it tells nothing.
    pub fn proves(&self, grid: &Grid) -> Option<bool> {
        self.is_any_unique().then(|| is_unique(grid, &self.layout))
    }

    fn is_any_unique(&self) -> bool {
        *self.are_unique.get_or_init(|| self.grids.iter().any(|grid| is_unique(grid, &self.layout)))
    }

    /// Another box or a further rule that makes them all unique, if not all are now.
    pub fn better_shape(&self) -> Option<String> {
        let (options, (height, width)) = (self.options.as_ref()?, self.layout.box_shape()?);
        let are_unique = |layout: &Layout| self.grids.iter().all(|grid| is_unique(grid, layout));
        let side = height * width;
        let boxes = (2..side).filter(|&other| {
            other != height && side.is_multiple_of(other) && options.box_shape.is_none()
        });
        let boxes = boxes.map(|other| ((other, side / other), None));
        let variants = Variant::ALL.iter().filter(|variant| !options.variants.contains(variant));
        let mut shapes = boxes.chain(variants.map(|&variant| ((height, width), Some(variant))));
        let fits = |&((height, width), variant): &((usize, usize), Option<Variant>)| {
            let variants = Vec::from_iter(options.variants.iter().copied().chain(variant));
            Layout::sudoku(height, width, &variants).is_ok_and(|layout| are_unique(&layout))
        };
        let option = match (!are_unique(&self.layout)).then(|| shapes.find(fits))?? {
            (_, Some(variant)) => format!("`variants` {variant}"),
            ((height, width), None) => format!("`box_shape` {height}x{width}"),
        };
        Some(format!(
            "the first puzzles are not unique as {}, but they are with another shape; try {option}",
            self.layout
        ))
    }
}
