//! Warnings about parts of an input that are not read, where that could make every result wrong.

use model::{Message, Setting};

use super::sample::{Sample, Text};
use crate::input::schema::Schema;
use crate::records::real;

/// Parts of the names of fields that hold further rules.
const RULES: [&str; 16] = [
    "area",
    "arrow",
    "cage",
    "constraint",
    "greater",
    "inequalit",
    "killer",
    "kropki",
    "palindrome",
    "renban",
    "rules",
    "sandwich",
    "skyscraper",
    "sums",
    "thermo",
    "whisper",
];

/// Whether a field of this name is likely to hold further rules, such as a killer's cages.
pub(super) fn names_rules(name: &str) -> bool {
    let name = name.to_lowercase();
    RULES.iter().any(|rule| name.contains(rule))
}

/// Adds the warnings to the schema's meter. `is_chosen` says that the user named the puzzles' column.
pub(super) fn warn(sample: &Sample, schema: &Schema, is_chosen: bool) {
    let mut warnings = Vec::new();
    warnings.extend(unapplied_rules(sample, schema).map(Message::new));
    if !is_chosen {
        warnings.extend(only_full_grids(sample, schema));
    }
    warnings.extend(too_few_values(schema).map(Message::new));
    for text in warnings {
        schema.meter.warn(&text.to_string(), 0, || text);
    }
}

/// A column seems to hold rules, which solving ignores.
fn unapplied_rules(sample: &Sample, schema: &Schema) -> Option<String> {
    let holds_rules = |column: usize, text: &Text| {
        let digits = text.bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
        let is_list = matches!(text.bytes[..], [b'[' | b'{', ..]) && text.bytes.len() > 5;
        // A mere number, such as a score, is no rule unless it has a digit for each cell.
        let is_coded =
            digits > 8 && (real(&text.bytes).is_none() || digits >= schema.decoder.cells);
        (is_list || is_coded) && sample.names.get(column).is_some_and(|name| names_rules(name))
    };
    let names = unread_columns(sample, schema, holds_rules)?;
    let layout = schema.usual_layout();
    Some(format!("the rules in {names} are not applied; only those of {layout} are"))
}

/// What was taken for the puzzles seems to be the solutions, and the real ones are unreadable.
fn only_full_grids(sample: &Sample, schema: &Schema) -> Option<Message> {
    let column = schema.columns.puzzle?;
    let cells = schema.decoder.cells;
    let size = (cells, schema.decoder.values);
    let grids = Vec::from_iter(sample.column(column).filter_map(|text| text.as_size(size)));
    if grids.is_empty() || !grids.iter().all(|grid| grid.is_full()) {
        return None;
    }
    let could_be_puzzle =
        |_, text: &Text| 2 * text.bytes.len() >= cells && !text.bytes.starts_with(b"{\"");
    let names = unread_columns(sample, schema, could_be_puzzle)?;
    let name = schema.columns.name(column);
    let text = format!(
        "the puzzles in {name:?} are all full grids, and no puzzle could be read in {names}; choose with "
    );
    Some(Message::new(text).and(Setting::PuzzleColumn))
}

/// The top third of the values never occurs, so each puzzle is probably several smaller grids.
fn too_few_values(schema: &Schema) -> Option<String> {
    let values = schema.decoder.values;
    let cells = schema.witnesses.as_ref()?.grids.iter().flat_map(|grid| grid.values());
    let clues = Vec::from_iter(cells.copied().filter(|&value| value != 0));
    let largest = usize::from(*clues.iter().max()?);
    if clues.len() <= 4 * values || 3 * largest > 2 * values {
        return None;
    }
    Some(format!(
        "these {values}x{values} puzzles have no value above {largest}; grids that overlap, as in a samurai, need a layout file"
    ))
}

/// Lists, for a message, the first few columns that are not read and have a field that passes `test`.
fn unread_columns(
    sample: &Sample,
    schema: &Schema,
    test: impl Fn(usize, &Text) -> bool,
) -> Option<String> {
    const MOST_LISTED: usize = 4;
    let columns = &schema.columns;
    let puzzle = columns.puzzle?;
    let is_read = |column: usize| {
        column == puzzle || Some(column) == columns.regions || columns.solutions.contains(&column)
    };
    let found = (0..sample.width())
        .filter(|&column| !is_read(column) && sample.column(column).any(|text| test(column, text)));
    let quoted = |column| format!("{:?}", columns.name(column));
    let names = Vec::from_iter(found.take(MOST_LISTED).map(quoted));
    if names.is_empty() { None } else { Some(names.join(", ")) }
}
