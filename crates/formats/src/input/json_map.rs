//! JSON documents that hold records by key or by column, as pandas writes them. A record may lie
//! all over such a document, so it is read whole and becomes JSON Lines.

use serde_json::value::RawValue;

use super::sniff::is_puzzle_name;
use super::syntax::json_record::Members;
use crate::writing::strict_json;

pub(super) const MOST_BYTES: usize = 1 << 30;

/// How many objects deep records are looked for.
const DEEPEST: usize = 4;

/// An object's members in order. The keys are still in quotes.
type Map<'a> = Vec<(&'a str, &'a RawValue)>;

/// Whether it starts as pandas' `split` and `table` do, whose other arrays would pass for records.
pub(super) fn is_announced(head: &[u8]) -> bool {
    let start =
        Vec::from_iter(head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(20));
    start.starts_with(b"{\"columns\":[") || start.starts_with(b"{\"schema\":{\"fields\":")
}

/// The records of `document` as JSON Lines. `None` if it is not one such object.
pub(super) fn as_lines(document: &[u8]) -> Option<Vec<u8>> {
    let document = strict_json(document);
    let mut lines = String::new();
    add_table(&map(serde_json::from_slice(&document).ok()?)?, 0, &mut lines)?;
    Some(lines.into_bytes())
}

fn map(value: &RawValue) -> Option<Map<'_>> {
    let members = serde_json::from_str::<Members<'_>>(value.get()).ok()?.0;
    Some(members.into_iter().map(|(key, value)| (key.get(), value)).collect())
}

fn list(value: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(value.get()).ok()
}

fn names_puzzles(map: &Map<'_>) -> bool {
    map.iter().any(|(key, _)| is_puzzle_name(key.trim_matches('"')))
}

/// The value of the member `name`, if it is an array.
fn list_named<'a>(object: &Map<'a>, name: &str) -> Option<Vec<&'a RawValue>> {
    let (_, value) = object.iter().find(|(key, _)| key.trim_matches('"') == name)?;
    list(value)
}

/// Adds a line for the record `number`. Its `key` becomes the member `index`, unless it only counts
/// the records. Names and values are JSON.
fn add_record(number: usize, key: &str, members: &[(&str, &RawValue)], lines: &mut String) {
    let mut written = Vec::new();
    if key.trim_matches('"') != number.to_string() {
        let has_index = members.iter().any(|(name, _)| *name == "\"index\"");
        let name = if has_index { "ninefold_index" } else { "index" };
        written.push(format!("\"{name}\":{key}"));
    }
    for (name, value) in members {
        // The name of a column may also be a number.
        let unquoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        written.push(format!("\"{}\":{}", unquoted.unwrap_or(name), value.get()));
    }
    *lines += &format!("{{{}}}\n", written.join(",").replace(['\r', '\n'], " "));
}

/// Adds the records that `outer` holds. `None` if it is malformed, or `lines` is still empty.
fn add_table(outer: &Map<'_>, depth: usize, lines: &mut String) -> Option<()> {
    let inner = Vec::from_iter(outer.iter().filter_map(|(_, value)| map(value)));
    let holds_maps = |map: &Map<'_>| map.iter().all(|(_, value)| value.get().starts_with('{'));
    let has_title = inner.len() < outer.len();
    let has_groups = || inner.iter().all(holds_maps) && !inner.iter().any(names_puzzles);

    if let Some(rows) = list_named(outer, "data") {
        add_data_rows(outer, &rows, lines)?;
    } else if inner.is_empty() && depth == 0 && !names_puzzles(outer) {
        // {"a": "53..7...", "b": ...}
        for (number, &(key, puzzle)) in outer.iter().enumerate() {
            add_record(number, key, &[("\"puzzle\"", puzzle)], lines);
        }
    } else if has_title || has_groups() {
        // The records are further in.
        for table in &inner {
            if depth < DEEPEST && holds_maps(table) {
                add_table(table, depth + 1, lines)?;
            }
        }
    } else if is_by_column(outer, &inner) {
        // {"puzzle": {"0": "53..7...", "1": ...}, "rating": {"0": 1.2, "1": ...}}
        for (number, (key, _)) in inner[0].iter().enumerate() {
            let columns = outer.iter().zip(&inner);
            let members = columns.map(|((name, _), column)| (*name, column[number].1));
            add_record(number, key, &Vec::from_iter(members), lines);
        }
    } else {
        // {"a": {"puzzle": "53..7...", "rating": 1.2}, "b": ...}
        for (number, ((key, _), record)) in outer.iter().zip(&inner).enumerate() {
            add_record(number, key, record, lines);
        }
    }
    if lines.is_empty() { None } else { Some(()) }
}

/// Adds the `rows` of the member `data`: objects, or arrays that the member `columns` names.
fn add_data_rows(outer: &Map<'_>, rows: &[&RawValue], lines: &mut String) -> Option<()> {
    let names = list_named(outer, "columns");
    let keys = list_named(outer, "index").unwrap_or_default();
    for (number, row) in rows.iter().enumerate() {
        let members = match &names {
            Some(names) => {
                let values = list(row).filter(|values| values.len() == names.len())?;
                names.iter().map(|name| name.get()).zip(values).collect()
            }
            None => map(row)?,
        };
        let key = keys.get(number).map_or(number.to_string(), |key| key.get().to_owned());
        add_record(number, &key, &members, lines);
    }
    Some(())
}

/// Whether the `inner` objects are columns: they share their keys, which are ids and not names.
fn is_by_column(outer: &Map<'_>, inner: &[Map<'_>]) -> bool {
    let are_ids =
        |map: &Map<'_>| map.iter().all(|(key, _)| key.bytes().any(|byte| byte.is_ascii_digit()));
    let is_alike =
        |other: &Map<'_>| other.iter().map(|(key, _)| key).eq(inner[0].iter().map(|(key, _)| key));
    inner.iter().all(is_alike)
        && !names_puzzles(&inner[0])
        && (names_puzzles(outer)
            || are_ids(&inner[0]) && (!are_ids(outer) || outer.len() < inner[0].len()))
}
