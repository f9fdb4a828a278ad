//! Reading the head of an input in one syntax.

use std::collections::HashSet;

use model::Result;

use super::interface::{Candidate, Framing, Syntax};
use crate::input::frame::{Frame, Window};
use crate::input::row::Row;
use crate::input::sniff::{self, Context, Sample};
use crate::input::text;
use crate::records::Notation;

/// More records than this add nothing to detection, and a head of tiny lines has many more.
const MOST_RECORDS: usize = 1 << 14;

/// Reads the head in `syntax`, and weighs the result.
pub(super) fn read(syntax: impl Syntax, context: Context<'_>) -> Result<Candidate> {
    let sample = sample(&syntax, context);
    weigh(Box::new(syntax), sample, context)
}

/// The records of the head, as `syntax` frames and splits them.
pub(super) fn sample(syntax: &dyn Syntax, context: Context<'_>) -> Sample {
    // Only brackets and tags need the true end. Other syntaxes would wait for more lines.
    let window = match syntax.framing() {
        Framing::Markup => context.head,
        Framing::Line | Framing::Block => Window { text: context.head.whole_lines(), is_end: true },
    };
    let cut = syntax.framer()(window, None);
    let frames = match syntax.framing() {
        Framing::Line => frame_each_line(&window.text[..cut.length], cut.frames),
        Framing::Block | Framing::Markup => cut.frames,
    };

    let mut sample =
        Sample { fatal: cut.fatal.map(|cause| (cut.length, cause)), ..Sample::default() };
    let mut row = Row::new(window.text);
    if syntax.description().has_members {
        name_columns(syntax, &frames, &mut row, &mut sample);
    }
    for frame in frames {
        split(syntax, &frame, &sample.names, &mut row);
        sample.push(&row, frame, context);
    }
    sample
}

/// Weighs the evidence that `sample` gives for `syntax`.
pub(super) fn weigh(
    syntax: Box<dyn Syntax>,
    mut sample: Sample,
    context: Context<'_>,
) -> Result<Candidate> {
    let hints = syntax.prepare(&mut sample, context)?;
    let mut proposal = sniff::weigh(sample, hints, |record| syntax.has_remains(record), context)?;
    let rank = syntax.rank(&proposal, context.head.text);
    proposal.evidence.is_declared = rank.is_declared;
    proposal.evidence.preference = rank.preference;
    Ok(Candidate { syntax, proposal })
}

/// The head from its first character that is no white space and in no comment.
pub(super) fn content(context: Context<'_>) -> &[u8] {
    let text = context.head.text;
    let is_content = |line: &[u8]| !line.trim_ascii().is_empty() && !text::is_comment(line);
    let first = text::lines(text).find(|(line, _)| is_content(&text[line.clone()]));
    first.map_or(&[], |(line, _)| text[line.start..].trim_ascii_start())
}

/// A frame for each of the `long` records and each line outside them, but none for comments.
fn frame_each_line(text: &[u8], long: Vec<Frame>) -> Vec<Frame> {
    let mut long = long.into_iter().peekable();
    let mut frames = Vec::new();
    let mut framed_up_to = 0;
    for (line, next) in text::lines(text) {
        if line.start < framed_up_to {
            continue;
        }
        let frame = long.next_if(|frame| frame.body.start == line.start);
        let frame = frame.unwrap_or_else(|| Frame::of(line, next));
        framed_up_to = frame.next;
        if !text::is_ignored(&text[frame.body.clone()]) {
            frames.push(frame);
        }
        if frames.len() == MOST_RECORDS {
            break;
        }
    }
    frames
}

fn split(syntax: &dyn Syntax, frame: &Frame, names: &[String], row: &mut Row<'_>) {
    row.clear();
    frame.start(row);
    if frame.fault.is_none() {
        syntax.split(frame.body.clone(), names, row);
    }
}

/// Gives `sample` a column for each member that any of the records has.
fn name_columns(syntax: &dyn Syntax, frames: &[Frame], row: &mut Row<'_>, sample: &mut Sample) {
    let mut seen = HashSet::new();
    let mut objects = Vec::new();
    for frame in frames {
        split(syntax, frame, &[], row);
        for member in &row.late {
            if seen.len() >= Sample::MOST_COLUMNS || seen.contains(&member.name) {
                continue;
            }
            seen.insert(member.name.clone());
            let field = &member.field;
            if field.notation == Notation::Json && row.value(field).starts_with(b"{") {
                objects.push(member.name.clone());
            } else {
                sample.names.push(member.name.clone());
            }
            if !member.is_nested {
                sample.outer_names.push(member.name.clone());
            }
        }
    }
    // Objects come last, so that columns are numbered by their values.
    sample.names.extend(objects);
}
