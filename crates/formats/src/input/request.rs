//! What a job asks of an input's columns, before it reads any record.

use model::{Error, Result, nearest_name};

use super::form::SharedEnding;
use super::reader::{Input, find_column};
use super::roles::Role;
use super::schema::{Columns, LATE_MEMBERS, Wanted, not_utf8};
use crate::records::FieldType;

/// Looks up the columns of an input, and gathers those that its records are to carry.
pub struct Request<'a> {
    pub input: &'a Input,
    wanted: Wanted,
    /// A blank input has every column that it is asked for. These are their names.
    invented: Option<Vec<String>>,
}

impl<'a> Request<'a> {
    /// It starts with what the input's options asked for.
    pub fn new(input: &'a Input) -> Self {
        Self { input, wanted: input.schema.wanted.clone(), invented: input.blank.clone() }
    }

    /// The argument of [`Input::read`].
    pub fn finish(self) -> Wanted {
        self.wanted
    }

    fn columns(&self) -> &'a Columns {
        &self.input.schema.columns
    }

    /// The column that a user named or numbered.
    pub fn find(&mut self, wanted: &str) -> Result<usize> {
        let Some(invented) = &mut self.invented else {
            return find_column(self.input.name(), self.input.form(), &self.input.schema, wanted);
        };
        invented.push(wanted.to_owned());
        Ok(invented.len() - 1)
    }

    /// The column with just this name, in any case, unless it holds the puzzles or is ignored.
    pub fn find_namesake(&self, name: &str) -> Option<usize> {
        let columns = self.columns();
        let column = columns.names.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        let is_ignored = self.input.schema.roles.of(column) == Role::Ignored;
        if is_ignored || columns.puzzle == Some(column) { None } else { Some(column) }
    }

    /// Fails if the name of `column` could not be decoded, so that writing it would change it.
    pub(crate) fn check_name(&self, column: usize) -> Result<()> {
        let is_garbled = self
            .columns()
            .names
            .get(column)
            .is_some_and(|name| name.contains(char::REPLACEMENT_CHARACTER));
        if is_garbled && self.input.form().table.is_none() {
            return Err(Error::at_line(self.input.name(), 1, not_utf8()));
        }
        Ok(())
    }

    /// Whether `typed` could be a column's name with a slip in it.
    pub fn has_name_like(&self, typed: &str) -> bool {
        nearest_name(typed, self.columns().names.iter().map(String::as_str)).is_some()
    }

    /// One without a name is `column` and its number.
    pub fn name(&self, column: usize) -> String {
        match &self.invented {
            Some(invented) => invented[column].clone(),
            None => self.columns().name(column),
        }
    }

    pub fn field_type(&self, column: usize) -> FieldType {
        let columns = self.columns();
        let holds_grids = columns.puzzle == Some(column) || self.holds_solutions(column);
        match columns.types.get(column).copied().unwrap_or(FieldType::Text) {
            FieldType::Text if holds_grids => FieldType::Grid,
            field_type => field_type,
        }
    }

    /// Whether `column` holds the puzzles, their solutions or their regions, or a cell of those.
    pub(crate) fn holds_grids(&self, column: usize) -> bool {
        let columns = self.columns();
        columns.holds_grids(column) || (columns.puzzle.is_none() && column == 0)
    }

    fn holds_solutions(&self, column: usize) -> bool {
        self.columns().solutions.contains(&column)
    }

    /// The column of the puzzles, unless they have none or a column for each cell.
    pub fn puzzle_column(&self) -> Option<usize> {
        let columns = self.columns();
        if columns.groups.columns.is_empty() { columns.puzzle } else { None }
    }

    /// The columns of [`ReadOptions::keep`](super::ReadOptions::keep).
    pub fn kept(&self) -> &'a [usize] {
        &self.input.schema.wanted.carried
    }

    /// Every column of a record with its name as it was, and then any [`LATE_MEMBERS`].
    pub fn all_columns(&mut self) -> Vec<(usize, String)> {
        self.wanted.carries_all = true;
        self.rewrite();
        let columns = self.columns();
        let has_only_puzzles = columns.own.len() == 1 + columns.below.iter().len();
        let name = |column: usize| match columns.names.get(column) {
            Some(name) => name.clone(),
            None if column == 0 && has_only_puzzles => "puzzle".to_owned(),
            None => columns.name(column),
        };
        let mut all = Vec::from_iter(columns.own.iter().map(|&column| (column, name(column))));
        if self.input.form().has_members {
            all.push((LATE_MEMBERS, String::new()));
        }
        all
    }

    /// Makes each record carry its field of `column`, and says which of its fields that is.
    pub fn carry(&mut self, column: usize) -> usize {
        let carried = &mut self.wanted.carried;
        carried.iter().position(|&known| known == column).unwrap_or_else(|| {
            carried.push(column);
            carried.len() - 1
        })
    }

    /// Makes each batch of a Parquet or NumPy file pass on `column` as an array, and says which.
    pub fn pass(&mut self, column: usize) -> usize {
        self.wanted.passed.push(column);
        self.wanted.passed.len() - 1
    }

    /// Says that the output stands for the input, so that what it lacks of that is a loss.
    pub(crate) fn rewrite(&mut self) {
        self.wanted.is_rewritten = true;
    }

    /// Says that the output keeps the [envelope](super::Envelope), and asks for the end of that.
    pub(crate) fn keep_envelope(&mut self) -> SharedEnding {
        self.wanted.ending.insert(SharedEnding::default()).clone()
    }

    /// Says that the job rearranges each puzzle and its stored solutions, and no other field.
    pub fn move_cells(&mut self) {
        self.wanted.moves_cells = true;
        self.keep_whole_records();
    }

    /// Makes each record keep its text and its stored solutions.
    pub fn keep_whole_records(&mut self) {
        self.wanted.whole_records = true;
    }
}
