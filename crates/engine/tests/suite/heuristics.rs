//! Rules and branchings of a user's own.

use corpora::{HARD, MINIMAL, MULTIPLE, UNSOLVABLE};
use engine::Solver;
use model::{Branching, Candidates, Outcome, Position, Puzzle, Rule, Split, Status, Strategy};
use vector::Backend;

use crate::support::*;

/// Locked candidates where a box has a value in one row only: a part of the built-in rule.
struct Pointing(&'static str);

impl Rule for Pointing {
    fn name(&self) -> &str {
        self.0
    }

    fn apply(&self, position: &mut Position<'_>) {
        for (row, stack, value) in (0..243).map(|at| (at / 27, at / 9 % 3, at as u8 % 9 + 1)) {
            let rest_of_box = (0..9)
                .map(|at| (row / 3 * 3 + at / 3) * 9 + stack * 3 + at % 3)
                .filter(|cell| cell / 9 != row);
            if rest_of_box.into_iter().all(|cell| !position.candidates(cell).contains(value)) {
                for column in (0..9).filter(|column| column / 3 != stack) {
                    position.remove(row * 9 + column, Candidates::only(value));
                }
            }
        }
    }
}

struct Own(fn(&Position<'_>) -> Split);

impl Branching for Own {
    fn name(&self) -> &str {
        "own"
    }

    fn split(&self, position: &Position<'_>) -> Split {
        self.0(position)
    }
}

fn fewest(position: &Position<'_>) -> Split {
    let cell = position.open_cells().min_by_key(|&cell| position.candidates(cell).len()).unwrap();
    Split::cell(cell, position.candidates(cell).smallest())
}

/// Neither side need fix a cell.
fn halves(position: &Position<'_>) -> Split {
    let cell = position.open_cells().last().unwrap();
    let own = position.candidates(cell);
    Split::cell(cell, own.iter().take(own.len() / 2).collect())
}

fn named(text: &str) -> Strategy {
    text.parse().unwrap()
}

fn mixed() -> Vec<Puzzle> {
    let corpora = [HARD, MINIMAL, MULTIPLE, UNSOLVABLE];
    corpora.iter().flat_map(|corpus| puzzles(corpus, 30)).collect()
}

/// Checks that each vector back end runs `strategy` with the general engine's outcomes.
#[track_caller]
fn on_every_engine(puzzles: &[Puzzle], strategy: Strategy) -> Vec<Outcome> {
    let mut options = options("locked", Backend::General, 2);
    options.strategy = strategy;
    let expected = solved(puzzles, &options);
    for backend in vector_backends() {
        options.backend = backend;
        let mut solver = Solver::new(&options).unwrap();
        assert_eq!(Vec::from_iter(solver.solve(puzzles).unwrap().iter().map(untimed)), expected);
        assert!(solver.backends_used().contains(&backend));
    }
    expected
}

#[test]
fn own_parts_run_on_the_planes_with_the_counts_of_the_general_engine() {
    let puzzles = mixed();
    let locked = on_every_engine(&puzzles, named("locked"));
    assert_eq!(
        on_every_engine(&puzzles, named("locked/first").with_branching(Own(fewest))),
        locked
    );
    assert_ne!(on_every_engine(&puzzles, named("locked").with_branching(Own(halves))), locked);
    assert_ne!(
        on_every_engine(&puzzles, named("singles").with_rule(Pointing("pointing"))),
        on_every_engine(&puzzles, named("singles"))
    );
}

#[test]
fn an_own_rule_may_have_the_name_of_a_built_in_one() {
    let (puzzles, own) = (mixed(), named("locked").with_rule(Pointing("xy-wing")));
    assert_eq!(own.to_string(), "hidden-singles+locked-candidates+xy-wing/fewest");
    assert_eq!(on_every_engine(&puzzles, own), on_every_engine(&puzzles, named("locked")));
}

#[test]
fn a_split_that_removes_nothing_gives_up_instead_of_hanging() {
    let idle = named("singles").with_branching(Own(|_| Split::cell(0, Candidates::NONE)));
    let outcomes = on_every_engine(&puzzles(HARD, 100), idle);
    assert!(outcomes.iter().all(|outcome| outcome.status == Status::GaveUp));
}
