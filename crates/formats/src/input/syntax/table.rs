//! CSV and its relatives.

use model::Result;

use super::interface::{Candidate, Description, FastPath, Framer, Line, Rank, Syntax};
use super::skipped::SkippedLines;
use super::{fields, head, quoted_rows};
use crate::input::form::Storage;
use crate::input::options::{InputFormat, ReadOptions};
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::input::sniff::{self, Context, Hints, Preference, Proposal, Record, Sample};
use crate::input::text::{self, Span};

const DELIMITERS: &[u8] = b",;\t|: ";

#[derive(Clone, Copy)]
pub(super) struct Table {
    pub delimiter: u8,
}

/// Whether the head is to be read both as tables and as plain lines. Each informs the other, so
/// both are tried even where only one may win.
pub(super) fn may_be_by_line(context: Context<'_>, earlier: &[Candidate]) -> bool {
    matches!(context.options.format, None | Some(InputFormat::Lines | InputFormat::Csv))
        && !earlier.iter().any(Candidate::is_declared_markup)
}

impl Syntax for Table {
    fn propose(context: Context<'_>, earlier: &[Candidate]) -> Result<Vec<Candidate>> {
        if !may_be_by_line(context, earlier) {
            return Ok(Vec::new());
        }
        let mut candidates = Vec::new();
        for delimiter in delimiters(context.head.text) {
            let table = Self { delimiter };
            for sample in sniff::groupings(head::sample(&table, context), context) {
                candidates.push(head::weigh(Box::new(table), sample, context)?);
            }
        }
        Ok(candidates)
    }

    fn description(&self) -> Description {
        match self.delimiter {
            b',' => Description::new("CSV", Storage::Csv),
            b'\t' => Description::new("TSV", Storage::Tsv),
            other => Description::new(format!("CSV with {:?}", char::from(other)), Storage::Csv),
        }
    }

    fn split(&self, body: Span, _names: &[String], row: &mut Row<'_>) {
        fields::split(body, self.delimiter, row);
    }

    fn rank(&self, proposal: &Proposal, head: &[u8]) -> Rank {
        let sample = &proposal.sample;
        let grids = sniff::grids_by_column(proposal);
        let most_grids = grids.iter().copied().max().unwrap_or(0);
        let has_real_delimiter = self.delimiter != b' ';
        let is_long = |record: &Record| text::count_breaks(&head[record.frame.body.clone()]) > 0;

        let has_header = !sample.names.is_empty();
        let has_second_grid = grids.iter().filter(|&&count| 2 * count > most_grids).count() > 1;
        let has_long_rows = sample.records.iter().any(is_long);
        let has_more_than_cells = sample.groups.width > proposal.cells() && has_real_delimiter;
        let is_rich = has_header || has_second_grid || has_long_rows || has_more_than_cells;
        let preference = if !is_rich {
            Preference::PlainTable
        } else if sample.prose.is_empty() {
            Preference::RichTable
        } else {
            Preference::TableOfProse
        };
        Rank {
            is_declared: has_header && has_real_delimiter && 2 * most_grids >= sample.records.len(),
            preference,
        }
    }

    fn framer(&self) -> Framer {
        let delimiter = self.delimiter;
        Box::new(move |window, schema| quoted_rows::frame(window, delimiter, schema))
    }

    fn read(&self, body: Span, schema: &Schema, skipped: &SkippedLines, row: &mut Row<'_>) -> bool {
        fields::split(body.clone(), self.delimiter, row);
        self.finish_row(body, schema, skipped, row)
    }

    fn read_line(
        &self,
        start: usize,
        schema: &Schema,
        skipped: &SkippedLines,
        row: &mut Row<'_>,
    ) -> Line {
        if let Some((end, next)) = fields::split_simple(start, self.delimiter, row) {
            return Line { is_record: self.finish_row(start..end, schema, skipped, row), next };
        }
        let (end, next) = text::line_end(row.text, start);
        Line { is_record: self.read(start..end, schema, skipped, row), next }
    }

    fn fast_path(&self) -> Option<FastPath> {
        Some(FastPath::Table { delimiter: self.delimiter })
    }

    fn prepare(&self, sample: &mut Sample, context: Context<'_>) -> Result<Hints> {
        let hints = sniff::skip_header(sample, self.delimiter, context)?;
        Ok(Hints { has_doubtful_names: matches!(self.delimiter, b' ' | b':'), ..hints })
    }

    fn is_allowed(&self, options: &ReadOptions) -> bool {
        options.chooses_column() || options.format != Some(InputFormat::Lines)
    }
}

impl Table {
    /// Joins the columns of a grid's cells, and returns whether the split `row` is a record.
    #[inline]
    fn finish_row(
        self,
        body: Span,
        schema: &Schema,
        skipped: &SkippedLines,
        row: &mut Row<'_>,
    ) -> bool {
        let Schema { columns, decoder, .. } = schema;
        let line = &row.text[body];
        let has_one_field = row.columns.len() == 1;
        row.join(&columns.groups);
        let puzzle = columns.puzzle.unwrap_or(0);
        if text::is_ignored(line) {
            // Under a header, a code such as "#ff0" in the first column does not make a comment.
            return puzzle > 0
                && !columns.names.is_empty()
                && row.column(puzzle).len() >= decoder.cells
                && text::is_comment(line);
        }
        if skipped.is_header(line) {
            return false;
        }
        let has_grid = || decoder.grid(row.column(puzzle)).is_ok();
        let is_markdown_rule =
            self.delimiter == b'|' && line.iter().all(|byte| b"|-: ".contains(byte));
        if is_markdown_rule && !has_grid() {
            return false;
        }
        let may_be_title = puzzle == 0 && has_one_field && skipped.has_titles;
        !may_be_title || has_grid() || !skipped.is_title(line, decoder)
    }
}

/// The delimiter that Excel's `sep=` line names, or else the comma and any other that occurs.
fn delimiters(head: &[u8]) -> Vec<u8> {
    let (first_line_end, _) = text::line_end(head, 0);
    if let [b's', b'e', b'p', b'=', delimiter] | [b'"', b's', b'e', b'p', b'=', delimiter, b'"'] =
        *head[..first_line_end].trim_ascii()
        && delimiter != b'"'
        && delimiter.is_ascii()
    {
        return vec![delimiter];
    }
    let is_possible = |delimiter: &u8| *delimiter == b',' || head.contains(delimiter);
    DELIMITERS.iter().copied().filter(is_possible).collect()
}
