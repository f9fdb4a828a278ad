//! Handing over after any number of guesses, which no option can ask for.

use corpora::HARD;
use engine::{search_alone_with_patience, search_with_patience};
use model::Puzzle;
use proptest::prelude::*;
use vector::Backend;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_back_end_hands_over_at_the_same_guess_as_the_general_engine(
        count in prop::sample::select(vec![1, 3, 520]),
        fewer in 0..4_usize,
        strategy in prop::sample::select(vec!["default", "crook", "fish/degree", "naked-singles/pair"]),
        limit in 1..300_u64,
        patience in 1..60_u64,
    ) {
        let thinned = |line: &String| line.replacen(|cell| cell != '.', ".", fewer).parse().unwrap();
        let puzzles: Vec<Puzzle> =
            lines(HARD).iter().cycle().skip(patience as usize).take(count).map(thinned).collect();
        let limit = if count > 3 { 1 + limit % 3 } else { limit };
        let search = |backend| search_with_patience(&puzzles, &options(strategy, backend, limit), patience);
        let expected = search(Backend::General);
        prop_assert_eq!(expected.len(), count);
        // Patience is the number of guesses since the last solution.
        prop_assert!(expected.iter().all(|outcome| outcome.counters.guesses <= patience * (outcome.solutions + 1)));
        if count > 3 && patience <= 20 {
            prop_assert!(expected.iter().any(|outcome| outcome.handed_over));
        }
        for backend in vector_backends() {
            prop_assert_eq!(&search(backend), &expected, "{}", backend);
            if strategy == "default" {
                let alone = |puzzle| search_alone_with_patience(puzzle, &options(strategy, backend, limit), patience);
                prop_assert_eq!(&Vec::from_iter(puzzles.iter().map(alone)), &expected, "{} alone", backend);
            }
        }
    }
}
