//! Naming what the head has that we do not read, where that could make every result wrong.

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

pub(super) fn names_rules(name: &str) -> bool {
    let name = name.to_lowercase();
    RULES.iter().any(|rule| name.contains(rule))
}

/// `is_chosen` says that the user named the puzzles' column.
pub(super) fn warn(sample: &Sample, schema: &Schema, is_chosen: bool) {
    let (columns, cells, values) = (&schema.columns, schema.decoder.cells, schema.decoder.values);
    let warn = |text: String| schema.meter.warn(&text, 0, || text.clone());
    let is_read = |column: &usize| {
        [columns.puzzle, columns.regions].contains(&Some(*column))
            || columns.solutions.contains(column)
    };
    let unread = |is_telling: &dyn Fn(usize, &Text) -> bool| {
        let others =
            (0..sample.width()).filter(|column| columns.puzzle.is_some() && !is_read(column));
        let telling =
            others.filter(|&column| sample.column(column).any(|text| is_telling(column, text)));
        let names =
            Vec::from_iter(telling.take(4).map(|column| format!("{:?}", columns.name(column))));
        (!names.is_empty()).then(|| names.join(", "))
    };

    let holds_rules = |column: usize, text: &Text| {
        let digits = text.bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
        let is_list = matches!(text.bytes[..], [b'[' | b'{', ..]) && text.bytes.len() > 5;
        let is_coded = digits > 8 && real(&text.bytes).is_none_or(|_| digits >= cells);
        (is_list || is_coded) && sample.names.get(column).is_some_and(|name| names_rules(name))
    };
    if let Some(names) = unread(&holds_rules) {
        warn(format!(
            "the rules in {names} are not applied; only those of {} are",
            schema.usual_layout()
        ));
    }

    let own = |text: &&Text| text.as_size((cells, values)).is_some();
    let grids = Vec::from_iter(
        columns.puzzle.into_iter().flat_map(|column| sample.column(column)).filter(own),
    );
    let are_full = !grids.is_empty()
        && grids.iter().all(|text| text.reading.as_ref().is_some_and(|own| own.is_full()));
    let could_be_puzzle =
        |_, text: &Text| 2 * text.bytes.len() >= cells && !text.bytes.starts_with(b"{\"");
    if let Some(names) = (are_full && !is_chosen).then(|| unread(&could_be_puzzle)).flatten() {
        let name = columns.name(columns.puzzle.unwrap_or(0));
        warn(format!(
            "the puzzles in {name:?} are all full grids, and no puzzle could be read in {names}; choose with `puzzle_column`"
        ));
    }

    let witnesses = schema.witnesses.iter().flat_map(|witnesses| &witnesses.grids);
    let clues =
        Vec::from_iter(witnesses.flat_map(|grid| grid.values()).filter(|&&value| value != 0));
    if let Some(&&largest) = clues
        .iter()
        .max()
        .filter(|&&&largest| clues.len() > 4 * values && 3 * usize::from(largest) <= 2 * values)
    {
        warn(format!(
            "these {values}x{values} puzzles have no value above {largest}; grids that overlap, as in a samurai, need a layout file"
        ));
    }
}
