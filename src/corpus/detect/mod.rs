//! Settling how to read an input, from its head. `docs/input.md` states the rules for users.

mod columns;
mod format;
mod header;
mod sample;
mod size;

use self::sample::Sample;
use self::size::{CLASSIC, Sizer};
use super::decoder::Decoder;
use super::dialect::{Columns, Dialect};
use super::source::Source;
use super::syntax::{Framer, Syntax, Window, xml};
use super::{Envelope, MAX_RECORD_BYTES, ReadOptions, text};
use crate::model::{Error, Result, Variant};

pub(super) const TOO_LONG: &str = "a line or record is longer than the limit of 1 MiB";

/// The head that is tried first. If it has too few puzzles, the longest record's worth is read.
const SHORT_HEAD: usize = 1 << 15;

pub(super) fn dialect(
    source: &mut Source,
    name: &str,
    options: &ReadOptions,
) -> Result<(Dialect, Envelope)> {
    const FEW_PUZZLES: usize = 8;
    let sizer = Sizer::new(options)?;
    let mut size = SHORT_HEAD;
    loop {
        let (text, is_end) = source.window(size).map_err(|cause| Error::read(name, cause))?;
        let mark =
            if text.starts_with(text::BYTE_ORDER_MARK) { text::BYTE_ORDER_MARK.len() } else { 0 };
        let head = Window { text: &text[mark..], is_end, is_full: true };
        let sample = format::choose(head, options.format, &sizer);
        if sample.support() == 0 && options.format.is_none() && text.contains(&0) {
            return Err(Error::in_file(name, "this is a binary file, not text"));
        }
        if is_end || size == MAX_RECORD_BYTES || sample.support() >= FEW_PUZZLES {
            let syntax = sample.syntax.clone();
            let Some(mut dialect) = settle(sample, head, &sizer, options)
                .map_err(|cause| Error::in_file(name, cause))?
            else {
                return Err(no_puzzle(name, syntax, head));
            };
            let envelope = envelope(&dialect, head, &text[..mark]);
            dialect.data_start += mark;
            return Ok((dialect, envelope));
        }
        size = MAX_RECORD_BYTES;
    }
}

fn no_puzzle(name: &str, syntax: Syntax, head: Window<'_>) -> Error {
    let line_at = |offset: usize| 1 + text::count_breaks(&head.text[..offset]);
    let is_json = matches!(head.text.trim_ascii_start().first(), Some(b'[' | b'{'));
    let syntax =
        if is_json && syntax != Syntax::JsonLines { Syntax::Json { depth: 0 } } else { syntax };
    let whole_lines = text::whole_lines(head.text, head.is_end);
    match Framer::new(syntax).frame(head, &mut Vec::new()) {
        Err((at, cause)) => Error::at_line(name, line_at(at), cause),
        _ if head.text.len() - whole_lines > MAX_RECORD_BYTES / 2 => {
            Error::at_line(name, line_at(whole_lines), TOO_LONG)
        }
        _ if head.is_end => Error::in_file(name, "no puzzle found"),
        _ => Error::in_file(
            name,
            "no puzzle found in the first 1 MiB; name the format with --input-format to read on",
        ),
    }
}

/// `None` if the head has no puzzle, not even a damaged one.
fn settle<'a>(
    mut sample: Sample<'a>,
    head: Window<'a>,
    sizer: &Sizer<'_>,
    options: &ReadOptions,
) -> Result<Option<Dialect>, String> {
    let side_of_grids = match &sample.syntax {
        Syntax::Grids(style) => Some((style.side * style.side, style.side)),
        _ => None,
    };
    let size = sizer
        .given
        .or(side_of_grids)
        .or(sample.votes.winner())
        .or(sample.votes.empty_winner())
        .unwrap_or(CLASSIC);
    let decoder_for = |texts: &mut dyn Iterator<Item = &[u8]>| -> Result<Decoder, String> {
        let is_puzzle = |text: &&[u8]| matches!(sizer.read(text), Some((own, Some(clues))) if own == size && clues < size.0);
        sizer
            .decoder(size, &texts.filter(is_puzzle).collect::<Vec<_>>())
            .map_err(|error| error.to_string())
    };
    let mut decoder = decoder_for(&mut sample.texts())?;

    let (mut columns, mut data_start, mut header) = (Columns::default(), 0, None);
    if matches!(sample.syntax, Syntax::Lines { .. }) {
        if options.format.is_none() && format::has_json_members(head.text) {
            return Err("this looks like JSON with other text around it; remove that, or give --input-format".into());
        }
        let Some(found) = header::settle(sample, head, sizer, &decoder, options)? else {
            return Ok(None);
        };
        (sample, columns, data_start, header) =
            (found.sample, found.columns, found.data_start, found.header);
    } else if matches!(sample.syntax, Syntax::Grids(_)) {
        if options.puzzle_column.is_some() || !options.keep.is_empty() {
            return Err("grids have no columns to choose or keep".into());
        } else if sample.rows.is_empty() {
            return Ok(None);
        }
    } else {
        let chosen = options
            .puzzle_column
            .as_ref()
            .map(|wanted| columns::find(wanted, &sample.keys, sample.width()));
        match columns::choose(&sample, &sample.keys, sizer, size, chosen.transpose()?)? {
            Some(found) => columns = found,
            None if options.format.is_some() && !sample.rows.is_empty() => {
                columns.names.clone_from(&sample.keys)
            }
            None => return Ok(None),
        }
        columns.keep = columns::kept(options, &sample.keys, sample.width())?;
    }
    if !matches!(sample.syntax, Syntax::Lines { .. }) {
        decoder = decoder_for(&mut sample.column(columns.puzzle))?;
    }

    let is_latin = options.variants.contains(&Variant::Latin);
    let jigsaw_variants = (options.layout.is_none() && !is_latin).then(|| options.variants.clone());
    let layout = match columns.regions {
        None => Some(options.layout_for(size.1).map_err(|error| error.to_string())?),
        Some(_) if jigsaw_variants.is_some() => None,
        Some(column) => {
            return Err(format!(
                "{:?} holds a region map for each puzzle, which conflicts with the layout that was given",
                columns.name(column)
            ));
        }
    };
    let whole_records = options.whole_records;
    Ok(Some(Dialect {
        syntax: sample.syntax,
        decoder,
        columns,
        layout,
        jigsaw_variants,
        data_start,
        header,
        whole_records,
    }))
}

fn envelope(dialect: &Dialect, head: Window<'_>, byte_order_mark: &[u8]) -> Envelope {
    let (opening, separator, tail): (&[u8], &[u8], Vec<u8>) = match dialect.syntax {
        Syntax::Json { depth: 0 } => (b"", b"\n", b"\n".into()),
        Syntax::Json { .. } => (b"[\n", b",\n", b"\n]\n".into()),
        Syntax::Xml => {
            let mut frames = Vec::new();
            let _ = Framer::new(Syntax::Xml).frame(head, &mut frames);
            let opening = &head.text[..frames.first().map_or(0, |frame| frame.body.start)];
            (opening, b"\n", xml::closing_tags(opening))
        }
        _ => (&head.text[..dialect.data_start], b"", Vec::new()),
    };
    Envelope { head: [byte_order_mark, opening].concat(), separator: separator.into(), tail }
}
