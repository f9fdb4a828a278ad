//! The steps of some puzzles, as columns with a row for each step.

use explainer::{Action, End, Path, Resources, Words};
use formats::records::{Fields, Measured, Notation, Values};
use formats::writing::tenths_text;
use model::{Puzzle, Symbols, named_enum};

use super::measure::ColumnType;

named_enum! {
    /// What there is to say of a step. The last two are optional.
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

    pub fn value_type(self) -> ColumnType {
        match self {
            Self::Step => ColumnType::Count,
            Self::Technique => ColumnType::Name,
            Self::Rating => ColumnType::Real,
            Self::Grid => ColumnType::Grid,
            _ => ColumnType::Text,
        }
    }
}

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
    pub fn new(wanted: &[StepColumn]) -> Self {
        let texts = StepColumn::ALL
            .iter()
            .filter(|column| **column >= StepColumn::Places && wanted.contains(column));
        let texts = texts.map(|&column| (column, Fields::default())).collect();
        let (records, numbers, techniques, ratings, scratch) = Default::default();
        Self { records, numbers, techniques, ratings, texts, scratch }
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
            _ => Values::Texts(
                &self.texts.iter().find(|(own, _)| *own == column).expect("it was wanted").1,
            ),
        }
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
        let needs_reasons = self.texts.iter().any(|(column, _)| *column == StepColumn::Reason);
        let mut path = Path::new(puzzle, Resources { needs_reasons, ..resources });
        let (mut grid, digits) = (puzzle.clues().values().to_vec(), symbols.alphabet());
        let digits = digits.first_chunk().expect("the puzzle has nine values");
        for number in 1.. {
            let step = match path.next_step(&|_| true) {
                Ok(step) => step,
                Err(End::Solved) => break,
                Err(End::Stuck) => {
                    return Err(format!("no technique of the scale gives step {number}"));
                }
                Err(End::Spent(least) | End::Declined(least)) => {
                    let least = tenths_text(least);
                    return Err(format!(
                        "the rating budget ran out at step {number}, which is rated {least} or more"
                    ));
                }
            };
            let placed =
                if let Action::Place(candidate) = step.action { Some(candidate) } else { None };
            self.records.push(record);
            self.numbers.push(number);
            self.techniques.push(Measured::Name(step.technique.name()));
            self.ratings.push(Measured::Tenths(step.rating));
            for (column, fields) in &mut self.texts {
                self.scratch.clear();
                let mut words = Words { text: &mut self.scratch, symbols: digits };
                match column {
                    StepColumn::Places => words.candidates(placed.as_slice()),
                    StepColumn::Removes => words.candidates(step.removals()),
                    StepColumn::Reason => words.reason(&step, &path.board),
                    StepColumn::Grid => symbols.write_grid(&grid, words.text),
                    _ => words.pencilmarks(&grid, &path.board),
                }
                fields.push(&self.scratch, Notation::Text);
            }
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
}
