//! Testing a guess about the rules, or about where a grid begins, by solving.
//!
//! Most puzzles have one solution, and a misread one seldom has. The first few puzzles of an input
//! are its *witnesses*: they show whether this input's puzzles are unique at all.

use std::sync::OnceLock;

use model::{Grid, Layout, Message, Puzzle, Setting, Variant};

use super::options::ReadOptions;

/// How many puzzles of the head are kept as witnesses.
pub const WITNESSES: usize = 5;

/// Whether a puzzle is quickly shown to have just one solution. This crate has no solver of its own.
pub type IsUnique = fn(&Puzzle) -> bool;

/// The first puzzles of an input, and the layout that they are read in.
#[derive(Clone, Debug)]
pub struct Witnesses {
    grids: Vec<Grid>,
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
    pub(super) fn proves(&self, grid: &Grid) -> Option<bool> {
        self.is_any_unique().then(|| self.is_unique(grid, &self.layout))
    }

    fn is_any_unique(&self) -> bool {
        *self
            .is_any_unique
            .get_or_init(|| self.grids.iter().any(|grid| self.is_unique(grid, &self.layout)))
    }

    /// A hint, if the witnesses are plainly of another box or have one more rule.
    pub fn hint(&self) -> Option<Message> {
        Some(self.misfit().and("; try ").and(self.better_shape()?))
    }

    /// Fails if the witnesses are plainly of another shape, whose symmetries are not those of their
    /// layout. A box that the user gave settles the matter.
    pub fn check_shape(&self) -> Result<(), Message> {
        if self.options.as_ref().is_some_and(|options| options.box_shape.is_some()) {
            return Ok(());
        }
        let (Some(better), Some((height, width))) = (self.better_shape(), self.layout.box_shape())
        else {
            return Ok(());
        };
        let insisting = Setting::BoxShape.set_to(format!("{height}x{width}"));
        Err(self
            .misfit()
            .and(", that of ")
            .and(better)
            .and("; to take them as they are read, give ")
            .and(insisting))
    }

    fn misfit(&self) -> Message {
        format!(
            "the first puzzles are not unique as {}, but they are with another shape",
            self.layout
        )
        .into()
    }

    /// The setting that makes all the witnesses unique, or most of them where they were not.
    fn better_shape(&self) -> Option<Message> {
        let options = self.options.as_ref()?;
        let (height, width) = self.layout.box_shape()?;
        let (unique, others): (Vec<&Grid>, Vec<&Grid>) =
            self.grids.iter().partition(|grid| self.is_unique(grid, &self.layout));
        if others.is_empty() {
            return None;
        }
        let fits = |shape: &Shape| {
            let variants = Vec::from_iter(options.variants.iter().copied().chain(shape.variant));
            let Ok(layout) = Layout::sudoku(shape.height, shape.width, &variants) else {
                return false;
            };
            let gained = others.iter().filter(|grid| self.is_unique(grid, &layout)).count();
            2 * gained > self.grids.len()
                || (gained == others.len()
                    && unique.iter().all(|grid| self.is_unique(grid, &layout)))
        };
        let shape = other_shapes(height, width, options).into_iter().find(fits)?;
        Some(match shape.variant {
            Some(variant) => Setting::Variant.set_to(variant),
            None => Setting::BoxShape.set_to(format!("{}x{}", shape.height, shape.width)),
        })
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
