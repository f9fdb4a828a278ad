//! Where the candidates of a position go in a string of bits.
//!
//! A *choice* is a cell, which needs a value, or a value in a unit, which needs a place. Each open
//! choice gets a *field*: a run of bits within one word, one bit for each candidate that can meet
//! it. So a candidate of classic 9x9 has four bits, and a hard puzzle fits two or three cache lines.

use std::ops::Range;

use model::{Candidates, Cell, Layout, ones};

pub(super) struct Packing<'a> {
    pub layout: &'a Layout,
    /// The candidates that have bits. A cell that is filled has none.
    pub cells: Vec<Candidates>,
    /// The cell and the value of each, by its number. Values count from 0.
    pub candidates: Vec<(Cell, u8)>,
    /// The number of each cell's first candidate.
    firsts: Vec<usize>,
    /// The bits of each choice: the cells, and then the values of each unit.
    pub fields: Vec<Range<usize>>,
    pub words: usize,
}

impl<'a> Packing<'a> {
    /// `cells` has the candidates that singles leave.
    pub fn new(layout: &'a Layout, mut cells: Vec<Candidates>) -> Self {
        cells.iter_mut().filter(|cell| !cell.is_open()).for_each(|cell| *cell = Candidates::NONE);
        let mut firsts = Vec::with_capacity(cells.len());
        let mut candidates = Vec::with_capacity(cells.iter().map(|cell| cell.len()).sum());
        let mut fields = vec![0..0; cells.len() + layout.unit_lists().len() * layout.values()];
        for (cell, held) in cells.iter().enumerate() {
            firsts.push(candidates.len());
            fields[cell].end = held.len();
            for value in ones(held.0) {
                candidates.push((cell as Cell, value as u8));
                in_units(layout, cell, value).for_each(|choice| fields[choice].end += 1);
            }
        }
        let mut next = 0;
        for field in &mut fields {
            let width = field.end;
            let start = if next % 64 + width > 64 { next.next_multiple_of(64) } else { next };
            next = start + width;
            *field = start..next;
        }
        Self { layout, cells, candidates, firsts, fields, words: usize::div_ceil(next, 64) }
    }

    /// The number of a candidate that has bits.
    #[inline(always)]
    pub fn number(&self, cell: usize, value: usize) -> usize {
        self.firsts[cell] + (self.cells[cell].0 & ((1 << value) - 1)).count_ones() as usize
    }

    /// Its bit in the field of its cell.
    #[inline(always)]
    pub fn bit_in_cell(&self, cell: usize, value: usize) -> usize {
        self.fields[cell].start + self.number(cell, value) - self.firsts[cell]
    }
}

/// The choices that a candidate can meet, apart from its cell.
#[inline(always)]
pub(super) fn in_units(layout: &Layout, cell: usize, value: usize) -> impl Iterator<Item = usize> {
    layout.units_of(cell).iter().map(move |unit| layout.cells() + unit * layout.values() + value)
}
