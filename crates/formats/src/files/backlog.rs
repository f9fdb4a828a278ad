//! Work that an ordered writer hands back to the threads that feed it: compressing and encoding.
//!
//! Those threads never idle, so tasks given to rayon would starve. They do the chores between
//! batches instead, and a writer that has no such help does them itself.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

type Chore = Box<dyn FnOnce() + Send>;

/// Tasks that any thread may do.
#[derive(Clone, Default)]
pub struct Chores(Arc<Mutex<VecDeque<Chore>>>);

impl Chores {
    pub fn add(&self, chore: impl FnOnce() + Send + 'static) {
        self.0.lock().expect("no chore runs under the lock").push_back(Box::new(chore));
    }

    /// Does the oldest chore, and says whether there was one.
    fn do_one(&self) -> bool {
        let chore = self.0.lock().expect("no chore runs under the lock").pop_front();
        let Some(chore) = chore else { return false };
        chore();
        true
    }

    pub fn do_all(&self) {
        while self.do_one() {}
    }
}

/// Chores whose results are taken in the order in which they were added.
pub(crate) struct Backlog<T> {
    chores: Chores,
    results: VecDeque<Receiver<io::Result<T>>>,
}

impl<T: Send + 'static> Backlog<T> {
    pub fn new(chores: &Chores) -> Self {
        Self { chores: chores.clone(), results: VecDeque::new() }
    }

    pub fn add(&mut self, task: impl FnOnce() -> io::Result<T> + Send + 'static) {
        let (sender, receiver) = mpsc::sync_channel(1);
        self.chores.add(move || drop(sender.send(task())));
        self.results.push_back(receiver);
    }

    /// The oldest result if it is ready. While more than `most` are outstanding, it does chores
    /// itself, or waits, until that one is.
    pub fn next(&mut self, most: usize) -> io::Result<Option<T>> {
        let Some(oldest) = self.results.front() else { return Ok(None) };
        let result = loop {
            if let Ok(result) = oldest.try_recv() {
                break result;
            }
            if self.results.len() <= most {
                return Ok(None);
            }
            if !self.chores.do_one() {
                // Another thread is at work on it.
                break oldest.recv().map_err(io::Error::other)?;
            }
        };
        self.results.pop_front();
        result.map(Some)
    }

    /// Does the chores that are left on every thread of the pool.
    pub fn hurry(&self) {
        if self.results.len() > 1 {
            let chores = &self.chores;
            let count = self.results.len();
            rayon::scope(|scope| {
                for _ in 0..count {
                    scope.spawn(|_| chores.do_all());
                }
            });
        }
    }
}
