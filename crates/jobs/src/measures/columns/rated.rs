//! What the columns `te_depth`, `braid` and `bxb` share.

use engine::{Rated, Rating, rate};
use formats::records::Measured;
use model::Result;

use crate::measures::measure::Puzzles;

/// A field for each of `puzzles`. Notes call the rating by `name`.
pub(super) fn ratings(rating: Rating, name: &str, puzzles: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let budget = puzzles.options.rating_budget;
    let rated = rate(rating, &puzzles.to_vec(), &puzzles.solutions(), budget, puzzles.solve)?;
    let if_any = if rating == Rating::Depth { "" } else { ", if it exists," };
    let measured = |rated| match rated {
        Rated::Exactly(value) => Measured::Count(value as u64),
        Rated::Undefined => Measured::PastScale("the puzzle needs deeper trial and error"),
        Rated::TooLarge => Measured::Unknown(format!("{name}: singles leave too many candidates")),
        Rated::AtLeast(bound) => Measured::Unknown(format!(
            "the rating budget ran out: {name}{if_any} is at least {bound}"
        )),
    };
    Ok(rated.into_iter().map(measured).collect())
}
