//! The ways in which files lay out records. Each says where records end and what their fields are.

mod frame;
pub(super) mod grids;
pub(crate) mod hodoku;
pub(super) mod json;
pub(super) mod lines;
pub(super) mod table;
pub(super) mod xml;

use std::fmt;

pub(super) use self::frame::{Cut, Frame, Window};
use super::recover::titles::{self, Place};
use super::row::Row;
use super::schema::Schema;
use super::text::{self, Span};
use crate::records::Rewriting;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// The puzzle is anywhere on its line. The delimiter only serves to number the fields.
    Lines {
        delimiter: u8,
        span: lines::RecordSpan,
    },
    Table {
        delimiter: u8,
    },
    Grids(grids::Style),
    /// With `has_items`, a record that is an array is a row of fields rather than a grid.
    Json {
        depth: json::Depth,
        has_items: bool,
    },
    JsonLines,
    Xml,
}

/// What is frozen about how an input of text is laid out.
#[derive(Debug)]
pub(super) struct Dialect {
    pub syntax: Syntax,
    /// Where the records begin, after any titles and header.
    pub data_start: usize,
    /// The header line, which is skipped wherever it stands, as it does in joined files.
    pub header: Option<Vec<u8>>,
    /// Whether a line of words between puzzles is a title rather than a damaged record.
    pub has_titles: bool,
    /// Under `strict`, where a line has its puzzle.
    pub anchors: Vec<lines::Anchor>,
    /// Whether a line of just a puzzle's cells is a whole record.
    pub has_plain_lines: bool,
    /// The mean length of a record in the head.
    pub record_bytes: usize,
}

impl Dialect {
    /// One that skips nothing but comments.
    pub fn of(syntax: Syntax) -> Self {
        Self {
            syntax,
            data_start: 0,
            header: None,
            has_titles: false,
            anchors: Vec::new(),
            has_plain_lines: false,
            record_bytes: 82,
        }
    }
}

impl Syntax {
    pub fn is_by_line(&self) -> bool {
        matches!(self, Self::Lines { .. } | Self::Table { .. } | Self::JsonLines)
    }

    pub fn shares_lines(&self) -> bool {
        matches!(self, Self::Json { .. } | Self::Xml)
    }

    /// Whether each record names its own fields.
    pub fn has_members(&self) -> bool {
        self.shares_lines() || *self == Self::JsonLines
    }

    pub fn rewriting(&self) -> Rewriting {
        match self {
            Self::Json { .. } | Self::JsonLines => Rewriting::Json,
            Self::Grids(_) => Rewriting::Alone,
            _ => Rewriting::InPlace,
        }
    }

    /// What else two inputs must agree in, to be read back from one file.
    pub fn details(&self) -> Option<String> {
        match self {
            Self::Lines { span: lines::RecordSpan::WithNextLine, .. } => {
                Some("solutions on the next line".into())
            }
            Self::Grids(style) => style.details(),
            _ => None,
        }
    }
}

/// What is open where the last cut ended.
#[derive(Default)]
pub(super) struct Framer {
    nesting: json::Nesting,
    open_elements: usize,
    above: grids::Above,
}

impl Framer {
    /// There is no schema while the head is being judged.
    pub fn cut(&mut self, syntax: &Syntax, window: Window<'_>, schema: Option<&Schema>) -> Cut {
        use lines::RecordSpan::{WithNextLine, WithQuotedLines};
        match (syntax, schema) {
            (
                &Syntax::Table { delimiter } | &Syntax::Lines { delimiter, span: WithQuotedLines },
                _,
            ) => table::frame(window, delimiter, schema),
            (Syntax::Lines { span: WithNextLine, .. }, Some(schema)) => {
                lines::frame_pairs(window, &schema.decoder)
            }
            (Syntax::Lines { .. } | Syntax::JsonLines, _) => {
                Cut::default().ending(text::whole_lines(window.text, window.is_end))
            }
            (Syntax::Grids(style), _) => grids::frame(window, style, &mut self.above, schema),
            (&Syntax::Json { depth, .. }, _) => json::frame(window, depth, &mut self.nesting),
            (Syntax::Xml, _) => xml::frame(window, &mut self.open_elements),
        }
    }
}

/// Splits the records of one chunk into rows.
pub(super) struct Splitter<'a> {
    dialect: &'a Dialect,
    table: table::Splitter,
}

impl<'a> Splitter<'a> {
    pub fn new(dialect: &'a Dialect) -> Self {
        let delimiter = match dialect.syntax {
            Syntax::Lines { delimiter, .. } | Syntax::Table { delimiter } => delimiter,
            _ => b',',
        };
        Self { dialect, table: table::Splitter::new(delimiter) }
    }

