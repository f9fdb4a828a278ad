//! One thread's solvers.

use engine::{SolveOptions, Solver};
use model::{Layout, Result, Strategy};

use super::options::GenerateOptions;
use crate::measures::{Measurer, Plan};

/// Past this many cells a minimal puzzle is nearly always graded `search`.
const LARGE: usize = 100;

pub(super) struct Solvers<'a> {
    pub options: &'a GenerateOptions,
    /// The sets of cells that are clues or blanks together.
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
    /// Set if there are conditions.
    pub judge: Option<Judge<'a>>,
}

/// Tests puzzles against the conditions.
pub(super) struct Judge<'a> {
    pub measurer: Measurer<'a>,
    /// The work for each puzzle.
    pub cost: u64,
}

impl<'a> Solvers<'a> {
    pub fn new(options: &'a GenerateOptions, conditions: &'a Plan) -> Result<Self> {
        let solver = |strategy: Strategy, limit: u64, max_guesses: Option<u64>| -> Result<Solver> {
            let solve = SolveOptions { strategy, limit, max_guesses, ..options.solve_options() };
            Ok(Solver::new(&solve)?.without_notes())
        };
        let patience = patience(&options.layout);
        let rules_of_grade = match options.grade {
            Some(grade) if options.layout.cells() > LARGE => Strategy::of_grade(grade),
            _ => None,
        };
        let rater_patience = options.hardness.map(|mean| mean.saturating_mul(100).max(1000));
        Ok(Self {
            options,
            orbits: options.orbits(),
            first: solver(Strategy::locked(), 1, patience)?,
            any: solver(test_strategy(options), 1, patience)?,
            is_graded_as_it_goes: rules_of_grade.is_some(),
            unique: match rules_of_grade {
                Some(rules) => solver(rules, 2, Some(0))?,
                None => solver(test_strategy(options), 2, patience)?,
            },
            rater: solver(Strategy::locked(), 2, rater_patience)?,
            judge: if options.conditions.is_empty() {
                None
            } else {
                Some(Judge { measurer: Measurer::new(conditions)?, cost: conditions.cost() })
            },
        })
    }
}

/// The strategy that tests whether a clue is needed. A classic test never gives up, so any strategy
/// gives the same verdict.
fn test_strategy(options: &GenerateOptions) -> Strategy {
    if !options.layout.is_classic() {
        // Which tests give up must not change when `default` does, so they use a fixed strategy.
        Strategy::locked()
    } else if options.allow_multiple {
        // The quickest rules lose their way on very few clues, which only this option reaches.
        Strategy::default()
    } else {
        Strategy::quickest()
    }
}

/// The guesses after which a test is given up, and its clue kept.
fn patience(layout: &Layout) -> Option<u64> {
    match layout.cells() {
        _ if layout.is_classic() => None,
        ..=144 => Some(20_000),
        cells => Some(200_000 / cells as u64),
    }
}
