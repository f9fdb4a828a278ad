//! A source whose batches get something attached, such as a companion's values.

use std::sync::Arc;

use model::{Layout, Result};

use crate::input::{Chunk, Meter, Source};
use crate::records::{Batch, Origin};

/// Parses each chunk of `source` at once, on one thread, so that `attach` sees the records in order.
pub struct Accompanied<'a, F> {
    pub source: &'a mut dyn Source<'static>,
    pub attach: F,
}

impl<F: FnMut(&mut Batch) + Send> Source<'static> for Accompanied<'_, F> {
    fn origin(&self) -> Arc<Origin> {
        self.source.origin()
    }

    fn layout(&self) -> Option<&Layout> {
        self.source.layout()
    }

    fn divide(&mut self, pieces: usize, largest: usize) -> Result<Option<u64>> {
        self.source.divide(pieces, largest)
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk<'static>>> {
        let Some(Chunk { records, weight, parse }) = self.source.next_chunk()? else {
            return Ok(None);
        };
        let mut read = Batch::new(self.origin());
        let progress = parse(&mut read)?;
        (self.attach)(&mut read);
        let parse = Box::new(move |batch: &mut Batch| {
            *batch = read;
            Ok(progress)
        });
        Ok(Some(Chunk { records, weight, parse }))
    }

    fn joins_chunks(&self) -> bool {
        false
    }

    fn meter(&self) -> Meter {
        self.source.meter()
    }

    fn check_unchanged(&self) -> Result<()> {
        self.source.check_unchanged()
    }
}
