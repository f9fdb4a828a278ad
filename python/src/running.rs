//! Running library calls from Python: without the GIL, and answering Ctrl-C.
//!
//! The work runs on a pool of threads. Meanwhile the thread that called us checks for signals, and
//! runs any Python code that the workers send it. Starting threads takes far longer than a few puzzles
//! do, so brief work stays on the calling thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use engine::Reach;
use model::{Cancel, Error};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::exception;

const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// What a worker tells the thread that called us.
enum Message {
    /// Run this Python code.
    Call(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>),
    /// The work has ended.
    Done,
}

/// A worker's way to the thread that called us. A user's function runs there, where Ctrl-C reaches
/// it and its thread-local settings hold.
#[derive(Clone)]
pub struct Caller {
    pub cancel: Cancel,
    messages: Sender<Message>,
}

impl Caller {
    /// Runs `code` on the calling thread, and waits for its result. That is `None` if this call or an
    /// earlier one raised an exception, which has then cancelled the run.
    pub fn call<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = mpsc::sync_channel(1);
        let call = move |py: Python<'_>| {
            let _ = answer.send(code(py)?);
            Ok(())
        };
        // A call that cannot be sent is dropped, and then no answer comes.
        drop(self.messages.send(Message::Call(Box::new(call))));
        let result = answered.recv().ok();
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
        let _ = self.0.messages.send(Message::Done);
    }
}

/// Gives `work` a moment on this thread, and then [`run`]s it afresh if that was not enough.
pub fn run_small_here<T: Send>(
    py: Python<'_>,
    threads: usize,
    mut work: impl FnMut(&Caller, Reach) -> model::Result<T> + Send,
) -> PyResult<T> {
    // Work that would call Python code is never brief, so nobody listens.
    let caller = Caller { cancel: Cancel::default(), messages: mpsc::channel().0 };
    match py.detach(|| work(&caller, Reach::BEFORE_STARTING)) {
        Err(Error::Cancelled) => run(py, threads, |caller| work(caller, Reach::Pool)),
        result => result.map_err(exception),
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
    let cancel = Cancel::default();
    let mut result = Err(Error::Cancelled);
    py.detach(|| {
        let (messages, inbox) = mpsc::channel();
        let caller = Caller { cancel: cancel.clone(), messages };
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let working = Working(caller);
                result = work(&working.0);
            });
            let served = serve(&inbox);
            if served.is_err() {
                cancel.cancel();
            }
            // This releases any workers that wait for an answer, which the scope is about to join.
            drop(inbox);
            served
        })
    })?;
    result.map_err(exception)
}

/// Checks for signals and runs the workers' calls, until the work ends or Python raises an exception.
fn serve(inbox: &Receiver<Message>) -> PyResult<()> {
    loop {
        match inbox.recv_timeout(SIGNAL_CHECK) {
            Ok(Message::Call(call)) => Python::attach(|py| {
                py.check_signals()?;
                call(py)
            })?,
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            Ok(Message::Done) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
