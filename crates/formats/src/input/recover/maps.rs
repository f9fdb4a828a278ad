//! JSON documents that hold records by key or by column, as pandas writes them. A record may lie
//! all over such a document, so it is read whole and becomes JSON Lines.

use serde_json::value::RawValue;

use crate::input::sniff::is_puzzle_name;
use crate::input::syntax::json::Members;
use crate::writing::strict_json;

pub(in crate::input) const MOST_BYTES: usize = 1 << 30;

/// The keys are in quotes.
type Map<'a> = Vec<(&'a str, &'a RawValue)>;

/// Whether it starts as pandas' `split` and `table` do, whose other arrays would pass for records.
pub(in crate::input) fn is_announced(head: &[u8]) -> bool {
    let start =
        Vec::from_iter(head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(20));
    start.starts_with(b"{\"columns\":[") || start.starts_with(b"{\"schema\":{\"fields\":")
}

/// `None` if `document` is not one such object.
pub(in crate::input) fn as_lines(document: &[u8]) -> Option<Vec<u8>> {
    let (document, mut lines) = (strict_json(document), String::new());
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

/// A record's key becomes its member `index`, unless it only counts the records.
fn add_record<'a>(
    number: usize,
    key: &'a str,
    members: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    lines: &mut String,
) {
    let name = if members.clone().any(|(name, _)| name == "\"index\"") {
        "\"ninefold_index\""
    } else {
        "\"index\""
    };
    let index = (key.trim_matches('"') != number.to_string()).then_some((name, key));
    let members = Vec::from_iter(
        index.into_iter().chain(members).map(|(name, value)| format!("{name}:{value}")),
    );
    *lines += &format!("{{{}}}\n", members.join(",").replace(['\r', '\n'], " "));
}

fn add_table(outer: &Map<'_>, depth: usize, lines: &mut String) -> Option<()> {
    const DEEPEST: usize = 4;
    let member =
        |name| outer.iter().find(|(key, _)| key.trim_matches('"') == name).map(|(_, value)| *value);
    let inner = Vec::from_iter(outer.iter().filter_map(|(_, value)| map(value)));
    let holds_maps = |map: &Map<'_>| map.iter().all(|(_, value)| value.get().starts_with('{'));
    if let Some(rows) = member("data").and_then(list) {
        let (names, keys) =
            (member("columns").and_then(list), member("index").and_then(list).unwrap_or_default());
        for (number, row) in rows.into_iter().enumerate() {
            let members = match &names {
                Some(names) => names
                    .iter()
                    .map(|name| name.get())
                    .zip(list(row).filter(|row| row.len() == names.len())?)
                    .collect(),
                None => map(row)?,
            };
            let key = keys.get(number).map_or(number.to_string(), |key| key.get().to_owned());
            let quoted = Vec::from_iter(members.iter().map(|(name, _)| {
                format!(
                    "\"{}\"",
                    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
                )
            }));
            add_record(
                number,
                &key,
                quoted.iter().zip(&members).map(|(name, (_, value))| (&**name, value.get())),
                lines,
            );
        }
    } else if inner.is_empty() && depth == 0 && !names_puzzles(outer) {
        for (number, (key, value)) in outer.iter().enumerate() {
            add_record(number, key, [("\"puzzle\"", value.get())].into_iter(), lines);
        }
    } else if inner.len() < outer.len()
        || inner.iter().all(holds_maps) && !inner.iter().any(names_puzzles)
    {
        // The records are further in, beside a title or in groups.
        let tables = inner.iter().filter(|map| depth < DEEPEST && holds_maps(map));
        tables.into_iter().try_for_each(|map| add_table(map, depth + 1, lines))?;
    } else if is_by_column(outer, &inner) {
        for (number, (key, _)) in inner[0].iter().enumerate() {
            let members =
                outer.iter().zip(&inner).map(|((name, _), column)| (*name, column[number].1.get()));
            add_record(number, key, members, lines);
        }
    } else {
        for (number, ((key, _), record)) in outer.iter().zip(&inner).enumerate() {
            add_record(number, key, record.iter().map(|(name, value)| (*name, value.get())), lines);
        }
    }
    (!lines.is_empty()).then_some(())
}

/// Columns have the same keys in them, and those are ids rather than names.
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
