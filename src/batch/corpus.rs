//! Running a function over a corpus, batch by batch.

use std::sync::Arc;
use std::time::Instant;

use super::ordered::{self, EarlyOutput};
use super::pace::Pace;
use crate::corpus::{Chunk, Corpus, Records};
use crate::engine::{Route, SolveOptions, Solver};
use crate::model::{Batch, Result};

/// Chunks are sized for records as long as those of the head. Tiny ones make several batches.
const MOST_RECORDS: usize = 1 << 16;
/// Once glibc has taken back a block this large, it keeps smaller ones for reuse. Otherwise whatever
/// a batch allocates, such as a row group of Parquet, would have to be faulted in afresh each time.
const LARGE_BLOCK_BYTES: usize = 30 << 20;

impl Corpus {
    /// Calls `work` on each batch, on every thread of the current rayon pool, and `sink` on the
    /// results in the input's order. Memory stays bounded however slow either is.
    ///
    /// Each thread has a [`Solver`] with these `options` for `work` to use.
    ///
    /// # Errors
    /// The first error of reading, of `work` or of `sink`.
    pub fn process<T: Send>(
        &mut self,
        options: &SolveOptions,
        work: impl Fn(&mut Solver, &Batch, &EarlyOutput<'_, T>) -> Result<T> + Sync,
        sink: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        let route = Route::new(options, self.layout())?;
        process(self, route, || Solver::sharing(options), work, sink)
    }
}

/// The same for any records, with a state from `init` for each thread.
pub(crate) fn process<'a, S, T: Send>(
    records: &mut dyn Records<'a>,
    route: Route,
    init: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, &Batch, &EarlyOutput<'_, T>) -> Result<T> + Sync,
    sink: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(LARGE_BLOCK_BYTES)));
    let pace = Pace::of(records, route)?;
    let (origin, meter) = (records.origin(), records.meter());
    let init = || Ok((init()?, Batch::new(Arc::clone(&origin))));
    let work =
        |(state, batch): &mut (S, Batch), chunks: Vec<Chunk<'a>>, early: &EarlyOutput<'_, T>| {
            let (start, count) = (Instant::now(), chunks.len());
            batch.clear();
            let mut progress = Vec::with_capacity(count);
            for chunk in chunks {
                if batch.len() >= MOST_RECORDS {
                    early.send(work(state, batch, early)?)?;
                    batch.clear();
                }
                progress.push((chunk.parse)(batch)?);
            }
            let result = work(state, batch, early);
            progress.into_iter().for_each(|progress| meter.add(progress));
            pace.note(count, start.elapsed());
            result
        };
    // The records before a failure still get their rows.
    let mut failure = None;
    let next = || {
        let mut chunks: Vec<Chunk<'a>> = Vec::new();
        let wanted = pace.chunks_wanted();
        while failure.is_none() && chunks.len() < wanted && pace.has_room(&chunks) {
            match records.next_chunk() {
                Ok(Some(chunk)) => chunks.push(chunk),
                Ok(None) => break,
                Err(error) => failure = Some(error),
            }
        }
        pace.take(chunks.len());
        match chunks.iter().map(|chunk| chunk.weight).sum() {
            _ if chunks.is_empty() => failure.take().map_or(Ok(None), Err),
            weight => Ok(Some((chunks, weight))),
        }
    };
    ordered::map(next, init, work, sink)?;
    records.check_unchanged()
}
