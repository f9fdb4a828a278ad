//! What to find out about the records of one input.

use engine::{Route, SolveOptions};
use formats::input::Request;
use formats::records::Value;
use model::{Error, Layout, Message, Result, Setting};

use super::columns::Column;
use super::condition::Condition;
use super::goal::Goal;
use super::measure::Scope;
use super::options::MeasureOptions;
use super::selection::Test;
use super::subject::Subject;

/// The tests that records must pass, and the columns that are wanted of those that do.
pub(crate) struct Plan {
    /// Cheapest first.
    pub(super) tests: Vec<Test>,
    pub(super) columns: Vec<Column>,
    pub solve: SolveOptions,
    pub(super) options: MeasureOptions,
    pub(super) goal: Goal,
}

impl Plan {
    /// Conditions may name the columns of the input that `request` is for. Without one, they can
    /// name only ours.
    pub fn new(
        columns: &[Column],
        conditions: &[Condition],
        solve: &SolveOptions,
        options: &MeasureOptions,
        mut request: Option<&mut Request<'_>>,
    ) -> Result<Self> {
        let mut tests = Vec::new();
        for condition in conditions {
            tests.push(Test::new(condition, request.as_deref_mut(), Subject::find)?);
        }
        let plan = Self::with_tests(columns, tests, solve, options)?;
        if let Some(request) = request {
            plan.check_fits(request.input.layout())
                .map_err(|cause| Error::in_file(request.input.name(), cause))?;
            if plan.all_columns().any(|column| column == Column::Canon)
                && let Some(witnesses) = request.input.witnesses()
            {
                witnesses
                    .check_shape()
                    .map_err(|cause| Error::in_file(request.input.name(), cause))?;
            }
        }
        Ok(plan)
    }

    /// A plan from conditions that are already tied to their columns.
    pub fn with_tests(
        columns: &[Column],
        mut tests: Vec<Test>,
        solve: &SolveOptions,
        options: &MeasureOptions,
    ) -> Result<Self> {
        // This refuses invalid options before any output is begun.
        Route::new(solve, None)?;
        if options.shuffles == 0 {
            return Err(Error::invalid(Message::new(Setting::Shuffles).and(" must be at least 1")));
        }
        tests.iter().try_for_each(|test| test.check_limit(solve.limit))?;
        tests.sort_by_key(Test::cost);
        Ok(Self {
            goal: goal_of(columns, &tests),
            tests,
            columns: columns.to_vec(),
            solve: solve.clone(),
            options: options.clone(),
        })
    }

    /// A plan for puzzles which come from no file. It refuses columns that say nothing of those.
    pub fn for_new_puzzles(
        columns: &[Column],
        conditions: &[Condition],
        solve: &SolveOptions,
        options: &MeasureOptions,
        layout: &Layout,
    ) -> Result<Self> {
        let plan = Self::new(columns, conditions, solve, options, None)?;
        plan.check_fits(Some(layout))?;
        let is_of_a_run =
            |column: &Column| matches!(column, Column::File | Column::Line | Column::Nanos);
        if let Some(column) = plan.all_columns().find(is_of_a_run) {
            return Err(Error::invalid(format!(
                "the column {column} says nothing about a puzzle that is being made"
            )));
        }
        Ok(plan)
    }

    /// A plan for a job that measures nothing.
    pub fn bare(solve: &SolveOptions) -> Result<Self> {
        Self::new(&[], &[], solve, &MeasureOptions::default(), None)
    }

    /// Refuses a column that no puzzle of `layout` has. With `None`, each puzzle has its own layout.
    pub fn check_fits(&self, layout: Option<&Layout>) -> Result<()> {
        if layout.is_some_and(Layout::is_classic) {
            return Ok(());
        }
        // A written `se` is empty with a note, but a condition on it would drop every record.
        let mut tested = self.tests.iter().flat_map(Test::measured);
        let unfit = self.all_columns().find(|column| column.scope() == Scope::Classic);
        match unfit.or_else(|| tested.find(|column| column.is_explained())) {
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

    /// How puzzles of `layout` are best divided among threads.
    pub fn route(&self, layout: Option<&Layout>) -> Result<Route> {
        let mut route = Route::new(&self.solve, layout)?;
        route.may_be_slow |= self.all_columns().any(|column| !Column::USUAL.contains(&column));
        Ok(if self.all_columns().any(Column::is_explained) { route.uneven() } else { route })
    }

    /// The columns that are tested, and then those that are wanted.
    pub fn all_columns(&self) -> impl Iterator<Item = Column> {
        self.tests.iter().flat_map(Test::measured).chain(self.columns.iter().copied())
    }

    /// The ratings that are exact for each record that passes. A condition alone ends `se` at a bound.
    pub fn ratings(&self) -> Vec<Column> {
        let is_exact = |column: &Column| self.columns.contains(column) || !column.is_explained();
        let is_rating =
            |column: &Column| !Column::USUAL.contains(column) && *column != Column::Canon;
        self.all_columns().filter(is_rating).filter(is_exact).collect()
    }

    /// Whether the solver must keep the grids that it finds.
    pub(super) fn needs_solutions(&self) -> bool {
        self.all_columns()
            .any(|column| column == Column::Solution || column.scope() == Scope::Unique)
    }
}

/// What the `shown` columns and the tests need of Sudoku Explainer's ratings.
fn goal_of(shown: &[Column], tests: &[Test]) -> Goal {
    let mut goal = Goal::default();
    for aspect in shown.iter().copied().filter_map(Column::aspect) {
        goal.add_exact(aspect);
    }
    for test in tests {
        if test.is_against_a_number()
            && let Some(aspect) = test.columns.left.ours().and_then(Column::aspect)
        {
            goal.add_threshold(aspect, |tenths| test.holds_for(Value::Tenths(tenths)));
        } else {
            test.measured().filter_map(Column::aspect).for_each(|aspect| goal.add_exact(aspect));
        }
    }
    goal
}
