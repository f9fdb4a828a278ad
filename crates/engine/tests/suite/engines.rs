//! Every vector back end against the general engine.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use corpora::{
    ANTI_KING, EASY, HARD, MINIMAL, MULTIPLE, PENCILMARKS, SIDE_6, SPARSE, UNSOLVABLE, VERY_HARD,
};
use engine::Solver;
use model::{Candidates, Layout, Outcome, Puzzle, Status, Variant};
use proptest::prelude::*;
use vector::Backend;

use crate::agreement::*;
use crate::checker::solves;
use crate::support::*;

/// Puzzles of every kind, with what the general engine makes of them.
static MIXED: LazyLock<Vec<(Puzzle, Outcome)>> = LazyLock::new(|| {
    let mut all: Vec<Puzzle> =
        [EASY, MINIMAL, SPARSE, HARD, MULTIPLE, UNSOLVABLE, VERY_HARD, SIDE_6]
            .iter()
            .flat_map(|corpus| puzzles(corpus, 4))
            .collect();
    let full = engine::solve(&all[0]).solution.unwrap().to_string();
    let clashes =
        [1, 8, 10, 72].map(|cell| format!("1{}1{}", ".".repeat(cell - 1), ".".repeat(80 - cell)));
    all.extend(
        [".".repeat(81), "1".repeat(81), full]
            .iter()
            .chain(&clashes)
            .map(|line| line.parse().unwrap()),
    );
    all.iter().cloned().zip(solved(&all, &options("default", Backend::General, 2))).collect()
});

#[test]
fn the_corpora_get_their_statuses_and_sound_solutions() {
    for (corpus, status) in [
        (MINIMAL, Status::Unique),
        (HARD, Status::Unique),
        (MULTIPLE, Status::Multiple),
        (UNSOLVABLE, Status::Unsolvable),
    ] {
        let puzzles = puzzles(corpus, 700);
        for (puzzle, outcome) in puzzles.iter().zip(assert_agree(&puzzles, "default", 2, None)) {
            assert_eq!(outcome.status, status);
            let is_sound = outcome
                .solution
                .is_some_and(|grid| solves(&puzzle.to_string(), &grid.to_string(), (3, 3)));
            assert_eq!(is_sound, status != Status::Unsolvable, "{puzzle}");
        }
    }
}

#[test]
fn every_combination_of_rules_agrees() {
    let puzzles: Vec<Puzzle> = [MINIMAL, HARD, UNSOLVABLE, MULTIPLE]
        .iter()
        .flat_map(|corpus| puzzles(corpus, 6))
        .collect();
    // The later ones are costly or include some of the others, so they come one at a time.
    let (rules, branchings) = (rules(), branchings());
    let (combined, apart) = rules[1..].split_at(6);
    for chosen in 0..1 << combined.len() {
        let bits = (0..combined.len()).filter(|bit| chosen >> bit & 1 == 1);
        let names: String = bits.map(|bit| format!("+{}", combined[bit])).collect();
        for (index, extra) in ["naked-singles", apart[chosen % apart.len()]].iter().enumerate() {
            let branching = &branchings[(chosen + 2 * index) % branchings.len()];
            assert_agree(&puzzles, &format!("{extra}{names}/{branching}"), 2, Some(25));
        }
    }
}

#[test]
fn the_spelling_of_default_is_a_strategy_like_any_other() {
    let (puzzles, spelling) = (puzzles(HARD, 40), model::Strategy::default().to_string());
    let guesses = |strategy: &str| -> u64 {
        let outcomes = assert_agree(&puzzles, strategy, 2, None);
        assert!(outcomes.iter().all(|outcome| outcome.status == Status::Unique));
        outcomes.iter().map(|outcome| outcome.counters.guesses).sum()
    };
    assert_eq!(guesses(&spelling), guesses("default"));
    assert!(guesses(&spelling.replace("/tuned", "/fewest")) > guesses("default"));
    assert!(guesses("hidden-singles/tuned") > guesses("default"));
    guesses(&model::Strategy::default_without_pairs().to_string());
    guesses("hidden-singles+locked-candidates+locked-subsets+root-naked-pairs/tuned");
}

