//! Taking a batch through its conditions and measures. Each runs only on the records still left.

use engine::{SolveOptions, Solver};
use formats::records::{Batch, Measured};
use model::{Outcome, OutcomeList, Result, Status, those};
use vector::Backend;

use super::columns::Column;
use super::explained::Explained;
use super::measure::{Puzzles, Scope, Source};
use super::measured::MeasuredColumns;
use super::plan::Plan;
use super::row_set::RowSet;
use super::selection::Test;

/// One thread's means of following a plan. It keeps its buffers from batch to batch.
pub(crate) struct Measurer<'p> {
    plan: &'p Plan,
    solver: Solver,
    /// The records that have passed every test so far.
    rows: Vec<u32>,
    /// Whether `outcomes` are those of the current batch.
    is_solved: bool,
    outcomes: OutcomeList,
    measured: MeasuredColumns,
    explained: Explained,
    /// How many records of the last batch failed a condition on a value that is not known.
    pub undecided: u64,
}

impl<'p> Measurer<'p> {
    pub fn new(plan: &'p Plan) -> Result<Self> {
        Ok(Self {
            plan,
            solver: Solver::sharing(&plan.solve)?,
            rows: Vec::new(),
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
        self.start(batch);
        let plan = self.plan;
        for test in &plan.tests {
            for column in test.columns() {
                self.provide(column, batch)?;
            }
            self.keep_passing(test, batch);
        }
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
        self.measured.clear();
        self.explained = Explained::default();
        self.undecided = 0;
    }

    fn keep_passing(&mut self, test: &Test, batch: &Batch) {
        let passing = test.passing(self.left(batch));
        let unknown = |rows| self.measured.count_unknown(test.columns(), rows);
        self.undecided += (unknown(&self.rows) - unknown(&passing)) as u64;
        self.rows = passing;
    }

    /// Makes sure that the records that are left have their values in `column`.
    fn provide(&mut self, column: Column, batch: &Batch) -> Result<()> {
        if self.measured.has(column) {
            return Ok(());
        }
        let plan = self.plan;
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
        // A limit of 1 leaves it open whether a puzzle is unique.
        let proofs = if needs_unique && solve.limit == 1 {
            Some(solve_for_uniqueness(batch, &rows, solve)?)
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

/// Solves `rows` again, looking for a second solution.
fn solve_for_uniqueness(batch: &Batch, rows: &[u32], solve: &SolveOptions) -> Result<OutcomeList> {
    let mut solver = Solver::sharing(&SolveOptions { limit: 2, ..solve.clone() })?;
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
