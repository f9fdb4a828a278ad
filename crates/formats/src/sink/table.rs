//! What an output is to hold.

use model::{Result, Symbols};

use crate::input::{Input, LATE_MEMBERS, Request};
use crate::records::FieldType;

/// The columns of an output, and how to spell them.
pub struct Table<'r, 'i> {
    pub columns: Vec<Column>,
    pub symbols: Symbols,
    /// Whether a format with a header line writes it.
    pub has_header: bool,
    /// Whether it is to have everything that the input has.
    pub is_whole: bool,
    /// The puzzles on each page, if the rows can make a book. The job's first three columns are then the
    /// puzzle, the solution and the status.
    pub per_page: Option<usize>,
    /// The input that the rows are about, if there is one. An encoder asks it for the fields it needs.
    pub request: Option<&'r mut Request<'i>>,
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub enum Content {
    /// The job gives its values, in [`Rows::own`](super::Rows::own).
    Own { field_type: FieldType, may_be_empty: bool },
    /// The input's column of this number.
    Input(usize),
}

impl Column {
    /// One of a job's own, which is never empty if it is a count.
    pub fn own(name: &str, field_type: FieldType) -> Self {
        Self { name: name.to_owned(), content: Content::Own { field_type, may_be_empty: false } }
    }
}

impl<'r, 'i> Table<'r, 'i> {
    /// A table about the records of an input, with its symbols.
    pub fn about(request: &'r mut Request<'i>, columns: Vec<Column>) -> Self {
        let symbols = request.input.symbols().clone();
        Self {
            columns,
            symbols,
            has_header: true,
            is_whole: false,
            per_page: None,
            request: Some(request),
        }
    }

    /// A table about no input, with the symbols of classic puzzles.
    pub fn of_columns(columns: Vec<Column>) -> Self {
        let symbols = Symbols::standard(9);
        Self { columns, symbols, has_header: true, is_whole: false, per_page: None, request: None }
    }

    pub fn input(&self) -> Option<&'i Input> {
        self.request.as_ref().map(|request| request.input)
    }

    /// Fails if the name of one of the input's columns could not be decoded.
    pub(super) fn check_names(&self) -> Result<()> {
        for column in &self.columns {
            if let (Content::Input(column), Some(request)) = (column.content, &self.request) {
                request.check_name(column)?;
            }
        }
        Ok(())
    }

    /// The request that a [`Content::Input`] refers to.
    pub(super) fn request(&mut self) -> &mut Request<'i> {
        self.request.as_mut().expect("only a table about an input has its columns")
    }

    /// Takes out the stand-in for the JSON members that the first records lack. Returns its place
    /// among the columns, and which of a record's fields holds those members.
    pub(super) fn take_late_members(&mut self) -> Option<(usize, usize)> {
        let is_late = |column: &Column| matches!(column.content, Content::Input(LATE_MEMBERS));
        let place = self.columns.iter().position(is_late)?;
        self.columns.remove(place);
        Some((place, self.request().carry(LATE_MEMBERS)))
    }
}
