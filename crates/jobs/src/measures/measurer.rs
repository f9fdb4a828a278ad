//! Taking a batch through its conditions and measures. Each runs only on the records still left.

use engine::{Reach, SolveOptions, Solver};
use formats::records::{Batch, Measured};
use model::{Outcome, OutcomeList, Result, Status, Strategy, those};
use vector::Backend;

use super::columns::Column;
use super::explained::Explained;
use super::measure::{Puzzles, Scope, Source};
use super::measured::MeasuredColumns;
use super::plan::Plan;
use super::row_set::RowSet;
use super::selection::Test;
use super::sieve::{Open, Sifted};
use crate::rules::check_rules;

/// The least limit that proves a puzzle unique.
pub(crate) const PROVING_LIMIT: u64 = 2;

/// One thread's means of following a plan. It keeps its buffers from batch to batch.
pub(crate) struct Measurer<'p> {
    plan: &'p Plan,
    solver: Solver,
    /// The records that have failed no test so far.
    rows: Vec<u32>,
    /// Those for which a test stayed open. That does not matter if they fail another.
    open: Vec<(u32, Open, &'p Test)>,
    /// Whether the puzzles that are left are known to have no rule beyond their layouts.
    are_rules_checked: bool,
    /// Whether `outcomes` are those of the current batch.
    is_solved: bool,
    outcomes: OutcomeList,
    measured: MeasuredColumns,
    explained: Explained,
    /// How many records of the last batch were left out because a budget ran out.
    pub undecided: u64,
}

impl<'p> Measurer<'p> {
    pub fn new(plan: &'p Plan) -> Result<Self> {
        Self::with_reach(plan, Reach::Pool)
    }

    pub fn with_reach(plan: &'p Plan, reach: Reach) -> Result<Self> {
        Ok(Self {
            plan,
            solver: Solver::with_reach(&plan.solve, reach)?,
            rows: Vec::new(),
            open: Vec::new(),
            are_rules_checked: false,
            is_solved: false,
            outcomes: OutcomeList::new(),
            measured: MeasuredColumns::new(),
            explained: Explained::default(),
            undecided: 0,
        })
    }

    pub fn backends_used(&self) -> &[Backend] {
        self.solver.backends_used()
    }

    /// The records of `batch` that meet the conditions, with the columns that the plan wants.
    pub fn measure<'a>(&'a mut self, batch: &'a Batch) -> Result<RowSet<'a>> {
        batch.check_whole()?;
        self.start(batch);
        let plan = self.plan;
        for test in &plan.tests {
            for column in test.measured() {
                self.provide(column, batch)?;
            }
            self.drop_failing(test, batch)?;
        }
        self.drop_open(batch)?;
        for &column in &plan.columns {
            self.provide(column, batch)?;
        }
        if plan.columns.contains(&Column::Note) {
            self.measured.add_notes(&self.rows, &mut self.outcomes);
        }
        Ok(self.left(batch))
    }

    /// The records of `batch` that are left. After [`measure`](Self::measure), that is what it gave.
    pub fn left<'a>(&'a self, batch: &'a Batch) -> RowSet<'a> {
        let Self { rows, outcomes, measured, .. } = self;
        RowSet { batch, rows, outcomes, results: rows, measured, steps: None }
    }

    /// Forgets the last batch.
    fn start(&mut self, batch: &Batch) {
        self.rows.clear();
        self.rows.extend(0..batch.len() as u32);
        self.is_solved = false;
        self.are_rules_checked = false;
        self.open.clear();
        self.measured.clear();
        self.explained = Explained::default();
        self.undecided = 0;
    }

    fn drop_failing(&mut self, test: &'p Test, batch: &Batch) -> Result<()> {
        /// Counting so many times as far wastes little on the counts that were too short.
        const GROWTH: u64 = 4;
        let mut options = None;
        let Sifted { mut passing, mut open } = test.sift(self.left(batch), self.plan.solve.limit);
        loop {
            let is_cut_off = |(_, cause): &mut (u32, Open)| *cause == Open::CutOffByLimit;
            let cut_off = Vec::from_iter(open.extract_if(.., is_cut_off).map(|(row, _)| row));
            if cut_off.is_empty() {
                break;
            }
            let options: &mut SolveOptions = options.get_or_insert_with(|| self.plan.solve.clone());
            options.limit = options.limit.saturating_mul(GROWTH);
            let outcomes = solve_again(batch, &cut_off, options)?;
            let again =
                test.sift(self.left(batch).with(&cut_off, &outcomes, &cut_off), options.limit);
            passing.extend(again.passing);
            open.extend(again.open);
        }
        if options.is_some() || !open.is_empty() {
            passing.extend(open.iter().map(|&(row, _)| row));
            passing.sort_unstable();
            self.open.extend(open.into_iter().map(|(row, cause)| (row, cause, test)));
        }
        self.rows = passing;
        Ok(())
    }

