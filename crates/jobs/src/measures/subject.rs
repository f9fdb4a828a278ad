//! Finding the column that a user named.

use formats::input::Request;
use model::{Result, nearest_name};

use super::Column;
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
    /// Where both have the name, ours wins, and the input's has `input_` before it. A name with
    /// `ninefold_` before it is ours, unless the input has just that one.
    pub fn find(name: &str, request: Option<&mut Request<'_>>) -> Result<Self> {
        if let Ok(ours) = name.parse() {
            return Ok(Self::Ours(ours));
        }
        let bare = name.strip_prefix("ninefold_").unwrap_or(name);
        let ours = bare.parse().map(Self::Ours);
        let Some(request) = request else { return ours };
        let mut wanted = name;
        let mut found = request.find(wanted);
        if let (Err(_), Some(stripped)) = (&found, name.strip_prefix("input_")) {
            wanted = stripped;
            found = request.find(wanted);
        }
        // Of two errors, the one that can suggest a spelling helps more.
        let is_like_ours = nearest_name(bare, Column::ALL.iter().map(|own| own.name())).is_some();
        match found {
            Ok(column) => Ok(Self::Field(request.carry(column))),
            Err(error) if ours.is_err() && (request.has_name_like(wanted) || !is_like_ours) => {
                Err(error)
            }
            Err(_) => ours,
        }
    }

    /// As [`find`](Self::find) where rows are steps, whose columns win over all others.
    pub fn find_beside_steps(name: &str, request: Option<&mut Request<'_>>) -> Result<Self> {
        let unknown = match name.parse() {
            Ok(column) => return Ok(Self::Step(column)),
            Err(unknown) => unknown,
        };
        let is_like_one =
            nearest_name(name, StepColumn::ALL.iter().map(|own| own.name())).is_some();
        Self::find(name, request).map_err(|error| if is_like_one { unknown } else { error })
    }

    pub fn ours(self) -> Option<Column> {
        if let Self::Ours(column) = self { Some(column) } else { None }
    }

    pub fn step(self) -> Option<StepColumn> {
        if let Self::Step(column) = self { Some(column) } else { None }
    }

    /// A field has its name from the input.
    pub fn name(self) -> &'static str {
        self.ours().map(Column::name).or(self.step().map(StepColumn::name)).unwrap_or_default()
    }

    pub fn value_type(self) -> ColumnType {
        let ours = self.ours().map(Column::value_type).or(self.step().map(StepColumn::value_type));
        ours.unwrap_or(ColumnType::Text)
    }
}
