//! Deciding a condition for some rows.
//!
//! A row passes, fails, or stays *open*. An open row is not dropped in silence: its count is taken
//! again, or it is reported as undecided, or it stops the run.

use std::cmp::Ordering;

use formats::records::{Value, Values};
use formats::writing::value_text;
use model::{Error, Status, Symbols, those};

use super::condition::{Condition, Doubt};
use super::row_set::RowSet;
use super::selection::{Columns, Test};
use super::side::{Known, Side, Stop};

/// Why a condition is not decided for a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Open {
    /// More solutions would have to be counted.
    CutOffByLimit,
    OutOfBudget,
    Doubt(Doubt),
    /// The input has a column with the name of one of ours, and by that the verdict is the other.
    TwoMeanings,
}

/// The rows that do not fail a test.
#[derive(Default)]
pub(crate) struct Sifted {
    pub passing: Vec<u32>,
    pub open: Vec<(u32, Open)>,
}

impl Test {
    /// Judges each of the `results` of `set`, whose outcomes were found with this `limit`.
    pub fn sift(&self, set: RowSet<'_>, limit: u64) -> Sifted {
        let sides = Sides::new(set, self.columns, limit);
        if self.namesakes.is_none()
            && let Some(passing) = self.passing_quickly(&sides, set.results)
        {
            return Sifted { passing, open: Vec::new() };
        }
        self.sift_slowly(set, limit)
    }

    /// The commonest conditions, in loops that ask nothing about types.
    fn passing_quickly(&self, sides: &Sides<'_>, rows: &[u32]) -> Option<Vec<u32>> {
        if sides.right.is_some() {
            return None;
        }
        if let Values::Statuses(statuses) = sides.left.values {
            let passes = Vec::from_iter(
                Status::ALL.iter().map(|status| self.holds_for(Value::Name(status.name()))),
            );
            return Some(those(rows, |row| passes[statuses[row] as usize]));
        }
        let holds = self.condition.test_of_counts()?;
        let counts = sides.left.exact_counts(rows)?;
        Some(those(rows, |row| holds(counts[row])))
    }

    pub(super) fn sift_slowly(&self, set: RowSet<'_>, limit: u64) -> Sifted {
        let sides = Sides::new(set, self.columns, limit);
        let namesakes = self.namesakes.map(|columns| Sides::new(set, columns, limit));
        let mut open = Vec::new();
        let passing = those(set.results, |row| {
            let mut verdict = sides.verdict(&self.condition, row);
            if let (Ok(holds), Some(namesakes)) = (verdict, &namesakes)
                && namesakes.verdict(&self.condition, row).unwrap_or(false) != holds
            {
                verdict = Err(Open::TwoMeanings);
            }
            if let Err(cause) = verdict {
                open.push((row as u32, cause));
            }
            verdict == Ok(true)
        });
        Sifted { passing, open }
    }

    /// The error for a `row` of `set` that stays open for this `cause`.
    #[cold]
    pub fn refusal(&self, set: RowSet<'_>, row: u32, cause: Open) -> Error {
        let row = row as usize;
        let text = |subject| {
            let value = Side::new(set, subject, u64::MAX).get(row).value(true);
            value_text(value, set.batch.symbols())
        };
        let Columns { left, right } = self.columns;
        let record = set.batch.record(set.steps.map_or(row, |steps| steps.records[row] as usize));
        let right_text = right.map_or_else(|| self.condition.value().to_owned(), text);
        let cause = match cause {
            Open::TwoMeanings => {
                let theirs = self.namesakes.expect("only a namesake has another meaning");
                let (ours, theirs) = if theirs.left == left {
                    (right, theirs.right)
                } else {
                    (Some(left), Some(theirs.left))
                };
                let (ours, theirs) = ours.zip(theirs).expect("one side differs");
                let name = ours.name();
                return record.error(format!(
                    "the input's column {name} has {:?} where ours has {:?}; write input_{name} or ninefold_{name}",
                    text(theirs),
                    text(ours)
                ));
            }
            Open::Doubt(Doubt::Comma) => format!(
                "comparing {:?} with {right_text:?}, a comma could be a decimal comma or one between thousands; write the numbers without",
                text(left)
            ),
            Open::Doubt(Doubt::Unordered) => format!(
                "{:?} and {right_text:?} have no order, since only one is a number or a grade; \
                 leave such records out with another condition, or put a word in quotes to compare as text",
                text(left)
            ),
            Open::CutOffByLimit | Open::OutOfBudget => {
                "a limit or a budget was reached before it could be decided".into()
            }
        };
        record.error(format!("condition {:?}: {cause}", self.condition.to_string()))
    }
}

