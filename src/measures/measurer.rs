//! Taking a batch through its conditions and measures. Each runs only on the records still left.

use super::Column;
use super::condition::Condition;
use super::measure::{
    BatchMeasure, MeasureOptions, Measured, NO_OUTCOME, Puzzles, Row, Scope, Source,
};
use super::selection::{Subject, Test};
use crate::corpus::Corpus;
use crate::engine::{Route, SolveOptions, Solver};
use crate::model::{Backend, Batch, Error, Grid, Layout, Outcome, Puzzle, Record, Result, Status};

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
    /// The indices of the records that are left and their puzzles, once any has been dropped.
    left: Option<(Vec<usize>, Vec<Puzzle>)>,
    /// These have an item for each puzzle that is left, or none.
    outcomes: Vec<Outcome>,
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
            left: None,
            outcomes: Vec::new(),
            measured,
            is_solved: false,
            undecided: 0,
        })
    }

    pub fn backends_used(&self) -> &[Backend] {
        self.solver.backends_used()
    }

    /// A row for each record that meets the conditions.
    pub fn measure<'a>(&'a mut self, batch: &'a Batch) -> Result<impl Iterator<Item = Row<'a>>> {
        (self.left, self.is_solved, self.undecided) = (None, false, 0);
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
        Ok(self.rows(batch))
    }

    #[inline]
    fn rows<'a>(&'a self, batch: &'a Batch) -> impl Iterator<Item = Row<'a>> {
        let (left, mut puzzles) = (self.left.as_ref().map(|(indices, _)| indices), 0);
        let outcomes = if self.is_solved { &self.outcomes[..] } else { &[] };
        (0..left.map_or(batch.len(), Vec::len)).map(move |at| {
            let record = batch.record(left.map_or(at, |left| left[at]));
            let puzzle = record.puzzle().is_ok().then_some(puzzles);
            puzzles += usize::from(puzzle.is_some());
            let outcome = puzzle.and_then(|at| outcomes.get(at)).unwrap_or(&NO_OUTCOME);
            Row { record, outcome, measured: &self.measured, puzzle }
        })
    }

    fn keep(&mut self, test: &Test, batch: &Batch) {
        let (mut indices, mut puzzles, mut stays) = (Vec::new(), Vec::new(), Vec::new());
        for row in self.rows(batch) {
            let holds = test.holds(row);
            indices.extend(holds.then_some(row.record.index));
            puzzles.extend(row.record.puzzle().ok().filter(|_| holds).cloned());
            stays.extend(row.puzzle.map(|_| holds));
        }
        if let Subject::Ours(column) = test.subject {
            let items = self.measured[column as usize].iter().zip(&stays);
            let lost =
                items.filter(|(item, stays)| matches!(item, Measured::Unknown(_)) && !**stays);
            self.undecided += lost.count() as u64;
        }
        fn retain<T>(items: &mut Vec<T>, stays: &[bool]) {
            let mut stays = stays.iter();
            items.retain(|_| stays.next() == Some(&true));
        }
        retain(&mut self.outcomes, &stays);
        self.measured.iter_mut().for_each(|column| retain(column, &stays));
        self.left = Some((indices, puzzles));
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
        let puzzles = self.left.as_ref().map_or(batch.puzzles(), |(_, puzzles)| puzzles);
        self.outcomes.resize_with(puzzles.len(), || Outcome::INVALID);
        self.solver.solve_into(puzzles, &mut self.outcomes)
    }

    fn work_out(&self, measure: &BatchMeasure, batch: &Batch) -> Result<Vec<Measured>> {
        let puzzles = self.left.as_ref().map_or(batch.puzzles(), |(_, puzzles)| puzzles);
        let records = Vec::from_iter(
            self.rows(batch).map(|row| row.record).filter(|record| record.puzzle().is_ok()),
        );
        let (solve, options) = (&self.plan.solve, &self.plan.options);
        let run = |puzzles: &[Puzzle], records: &[Record<'_>], solutions: &[Grid]| {
            (measure.function)(&Puzzles { puzzles, records, solutions, solve, options })
        };
        if measure.scope != Scope::Unique {
            return run(puzzles, &records, &[]);
        }
        // A limit of 1 leaves it open whether a puzzle is unique.
        let mut prover = (solve.limit == 1)
            .then(|| Solver::sharing(&SolveOptions { limit: 2, ..solve.clone() }))
            .transpose()?;
        let outcomes =
            prover.as_mut().map_or(Ok(&self.outcomes[..]), |prover| prover.solve(puzzles))?;
        let unique = || (0..puzzles.len()).filter(|&at| outcomes[at].status == Status::Unique);
        let items = run(
            &Vec::from_iter(unique().map(|at| puzzles[at].clone())),
            &Vec::from_iter(unique().map(|at| records[at])),
            &Vec::from_iter(unique().filter_map(|at| outcomes[at].solution.clone())),
        )?;
        let mut all = vec![Measured::Absent; puzzles.len()];
        unique().zip(items).for_each(|(at, item)| all[at] = item);
        Ok(all)
    }

    fn add_notes(&mut self) {
        for column in &self.measured {
            for (item, outcome) in column.iter().zip(&mut self.outcomes) {
                if let Measured::Unknown(why) = item {
                    outcome.note = Some(
                        outcome
                            .note
                            .take()
                            .map_or(why.clone(), |note| format!("{note}; {why}"))
                            .into(),
                    );
                }
            }
        }
    }
}
