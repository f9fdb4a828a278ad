//! Taking a batch through its conditions and measures. Each runs only on the records still left.

use std::cell::OnceCell;

use engine::{Route, SolveOptions, Solver};
use explainer::Ratings;
use formats::input::Request;
use formats::records::{Batch, Measured};
use model::{Error, Layout, Outcome, OutcomeList, Result, Status, those};
use vector::Backend;

use super::Column;
use super::condition::Condition;
use super::explained::Goal;
use super::measure::{BatchMeasure, MeasureOptions, Puzzles, Scope, Source};
use super::row_set::RowSet;
use super::selection::Test;
use super::subject::Subject;

/// What to find out about the records of one input.
pub(crate) struct Plan {
    /// Cheapest first.
    tests: Vec<Test>,
    columns: Vec<Column>,
    pub solve: SolveOptions,
    options: MeasureOptions,
    goal: Goal,
    shows_notes: bool,
}

impl Plan {
    /// Without an input, conditions can name only our own columns.
    pub fn new(
        columns: &[Column],
        conditions: &[Condition],
        solve: &SolveOptions,
        options: &MeasureOptions,
        mut request: Option<&mut Request<'_>>,
    ) -> Result<Self> {
        let tests = conditions
            .iter()
            .map(|condition| Test::new(condition, request.as_deref_mut(), Subject::find));
        let plan = Self::with_tests(columns, tests.collect::<Result<_>>()?, solve, options)?;
        if let Some(request) = request {
            plan.check_fits(request.input.layout())
                .map_err(|cause| Error::in_file(request.input.name(), cause))?;
        }
        Ok(plan)
    }

    pub fn with_tests(
        columns: &[Column],
        mut tests: Vec<Test>,
        solve: &SolveOptions,
        options: &MeasureOptions,
    ) -> Result<Self> {
        Route::new(solve, None)?;
        if options.shuffles == 0 {
            return Err(Error::invalid("`shuffles` must be at least 1"));
        }
        tests.sort_by_key(Test::cost);
        Ok(Self {
            goal: Goal::new(columns, &tests),
            shows_notes: columns.contains(&Column::Note),
            tests,
            columns: columns.to_vec(),
            solve: solve.clone(),
            options: options.clone(),
        })
    }

    /// For a job that measures nothing.
    pub fn bare(solve: &SolveOptions) -> Result<Self> {
        Self::new(&[], &[], solve, &MeasureOptions::default(), None)
    }

    pub fn check_fits(&self, layout: Option<&Layout>) -> Result<()> {
        let is_for_classic = |column: &Column| match &column.measure().source {
            Source::Batch(measure) => measure.scope == Scope::Classic,
            _ => false,
        };
        match self
            .all_columns()
            .find(is_for_classic)
            .filter(|_| !layout.is_some_and(Layout::is_classic))
        {
            Some(column) => {
                Err(Error::invalid(format!("the {column} column is only for classic 9x9 puzzles")))
            }
            None => Ok(()),
        }
    }

    /// About how many solves the conditions take for each puzzle.
    pub fn cost(&self) -> u64 {
        self.tests.iter().map(|test| u64::from(test.cost())).sum()
    }

    pub fn route(&self, layout: Option<&Layout>) -> Result<Route> {
        let route = Route::new(&self.solve, layout)?;
        Ok(if self.all_columns().any(Column::is_explained) { route.uneven() } else { route })
    }

    fn needs_solutions(&self) -> bool {
        self.all_columns().any(|column| match &column.measure().source {
            Source::Batch(measure) => measure.scope == Scope::Unique,
            _ => column == Column::Solution,
        })
    }

    pub fn all_columns(&self) -> impl Iterator<Item = Column> {
        self.tests.iter().flat_map(Test::columns).chain(self.columns.iter().copied())
    }
}

/// One thread's means of following a plan. It keeps its buffers from batch to batch.
pub(crate) struct Measurer<'p> {
    plan: &'p Plan,
    solver: Solver,
    /// The records that are left.
    rows: Vec<u32>,
    outcomes: OutcomeList,
    /// For each column, by its number, an item for each record; or none.
    measured: Vec<Vec<Measured>>,
    ratings: OnceCell<Vec<Option<Ratings>>>,
    is_solved: bool,
    /// How many records of the last batch failed a condition on a value that is not known.
    pub undecided: u64,
}

impl<'p> Measurer<'p> {
    pub fn new(plan: &'p Plan) -> Result<Self> {
        let (solver, measured) =
            (Solver::sharing(&plan.solve)?, vec![Vec::new(); Column::ALL.len()]);
        Ok(Self {
            plan,
            solver,
            rows: Vec::new(),
            outcomes: OutcomeList::new(),
            measured,
            ratings: OnceCell::new(),
            is_solved: false,
            undecided: 0,
        })
    }

    pub fn backends_used(&self) -> &[Backend] {
        self.solver.backends_used()
    }

