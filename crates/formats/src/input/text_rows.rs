//! Opening an input of text.

use std::fs::File;
use std::io::{self, Cursor};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use model::{Error, Result};

use super::container::Stream;
use super::cutter::Cutter;
use super::feed::Feed;
use super::form::{Envelope, Form, Storage};
use super::options::{InputFormat, ReadOptions};
use super::recover::maps;
use super::rows::Opened;
use super::schema::Schema;
use super::shape::IsUnique;
use super::syntax::{Dialect, Syntax, json, xml};
use super::{sniff, text};

/// Stands among the layers of an input whose records were gathered from a map.
const MAP: &str = "JSON map";

/// An input that has been unpacked to text.
pub(super) struct Text<'a> {
    pub stream: Stream,
    pub layers: Vec<&'static str>,
    pub stored_bytes_read: Arc<AtomicU64>,
    /// The regular file that it comes from, and that file's length.
    pub file: Option<(&'a File, u64)>,
}

pub(super) fn unsplittable(name: &str, why: &str) -> Error {
    Error::in_file(name, format!("cannot be split into shards: {why}"))
}

pub(super) fn open(
    name: &str,
    text: Text<'_>,
    options: &ReadOptions,
    is_unique: IsUnique,
) -> Result<Opened> {
    let Text { stream, mut layers, stored_bytes_read, file } = text;
    if let (Some(_), Some(layer)) = (options.shard, layers.first()) {
        return Err(unsplittable(name, &format!("it is {layer}; convert it to plain text first")));
    }
    let mappable = file.filter(|_| layers.is_empty()).map(|(file, _)| file);
    let is_by_line = options.line_buffered && file.is_none();
    let mut feed = Feed::new(stream, mappable.zip(options.map), is_by_line);
    let mut sniffed = sniff::of_text(&mut feed, name, options, is_unique);

    let map = records_of_map(&mut feed, &sniffed, options);
    if let Some(lines) = map.map_err(|cause| Error::read(name, cause))? {
        if options.shard.is_some() {
            return Err(unsplittable(name, "it is a JSON map; convert it to JSON Lines first"));
        }
        feed = Feed::new(Box::new(Cursor::new(lines)), None, false);
        let options = ReadOptions { format: Some(InputFormat::Jsonl), ..options.clone() };
        sniffed = match (sniff::of_text(&mut feed, name, &options, is_unique), sniffed) {
            (Ok((_, Some(schema), _)), Err(error)) if !schema.columns.has_blanks => Err(error),
            (again, _) => again,
        };
        layers.push(MAP);
    }
    let (dialect, schema, mut envelope) = sniffed?;
    if dialect.syntax == Syntax::Xml && (options.encoding.is_some() || layers.contains(&"UTF-16")) {
        envelope.head = xml::declared_as_utf8(&envelope.head);
    }

    let length = file.map(|(_, length)| length);
    let wanted = match options.shard.zip(length) {
        Some((shard, length)) => shard.range(length),
        None => 0..u64::MAX,
    };
    let size = length.map(|length| length.min(wanted.end) - wanted.start);
    let is_first_shard = wanted.start == 0;
    let text_length = length.filter(|_| layers.is_empty());
    let form = form(&dialect.syntax, envelope, layers);
    let (cutter, lines_above) = Cutter::new(feed, dialect, wanted, text_length, stored_bytes_read);
    let skipped_lines = if is_first_shard { lines_above } else { 0 };
    Ok(Opened { rows: Box::new(cutter), schema, form, size, skipped_lines })
}

fn form(syntax: &Syntax, envelope: Envelope, layers: Vec<&'static str>) -> Form {
    let storage = match syntax {
        Syntax::Table { delimiter: b'\t' } | Syntax::Lines { delimiter: b'\t', .. } => Storage::Tsv,
        Syntax::Table { .. } => Storage::Csv,
        Syntax::Lines { .. } => Storage::Lines,
        Syntax::Json { depth: json::Depth::Top, .. } | Syntax::JsonLines => Storage::Jsonl,
        Syntax::Json { .. } => Storage::Json,
        Syntax::Grids(_) => Storage::Drawn,
        Syntax::Xml => Storage::OtherText,
    };
    let is_in_members = matches!(syntax, Syntax::Json { depth: json::Depth::InMembers, .. });
    Form {
        name: syntax.to_string(),
        storage,
        details: syntax.details(),
        is_wrapped: is_in_members || layers.contains(&MAP),
        layers,
        envelope,
        rewriting: syntax.rewriting(),
        has_members: syntax.has_members(),
        other_arrays: Vec::new(),
        table: None,
    }
}

/// The records as JSON Lines, if the input is one object that cannot be read as it streams.
fn records_of_map(
    feed: &mut Feed,
    sniffed: &Result<(Dialect, Option<Schema>, Envelope)>,
    options: &ReadOptions,
) -> io::Result<Option<Vec<u8>>> {
    if feed.is_by_line() || !matches!(options.format, None | Some(InputFormat::Json)) {
        return Ok(None);
    }
    let head = feed.window(64, true)?.0;
    let head = head.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(head);
    let is_read = matches!(sniffed, Ok((dialect, Some(schema), _)) if schema.columns.has_blanks && dialect.syntax.has_members() && !schema.columns.is_keyed());
    if !head.trim_ascii_start().starts_with(b"{")
        || is_read && !maps::is_announced(head)
        || matches!(sniffed, Ok((Dialect { syntax: Syntax::JsonLines, .. }, ..)))
    {
        return Ok(None);
    }
    let mut size = text::MAX_RECORD_BYTES;
    while !feed.window(size, true)?.1 {
        if size >= maps::MOST_BYTES {
            return Ok(None);
        }
        size *= 2;
    }
    let document = feed.window(size, true)?.0;
    Ok(maps::as_lines(document.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(document)))
}
