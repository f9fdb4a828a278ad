//! The library's errors and warnings, as Python's.

use std::error::Error as _;
use std::io;

use model::{Error, Message, Setting};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

/// A setting that a message of the library names, as the keyword argument that sets it here.
fn as_argument(setting: Setting, value: Option<&str>) -> String {
    let argument = match setting {
        Setting::BoxShape => "box",
        Setting::IgnoreColumn => "ignore_column",
        Setting::InputFormat => "input_format",
        Setting::Regions => "regions",
        Setting::Variant => "variant",
        _ => setting.field(),
    };
    match value {
        Some(value) => format!("{argument}={value:?}"),
        None => format!("`{argument}`"),
    }
}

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
        other => PyValueError::new_err(other.message().spelt(as_argument)),
    }
}

/// A warning in Python's terms. The Python half issues it, or sends it home from a worker.
pub fn warning_text(warning: &Message) -> String {
    warning.spelt(as_argument)
}
