//! One syntax's reading of the head, and the evidence by which readings are ranked.

use std::cmp::Reverse;

use model::Error;

use super::columns::{self, Census};
use super::header;
use super::sample::{Record, Sample, Text};
use super::size::{CLASSIC, Size, Sizer};
use crate::input::decoder::{Decoder, find_scientific};
use crate::input::options::ReadOptions;
use crate::input::recover::titles;
use crate::input::syntax::{Frame, Syntax};
use crate::input::text;

/// A grid counts for nothing once one clue in so many repeats another in its row or column.
pub(super) const CLUES_PER_REPEAT: usize = 8;

pub(super) struct Proposal {
    pub syntax: Syntax,
    /// Without the titles and the header.
    pub sample: Sample,
    pub size: Size,
    pub data_start: usize,
    pub header: Option<Frame>,
    pub evidence: Evidence,
}

/// The greatest wins. Fields are compared in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Evidence {
    /// The input says what it is: by JSON's keys, by XML's tags, or by a header that fits its rows.
    pub is_declared: bool,
    /// The cells of the puzzles that have both clues and blanks, discounted for repeated clues:
    /// a wrong reading can give whole grids, but ones that are full of repeats.
    pub open_cells: usize,
    /// Failing those, the cells of all grids: full, empty or clashing.
    pub other_cells: usize,
    /// Failing those too, the bytes of what is left of damaged puzzles.
    pub damaged_bytes: usize,
    pub cells_per_grid: usize,
    pub repeats_in_boxes: Reverse<usize>,
    /// A table that has more than lines do goes before them, and grids come last.
    pub preference: u8,
    pub damaged_records: Reverse<usize>,
}

impl Evidence {
    pub fn has_puzzles(&self) -> bool {
        self.open_cells + self.other_cells + self.damaged_bytes > 0
    }
}

/// What proposals are made from.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub head: &'a [u8],
    pub sizer: &'a Sizer<'a>,
    pub options: &'a ReadOptions,
    /// Whether lines are records even if none holds a puzzle.
    pub is_forced: bool,
}

impl Proposal {
    pub fn new(syntax: Syntax, mut sample: Sample, context: Context<'_>) -> Result<Self, Error> {
        let Context { head, sizer, options, is_forced } = context;
        let side = if let Syntax::Grids(style) = &syntax {
            Some((style.side.pow(2), style.side))
        } else {
            None
        };
        let size_of = |sample: &Sample, chosen| {
            sizer.given.or(side).or(sample.size(chosen)).unwrap_or(CLASSIC)
        };
        let (mut data_start, mut header) = (0, None);
        if let Syntax::Lines { delimiter, .. } | Syntax::Table { delimiter } = syntax {
            let first = header::first_data(
                &sample,
                head,
                &decoder(&sample, None, size_of(&sample, None), sizer)?,
            );
            let is_table = matches!(syntax, Syntax::Table { .. });
            let named =
                is_table.then(|| header::header_row(&sample, first, delimiter, options)).flatten();
            sample.names = named.map_or(Vec::new(), |row| header::names(&sample, row, first));
            let unread = if is_forced { 0 } else { sample.records.len() };
            let skipped = named
                .map(|row| row + 1)
                .or(first.filter(|_| !options.line_buffered))
                .unwrap_or(unread);
            header = sample.records.drain(..skipped).next_back().map(|record| record.frame);
            let start = sample.records.first().map_or(0, |record| record.frame.body.start);
            data_start =
                header.as_ref().filter(|_| named.is_some()).map_or(start, |header| header.next);
        }
        let chosen = options
            .puzzle_column
            .as_ref()
            .and_then(|wanted| columns::find(wanted, &sample.names, sample.width()).ok());
        let is_named = !sample.names.is_empty() && sample.groups.columns.is_empty();
        let is_declared = is_named && !matches!(syntax, Syntax::Table { delimiter: b' ' | b':' });
        if is_declared && columns::likeliest(&sample, chosen).is_none() {
            sample.find_prose(sizer);
        }
        let chosen = chosen.or_else(|| is_named.then(|| columns::likeliest(&sample, None))?);
        let size = size_of(&sample, chosen.filter(|_| sample.groups.columns.is_empty()));
        let mut proposal =
            Self { syntax, sample, size, data_start, header, evidence: Evidence::default() };
        proposal.evidence = proposal.weigh(head, &decoder(&proposal.sample, None, size, sizer)?);
        Ok(proposal)
    }

