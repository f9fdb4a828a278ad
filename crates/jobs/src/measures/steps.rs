//! The steps of some puzzles, as columns with a row for each step.

use explainer::{Action, End, Path, Resources, Words};
use formats::records::{Fields, Measured, Notation, Values};
use formats::writing::tenths_text;
use model::{Puzzle, Symbols, named_enum};

use super::measure::ColumnType;

named_enum! {
    /// A column of the rows that [`Steps`](crate::Steps) writes. `grid` and `candidates` are optional.
    pub enum StepColumn as "column" {
        Step = "step",
        Technique = "technique",
        Rating = "rating",
        Places = "places",
        Removes = "removes",
        Reason = "reason",
        Grid = "grid",
        Candidates = "candidates",
    }
}

impl StepColumn {
    /// What it holds, in a line.
    pub fn help(self) -> &'static str {
        match self {
            Self::Step => "the step's number, from 1",
            Self::Technique => "its technique, such as xy-wing",
            Self::Rating => "its rating on Sudoku Explainer's scale, such as 4.2",
            Self::Places => "the candidate that it places, such as r1c2=3",
            Self::Removes => {
                "the candidates that it removes, but for those that a placement implies"
            }
            Self::Reason => "why, in a sentence",
            Self::Grid => "optional: the grid before the step",
            Self::Candidates => "optional: the candidates before the step, as 729 pencilmarks",
        }
    }

    /// What kind of value it holds.
    pub(super) fn value_type(self) -> ColumnType {
        match self {
            Self::Step => ColumnType::Count,
            Self::Technique => ColumnType::Name,
            Self::Rating => ColumnType::Real,
            Self::Grid => ColumnType::Grid,
            Self::Places | Self::Removes | Self::Reason | Self::Candidates => ColumnType::Text,
        }
    }

    /// Whether its fields are written out as text, which is done only if the column is wanted.
    fn is_spelt_out(self) -> bool {
        matches!(self.value_type(), ColumnType::Text | ColumnType::Grid)
    }
}

/// The steps of some records, in order.
#[derive(Default)]
pub(crate) struct StepList {
    /// The record of each step.
    pub records: Vec<u32>,
    numbers: Vec<u64>,
    techniques: Vec<Measured>,
    ratings: Vec<Measured>,
    /// The columns of text that are wanted.
    texts: Vec<(StepColumn, Fields)>,
    scratch: Vec<u8>,
}

impl StepList {
    /// An empty list that will have at least the `wanted` columns.
    pub fn new(wanted: &[StepColumn]) -> Self {
        let mut list = Self::default();
        for &column in StepColumn::ALL {
            if column.is_spelt_out() && wanted.contains(&column) {
                list.texts.push((column, Fields::default()));
            }
        }
        list
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.numbers.clear();
        self.techniques.clear();
        self.ratings.clear();
        self.texts.iter_mut().for_each(|(_, fields)| fields.clear());
    }

    pub(super) fn values(&self, column: StepColumn) -> Values<'_> {
        match column {
            StepColumn::Step => Values::Counts(&self.numbers),
            StepColumn::Technique => Values::Measured(&self.techniques),
            StepColumn::Rating => Values::Measured(&self.ratings),
            _ => Values::Texts(self.text(column).expect("the column was wanted")),
        }
    }

    fn text(&self, wanted: StepColumn) -> Option<&Fields> {
        self.texts.iter().find(|(column, _)| *column == wanted).map(|(_, fields)| fields)
    }

    /// Adds the steps of a classic puzzle with one solution, or for a hint those up to the first
    /// placement. The error says why they end before that.
    pub fn add(
        &mut self,
        (record, puzzle): (u32, &Puzzle),
        symbols: &Symbols,
        resources: Resources<'_>,
        is_hint: bool,
    ) -> Result<(), String> {
        let needs_reasons = self.text(StepColumn::Reason).is_some();
        let mut path = Path::new(puzzle, Resources { needs_reasons, ..resources });
        let mut grid = puzzle.clues().values().to_vec();
        let digits = symbols.alphabet().first_chunk().expect("the puzzle has nine values");
        for number in 1.. {
            let step = match path.next_step(&|_| true) {
                Ok(step) => step,
                Err(end) => return check_solved(end, number),
            };
            let placed = match step.action {
                Action::Place(candidate) => Some(candidate),
                _ => None,
            };
            self.records.push(record);
            self.numbers.push(number);
            self.techniques.push(Measured::Name(step.technique.name()));
            self.ratings.push(Measured::Tenths(step.rating));
            self.push_texts(|column, text| {
                let mut words = Words { text, symbols: digits };
                match column {
                    StepColumn::Places => words.candidates(placed.as_slice()),
                    StepColumn::Removes => words.candidates(step.removals()),
                    StepColumn::Reason => words.reason(&step, &path.board),
                    StepColumn::Grid => symbols.write_grid(&grid, words.text),
                    StepColumn::Candidates => words.pencilmarks(&grid, &path.board),
                    StepColumn::Step | StepColumn::Technique | StepColumn::Rating => {}
                }
            });
            path.apply(&step);
            if let Some(candidate) = placed {
                grid[usize::from(candidate / 9)] = (candidate % 9) as u8 + 1;
                if is_hint {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Adds the text that `write` gives to each column that is spelt out.
    fn push_texts(&mut self, write: impl Fn(StepColumn, &mut Vec<u8>)) {
        for (column, fields) in &mut self.texts {
            self.scratch.clear();
            write(*column, &mut self.scratch);
            fields.push(&self.scratch, Notation::Text);
        }
    }
}

/// The error says why a path has no step with this `number`, unless the puzzle is solved.
fn check_solved(end: End, number: u64) -> Result<(), String> {
    match end {
        End::Solved => Ok(()),
        End::Stuck => Err(format!("no technique of the scale gives step {number}")),
        End::Spent(least) | End::Declined(least) => {
            let least = tenths_text(least);
            Err(format!(
                "the rating budget ran out at step {number}, which is rated {least} or more"
            ))
        }
    }
}
