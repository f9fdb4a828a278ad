//! The fields of the `se` columns. They share one walk along each puzzle's path, which ends as soon
//! as the plan's [`Goal`] is met.

use explainer::{Ratings, Resources, rate};
use formats::records::Measured;
use formats::writing::tenths_text;
use model::Result;

use super::columns::Column;
use super::goal::{Aspect, Goal};
use super::measure::Puzzles;

/// The ratings of one batch, which are found when the first column asks for them.
#[derive(Default)]
pub(super) struct Explained {
    /// An item for each record. Later columns ask for the same records, or fewer.
    ratings: Option<Vec<Option<Ratings>>>,
}

impl Explained {
    /// A field for each of `puzzles`.
    pub fn fields(
        &mut self,
        aspect: Aspect,
        goal: &Goal,
        puzzles: &Puzzles<'_>,
    ) -> Result<Vec<Measured>> {
        let by_record = self.ratings.get_or_insert_with(|| rate_all(puzzles, goal));
        puzzles.solve.cancel.check()?;
        let is_full = |row: u32| !puzzles.batch.list.clues.get(row as usize).contains(&0);
        let field_of = |&row: &u32| match &by_record[row as usize] {
            Some(_) if aspect == Aspect::Technique && is_full(row) => {
                Measured::Undefined("the grid is already full")
            }
            Some(ratings) => field(aspect, goal, ratings),
            None => Measured::Undefined("the puzzle is not a classic 9x9"),
        };
        Ok(puzzles.rows.iter().map(field_of).collect())
    }
}

/// An item for each record of the batch, with ratings for the classic ones among `puzzles`.
fn rate_all(puzzles: &Puzzles<'_>, goal: &Goal) -> Vec<Option<Ratings>> {
    let resources = Resources {
        budget: puzzles.options.rating_budget,
        cancel: &puzzles.solve.cancel,
        needs_reasons: false,
    };
    let mut by_record = vec![None; puzzles.batch.len()];
    for &row in puzzles.rows {
        let puzzle = puzzles.batch.list.get(row as usize);
        if puzzle.layout().is_classic() {
            by_record[row as usize] = Some(rate(&puzzle, resources, &|known| goal.is_met(known)));
        }
    }
    by_record
}

/// If the walk stopped early, the field holds a lower bound. That is enough for the conditions, and
/// no row shows it, or the goal would not have been met.
fn field(aspect: Aspect, goal: &Goal, ratings: &Ratings) -> Measured {
    let tenths = aspect.bound(ratings).tenths;
    if ratings.is_cut_short && goal.lacks(aspect, ratings) {
        let rating = match aspect {
            Aspect::Hardest | Aspect::Technique => Column::Se,
            Aspect::Pearl => Column::SePearl,
            Aspect::Diamond => Column::SeDiamond,
        };
        let least = tenths_text(tenths);
        return Measured::Unknown(format!(
            "the rating budget ran out: {rating} is at least {least}"
        ));
    }
    if aspect != Aspect::Technique {
        return Measured::Tenths(tenths);
    }
    match ratings.technique {
        Some(technique) => Measured::Name(technique.name()),
        None => Measured::Undefined("no technique of the scale solves the puzzle"),
    }
}
