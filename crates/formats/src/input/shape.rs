//! Solving is cheap enough to test a guess about the rules, or about where a grid begins.

use std::sync::OnceLock;

use model::{Grid, Layout, Puzzle, Variant};

use super::options::ReadOptions;

/// So many puzzles of the head stand for all.
pub(super) const WITNESSES: usize = 5;

/// Whether a puzzle is quickly shown to have just one solution. This crate has no solver of its own.
pub type IsUnique = fn(&Puzzle) -> bool;

/// The first puzzles of an input, and the layout that they are read in.
#[derive(Clone, Debug)]
pub(super) struct Witnesses {
    pub grids: Vec<Grid>,
    layout: Layout,
    /// The rules that were asked for, unless those leave nothing to guess.
    options: Option<ReadOptions>,
    test: IsUnique,
    are_unique: OnceLock<bool>,
}

impl Witnesses {
    pub fn new(grids: Vec<Grid>, layout: &Layout, options: &ReadOptions, test: IsUnique) -> Self {
        let options = options.layout.is_none().then(|| options.clone());
        Self { grids, layout: layout.clone(), options, test, are_unique: OnceLock::new() }
    }

    fn is_unique(&self, grid: &Grid, layout: &Layout) -> bool {
        Puzzle::new(layout, grid.values()).is_ok_and(|puzzle| (self.test)(&puzzle))
    }

    /// Whether `grid` has one solution, or `None` if no witness has, so that it tells nothing.
    pub fn proves(&self, grid: &Grid) -> Option<bool> {
        self.is_any_unique().then(|| self.is_unique(grid, &self.layout))
    }

    fn is_any_unique(&self) -> bool {
        *self
            .are_unique
            .get_or_init(|| self.grids.iter().any(|grid| self.is_unique(grid, &self.layout)))
    }

    /// Another box or a further rule that makes them all unique, if not all are now.
    pub fn better_shape(&self) -> Option<String> {
        let (options, (height, width)) = (self.options.as_ref()?, self.layout.box_shape()?);
        let are_unique =
            |layout: &Layout| self.grids.iter().all(|grid| self.is_unique(grid, layout));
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
