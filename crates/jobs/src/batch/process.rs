//! Running a function over a source, batch by batch.

use std::sync::Arc;
use std::time::Instant;

use engine::{Route, keep_freed_memory};
use formats::input::{Chunk, Source};
use formats::records::Batch;
use model::{Error, Result};

use super::ordered::{self, EarlyOutput};
use super::pace::{Aim, Pace};

/// A batch is passed on once it has this many records. Chunks are sized for records as long as the
/// input's first ones, so a run of much shorter ones would otherwise make it huge.
const MOST_RECORDS: usize = 1 << 16;

/// The chunks of one batch.
struct Job<'a> {
    chunks: Vec<Chunk<'a>>,
    /// About how long they are together.
    bytes: u64,
}

/// Calls `work` on each batch, on every thread of the current rayon pool, and `sink` on the results
/// in the input's order. Memory stays bounded however slow either is. Each thread has a state from `init`.
pub(crate) fn process<'a, S, T: Send>(
    source: &mut dyn Source<'a>,
    (route, aim): (Route, Aim),
    init: impl Fn() -> Result<S> + Sync,
    work: impl Fn(&mut S, &Batch, &EarlyOutput<'_, T>) -> Result<T> + Sync,
    sink: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    keep_freed_memory();
    let pace = Pace::of(source, route, aim)?;
    let origin = source.origin();
    let meter = source.meter();
    let init = || Ok((init()?, Batch::new(Arc::clone(&origin))));
    let work = |(state, batch): &mut (S, Batch),
                Job { chunks, bytes }: Job<'a>,
                early: &EarlyOutput<'_, T>| {
        let start = Instant::now();
        let count = chunks.len();
        batch.clear();
        let mut progress = Vec::with_capacity(count);
        for chunk in chunks {
            if batch.len() >= MOST_RECORDS {
                early.send(work(state, batch, early)?)?;
                batch.clear();
            }
            let parsed = (chunk.parse)(batch)?;
            batch.end = parsed.end;
            progress.push(parsed);
        }
        let result = work(state, batch, early);
        progress.into_iter().for_each(|progress| meter.add(progress));
        pace.note(count, bytes, start.elapsed());
        result
    };
    let mut failure = None;
    ordered::map(|| next_chunks(source, &pace, &mut failure), init, work, sink)?;
    source.check_unchanged()
}

/// The next job and its weight. An error is held in `failure` until the chunks before it have been
/// handed out, so that their records get their rows.
fn next_chunks<'a>(
    source: &mut dyn Source<'a>,
    pace: &Pace,
    failure: &mut Option<Error>,
) -> Result<Option<(Job<'a>, usize)>> {
    let mut chunks = Vec::new();
    let (wanted, chunk_bytes) = pace.plan_batch(source)?;
    while failure.is_none() && chunks.len() < wanted && pace.has_room(&chunks) {
        match source.next_chunk() {
            Ok(Some(chunk)) => chunks.push(chunk),
            Ok(None) => break,
            Err(error) => *failure = Some(error),
        }
    }
    pace.take(chunks.len());
    if chunks.is_empty() {
        return match failure.take() {
            Some(error) => Err(error),
            None => Ok(None),
        };
    }
    let weight = chunks.iter().map(|chunk| chunk.weight).sum();
    Ok(Some((Job { bytes: chunk_bytes * chunks.len() as u64, chunks }, weight)))
}
