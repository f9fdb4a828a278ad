//! Grids among words, as in a prompt or a chat.

use model::Grid;
use serde_json::Value;

use super::pieces::pieces;
use crate::input::decoder::Decoder;
use crate::input::drawing::{Checks, GridFinder, Style};
use crate::input::frame::Window;
use crate::input::{scan, text};
use crate::records::Notation;

/// Goes between messages. Its word is a title, which keeps their rows from making one grid.
const END_OF_MESSAGE: &[u8] = b"\n\nend\n\n";

/// A field's text. That of a list of messages is all its strings, one after another.
pub(in crate::input) fn text_of(field: &[u8], notation: Notation) -> Vec<u8> {
    if notation == Notation::Json
        && let Ok(json) = serde_json::from_slice(field)
    {
        let mut text = Vec::new();
        gather_strings(&json, &mut text);
        return text;
    }
    field.to_vec()
}

fn gather_strings(value: &Value, text: &mut Vec<u8>) {
    match value {
        Value::String(string) => {
            text.extend_from_slice(string.as_bytes());
            text.extend_from_slice(END_OF_MESSAGE);
        }
        Value::Array(items) => items.iter().for_each(|item| gather_strings(item, text)),
        Value::Object(members) => members.values().for_each(|member| gather_strings(member, text)),
        _ => {}
    }
}

/// The different grids in `text`, on a line or drawn: those with blanks, and the full ones.
pub(in crate::input) fn grids(text: &[u8], decoder: &Decoder) -> (Vec<Grid>, Vec<Grid>) {
    let pieces = pieces(text).into_iter().filter(|piece| piece.len() >= decoder.cells);
    // A sentence may end right after a puzzle.
    let read = |piece: &[u8]| {
        decoder.grid(piece).ok().or_else(|| decoder.grid(piece.strip_suffix(b".")?).ok())
    };
    let mut found = Vec::from_iter(pieces.filter_map(|piece| read(&text[piece])));
    if text::count_breaks(text) as usize + 1 >= decoder.values {
        add_drawn_grids(text, decoder, &mut found);
    }
    found.retain(|grid| grid.filled() > 0);
    found.sort_unstable_by(|a, b| a.values().cmp(b.values()));
    found.dedup();
    found.into_iter().partition(|grid| !grid.is_full())
}

/// Lines of dashes are taken for rows of blanks, and if that leaves damage, for rules too.
fn add_drawn_grids(text: &[u8], decoder: &Decoder, found: &mut Vec<Grid>) {
    for blank_rows in [true, false] {
        let mut finder = GridFinder::new(Style { blank_rows, ..Style::plain(decoder.values) });
        let frames = finder.cut(Window { text, is_end: true }, Checks::default()).frames;
        let drawn = frames.iter().flat_map(|frame| &frame.grids);
        found.extend(drawn.filter_map(|grid| decoder.grid(&grid.cells).ok()));
        if frames.iter().all(|frame| frame.fault.is_none()) {
            break;
        }
    }
}

/// The one puzzle of a prompt.
pub(in crate::input) fn puzzle(
    field: &[u8],
    notation: Notation,
    decoder: &Decoder,
) -> Result<Grid, String> {
    let (mut puzzles, _) = grids(&text_of(field, notation), decoder);
    let side = decoder.values;
    match puzzles.len() {
        1 => Ok(puzzles.remove(0)),
        count => Err(format!("the text holds {count} whole {side}x{side} puzzles, expected one")),
    }
}

/// The answer in a field, which is a grid or a reply that has one.
pub(crate) fn answer(field: &[u8], notation: Notation, decoder: &Decoder) -> Result<Grid, String> {
    decoder.grid(field).or_else(|cause| {
        let has_words = field.split(|byte| !byte.is_ascii_alphabetic()).any(|word| word.len() > 2);
        let cause = if has_words && decoder.values <= 9 {
            "the text has no whole grid".into()
        } else {
            cause
        };
        scan::last_grid(&text_of(field, notation), decoder).ok_or(cause)
    })
}
