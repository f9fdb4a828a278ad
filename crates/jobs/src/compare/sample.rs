//! A random sample of a corpus of unknown length.
//!
//! Each record gets a random key, which depends only on the seed and the record. The sample is the
//! records with the smallest keys.

use engine::Route;
use formats::input::Source;
use formats::records::Batch;
use model::{Puzzle, Result};

use super::lowest::Lowest;
use crate::{Summary, check_fields};

pub(super) struct Sample {
    /// The puzzles that were drawn, in input order.
    pub batches: Vec<Batch>,
    /// The unreadable records of the whole corpus.
    pub unreadable: Summary,
}

struct Drawn {
    /// Its place among the records.
    place: u64,
    line: u64,
    puzzle: Puzzle,
    /// The guesses of each other solver.
    counts: Vec<Option<u64>>,
}

/// Reads all of `source`, and keeps `size` of its puzzles in batches that suit `route`.
pub(super) fn draw(
    source: &mut dyn Source<'_>,
    size: usize,
    seed: u64,
    route: Route,
) -> Result<Sample> {
    // By key, and then by place, which breaks ties.
    let mut lowest = Lowest::new(size);
    let mut unreadable = Summary::default();
    let mut place = 0;
    while let Some(batch) = source.read_batch()? {
        check_fields(&batch)?;
        unreadable.add_unreadable(&batch);
        for record in batch.records() {
            place += 1;
            let Ok(puzzle) = record.puzzle() else { continue };
            lowest.offer((record.stream(seed), place), || {
                let counts = batch.counts.iter().map(|counts| counts[record.index]).collect();
                Drawn { place, line: record.line(), puzzle: puzzle.clone(), counts }
            });
        }
    }

    let mut drawn: Vec<Drawn> = lowest.into_items().collect();
    drawn.sort_unstable_by_key(|record| record.place);
    let parts = drawn.chunks(route.share_of(drawn.len()));
    Ok(Sample { batches: parts.map(|part| batch_of(part, source)).collect(), unreadable })
}

fn batch_of(records: &[Drawn], source: &dyn Source<'_>) -> Batch {
    let mut batch = Batch::new(source.origin());
    for record in records {
        batch.push(record.line, Ok(&record.puzzle));
        batch.counts.resize(record.counts.len(), Vec::new());
        for (of_solver, &count) in batch.counts.iter_mut().zip(&record.counts) {
            of_solver.push(count);
        }
    }
    batch
}
