//! Which one or two more clues make a puzzle unique, with few calls of the solver.
//!
//! Three things settle a candidate without a test of its own:
//!
//! - The rules remove it, so it leaves no solution.
//! - Two known solutions both fit it, so it is not unique. Every test that has a solution adds one
//!   to those, so the tests go in waves, each of which settles much of what is left.
//! - All solutions are known, because there were few enough to list. Then a pair is unique if just
//!   one fits.

use std::collections::HashSet;
use std::ops::ControlFlow;

use engine::{SolveOptions, Solver, narrow};
use model::{Candidates, Layout, OutcomeList, Puzzle, PuzzleList, Result, Status};

use super::clue_set::{Clue, ClueSet, Clues};

/// So few candidates are quicker to test than to prune.
const FEW: usize = 8;
/// The tests of a wave are this far apart, so that their solutions differ.
const STRIDE: usize = 283;
/// The tests of a first wave, for each question about one clue. Each wave doubles them.
const FIRST_TESTS: usize = 16;
/// Listing may take one guess for so many open pairs.
const PAIRS_PER_GUESS: usize = 8;
/// A longer search would start again on the planes, which list slowly.
const MOST_LISTING_GUESSES: usize = 4096;

/// A puzzle, and the clues of which one or two are to be added.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub base: Clues,
    pub allowed: ClueSet,
    pub adds_two: bool,
}

impl Question {
    /// About how many puzzles it asks about.
    pub fn candidates(&self) -> usize {
        let clues = self.allowed.len();
        if self.adds_two { clues * clues / 2 } else { clues }
    }
}

/// One thread's means of answering questions.
pub(super) struct Prober {
    solver: Solver,
    options: SolveOptions,
    tests: PuzzleList,
    /// For each test, its inquiry and its clues.
    asked: Vec<(usize, Addition)>,
    outcomes: OutcomeList,
}

/// The clues that are added, with the lower first. A single one stands twice.
type Addition = [Clue; 2];

impl Prober {
    pub fn new(options: &SolveOptions) -> Result<Self> {
        Ok(Self {
            solver: Solver::new(options)?.without_notes(),
            options: options.clone(),
            tests: PuzzleList::new(Layout::classic()),
            asked: Vec::new(),
            outcomes: OutcomeList::new(),
        })
    }

    /// For each question, the unique puzzles that answer it, in the order of their added clues.
    pub fn answer(&mut self, questions: &[Question]) -> Result<Vec<Vec<Clues>>> {
        Ok(self.settle(questions)?.iter_mut().map(Inquiry::puzzles).collect())
    }

    /// For each question about one clue, the clues that leave several solutions.
    pub fn ambiguous(&mut self, questions: &[Question]) -> Result<Vec<ClueSet>> {
        let ambiguous = |inquiry: Inquiry| {
            let mut solvable = inquiry.branches[0].fitting;
            inquiry.unique.iter().for_each(|&[clue, _]| solvable.remove(clue));
            solvable
        };
        Ok(self.settle(questions)?.into_iter().map(ambiguous).collect())
    }

    fn settle(&mut self, questions: &[Question]) -> Result<Vec<Inquiry>> {
        let mut inquiries = Vec::from_iter(questions.iter().map(Inquiry::new));
        for wave in 0.. {
            // By now, a base with very many solutions has fewer pairs left to pay for a list.
            if wave == 1 {
                for inquiry in &mut inquiries {
                    inquiry.list_solutions(&self.options)?;
                }
            }
            if self.test(&mut inquiries, wave)? == 0 {
                break;
            }
        }
        Ok(inquiries)
    }

    /// Tests some of the open candidates of each inquiry, and returns how many that was.
    fn test(&mut self, inquiries: &mut [Inquiry], wave: usize) -> Result<usize> {
        self.asked.clear();
        for (index, inquiry) in inquiries.iter_mut().enumerate() {
            inquiry.pick(wave, &mut |addition| self.asked.push((index, addition)));
        }
        self.tests.clear();
        let mut asked = self.asked.iter();
        let count = self.tests.push_clues(1, self.asked.len(), |clues| {
            let &(index, addition) = asked.next()?;
            clues[..81].copy_from_slice(&inquiries[index].base);
            addition.iter().for_each(|clue| clue.add_to(clues));
            // The count serves only the counters.
            Some(0)
        });
        self.outcomes.reset(count, 81, inquiries.iter().any(|inquiry| !inquiry.is_small));
        self.solver.solve_rows(
            &self.tests,
            &Vec::from_iter(0..count as u32),
            &mut self.outcomes,
        )?;

        for (row, &(index, addition)) in self.asked.iter().enumerate() {
            if self.outcomes.statuses[row] == Status::Unique {
                inquiries[index].unique.push(addition);
            }
            if let Some(solution) = self.outcomes.solution(row)
                && !inquiries[index].is_small
            {
                inquiries[index].learn(solution);
            }
        }
        Ok(count)
    }
}

/// What is known of one question.
struct Inquiry {
    base: Clues,
    /// With two clues to add: those that may come first. Each pair stands in the branches of both.
    firsts: Option<ClueSet>,
    /// By first clue, or else just one.
    branches: Vec<Branch>,
    solutions: HashSet<ClueSet>,
    unique: Vec<Addition>,
    /// Where the next test is picked.
    cursor: usize,
    /// Whether it has too few candidates for solutions to be worth keeping.
    is_small: bool,
}

