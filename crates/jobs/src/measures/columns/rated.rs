//! What the columns of ratings share.

use engine::{Rated, Rating, rate};
use formats::records::Measured;
use model::Result;

use super::measure::Puzzles;

pub(super) fn ratings(rating: Rating, name: &str, batch: &Puzzles<'_>) -> Result<Vec<Measured>> {
    let rated = rate(
        rating,
        &batch.puzzles(),
        &batch.solutions(),
        batch.options.rating_budget,
        batch.solve,
    )?;
    let if_any = if rating == Rating::Depth { "" } else { ", if it exists," };
    let measured = |rated| match rated {
        Rated::Exactly(value) => Measured::Count(value as u64),
        Rated::Undefined => Measured::Undefined("the puzzle needs deeper trial and error"),
        Rated::TooLarge => Measured::Unknown(format!("{name}: singles leave too many candidates")),
        Rated::AtLeast(bound) => Measured::Unknown(format!(
            "the rating budget ran out: {name}{if_any} is at least {bound}"
        )),
    };
    Ok(rated.into_iter().map(measured).collect())
}