    /// The fields of the record at `body`, as far as they need no schema.
    pub fn split_fields(&mut self, body: Span, names: &[String], row: &mut Row<'_>) {
        match &self.dialect.syntax {
            Syntax::Lines { .. } | Syntax::Table { .. } => self.table.split(body, row),
            Syntax::Grids(_) => {}
            &Syntax::Json { has_items, .. } => json::split(body, has_items, names, row),
            Syntax::JsonLines => json::split(body, false, names, row),
            Syntax::Xml => xml::split(body, names, row),
        }
    }

    /// Says whether the line at `start` is a record, and where the next one starts.
    #[inline]
    pub fn split_line(
        &mut self,
        start: usize,
        schema: &Schema,
        row: &mut Row<'_>,
    ) -> (bool, usize) {
        if matches!(self.dialect.syntax, Syntax::Table { .. })
            && let Some((end, next)) = self.table.split_simple(start, row)
        {
            return (self.finish_table_row(start..end, schema, row), next);
        }
        let (end, next) = text::line_end(row.text, start);
        (self.split_frame(start..end, schema, row), next)
    }

    /// Says whether `body` is a record, and not a title, a comment or the header again.
    pub fn split_frame(&mut self, body: Span, schema: &Schema, row: &mut Row<'_>) -> bool {
        let line = &row.text[body.clone()];
        match self.dialect.syntax {
            Syntax::Lines { .. } | Syntax::JsonLines
                if text::is_ignored(line) || self.is_header(line) =>
            {
                false
            }
            Syntax::Lines { span, .. } => {
                let first = body.start..if span == lines::RecordSpan::WithNextLine {
                    text::line_end(&row.text[..body.end], body.start).0
                } else {
                    body.end
                };
                if !schema.wanted.carried.is_empty() {
                    self.table.split(first.clone(), row);
                }
                let has_grid = lines::find(body, span, &schema.decoder, row);
                if has_grid
                    && self
                        .dialect
                        .anchors
                        .iter()
                        .any(|own| !lines::Anchor::of(first.clone(), row).contains(own))
                {
                    row.fault =
                        Some("the puzzle is not in the field where the first lines have it".into());
                }
                has_grid || !self.is_title(line, schema)
            }
            Syntax::Table { .. } => {
                self.table.split(body.clone(), row);
                self.finish_table_row(body, schema, row)
            }
            _ => {
                if row.fault.is_none() {
                    self.split_fields(body, &schema.columns.names, row);
                }
                true
            }
        }
    }

    #[inline]
    fn finish_table_row(&self, body: Span, schema: &Schema, row: &mut Row<'_>) -> bool {
        let (line, columns, count) = (&row.text[body], &schema.columns, row.columns.len());
        row.join(&columns.groups);
        let column = columns.puzzle.unwrap_or(0);
        let is_whole = || schema.decoder.grid(row.column(column)).is_ok();
        if text::is_ignored(line) {
            // Under a header, a code such as "#ff0" in the first column does not make a comment.
            return column > 0
                && !columns.names.is_empty()
                && row.column(column).len() >= schema.decoder.cells
                && text::is_comment(line);
        }
        let is_rule =
            || self.table.delimiter == b'|' && line.iter().all(|byte| b"|-: ".contains(byte));
        let is_title = || {
            column == 0
                && count == 1
                && self.dialect.has_titles
                && !is_whole()
                && self.is_title(line, schema)
        };
        !(self.is_header(line) || (is_rule() && !is_whole()) || is_title())
    }

    #[inline]
    fn is_header(&self, line: &[u8]) -> bool {
        self.dialect.header.as_deref()
            == Some(line.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(line))
    }

    fn is_title(&self, line: &[u8], schema: &Schema) -> bool {
        self.dialect.has_titles && titles::is_title(line, &schema.decoder, Place::BetweenPuzzles)
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Lines { .. } => f.write_str("lines"),
            Self::Table { delimiter: b',' } => f.write_str("CSV"),
            Self::Table { delimiter: b'\t' } => f.write_str("TSV"),
            Self::Table { delimiter } => write!(f, "CSV with {:?}", char::from(delimiter)),
            Self::Grids(_) => f.write_str("grids"),
            Self::Json { .. } => f.write_str("JSON"),
            Self::JsonLines => f.write_str("JSON Lines"),
            Self::Xml => f.write_str("OpenSudoku XML"),
        }
    }
}
