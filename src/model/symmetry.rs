//! The rearrangements that turn a puzzle into an equivalent one.

use super::{Boxes, Candidates, Cell, Grid, Layout, Puzzle, Random};

/// One of the eight turns and reflections of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flip {
    pub rows: bool,
    pub columns: bool,
    pub transpose: bool,
}

impl Flip {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|n| Self { rows: n & 1 != 0, columns: n & 2 != 0, transpose: n & 4 != 0 })
    }

    pub fn apply(self, cell: usize, side: usize) -> usize {
        let mirrored = |line: usize, flip: bool| if flip { side - 1 - line } else { line };
        let (row, column) = (mirrored(cell / side, self.rows), mirrored(cell % side, self.columns));
        if self.transpose { column * side + row } else { row * side + column }
    }

    /// Whether it maps units to units. Every variant's pairs are the same under all eight.
    pub fn preserves(self, layout: &Layout) -> bool {
        let Some(square) = layout.geometry() else { return false };
        layout.unit_lists().iter().all(|unit| {
            let moved = |&cell: &Cell| self.apply(cell.into(), square.side) as Cell;
            let mut image: Box<[Cell]> = unit.iter().map(moved).collect();
            image.sort_unstable();
            layout.unit_lists().contains(&image)
        })
    }
}

/// A rearrangement of cells and a relabelling of values that leave a layout as it is.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    /// For each cell, the one that it takes its value from.
    sources: Vec<usize>,
    /// The new value for each old one. A blank stays 0.
    labels: Vec<u8>,
}

impl Symmetry {
    pub fn random(layout: &Layout, random: &mut Random) -> Self {
        let mut labels: Vec<u8> = (0..=layout.values() as u8).collect();
        if !layout.has_neighbours() {
            random.shuffle(&mut labels[1..]);
        } else if random.below(2) == 1 {
            // Only reversal keeps consecutive values consecutive.
            labels[1..].reverse();
        }
        Self { sources: random_sources(layout, random), labels }
    }

    pub fn grid(&self, grid: &Grid) -> Grid {
        let mut image = grid.clone();
        for (value, &source) in image.values_mut().iter_mut().zip(&self.sources) {
            *value = self.labels[usize::from(grid.values()[source])];
        }
        image
    }

    pub fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        if !puzzle.has_pencilmarks() {
            return Puzzle::from_grid(puzzle.layout(), self.grid(puzzle.clues()));
        }
        let relabelled = |&source: &usize| {
            puzzle.candidates(source).iter().map(|value| self.labels[usize::from(value)]).collect()
        };
        let cells: Vec<Candidates> = self.sources.iter().map(relabelled).collect();
        Puzzle::from_candidates(puzzle.layout(), &cells).expect("a symmetry keeps the shape")
    }
}

fn random_sources(layout: &Layout, random: &mut Random) -> Vec<usize> {
    let Some(square) = layout.geometry() else { return (0..layout.cells()).collect() };
    let side = square.side;
    let (height, width) = match square.boxes {
        Boxes::Rectangles { height, width } if square.variants.is_empty() => (height, width),
        Boxes::None if square.variants.is_empty() => (side, side),
        _ => {
            let flip = layout.flips()[random.below(layout.flips().len())];
            return (0..layout.cells()).map(|cell| flip.apply(cell, side)).collect();
        }
    };
    let (rows, columns) = (random_lines(side, height, random), random_lines(side, width, random));
    let (down, across) =
        if height == width && random.below(2) == 1 { (1, side) } else { (side, 1) };
    let mut sources = Vec::with_capacity(layout.cells());
    for row in rows {
        sources.extend(columns.iter().map(|column| row * down + column * across));
    }
    sources
}

/// The lines of a square in an order that keeps each band of `band` lines together.
fn random_lines(side: usize, band: usize, random: &mut Random) -> Vec<usize> {
    let bands = random.permutation(side / band);
    let mut lines: Vec<usize> = bands.iter().flat_map(|at| at * band..(at + 1) * band).collect();
    lines.chunks_mut(band).for_each(|lines| random.shuffle(lines));
    lines
}

impl Puzzle {
    /// A random equivalent puzzle, and `solution` rearranged to match if one is given.
    ///
    /// It uses only symmetries that the layout has. The same `seed` and `stream` give the same
    /// result; give each copy its own stream.
    pub fn shuffled(
        &self,
        solution: Option<&Grid>,
        seed: u64,
        stream: u64,
    ) -> (Self, Option<Grid>) {
        let layout = self.layout();
        let symmetry = Symmetry::random(layout, &mut Random::new(seed, stream));
        let fits = |grid: &&Grid| Self::new(layout, grid.values()).is_ok();
        (symmetry.puzzle(self), solution.filter(fits).map(|grid| symmetry.grid(grid)))
    }
}
