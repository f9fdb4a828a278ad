//! What the columns of Sudoku Explainer's rating share: one walk along each puzzle's path, which
//! ends as soon as the rows and the conditions have what they need.

use explainer::{Bound, Ratings, Resources, rate};
use formats::records::{Measured, Value};
use formats::writing::tenths_text;
use model::Result;

use super::Column;
use super::measure::{BatchMeasure, Puzzles, Scope, Source};
use super::selection::Test;
use super::subject::Subject;

const NOT_CLASSIC: &str = "the puzzle is not a classic 9x9";

pub(super) const fn source(function: fn(&Puzzles<'_>) -> Result<Vec<Measured>>) -> Source {
    Source::Batch(BatchMeasure { cost: 128, scope: Scope::Unique, function })
}

impl Column {
    /// Whether it comes of Sudoku Explainer's path.
    pub(crate) fn is_explained(self) -> bool {
        (Self::Se..=Self::SeTechnique).contains(&self)
    }
}

/// The rating that must be exact for `column` to be.
fn bound_of(column: Column, ratings: &Ratings) -> Bound {
    match column {
        Column::SePearl => ratings.pearl,
        Column::SeDiamond => ratings.diamond,
        _ => ratings.all,
    }
}

/// How much of the ratings a plan needs.
#[derive(Default)]
pub(super) struct Goal {
    exact: Vec<Column>,
    thresholds: Vec<Threshold>,
}

/// A condition that has one verdict for every rating from some point up.
struct Threshold {
    column: Column,
    holds: [bool; 256],
    settled_from: u8,
}

impl Threshold {
    fn verdict(&self, ratings: &Ratings) -> Option<bool> {
        let Bound { tenths, is_exact } = bound_of(self.column, ratings);
        (is_exact || tenths >= self.settled_from).then_some(self.holds[usize::from(tenths)])
    }
}

impl Goal {
    pub fn new(shown: &[Column], tests: &[Test]) -> Self {
        let mut goal = Self { exact: shown.to_vec(), ..Self::default() };
        for test in tests {
            match test.subject {
                Subject::Ours(column) if column.is_explained() && test.is_against_a_number() => {
                    let holds =
                        std::array::from_fn(|tenths| test.holds_for(Value::Tenths(tenths as u8)));
                    let last_other = holds.iter().rposition(|&verdict| verdict != holds[255]);
                    let settled_from = last_other.map_or(0, |tenths| tenths as u8 + 1);
                    goal.thresholds.push(Threshold { column, holds, settled_from });
                }
                _ => goal.exact.extend(test.columns()),
            }
        }
        goal.exact.retain(|column| column.is_explained());
        goal
    }

    fn is_met(&self, ratings: &Ratings) -> bool {
        let verdicts = || self.thresholds.iter().map(|threshold| threshold.verdict(ratings));
        verdicts().any(|verdict| verdict == Some(false))
            || verdicts().all(|verdict| verdict.is_some())
                && self.exact.iter().all(|&column| bound_of(column, ratings).is_exact)
    }

    /// Whether more is wanted of `column` than a lower bound.
    fn lacks(&self, column: Column, ratings: &Ratings) -> bool {
        let is_open = |test: &Threshold| test.column == column && test.verdict(ratings).is_none();
        !bound_of(column, ratings).is_exact
            && (self.exact.contains(&column) || self.thresholds.iter().any(is_open))
    }
}

/// Where a lower bound decides every condition, and no row shows it, it stands for the rating.
pub(super) fn column(column: Column, batch: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let rated = batch.ratings.get_or_init(|| rate_all(batch));
    batch.solve.cancel.check()?;
    let measured = |&row: &u32| {
        let Some(ratings) = &rated[row as usize] else { return Measured::Undefined(NOT_CLASSIC) };
        let tenths = bound_of(column, ratings).tenths;
        match column {
            _ if ratings.is_cut_short && batch.goal.lacks(column, ratings) => {
                let name = if column == Column::SeTechnique { Column::Se } else { column };
                let least = tenths_text(tenths);
                Measured::Unknown(format!("the rating budget ran out: {name} is at least {least}"))
            }
            Column::SeTechnique => ratings.technique.map_or(
                Measured::Undefined("no technique of the scale solves the puzzle"),
                |technique| Measured::Name(technique.name()),
            ),
            _ => Measured::Tenths(tenths),
        }
    };
    Ok(batch.rows.iter().map(measured).collect())
}

/// An item for each record. Later columns ask for the same records, or fewer.
fn rate_all(batch: &Puzzles<'_>) -> Vec<Option<Ratings>> {
    let (budget, cancel) = (batch.options.rating_budget, &batch.solve.cancel);
    let resources = Resources { budget, cancel, needs_reasons: false };
    let mut rated = vec![None; batch.batch.len()];
    for row in batch.rows.iter().map(|&row| row as usize) {
        let puzzle = batch.batch.list.get(row);
        rated[row] = puzzle
            .layout()
            .is_classic()
            .then(|| rate(&puzzle, resources, &|known| batch.goal.is_met(known)));
    }
    rated
}
