//! Running a function over a corpus, batch by batch.

use std::sync::Arc;
use std::time::Instant;

use engine::{Route, SolveOptions, Solver};
use formats::corpus::{Chunk, Meter, Records};
use formats::records::Batch;
use model::{Error, Result};

use super::ordered::{self, EarlyOutput};
use super::pace::Pace;
use crate::Corpus;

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
        process(&mut **self, route, || Solver::sharing(options), work, sink)
    }
}

/// The same for any records, with a state from `init` for each thread.
pub fn process<'a, S, T: Send>(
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
    let work = |(state, batch): &mut (S, Batch), chunks, early: &EarlyOutput<'_, T>| {
        let mut result = None;
        in_batches(chunks, batch, &pace, &meter, &mut |batch, is_last| {
            let done = work(state, batch, early)?;
            if is_last {
                result = Some(done);
                return Ok(());
            }
            early.send(done)
        })?;
        Ok(result.expect("one batch is the last"))
    };
    let mut failure = None;
    ordered::map(|| next_chunks(records, &pace, &mut failure), init, work, sink)?;
    records.check_unchanged()
}

/// Parses `chunks` into as few batches as hold them, and tells `work` which is the last.
fn in_batches(
    chunks: Vec<Chunk<'_>>,
    batch: &mut Batch,
    pace: &Pace,
    meter: &Meter,
    work: &mut dyn FnMut(&Batch, bool) -> Result<()>,
) -> Result<()> {
    let (start, count) = (Instant::now(), chunks.len());
    batch.clear();
    let mut progress = Vec::with_capacity(count);
    for chunk in chunks {
        if batch.len() >= MOST_RECORDS {
            work(batch, false)?;
            batch.clear();
        }
        progress.push((chunk.parse)(batch)?);
    }
    let result = work(batch, true);
    progress.into_iter().for_each(|progress| meter.add(progress));
    pace.note(count, start.elapsed());
    result
}

/// The next job and its weight. A `failure` waits, so that the records before it get their rows.
fn next_chunks<'a>(
    records: &mut dyn Records<'a>,
    pace: &Pace,
    failure: &mut Option<Error>,
) -> Result<Option<(Vec<Chunk<'a>>, usize)>> {
    let mut chunks = Vec::new();
    let wanted = pace.chunks_wanted();
    while failure.is_none() && chunks.len() < wanted && pace.has_room(&chunks) {
        match records.next_chunk() {
            Ok(Some(chunk)) => chunks.push(chunk),
            Ok(None) => break,
            Err(error) => *failure = Some(error),
        }
    }
    pace.take(chunks.len());
    match chunks.iter().map(|chunk| chunk.weight).sum() {
        _ if chunks.is_empty() => failure.take().map_or(Ok(None), Err),
        weight => Ok(Some((chunks, weight))),
    }
}
