//! Hunting near known puzzles.

use jobs::{GenerateOptions, Hunt, HuntOptions, HuntTotals, Neighbourhood, Quarry, arrays};
use model::{Error, Grade, Result};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::Rows;
use crate::options::{Measures, Shape, parsed};
use crate::running::{Caller, run};

/// What to hunt for. With nothing to change, that is the minimal puzzles.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Goals {
    exchange: Option<(usize, usize)>,
    relabel: Option<usize>,
    rounds: Option<u64>,
    budget: Option<u64>,
    conditions: Vec<String>,
    measures: Measures,
    distinct: bool,
    with_grades: bool,
}

impl Goals {
    fn options(&self, caller: &Caller) -> Result<HuntOptions> {
        let exchange = self.exchange.map(|(remove, add)| Neighbourhood::Exchange { remove, add });
        let quarry = match exchange.or(self.relabel.map(Neighbourhood::Relabel)) {
            Some(neighbourhood) => {
                Quarry::Near { neighbourhood, rounds: self.rounds.unwrap_or(u64::MAX) }
            }
            None => {
                Quarry::Minimal { budget: self.budget.unwrap_or(GenerateOptions::default().budget) }
            }
        };
        Ok(HuntOptions {
            conditions: parsed(&self.conditions)?,
            measures: self.measures.options(),
            distinct: self.distinct,
            with_solutions: true,
            with_grades: self.with_grades,
            cancel: caller.cancel.clone(),
            ..HuntOptions::new(quarry)
        })
    }
}

/// The values of each puzzle and its solution, end to end; its seed's row and its round; and its grade.
type Kept<'py> = (Bound<'py, PyArray1<u8>>, Bound<'py, PyArray1<i64>>, Vec<&'static str>);

#[pyfunction]
pub fn hunt<'py>(
    py: Python<'py>,
    rows: Rows<'py>,
    excluded: Option<Rows<'py>>,
    goals: Goals,
    shape: Shape,
    threads: usize,
) -> PyResult<Kept<'py>> {
    let texts = rows.texts();
    let others = excluded.as_ref().map(Rows::texts).unwrap_or_default();
    let seeds = rows.input(&texts, &shape)?;
    let excluded = excluded.as_ref().map(|rows| rows.input(&others, &shape)).transpose()?;
    let mut values = Vec::new();
    let mut origins = Vec::new();
    let mut grades = Vec::new();
    run(py, threads, |caller| {
        let hunt = Hunt::new(&goals.options(caller)?, |kept| {
            for found in kept {
                values.extend(found.puzzle.clues().values());
                values.extend(found.solution.iter().flat_map(|grid| grid.values()));
                origins.extend([found.seed_line as i64, found.round as i64]);
                grades.extend(found.grade.map(Grade::name));
            }
            Ok(())
        })?;
        check_whole(&arrays::hunt(hunt, &seeds, excluded.as_ref())?)
    })?;
    Ok((PyArray1::from_vec(py, values), PyArray1::from_vec(py, origins), grades))
}

/// Fails where the command would end with another exit code than 0.
fn check_whole(totals: &HuntTotals) -> Result<()> {
    let cause = if let Some(record) = totals.unreadable.first_invalid.first() {
        record.replacen(':', ": row ", 1)
    } else if let Some((_, row)) = totals.first_unfinished {
        format!("row {row}: the budget ran out before every minimal puzzle was found; raise budget")
    } else if totals.undecided > 0 {
        "a budget ran out before a condition could be decided; raise rating_budget".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::invalid(cause))
}
