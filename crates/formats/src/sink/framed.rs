//! The sink of text that has something before, between or after its rows.

use model::{Error, Result};

use super::encoder::{Piece, Sink};
use crate::files::Output;
use crate::input::SharedEnding;

#[derive(Clone, Default)]
pub(super) struct Framed {
    pub head: Vec<u8>,
    /// Where each row comes after a separator: how many bytes of that the first row loses.
    pub stripped: usize,
    pub between_inputs: Vec<u8>,
    pub tail: Vec<u8>,
    pub tail_if_empty: Vec<u8>,
    /// Of the input that is copied, which has this name. Its tail takes the place of both.
    pub ending: Option<(String, SharedEnding)>,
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
        if let Some((input, ending)) = &self.ending {
            let ending = ending.lock();
            if let Some((count, cause)) = &ending.count
                && *count != ending.records_copied
            {
                return Err(Error::in_file(input, cause.clone()));
            }
            if !ending.tail.is_empty() {
                out.put(b"\n")?;
                return out.put(&ending.tail);
            }
        }
        out.put(if self.has_rows { &self.tail } else { &self.tail_if_empty })
    }
}
