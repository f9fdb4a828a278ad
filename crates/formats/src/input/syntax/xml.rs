//! OpenSudoku's XML, in which each record is a `<game data="..."/>` tag.

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::row::{Field, Row};
use crate::input::text;
use crate::input::text::Span;

const CUT_SHORT: &str = "the XML ends before its last element is closed";

/// The markup alone, which is ASCII in every encoding, with each byte in its place.
fn markup(text: &[u8]) -> String {
    text.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '_' }).collect()
}

/// The tag or comment that `rest` starts with, and its end. No tag holds a `<`, so a damaged one
/// ends there, with no event, and does not swallow the next. `None` if it may go on.
fn first_tag(rest: &str) -> Option<(Option<Event<'_>>, usize)> {
    let next = rest[1..].find('<').filter(|_| !rest.starts_with("<!")).map(|at| at + 1);
    let mut reader = Reader::from_str(&rest[..next.unwrap_or(rest.len())]);
    reader.config_mut().allow_unmatched_ends = true;
    match reader.read_event() {
        Ok(event) => Some((Some(event), reader.buffer_position() as usize)),
        Err(_) => Some((None, next?)),
    }
}

fn is_game(name: &str) -> bool {
    name.eq_ignore_ascii_case("game")
}

/// Finds the game tags. `open` counts the other elements that are open.
pub(super) fn frame(window: Window<'_>, open: &mut usize) -> Cut {
    let (text, mut cut, mut at) = (markup(window.text), Cut::default(), 0);
    while cut.frames.len() < MOST_FRAMES {
        let start = text[at..].find('<').map_or(text.len(), |offset| at + offset);
        // A game that lost its start is text, which must not pass unseen.
        if let Some(lost) =
            text[at..start].find("data=").filter(|_| window.is_end || start < text.len())
        {
            let fault = Some("a game's tag has lost its start".into());
            cut.frames.push(Frame { fault, ..Frame::of(at + lost..start, start) });
        }
        let Some((event, length)) =
            (start < text.len()).then(|| first_tag(&text[start..])).flatten()
        else {
            return match window.is_end {
                true if start < text.len() || *open > 0 => cut.failing(start, CUT_SHORT),
                true => cut.ending(start),
                false => cut.ending(if start < text.len() { start } else { at }),
            };
        };
        at = start + length;
        match event {
            Some(Event::Start(tag)) if is_game(tag.name().0) => {
                // Its end tag, if that comes next, is part of the record.
                let rest = text[at..].trim_start();
                if rest.starts_with("</game>") {
                    at = text.len() - rest.len() + "</game>".len();
                } else if "</game>".starts_with(rest) && !window.is_end {
                    return cut.ending(start);
                }
                cut.frames.push(Frame::of(start..at, at));
            }
            Some(Event::Empty(tag)) if is_game(tag.name().0) => {
                cut.frames.push(Frame::of(start..at, at))
            }
            Some(Event::Start(tag) | Event::Empty(tag)) if tag.name().0.contains(['"', '\'']) => {
                return cut.failing(start, "a tag's name holds a quote");
            }
            Some(Event::Start(_)) => *open += 1,
            Some(Event::End(tag)) if !is_game(tag.name().0) => *open = open.saturating_sub(1),
            None => cut.frames.push(Frame {
                fault: Some("a tag is not closed".into()),
                ..Frame::of(start..at, at)
            }),
            Some(_) => {}
        }
    }
    cut.ending(at)
}

pub(super) fn split(body: Span, names: &[String], row: &mut Row<'_>) {
    let markup = markup(&row.text[body.clone()]);
    let Some((Some(Event::Start(tag) | Event::Empty(tag)), _)) = first_tag(&markup) else { return };
    for attribute in tag.html_attributes() {
        let Ok(attribute) =
            attribute.inspect_err(|error| row.fault = Some(format!("not valid XML: {error}")))
        else {
            return;
        };
        if attribute.value.is_empty() {
            row.set(names, attribute.key.0, Field::at(0..0), false);
            continue;
        }
        let start = body.start + attribute.value.as_ptr().addr() - markup.as_ptr().addr();
        let span = start..start + attribute.value.len();
        let raw = text::decode(&row.text[span.clone()]);
        let value = unescape(&raw).unwrap_or_else(|_| raw.clone());
        let field = match givens(&value) {
            Some(cells) => row.copy(span, |copy| copy.extend(cells)),
            None if value == raw => Field::at(span),
            None => row.copy(span, |copy| copy.extend_from_slice(value.as_bytes())),
        };
        row.set(names, attribute.key.0, field, false);
    }
}

/// OpenSudoku's own export has `value|note|editable|` for each cell, or that with two notes.
/// What a player entered is no clue.
fn givens(data: &str) -> Option<Vec<u8>> {
    let (_version, cells) =
        data.strip_prefix("version:")?.trim_start().split_once(char::is_whitespace)?;
    let parts = Vec::from_iter(cells.trim().split_terminator('|'));
    let given = |cell: &[&str]| match *cell {
        [value, _, .., "0"] if value.len() == 1 => value.as_bytes()[0],
        [_, _, .., "1"] => b'0',
        _ => b'!',
    };
    Some(parts.chunks(if parts.len() == 4 * 81 { 4 } else { 3 }).map(given).collect())
}

/// `head` once it has been turned into UTF-8, which its declaration must then say.
pub(in crate::input) fn declared_as_utf8(head: &[u8]) -> Vec<u8> {
    let markup = markup(head);
    let declaration = markup.find("?>").map_or("", |end| &markup[..end]);
    let name = declaration.find("encoding").and_then(|at| {
        let start = at + declaration[at..].find(['"', '\''])? + 1;
        Some(start..start + declaration[start..].find(['"', '\''])?)
    });
    name.map_or(head.to_vec(), |name| [&head[..name.start], b"UTF-8", &head[name.end..]].concat())
}

/// The end tags of the elements that `head` leaves open.
pub(in crate::input) fn closing_tags(head: &[u8]) -> Vec<u8> {
    let (markup, mut open, mut at) = (markup(head), Vec::new(), 0);
    while let Some(start) = markup[at..].find('<').map(|offset| at + offset)
        && let Some((event, length)) = first_tag(&markup[start..])
    {
        match event {
            Some(Event::Start(tag)) => open.push(format!("\n</{}>", tag.name().0)),
            Some(Event::End(_)) => drop(open.pop()),
            _ => {}
        }
        at = start + length;
    }
    open.into_iter().rev().chain(["\n".to_owned()]).flat_map(String::into_bytes).collect()
}
