//! Running library calls from Python: without the GIL, and answering Ctrl-C.

use std::error::Error as _;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ninefold::{Cancel, Error};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

const SIGNAL_CHECK: Duration = Duration::from_millis(50);
/// The library's options that go by another name here.
const ARGUMENTS: [(&str, &str); 4] = [
    ("`format`", "`input_format`"),
    ("`box_shape`", "`box`"),
    ("`layout`", "`regions`"),
    ("latin among the `variants`", "variant=\"latin\""),
];

/// Runs `work` on a pool of `threads`, or one for each core if that is 0.
///
/// Each call has a pool of its own, because threads do not survive a `fork`.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Cancel) -> ninefold::Result<T> + Send,
) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
    let (cancel, mut result) = (Cancel::default(), Err(Error::Cancelled));
    py.detach(|| {
        let (running, ended) = mpsc::channel::<()>();
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let _running = running;
                result = work(&cancel);
            });
            while ended.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
            }
            PyResult::Ok(())
        })
    })?;
    result.map_err(exception)
}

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
        other => {
            let rename = |text: String, (theirs, ours): &(&str, &str)| text.replace(theirs, ours);
            PyValueError::new_err(ARGUMENTS.iter().fold(other.to_string(), rename))
        }
    }
}
