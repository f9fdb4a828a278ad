//! The sink of text that has something before, between or after its rows.

use model::Result;

use super::encoder::{Piece, Sink};
use crate::files::Output;

#[derive(Clone, Default)]
pub(super) struct Framed {
    pub head: Vec<u8>,
    /// Where each row comes after a separator: how many bytes of that the first row loses.
    pub stripped: usize,
    pub between_inputs: Vec<u8>,
    pub tail: Vec<u8>,
    pub tail_if_empty: Vec<u8>,
    pub has_rows: bool,
}

impl Sink for Framed {
    fn begin(&mut self, out: &mut Output<'_>) -> Result<()> {
        out.put(&self.head)
    }

    fn next_input(&mut self, out: &mut Output<'_>) -> Result<()> {
        out.put(&self.between_inputs)
    }

    fn put(&mut self, piece: &mut Piece, out: &mut Output<'_>) -> Result<()> {
        if piece.text.is_empty() {
            return Ok(());
        }
        let start = if self.has_rows { 0 } else { self.stripped };
        self.has_rows = true;
        out.put(&piece.text[start..])
    }

    fn end(self: Box<Self>, out: &mut Output<'_>) -> Result<()> {
        out.put(if self.has_rows { &self.tail } else { &self.tail_if_empty })
    }
}
