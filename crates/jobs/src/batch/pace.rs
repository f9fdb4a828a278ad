//! How much of a corpus a thread takes at once. It affects only speed.
//!
//! A batch on the planes ends with slots running empty, which costs more the harder the puzzles
//! are. A short batch stays in the cache, which matters more the easier they are. So the time that
//! one batch took sets the length of the next.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use engine::Route;
use formats::input::{Chunk, Source};
use model::Result;

const CHUNK_BYTES: usize = 1 << 18;
/// Where puzzles take uneven times, threads need a few dozen short chunks each to finish together.
const UNEVEN_CHUNK_BYTES: usize = 1 << 15;
const UNEVEN_CHUNKS_PER_THREAD: usize = 32;

/// The chunks in a batch on the planes: at first, and at most.
const FIRST_CHUNKS: u64 = 3;
const MOST_CHUNKS: u64 = 20;
/// If a chunk takes n times this long, a batch should have n chunks.
const NANOS_FOR_ANOTHER: u64 = 220_000;

pub(super) struct Pace {
    route: Route,
    /// Whether a batch may have more than one chunk.
    joins_chunks: bool,
    threads: u64,
    /// How many chunks a first batch has.
    first: u64,
    /// How many chunks the time of the latest batch asks for.
    wanted: AtomicU64,
    /// How many chunks the source has left, or `u64::MAX` if that is not known.
    left: AtomicU64,
}

impl Pace {
    /// The pace for `source`, which is also told how large to make its chunks.
    pub fn of(source: &mut dyn Source<'_>, route: Route) -> Result<Self> {
        let threads = rayon::current_num_threads();
        let chunks = if !route.is_uneven {
            source.divide(threads, CHUNK_BYTES)?
        } else if source.layout().is_none() {
            // Each record has its own regions. Those that share them go on the planes after all.
            source.divide(UNEVEN_CHUNKS_PER_THREAD * threads, CHUNK_BYTES)?
        } else {
            source.divide(UNEVEN_CHUNKS_PER_THREAD * threads, UNEVEN_CHUNK_BYTES)?
        };
        let left = chunks.unwrap_or(u64::MAX);
        let threads = threads as u64;
        let first = left.div_ceil(threads).clamp(1, FIRST_CHUNKS);
        let joins_chunks = source.joins_chunks() && !route.is_uneven;
        Ok(Self { route, joins_chunks, threads, first, wanted: first.into(), left: left.into() })
    }

    /// How many chunks the next batch should have. Near the end, it leaves other threads their share.
    pub fn chunks_wanted(&self) -> usize {
        if !self.joins_chunks {
            return 1;
        }
        let share = self.left.load(Relaxed).div_ceil(self.threads).max(self.first);
        self.wanted.load(Relaxed).min(share) as usize
    }

    /// Whether another chunk like these would fit the route's batch.
    pub fn has_room(&self, chunks: &[Chunk<'_>]) -> bool {
        let records = chunks.iter().chain(chunks.last()).map(|chunk| chunk.records);
        records.sum::<usize>() <= self.route.batch_length
    }

    /// Counts so many chunks as taken from the source.
    pub fn take(&self, chunks: usize) {
        self.left.store(self.left.load(Relaxed).saturating_sub(chunks as u64), Relaxed);
    }

    /// Sets the length of later batches from the `time` that one of so many `chunks` took.
    ///
    /// Batches grow slowly. One may have been slow only because its memory was fresh, and a longer
    /// one would then be slow for the same reason.
    pub fn note(&self, chunks: usize, time: Duration) {
        let wanted = time.as_nanos() as u64 / chunks as u64 / NANOS_FOR_ANOTHER;
        let most = (chunks as u64 + 1 + wanted / MOST_CHUNKS).min(MOST_CHUNKS);
        self.wanted.store(wanted.clamp(1, most), Relaxed);
    }
}
