//! Running library calls from Python: without the GIL, and answering Ctrl-C.

use std::error::Error as _;
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use model::{Cancel, Error};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

const SIGNAL_CHECK: Duration = Duration::from_millis(50);
/// The library's options that go by another name here.
const ARGUMENTS: [(&str, &str); 5] = [
    ("`format`", "`input_format`"),
    ("`box_shape`", "`box`"),
    ("`layout`", "`regions`"),
    ("latin among the `variants`", "variant=\"latin\""),
    ("`variants`", "`variant`"),
];

/// Python code that a worker wants run.
type Call = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// A worker's way to the thread that called us. A user's function runs there, where Ctrl-C reaches
/// it and its thread-local settings hold.
#[derive(Clone)]
pub struct Caller {
    pub cancel: Cancel,
    /// `None` says that the work has ended.
    calls: Sender<Option<Call>>,
}

impl Caller {
    /// `None` if this call or an earlier one raised an exception, which has then cancelled the run.
    pub fn call<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = mpsc::sync_channel(1);
        let call = move |py: Python<'_>| code(py).map(|result| drop(answer.send(result)));
        let result = self.calls.send(Some(Box::new(call))).ok().and_then(|()| answered.recv().ok());
        if result.is_none() {
            self.cancel.cancel();
        }
        result
    }
}

/// Tells the calling thread when the work ends, even by a panic.
struct Working(Caller);

impl Drop for Working {
    fn drop(&mut self) {
        let _ = self.0.calls.send(None);
    }
}

/// Runs `work` on a pool of `threads`, or one for each core if that is 0.
///
/// Each call has a pool of its own, because threads do not survive a `fork`.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(&Caller) -> model::Result<T> + Send,
) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
    let (cancel, mut result) = (Cancel::default(), Err(Error::Cancelled));
    py.detach(|| {
        let (calls, inbox) = mpsc::channel();
        let working = Working(Caller { cancel: cancel.clone(), calls });
        pool.in_place_scope(|scope| {
            scope.spawn(|_| result = work(&{ working }.0));
            // Dropped on an error, it releases the workers that wait for an answer.
            let inbox = inbox;
            loop {
                let call = match inbox.recv_timeout(SIGNAL_CHECK) {
                    Ok(None) | Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                    received => received.ok().flatten(),
                };
                let run = |py: Python<'_>| {
                    py.check_signals().and(Ok(call))?.map_or(Ok(()), |call| call(py))
                };
                Python::attach(run).inspect_err(|_| cancel.cancel())?;
            }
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
        other => PyValueError::new_err(with_arguments(other.to_string())),
    }
}

pub fn with_arguments(text: String) -> String {
    ARGUMENTS.iter().fold(text, |text, (theirs, ours)| text.replace(theirs, ours))
}
