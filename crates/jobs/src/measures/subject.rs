//! Finding the column that a user named.

use model::{Error, Result};

use super::Column;
use super::measure::ColumnType;
use super::steps::StepColumn;
use crate::Corpus;

/// One of our columns, of a puzzle or of a step, or a field that the input's records carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Ours(Column),
    Step(StepColumn),
    Field(usize),
}

impl Subject {
    /// Where both have the name, ours wins, and the input's has `input_` before it. But a column
    /// that came later than that rule leaves the input its name, and has `ninefold_` before it.
    pub fn find(name: &str, corpus: Option<&mut Corpus>) -> Result<Self> {
        let ours = name.strip_prefix("ninefold_").unwrap_or(name).parse::<Column>();
        let wins = name.parse().is_ok_and(|ours: Column| ours <= Column::Effort);
        let Some(corpus) = corpus.filter(|_| !wins) else { return ours.map(Self::Ours) };
        let found = corpus
            .find_column(name)
            .or_else(|error| corpus.find_column(name.strip_prefix("input_").ok_or(error)?));
        match (found, ours) {
            (Ok(column), _) => Ok(Self::Field(corpus.carry(column))),
            (Err(error), Err(unknown)) if suggests(&error) || !suggests(&unknown) => Err(error),
            (_, ours) => ours.map(Self::Ours),
        }
    }

    /// The same where rows are steps, whose columns win over all others.
    pub fn find_beside_steps(name: &str, corpus: Option<&mut Corpus>) -> Result<Self> {
        name.parse().map(Self::Step).or_else(|unknown| {
            Self::find(name, corpus)
                .map_err(|error| if suggests(&unknown) { unknown } else { error })
        })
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

fn suggests(error: &Error) -> bool {
    error.to_string().contains("did you mean")
}
