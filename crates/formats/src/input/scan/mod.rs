//! Finding grids in text that has no format: a model's reply, or whatever a solver prints.
//!
//! Nothing is detected here, since the puzzles have settled the size and the symbols. Each line goes
//! through three steps:
//!
//! | module | job |
//! |---|---|
//! | `markup` | takes out tags, LaTeX commands and terminal colours |
//! | `runs` | finds the runs of cells between words that are as long as a row or a grid |
//! | `rows` | gathers rows into grids |

mod markup;
mod rows;
mod runs;
#[cfg(test)]
mod tests;

use model::Grid;

use self::rows::Rows;
use self::runs::{Run, Runs};
use super::decoder::Decoder;
use super::text;

/// A grid that was found. It may have blanks.
pub(crate) struct Sighting {
    /// The line on which it starts.
    pub line: u64,
    pub grid: Grid,
}

/// What a line turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Line {
    /// It has a grid, or part of a drawn one.
    Cells,
    /// It has about as many cells as a grid, but not exactly.
    Damaged,
    Other,
}

pub(crate) struct Scanner {
    decoder: Decoder,
    runs: Runs,
    rows: Rows,
}

impl Scanner {
    pub fn new(decoder: &Decoder) -> Self {
        // A layout that is no square has no rows to draw.
        let is_square = decoder.values * decoder.values == decoder.cells;
        let side = if is_square { decoder.values } else { decoder.cells };
        Self { decoder: decoder.clone(), runs: Runs::new(decoder, side), rows: Rows::new(side) }
    }

    /// Adds the grids that end on this line to `found`, and any drawn ones that it shows to be whole.
    pub fn read_line(&mut self, number: u64, line: &[u8], found: &mut Vec<Sighting>) -> Line {
        let mut grid = Grid::blank(self.decoder.cells);
        if self.decoder.read_bare(line, grid.values_mut()).is_some_and(|clues| clues > 0) {
            self.rows.end(found);
            found.push(Sighting { line: number, grid });
            return Line::Cells;
        }
        let mut kind = Line::Other;
        for part in markup::without(line).split(|&byte| byte == b'\n') {
            match self.read_part(number, part, found) {
                Line::Other => {}
                Line::Damaged if kind == Line::Cells => {}
                own => kind = own,
            }
        }
        kind
    }

    fn read_part(&mut self, number: u64, text: &[u8], found: &mut Vec<Sighting>) -> Line {
        let content = self.runs.read(text, &self.decoder);
        let has_runs = !content.runs.is_empty();
        for run in content.runs {
            match run {
                Run::Grids(values) => {
                    self.rows.end(found);
                    let grids = values.chunks(self.decoder.cells).map(Grid::new);
                    found.extend(grids.map(|grid| Sighting { line: number, grid }));
                }
                Run::Row { .. } if is_about_another_unit(text) => self.rows.end(found),
                Run::Row { label, values } => {
                    self.rows.add(number, label, values, content.has_words, found);
                }
                Run::Cell(value) => self.rows.add_cell(number, value, found),
            }
        }
        if has_runs {
            return Line::Cells;
        }
        if content.has_words {
            self.rows.end(found);
        } else if text.trim_ascii().is_empty() {
            self.rows.end_paragraph(found);
        }
        if content.is_damaged { Line::Damaged } else { Line::Other }
    }

    /// Adds the drawn grids with which the text ended.
    pub fn finish(&mut self, found: &mut Vec<Sighting>) {
        self.rows.end(found);
    }
}

/// Whether a line lists a column or a box, as models do when they go over their answer.
fn is_about_another_unit(line: &[u8]) -> bool {
    const UNITS: [&str; 5] = ["col", "box", "block", "subgrid", "region"];
    let mut words = line.split(|byte| !byte.is_ascii_alphabetic());
    let first = words.find(|word| !word.is_empty()).unwrap_or_default().to_ascii_lowercase();
    UNITS.iter().any(|unit| first.starts_with(unit.as_bytes()))
}

/// The answer in a reply: its last full grid, or if it has none, its last one with blanks.
pub(crate) fn last_grid(reply: &[u8], decoder: &Decoder) -> Option<Grid> {
    let mut scanner = Scanner::new(decoder);
    let mut found = Vec::new();
    for (line, _) in text::lines(reply) {
        scanner.read_line(0, &reply[line], &mut found);
    }
    scanner.finish(&mut found);
    let last_full = found.iter().rposition(|sighting| sighting.grid.is_full());
    let last = last_full.or(found.len().checked_sub(1))?;
    Some(found.swap_remove(last).grid)
}
