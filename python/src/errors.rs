//! The library's errors and warnings, as Python's.

use std::error::Error as _;
use std::ffi::CString;
use std::io;

use model::Error;
use pyo3::exceptions::{PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

/// Options as the library's messages name them, each with the keyword argument that sets it here.
const ARGUMENTS: [(&str, &str); 5] = [
    ("`format`", "`input_format`"),
    ("`box_shape`", "`box`"),
    ("`layout`", "`regions`"),
    ("latin among the `variants`", "variant=\"latin\""),
    ("`variants`", "`variant`"),
];

/// An `OSError` if reading or writing failed, and else a `ValueError`.
pub fn exception(error: Error) -> PyErr {
    match error {
        // Given an error number, `OSError` makes the subclass for it, such as `FileNotFoundError`.
        Error::Read { file, cause, .. } => match cause.raw_os_error() {
            Some(number) => PyOSError::new_err((number, cause.to_string(), file)),
            None => PyOSError::new_err(format!("{file}: {cause}")),
        },
        Error::Write(cause) => {
            let system = cause.source().and_then(|source| source.downcast_ref::<io::Error>());
            match system.and_then(io::Error::raw_os_error) {
                Some(number) => PyOSError::new_err((number, cause.to_string())),
                None => cause.into(),
            }
        }
        other => PyValueError::new_err(with_arguments(other.to_string())),
    }
}

/// Issues each as a `UserWarning`, attributed to the caller of the Python half's function.
pub fn warn(py: Python<'_>, warnings: Vec<String>) -> PyResult<()> {
    for warning in warnings {
        let text = CString::new(with_arguments(warning).replace('\0', ""))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 2)?;
    }
    Ok(())
}

/// Renames the options in a message to Python's keyword arguments.
fn with_arguments(text: String) -> String {
    ARGUMENTS.iter().fold(text, |text, (option, argument)| text.replace(option, argument))
}
