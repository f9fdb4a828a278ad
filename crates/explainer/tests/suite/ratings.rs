//! The ratings in the fixture come from running Sudoku Explainer 1.2.1 on puzzles of ours.

use explainer::{Bound, Resources};
use model::Cancel;

use crate::rows::rows;

#[test]
fn a_whole_path_gives_the_three_ratings_of_the_original() {
    let rows = rows(include_str!("../fixtures/explainer.csv"));
    assert_eq!(rows.len(), 73);
    let resources =
        Resources { budget: u64::MAX, cancel: &Cancel::default(), needs_reasons: false };
    for row in rows {
        let exact = |column: &str| Bound {
            tenths: row[column].replace('.', "").parse().unwrap(),
            is_exact: true,
        };
        let ours = explainer::rate(&row["puzzle"].parse().unwrap(), resources, &|_| false);
        assert_eq!([ours.all, ours.pearl, ours.diamond], ["er", "ep", "ed"].map(exact), "{row:?}");
    }
}
