//! The rows of an [`Input`] as records.

use std::sync::Arc;

use formats::input::{Chunk, Progress, Source};
use formats::records::Origin;
use model::{Layout, Result};

use super::input::Input;

pub(super) struct Memory<'a> {
    input: &'a Input<'a>,
    next: usize,
    chunk_rows: usize,
    /// The line of the first row.
    pub first_line: u64,
    pub name: &'static str,
}

impl<'a> Memory<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        Self { input, next: 0, chunk_rows: 1 << 12, first_line: 1, name: "" }
    }
}

impl<'a> Source<'a> for Memory<'a> {
    fn origin(&self) -> Arc<Origin> {
        Origin::in_memory(self.name, &self.input.layout, self.input.symbols.clone())
    }

    fn layout(&self) -> Option<&Layout> {
        self.input.shared_layout()
    }

    fn divide(&mut self, pieces: usize, largest: usize) -> Result<Option<u64>> {
        let (rows, most) = (self.input.rows(), (largest / self.input.cells()).max(1));
        let chunks = rows.div_ceil(most).max(1).next_multiple_of(pieces);
        self.chunk_rows = rows.div_ceil(chunks).max(1);
        Ok(Some(rows.div_ceil(self.chunk_rows) as u64))
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk<'a>>> {
        let (input, line) = (self.input, self.first_line + self.next as u64);
        let rows = self.next..input.rows().min(self.next + self.chunk_rows);
        self.next = rows.end;
        Ok((!rows.is_empty()).then(|| Chunk {
            records: rows.len(),
            weight: rows.len(),
            parse: Box::new(move |batch| {
                input.fill(rows, line, batch);
                Ok(Progress::default())
            }),
        }))
    }
}
