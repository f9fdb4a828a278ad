//! One thread's solvers, and the puzzles that it is working on.

use engine::{SolveOptions, Solver};
use model::{Grade, Grid, Puzzle, Random, Result, Strategy};

use super::options::GenerateOptions;
use crate::measures::{Measurer, Plan};

/// Past this many cells a minimal puzzle is nearly always graded `search`.
const LARGE: usize = 100;

/// A puzzle in the making. It is unique at all times.
#[derive(Clone)]
pub(super) struct Draft {
    pub puzzle: Puzzle,
    pub solution: Grid,
    pub random: Random,
    /// What it has cost, in the units of the budget.
    pub work: u64,
    pub grade: Option<Grade>,
    pub may_not_be_minimal: bool,
    /// Whether it fails a condition.
    pub is_rejected: bool,
}

impl Draft {
    pub fn new(puzzle: Puzzle, solution: Grid, random: Random, work: u64) -> Self {
        Self {
            puzzle,
            solution,
            random,
            work,
            grade: None,
            may_not_be_minimal: false,
            is_rejected: false,
        }
    }
}

pub(super) struct Solvers<'a> {
    pub options: &'a GenerateOptions,
    pub orbits: Vec<Vec<usize>>,
    /// Finds the first solution of `locked`.
    pub first: Solver,
    /// Answers whether a puzzle has a solution.
    pub any: Solver,
    /// Answers whether it has just one.
    pub unique: Solver,
    /// Whether `unique` admits only puzzles of the wanted grade or an easier one.
    pub is_graded_as_it_goes: bool,
    /// Counts the guesses of `locked`.
    pub rater: Solver,
    /// Tests the conditions, at this much work for each puzzle.
    pub judge: Option<(Measurer<'a>, u64)>,
}

impl<'a> Solvers<'a> {
    pub fn new(options: &'a GenerateOptions, conditions: &'a Plan) -> Result<Self> {
        let layout = &options.layout;
        let solver = |strategy: &Strategy, limit, max_guesses| {
            let (strategy, backend, cancel) =
                (strategy.clone(), options.backend, options.cancel.clone());
            Solver::new(&SolveOptions {
                strategy,
                limit,
                max_guesses,
                backend,
                cancel,
                ..SolveOptions::default()
            })
            .map(Solver::without_notes)
        };
        // Which tests give up must not change when `default` does, so they use a fixed strategy.
        let tester = Strategy::locked();
        // A classic test never gives up, and only its verdict matters.
        // The quickest rules lose their way on very few clues, which only `allow_multiple` reaches.
        let quickest = &match layout.is_classic() {
            true if options.allow_multiple => Strategy::default(),
            true => Strategy::quickest(),
            false => tester.clone(),
        };
        let patience = match layout.cells() {
            _ if layout.is_classic() => None,
            ..=144 => Some(20_000),
            cells => Some(200_000 / cells as u64),
        };
        let rules_of_grade =
            options.grade.filter(|_| layout.cells() > LARGE).and_then(Strategy::of_grade);
        Ok(Self {
            options,
            orbits: options.orbits(),
            first: solver(&tester, 1, patience)?,
            any: solver(quickest, 1, patience)?,
            unique: match &rules_of_grade {
                Some(rules) => solver(rules, 2, Some(0))?,
                None => solver(quickest, 2, patience)?,
            },
            is_graded_as_it_goes: rules_of_grade.is_some(),
            judge: (!options.conditions.is_empty())
                .then_some((Measurer::new(conditions)?, conditions.cost())),
            rater: solver(
                &tester,
                2,
                options.hardness.map(|mean| mean.saturating_mul(100).max(1000)),
            )?,
        })
    }
}

/// What one test adds to a draft's work. A classic one costs about the same every time.
#[inline]
pub(super) fn cost(puzzle: &Puzzle, guesses: u64) -> u64 {
    match puzzle.as_classic() {
        Some(_) => 1,
        None => (1 + guesses) * (puzzle.layout().cells() as u64 / 4).max(8),
    }
}
