//! Taking a batch through its conditions and measures. Each runs only on the records still left.

use super::Column;
use super::condition::Condition;
use super::measure::{BatchMeasure, MeasureOptions, Puzzles, Scope, Source};
use super::row_set::RowSet;
use super::selection::{Subject, Test};
use crate::corpus::Corpus;
use crate::engine::{Route, SolveOptions, Solver};
use crate::model::{
    Backend, Batch, Error, Layout, Measured, Outcome, OutcomeList, Result, Status, those,
};

/// What to find out about the records of one input.
pub(crate) struct Plan {
    /// Cheapest first.
    tests: Vec<Test>,
    columns: Vec<Column>,
    pub solve: SolveOptions,
    options: MeasureOptions,
}

impl Plan {
    /// Without a corpus, conditions can name only our own columns.
    pub fn new(
        columns: &[Column],
        conditions: &[Condition],
        solve: &SolveOptions,
        options: &MeasureOptions,
        mut corpus: Option<&mut Corpus>,
    ) -> Result<Self> {
        Route::new(solve, None)?;
        if options.shuffles == 0 {
            return Err(Error::invalid("`shuffles` must be at least 1"));
        }
        let tests = conditions.iter().map(|condition| Test::new(condition, corpus.as_deref_mut()));
        let mut tests = tests.collect::<Result<Vec<_>>>()?;
        tests.sort_by_key(|test| test.subject.cost());
        let plan = Self {
            tests,
            columns: columns.to_vec(),
            solve: solve.clone(),
            options: options.clone(),
        };
        if let Some(corpus) = corpus {
            plan.check_fits(corpus.layout())
                .map_err(|cause| Error::in_file(corpus.name(), cause))?;
        }
        Ok(plan)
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
        self.tests.iter().map(|test| u64::from(test.subject.cost())).sum()
    }

    fn needs_solutions(&self) -> bool {
        self.all_columns().any(|column| match &column.measure().source {
            Source::Batch(measure) => measure.scope == Scope::Unique,
            _ => column == Column::Solution,
        })
    }

    pub fn all_columns(&self) -> impl Iterator<Item = Column> {
        let tested = self.tests.iter().filter_map(|test| {
            if let Subject::Ours(column) = test.subject { Some(column) } else { None }
        });
        tested.chain(self.columns.iter().copied())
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
            is_solved: false,
            undecided: 0,
        })
    }

    pub fn backends_used(&self) -> &[Backend] {
        self.solver.backends_used()
    }

    /// The records that meet the conditions.
    pub fn measure<'a>(&'a mut self, batch: &'a Batch) -> Result<RowSet<'a>> {
        (self.is_solved, self.undecided) = (false, 0);
        self.rows.clear();
        self.rows.extend(0..batch.len() as u32);
        self.measured.iter_mut().for_each(Vec::clear);
        let plan = self.plan;
        for test in &plan.tests {
            if let Subject::Ours(column) = test.subject {
                self.provide(column, batch)?;
            }
            self.keep(test, batch);
        }
        plan.columns.iter().try_for_each(|&column| self.provide(column, batch))?;
        if self.is_solved {
            self.add_notes();
        }
        Ok(self.left(batch))
    }

    /// What the last call of [`measure`](Self::measure) gave.
    pub fn left<'a>(&'a self, batch: &'a Batch) -> RowSet<'a> {
        let Self { rows, outcomes, measured, .. } = self;
        RowSet { batch, rows, outcomes, results: rows, measured }
    }

    fn keep(&mut self, test: &Test, batch: &Batch) {
        let (values, _) = self.left(batch).column(test.subject);
        let passing = test.passing(batch, values, &self.rows);
        if let Subject::Ours(column) = test.subject
            && let items @ [_, ..] = &self.measured[column as usize][..]
        {
            let unknown =
                |rows| those(rows, |row| matches!(items[row], Measured::Unknown(_))).len();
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
        let (solve, options) = (&self.plan.solve, &self.plan.options);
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
            rows = those(&rows, |row| outcomes.statuses[row] == Status::Unique).into();
        }
        let items = (measure.function)(&Puzzles { batch, rows: &rows, outcomes, solve, options })?;
        let mut all = vec![Measured::Absent; batch.len()];
        rows.iter().zip(items).for_each(|(&row, item)| all[row as usize] = item);
        Ok(all)
    }

    fn add_notes(&mut self) {
        for (row, item) in self.measured.iter().flat_map(|column| column.iter().enumerate()) {
            if let Measured::Unknown(why) = item {
                self.outcomes.add_note(row, why);
            }
        }
    }
}
