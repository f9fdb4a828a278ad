//! A JSON document. Records are found by matching brackets, so that a huge array streams.

use model::{Message, Result};

use super::head;
use super::interface::{Candidate, Description, Framer, Framing, Rank, Syntax, schema_by_columns};
use super::json_record::{self, Arrays, MAX_NESTING, value_end};
use crate::input::form::{Envelope, Storage};
use crate::input::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::names::SOLUTION_NAMES;
use crate::input::options::InputFormat;
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::input::sniff::{Context, Preference, Proposal};
use crate::input::text::{self, Span};
use crate::records::Rewriting;

const CUT_SHORT: &str = "the JSON ends before its last bracket or quote is closed";
const DOS_END_OF_FILE: u8 = 0x1a;

pub(super) struct Json {
    depth: Depth,
    arrays: Arrays,
}

/// Where the records are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Top,
    InArray,
    /// In any array that is a member of an object, or of objects in that.
    InMembers,
}

impl Syntax for Json {
    fn propose(context: Context<'_>, earlier: &[Candidate]) -> Result<Vec<Candidate>> {
        let content = head::content(context);
        let is_likely = matches!(content, [b'[' | b'{', ..])
            && !earlier.iter().any(Candidate::is_declared_markup);
        if !context.should_try(InputFormat::Json, is_likely) {
            return Ok(Vec::new());
        }
        let depths = match content {
            [b'[', ..] => [Depth::InArray, Depth::Top],
            _ => [Depth::Top, Depth::InMembers],
        };
        let mut candidates = Vec::new();
        for arrays in [Arrays::AreGrids, Arrays::AreRows] {
            for depth in depths {
                candidates.push(head::read(Self { depth, arrays }, context)?);
            }
        }
        Ok(candidates)
    }

    fn description(&self) -> Description {
        let storage = if self.depth == Depth::Top { Storage::Jsonl } else { Storage::Json };
        Description {
            rewriting: Rewriting::Json,
            has_members: true,
            is_wrapped: self.depth == Depth::InMembers,
            ..Description::new("JSON", storage)
        }
    }

    fn split(&self, body: Span, names: &[String], row: &mut Row<'_>) {
        json_record::split(body, self.arrays, names, row);
    }

    fn rank(&self, proposal: &Proposal, head: &[u8]) -> Rank {
        let sample = &proposal.sample;
        let opening =
            Vec::from_iter(head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(3));
        let opens_with_key = matches!(opening[..], [b'{', b'"', ..] | [b'[', b'{', b'"']);
        let is_unmistakable = matches!(opening.get(1), Some(b'{' | b'"'))
            && sample.records.first().is_some_and(|record| record.frame.fault.is_none());
        let is_broken = sample.fatal.is_some();

        let has_keys = self.arrays == Arrays::AreGrids && !sample.names.is_empty();
        let is_declared = has_keys
            || (opens_with_key && is_broken)
            || (proposal.evidence.has_puzzles() && (!is_broken || is_unmistakable));
        Rank { is_declared, preference: Preference::Markup }
    }

    fn framing(&self) -> Framing {
        Framing::Markup
    }

    fn framer(&self) -> Framer {
        let mut scanner = Scanner::new(self.depth);
        Box::new(move |window, _| scanner.cut(window))
    }

    fn settle(
        &mut self,
        proposal: &Proposal,
        _rivals: &[Candidate],
        context: Context<'_>,
    ) -> Result<Option<Schema>, Message> {
        let Some(mut schema) = schema_by_columns(proposal, context)? else { return Ok(None) };
        if self.depth == Depth::InMembers {
            schema.full_grid_fault =
                Some("a full grid in a list; save each solution beside its puzzle");
        }
        Ok(Some(schema))
    }

    fn envelope(&self, _proposal: &Proposal, _context: Context<'_>) -> Envelope {
        match self.depth {
            Depth::Top => Envelope { head: Vec::new(), separator: "\n".into(), tail: "\n".into() },
            Depth::InArray | Depth::InMembers => {
                Envelope { head: "[\n".into(), separator: ",\n".into(), tail: "\n]\n".into() }
            }
        }
    }
}

