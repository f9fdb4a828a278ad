//! A random sample of a corpus of unknown length.

use std::collections::BTreeMap;

use engine::Route;
use formats::input::Source;
use formats::records::Batch;
use model::{Puzzle, Result};

use crate::Summary;

/// A puzzle with its line, and other solvers' guesses on it.
type Drawn = (u64, Puzzle, Vec<Option<u64>>);

/// The `size` puzzles with the smallest random keys, in input order and cut into batches, and a
/// summary of the unreadable records. A key depends only on the seed and the record.
pub(super) fn draw(
    corpus: &mut dyn Source<'_>,
    size: usize,
    seed: u64,
    route: Route,
) -> Result<(Vec<Batch>, Summary)> {
    let mut lowest: BTreeMap<(u64, u64), Drawn> = BTreeMap::new();
    let (mut unreadable, mut place) = (Summary::default(), 0);
    while let Some(batch) = corpus.read_batch()? {
        for record in batch.records() {
            place += 1;
            match record.puzzle() {
                Ok(puzzle) => {
                    let key = (record.stream(seed), place);
                    if lowest.len() < size
                        || lowest.last_key_value().is_some_and(|(highest, _)| key < *highest)
                    {
                        lowest.insert(
                            key,
                            (
                                record.line(),
                                puzzle.clone(),
                                batch.counts.iter().map(|counts| counts[record.index]).collect(),
                            ),
                        );
                    }
                    if lowest.len() > size {
                        lowest.pop_last();
                    }
                }
                Err(cause) => unreadable.add_invalid(batch.file(), record.line(), cause),
            }
        }
    }

    let mut chosen: Vec<_> =
        lowest.into_iter().map(|((_, place), record)| (place, record)).collect();
    chosen.sort_by_key(|(place, _)| *place);
    let batches = chosen.chunks(route.share_of(chosen.len())).map(|records| {
        let mut batch = Batch::new(corpus.origin());
        for (_, (line, puzzle, counts)) in records {
            batch.push(*line, Ok(puzzle));
            batch.counts.resize(counts.len(), Vec::new());
            batch.counts.iter_mut().zip(counts).for_each(|(all, &count)| all.push(count));
        }
        batch
    });
    Ok((batches.collect(), unreadable))
}