/// The candidates for the last clue.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// Those that are not settled.
    open: ClueSet,
    /// Those that a known solution fits.
    fitting: ClueSet,
}

impl Branch {
    fn new(open: ClueSet) -> Self {
        Self { open, fitting: ClueSet::default() }
    }

    #[inline]
    fn learn(&mut self, solution: ClueSet) {
        self.open = self.open - (self.fitting & solution);
        self.fitting = self.fitting | solution;
    }
}

/// Those of `allowed` that may leave a solution beside `clues`.
pub(super) fn possible(clues: &Clues, allowed: ClueSet) -> ClueSet {
    if allowed.len() > FEW {
        return narrow(clues)
            .map_or(ClueSet::default(), |cells| ClueSet::of_candidates(&cells) & allowed);
    }
    let mut left = allowed;
    let mut taken = (usize::MAX, Candidates::NONE);
    for clue in allowed.iter() {
        if taken.0 != clue.cell() {
            let peers = Layout::classic().peers(clue.cell());
            taken = (clue.cell(), peers.map(|peer| clues[peer]).collect());
        }
        if taken.1.contains(clue.value()) {
            left.remove(clue);
        }
    }
    left
}

impl Inquiry {
    fn new(question: &Question) -> Self {
        let &Question { base, allowed, adds_two } = question;
        let open = possible(&base, allowed);
        let mut branches = vec![Branch::new(open)];
        if adds_two {
            branches = vec![Branch::default(); Clue::COUNT];
            for first in open.iter() {
                let seconds =
                    possible(&with(base, [first; 2]), open - ClueSet::of_cell(first.cell()));
                branches[first.index()] = Branch::new(seconds);
            }
        }
        Self {
            base,
            firsts: adds_two.then_some(open),
            branches,
            solutions: HashSet::new(),
            unique: Vec::new(),
            cursor: 0,
            is_small: open.len() <= FEW,
        }
    }

    fn learn(&mut self, solution: &[u8]) {
        let solution = ClueSet::of_values(solution);
        if !self.solutions.insert(solution) {
            return;
        }
        match self.firsts {
            Some(firsts) => (firsts & solution)
                .iter()
                .for_each(|first| self.branches[first.index()].learn(solution)),
            None => self.branches[0].learn(solution),
        }
    }

    /// Takes this wave's tests out of the open candidates.
    fn pick(&mut self, wave: usize, test: &mut impl FnMut(Addition)) {
        if self.is_small && self.firsts.is_none() {
            return std::mem::take(&mut self.branches[0].open)
                .iter()
                .for_each(|clue| test([clue; 2]));
        }
        let Some(firsts) = self.firsts else {
            for _ in 0..FIRST_TESTS << wave.min(10) {
                let Some(clue) = self.take_next(0) else { break };
                test([clue; 2]);
            }
            return;
        };
        for first in firsts.iter() {
            let mut wanted = 1 << (wave / 2).min(10);
            while wanted > 0
                && let Some(second) = self.take_next(first.index())
            {
                let mirrored = &mut self.branches[second.index()].open;
                if mirrored.contains(first) {
                    mirrored.remove(first);
                    test([first.min(second), first.max(second)]);
                    wanted -= 1;
                }
            }
        }
    }

    fn take_next(&mut self, branch: usize) -> Option<Clue> {
        self.cursor = (self.cursor + STRIDE) % Clue::COUNT;
        let open = &mut self.branches[branch].open;
        let clue = open.first_from(self.cursor)?;
        open.remove(clue);
        Some(clue)
    }

    /// Settles all pairs, if listing the base's solutions is quicker than testing those would be.
    fn list_solutions(&mut self, options: &SolveOptions) -> Result<()> {
        let Some(firsts) = self.firsts else { return Ok(()) };
        let open_pairs = self.branches.iter().map(|branch| branch.open.len()).sum::<usize>() / 2;
        let max_guesses = Some((open_pairs / PAIRS_PER_GUESS).min(MOST_LISTING_GUESSES) as u64);
        let mut solver =
            Solver::new(&SolveOptions { limit: u64::MAX, max_guesses, ..options.clone() })?;
        let mut all = Vec::new();
        let outcome = solver.for_each_solution(&Puzzle::classic(self.base), |solution, _| {
            all.push(solution);
            ControlFlow::Continue(())
        })?;
        // A part of the list is too much alike to settle much.
        if !outcome.ran_to_end() {
            return Ok(());
        }
        all.iter().for_each(|solution| self.learn(solution.values()));
        for first in firsts.iter() {
            let Branch { open, fitting } = std::mem::take(&mut self.branches[first.index()]);
            self.unique
                .extend((open & fitting).iter().map(|last| [first.min(last), first.max(last)]));
        }
        Ok(())
    }

    fn puzzles(&mut self) -> Vec<Clues> {
        self.unique.sort_unstable();
        self.unique.dedup();
        self.unique.iter().map(|&addition| with(self.base, addition)).collect()
    }
}

pub(super) fn with(mut clues: Clues, addition: Addition) -> Clues {
    addition.iter().for_each(|clue| clue.add_to(&mut clues));
    clues
}
