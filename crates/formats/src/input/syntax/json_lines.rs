//! JSON Lines: one JSON record on each line.

use model::Result;

use super::head;
use super::interface::{Candidate, Description, Rank, Syntax};
use super::json_record::{self, Arrays};
use crate::input::form::Storage;
use crate::input::options::InputFormat;
use crate::input::row::Row;
use crate::input::sniff::{Context, Preference, Proposal};
use crate::input::text::{self, Span};
use crate::records::Rewriting;

pub(super) struct JsonLines;

impl Syntax for JsonLines {
    fn propose(context: Context<'_>, _earlier: &[Candidate]) -> Result<Vec<Candidate>> {
        if !context.should_try(InputFormat::Jsonl, is_likely(context)) {
            return Ok(Vec::new());
        }
        Ok(vec![head::read(Self, context)?])
    }

    fn description(&self) -> Description {
        Description {
            rewriting: Rewriting::Json,
            has_members: true,
            ..Description::new("JSON Lines", Storage::Jsonl)
        }
    }

    fn split(&self, body: Span, names: &[String], row: &mut Row<'_>) {
        json_record::split(body, Arrays::AreGrids, names, row);
    }

    fn rank(&self, _proposal: &Proposal, _head: &[u8]) -> Rank {
        Rank { is_declared: true, preference: Preference::MarkupByLine }
    }
}

/// Whether at least half the lines of the head are objects.
fn is_likely(context: Context<'_>) -> bool {
    let content = head::content(context);
    if content.starts_with(b"[") {
        return false;
    }
    let mut lines = 0;
    let mut objects = 0;
    for (line, _) in text::lines(content) {
        let line = content[line].trim_ascii();
        if !text::is_ignored(line) {
            lines += 1;
            objects += usize::from(is_object(line));
        }
    }
    // A single line is a JSON document, unless it is only the first of a pipe.
    let has_several_lines = lines > 1 || context.options.line_buffered;
    objects > 0 && has_several_lines && 2 * objects >= lines
}

fn is_object(line: &[u8]) -> bool {
    // Python's dictionaries have other quotes, and are read as plain lines.
    let has_key = line.strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii().starts_with(b"\""));
    has_key && line.ends_with(b"}") && line.contains(&b':')
}
