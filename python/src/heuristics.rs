//! Python functions as rules and branchings. `_heuristics.py` checks the shapes of what they return.

use std::sync::Arc;

use model::{BatchBranching, BatchRule, Candidates, Positions, Split};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::running::Caller;

/// A name, and what to call with the arrays.
#[derive(FromPyObject)]
struct Named(String, #[pyo3(from_py_with = shared)] Arc<Py<PyAny>>);

fn shared(object: &Bound<'_, PyAny>) -> PyResult<Arc<Py<PyAny>>> {
    Ok(Arc::new(object.clone().unbind()))
}

/// A built-in strategy, with any rules and branching of the user's own.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Strategy {
    base: String,
    rules: Vec<Named>,
    branching: Option<Named>,
    name: Option<String>,
}

/// A built-in strategy spelt out.
#[pyfunction]
pub fn spelling(text: &str) -> PyResult<String> {
    text.parse().map(|strategy: model::Strategy| strategy.to_string()).map_err(exception)
}

impl Strategy {
    /// The library's strategy, whose own functions run by way of `caller`. `first_line` is the line of
    /// the input's row 0.
    pub fn build(&self, caller: &Caller, first_line: u64) -> model::Result<model::Strategy> {
        let function = |Named(name, code): &Named| {
            Arc::new(Function {
                name: name.clone(),
                code: Arc::clone(code),
                caller: caller.clone(),
                first_line,
            })
        };
        let mut strategy: model::Strategy = self.base.parse()?;
        for rule in &self.rules {
            strategy = strategy.with_batch_rule(function(rule));
        }
        if let Some(branching) = &self.branching {
            strategy = strategy.with_batch_branching(function(branching));
        }
        if let Some(name) = &self.name {
            strategy = strategy.with_name(name);
        }
        Ok(strategy)
    }
}

/// A Python function that serves as a rule or as a branching.
struct Function {
    name: String,
    code: Arc<Py<PyAny>>,
    caller: Caller,
    first_line: u64,
}

/// The candidates of each cell, as bits. NumPy is several times as fast on narrow masks.
enum Masks {
    Narrow(Vec<u16>),
    Wide(Vec<u64>),
}

impl Function {
    /// Calls it with copies of the positions, which are Python's to keep or change, and gives what it
    /// returns to `read`. `None` if it raised an exception.
    fn call<T: Send + 'static>(
        &self,
        positions: &Positions<'_>,
        read: fn(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Option<T> {
        let code = Arc::clone(&self.code);
        let values = positions.layout.values();
        let masks = positions.cells.iter().map(|cell| cell.to_mask());
        let masks = match values {
            ..=16 => Masks::Narrow(masks.map(|mask| mask as u16).collect()),
            _ => Masks::Wide(masks.collect()),
        };
        let rows = Vec::from_iter(
            positions.lines.iter().map(|&line| line as i64 - self.first_line as i64),
        );
        let depths = Vec::from_iter(positions.depths.iter().map(|&depth| depth as i64));
        self.caller.call(move |py| {
            let masks = match masks {
                Masks::Narrow(masks) => masks.into_pyarray(py).into_any(),
                Masks::Wide(masks) => masks.into_pyarray(py).into_any(),
            };
            let arguments = (masks, rows.into_pyarray(py), depths.into_pyarray(py), values);
            read(&code.bind(py).call1(arguments)?)
        })
    }

    /// The guess that the branching named for one position, or what is wrong with it.
    fn guess(
        positions: &Positions<'_>,
        index: usize,
        cell: i64,
        value: Option<i64>,
    ) -> Result<Split, String> {
        let cells = positions.get(index);
        let at = match usize::try_from(cell) {
            Ok(at) if at < cells.len() => at,
            _ => return Err(format!("cell {cell}, but cells go from 0 to {}", cells.len() - 1)),
        };
        if cells[at].len() < 2 {
            return Err(format!("cell {cell}, which is fixed"));
        }
        let Some(value) = value else { return Ok(positions.split_in(index, at)) };
        match cells[at].iter().find(|&candidate| i64::from(candidate) == value) {
            Some(candidate) => Ok(Split::cell(at, Candidates::only(candidate))),
            None => Err(format!("value {value}, which is no candidate of cell {cell}")),
        }
    }

    /// Raises a `ValueError` on the calling thread, which cancels the run.
    fn raise(&self, text: String) {
        self.caller.call::<()>(|_| Err(PyValueError::new_err(text)));
    }
}

impl BatchRule for Function {
    fn name(&self) -> &str {
        &self.name
    }

    fn apply(&self, positions: Positions<'_>) {
        let read = |masks: &Bound<'_, PyAny>| {
            Ok(masks.extract::<PyReadonlyArray1<'_, u64>>()?.to_vec()?)
        };
        let masks = self.call(&positions, read).unwrap_or_default();
        for (cell, mask) in positions.cells.iter_mut().zip(masks) {
            *cell = Candidates::from_mask(mask);
        }
    }

    fn has_overhead(&self) -> bool {
        true
    }
}

impl BatchBranching for Function {
    fn name(&self) -> &str {
        &self.name
    }

    fn split(&self, positions: Positions<'_>, splits: &mut Vec<Split>) {
        let read = |guesses: &Bound<'_, PyAny>| {
            let (cells, values): (PyReadonlyArray1<'_, i64>, Option<PyReadonlyArray1<'_, i64>>) =
                guesses.extract()?;
            Ok((cells.to_vec()?, values.map(|values| values.to_vec()).transpose()?))
        };
        let Some((cells, values)) = self.call(&positions, read) else { return };
        for (index, cell) in cells.into_iter().enumerate() {
            let value = values.as_ref().map(|values| values[index]);
            match Self::guess(&positions, index, cell, value) {
                Ok(split) => splits.push(split),
                Err(cause) => {
                    let name = &self.name;
                    let row = positions.lines[index] - self.first_line;
                    return self.raise(format!(
                        "for position {index}, of puzzle {row}, the branching {name} chose {cause}"
                    ));
                }
            }
        }
    }

    fn has_overhead(&self) -> bool {
        true
    }
}
