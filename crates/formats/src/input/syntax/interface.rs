//! What a syntax must say about itself.

use std::any::Any;

use model::{Message, Result};

use super::skipped::{SkippedLines, envelope_of_titles};
use crate::input::form::{Envelope, Storage};
use crate::input::frame::{Cut, Window};
use crate::input::options::ReadOptions;
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::input::sniff::{self, Context, DamagedRecord, Hints, Preference, Proposal, Sample};
use crate::input::text::{self, Span};
use crate::records::Rewriting;

/// One way in which text lays out records. A value holds the details, such as a delimiter.
///
/// The first four methods are required. The defaults of the others suit a syntax with a record on
/// each line and the puzzle in one of its columns.
pub(in crate::input) trait Syntax: Any + Send + Sync {
    /// Its readings of the head, made with [`head::read`](super::head::read). There are none if
    /// the head does not look like this syntax, or if `earlier` candidates leave no doubt.
    fn propose(context: Context<'_>, earlier: &[Candidate]) -> Result<Vec<Candidate>>
    where
        Self: Sized;

    /// What jobs and writers learn about it.
    fn description(&self) -> Description;

    /// Splits the record at `body` into `row`, as far as that needs no schema. A record that names
    /// its own fields puts them in the columns of these `names`, with [`Row::set`].
    fn split(&self, body: Span, names: &[String], row: &mut Row<'_>);

    /// How it stands against other syntaxes, given its reading of `head`.
    fn rank(&self, proposal: &Proposal, head: &[u8]) -> Rank;

    // Finding and reading records.

    /// How its records lie among lines. Any but the default needs a [`framer`](Self::framer) too.
    fn framing(&self) -> Framing {
        Framing::Line
    }

    /// A framer that stands at the start of an input.
    fn framer(&self) -> Framer {
        Box::new(|window, _| Cut::of_lines(window))
    }

    /// Splits the text at `body` into `row`, and returns whether it is a record at all.
    fn read(&self, body: Span, schema: &Schema, skipped: &SkippedLines, row: &mut Row<'_>) -> bool {
        let is_line = self.framing() == Framing::Line;
        if is_line && skipped.is_comment_or_header(&row.text[body.clone()]) {
            return false;
        }
        if row.fault.is_none() {
            self.split(body, &schema.columns.names, row);
        }
        true
    }

    /// Reads the line at `start`. Only a syntax that splits a line while it looks for its end needs
    /// its own.
    fn read_line(
        &self,
        start: usize,
        schema: &Schema,
        skipped: &SkippedLines,
        row: &mut Row<'_>,
    ) -> Line {
        let (end, next) = text::line_end(row.text, start);
        Line { is_record: self.read(start..end, schema, skipped, row), next }
    }

    /// Which of the loops in `clean` may read its flawless records.
    fn fast_path(&self) -> Option<FastPath> {
        None
    }

    // Judging the head.

    /// Removes any titles and header from `sample`, before it is weighed.
    fn prepare(&self, _sample: &mut Sample, _context: Context<'_>) -> Result<Hints> {
        Ok(Hints::default())
    }

    /// Whether a record with no whole grid once was a puzzle.
    fn has_remains(&self, record: &DamagedRecord<'_>) -> bool {
        record.has_remains_in_fields()
    }

    /// Whether it may win. If not, its candidates serve only as `rivals`.
    fn is_allowed(&self, _options: &ReadOptions) -> bool {
        true
    }

    // After it has won.

    /// Settles the columns, and any details of its own. `None` if there is no puzzle after all.
    /// The `rivals` are the other candidates, best first.
    fn settle(
        &mut self,
        proposal: &Proposal,
        _rivals: &[Candidate],
        context: Context<'_>,
    ) -> Result<Option<Schema>, Message> {
        schema_by_columns(proposal, context)
    }

    /// What must stand around records to make a file like this one.
    fn envelope(&self, proposal: &Proposal, context: Context<'_>) -> Envelope {
        envelope_of_titles(proposal, context)
    }
}

/// The schema of a syntax whose puzzles stand in a column. `None` if no column has any.
pub(super) fn schema_by_columns(
    proposal: &Proposal,
    context: Context<'_>,
) -> Result<Option<Schema>, Message> {
    match sniff::choose_columns(proposal, context)? {
        Some(columns) => sniff::schema(proposal, columns, context).map(Some),
        None => Ok(None),
    }
}

/// A syntax, and its reading of the head.
pub(in crate::input) struct Candidate {
    pub syntax: Box<dyn Syntax>,
    pub proposal: Proposal,
}

impl Candidate {
    /// Its syntax, if that is an `S`.
    pub(super) fn syntax_as<S: Syntax>(&self) -> Option<&S> {
        let syntax: &dyn Any = &*self.syntax;
        syntax.downcast_ref()
    }

    /// Whether keys or tags show that this is the syntax, so that lines need not be searched.
    pub(super) fn is_declared_markup(&self) -> bool {
        self.proposal.evidence.is_declared && self.syntax.description().has_members
    }
}

/// The part of a [`Form`](crate::input::Form) that depends on the syntax, with the same fields.
pub(in crate::input) struct Description {
    pub name: String,
    pub storage: Storage,
    pub details: Option<String>,
    pub rewriting: Rewriting,
    pub has_members: bool,
}

impl Description {
    /// That of records which do not name their fields, and whose puzzle is replaced in place.
    pub fn new(name: impl Into<String>, storage: Storage) -> Self {
        Self {
            name: name.into(),
            storage,
            details: None,
            rewriting: Rewriting::InPlace,
            has_members: false,
        }
    }
}

pub(in crate::input) struct Rank {
    /// Whether the input says that it is in this syntax, which outweighs any count of puzzles.
    pub is_declared: bool,
    pub preference: Preference,
}

/// How records lie among lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Framing {
    /// Each line is a record. The framer lists only the records that have several lines.
    Line,
    /// A record is some whole lines. The framer lists them all.
    Block,
    /// Brackets or tags enclose a record, and several may share a line. The framer lists them all.
    Markup,
}

/// Cuts whole records off each window of an input in turn, and remembers what is open after them.
/// It gets no schema while the head is being judged.
pub(in crate::input) type Framer = Box<dyn FnMut(Window<'_>, Option<&Schema>) -> Cut + Send>;

/// A line that has been read.
pub(in crate::input) struct Line {
    pub is_record: bool,
    /// Where the next line starts.
    pub next: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum FastPath {
    /// A puzzle anywhere on each line.
    Lines,
    /// A row of a table on each line.
    Table { delimiter: u8 },
}
