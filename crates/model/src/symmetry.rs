//! The rearrangements that turn a puzzle into an equivalent one.

use super::{Boxes, Candidates, Cell, Grid, Layout, MAX_VALUES, Puzzle, Random};

/// A rearrangement of cells and a relabelling of values that leave a layout as it is.
#[derive(Clone, Debug)]
pub struct Symmetry {
    /// For each cell, the one that it takes its value from.
    sources: Vec<Cell>,
    /// The new value for each old one. A blank stays 0.
    labels: [u8; 256],
}

impl Symmetry {
    pub fn random(layout: &Layout, random: &mut Random) -> Self {
        let mut symmetry = Self { sources: vec![0; layout.cells()], labels: [0; 256] };
        let labels = &mut symmetry.labels[1..=layout.values()];
        labels.iter_mut().zip(1..).for_each(|(label, value)| *label = value);
        if !layout.has_neighbours() {
            random.shuffle(labels);
        } else if random.below(2) == 1 {
            // Only reversal keeps consecutive values consecutive.
            labels.reverse();
        }
        draw_sources(layout, random, &mut symmetry.sources);
        symmetry
    }

    #[inline]
    pub fn grid(&self, grid: &Grid) -> Grid {
        if let (Some(values), Some(sources)) = (grid.as_81(), self.sources.first_chunk::<81>()) {
            // Every source is within the padded copy, so no index needs a check.
            let mut padded = [0; 128];
            padded[..81].copy_from_slice(values);
            let value = |source: Cell| self.labels[usize::from(padded[usize::from(source % 128)])];
            return Grid::of_81(sources.map(value));
        }
        let (values, mut image) = (grid.values(), Grid::blank(grid.values().len()));
        for (value, &source) in image.values_mut().iter_mut().zip(&self.sources) {
            *value = self.labels[usize::from(values[usize::from(source)])];
        }
        image
    }

    #[inline]
    pub fn puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        if !puzzle.has_pencilmarks() {
            return Puzzle::from_grid(puzzle.layout(), self.grid(puzzle.clues()));
        }
        let relabelled = |&source: &Cell| {
            puzzle
                .candidates(source.into())
                .iter()
                .map(|value| self.labels[usize::from(value)])
                .collect()
        };
        let cells: Vec<Candidates> = self.sources.iter().map(relabelled).collect();
        Puzzle::from_candidates(puzzle.layout(), &cells).expect("a symmetry keeps the shape")
    }
}

fn draw_sources(layout: &Layout, random: &mut Random, sources: &mut [Cell]) {
    let mut set_each = |source: &dyn Fn(usize) -> usize| {
        sources.iter_mut().enumerate().for_each(|(cell, own)| *own = source(cell) as Cell);
    };
    let Some(square) = layout.geometry() else { return set_each(&|cell| cell) };
    let side = square.side;
    let (height, width) = match square.boxes {
        Boxes::Rectangles { height, width } if square.variants.is_empty() => (height, width),
        Boxes::None if square.variants.is_empty() => (side, side),
        _ => {
            let flip = layout.flips()[random.below(layout.flips().len())];
            return set_each(&|cell| flip.apply(cell, side));
        }
    };
    match (side, height, width) {
        // As constants, they let the loops unroll, which is several times as fast.
        (9, 3, 3) => permute_lines(9, (3, 3), random, &mut sources[..81]),
        _ => permute_lines(side, (height, width), random, sources),
    }
}

/// Shuffles the bands and the stacks of boxes, and the lines within each, and perhaps transposes.
#[inline(always)]
fn permute_lines(
    side: usize,
    (height, width): (usize, usize),
    random: &mut Random,
    sources: &mut [Cell],
) {
    let (rows, columns) = (random_lines(side, height, random), random_lines(side, width, random));
    let (down, across) =
        if height == width && random.below(2) == 1 { (1, side as Cell) } else { (side as Cell, 1) };
    let columns = columns.map(|column| Cell::from(column) * across);
    for row in 0..side {
        for column in 0..side {
            sources[row * side + column] = Cell::from(rows[row]) * down + columns[column];
        }
    }
}

/// The lines of a square in an order that keeps each band of `band` lines together.
#[inline(always)]
fn random_lines(side: usize, band: usize, random: &mut Random) -> [u8; MAX_VALUES] {
    let (mut bands, mut lines) =
        (std::array::from_fn::<u8, MAX_VALUES, _>(|at| at as u8), [0; MAX_VALUES]);
    random.shuffle(&mut bands[..side / band]);
    for (lines, number) in lines[..side].chunks_exact_mut(band).zip(bands) {
        lines.iter_mut().zip(number * band as u8..).for_each(|(line, own)| *line = own);
        random.shuffle(lines);
    }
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