    /// The records that meet the conditions.
    pub fn measure<'a>(&'a mut self, batch: &'a Batch) -> Result<RowSet<'a>> {
        (self.is_solved, self.undecided, self.ratings) = (false, 0, OnceCell::new());
        self.rows.clear();
        self.rows.extend(0..batch.len() as u32);
        self.measured.iter_mut().for_each(Vec::clear);
        let plan = self.plan;
        for test in &plan.tests {
            test.columns().try_for_each(|column| self.provide(column, batch))?;
            self.keep(test, batch);
        }
        plan.columns.iter().try_for_each(|&column| self.provide(column, batch))?;
        if self.is_solved && plan.shows_notes {
            self.add_notes();
        }
        Ok(self.left(batch))
    }

    /// What the last call of [`measure`](Self::measure) gave.
    pub fn left<'a>(&'a self, batch: &'a Batch) -> RowSet<'a> {
        let Self { rows, outcomes, measured, .. } = self;
        RowSet { batch, rows, outcomes, results: rows, measured, steps: None }
    }

    fn keep(&mut self, test: &Test, batch: &Batch) {
        let passing = test.passing(self.left(batch));
        let measured = test.columns().map(|column| &self.measured[column as usize]);
        if let columns @ [_, ..] = &Vec::from_iter(measured.filter(|items| !items.is_empty()))[..] {
            let is_unknown =
                |row: usize| columns.iter().any(|items| matches!(items[row], Measured::Unknown(_)));
            let unknown = |rows| those(rows, is_unknown).len();
            self.undecided += (unknown(&self.rows) - unknown(&passing)) as u64;
        }
        self.rows = passing;
    }

    fn provide(&mut self, column: Column, batch: &Batch) -> Result<()> {
        match &column.measure().source {
            Source::Outcome(_) => self.solve(batch),
            Source::Batch(measure) if self.measured[column as usize].is_empty() => {
                if measure.scope == Scope::Unique {
                    self.solve(batch)?;
                }
                self.work_out(measure, batch).map(|items| self.measured[column as usize] = items)
            }
            _ => Ok(()),
        }
    }

    fn solve(&mut self, batch: &Batch) -> Result<()> {
        if std::mem::replace(&mut self.is_solved, true) {
            return Ok(());
        }
        self.outcomes.reset(batch.len(), batch.list.clues.cells(), self.plan.needs_solutions());
        for (row, cause) in &batch.faults {
            self.outcomes.set(*row, &Outcome { note: Some(cause.clone()), ..Outcome::INVALID });
        }
        self.solver.solve_rows(&batch.list, &batch.readable(&self.rows), &mut self.outcomes)
    }

    fn work_out(&self, measure: &BatchMeasure, batch: &Batch) -> Result<Vec<Measured>> {
        let Plan { solve, options, goal, .. } = self.plan;
        let mut all = vec![Measured::Absent; batch.len()];
        let (mut rows, mut outcomes, mut proofs) =
            (batch.readable(&self.rows), &self.outcomes, OutcomeList::new());
        if measure.scope == Scope::Unique {
            // A limit of 1 leaves it open whether a puzzle is unique.
            if solve.limit == 1 {
                let mut prover = Solver::sharing(&SolveOptions { limit: 2, ..solve.clone() })?;
                proofs.reset(batch.len(), batch.list.clues.cells(), true);
                prover.solve_rows(&batch.list, &rows, &mut proofs)?;
                outcomes = &proofs;
            }
            let is_unique = |row: usize| {
                all[row] = not_unique(outcomes.statuses[row]);
                outcomes.statuses[row] == Status::Unique
            };
            rows = those(&rows, is_unique).into();
        }
        let ratings = &self.ratings;
        let items = (measure.function)(&Puzzles {
            batch,
            rows: &rows,
            outcomes,
            solve,
            options,
            goal,
            ratings,
        })?;
        rows.iter().zip(items).for_each(|(&row, item)| all[row as usize] = item);
        Ok(all)
    }

    /// Says why fields are empty, and each reason once.
    fn add_notes(&mut self) {
        let columns = Column::ALL.iter().zip(&self.measured).filter(|(_, items)| !items.is_empty());
        let columns = Vec::from_iter(columns);
        for row in self.rows.iter().filter(|_| !columns.is_empty()).map(|&row| row as usize) {
            let mut reasons: Vec<(&str, Vec<&str>)> = Vec::new();
            for (column, items) in &columns {
                let (reason, name) = match &items[row] {
                    Measured::Unknown(why) => (why.as_str(), None),
                    Measured::Undefined(cause) => (*cause, Some(column.name())),
                    _ => continue,
                };
                match reasons.iter_mut().find(|(known, _)| *known == reason) {
                    Some((_, names)) => names.extend(name),
                    None => reasons.push((reason, name.into_iter().collect())),
                }
            }
            for (reason, names) in reasons {
                match names.join(", ") {
                    names if names.is_empty() => self.outcomes.add_note(row, reason),
                    names => self.outcomes.add_note(row, &format!("no {names}: {reason}")),
                }
            }
        }
    }
}

/// The field of a column for unique puzzles, unless the puzzle is one.
fn not_unique(status: Status) -> Measured {
    match status {
        Status::Multiple => Measured::Undefined("the puzzle has several solutions"),
        Status::Unsolvable => Measured::Undefined("the puzzle has no solution"),
        Status::GaveUp => {
            Measured::Unknown("the search gave up, so the puzzle was not rated".into())
        }
        // An invalid puzzle has a note of its own.
        _ => Measured::Absent,
    }
}
