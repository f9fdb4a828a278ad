//! The main job: runs of lines whose puzzle is a character for each cell, and nothing is amiss.
//!
//! They go straight into the batch's columns. A run ends at the first line in which the slow path
//! might find more.

use model::{Layout, PuzzleList};
use vector::{prefetch, text_pass};

use super::decoder::Decoder;
use super::regions;
use super::roles::RuleField;
use super::schema::Schema;
use super::syntax::FastPath;
use super::syntax::fields::simple_fields;
use super::syntax::line_puzzle::{lone_puzzle, read_lone};
use super::text::{self, PREFETCH_BYTES as AHEAD, Span};
use crate::records::{Batch, Place};

/// The most fields that a clean row of a table has.
const MOST_FIELDS: usize = 32;

pub(super) struct CleanRecords<'a> {
    text: &'a [u8],
    schema: &'a Schema,
    shape: Shape,
}

/// What a clean line looks like.
#[derive(Clone, Copy)]
enum Shape {
    /// Just a puzzle.
    Bare,
    /// A puzzle, perhaps with an id or a rating beside it.
    WithRemarks,
    Row(Table),
}

#[derive(Clone, Copy)]
struct Table {
    delimiter: u8,
    /// The column of the puzzles.
    puzzle: usize,
}

impl Shape {
    /// `None` if the job wants more of each record than these loops give.
    fn of(path: FastPath, schema: &Schema) -> Option<Self> {
        let Schema { columns, wanted, .. } = schema;
        let width = columns.types.len();
        match path {
            FastPath::Lines if !wanted.carried.is_empty() => None,
            FastPath::Lines if schema.is_strict || wanted.moves_cells => Some(Self::Bare),
            FastPath::Lines => Some(Self::WithRemarks),
            FastPath::Table { delimiter: b',' } if width == 1 && wanted.carried.is_empty() => {
                Some(Self::Bare)
            }
            FastPath::Table { delimiter } => {
                let puzzle = columns.puzzle?;
                let is_simple = !wanted.whole_records
                    && columns.regions.is_none()
                    && columns.groups.columns.is_empty()
                    && width <= MOST_FIELDS
                    && puzzle < width
                    && wanted.carried.iter().all(|&column| column < width);
                is_simple.then_some(Self::Row(Table { delimiter, puzzle }))
            }
        }
    }
}

/// The values of a table's rule columns that state no further rule. Most columns have only a few.
struct HarmlessRules<'a> {
    columns: &'a [(usize, RuleField)],
    layout: Layout,
    known: Vec<(usize, &'a [u8])>,
}

impl<'a> HarmlessRules<'a> {
    const MOST_KNOWN: usize = 16;

    fn new(schema: &'a Schema) -> Self {
        Self { columns: &schema.roles.rules, layout: schema.usual_layout(), known: Vec::new() }
    }

    /// Whether the row whose fields are at `values` in `text` states no further rule.
    fn covers(&mut self, text: &'a [u8], values: &[Span]) -> bool {
        for &(column, kind) in self.columns {
            let value = &text[values[column].clone()];
            if value.is_empty() || self.known.contains(&(column, value)) {
                continue;
            }
            if kind.conflict(value, &self.layout).is_some() {
                return false;
            }
            if self.known.len() < Self::MOST_KNOWN {
                self.known.push((column, value));
            }
        }
        true
    }
}

impl<'a> CleanRecords<'a> {
    /// `None` if every record must take the slow path.
    pub fn new(text: &'a [u8], path: Option<FastPath>, schema: &'a Schema) -> Option<Self> {
        let has_own_regions = schema.layout.is_none();
        if has_own_regions {
            return None;
        }
        Some(Self { text, schema, shape: Shape::of(path?, schema)? })
    }

    /// Adds the first lines that start within `starts`, as long as they are clean. Returns how many
    /// they are, and where they end.
    ///
    /// The first has the number `line`, and the text stands at `shift` in that of the batch.
    pub fn add(&self, starts: Span, line: u64, shift: usize, batch: &mut Batch) -> (usize, usize) {
        let cells = self.schema.decoder.cells;
        let is_bare = matches!(self.text.get(starts.start + cells), Some(b'\n' | b'\r'));
        match self.shape {
            Shape::WithRemarks if !is_bare => text_pass(
                #[inline(always)]
                || self.add_lines_with_remarks(starts, line, shift, batch),
            ),
            Shape::Bare if !is_bare => (0, starts.start),
            Shape::Bare | Shape::WithRemarks => self.add_lines(starts, line, shift, batch),
            Shape::Row(table) => text_pass(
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
    fn add_lines(
        &self,
        starts: Span,
        line: u64,
        shift: usize,
        batch: &mut Batch,
    ) -> (usize, usize) {
        let (text, decoder) = (&self.text[starts.start..], &self.schema.decoder);
        let (cells, list) = (decoder.cells, &mut batch.list);
        let stride = text::after_break(text, cells);
        let most = starts.len().div_ceil(stride);
        let count = match (cells, text[cells]) {
            // As constants, the usual sizes leave the loop little but the digits.
            (81, b'\n') => text_pass(
                #[inline(always)]
                || read_lines(text, [81, 82], decoder, (line, most), list),
            ),
            _ => text_pass(
                #[inline(always)]
                || read_lines(text, [cells, stride], decoder, (line, most), list),
            ),
        };
        if self.schema.wanted.whole_records {
            let first = shift + starts.start;
            let solutions = batch.solutions.len();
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
        let text = self.text;
        let solutions = batch.solutions.len();
        let mut at = starts.start;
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
        Table { delimiter, puzzle }: Table,
        batch: &mut Batch,
    ) -> (usize, usize) {
        let text = self.text;
        let Schema { decoder, wanted, columns, .. } = self.schema;
        let carried = &wanted.carried;
        let cells = decoder.cells;
        let width = columns.types.len();
        let mut at = starts.start;
        let mut values = [const { 0..0 }; MOST_FIELDS];
        let mut fields = std::mem::take(&mut batch.fields);
        let mut rules = HarmlessRules::new(self.schema);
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
                let mut column = 0;
                let mut has_map = false;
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
                if column != width || has_map || (!carried.is_empty() && !text[at..end].is_ascii())
                {
                    return None;
                }
                if !rules.columns.is_empty() && !rules.covers(text, &values) {
                    return None;
                }
                let count = decoder.read_bare(&text[values[puzzle].clone()], clues)?;
                // A full grid may be a solution in the wrong place.
                if count == 0 || count >= cells {
                    return None;
                }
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

/// Adds at `most` so many lines of `cells`, each `stride` bytes long with its break, and numbers them
/// from `line`. Returns how many they were.
#[inline(always)]
fn read_lines(
    mut rest: &[u8],
    [cells, stride]: [usize; 2],
    decoder: &Decoder,
    (line, most): (u64, usize),
    list: &mut PuzzleList,
) -> usize {
    list.push_clues(
        line,
        most,
        #[inline(always)]
        move |clues| {
            prefetch(rest, AHEAD);
            prefetch(rest, AHEAD + 40);
            prefetch(clues, AHEAD);
            prefetch(clues, AHEAD + 40);
            let is_break = matches!(rest.get(cells), Some(b'\n' | b'\r'));
            if !is_break || text::after_break(rest, cells) != stride {
                return None;
            }
            decoder.read_bare(&rest.split_off(..stride)?[..cells], clues)
        },
    )
}
