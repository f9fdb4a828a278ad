//! The line on which each chunk starts, without a pass over the text of its own.
//!
//! Parsing a chunk counts its lines anyway. Only a thread that is done before the one with an
//! earlier chunk counts that chunk's lines itself, rather than wait.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::feed::Bytes;
use super::text;

pub(super) struct LineCount(Mutex<State>);

enum State {
    Uncounted {
        previous: Arc<LineCount>,
        text: Arc<Bytes>,
    },
    /// From the chunk's first line to that of the next chunk.
    Known(Range<u64>),
}

impl LineCount {
    /// The count of an empty chunk, which stands before one that starts on `line`.
    pub fn before(line: u64) -> Arc<Self> {
        Arc::new(Self(Mutex::new(State::Known(line..line))))
    }

    /// The count of the next chunk, which has this `text`.
    pub fn followed_by(self: &Arc<Self>, text: &Arc<Bytes>) -> Arc<Self> {
        let state = State::Uncounted { previous: Arc::clone(self), text: Arc::clone(text) };
        Arc::new(Self(Mutex::new(state)))
    }

    /// The line on which the chunk starts. A caller that has counted its lines passes that `count`.
    pub fn first_line(&self, count: Option<u64>) -> u64 {
        self.settle(count).start
    }

    /// The line on which the next chunk starts.
    pub fn next_line(&self) -> u64 {
        self.settle(None).end
    }

    /// Counts the lines if need be, and lets go of the text and of the chunks before.
    fn settle(&self, count: Option<u64>) -> Range<u64> {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = match &*state {
            State::Known(lines) => lines.clone(),
            State::Uncounted { previous, text } => {
                let count = count.unwrap_or_else(|| text::count_breaks(text));
                let first = previous.next_line();
                first..first + count
            }
        };
        *state = State::Known(lines.clone());
        lines
    }
}
