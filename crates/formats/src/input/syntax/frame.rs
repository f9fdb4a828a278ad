//! What every syntax gives when it looks for records.

use crate::input::row::Row;
use crate::input::text::Span;

/// Bounds the memory of a chunk whose records are tiny.
pub(super) const MOST_FRAMES: usize = 1 << 14;

/// The next bytes of an input, starting between two records.
#[derive(Clone, Copy)]
pub(in crate::input) struct Window<'a> {
    pub text: &'a [u8],
    pub is_end: bool,
}

/// Where one record lies.
#[derive(Clone, Debug, Default)]
pub(in crate::input) struct Frame {
    pub body: Span,
    /// After the body's line break, if it ends with one.
    pub next: usize,
    /// With the titles and rules that belong to it.
    pub whole: Span,
    pub fault: Option<String>,
    /// A drawn puzzle and any solution: where each is, and its cells as one line.
    pub grids: Vec<(Span, Vec<u8>)>,
}

impl Frame {
    pub fn of(body: Span, next: usize) -> Self {
        Self { whole: body.start..next, body, next, ..Self::default() }
    }

    /// Gives `row` what was found out on the way here.
    #[inline]
    pub fn start(&self, row: &mut Row<'_>) {
        row.fault.clone_from(&self.fault);
        let mut grids = self
            .grids
            .iter()
            .map(|(span, cells)| row.copy(span.clone(), |copy| copy.extend_from_slice(cells)));
        let found = (grids.next(), grids.next());
        (row.puzzle, row.solution) = found;
    }
}

/// The whole records at the start of a window. A length of 0 asks for a wider one.
#[derive(Default)]
pub(in crate::input) struct Cut {
    pub length: usize,
    pub frames: Vec<Frame>,
    /// Why nothing after `length` can be read. The next cut finds that again.
    pub fatal: Option<String>,
}

impl Cut {
    pub fn ending(self, length: usize) -> Self {
        Self { length, ..self }
    }

    pub fn failing(self, length: usize, cause: impl Into<String>) -> Self {
        Self { length, fatal: Some(cause.into()), ..self }
    }
}
