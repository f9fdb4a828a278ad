//! JSON documents that hold records by key or by column, as pandas writes them. A record may lie
//! all over such a document, so it is read whole and becomes JSON Lines.

use std::hint::black_box;
use std::io;

use serde_json::value::RawValue;

use super::decoder::side_of;
use super::form::Beside;
use super::sniff::is_puzzle_name;
use super::syntax::json_record::Members;
use crate::writing::strict_json;

pub(super) const MOST_BYTES: usize = 1 << 30;

/// Reading a document takes up to so many times its size, for its members and its lines.
const MEMORY_PER_BYTE: usize = 4;

/// How many objects deep records are looked for.
const DEEPEST: usize = 4;

/// A record may have a puzzle, its solution and its regions, under any names.
const MOST_GRIDS_OF_A_RECORD: usize = 3;
/// What pandas' `split` and `table` have around their `data`. The records get all that these say.
const PANDAS_MEMBERS: [&str; 4] = ["columns", "data", "index", "schema"];

/// An object's members in order. The keys are still in quotes.
type Map<'a> = Vec<(&'a str, &'a RawValue)>;

/// Whether it starts as pandas' `split` and `table` do, whose other arrays would pass for records.
pub(super) fn is_announced(head: &[u8]) -> bool {
    let start =
        Vec::from_iter(head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(20));
    start.starts_with(b"{\"columns\":[") || start.starts_with(b"{\"schema\":{\"fields\":")
}

/// What a document holds.
#[derive(Default)]
pub(super) struct Content {
    /// Its records, as JSON Lines.
    pub lines: String,
    pub beside: Vec<Beside>,
    /// How many maps the records have come from.
    tables: usize,
}

/// `None` if `document` is not one such object.
pub(super) fn read(document: &[u8]) -> io::Result<Option<Content>> {
    // A failed allocation would abort the program, so the memory is asked for beforehand.
    let mut room = Vec::<u8>::new();
    if room.try_reserve_exact(MEMORY_PER_BYTE * document.len()).is_err() {
        return Err(io::Error::other(
            "this JSON map does not fit in memory; save it as JSON Lines",
        ));
    }
    drop(black_box(room));
    Ok(content_of(document))
}

fn content_of(document: &[u8]) -> Option<Content> {
    let document = strict_json(document);
    let mut content = Content::default();
    content.add_table(&map(serde_json::from_slice(&document).ok()?)?, "", 0)?;
    if content.lines.is_empty() { None } else { Some(content) }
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

impl Content {
    /// Adds the records that `outer` holds, whose own name is `path`. `None` if it is malformed.
    fn add_table(&mut self, outer: &Map<'_>, path: &str, depth: usize) -> Option<()> {
        let inner = Vec::from_iter(outer.iter().filter_map(|(_, value)| map(value)));
        let rows = list_named(outer, "data");
        if rows.is_none() && has_tables_further_in(outer, &inner) {
            return self.add_inner_tables(outer, path, depth);
        }
        // The records of a second map join those of the first, and only its key told them apart.
        self.tables += 1;
        if self.tables > 1 {
            self.beside.push(Beside { name: path.to_owned(), value: Vec::new() });
        }
        let lines = &mut self.lines;
        if let Some(rows) = rows {
            add_data_rows(outer, &rows, lines)?;
            for &(key, value) in outer {
                if !PANDAS_MEMBERS.contains(&key.trim_matches('"')) {
                    self.add_beside(&joined(path, key), value);
                }
            }
        } else if inner.is_empty() {
            // {"a": "53..7...", "b": ...}
            for (number, &(key, puzzle)) in outer.iter().enumerate() {
                add_record(number, key, &[("\"puzzle\"", puzzle)], lines);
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
        Some(())
    }

    fn add_inner_tables(&mut self, outer: &Map<'_>, path: &str, depth: usize) -> Option<()> {
        for &(key, value) in outer {
            let name = joined(path, key);
            match map(value) {
                _ if !has_grid(value) => self.add_beside(&name, value),
                Some(table) if depth < DEEPEST && !is_one_record(&table) => {
                    self.add_table(&table, &name, depth + 1)?;
                }
                // To read the other members alone would lose this one's puzzles.
                _ => return None,
            }
        }
        Some(())
    }

    /// Notes a member that holds no record. An object is noted by its own members.
    fn add_beside(&mut self, name: &str, value: &RawValue) {
        match map(value) {
            Some(members) if name.matches('.').count() < DEEPEST => {
                for (key, member) in members {
                    self.add_beside(&joined(name, key), member);
                }
            }
            _ => self.beside.push(Beside {
                name: name.to_owned(),
                value: value.get().trim_matches('"').into(),
            }),
        }
    }
}

/// The name of the member `key` of the object at `path`.
fn joined(path: &str, key: &str) -> String {
    let key = key.trim_matches('"');
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

/// Whether `value` has as many digits and blanks as the smallest grid, with no word between them.
fn has_grid(value: &RawValue) -> bool {
    let is_cell = |byte: &&u8| byte.is_ascii_digit() || b"._".contains(byte);
    let has_the_cells = |text: &[u8]| {
        let cells = text.iter().filter(is_cell).count();
        let is_code = text.len() == cells
            || !text.iter().any(|byte| byte.is_ascii_lowercase() || b":-".contains(byte));
        cells >= 81 || (is_code && side_of(cells).is_some())
    };
    value.get().as_bytes().split(|&byte| byte == b'"').any(has_the_cells)
}

/// Whether `object` has a puzzle as a member, as `{"puzzle": "53..7..."}` has.
fn is_one_record(object: &Map<'_>) -> bool {
    object
        .iter()
        .any(|(key, value)| is_puzzle_name(key.trim_matches('"')) && !value.get().starts_with('{'))
}

/// Whether the `inner` objects of `outer` are not its records or its columns, but hold them.
fn has_tables_further_in(outer: &Map<'_>, inner: &[Map<'_>]) -> bool {
    if inner.is_empty() {
        return is_one_record(outer);
    }
    let has_title = inner.len() < outer.len();
    if has_title {
        return true;
    }
    let holds_maps = |map: &Map<'_>| map.iter().all(|(_, value)| value.get().starts_with('{'));
    let holds_grids = |map: &Map<'_>| {
        map.len() > MOST_GRIDS_OF_A_RECORD && map.iter().all(|(_, value)| has_grid(value))
    };
    let has_groups = inner.iter().all(holds_maps) && !inner.iter().any(names_puzzles);
    let has_named_table = names_puzzles(outer) || inner.iter().any(holds_grids);
    has_groups
        || (has_named_table && !is_by_column(outer, inner) && !inner.iter().any(is_one_record))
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
