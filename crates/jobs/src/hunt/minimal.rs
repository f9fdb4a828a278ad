//! Every minimal puzzle among the clues of a unique one.
//!
//! The unique subsets form a tree in which clues are taken out in the order of their cells. A clue
//! that is needed stays so in every smaller subset, so a node tests only the pairs among its redundant
//! clues, which gives those of its children. The walk is depth first, which bounds its memory, but
//! takes thousands of nodes at once, which keeps the planes full.

use engine::{SolveOptions, Solver};
use model::{Layout, OutcomeList, Puzzle, PuzzleList, Result, Status, Strategy};
use rayon::prelude::*;

use super::clue_set::Clues;

/// The solves of one step, and those of them that one thread takes at once.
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
    /// Its redundant clues that come after the last that was taken out. A leaf has none.
    later: Cells,
    /// The other clues that may be redundant, which are for other branches to take out.
    earlier: Cells,
}

/// Which of the `tested` clues are redundant among those that are `given`.
#[derive(Clone, Copy)]
struct Test {
    given: Cells,
    tested: Cells,
}

impl Node {
    fn add_tests(self, tests: &mut Vec<Test>) {
        if self.later == 0 {
            // A leaf is seldom minimal, so its earlier clues are tested one at a time.
            return tests.push(Test { given: self.given, tested: 1 << self.earlier.ilog2() });
        }
        let mut after = self.later;
        for cell in cells_of(self.later) {
            after ^= 1 << cell;
            tests.push(Test { given: self.given ^ 1 << cell, tested: after });
        }
    }
}

pub(super) struct Walk {
    seed: Clues,
    stack: Vec<Node>,
    has_begun: bool,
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
        Self { seed, stack: Vec::new(), has_begun: false, budget, found: Vec::new() }
    }

    pub fn is_complete(&self) -> bool {
        self.has_begun && self.stack.is_empty()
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
        if !std::mem::replace(&mut self.has_begun, true) {
            let given = (0..81).filter(|&cell| self.seed[cell] != 0).map(|cell| 1 << cell).sum();
            let later = self.redundant(&[Test { given, tested: given }], solver)?[0];
            self.budget = self.budget.saturating_sub(given.count_ones().into());
            self.visit(Node { given, later, earlier: 0 });
        }
        let mut done = 0;
        while !self.has_ended() && done < 4 * STEP {
            if !is_next && self.stack.len().max(self.found.len()) > MOST_HELD {
                break;
            }
            done += self.step(options, solver)?;
        }
        Ok(())
    }

    /// Takes the newest nodes through their tests, and returns how many solves that was.
    fn step(&mut self, options: &SolveOptions, solver: &mut Solver) -> Result<usize> {
        let mut nodes = Vec::new();
        let mut tests = Vec::new();
        let mut solves = 0;
        while solves < self.budget.min(STEP as u64) as usize
            && let Some(node) = self.stack.pop()
        {
            let first = tests.len();
            node.add_tests(&mut tests);
            solves +=
                tests[first..].iter().map(|test| test.tested.count_ones() as usize).sum::<usize>();
            nodes.push((node, first..tests.len()));
        }
        self.budget = self.budget.saturating_sub(solves as u64);

        let redundant = if solves <= SHARE {
            self.redundant(&tests, solver)?
        } else {
            let options = SolveOptions { strategy: Strategy::quickest(), ..options.clone() };
            let init = || Solver::new(&options).expect("the options are valid").without_notes();
            let shares = tests.par_chunks(tests.len().div_ceil(solves / SHARE));
            let answers = shares.map_init(init, |solver, share| self.redundant(share, solver));
            answers.collect::<Result<Vec<_>>>()?.concat()
        };
        // The first children go on top, since the branches that pass over no clue are rich in minimal puzzles.
        for (node, own) in nodes.into_iter().rev() {
            match (node.later, &redundant[own.clone()]) {
                (0, [0]) => {
                    self.visit(Node { earlier: node.earlier ^ tests[own.start].tested, ..node })
                }
                (0, _) => {}
                (_, later_by_child) => self.branch(node, later_by_child),
            }
        }
        Ok(solves)
    }

    /// The answer to each test. A clue is redundant if no solution has another value in its place.
    fn redundant(&self, tests: &[Test], solver: &mut Solver) -> Result<Vec<Cells>> {
        let mut list = PuzzleList::new(Layout::classic());
        for test in tests.iter().filter(|test| test.tested != 0) {
            let mut puzzle = Puzzle::classic(self.subset(test.given));
            for cell in cells_of(test.tested) {
                puzzle.negate(cell);
                list.push(1, &puzzle);
                puzzle.end_negation(true);
            }
        }
        let mut outcomes = OutcomeList::new();
        outcomes.reset(list.len(), 81, false);
        solver.solve_rows(&list, &Vec::from_iter(0..list.len() as u32), &mut outcomes)?;
        let mut statuses = outcomes.statuses.iter();
        let answer = |test: &Test| {
            let judged = cells_of(test.tested).zip(statuses.by_ref());
            judged.map(|(cell, &status)| Cells::from(status == Status::Unsolvable) << cell).sum()
        };
        Ok(tests.iter().map(answer).collect())
    }

    /// Visits the children of `node`, given the later clues that are redundant in each.
    fn branch(&mut self, node: Node, later_by_child: &[Cells]) {
        let cells = Vec::from_iter(cells_of(node.later));
        for (&cell, &later) in cells.iter().zip(later_by_child).rev() {
            // Two clues that can go together do so in either order.
            let siblings = cells.iter().zip(later_by_child);
            let before: Cells = siblings.map(|(other, theirs)| (theirs >> cell & 1) << other).sum();
            if later != 0 || before == 0 {
                self.visit(Node {
                    given: node.given ^ 1 << cell,
                    later,
                    earlier: node.earlier | before,
                });
            }
        }
    }

    fn visit(&mut self, node: Node) {
        if node.later.is_power_of_two() {
            self.visit(Node { given: node.given ^ node.later, later: 0, ..node });
        } else if node.later | node.earlier == 0 {
            self.found.push(self.subset(node.given));
        } else {
            self.stack.push(node);
        }
    }

    fn subset(&self, given: Cells) -> Clues {
        let bytes = given.to_le_bytes();
        std::array::from_fn(|cell| self.seed[cell] * (bytes[cell / 8] >> (cell % 8) & 1))
    }
}
