//! One record split into fields, whatever its syntax.

use std::ops::Range;

use super::decoder::SMALLEST_SIDE;
use super::text::Span;
use super::unquote::Unquoter;
use crate::records::Notation;

#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    /// Where it is written.
    pub span: Span,
    /// Where its value is: in the text or, if it had to be unquoted or rebuilt, in the row's copies.
    value: Span,
    is_copy: bool,
    pub notation: Notation,
}

/// A member of a JSON object or an attribute in XML. Nested members are named `outer.inner`.
#[derive(Debug)]
pub(super) struct Member {
    pub name: String,
    pub field: Field,
    pub is_nested: bool,
}

/// The fields of one record. It is reused from record to record, so splitting allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Row<'a> {
    pub text: &'a [u8],
    pub columns: Vec<Field>,
    /// The puzzle and its solution, where the syntax finds them and no column holds them.
    pub puzzle: Option<Field>,
    pub solution: Option<Field>,
    /// Whatever else could be a solution or a region map.
    pub loose: Vec<Field>,
    /// The members that no column is named for.
    pub late: Vec<Member>,
    /// Set if the record is damaged beyond its puzzle's text.
    pub fault: Option<String>,
    copies: Vec<u8>,
    /// The column after that of the last member.
    next_column: usize,
    unquoter: Unquoter,
}

impl Field {
    #[inline]
    pub fn at(span: Span) -> Self {
        Self::with_value(span.clone(), span)
    }

    /// A field at `span`, which counts from `start`.
    #[inline]
    pub fn within(start: usize, span: Span) -> Self {
        Self::at(start + span.start..start + span.end)
    }

    #[inline]
    pub fn with_value(span: Span, value: Span) -> Self {
        Self { span, value, is_copy: false, notation: Notation::Text }
    }

    /// Where its value is among [`Row::copies`].
    #[cfg(feature = "parquet")]
    pub fn copied(&self) -> Span {
        self.value.clone()
    }
}

impl<'a> Row<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, ..Self::default() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.columns.clear();
        self.loose.clear();
        self.late.clear();
        self.copies.clear();
        self.puzzle = None;
        self.solution = None;
        self.fault = None;
    }

    #[inline]
    pub fn value(&self, field: &Field) -> &[u8] {
        let source = if field.is_copy { &self.copies } else { self.text };
        &source[field.value.clone()]
    }

    #[cfg(feature = "parquet")]
    pub fn copies(&self) -> &[u8] {
        &self.copies
    }

    /// Empty if the row has no such column.
    #[inline]
    pub fn column(&self, column: usize) -> &[u8] {
        self.columns.get(column).map_or(&[], |field| self.value(field))
    }

    /// A field written at `span`, whose value `write` appends.
    #[inline]
    pub fn copy(&mut self, span: Span, write: impl FnOnce(&mut Vec<u8>)) -> Field {
        let start = self.copies.len();
        write(&mut self.copies);
        Field { span, value: start..self.copies.len(), is_copy: true, notation: Notation::Text }
    }

    /// Adds the quoted field that `rest` starts with as a column, and returns where it ends.
    /// `None` if its quotes are stray ones.
    pub fn push_quoted(&mut self, rest: Span, delimiter: u8) -> Option<usize> {
        let field = self.unquoter.read(&self.text[rest.clone()], delimiter)?;
        let start = self.copies.len();
        self.copies.extend_from_slice(field.value);
        self.columns.push(Field {
            span: rest.start..rest.start + field.quoted_length,
            value: start..self.copies.len(),
            is_copy: true,
            notation: Notation::Text,
        });
        Some(rest.start + field.length)
    }

    /// Puts a member in the column of its name.
    pub fn set(&mut self, names: &[String], name: &str, field: Field, is_nested: bool) {
        self.columns.resize(names.len(), Field::default());
        // Members mostly come in the same order.
        let column = match names.get(self.next_column) {
            Some(expected) if expected == name => Some(self.next_column),
            _ => names.iter().position(|known| known == name),
        };
        self.next_column = column.map_or(0, |column| column + 1);
        match column {
            Some(column) if self.columns[column].notation == Notation::Absent => {
                self.columns[column] = field;
            }
            // A repeated member that is too short for a puzzle is dropped.
            Some(_) if field.value.len() < SMALLEST_SIDE.pow(2) => {}
            // Two records that ran together would otherwise lose a puzzle.
            Some(_) => self.fault = Some(format!("{name:?} appears twice in the record")),
            None => self.late.push(Member { name: name.to_owned(), field, is_nested }),
        }
    }

    /// Adds a column for each group of columns that holds a cell in each.
    pub fn join(&mut self, groups: &Groups) {
        if groups.columns.is_empty() {
            return;
        }
        let is_filled = |column| !self.column(column).trim_ascii().is_empty();
        let count = self.columns.len();
        let width = groups.width;
        // A field more or less would shift every later cell.
        if count < width || (width..count).any(is_filled) {
            self.fault = Some(format!("{count} fields, expected {width}"));
        }
        self.columns.resize(width, Field::default());
        for group in &groups.columns {
            let cells = Vec::from_iter(group.clone().map(|column| self.column(column))).join(&b',');
            let span = self.columns[group.start].span.start..self.columns[group.end - 1].span.end;
            let field = self.copy(span, |value| value.extend(cells));
            self.columns.push(field);
        }
    }
}

/// In a table with a column for each cell: which columns make a grid, and how many there are in all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Groups {
    pub columns: Vec<Range<usize>>,
    pub width: usize,
}

impl Groups {
    /// The cells' columns, if `column` is one that [`Row::join`] added.
    pub fn at(&self, column: usize) -> Option<Range<usize>> {
        self.columns.get(column.checked_sub(self.width)?).cloned()
    }
}
