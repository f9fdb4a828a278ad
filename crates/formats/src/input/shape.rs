//! Testing a guess about the rules, or about where a grid begins, by solving.
//!
//! Most puzzles have one solution, and a misread one seldom has. The first few puzzles of an input
//! are its *witnesses*: they show whether this input's puzzles are unique at all.

use std::sync::OnceLock;

use model::{Grid, Layout, Message, Puzzle, Setting, Variant};

use super::options::ReadOptions;

/// How many puzzles of the head are kept as witnesses.
pub(super) const WITNESSES: usize = 5;

/// Whether a puzzle is quickly shown to have just one solution. This crate has no solver of its own.
pub type IsUnique = fn(&Puzzle) -> bool;

/// The first puzzles of an input, and the layout that they are read in.
#[derive(Clone, Debug)]
pub(super) struct Witnesses {
    pub grids: Vec<Grid>,
    layout: Layout,
    /// The rules that were asked for. `None` if a layout was given, which leaves nothing to guess.
    options: Option<ReadOptions>,
    test: IsUnique,
    is_any_unique: OnceLock<bool>,
}

/// A Sudoku's box, and a rule besides those that were asked for.
#[derive(Clone, Copy)]
struct Shape {
    height: usize,
    width: usize,
    variant: Option<Variant>,
}

impl Witnesses {
    pub fn new(grids: Vec<Grid>, layout: &Layout, options: &ReadOptions, test: IsUnique) -> Self {
        let options = options.layout.is_none().then(|| options.clone());
        Self { grids, layout: layout.clone(), options, test, is_any_unique: OnceLock::new() }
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
            .is_any_unique
            .get_or_init(|| self.grids.iter().any(|grid| self.is_unique(grid, &self.layout)))
    }

    fn are_all_unique(&self, layout: &Layout) -> bool {
        self.grids.iter().all(|grid| self.is_unique(grid, layout))
    }

    /// A hint to the user, if the witnesses are not all unique but another box or one more rule
    /// makes them so.
    pub fn better_shape(&self) -> Option<Message> {
        let options = self.options.as_ref()?;
        let (height, width) = self.layout.box_shape()?;
        if self.are_all_unique(&self.layout) {
            return None;
        }
        let fits = |shape: &Shape| {
            let variants = Vec::from_iter(options.variants.iter().copied().chain(shape.variant));
            Layout::sudoku(shape.height, shape.width, &variants)
                .is_ok_and(|layout| self.are_all_unique(&layout))
        };
        let shape = other_shapes(height, width, options).into_iter().find(fits)?;
        let option = match shape.variant {
            Some(variant) => Setting::Variant.set_to(variant),
            None => Setting::BoxShape.set_to(format!("{}x{}", shape.height, shape.width)),
        };
        let text = format!(
            "the first puzzles are not unique as {}, but they are with another shape; try ",
            self.layout
        );
        Some(Message::new(text).and(option))
    }
}

/// Each other box of the same area, unless the user gave one, and then each further variant.
fn other_shapes(height: usize, width: usize, options: &ReadOptions) -> Vec<Shape> {
    let side = height * width;
    let mut shapes = Vec::new();
    if options.box_shape.is_none() {
        for other in (2..side).filter(|&other| other != height && side.is_multiple_of(other)) {
            shapes.push(Shape { height: other, width: side / other, variant: None });
        }
    }
    for &variant in Variant::ALL.iter().filter(|variant| !options.variants.contains(variant)) {
        shapes.push(Shape { height, width, variant: Some(variant) });
    }
    shapes
}
