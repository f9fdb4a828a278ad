//! The main job: runs of lines whose puzzle is a character for each cell, and nothing is amiss.
//!
//! They go straight into the batch's columns. A run ends at the first line in which the slow path
//! might find more.

use vector::{prefetch, text_pass};

use super::regions;
use super::schema::Schema;
use super::syntax::lines::{lone_puzzle, read_lone};
use super::syntax::table::simple_fields;
use super::syntax::{Dialect, Syntax};
use super::text::{self, PREFETCH_BYTES as AHEAD, Span};
use crate::records::{Batch, Place};

/// The most fields that a clean row of a table has.
const MOST_FIELDS: usize = 32;

pub(super) struct CleanRecords<'a> {
    text: &'a [u8],
    schema: &'a Schema,
    /// For a table, its delimiter and the column of its puzzles.
    table: Option<(u8, usize)>,
    /// Whether a line may have an id or a rating beside its puzzle.
    has_remarks: bool,
}

impl<'a> CleanRecords<'a> {
    pub fn new(text: &'a [u8], dialect: &Dialect, schema: &'a Schema) -> Option<Self> {
        let (columns, width) = (&schema.columns, schema.columns.types.len());
        let table = match dialect.syntax {
            _ if dialect.has_plain_lines && schema.wanted.carried.is_empty() => None,
            Syntax::Table { delimiter }
                if !schema.wanted.whole_records
                    && columns.regions.is_none()
                    && columns.groups.columns.is_empty()
                    && width <= MOST_FIELDS
                    && schema.wanted.carried.iter().all(|&column| column < width) =>
            {
                Some((delimiter, columns.puzzle.filter(|&column| column < width)?))
            }
            _ => return None,
        };
        let has_remarks = matches!(dialect.syntax, Syntax::Lines { .. }) && !schema.is_strict;
        schema.layout.is_some().then_some(Self { text, schema, table, has_remarks })
    }

    /// Adds the clean lines with which `starts` begins, and returns how many and where they end.
    pub fn add(&self, starts: Span, line: u64, shift: usize, batch: &mut Batch) -> (usize, usize) {
        let cells = self.schema.decoder.cells;
        let is_bare = matches!(self.text.get(starts.start + cells), Some(b'\n' | b'\r'));
        match self.table {
            None if self.has_remarks && !is_bare => text_pass(
                #[inline(always)]
                || self.add_lines_with_remarks(starts, line, shift, batch),
            ),
            None if !is_bare => (0, starts.start),
            None => text_pass(
                #[inline(always)]
                || self.add_lines(starts, line, shift, batch),
            ),
            Some(table) => text_pass(
                #[inline(always)]
                || self.add_rows(starts, line, table, batch),
            ),
        }
    }

    #[inline(always)]
    fn may_start_comment(&self, first: u8) -> bool {
        !(first.is_ascii_alphanumeric() | self.schema.decoder.is_cell(first))
    }

    /// Lines of one length need no search for their ends.
    #[inline(always)]
    fn add_lines(
        &self,
        starts: Span,
        line: u64,
        shift: usize,
        batch: &mut Batch,
    ) -> (usize, usize) {
        let (decoder, mut rest) = (&self.schema.decoder, &self.text[starts.start..]);
        let cells = decoder.cells;
        let is_break = |line: &[u8]| matches!(line.get(cells), Some(b'\n' | b'\r'));

        let stride = text::after_break(rest, cells);
        let count = batch.list.push_clues(
            line,
            starts.len().div_ceil(stride),
            #[inline(always)]
            |clues| {
                prefetch(rest, AHEAD);
                prefetch(rest, AHEAD + 40);
                prefetch(clues, AHEAD);
                prefetch(clues, AHEAD + 40);
                let is_whole = is_break(rest) && text::after_break(rest, cells) == stride;
                decoder.read_bare(&rest.split_off(..stride).filter(|_| is_whole)?[..cells], clues)
            },
        );
        if self.schema.wanted.whole_records {
            let (first, solutions) = (shift + starts.start, batch.solutions.len());
            batch.places.extend((0..count).map(|index| first + index * stride).map(|start| {
                Place {
                    whole: start..start + stride,
                    puzzle: start..start + cells,
                    solutions: solutions..solutions,
                }
            }));
        }
        (count, starts.start + count * stride)
    }

    /// Each puzzle is expected as far into its line as the first is.
    #[inline(always)]
    fn add_lines_with_remarks(
        &self,
        starts: Span,
        line: u64,
        shift: usize,
        batch: &mut Batch,
    ) -> (usize, usize) {
        let (text, mut at, solutions) = (self.text, starts.start, batch.solutions.len());
        let first = lone_puzzle(&text[at..text::line_end(text, at).0], &self.schema.decoder);
        let Some(offset) = first.filter(|span| span.len() == 81).map(|span| span.start) else {
            return (0, at);
        };
        let count = batch.list.push_clues(
            line,
            starts.len().div_ceil(81),
            #[inline(always)]
            |clues| {
                prefetch(text, at + AHEAD);
                prefetch(text, at + AHEAD + 64);
                prefetch(clues, AHEAD);
                if at >= starts.end || self.may_start_comment(*text.get(at)?) {
                    return None;
                }
                let (end, next) = text::line_end(text, at);
                let count = read_lone(&text[at..end], offset, &self.schema.decoder, clues)?;
                let may_be_hodoku = text.get(at + offset + 81) == Some(&b'+');
                if may_be_hodoku {
                    return None;
                }
                if self.schema.wanted.whole_records {
                    let puzzle = shift + at + offset;
                    batch.places.push(Place {
                        whole: shift + at..shift + next,
                        puzzle: puzzle..puzzle + 81,
                        solutions: solutions..solutions,
                    });
                }
                at = next;
                Some(count)
            },
        );
        (count, at)
    }

    #[inline(always)]
    fn add_rows(
        &self,
        starts: Span,
        line: u64,
        (delimiter, puzzle): (u8, usize),
        batch: &mut Batch,
    ) -> (usize, usize) {
        let (text, Schema { decoder, wanted, columns, .. }) = (self.text, self.schema);
        let carried = &wanted.carried;
        let (cells, width, mut at) = (decoder.cells, columns.types.len(), starts.start);
        let (mut values, mut fields) =
            ([const { 0..0 }; MOST_FIELDS], std::mem::take(&mut batch.fields));
        let count = batch.list.push_clues(
            line,
            starts.len().div_ceil(cells),
            #[inline(always)]
            |clues| {
                prefetch(text, at + AHEAD);
                prefetch(text, at + AHEAD + 64);
                prefetch(clues, AHEAD);
                let first = *text.get(at)?;
                if at >= starts.end || (first != b'"' && self.may_start_comment(first)) {
                    return None;
                }
                let (mut column, mut has_map) = (0, false);
                let (end, next) = simple_fields(
                    text,
                    at,
                    delimiter,
                    #[inline(always)]
                    |_, value| {
                        has_map |= column != puzzle && regions::is_map(&text[value.clone()], cells);
                        values[column % MOST_FIELDS] = value;
                        column += 1;
                    },
                )?;
                (column == width && !has_map && (carried.is_empty() || text[at..end].is_ascii()))
                    .then_some(())?;
                // A full grid may be a solution in the wrong place.
                let count = decoder.read_bare(&text[values[puzzle].clone()], clues)?;
                (0 < count && count < cells).then_some(())?;
                for value in carried.iter().map(|&column| &values[column]) {
                    fields.push_start(&text[value.start..], value.len());
                }
                at = next;
                Some(count)
            },
        );
        batch.fields = fields;
        (count, at)
    }
}