#[test]
fn default_needs_no_guess_where_its_promised_rules_need_none() {
    let puzzles = puzzles(MINIMAL, 3000);
    let promised = "hidden-singles+locked-candidates+locked-subsets+naked-pairs/fewest";
    let promised = solved(&puzzles, &options(promised, Backend::General, 2));
    let default = solved(&puzzles, &options("default", Backend::Auto, 2));
    let mut without_guess = (0..3000).filter(|&at| promised[at].counters.guesses == 0).peekable();
    assert!(without_guess.peek().is_some());
    assert!(without_guess.all(|at| default[at].counters.guesses == 0));
}

#[test]
fn sparse_clues_with_a_hidden_contradiction_go_to_sat_early() {
    // The digits 1 to 5 have four cells between them in the middle box.
    let mut clues = [0; 81];
    for (value, cells) in (1..).zip([[27, 3], [28, 12], [29, 21], [33, 57], [34, 66]]) {
        cells.into_iter().for_each(|cell| clues[cell] = value);
    }
    let puzzle = Puzzle::new(Layout::classic(), &clues).unwrap();
    let copies = Vec::from_iter((0..64).map(|stream| puzzle.shuffled(None, 1, stream).0));
    let options = options("naked-singles/tuned", Backend::Auto, 2);
    let outcomes = engine::solve_batch(&copies, &options).unwrap();
    assert!(outcomes.iter().all(|outcome| outcome.status == Status::Unsolvable));
    assert_eq!(outcomes.iter().map(|outcome| outcome.counters.guesses).max(), Some(20_000));
}

#[test]
fn a_heavy_tail_goes_to_sat() {
    // Six cells of the last row share five digits. No rule sees that, and the few candidates
    // of the first band keep the search busy elsewhere.
    let digits = |cell: usize| -> Candidates {
        let own = |shift: usize| ((cell % 9 + cell / 9 * 3 + cell / 27 + shift) % 9 + 1) as u8;
        match cell {
            72.. if cell % 3 != 2 => (1..=5).collect(),
            ..27 => [0, 1, 3, 5].map(own).into_iter().collect(),
            _ => (1..=9).collect(),
        }
    };
    let layout = Layout::sudoku(3, 3, &[Variant::AntiKing]).unwrap();
    let puzzle = [Puzzle::from_candidates(&layout, &Vec::from_iter((0..81).map(digits))).unwrap()];
    let outcome = &engine::solve_batch(&puzzle, &options("default", Backend::Auto, 2)).unwrap()[0];
    assert_eq!(
        (outcome.status, outcome.handed_over, outcome.counters.guesses),
        (Status::Unsolvable, true, 200_000)
    );
    assert!(outcome.note.as_deref().unwrap().contains("SAT"));
}

#[test]
fn default_branches_by_the_kind_of_puzzle_even_in_one_batch() {
    let as_pencilmarks = |puzzle: Puzzle| {
        let cells = Vec::from_iter((0..81).map(|cell| puzzle.candidates(cell)));
        Puzzle::from_candidates(Layout::classic(), &cells).unwrap()
    };
    let with_clues = puzzles(HARD, 20);
    let sparse = puzzles(PENCILMARKS, 20);
    let layout = Layout::sudoku(3, 3, &[Variant::AntiKing]).unwrap();
    let on_variant = |puzzle: Puzzle| Puzzle::new(&layout, puzzle.clues().values()).unwrap();
    let variant = Vec::from_iter(puzzles(ANTI_KING, 50).into_iter().map(on_variant));

    let plainly = |puzzles, strategy| solved(puzzles, &options(strategy, Backend::General, 2));
    let expected = [
        plainly(&with_clues, "default"),
        plainly(&sparse, "default/degree"),
        plainly(&variant, "default/fewest"),
    ];
    assert!(expected[2].iter().any(|outcome| outcome.counters.guesses > 256));
    let mixed =
        [with_clues.iter().cloned().map(as_pencilmarks).collect(), sparse.clone(), variant.clone()];
    for backend in vector_backends().into_iter().chain([Backend::General]) {
        let outcomes = solved(&mixed.concat(), &options("default", backend, 2));
        assert_eq!(outcomes, expected.concat(), "{backend}");
    }
}

#[test]
fn sat_agrees_with_the_search() {
    let (puzzles, expected): (Vec<Puzzle>, Vec<Outcome>) = MIXED.iter().cloned().unzip();
    for ((puzzle, expected), outcome) in
        puzzles.iter().zip(expected).zip(solved(&puzzles, &options("sat", Backend::Auto, 2)))
    {
        assert_eq!((outcome.status, outcome.solutions), (expected.status, expected.solutions));
        assert_eq!(outcome.solution.is_some(), expected.solutions > 0);
        assert!(outcome.solution.is_none_or(|grid| puzzle.is_solved_by(&grid)));
    }
}

