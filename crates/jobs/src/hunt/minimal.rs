//! Every minimal puzzle among the clues of a unique one.
//!
//! The unique subsets form a tree in which clues are taken out in the order of their cells. A clue
//! that is needed stays so in every smaller subset, so only those that were redundant in the parent
//! are tested again. The walk is depth first, which bounds its memory, but takes thousands of nodes at
//! once, which keeps the planes full.

use engine::{SolveOptions, Solver};
use model::{Layout, OutcomeList, Puzzle, PuzzleList, Result, Status};
use rayon::prelude::*;

use super::clue_set::Clues;

/// The tests of one step, and those of them that one thread takes at once.
const STEP: usize = 1 << 14;
const SHARE: usize = 1 << 11;
/// A walk whose results must wait for their turn pauses once it holds so many nodes or results.
const MOST_HELD: usize = 1 << 10;

/// A bit for each cell.
type Cells = u128;

/// A unique subset of the seed's clues.
#[derive(Clone, Copy)]
struct Node {
    given: Cells,
    /// The clues that may be redundant, and come after the last that was taken out.
    later: Cells,
    /// Those that may be redundant, and are for other branches to take out.
    earlier: Cells,
}

impl Node {
    /// A leaf is seldom minimal, so its earlier clues are tested one at a time.
    fn to_test(self) -> Cells {
        if self.later != 0 { self.later } else { 1 << self.earlier.ilog2() }
    }
}

pub(super) struct Walk {
    seed: Clues,
    stack: Vec<Node>,
    /// The solves that it may still take.
    budget: u64,
    /// The minimal puzzles that nobody has taken yet.
    pub found: Vec<Clues>,
}

fn cells_of(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

impl Walk {
    /// `seed` must be unique.
    pub fn new(seed: Clues, budget: u64) -> Self {
        let given = (0..81).filter(|&cell| seed[cell] != 0).map(|cell| 1 << cell).sum();
        let stack = vec![Node { given, later: given, earlier: 0 }];
        Self { seed, stack, budget, found: Vec::new() }
    }

    pub fn is_complete(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn has_ended(&self) -> bool {
        self.is_complete() || self.budget == 0
    }

    /// Walks on for a moment. `options` have a limit of one solution.
    pub fn advance(
        &mut self,
        is_next: bool,
        options: &SolveOptions,
        solver: &mut Solver,
    ) -> Result<()> {
        let mut done = 0;
        while !self.has_ended() && done < 4 * STEP {
            if !is_next && self.stack.len().max(self.found.len()) > MOST_HELD {
                break;
            }
            done += self.step(options, solver)?;
        }
        Ok(())
    }

    /// Takes the newest nodes through their tests, and returns how many tests that was.
    fn step(&mut self, options: &SolveOptions, solver: &mut Solver) -> Result<usize> {
        let mut nodes = Vec::new();
        let mut tests = Vec::new();
        while tests.len() < self.budget.min(STEP as u64) as usize
            && let Some(node) = self.stack.pop()
        {
            tests.extend(cells_of(node.to_test()).map(|cell| (node.given, cell)));
            nodes.push(node);
        }
        self.budget = self.budget.saturating_sub(tests.len() as u64);

        let verdicts = if tests.len() <= SHARE {
            self.are_redundant(&tests, solver)?
        } else {
            let test =
                |share: &[_]| self.are_redundant(share, &mut Solver::new(options)?.without_notes());
            tests.par_chunks(SHARE).map(test).collect::<Result<Vec<_>>>()?.concat()
        };
        let mut verdicts = verdicts.into_iter();
        for node in nodes {
            let tested = cells_of(node.to_test()).zip(verdicts.by_ref());
            self.follow(
                node,
                tested.map(|(cell, is_redundant)| Cells::from(is_redundant) << cell).sum(),
            );
        }
        Ok(tests.len())
    }

    /// A clue is redundant if no solution has another value in its place.
    fn are_redundant(&self, tests: &[(Cells, usize)], solver: &mut Solver) -> Result<Vec<bool>> {
        let mut list = PuzzleList::new(Layout::classic());
        for alike in tests.chunk_by(|a, b| a.0 == b.0) {
            let mut puzzle = Puzzle::classic(self.subset(alike[0].0));
            for &(_, cell) in alike {
                puzzle.negate(cell);
                list.push(1, &puzzle);
                puzzle.end_negation(true);
            }
        }
        let mut outcomes = OutcomeList::new();
        outcomes.reset(tests.len(), 81, false);
        solver.solve_rows(&list, &Vec::from_iter(0..tests.len() as u32), &mut outcomes)?;
        Ok(outcomes.statuses.iter().map(|&status| status == Status::Unsolvable).collect())
    }

    /// Goes on from a node, of whose tested clues these were `redundant`.
    fn follow(&mut self, node: Node, redundant: Cells) {
        if redundant == 0 {
            self.visit(Node { later: 0, earlier: node.earlier & !node.to_test(), ..node });
        } else if node.later != 0 {
            for cell in cells_of(redundant) {
                let before = redundant & ((1 << cell) - 1);
                self.visit(Node {
                    given: node.given ^ 1 << cell,
                    later: redundant ^ before ^ 1 << cell,
                    earlier: node.earlier | before,
                });
            }
        }
    }

    fn visit(&mut self, node: Node) {
        if node.later | node.earlier == 0 {
            self.found.push(self.subset(node.given));
        } else {
            self.stack.push(node);
        }
    }

    fn subset(&self, given: Cells) -> Clues {
        let mut clues = [0; 81];
        cells_of(given).for_each(|cell| clues[cell] = self.seed[cell]);
        clues
    }
}
