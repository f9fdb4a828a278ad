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
    /// How many rows the file has.
    pub rows: u64,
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
        let start = if self.rows > 0 { 0 } else { self.stripped };
        self.rows += piece.rows;
        out.put(&piece.text[start..])
    }

    fn end(self: Box<Self>, out: &mut Output<'_>) -> Result<()> {
        if let Some((input, ending)) = &self.ending {
            let ending = ending.lock();
            if let Some((count, cause)) = &ending.count
                && *count as u64 != self.rows
            {
                return Err(Error::in_file(input, cause.clone()));
            }
            if !ending.tail.is_empty() {
                out.put(b"\n")?;
                return out.put(&ending.tail);
            }
        }
        out.put(if self.rows > 0 { &self.tail } else { &self.tail_if_empty })
    }

    fn resume(&mut self, rows: u64) -> bool {
        self.rows = rows;
        true
    }
}
