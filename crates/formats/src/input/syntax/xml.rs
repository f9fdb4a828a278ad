//! OpenSudoku's XML, in which each record is a `<game data="..."/>` tag.

use model::Result;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use super::head;
use super::interface::{Candidate, Description, Framer, Framing, Rank, Syntax};
use crate::input::form::{Envelope, Storage};
use crate::input::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::options::InputFormat;
use crate::input::row::{Field, Row};
use crate::input::sniff::{Context, Encoding, Preference, Proposal};
use crate::input::text::{self, Span};

const CUT_SHORT: &str = "the XML ends before its last element is closed";
const END_OF_GAME: &str = "</game>";

pub(super) struct Xml;

impl Syntax for Xml {
    fn propose(context: Context<'_>, _earlier: &[Candidate]) -> Result<Vec<Candidate>> {
        if !context.should_try(InputFormat::Xml, head::content(context).starts_with(b"<")) {
            return Ok(Vec::new());
        }
        Ok(vec![head::read(Self, context)?])
    }

    fn description(&self) -> Description {
        Description { has_members: true, ..Description::new("OpenSudoku XML", Storage::Xml) }
    }

    fn split(&self, body: Span, names: &[String], row: &mut Row<'_>) {
        let markup = markup(&row.text[body.clone()]);
        let Some((Some(Event::Start(tag) | Event::Empty(tag)), _)) = first_tag(&markup) else {
            return;
        };
        for attribute in tag.html_attributes() {
            let attribute = match attribute {
                Ok(attribute) => attribute,
                Err(error) => {
                    row.fault = Some(format!("not valid XML: {error}"));
                    return;
                }
            };
            let field = if attribute.value.is_empty() {
                Field::at(0..0)
            } else {
                let start = body.start + attribute.value.as_ptr().addr() - markup.as_ptr().addr();
                attribute_value(start..start + attribute.value.len(), row)
            };
            row.set(names, attribute.key.0, field, false);
        }
    }

    fn rank(&self, proposal: &Proposal, _head: &[u8]) -> Rank {
        Rank { is_declared: !proposal.sample.records.is_empty(), preference: Preference::Markup }
    }

    fn framing(&self) -> Framing {
        Framing::Markup
    }

    fn framer(&self) -> Framer {
        let mut open_elements = 0;
        Box::new(move |window, _| frame(window, &mut open_elements))
    }

    fn envelope(&self, proposal: &Proposal, context: Context<'_>) -> Envelope {
        let first = proposal.sample.records.first();
        let opening = &context.head.text[..first.map_or(0, |record| record.frame.body.start)];
        let head = match context.encoding {
            Encoding::AsStored => opening.to_vec(),
            Encoding::ConvertedToUtf8 => declared_as_utf8(opening),
        };
        Envelope { head, separator: "\n".into(), tail: closing_tags(opening) }
    }
}

/// The markup alone, which is ASCII in every encoding, with each byte in its place.
fn markup(text: &[u8]) -> String {
    text.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '_' }).collect()
}

/// The tag or comment that `rest` starts with, and its end. `None` if it may go on.
///
/// No tag holds a `<`, so a damaged one ends there, with no event, and does not swallow the next.
fn first_tag(rest: &str) -> Option<(Option<Event<'_>>, usize)> {
    let after_bracket = rest.get(1..)?;
    let is_comment = rest.starts_with("<!");
    let next_tag = if is_comment { None } else { after_bracket.find('<').map(|at| at + 1) };
    let mut reader = Reader::from_str(&rest[..next_tag.unwrap_or(rest.len())]);
    reader.config_mut().allow_unmatched_ends = true;
    match reader.read_event() {
        Ok(event) => Some((Some(event), reader.buffer_position() as usize)),
        Err(_) => Some((None, next_tag?)),
    }
}

fn is_game(name: &str) -> bool {
    name.eq_ignore_ascii_case("game")
}

fn damaged(body: Span, fault: &str) -> Frame {
    Frame { fault: Some(fault.into()), ..Frame::of(body.clone(), body.end) }
}

