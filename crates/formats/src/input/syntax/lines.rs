//! One puzzle on each line, with anything before or after it.

use std::collections::BTreeMap;

use model::{Message, Result};

use super::fields::{self, EXACT_DELIMITERS};
use super::interface::{Candidate, Description, FastPath, Framer, Rank, Syntax};
use super::skipped::SkippedLines;
use super::table::{Table, may_be_by_line};
use super::{head, line_pairs, line_puzzle, quoted_rows};
use crate::input::decoder::Decoder;
use crate::input::form::Storage;
use crate::input::frame::Cut;
use crate::input::options::{InputFormat, ReadOptions};
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::input::sniff::{self, Context, DamagedRecord, Hints, Preference, Proposal, Sample};
use crate::input::text::{self, Span};

pub(super) struct Lines {
    /// It only serves to number the fields.
    delimiter: u8,
    reach: Reach,
    /// Under `strict`, where a line must have its puzzle.
    anchors: Vec<Anchor>,
}

/// How far a record reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    OneLine,
    /// As in a table, a quoted field may have line breaks.
    WithQuotedLines,
    /// The next line holds the solution.
    WithNextLine,
}

impl Lines {
    pub fn plain() -> Self {
        Self { delimiter: b' ', reach: Reach::OneLine, anchors: Vec::new() }
    }
}

impl Syntax for Lines {
    fn propose(context: Context<'_>, earlier: &[Candidate]) -> Result<Vec<Candidate>> {
        if !may_be_by_line(context, earlier) {
            return Ok(Vec::new());
        }
        Ok(vec![head::read(Self::plain(), context)?])
    }

    fn description(&self) -> Description {
        let storage = if self.delimiter == b'\t' { Storage::Tsv } else { Storage::Lines };
        let mut description = Description::new("lines", storage);
        if self.reach == Reach::WithNextLine {
            description.details = Some("solutions on the next line".into());
        }
        description
    }

    fn split(&self, body: Span, _names: &[String], row: &mut Row<'_>) {
        line_puzzle::list_possible(body, row);
    }

    fn rank(&self, _proposal: &Proposal, _head: &[u8]) -> Rank {
        Rank { is_declared: false, preference: Preference::Lines }
    }

    fn framer(&self) -> Framer {
        let Self { delimiter, reach, .. } = *self;
        Box::new(move |window, schema| match (reach, schema) {
            (Reach::WithQuotedLines, _) => quoted_rows::frame(window, delimiter, schema),
            (Reach::WithNextLine, Some(schema)) => line_pairs::frame(window, &schema.decoder),
            _ => Cut::of_lines(window),
        })
    }

    fn read(&self, body: Span, schema: &Schema, skipped: &SkippedLines, row: &mut Row<'_>) -> bool {
        let whole = &row.text[body.clone()];
        if skipped.is_comment_or_header(whole) {
            return false;
        }
        let line = match self.reach {
            Reach::WithNextLine => line_pairs::take_solution(body, &schema.decoder, row),
            Reach::OneLine | Reach::WithQuotedLines => body,
        };
        if !schema.wanted.carried.is_empty() || schema.wanted.moves_cells {
            fields::split(line.clone(), self.delimiter, row);
        }
        if !line_puzzle::find(line.clone(), &schema.decoder, row) {
            return !skipped.is_title(whole, &schema.decoder);
        }
        if self.anchors.iter().any(|anchor| !Anchor::both(line.clone(), row).contains(anchor)) {
            row.fault = Some("the puzzle is not in the field where the first lines have it".into());
        }
        true
    }

    fn fast_path(&self) -> Option<FastPath> {
        match self.reach {
            Reach::OneLine | Reach::WithQuotedLines => Some(FastPath::Lines),
            Reach::WithNextLine => None,
        }
    }

    fn prepare(&self, sample: &mut Sample, context: Context<'_>) -> Result<Hints> {
        sniff::skip_titles(sample, context)
    }

    fn has_remains(&self, record: &DamagedRecord<'_>) -> bool {
        record.is_remains(record.body) || record.has_remains_in_fields()
    }

    /// Options that choose or name columns ask for a table.
    fn is_allowed(&self, options: &ReadOptions) -> bool {
        match options.format {
            _ if options.chooses_column() => false,
            Some(format) => format == InputFormat::Lines,
            None => options.keep.iter().all(|wanted| wanted.parse::<usize>().is_ok()),
        }
    }

    fn settle(
        &mut self,
        proposal: &Proposal,
        rivals: &[Candidate],
        context: Context<'_>,
    ) -> Result<Option<Schema>, Message> {
        // The best table numbers the fields, and if it reads as much, says how quotes work.
        let mut fields = &proposal.sample;
        if let Some((table, as_table)) = rivals.iter().find_map(as_table_with_puzzles) {
            fields = &as_table.sample;
            self.delimiter = table.delimiter;
            if as_table.evidence.open_cells == proposal.evidence.open_cells
                && EXACT_DELIMITERS.contains(&table.delimiter)
                && context.options.format.is_none()
            {
                self.reach = Reach::WithQuotedLines;
            }
        }
        let mut columns = sniff::describe_columns(fields);
        if line_pairs::are_usual(proposal) {
            self.reach = Reach::WithNextLine;
            columns.has_blanks = true;
            columns.add_below();
        }

        let mut schema = sniff::schema(proposal, columns, context)?;
        if self.reach == Reach::WithNextLine {
            schema.full_grid_fault = Some("a solution with no puzzle on the line above it");
        }
        if context.options.strict {
            self.anchors = Anchor::usual(&proposal.sample, context.head.text, &schema.decoder);
        }
        Ok(Some(schema))
    }
}

/// `rival`, if it is a table of several columns, one of which has puzzles.
fn as_table_with_puzzles(rival: &Candidate) -> Option<(&Table, &Proposal)> {
    let table = rival.syntax_as::<Table>()?;
    let proposal = &rival.proposal;
    if proposal.sample.has_groups() || proposal.sample.width() <= 1 || proposal.support() == 0 {
        return None;
    }
    Some((table, proposal))
}

/// The place of a puzzle on its line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Anchor {
    WordsBefore(usize),
    WordsAfter(usize),
}

impl Anchor {
    /// The two anchors of a line whose puzzle has been found.
    fn both(line: Span, row: &Row<'_>) -> [Self; 2] {
        let puzzle = row.puzzle.as_ref().map_or(line.clone(), |field| field.span.clone());
        let words = |span: Span| text::words(&row.text[span]).count();
        [
            Self::WordsBefore(words(line.start..puzzle.start)),
            Self::WordsAfter(words(puzzle.end..line.end)),
        ]
    }

    /// The anchors that three in four of the lines with a puzzle share.
    fn usual(sample: &Sample, head: &[u8], decoder: &Decoder) -> Vec<Self> {
        let mut votes = BTreeMap::new();
        let mut lines = 0;
        let mut row = Row::new(head);
        for record in &sample.records {
            row.clear();
            if line_puzzle::find(record.frame.body.clone(), decoder, &mut row) {
                lines += 1;
                for anchor in Self::both(record.frame.body.clone(), &row) {
                    *votes.entry(anchor).or_insert(0) += 1;
                }
            }
        }
        votes.retain(|_, count: &mut usize| 4 * *count >= 3 * lines);
        votes.into_keys().collect()
    }
}
