//! NumPy arrays and strings, as the library's inputs and targets.

use std::collections::BTreeMap;

use jobs::arrays::{Input, Items, Target};
use numpy::{
    PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyList;

use crate::errors::exception;
use crate::options::Shape;

enum Content<'py> {
    Values(PyReadonlyArray2<'py, u8>),
    Texts(Vec<PyBackedStr>),
}

/// The derived conversion would build an exception for each variant that does not fit, which takes
/// longer than solving a puzzle.
impl<'py> FromPyObject<'_, 'py> for Content<'py> {
    type Error = PyErr;

    fn extract(content: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if content.is_instance_of::<PyList>() {
            Ok(Self::Texts(content.extract()?))
        } else {
            Ok(Self::Values(content.extract()?))
        }
    }
}

/// `_rows.Rows` of the Python half.
#[derive(FromPyObject)]
pub struct Rows<'py> {
    content: Content<'py>,
    faults: BTreeMap<usize, String>,
    marks_faults: bool,
}

impl Rows<'_> {
    /// The rows if they are text, and else none. [`input`](Self::input) borrows them.
    pub fn texts(&self) -> Vec<&str> {
        match &self.content {
            Content::Texts(texts) => texts.iter().map(|text| &**text).collect(),
            Content::Values(_) => Vec::new(),
        }
    }

    fn items<'a>(&'a self, texts: &'a [&'a str]) -> PyResult<Items<'a>> {
        Ok(match &self.content {
            Content::Values(array) => {
                Items::Values { values: array.as_slice()?, cells: array.shape()[1] }
            }
            Content::Texts(_) => Items::Texts(texts),
        })
    }

    fn with_faults<'a>(&self, input: model::Result<Input<'a>>) -> PyResult<Input<'a>> {
        let mut input = input.map_err(exception)?;
        input.faults = self.faults.clone();
        input.marks_faults = self.marks_faults;
        Ok(input)
    }

    /// These rows as the library's input. `texts` are those of [`texts`](Self::texts).
    pub fn input<'a>(&'a self, texts: &'a [&'a str], shape: &'a Shape) -> PyResult<Input<'a>> {
        let options = shape.without_regions().map_err(exception)?;
        self.with_faults(Input::new(self.items(texts)?, &shape.regions, &options))
    }

    /// These rows as an input with the shape of `first`, such as its solutions.
    pub fn beside<'a>(&'a self, texts: &'a [&'a str], first: &Input<'a>) -> PyResult<Input<'a>> {
        self.with_faults(first.beside(self.items(texts)?))
    }

    pub fn has_values(&self) -> bool {
        matches!(self.content, Content::Values(_))
    }
}

/// A column of results. NumPy asks for huge pages, so its arrays are far cheaper to touch than ours.
pub enum Array<'py> {
    Counts(PyReadwriteArray1<'py, i64>),
    Reals(PyReadwriteArray1<'py, f64>),
    Values(PyReadwriteArray2<'py, u8>),
    Characters(PyReadwriteArray2<'py, u32>),
    Texts,
}

impl<'py> Array<'py> {
    pub fn counts(py: Python<'py>, rows: usize) -> Self {
        Self::Counts(PyArray1::zeros(py, rows, false).readwrite())
    }

    pub fn reals(py: Python<'py>, rows: usize) -> Self {
        Self::Reals(PyArray1::zeros(py, rows, false).readwrite())
    }

    pub fn values(py: Python<'py>, rows: usize, cells: usize) -> Self {
        Self::Values(PyArray2::zeros(py, [rows, cells], false).readwrite())
    }

    pub fn characters(py: Python<'py>, rows: usize, width: usize) -> Self {
        Self::Characters(PyArray2::zeros(py, [rows, width], false).readwrite())
    }

    pub fn target(&mut self) -> Target<'_> {
        const WHOLE: &str = "a new array is in one piece";
        match self {
            Self::Counts(array) => Target::Counts(array.as_slice_mut().expect(WHOLE)),
            Self::Reals(array) => Target::Reals(array.as_slice_mut().expect(WHOLE)),
            Self::Values(array) => Target::Values(array.as_slice_mut().expect(WHOLE)),
            Self::Characters(array) => Target::Characters(array.as_slice_mut().expect(WHOLE)),
            Self::Texts => Target::Texts,
        }
    }

    /// The array for Python. There is none for texts, which are returned apart.
    pub fn finish(self) -> Option<Bound<'py, PyAny>> {
        match self {
            Self::Counts(array) => Some(array.as_any().clone()),
            Self::Reals(array) => Some(array.as_any().clone()),
            Self::Values(array) => Some(array.as_any().clone()),
            Self::Characters(array) => Some(array.as_any().clone()),
            Self::Texts => None,
        }
    }
}
