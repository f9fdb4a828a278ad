//! Weighing the evidence that a sample is the right reading of a head.

use std::cmp::Reverse;
use std::iter::Sum;

use model::Result;

use super::cell_columns::possible_groups;
use super::columns::{self, Census};
use super::context::Context;
use super::proposal::{Evidence, Hints, Proposal};
use super::sample::{Record, Sample, Text};
use super::size::{CLASSIC, CLUES_PER_REPEAT, Size};
use crate::input::decoder::{Decoder, find_scientific};
use crate::input::recover::titles;

/// A record of the head that holds no whole grid.
pub(in crate::input) struct DamagedRecord<'a> {
    pub body: &'a [u8],
    pub decoder: &'a Decoder,
    record: &'a Record,
}

impl DamagedRecord<'_> {
    /// Whether `text` is at least half a puzzle.
    pub fn is_remains(&self, text: &[u8]) -> bool {
        titles::is_remains(text, self.decoder, self.decoder.cells / 2)
    }

    /// Whether a field is at least half a puzzle, or the number that a spreadsheet made of one.
    pub fn has_remains_in_fields(&self) -> bool {
        let is_damaged_puzzle =
            |text: &Text| self.is_remains(&text.bytes) || find_scientific(&text.bytes).is_some();
        self.record.texts().any(is_damaged_puzzle) || find_scientific(self.body).is_some()
    }
}

/// Settles the size of the puzzles in `sample`, and counts them.
///
/// `has_remains` says whether a damaged record once was a puzzle.
pub(in crate::input) fn weigh(
    mut sample: Sample,
    hints: Hints,
    has_remains: impl Fn(&DamagedRecord<'_>) -> bool,
    context: Context<'_>,
) -> Result<Proposal> {
    let wanted = context.options.puzzle_column.as_ref();
    let chosen = wanted.and_then(|name| columns::find(name, &sample.names, sample.width()).ok());
    let has_names = !sample.names.is_empty() && !sample.has_groups();
    if has_names && !hints.has_doubtful_names && columns::likeliest(&sample, chosen).is_none() {
        sample.find_prose(context.sizer);
    }
    let puzzle_column = match chosen {
        _ if sample.has_groups() => None,
        None if has_names => columns::likeliest(&sample, None),
        _ => chosen,
    };
    let size = context
        .sizer
        .given
        .or(hints.side.map(|side| (side * side, side)))
        .or_else(|| sample.size(puzzle_column))
        .unwrap_or(CLASSIC);

    let decoder = sample.decoder(None, size, context.sizer)?;
    let evidence = evidence(&sample, &decoder, has_remains, context.head.text);
    Ok(Proposal { sample, size, data_start: hints.data_start, header: hints.header, evidence })
}

fn evidence(
    sample: &Sample,
    decoder: &Decoder,
    has_remains: impl Fn(&DamagedRecord<'_>) -> bool,
    head: &[u8],
) -> Evidence {
    let size = (decoder.cells, decoder.values);
    let weight = Weight::of_sample(sample, size);
    let is_whole = |record: &Record| record.texts().any(|text| text.as_size(size).is_some());
    let damaged = Vec::from_iter(sample.records.iter().filter(|record| !is_whole(record)));
    let mut evidence = Evidence {
        open_cells: weight.open_cells,
        repeats_in_boxes: Reverse(weight.repeats),
        damaged_records: Reverse(damaged.len()),
        ..Evidence::default()
    };
    if weight.open_cells == 0 {
        evidence.other_cells = weight.all_cells;
    }
    if weight.all_cells > 0 {
        evidence.cells_per_grid = decoder.cells;
        return evidence;
    }
    for record in damaged {
        let body = &head[record.frame.body.clone()];
        if has_remains(&DamagedRecord { body, decoder, record }) {
            evidence.damaged_bytes += body.len();
        }
    }
    evidence
}

/// What some texts add to the evidence. Fields are compared in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    open_cells: usize,
    all_cells: usize,
    repeats: usize,
}

impl Weight {
    /// A record counts once: by the table's best column, or by the best of its loose texts.
    fn of_sample(sample: &Sample, size: Size) -> Self {
        let of_text = |text: &Text| Self::of_text(text, size);
        let of_column = |column| sample.column(column).map(of_text).sum::<Self>();
        let best_column = (0..sample.width()).map(of_column).max();
        let best_loose = |record: &Record| record.loose.iter().map(of_text).max();
        sample.records.iter().filter_map(best_loose).chain(best_column).sum()
    }

    fn of_text(text: &Text, size: Size) -> Self {
        let Some(reading) = text.as_size(size) else { return Self::default() };
        let (cells, _) = size;
        let repeats = reading.repeats();
        let discount = cells * CLUES_PER_REPEAT * repeats.in_lines / repeats.clues.max(1);
        Self {
            open_cells: if reading.is_open { cells.saturating_sub(discount) } else { 0 },
            all_cells: cells,
            repeats: repeats.in_any_unit,
        }
    }
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::default(), |sum, weight| Self {
            open_cells: sum.open_cells + weight.open_cells,
            all_cells: sum.all_cells + weight.all_cells,
            repeats: sum.repeats + weight.repeats,
        })
    }
}

/// A table as it is, and then in each way in which it could have a column for each cell.
pub(in crate::input) fn groupings(table: Sample, context: Context<'_>) -> Vec<Sample> {
    let groups = possible_groups(&table, context.sizer).into_iter();
    let mut samples = Vec::from_iter(groups.map(|groups| table.with_groups(groups, context.sizer)));
    samples.insert(0, table);
    samples
}

/// For each column, how many of its fields are grids, whole or damaged.
pub(in crate::input) fn grids_by_column(proposal: &Proposal) -> Vec<usize> {
    let sample = &proposal.sample;
    let count = |column| Census::of(sample.column(column), proposal.size).total();
    (0..sample.width()).map(count).collect()
}
