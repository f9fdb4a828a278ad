//! The line on which each chunk starts, without a pass over the text of its own.
//!
//! Parsing a chunk counts its lines anyway. Only a thread that is done before the one with an
//! earlier chunk counts that chunk's lines itself, rather than wait.

use std::sync::{Arc, Mutex, PoisonError};

use super::feed::Bytes;
use super::text;

pub(super) struct LineCount(Mutex<State>);

enum State {
    /// The count of the chunk before, and this one's text.
    Open(Arc<LineCount>, Arc<Bytes>),
    /// Its first line, and that of the next chunk.
    Known([u64; 2]),
}

impl LineCount {
    /// What stands before a chunk that starts on `line`.
    pub fn before(line: u64) -> Arc<Self> {
        Arc::new(Self(Mutex::new(State::Known([line; 2]))))
    }

    /// The count of the next chunk.
    pub fn then(self: &Arc<Self>, bytes: &Arc<Bytes>) -> Arc<Self> {
        Arc::new(Self(Mutex::new(State::Open(Arc::clone(self), Arc::clone(bytes)))))
    }

    /// A caller that has counted the chunk's `lines` passes them on.
    pub fn first_line(&self, lines: Option<u64>) -> u64 {
        self.settle(lines)[0]
    }

    pub fn next_line(&self) -> u64 {
        self.settle(None)[1]
    }

    fn settle(&self, lines: Option<u64>) -> [u64; 2] {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = match &*state {
            State::Known(known) => *known,
            State::Open(before, bytes) => {
                let lines = lines.unwrap_or_else(|| text::count_breaks(bytes));
                let first = before.next_line();
                [first, first + lines]
            }
        };
        *state = State::Known(known);
        known
    }
}
