//! Opening an input of text.

use std::fs::File;
use std::io::{self, Cursor};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use model::{Error, Result};

use super::container::Stream;
use super::cutter::Cutter;
use super::detect::{Detected, detect};
use super::feed::Feed;
use super::form::{Beside, Envelope, Form};
use super::options::{InputFormat, ReadOptions};
use super::rows::Opened;
use super::shape::IsUnique;
use super::sniff::Encoding;
use super::syntax::{Description, Framing};
use super::{json_map, text};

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
    if options.shard.is_some()
        && let Some(layer) = layers.first()
    {
        return Err(unsplittable(name, &format!("it is {layer}; convert it to plain text first")));
    }
    let mappable = if layers.is_empty() { file.map(|(file, _)| file) } else { None };
    let is_by_line = options.line_buffered && file.is_none();
    let mut feed = Feed::new(stream, mappable.zip(options.map), is_by_line);
    let is_converted = options.encoding.is_some() || layers.contains(&"UTF-16");
    let encoding = if is_converted { Encoding::ConvertedToUtf8 } else { Encoding::AsStored };
    let mut detected = detect(&mut feed, name, encoding, options, is_unique);

    let length = file.map(|(_, length)| length);
    let mut beside = Vec::new();
    let map = content_of_map(&mut feed, length, detected.as_ref().ok(), options);
    if let Some(map) = map.map_err(|cause| Error::read(name, cause))? {
        if options.shard.is_some() {
            return Err(unsplittable(name, "it is a JSON map; convert it to JSON Lines first"));
        }
        feed = Feed::new(Box::new(Cursor::new(map.lines)), None, false);
        let options = ReadOptions { format: Some(InputFormat::Jsonl), ..options.clone() };
        let again = detect(&mut feed, name, encoding, &options, is_unique);
        // A first error tells the user more than records that hold no puzzle to solve.
        let schema = again.as_ref().ok().and_then(|again| again.schema.as_ref());
        let lacks_puzzles = schema.is_some_and(|schema| !schema.columns.has_blanks);
        if detected.is_ok() || !lacks_puzzles {
            detected = again;
        }
        layers.push(MAP);
        beside = map.beside;
    }
    let Detected { dialect, schema, envelope } = detected?;

    let wanted = match options.shard.zip(length) {
        Some((shard, length)) => shard.range(length),
        None => 0..u64::MAX,
    };
    let size = length.map(|length| length.min(wanted.end) - wanted.start);
    let is_first_shard = wanted.start == 0;
    let text_length = if layers.is_empty() { length } else { None };
    let form = form(dialect.syntax.description(), envelope, layers, beside);
    let (cutter, lines_above) = Cutter::new(feed, dialect, wanted, text_length, stored_bytes_read);
    let skipped_lines = if is_first_shard { lines_above } else { 0 };
    Ok(Opened { rows: Box::new(cutter), schema, form, size, skipped_lines })
}

fn form(
    description: Description,
    envelope: Envelope,
    layers: Vec<&'static str>,
    beside: Vec<Beside>,
) -> Form {
    let Description { name, storage, details, rewriting, has_members } = description;
    Form { name, storage, details, layers, envelope, rewriting, has_members, beside, table: None }
}

/// What the input holds, if it is one object that cannot be read as it streams. A file has a `length`.
fn content_of_map(
    feed: &mut Feed,
    length: Option<u64>,
    detected: Option<&Detected>,
    options: &ReadOptions,
) -> io::Result<Option<json_map::Content>> {
    if feed.is_by_line() || !matches!(options.format, None | Some(InputFormat::Json)) {
        return Ok(None);
    }
    let (head, _) = feed.window(64, true)?;
    let head = head.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(head);
    if !head.trim_ascii_start().starts_with(b"{")
        || detected.is_some_and(|detected| can_stream(detected, head))
    {
        return Ok(None);
    }
    let mut size = text::MAX_RECORD_BYTES;
    while size <= json_map::MOST_BYTES && length.unwrap_or(0) <= json_map::MOST_BYTES as u64 {
        let (document, is_end) = feed.window(size, true)?;
        if is_end {
            let document = document.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(document);
            return json_map::read(document);
        }
        size *= 2;
    }
    // A list of full grids is read as a map only for want of puzzles, and streams well enough.
    let schema = detected.and_then(|detected| detected.schema.as_ref());
    if schema.is_some_and(|schema| !schema.columns.has_blanks) {
        return Ok(None);
    }
    Err(io::Error::other("this JSON map is larger than the limit of 1 GiB; save it as JSON Lines"))
}

/// Whether JSON that starts with `head` is read well as it was `detected`.
fn can_stream(detected: &Detected, head: &[u8]) -> bool {
    let syntax = &detected.dialect.syntax;
    if !syntax.description().has_members {
        return false;
    }
    if syntax.framing() == Framing::Line {
        return true;
    }
    let Some(schema) = &detected.schema else { return false };
    schema.columns.has_blanks && !schema.columns.is_keyed() && !json_map::is_announced(head)
}
