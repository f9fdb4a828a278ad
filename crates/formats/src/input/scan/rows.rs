//! Gathering rows into grids.
//!
//! Rows come in *paragraphs*, which end at an empty line, and where words begin or cease to stand
//! beside the rows. A grid is made of whole paragraphs. So a grid that lacks a row, or a stray row,
//! does not spoil the grid after it.

use model::Grid;

use super::Sighting;

/// A paragraph of so many grids is passed on without waiting for its end, which bounds memory.
const MOST_GRIDS_HELD: usize = 64;

struct Row {
    line: u64,
    label: Option<usize>,
    /// A row of each of the grids that stand side by side.
    values: Vec<u8>,
    has_words: bool,
    opens_paragraph: bool,
}

impl Row {
    /// Whether it could be the numbers of the columns.
    fn counts_upwards(&self) -> bool {
        self.values.windows(2).all(|pair| pair[0] + 1 == pair[1])
    }
}

pub(super) struct Rows {
    side: usize,
    held: Vec<Row>,
    is_in_paragraph: bool,
    /// Cells that came on a line each, and are not yet a row.
    cells: Vec<u8>,
}

impl Rows {
    pub fn new(side: usize) -> Self {
        Self { side, held: Vec::new(), is_in_paragraph: false, cells: Vec::new() }
    }

    pub fn add(
        &mut self,
        line: u64,
        label: Option<usize>,
        values: Vec<u8>,
        has_words: bool,
        found: &mut Vec<Sighting>,
    ) {
        self.cells.clear();
        if label.is_some() {
            self.held.pop_if(|last| last.label.is_none() && last.counts_upwards());
        }
        match self.held.last() {
            Some(last) if last.values.len() != values.len() => self.end(found),
            Some(last) if last.has_words != has_words => self.end_paragraph(found),
            _ if self.held.len() == MOST_GRIDS_HELD * self.side => self.end(found),
            _ => {}
        }
        let opens_paragraph = !self.is_in_paragraph;
        self.held.push(Row { line, label, values, has_words, opens_paragraph });
        self.is_in_paragraph = true;
    }

    pub fn add_cell(&mut self, line: u64, value: u8, found: &mut Vec<Sighting>) {
        self.cells.push(value);
        if self.cells.len() == self.side {
            let values = std::mem::take(&mut self.cells);
            self.add(line, None, values, false, found);
        }
    }

    /// Passes on the rows if they make whole grids, and drops the paragraphs that never can.
    pub fn end_paragraph(&mut self, found: &mut Vec<Sighting>) {
        self.is_in_paragraph = false;
        while self.held.len() >= self.side {
            let rows = self.without_column_numbers();
            if rows.len().is_multiple_of(self.side) {
                for drawing in rows.chunks(self.side) {
                    add_grids(drawing, found);
                }
                self.held.clear();
            } else {
                let first = self.held.chunk_by(|_, next| !next.opens_paragraph).next();
                self.held.drain(..first.map_or(0, <[Row]>::len));
            }
        }
    }

    /// Passes on any whole grids, and drops the rest.
    #[inline]
    pub fn end(&mut self, found: &mut Vec<Sighting>) {
        self.end_paragraph(found);
        self.held.clear();
        self.cells.clear();
    }

    /// A row that counts upwards may be part of a grid, so it goes only if there is one too many.
    fn without_column_numbers(&self) -> &[Row] {
        let mut rows = &self.held[..];
        if !rows.len().is_multiple_of(self.side) && rows.first().is_some_and(Row::counts_upwards) {
            rows = &rows[1..];
        }
        if !rows.len().is_multiple_of(self.side) && rows.last().is_some_and(Row::counts_upwards) {
            rows = &rows[..rows.len() - 1];
        }
        rows
    }
}

/// Adds the grids that stand side by side in `rows`, unless what passed for their labels does not count them.
fn add_grids(rows: &[Row], found: &mut Vec<Sighting>) {
    let side = rows.len();
    let labels = || rows.iter().map(|row| row.label);
    let counts_from = |first: usize| labels().eq((first..first + side).map(Some));
    if labels().flatten().next().is_some() && !counts_from(0) && !counts_from(1) {
        return;
    }
    for left in (0..rows[0].values.len()).step_by(side) {
        let values =
            Vec::from_iter(rows.iter().flat_map(|row| &row.values[left..left + side]).copied());
        found.push(Sighting { line: rows[0].line, grid: Grid::new(&values) });
    }
}
