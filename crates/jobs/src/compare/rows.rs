//! The rows that a comparison writes for each puzzle and strategy.

use formats::records::{FieldType, OwnedValues, Record, Value};
use formats::sink::Sheet;
use model::{Result, Status};

use super::measurement::Measurement;
use super::options::{CompareOptions, VERSION};
use super::row_column::RowColumn;

/// Rows on their way from a thread to the output.
#[derive(Default)]
pub(super) struct Rows {
    /// One row after another.
    values: OwnedValues,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.values.len() / RowColumn::ALL.len()
    }

    pub fn write_to(&self, sheet: &mut Sheet<'_>) -> Result<()> {
        let width = RowColumn::ALL.len();
        for row in 0..self.len() {
            sheet.push((0..width).map(|column| self.values.get(row * width + column)))?;
        }
        Ok(())
    }
}

/// Whose row it is.
enum Label {
    Strategy { name: String, spelling: String },
    OtherSolver { name: String },
}

/// Makes the rows of records. It holds the text that is the same for all of them.
pub(super) struct RowMaker<'a> {
    options: &'a CompareOptions,
    labels: Vec<Label>,
    /// Set if the limit's column holds text.
    limit_text: Option<String>,
}

/// What one row is about.
struct Row<'a> {
    record: Record<'a>,
    /// Empty if the record could not be read.
    puzzle: &'a str,
    result: &'a Measurement,
}

impl<'a> RowMaker<'a> {
    pub fn new(options: &'a CompareOptions) -> Self {
        let ours = options.strategies.iter().map(|strategy| Label::Strategy {
            name: strategy.name(),
            spelling: strategy.to_string(),
        });
        let others = options.others.iter().map(|name| Label::OtherSolver { name: name.clone() });
        let limit_text = match options.field_type(RowColumn::Limit) {
            FieldType::Text => Some(options.solve.limit.to_string()),
            _ => None,
        };
        Self { options, labels: ours.chain(others).collect(), limit_text }
    }

    /// Adds a row for each of the `results` on `record`: the strategies', then the other solvers'.
    pub fn add(&self, record: Record<'_>, results: &[&Measurement], rows: &mut Rows) {
        let puzzle = match record.puzzle() {
            Ok(puzzle) => record.batch.symbols().puzzle_text(puzzle),
            Err(_) => String::new(),
        };
        for (label, result) in self.labels.iter().zip(results) {
            let row = Row { record, puzzle: &puzzle, result };
            for &column in RowColumn::ALL {
                rows.values.push(match label {
                    Label::Strategy { name, spelling } => self.value(column, &row, name, spelling),
                    Label::OtherSolver { name } if is_known_of_other(column, result) => {
                        self.value(column, &row, name, "")
                    }
                    Label::OtherSolver { .. } => Value::Absent,
                });
            }
        }
    }

    fn value<'v>(
        &'v self,
        column: RowColumn,
        row: &Row<'v>,
        name: &'v str,
        spelling: &'v str,
    ) -> Value<'v> {
        let Row { record, puzzle, result } = *row;
        match column {
            RowColumn::File => Value::text(record.batch.file()),
            RowColumn::Line => Value::Count(record.line()),
            RowColumn::Puzzle => Value::text(puzzle),
            RowColumn::Strategy => Value::text(name),
            RowColumn::Status => Value::Name(result.status.name()),
            RowColumn::Solutions => Value::Count(result.solutions),
            RowColumn::Guesses => self.mean(result.counters.guesses),
            RowColumn::Backtracks => self.mean(result.counters.backtracks),
            RowColumn::Fills => self.mean(result.counters.fills),
            RowColumn::Depth => self.mean(result.counters.depth),
            RowColumn::Nanos => Value::Count(result.nanos / u64::from(self.options.runs())),
            RowColumn::Note => match record.puzzle() {
                Ok(_) => Value::text(result.note.as_deref().unwrap_or_default()),
                Err(cause) => Value::text(cause),
            },
            RowColumn::Spelling => Value::text(spelling),
            RowColumn::Limit => match &self.limit_text {
                Some(text) => Value::text(text),
                None => Value::Count(self.options.solve.limit),
            },
            RowColumn::Shuffles => Value::Count(self.options.shuffles.unwrap_or(0).into()),
            RowColumn::Version => Value::text(VERSION),
        }
    }

    /// A counter's mean over the symmetries, to four decimals. Without those, it is a whole number.
    fn mean(&self, sum: u64) -> Value<'static> {
        match self.options.shuffles {
            Some(shuffles) => Value::Real((sum as f64 * 1e4 / f64::from(shuffles)).round() / 1e4),
            None => Value::Count(sum),
        }
    }
}

/// Of another solver we know only its guesses. Where it has none, the status says why.
fn is_known_of_other(column: RowColumn, result: &Measurement) -> bool {
    let has_guesses = result.status == Status::Unique;
    match column {
        RowColumn::File
        | RowColumn::Line
        | RowColumn::Puzzle
        | RowColumn::Strategy
        | RowColumn::Note => true,
        RowColumn::Guesses => has_guesses,
        RowColumn::Status => !has_guesses,
        _ => false,
    }
}