/// Finds the game tags. `open` counts the other elements that are open.
fn frame(window: Window<'_>, open: &mut usize) -> Cut {
    let text = markup(window.text);
    let mut cut = Cut::default();
    let mut at = 0;
    while cut.frames.len() < MOST_FRAMES {
        let start = text[at..].find('<').map_or(text.len(), |offset| at + offset);
        let has_tag = start < text.len();
        if !has_tag && !window.is_end {
            break;
        }
        // A game that lost its start is text, which must not pass unseen.
        if let Some(lost) = text[at..start].find("data=") {
            cut.frames.push(damaged(at + lost..start, "a game's tag has lost its start"));
        }
        let Some((event, length)) = first_tag(&text[start..]) else {
            if window.is_end && (has_tag || *open > 0) {
                return cut.failing(start, CUT_SHORT);
            }
            return cut.ending(start);
        };
        at = start + length;
        match event {
            Some(Event::Start(tag)) if is_game(tag.name().0) => {
                // Its end tag, if that comes next, is part of the record.
                let rest = text[at..].trim_start();
                if rest.starts_with(END_OF_GAME) {
                    at = text.len() - rest.len() + END_OF_GAME.len();
                } else if END_OF_GAME.starts_with(rest) && !window.is_end {
                    return cut.ending(start);
                }
                cut.frames.push(Frame::of(start..at, at));
            }
            Some(Event::Empty(tag)) if is_game(tag.name().0) => {
                cut.frames.push(Frame::of(start..at, at));
            }
            Some(Event::Start(tag) | Event::Empty(tag)) if tag.name().0.contains(['"', '\'']) => {
                return cut.failing(start, "a tag's name holds a quote");
            }
            Some(Event::Start(_)) => *open += 1,
            Some(Event::End(tag)) if !is_game(tag.name().0) => *open = open.saturating_sub(1),
            Some(_) => {}
            None => cut.frames.push(damaged(start..at, "a tag is not closed")),
        }
    }
    cut.ending(at)
}

/// The field of the attribute whose value is written at `span`.
fn attribute_value(span: Span, row: &mut Row<'_>) -> Field {
    let raw = text::decode(&row.text[span.clone()]);
    let value = unescape(&raw).unwrap_or_else(|_| raw.clone());
    match givens(&value) {
        Some(cells) => row.copy(span, |copy| copy.extend(cells)),
        None if value == raw => Field::at(span),
        None => row.copy(span, |copy| copy.extend_from_slice(value.as_bytes())),
    }
}

/// The clues of OpenSudoku's own export, which has `value|note|editable|` for each cell, or that
/// with two notes. What a player entered is no clue.
fn givens(data: &str) -> Option<Vec<u8>> {
    const NO_CELL: u8 = b'!';
    let (_version, cells) =
        data.strip_prefix("version:")?.trim_start().split_once(char::is_whitespace)?;
    let parts = Vec::from_iter(cells.trim().split_terminator('|'));
    let parts_per_cell = if parts.len() == 4 * 81 { 4 } else { 3 };
    let given = |cell: &[&str]| match *cell {
        [value, _, .., "0"] if value.len() == 1 => value.as_bytes()[0],
        [_, _, .., "1"] => b'0',
        _ => NO_CELL,
    };
    Some(parts.chunks(parts_per_cell).map(given).collect())
}

/// `head` with UTF-8 in place of the encoding that it declares.
fn declared_as_utf8(head: &[u8]) -> Vec<u8> {
    match declared_encoding(&markup(head)) {
        Some(name) => [&head[..name.start], b"UTF-8", &head[name.end..]].concat(),
        None => head.to_vec(),
    }
}

fn declared_encoding(markup: &str) -> Option<Span> {
    let (declaration, _) = markup.split_once("?>")?;
    let key = declaration.find("encoding")?;
    let start = key + declaration[key..].find(['"', '\''])? + 1;
    let length = declaration[start..].find(['"', '\''])?;
    Some(start..start + length)
}

/// The end tags of the elements that `head` leaves open.
fn closing_tags(head: &[u8]) -> Vec<u8> {
    let markup = markup(head);
    let mut end_tags = Vec::new();
    let mut at = 0;
    while let Some(start) = markup[at..].find('<').map(|offset| at + offset)
        && let Some((event, length)) = first_tag(&markup[start..])
    {
        match event {
            Some(Event::Start(tag)) => end_tags.push(format!("\n</{}>", tag.name().0)),
            Some(Event::End(_)) => _ = end_tags.pop(),
            _ => {}
        }
        at = start + length;
    }
    end_tags.reverse();
    (end_tags.concat() + "\n").into_bytes()
}
