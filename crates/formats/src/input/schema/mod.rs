//! What is settled about an input once its head is read, and how a row then becomes a record.
//!
//! | file | job |
//! |---|---|
//! | `columns` | the name, type and role of each column |
//! | `puzzle` | adds a row's puzzle to a batch |
//! | `solutions` | adds the solutions that are stored beside it |
//! | `fields` | adds the fields that a job wants carried |

mod columns;
mod fields;
mod puzzle;
mod solutions;

use model::{Layout, Variant};

pub(super) use self::columns::Columns;
use super::decoder::Decoder;
use super::meter::Meter;
use super::row::{Field, Row};
use super::shape::Witnesses;

/// Carried like a column: an object of the JSON members that the first records did not have.
pub const LATE_MEMBERS: usize = usize::MAX;

/// How every row of one input is read.
#[derive(Clone, Debug)]
pub(super) struct Schema {
    pub decoder: Decoder,
    pub columns: Columns,
    /// The layout of every puzzle, unless each brings its own regions.
    pub layout: Option<Layout>,
    /// The variants of a puzzle that brings its own regions, or `None` if it may not.
    pub jigsaw_variants: Option<Vec<Variant>>,
    /// The error for a full grid in a puzzle's place, in inputs where that must be a stray solution.
    pub full_grid_fault: Option<&'static str>,
    pub wanted: Wanted,
    /// As [`ReadOptions::strict`](super::ReadOptions::strict).
    pub is_strict: bool,
    /// The first puzzles. `None` if each has its own layout.
    pub witnesses: Option<Witnesses>,
    /// Collects the reader's warnings.
    pub meter: Meter,
}

/// What each record is to bring besides its puzzle. A [`Request`](super::Request) makes it.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// Its text and its stored solutions.
    pub(super) whole_records: bool,
    /// Its fields of these columns.
    pub(super) carried: Vec<usize>,
    /// Set if all are carried. Fields past the last column then count as part of it.
    pub(super) carries_all: bool,
    /// The columns of a Parquet or NumPy file that each batch passes on as arrays.
    pub(super) passed: Vec<usize>,
}

impl Schema {
    /// The layout of every puzzle. Where each has its own, any other of their size stands in.
    pub fn usual_layout(&self) -> Layout {
        match &self.layout {
            Some(layout) => layout.clone(),
            None => Layout::sudoku(1, self.decoder.values, &[]).expect("its puzzles are square"),
        }
    }

    /// The fields of `row` that are not the puzzle, each with its column if it has one.
    #[inline]
    fn other_fields<'a>(
        &self,
        row: &'a Row<'_>,
    ) -> impl Iterator<Item = (Option<usize>, &'a Field)> {
        let puzzle = self.columns.puzzle;
        // Where the syntax found the puzzle, the other fields are the loose ones.
        let columns = if row.puzzle.is_some() { &[] } else { &row.columns[..] };
        let columns = columns.iter().enumerate().map(|(column, field)| (Some(column), field));
        let unplaced = row.loose.iter().chain(row.late.iter().map(|member| &member.field));
        columns
            .filter(move |(column, _)| *column != puzzle)
            .chain(unplaced.map(|field| (None, field)))
    }
}