struct Sides<'a> {
    left: Side<'a>,
    /// `None` if the right side is a value.
    right: Option<Side<'a>>,
    symbols: &'a Symbols,
}

impl<'a> Sides<'a> {
    fn new(set: RowSet<'a>, columns: Columns, limit: u64) -> Self {
        Self {
            left: Side::new(set, columns.left, limit),
            right: columns.right.map(|right| Side::new(set, right, limit)),
            symbols: set.batch.symbols(),
        }
    }

    #[inline(always)]
    fn verdict(&self, condition: &Condition, row: usize) -> Result<bool, Open> {
        let left = self.left.get(row);
        let right = self.right.as_ref().map(|side| side.get(row));
        // `braid=` asks for the empty fields, whatever the cause.
        let asks_for_empty = right.is_none() && condition.value().is_empty();
        if !asks_for_empty
            && (matches!(left, Known::Nothing) || matches!(right, Some(Known::Nothing)))
        {
            return Err(Open::OutOfBudget);
        }
        let left_value = left.value(right.map_or(asks_for_empty, Known::is_empty));
        let right_value = right.map(|right| right.value(left.is_empty()));
        let order =
            condition.compare(left_value, right_value, self.symbols).map_err(Open::Doubt)?;
        if let Known::AtLeast(_, stop) = left {
            check_settled(condition, order, Ordering::Greater, stop)?;
        }
        if let Some(Known::AtLeast(_, stop)) = right {
            check_settled(condition, order, Ordering::Less, stop)?;
        }
        Ok(condition.holds(order))
    }
}

/// Fails if the verdict could change as one side grows, which moves their `order` to `eventual`.
fn check_settled(
    condition: &Condition,
    order: Option<Ordering>,
    eventual: Ordering,
    stop: Stop,
) -> Result<(), Open> {
    let is_settled = match order {
        None => true,
        Some(Ordering::Equal) => condition.holds(order) == condition.holds(Some(eventual)),
        Some(order) => order == eventual,
    };
    match stop {
        _ if is_settled => Ok(()),
        Stop::Limit => Err(Open::CutOffByLimit),
        Stop::Budget => Err(Open::OutOfBudget),
    }
}

#[cfg(test)]
mod tests {
    use engine::SolveOptions;
    use formats::records::Batch;
    use model::{Layout, Puzzle};

    use crate::measures::{Column, MeasureOptions, Measurer, Plan, Subject, Test};

    #[test]
    fn the_quick_loops_pass_what_the_slow_one_passes() {
        let lines =
            ["1.....2..3.....4", "11..............", "1...............", "12..34.........."];
        let puzzles = lines.map(|line| line.parse::<Puzzle>().unwrap());
        let batch = Batch::of_puzzles(&Layout::sudoku(2, 2, &[]).unwrap(), puzzles.iter());
        let solve = SolveOptions { limit: u64::MAX, ..SolveOptions::default() };
        let plan =
            Plan::new(&[Column::Status], &[], &solve, &MeasureOptions::default(), None).unwrap();
        let mut measurer = Measurer::new(&plan).unwrap();
        let set = measurer.measure(&batch).unwrap();

        let mut passed = 0;
        for sign in ["=", "!=", "<", "<=", ">", ">="] {
            for (name, value) in
                [("clues", "2"), ("solutions", "12"), ("guesses", "0"), ("status", "multiple")]
            {
                let condition = format!("{name}{sign}{value}").parse().unwrap();
                let Ok(test) = Test::new(&condition, None, Subject::find) else { continue };
                let quickly =
                    test.passing_quickly(&super::Sides::new(set, test.columns, u64::MAX), set.rows);
                assert_eq!(
                    quickly.as_ref(),
                    Some(&test.sift_slowly(set, u64::MAX).passing),
                    "{condition}"
                );
                passed += quickly.unwrap().len();
            }
        }
        // Each row meets three of the six signs for a count, and one of the two for a status.
        assert_eq!(passed, 4 * (3 * 3 + 1));
    }
}