    /// Counts the records that a budget left undecided, and drops them. Any other that is still open
    /// is an error.
    fn drop_open(&mut self, batch: &Batch) -> Result<()> {
        if self.open.is_empty() {
            return Ok(());
        }
        self.open.retain(|(row, ..)| self.rows.binary_search(row).is_ok());
        self.open.sort_by_cached_key(|&(row, ..)| row);
        if let Some(&(row, cause, test)) =
            self.open.iter().find(|(_, cause, _)| *cause != Open::OutOfBudget)
        {
            return Err(test.refusal(self.left(batch), row, cause));
        }
        let before = self.rows.len();
        self.rows.retain(|row| self.open.binary_search_by_key(row, |&(open, ..)| open).is_err());
        self.undecided = (before - self.rows.len()) as u64;
        Ok(())
    }

    /// Makes sure that the records that are left have their values in `column`.
    fn provide(&mut self, column: Column, batch: &Batch) -> Result<()> {
        if self.measured.has(column) {
            return Ok(());
        }
        let plan = self.plan;
        // A record that is only copied keeps its rules, so they matter only from here on.
        if !matches!(column.source(), Source::Record(_)) && !self.are_rules_checked {
            check_rules(batch, &self.rows, &plan.solve.cancel)?;
            self.are_rules_checked = true;
        }
        match column.source() {
            Source::Record(_) => Ok(()),
            Source::Outcome(_) => self.solve(batch),
            Source::Batch(measure) => {
                self.work_out(column, batch, &|puzzles, _| (measure.function)(puzzles))
            }
            Source::Explained(aspect) => self.work_out(column, batch, &|puzzles, explained| {
                explained.fields(*aspect, &plan.goal, puzzles)
            }),
        }
    }

    /// Solves the records that are left, unless that has been done.
    fn solve(&mut self, batch: &Batch) -> Result<()> {
        if self.is_solved {
            return Ok(());
        }
        self.is_solved = true;
        self.outcomes.reset(batch.len(), batch.list.clues.cells(), self.plan.needs_solutions());
        for (row, cause) in &batch.faults {
            self.outcomes.set(*row, &Outcome { note: Some(cause.clone()), ..Outcome::INVALID });
        }
        self.solver.solve_rows(&batch.list, &batch.readable(&self.rows), &mut self.outcomes)
    }

    /// Fills `column`, by calling `function` on the puzzles that are left and in its scope.
    fn work_out(&mut self, column: Column, batch: &Batch, function: &Function<'_>) -> Result<()> {
        let Plan { solve, options, .. } = self.plan;
        let needs_unique = column.scope() == Scope::Unique;
        if needs_unique {
            self.solve(batch)?;
        }
        let mut rows = batch.readable(&self.rows);
        let proofs = if needs_unique && !proves_uniqueness(solve) {
            Some(solve_again(batch, &rows, &proving_uniqueness(solve))?)
        } else {
            None
        };
        let outcomes = proofs.as_ref().unwrap_or(&self.outcomes);

        let mut fields = vec![Measured::Absent; batch.len()];
        if needs_unique {
            for &row in rows.iter() {
                fields[row as usize] = field_unless_unique(outcomes.statuses[row as usize]);
            }
            rows = those(&rows, |row| outcomes.statuses[row] == Status::Unique).into();
        }
        let puzzles = Puzzles { batch, rows: &rows, outcomes, solve, options };
        for (&row, field) in rows.iter().zip(function(&puzzles, &mut self.explained)?) {
            fields[row as usize] = field;
        }
        self.measured.set(column, fields);
        Ok(())
    }
}

/// Returns a field for each of the puzzles.
type Function<'a> = dyn Fn(&Puzzles<'_>, &mut Explained) -> Result<Vec<Measured>> + 'a;

/// Whether a puzzle that these options find unique has one solution. A limit of 1 leaves that open,
/// and a user's own rule may reject a solution, which the ratings would then search for ever to refute.
fn proves_uniqueness(solve: &SolveOptions) -> bool {
    solve.limit > 1 && solve.strategy.is_built_in()
}

/// `solve`, changed as far as it takes to prove that a puzzle is unique.
pub(crate) fn proving_uniqueness(solve: &SolveOptions) -> SolveOptions {
    let strategy =
        if solve.strategy.is_built_in() { solve.strategy.clone() } else { Strategy::default() };
    SolveOptions { limit: PROVING_LIMIT, strategy, ..solve.clone() }
}

fn solve_again(batch: &Batch, rows: &[u32], options: &SolveOptions) -> Result<OutcomeList> {
    let mut solver = Solver::sharing(options)?;
    let mut outcomes = OutcomeList::new();
    outcomes.reset(batch.len(), batch.list.clues.cells(), true);
    solver.solve_rows(&batch.list, rows, &mut outcomes)?;
    Ok(outcomes)
}

/// The empty field that a column for unique puzzles has for a puzzle with another status.
fn field_unless_unique(status: Status) -> Measured {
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