/// Walks over what stands around the records, and knows which brackets are open there.
struct Scanner {
    depth: Depth,
    open_objects: usize,
    is_in_array: bool,
    /// Whether the last key was a name for solutions.
    is_after_solutions_key: bool,
}

/// What a scanner finds next.
enum Token {
    Record {
        end: usize,
    },
    Other {
        end: usize,
    },
    /// It may go on past the end of the window.
    Unfinished,
}

impl Scanner {
    fn new(depth: Depth) -> Self {
        Self { depth, open_objects: 0, is_in_array: false, is_after_solutions_key: false }
    }

    fn cut(&mut self, window: Window<'_>) -> Cut {
        let mut cut = Cut::default();
        let mut at = 0;
        while cut.frames.len() < MOST_FRAMES {
            if at >= window.text.len() {
                if window.is_end && (self.is_in_array || self.open_objects > 0) {
                    return cut.failing(at, CUT_SHORT);
                }
                break;
            }
            match self.token(window, at) {
                Ok(Token::Record { end }) => {
                    cut.frames.push(Frame::of(at..end, end));
                    at = end;
                }
                Ok(Token::Other { end }) => at = end,
                Ok(Token::Unfinished) => break,
                Err(cause) => return cut.failing(at, cause),
            }
        }
        cut.ending(at)
    }

    #[inline]
    fn token(&mut self, window: Window<'_>, at: usize) -> Result<Token, String> {
        let is_among_records = self.depth == Depth::Top || self.is_in_array;
        let is_in_object = !is_among_records && self.open_objects > 0;
        let awaits = |depth| self.depth == depth && !self.is_in_array;
        match window.text[at] {
            // A CR that ends the window waits for its LF, so that the two count as one break.
            b'\r' if at + 1 == window.text.len() && !window.is_end => return Ok(Token::Unfinished),
            b' ' | b'\t' | b'\r' | b'\n' | b',' | DOS_END_OF_FILE => {}
            b'#' | b'/' | b'`' | b'~' => return comment(window, at),
            b':' if is_in_object => {}
            b']' if self.is_in_array => self.is_in_array = false,
            b'}' if is_in_object => self.open_objects -= 1,
            b'{' if awaits(Depth::InMembers) && self.open_objects < MAX_NESTING => {
                self.open_objects += 1;
            }
            b'[' if is_in_object && self.is_after_solutions_key => {
                let cause = "the solutions are a list of their own; save each beside its puzzle";
                return Err(cause.into());
            }
            b'[' if is_in_object || awaits(Depth::InArray) => self.is_in_array = true,
            byte @ (b']' | b'}' | b':') => return Err(unexpected(byte)),
            byte if !is_among_records && !is_in_object => return Err(unexpected(byte)),
            _ => match value_end(window.text, at, window.is_end)? {
                Some(end) if is_among_records => return Ok(Token::Record { end }),
                Some(end) => {
                    self.is_after_solutions_key = is_solutions_key(&window.text[at..end]);
                    return Ok(Token::Other { end });
                }
                None if window.is_end => return Err(CUT_SHORT.into()),
                None => return Ok(Token::Unfinished),
            },
        }
        Ok(Token::Other { end: at + 1 })
    }
}

/// The rest of the line, which must be a comment or a code fence.
fn comment(window: Window<'_>, at: usize) -> Result<Token, String> {
    let (end, _) = text::line_end(window.text, at);
    if end == window.text.len() && !window.is_end {
        Ok(Token::Unfinished)
    } else if text::is_comment(&window.text[at..end]) {
        Ok(Token::Other { end })
    } else {
        Err(unexpected(window.text[at]))
    }
}

fn is_solutions_key(value: &[u8]) -> bool {
    let [b'"', key @ .., b'"'] = value else { return false };
    SOLUTION_NAMES.iter().any(|name| key.eq_ignore_ascii_case(name.as_bytes()))
}

fn unexpected(byte: u8) -> String {
    format!("unexpected {:?} in JSON", char::from(byte))
}
