//! What is settled about an input once its head is read, and how a row then becomes a record.
//!
//! | file | job |
//! |---|---|
//! | `columns` | the name and type of each column |
//! | `puzzle` | adds a row's puzzle to a batch |
//! | `solutions` | adds the solutions that are stored beside it |
//! | `meaning` | notes the rules that a row states, and the fields that moving cells would spoil |
//! | `fields` | adds the fields that a job wants carried |

mod columns;
mod fields;
mod meaning;
mod puzzle;
mod solutions;

use model::{Layout, Variant};

pub(super) use self::columns::Columns;
pub(super) use self::fields::not_utf8;
use super::decoder::Decoder;
use super::form::SharedEnding;
use super::meter::Meter;
use super::roles::{Role, Roles};
use super::row::{Field, Member, Row};
use super::shape::Witnesses;

/// Carried like a column: an object of the JSON members that the first records did not have.
pub const LATE_MEMBERS: usize = usize::MAX;

/// How every row of one input is read.
#[derive(Clone, Debug)]
pub(super) struct Schema {
    pub decoder: Decoder,
    pub columns: Columns,
    pub roles: Roles,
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
    pub meter: Meter,
}

/// What each record is to bring besides its puzzle. A [`Request`](super::Request) makes it.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// Its text and its stored solutions.
    pub(super) whole_records: bool,
    /// Its fields of these columns.
    pub(super) carried: Vec<usize>,
    /// Set if all are carried. A field that has no column is then a loss.
    pub(super) carries_all: bool,
    /// Set if the output stands for the input. What lies beside the records is then a loss.
    pub(super) is_rewritten: bool,
    /// Set if a copy keeps what stands around the records of a document. It takes how that ends.
    pub(super) ending: Option<SharedEnding>,
    /// Set if the job rearranges puzzles. A field that refers to cells is then a loss.
    pub(super) moves_cells: bool,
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

    /// The fields of `row` that could be a solution or a region map, each with its column if it has one.
    #[inline]
    fn other_fields<'a>(
        &'a self,
        row: &'a Row<'_>,
    ) -> impl Iterator<Item = (Option<usize>, &'a Field)> {
        // Where the syntax found the puzzle, the other fields are the loose ones.
        let columns = if row.puzzle.is_some() { &[] } else { &row.columns[..] };
        let columns = columns.iter().enumerate().filter(|&(column, _)| {
            Some(column) != self.columns.puzzle && self.roles.of(column) != Role::Ignored
        });
        let unplaced = row.loose.iter().chain(self.late_members(row).map(|member| &member.field));
        columns
            .map(|(column, field)| (Some(column), field))
            .chain(unplaced.map(|field| (None, field)))
    }

    /// The members of `row` that have no column, but for those that are ignored.
    #[inline]
    fn late_members<'a>(&'a self, row: &'a Row<'_>) -> impl Iterator<Item = &'a Member> {
        row.late.iter().filter(|member| !self.roles.ignored.has(&member.name))
    }
}
