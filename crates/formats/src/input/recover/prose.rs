//! Grids among words, as in a prompt or a chat.

use model::Grid;
use serde_json::Value;

use super::titles;
use crate::input::decoder::Decoder;
use crate::input::syntax::grids::Style;
use crate::input::syntax::{Window, grids};
use crate::input::text;
use crate::records::Notation;

/// A field's text. That of a list of messages is all its strings, each after an empty line.
pub(in crate::input) fn text_of(field: &[u8], notation: Notation) -> Vec<u8> {
    fn gather(value: &Value, text: &mut Vec<u8>) {
        match value {
            Value::String(own) => text.extend(own.bytes().chain(*b"\n\nend\n\n")),
            Value::Array(items) => items.iter().for_each(|item| gather(item, text)),
            Value::Object(members) => members.values().for_each(|member| gather(member, text)),
            _ => {}
        }
    }
    let Some(json) =
        (notation == Notation::Json).then(|| serde_json::from_slice(field).ok()).flatten()
    else {
        return field.to_vec();
    };
    let mut text = Vec::new();
    gather(&json, &mut text);
    text
}

/// The different grids that the ordinary syntaxes find in `text`: those with blanks, and full ones.
pub(in crate::input) fn grids(text: &[u8], decoder: &Decoder) -> (Vec<Grid>, Vec<Grid>) {
    let pieces = titles::pieces(text).into_iter().filter(|piece| piece.len() >= decoder.cells);
    // A sentence may end right after a puzzle.
    let read = |piece: &[u8]| {
        decoder.grid(piece).ok().or_else(|| decoder.grid(piece.strip_suffix(b".")?).ok())
    };
    let mut found = Vec::from_iter(pieces.filter_map(|piece| read(&text[piece])));
    if text::count_breaks(text) as usize + 1 >= decoder.values {
        for blank_rows in [true, false] {
            let (style, window) = (
                Style { blank_rows, ..Style::plain(decoder.values) },
                Window { text, is_end: true },
            );
            let frames = grids::frame(window, &style, &mut grids::Above::default(), None).frames;
            let drawn = frames.iter().flat_map(|frame| &frame.grids);
            found.extend(drawn.filter_map(|(_, cells)| decoder.grid(cells).ok()));
            if frames.iter().all(|frame| frame.fault.is_none()) {
                break;
            }
        }
    }
    found.retain(|grid| grid.filled() > 0);
    found.sort_by(|a, b| a.values().cmp(b.values()));
    found.dedup();
    found.into_iter().partition(|grid| grid.filled() < decoder.cells)
}

pub(in crate::input) fn puzzle(
    field: &[u8],
    notation: Notation,
    decoder: &Decoder,
) -> Result<Grid, String> {
    match <[Grid; 1]>::try_from(grids(&text_of(field, notation), decoder).0) {
        Ok([puzzle]) => Ok(puzzle),
        Err(all) => Err(format!(
            "the text holds {0} whole {1}x{1} puzzles, expected one",
            all.len(),
            decoder.values
        )),
    }
}

/// The one full grid of an answer.
pub(in crate::input) fn solution(
    field: &[u8],
    notation: Notation,
    decoder: &Decoder,
) -> Option<Grid> {
    <[Grid; 1]>::try_from(grids(&text_of(field, notation), decoder).1).ok().map(|[grid]| grid)
}
