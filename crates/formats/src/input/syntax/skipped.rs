//! The lines that are no records: the header, titles and comments.

use crate::input::decoder::Decoder;
use crate::input::form::Envelope;
use crate::input::frame::Frame;
use crate::input::recover::titles::{self, Place};
use crate::input::sniff::{Context, Proposal};
use crate::input::text;

/// Which lines among the records are skipped. By default only comments and empty lines are.
#[derive(Default)]
pub(in crate::input) struct SkippedLines {
    /// The header line, which is skipped wherever it stands, as it does in joined files.
    header: Option<Vec<u8>>,
    /// Whether a line of words between puzzles is a title rather than a damaged record.
    pub has_titles: bool,
}

impl SkippedLines {
    pub fn of(proposal: &Proposal, context: Context<'_>) -> Self {
        let Context { head, options, .. } = context;
        let header = skipped_header(proposal, context);
        Self {
            header: header.map(|header| head.text[header.body.clone()].to_vec()),
            has_titles: proposal.sample.names.is_empty()
                && !options.line_buffered
                && !options.strict,
        }
    }

    #[inline]
    pub fn is_header(&self, line: &[u8]) -> bool {
        self.header.as_deref() == Some(line.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(line))
    }

    /// An empty line counts as a comment.
    #[inline]
    pub fn is_comment_or_header(&self, line: &[u8]) -> bool {
        text::is_ignored(line) || self.is_header(line)
    }

    pub fn is_title(&self, line: &[u8], decoder: &Decoder) -> bool {
        self.has_titles && titles::is_title(line, decoder, Place::BetweenPuzzles)
    }
}

/// Under `strict`, a mere title is not skipped as a header is.
fn skipped_header<'a>(proposal: &'a Proposal, context: Context<'_>) -> Option<&'a Frame> {
    if context.options.strict && proposal.sample.names.is_empty() {
        return None;
    }
    proposal.header.as_ref()
}

/// An envelope that opens with the titles and the header above the data.
pub(super) fn envelope_of_titles(proposal: &Proposal, context: Context<'_>) -> Envelope {
    let head = context.head.text;
    if context.reads_titles() {
        let header = skipped_header(proposal, context);
        let line = header.map_or(0..0, |header| header.body.start..header.next);
        return Envelope { head: head[line].to_vec(), ..Envelope::default() };
    }
    let above = &head[..proposal.data_start];
    Envelope { head: above.to_vec(), separator: Vec::new(), tail: closing_line(above) }
}

/// What closes the brackets that the lines above the data end with, as in `puzzles = [`.
fn closing_line(above: &[u8]) -> Vec<u8> {
    let lines = text::lines(above).map(|(line, _)| above[line].trim_ascii());
    let line = lines.filter(|line| !line.is_empty()).last().unwrap_or_default();
    if !matches!(line, [.., b'[' | b'(' | b'{']) || text::is_comment(line) {
        return Vec::new();
    }
    let mut closers = Vec::new();
    for &byte in line {
        match byte {
            b'[' => closers.push(b']'),
            b'(' => closers.push(b')'),
            b'{' => closers.push(b'}'),
            _ => _ = closers.pop_if(|closer| *closer == byte),
        }
    }
    closers.reverse();
    let is_c_initialiser = line.ends_with(b"{") && line.contains(&b'=');
    if is_c_initialiser {
        closers.push(b';');
    }
    closers.push(b'\n');
    closers
}