    fn weigh(&self, head: &[u8], decoder: &Decoder) -> Evidence {
        let (sample, size) = (&self.sample, self.size);
        // A record counts once: by the table's best column, or by the best of its loose texts.
        let weights = |text: &Text| weight(text, size);
        let sum = |a: [usize; 3], b: [usize; 3]| [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
        let by_column =
            (0..sample.width()).map(|column| sample.column(column).map(weights).fold([0; 3], sum));
        let loose =
            sample.records.iter().filter_map(|record| record.loose.iter().map(weights).max());
        let [open_cells, all_cells, repeats] = loose.chain(by_column.max()).fold([0; 3], sum);

        let is_whole = |record: &&Record| record.texts().any(|text| text.as_size(size).is_some());
        let damaged = Vec::from_iter(sample.records.iter().filter(|record| !is_whole(record)));
        let has_remains = |record: &&&Record| {
            let body = &head[record.frame.body.clone()];
            let letters =
                body.iter().filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte));
            let is_remains = |text: &[u8]| titles::is_remains(text, decoder, size.0 / 2);
            match self.syntax {
                Syntax::Grids(_) if find_scientific(body).is_some() => false,
                Syntax::Grids(_) => {
                    text::count_breaks(body) as usize >= size.1 / 2
                        && 2 * letters.count() < body.len()
                }
                Syntax::Lines { .. } if is_remains(body) => true,
                _ => {
                    record.texts().any(|text| {
                        is_remains(&text.bytes) || find_scientific(&text.bytes).is_some()
                    }) || find_scientific(body).is_some()
                }
            }
        };
        let remains = damaged.iter().filter(has_remains).map(|record| record.frame.body.len());
        let mut evidence = Evidence {
            open_cells,
            other_cells: if open_cells == 0 { all_cells } else { 0 },
            damaged_bytes: if all_cells == 0 { remains.sum() } else { 0 },
            cells_per_grid: if all_cells > 0 { size.0 } else { 0 },
            repeats_in_boxes: Reverse(repeats),
            damaged_records: Reverse(damaged.len()),
            ..Evidence::default()
        };
        let (is_declared, preference) = self.standing(head, evidence.has_puzzles());
        (evidence.is_declared, evidence.preference) = (is_declared, preference);
        evidence
    }

    /// Whether the input declares this syntax, and its place among those that read as much.
    fn standing(&self, head: &[u8], has_puzzles: bool) -> (bool, u8) {
        let sample = &self.sample;
        match self.syntax {
            Syntax::Xml => (!sample.records.is_empty(), 4),
            Syntax::Json { has_items, .. } => {
                let marks = head.iter().copied().filter(|byte| !byte.is_ascii_whitespace());
                let marks = Vec::from_iter(marks.take(3));
                let has_keys = matches!(marks[..], [b'{', b'"', ..] | [b'[', b'{', b'"']);
                let is_unmistakable = matches!(marks.get(1), Some(b'{' | b'"'))
                    && sample.records.first().is_some_and(|record| record.frame.fault.is_none());
                (
                    (!has_items && !sample.names.is_empty())
                        || (has_keys && sample.fatal.is_some())
                        || (has_puzzles && (sample.fatal.is_none() || is_unmistakable)),
                    4,
                )
            }
            Syntax::JsonLines => (true, 5),
            Syntax::Table { delimiter } => {
                let census = Vec::from_iter(
                    (0..sample.width()).map(|column| Census::of(sample.column(column), self.size)),
                );
                let fitting = census.iter().map(|census| census.total()).max().unwrap_or(0);
                let has_header = !sample.names.is_empty();
                let has_second_grid =
                    census.iter().filter(|census| 2 * census.total() > fitting).count() > 1;
                let has_long_rows = sample
                    .records
                    .iter()
                    .any(|record| text::count_breaks(&head[record.frame.body.clone()]) > 0);
                let has_other_columns = sample.groups.width > self.size.0 && delimiter != b' ';
                let has_more = has_header || has_second_grid || has_long_rows || has_other_columns;
                (
                    has_header && delimiter != b' ' && 2 * fitting >= sample.records.len(),
                    if has_more { 3 } else { 1 },
                )
            }
            Syntax::Lines { .. } => (false, 2),
            Syntax::Grids(_) => (false, 0),
        }
    }

    /// How many records read as grids.
    pub fn support(&self) -> usize {
        self.sample.records.len() - self.evidence.damaged_records.0
    }
}

/// What a text adds to the open cells, to all cells, and to the repeats in boxes.
fn weight(text: &Text, size: Size) -> [usize; 3] {
    let Some(reading) = text.as_size(size) else { return [0; 3] };
    let (cells, repeats) = (size.0, reading.repeats());
    let discount = cells * CLUES_PER_REPEAT * repeats.in_lines / repeats.clues.max(1);
    [if reading.is_open { cells.saturating_sub(discount) } else { 0 }, cells, repeats.in_any_unit]
}

/// A decoder with the symbols of the puzzles, in `column` or else anywhere.
pub(super) fn decoder(
    sample: &Sample,
    column: Option<usize>,
    size: Size,
    sizer: &Sizer<'_>,
) -> Result<Decoder, Error> {
    /// So many puzzles show every symbol.
    const ENOUGH: usize = 64;
    let in_column = sample.records.iter().flat_map(|record| match column {
        Some(column) => {
            record.columns.get(column..=column).unwrap_or_default().iter().chain(&record.loose)
        }
        None => record.columns.iter().chain(&record.loose),
    });
    let (open, other): (Vec<&Text>, Vec<&Text>) = in_column
        .filter(|text| text.as_size(size).is_some())
        .partition(|text| text.as_size(size).is_some_and(|reading| reading.is_open));
    let texts = if open.is_empty() { other } else { open };
    sizer.decoder(size, &Vec::from_iter(texts.iter().take(ENOUGH).map(|text| &text.bytes[..])))
}
