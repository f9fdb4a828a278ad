//! OpenSudoku's XML, in which each record is a `<game data="..."/>` tag.

use std::borrow::Cow;

use memchr::memmem;

use super::{Fatal, Frame, Window};
use crate::corpus::MAX_CHUNK_RECORDS;
use crate::corpus::dialect::Field;
use crate::corpus::text::{self, Span};

/// Finds the game tags. `open` counts the elements that are open.
pub(super) fn frame(
    window: Window<'_>,
    open: &mut usize,
    frames: &mut Vec<Frame>,
) -> Result<usize, Fatal> {
    let text = window.text;
    let cut_short =
        |at: usize| Err((at, "the XML ends before its last element is closed".to_owned()));
    let mut at = 0;
    while frames.len() < MAX_CHUNK_RECORDS {
        let Some(start) = memchr::memchr(b'<', &text[at..]).map(|offset| at + offset) else {
            return if window.is_end && *open > 0 {
                cut_short(text.len())
            } else {
                Ok(at.max(text::whole_lines(text, window.is_end)))
            };
        };
        let Some(mut end) = tag_end(text, start) else {
            return if window.is_end { cut_short(start) } else { Ok(start) };
        };
        let tag = &text[start..end];
        if name(tag).eq_ignore_ascii_case(b"game") {
            // Its end tag, if that comes next, is part of the record.
            let rest = text[end..].trim_ascii_start();
            if !tag.ends_with(b"/>") && rest.starts_with(b"</game>") {
                end = text.len() - rest.len() + "</game>".len();
            } else if !tag.ends_with(b"/>") && b"</game>".starts_with(rest) && !window.is_end {
                return Ok(start);
            }
            frames.push(Frame::of(start..end, end));
        } else if tag.starts_with(b"</") {
            *open = open.saturating_sub(usize::from(!tag.starts_with(b"</game>")));
        } else if tag[1].is_ascii_alphabetic() && !tag.ends_with(b"/>") {
            *open += 1;
        }
        at = end;
    }
    Ok(at)
}

fn name(tag: &[u8]) -> &[u8] {
    let length = tag[1..]
        .iter()
        .take_while(|byte| !byte.is_ascii_whitespace() && !b"/>".contains(byte))
        .count();
    &tag[1..=length]
}

/// The end of the tag, comment or CDATA section at `start`. No tag holds a `<`, so a damaged one
/// ends there and does not swallow the next.
fn tag_end(text: &[u8], start: usize) -> Option<usize> {
    let rest = &text[start..];
    for (opening, closing) in [(&b"<!--"[..], &b"-->"[..]), (b"<![CDATA[", b"]]>")] {
        if rest.starts_with(opening) {
            return memmem::find(rest, closing).map(|at| start + at + closing.len());
        }
    }
    let mut quote = None;
    for (offset, &byte) in rest.iter().enumerate().skip(1) {
        match byte {
            b'<' if offset > 1 => return Some(start + offset),
            b'>' if quote.is_none() => return Some(start + offset + 1),
            b'"' | b'\'' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    None
}

pub(super) fn attributes(text: &[u8], tag: Span) -> Vec<(String, Field<'_>)> {
    let text = &text[..tag.end];
    let mut found = Vec::new();
    let mut at = tag.start;
    while let Some(open) = memchr::memchr2(b'"', b'\'', &text[at..]).map(|offset| at + offset) {
        let Some(length) = memchr::memchr(text[open], &text[open + 1..]) else { break };
        let mut words = text[at..open].rsplit(|&byte| byte == b'=' || byte.is_ascii_whitespace());
        let name = text::to_string(words.find(|word| !word.is_empty()).unwrap_or(b"?"));
        let mut field = Field::at(text, open + 1..open + 1 + length);
        if field.text.contains(&b'&') {
            let entities =
                [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
            let plain = entities
                .iter()
                .fold(text::to_string(&field.text), |text, (from, to)| text.replace(from, to));
            field.text = Cow::Owned(plain.into_bytes());
        }
        at = field.span.end + 1;
        found.push((name, field));
    }
    found
}

/// The end tags of the elements that `head` leaves open.
pub(in crate::corpus) fn closing_tags(head: &[u8]) -> Vec<u8> {
    let mut open: Vec<&[u8]> = Vec::new();
    let mut at = 0;
    while let Some(start) = memchr::memchr(b'<', &head[at..]).map(|offset| at + offset) {
        let Some(end) = tag_end(head, start) else { break };
        let tag = &head[start..end];
        if tag.starts_with(b"</") {
            open.pop();
        } else if tag[1].is_ascii_alphabetic() && !tag.ends_with(b"/>") {
            open.push(name(tag));
        }
        at = end;
    }
    open.iter().rev().flat_map(|name| [b"\n</", *name, b">"].concat()).chain([b'\n']).collect()
}
