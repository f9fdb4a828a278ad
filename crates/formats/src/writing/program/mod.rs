//! Any list of columns as CSV or JSON Lines, written a column at a time.
//!
//! The columns are compiled to a few *steps*, each a literal and then a field. A step is a plain loop
//! over a block of rows, so nothing is decided row by row, and no row waits for another:
//!
//! ```text
//!     step     "a.txt," counts   "" grids      ",unique,1," grids
//!     row 0    a.txt,7,          ..3.2.6..     ,unique,1,483921657      room that is left over
//!     row 1    a.txt,8,          9..3.5..1     ,unique,1,967345821
//! ```
//!
//! Each row has room to spare, so a step copies a fixed size and then advances by less. At the end
//! the rows are moved together.
//!
//! `steps` compiles the columns, and `block` has the loop for each kind of field. All of it is
//! inlined into one `text_pass`, so that it is compiled for the CPU's own vectors.

mod block;
mod steps;
#[cfg(test)]
mod tests;

use std::ops::Range;

use model::Symbols;
use vector::text_pass;

use self::block::{BLOCK_ROWS, Block, Bytes, PIECE};
use self::steps::{Column, Field, Step};
use super::rows::Syntax;
use super::text::write_short_csv_field;
use crate::records::Values;

/// Buffers that are worth keeping from call to call.
#[derive(Default)]
pub struct Scratch {
    block: Vec<u8>,
    /// The fields of one block that are [`Field::Other`], column by column, and where each ends.
    texts: Vec<u8>,
    text_ends: Vec<usize>,
}

/// Some columns of as many rows, and how to write them.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub columns: &'a [Column<'a>],
    pub syntax: &'a Syntax,
    pub symbols: &'a Symbols,
}

impl Program<'_> {
    /// Appends the first `count` rows to `out`.
    pub fn write(self, count: usize, scratch: &mut Scratch, out: &mut Vec<u8>) {
        scratch.block.resize(size_of::<Bytes>(), 0);
        text_pass(
            #[inline(always)]
            || {
                let steps = steps::compile(self.columns, self.syntax, self.symbols);
                let least_room = PIECE + steps.iter().map(Step::most_bytes).sum::<usize>();
                for first in (0..count).step_by(BLOCK_ROWS) {
                    let rows = first..count.min(first + BLOCK_ROWS);
                    let mut rooms = [least_room; BLOCK_ROWS];
                    self.write_other_columns(&steps, rows.clone(), scratch, &mut rooms);
                    match block::row_starts(&rooms[..rows.len()]) {
                        Some(starts) => self.write_block(&steps, rows, &starts, scratch, out),
                        None => self.write_plainly(rows, out),
                    }
                }
            },
        );
    }

    /// Writes a field at a time. This is for rows that are too long for a block.
    fn write_plainly(self, rows: Range<usize>, out: &mut Vec<u8>) {
        for at in rows {
            let start = out.len();
            out.extend(self.syntax.opening());
            for (column, (values, rows)) in self.columns.iter().enumerate() {
                self.syntax.write_field(column, values.get(rows[at] as usize), self.symbols, out);
            }
            self.syntax.end_row(start, out);
        }
    }

    /// Runs the steps on the rows of `range`, which have their room at `starts` in the block.
    #[inline(always)]
    fn write_block(
        self,
        steps: &[Step<'_>],
        range: Range<usize>,
        starts: &[u16; BLOCK_ROWS],
        scratch: &mut Scratch,
        out: &mut Vec<u8>,
    ) {
        let bytes = scratch.block.first_chunk_mut().expect("it was given the size of a block");
        let mut ends = *starts;
        let ends = &mut ends[..range.len()];
        let mut other_columns = scratch.text_ends.chunks(range.len());
        let mut next_text = 0;
        for step in steps {
            let mut block = Block { bytes, ends, literal: step.literal };
            let rows = step.rows.get(range.clone()).unwrap_or_default();
            match &step.field {
                Field::None => block.append_literal(),
                Field::Counts(counts) => {
                    block.append_counts(counts, rows);
                    block.replace_commas(self.syntax.separator());
                }
                Field::Statuses { statuses, texts } => block.append_statuses(statuses, texts, rows),
                Field::Grids(grids) => block.append_grids(grids, rows, self.symbols),
                Field::Other(_) => {
                    let text_ends = other_columns.next().expect("each was written");
                    next_text = block.append_texts(&scratch.texts, next_text, text_ends);
                }
            }
        }
        match self.syntax {
            // With a constant syntax, the loop has no choice to make.
            Syntax::Delimited(_) => block::end_rows(&Syntax::CSV, bytes, starts, ends),
            syntax => block::end_rows(syntax, bytes, starts, ends),
        }
        for (&end, &start) in ends.iter().zip(starts) {
            out.extend_from_slice(&bytes[start.into()..end.into()]);
        }
    }

    /// Writes the fields that are [`Field::Other`] to `scratch`, and adds their lengths to the
    /// `rooms` that their rows need.
    #[inline(always)]
    fn write_other_columns(
        self,
        steps: &[Step<'_>],
        range: Range<usize>,
        scratch: &mut Scratch,
        rooms: &mut [usize],
    ) {
        let Scratch { texts, text_ends, .. } = scratch;
        texts.clear();
        text_ends.clear();
        for step in steps {
            let Field::Other(column) = step.field else { continue };
            let (values, rows) = self.columns[column];
            for (&row, room) in rows[range.clone()].iter().zip(&mut *rooms) {
                let before = texts.len();
                if !self.write_short_field(values, row, texts) {
                    self.write_field(column, values, row, texts);
                }
                text_ends.push(texts.len());
                *room += texts.len() - before;
            }
        }
        // The last text is copied as a whole piece too.
        texts.extend([0; PIECE]);
    }

    /// The fast path for an input's short field in CSV. It returns `false` for any other.
    #[inline(always)]
    fn write_short_field(self, values: Values<'_>, row: u32, out: &mut Vec<u8>) -> bool {
        let (Syntax::Delimited(b','), Values::Fields(batch, field)) = (self.syntax, values) else {
            return false;
        };
        match batch.fields.padded_text(row as usize * batch.origin.carried + field) {
            Some((text, length)) => write_short_csv_field(text, length, out),
            None => false,
        }
    }

    /// Writes any field. It is kept out of line, so that the loop that calls it stays small.
    #[inline(never)]
    fn write_field(self, column: usize, values: Values<'_>, row: u32, out: &mut Vec<u8>) {
        self.syntax.write_field(column, values.get(row as usize), self.symbols, out);
    }
}
