//! Finding the column that a user named.

use formats::input::Request;
use model::{Error, Result, nearest_name};

use super::columns::Column;
use super::measure::ColumnType;
use super::steps::StepColumn;

/// One of our columns, of a puzzle or of a step, or a field that the input's records carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Ours(Column),
    Step(StepColumn),
    Field(usize),
    /// The solution, or else the status: all that a format without columns shows.
    Answer,
}

impl Subject {
    /// Finds `name` among a puzzle's columns and those of the input, if there is one.
    ///
    /// If both have the name, it means ours, and `input_NAME` means the input's. `ninefold_NAME`
    /// means ours too, unless the input has a column of exactly that name.
    pub fn find(name: &str, request: Option<&mut Request<'_>>) -> Result<Self> {
        if let Ok(ours) = name.parse() {
            return Ok(Self::Ours(ours));
        }
        let our_name = name.strip_prefix("ninefold_").unwrap_or(name);
        let ours = our_name.parse().map(Self::Ours);
        let Some(request) = request else { return ours };

        let mut input_name = name;
        let mut found = request.find(input_name);
        if found.is_err()
            && let Some(stripped) = name.strip_prefix("input_")
        {
            input_name = stripped;
            found = request.find(input_name);
        }
        let not_in_input = match found {
            Ok(column) => return Ok(Self::Field(request.carry(column))),
            Err(error) => error,
        };
        let not_ours = match ours {
            Ok(subject) => return Ok(subject),
            Err(error) => error,
        };
        // Of the two errors, the one that can suggest a spelling helps more.
        let is_like_ours =
            nearest_name(our_name, Column::ALL.iter().map(|column| column.name())).is_some();
        Err(match not_in_input {
            error if request.has_name_like(input_name) => error,
            _ if is_like_ours => not_ours,
            Error::Content { file, line, cause } => {
                let ours = Vec::from_iter(Column::ALL.iter().map(|column| column.name()));
                let cause = cause.and(format!("; ninefold's own are {}", ours.join(", ")));
                Error::Content { file, line, cause }
            }
            error => error,
        })
    }

    /// Finds `name` among the columns of a step, and else as [`find`](Self::find) does.
    pub fn find_beside_steps(name: &str, request: Option<&mut Request<'_>>) -> Result<Self> {
        let is_inputs =
            request.as_ref().is_some_and(|request| request.find_namesake(name).is_some());
        let our_name =
            if is_inputs { name } else { name.strip_prefix("ninefold_").unwrap_or(name) };
        let not_of_steps = match our_name.parse() {
            Ok(column) => return Ok(Self::Step(column)),
            Err(error) => error,
        };
        let is_like_one =
            nearest_name(name, StepColumn::ALL.iter().map(|column| column.name())).is_some();
        Self::find(name, request).map_err(|error| if is_like_one { not_of_steps } else { error })
    }

    /// The input's column of this `name`, if that is how the user called this one of ours. Otherwise
    /// it is this one.
    pub fn namesake(self, name: &str, request: &mut Request<'_>) -> Self {
        match request.find_namesake(name) {
            Some(column) if name == self.name() => Self::Field(request.carry(column)),
            _ => self,
        }
    }

    pub fn ours(self) -> Option<Column> {
        if let Self::Ours(column) = self { Some(column) } else { None }
    }

    pub fn step(self) -> Option<StepColumn> {
        if let Self::Step(column) = self { Some(column) } else { None }
    }

    /// The name of one of our columns. It is empty for a field, whose name the input has.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours(column) => column.name(),
            Self::Step(column) => column.name(),
            Self::Field(_) | Self::Answer => "",
        }
    }

    pub fn value_type(self) -> ColumnType {
        match self {
            Self::Ours(column) => column.value_type(),
            Self::Step(column) => column.value_type(),
            Self::Field(_) | Self::Answer => ColumnType::Text,
        }
    }
}

/// Replaces `columns` with those that `find` gives for `names`, or adds to them if the first name
/// starts with `+`.
pub(crate) fn selected<T: PartialEq>(
    columns: &mut Vec<T>,
    names: &[impl AsRef<str>],
    find: impl Fn(&str) -> Result<T>,
) -> Result<()> {
    if names.first().is_some_and(|name| !name.as_ref().starts_with('+')) {
        columns.clear();
    }
    for name in names {
        let name = name.as_ref().trim().trim_start_matches('+');
        let column = find(name)?;
        if columns.contains(&column) {
            return Err(Error::invalid(format!("the column {name} would appear twice")));
        }
        columns.push(column);
    }
    Ok(())
}
