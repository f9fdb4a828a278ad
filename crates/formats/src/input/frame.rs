//! Where records lie in a stretch of text.

use model::Message;

use super::row::{Field, Row};
use super::text::{self, Span};

/// Bounds the memory of a chunk whose records are tiny.
pub(super) const MOST_FRAMES: usize = 1 << 14;

/// The next bytes of an input, starting between two records.
#[derive(Clone, Copy, Default)]
pub(super) struct Window<'a> {
    pub text: &'a [u8],
    /// Whether the input ends with them.
    pub is_end: bool,
}

impl<'a> Window<'a> {
    /// Its text, without a last line that may go on.
    pub fn whole_lines(self) -> &'a [u8] {
        &self.text[..text::whole_lines(self.text, self.is_end)]
    }
}

/// Where one record lies.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    pub body: Span,
    /// After the body's line break, if it ends with one.
    pub next: usize,
    /// With the titles and rules that belong to it.
    pub whole: Span,
    pub fault: Option<String>,
    /// A drawn puzzle, and then any solution below it.
    pub grids: Vec<DrawnGrid>,
}

#[derive(Clone, Debug)]
pub(super) struct DrawnGrid {
    pub span: Span,
    /// Its cells as one line.
    pub cells: Vec<u8>,
}

impl Frame {
    pub fn of(body: Span, next: usize) -> Self {
        Self { whole: body.start..next, body, next, ..Self::default() }
    }

    /// Gives `row` the fault and the grids that were found while framing.
    #[inline]
    pub fn start(&self, row: &mut Row<'_>) {
        row.fault.clone_from(&self.fault);
        row.puzzle = self.grids.first().map(|grid| grid.copy_to(row));
        row.solution = self.grids.get(1).map(|grid| grid.copy_to(row));
    }
}

impl DrawnGrid {
    fn copy_to(&self, row: &mut Row<'_>) -> Field {
        row.copy(self.span.clone(), |copy| copy.extend_from_slice(&self.cells))
    }
}

/// The whole records at the start of a window. A length of 0 asks for a wider one.
#[derive(Default)]
pub(super) struct Cut {
    pub length: usize,
    pub frames: Vec<Frame>,
    /// Why nothing after `length` can be read. The next cut finds that again.
    pub fatal: Option<Message>,
}

impl Cut {
    /// A cut after the last whole line, where each line is a record and so needs no frame.
    pub fn of_lines(window: Window<'_>) -> Self {
        Self::default().ending(window.whole_lines().len())
    }

    pub fn ending(self, length: usize) -> Self {
        Self { length, ..self }
    }

    pub fn failing(self, length: usize, cause: impl Into<Message>) -> Self {
        Self { length, fatal: Some(cause.into()), ..self }
    }
}
