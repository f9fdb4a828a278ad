//! A JSON document. Records are found by matching brackets, so that a huge array streams.

use model::{Message, Result};

use super::head;
use super::interface::{Candidate, Description, Framer, Framing, Rank, Syntax, schema_by_columns};
use super::json_record::{self, Arrays};
use super::json_scanner::{Depth, Scanner};
use crate::input::form::{Envelope, Storage};
use crate::input::options::InputFormat;
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::input::sniff::{Context, Preference, Proposal};
use crate::input::text::Span;
use crate::records::Rewriting;

pub(super) struct Json {
    depth: Depth,
    arrays: Arrays,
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
        Box::new(move |window, schema| scanner.cut(window, schema))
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

    fn envelope(&self, proposal: &Proposal, context: Context<'_>) -> Envelope {
        match self.depth {
            Depth::Top => Envelope { head: Vec::new(), separator: "\n".into(), tail: "\n".into() },
            Depth::InArray => {
                Envelope { head: "[\n".into(), separator: ",\n".into(), tail: "\n]\n".into() }
            }
            Depth::InMembers => {
                let first = proposal.sample.records.first();
                let head = &context.head.text[..first.map_or(0, |record| record.frame.body.start)];
                let tail = format!("\n]{}\n", "}".repeat(Scanner::objects_open_after(head)));
                Envelope { head: head.to_vec(), separator: ",\n".into(), tail: tail.into() }
            }
        }
    }
}
