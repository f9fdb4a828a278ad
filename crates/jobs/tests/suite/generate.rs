//! Making puzzles.

use engine::SolveOptions;
use jobs::GenerateOptions;
use model::{Layout, Outcome, Puzzle, Status};
use proptest::prelude::*;
use vector::Backend;

use crate::seeded::seeded;

fn without_each_clue(puzzle: &Puzzle) -> Vec<Puzzle> {
    let clues = puzzle.clues().values();
    let without = |gone: usize| {
        (0..clues.len()).map(|cell| if cell == gone { 0 } else { clues[cell] }).collect::<Vec<u8>>()
    };
    (0..clues.len())
        .filter(|&cell| clues[cell] != 0)
        .map(|cell| Puzzle::new(puzzle.layout(), &without(cell)).unwrap())
        .collect()
}

fn solved_plainly(puzzles: &[Puzzle]) -> Vec<Outcome> {
    let options = SolveOptions { backend: Backend::General, ..SolveOptions::default() };
    engine::solve_batch(puzzles, &options).unwrap()
}

fn check_one((height, width): (usize, usize), seed: u64) {
    let layout = Layout::sudoku(height, width, &[]).unwrap();
    let wanted = GenerateOptions { layout, seed, ..GenerateOptions::default() };
    let mut all = Vec::new();
    let keep = |one| {
        all.push(one);
        Ok(())
    };
    assert_eq!(jobs::generate(1, &wanted, keep).unwrap(), 1);
    let made = all.remove(0);
    let outcome = solved_plainly(std::slice::from_ref(&made.puzzle)).remove(0);
    assert_eq!((outcome.status, outcome.solution), (Status::Unique, Some(made.solution)));
    assert!(height * width > 9 || !made.may_not_be_minimal);
    if !made.may_not_be_minimal {
        let outcomes = solved_plainly(&without_each_clue(&made.puzzle));
        assert_eq!(outcomes.len(), made.puzzle.clue_count());
        assert!(outcomes.iter().all(|outcome| outcome.status == Status::Multiple));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn small_puzzles_are_unique_and_minimal(seed: u64) {
        [(2, 2), (2, 3), (3, 3)].into_iter().for_each(|boxes| check_one(boxes, seed));
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn large_puzzles_are_unique_and_say_if_they_may_not_be_minimal(seed: u64) {
        [(3, 4), (4, 4)].into_iter().for_each(|boxes| check_one(boxes, seed));
    }
}
