//! The ways in which files lay out records. Each says where records end and what their fields are.

pub(super) mod grids;
pub(super) mod json;
pub(super) mod lines;
pub(super) mod table;
pub(super) mod xml;

use std::fmt;

use super::MAX_CHUNK_RECORDS;
use super::dialect::{Columns, Dialect, Field, Parts};
use super::text::{self, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// The puzzle is anywhere on its line. The delimiter only serves to number the fields.
    Lines {
        delimiter: u8,
    },
    Table {
        delimiter: u8,
    },
    Grids(grids::Style),
    /// Records lie this deep: 0 at the top, 1 in an array, 2 in any array of nested objects.
    Json {
        depth: usize,
    },
    JsonLines,
    Xml,
}

/// The next bytes of an input, starting between two records.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub text: &'a [u8],
    pub is_end: bool,
    /// It will not be made any wider.
    pub is_full: bool,
}

/// Where one record lies.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub body: Span,
    /// With the title and the line break that belong to it.
    pub whole: Span,
    pub fault: Option<String>,
}

impl Frame {
    fn of(body: Span, next: usize) -> Self {
        Self { whole: body.start..next, body, fault: None }
    }
}

/// The whole records at the start of a window.
pub(super) struct Cut {
    pub length: usize,
    pub lines: u64,
    /// `None` if each line is a record.
    pub frames: Option<Vec<Frame>>,
}

/// An offset in a window, and why nothing after it can be read.
pub(super) type Fatal = (usize, String);

pub(super) struct Framer {
    syntax: Syntax,
    /// How many brackets or elements are open where the last cut ended.
    open: usize,
}

impl Framer {
    pub fn new(syntax: Syntax) -> Self {
        Self { syntax, open: 0 }
    }

    /// A cut of length 0 asks for a wider window.
    pub fn cut(&mut self, window: Window<'_>) -> Result<Cut, Fatal> {
        let has_quotes = || memchr::memchr(b'"', window.text).is_some();
        let mut frames = Vec::new();
        let length = match self.syntax {
            Syntax::Table { .. } if !has_quotes() => return Ok(cut_lines(window)),
            Syntax::Lines { .. } | Syntax::JsonLines => return Ok(cut_lines(window)),
            _ => self.frame(window, &mut frames)?,
        };
        Ok(Cut { length, lines: text::count_breaks(&window.text[..length]), frames: Some(frames) })
    }

    /// Lists the whole records at the start of a window, and returns the length that they cover.
    pub fn frame(&mut self, window: Window<'_>, frames: &mut Vec<Frame>) -> Result<usize, Fatal> {
        match &self.syntax {
            Syntax::Lines { .. } | Syntax::JsonLines => {
                let length = text::whole_lines(window.text, window.is_end);
                frames.extend(
                    text::lines(&window.text[..length]).map(|(line, next)| Frame::of(line, next)),
                );
                Ok(length)
            }
            &Syntax::Table { delimiter } => Ok(table::frame(window, delimiter, frames)),
            Syntax::Grids(style) => Ok(grids::frame(window, style, frames)),
            &Syntax::Json { depth } => json::frame(window, depth, &mut self.open, frames),
            Syntax::Xml => xml::frame(window, &mut self.open, frames),
        }
    }
}

fn cut_lines(window: Window<'_>) -> Cut {
    let mut length = text::whole_lines(window.text, window.is_end);
    loop {
        let lines = text::count_breaks(&window.text[..length]);
        if lines <= MAX_CHUNK_RECORDS as u64 {
            return Cut { length, lines, frames: None };
        }
        let shorter = (length as u64 * MAX_CHUNK_RECORDS as u64 / lines) as usize;
        let first_line = text::line_end(window.text, 0).1;
        length = text::whole_lines(&window.text[..shorter], false).max(first_line);
    }
}

impl Syntax {
    pub fn is_table(&self) -> bool {
        matches!(self, Self::Table { .. })
    }

    /// The fast path for a line that holds a classic puzzle in digits and dots, and nothing that
    /// could change its meaning. Fills in the clues and gives the start of the next line.
    #[inline(always)]
    pub fn plain_line(
        &self,
        text: &[u8],
        start: usize,
        columns: &Columns,
        clues: &mut [u8; 81],
    ) -> Option<usize> {
        match *self {
            Self::Lines { .. } => lines::plain(text, start, clues),
            Self::Table { delimiter } => {
                table::plain(text, start, delimiter, columns.puzzle, clues)
            }
            _ => None,
        }
    }

    /// A record's fields with their names, which are empty in formats that have a header instead.
    pub fn fields<'a>(
        &self,
        text: &'a [u8],
        body: Span,
    ) -> Result<Vec<(String, Field<'a>)>, String> {
        let unnamed = |fields: Vec<Field<'a>>| {
            fields.into_iter().map(|field| (String::new(), field)).collect()
        };
        match self {
            &Self::Lines { delimiter } | &Self::Table { delimiter } => {
                Ok(unnamed(table::fields(text, body, delimiter)))
            }
            Self::Grids(style) => Ok(unnamed(vec![grids::cells(text, body, style)?])),
            Self::Json { .. } | Self::JsonLines => json::fields(text, body),
            Self::Xml => Ok(xml::attributes(text, body)),
        }
    }

    /// The parts of the record at `body`, or `None` if it is no record.
    pub fn parts<'a>(&self, text: &'a [u8], body: Span, dialect: &Dialect) -> Option<Parts<'a>> {
        let (line, columns) = (&text[body.clone()], &dialect.columns);
        let is_header = || {
            dialect.header.as_deref()
                == Some(line.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(line))
        };
        match *self {
            Self::Lines { .. } | Self::Table { .. } if is_header() => return None,
            Self::Lines { .. } | Self::JsonLines if text::is_ignored(line) => return None,
            Self::Lines { delimiter } => return Some(lines::parts(text, body, delimiter, dialect)),
            Self::Table { delimiter } => return table::parts(text, body, delimiter, dialect),
            _ => {}
        }
        Some(match self.fields(text, body) {
            Err(fault) => Parts { fault: Some(fault), kept: columns.kept(&[]), ..Parts::default() },
            Ok(mut fields) if fields.len() == 1 && fields[0].0.is_empty() => {
                Parts { puzzle: fields.remove(0).1, kept: columns.kept(&[]), ..Parts::default() }
            }
            Ok(fields) => named_parts(fields, dialect),
        })
    }
}

/// Puts the fields of a JSON or XML record in the order of the columns.
fn named_parts<'a>(fields: Vec<(String, Field<'a>)>, dialect: &Dialect) -> Parts<'a> {
    let columns = &dialect.columns;
    let mut ordered = vec![Field::default(); columns.names.len()];
    let (mut stray_regions, mut unknown) = (None, Vec::new());
    for (name, field) in fields {
        match columns.names.iter().position(|known| *known == name) {
            Some(column) => ordered[column] = field,
            None if name.eq_ignore_ascii_case("regions") => stray_regions = Some(field),
            None => unknown.push(field),
        }
    }
    let mut parts = columns.pick(&ordered);
    parts.regions = parts.regions.or(stray_regions);
    let others = ordered.into_iter().chain(unknown);
    parts.solution = parts.solution.or_else(|| dialect.stray_solution(others, &parts.puzzle));
    if parts.puzzle.span == (0..0) {
        parts.fault = Some(format!("the record has no {:?}", columns.name(columns.puzzle)));
    }
    parts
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