#[test]
fn giving_up_happens_just_before_the_guess_that_is_one_too_many() {
    let puzzle = puzzles(VERY_HARD, 1);
    let needed = assert_agree(&puzzle, "default", 2, None)[0].counters.guesses;
    assert_eq!(assert_agree(&puzzle, "default", 2, Some(needed))[0].status, Status::Unique);
    let cut = &assert_agree(&puzzle, "default", 2, Some(needed - 1))[0];
    assert_eq!((cut.status, cut.counters.guesses), (Status::GaveUp, needed - 1));
}

#[test]
fn a_hard_puzzle_among_easy_ones_gets_the_largest_share_of_time() {
    let by_guesses = |puzzle: &Puzzle| engine::solve(puzzle).counters.guesses;
    let hard = puzzles(VERY_HARD, 1000).into_iter().max_by_key(by_guesses).unwrap();
    // In the last place, it is among the searches that the planes leave undone.
    for place in [321, 999] {
        let mut mixed = puzzles(EASY, 1000);
        mixed[place] = hard.clone();
        for backend in vector_backends() {
            let mut solver = Solver::new(&options("default", backend, 2)).unwrap();
            let outcomes = solver.solve(&mixed).unwrap();
            assert_eq!((0..1000).max_by_key(|&index| outcomes[index].nanos), Some(place));
        }
    }
}

#[test]
fn solutions_are_listed_in_the_same_order_everywhere() {
    let listed = |backend| {
        let mut all = Vec::new();
        let mut solver = Solver::new(&options("default", backend, 300)).unwrap();
        solver
            .for_each_solution(&puzzles(MULTIPLE, 1)[0], |grid, counters| {
                all.push((grid, counters));
                ControlFlow::Continue(())
            })
            .unwrap();
        all
    };
    let expected = listed(Backend::General);
    assert_eq!(
        expected.iter().map(|(grid, _)| grid).collect::<std::collections::HashSet<_>>().len(),
        300
    );
    vector_backends().into_iter().for_each(|backend| assert_eq!(listed(backend), expected));
}

/// Sizes around each back end's lanes, its slots, and the count at which it starts slicing.
fn batch_size() -> impl Strategy<Value = usize> {
    (prop::sample::select(vec![1_usize, 4, 8, 16, 48, 96, 128, 192, 256, 512, 1024]), 0..3_usize)
        .prop_map(|(size, nudge)| size + nudge - 1)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn an_outcome_does_not_depend_on_its_lane_or_its_neighbours(
        picks in batch_size().prop_flat_map(|size| prop::collection::vec(0..MIXED.len(), size)),
    ) {
        let (puzzles, expected): (Vec<_>, Vec<_>) = picks.iter().map(|&pick| MIXED[pick].clone()).unzip();
        for backend in vector_backends() {
            prop_assert_eq!(&solved(&puzzles, &options("default", backend, 2)), &expected);
        }
    }

    /// Thinned-out candidates reach the dead ends that a kernel most easily misses.
    #[test]
    fn random_pencilmarks_agree(
        cells in prop::collection::vec((0..512_u32, 0..512_u32, 0..12_u8), 81),
        strategy in prop::sample::select(vec!["default", "locked", "crook", "groups", "locked-candidates+naked-pairs/degree", "locked-subsets/pair"]),
    ) {
        let solution = MIXED[0].1.solution.as_ref().unwrap().values();
        let marks = |(&(a, b, luck), &value): (&(u32, u32, u8), &u8)| {
            let random: Candidates = (1..=9).filter(|digit| (a & b) >> (digit - 1) & 1 == 1).collect();
            if luck == 0 && random.len() > 1 { random } else { random | Candidates::only(value) }
        };
        let puzzle = Puzzle::from_candidates(Layout::classic(), &cells.iter().zip(solution).map(marks).collect::<Vec<_>>()).unwrap();
        let copies: Vec<Puzzle> = (0..200).map(|stream| puzzle.shuffled(None, 0, stream).0).collect();
        assert_agree(&copies, strategy, 3, Some(30));
    }
}
