//! How much of a corpus a thread takes at once. It affects only speed.
//!
//! A batch on the planes ends with slots running empty, which costs more the harder the puzzles
//! are. A short batch stays in the cache, which matters more the easier they are. So the time that
//! one batch took sets the length of the next.
//!
//! A run that keeps its work loses the batches that it is killed in. So there, batches that would take
//! long are cut shorter still.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use engine::Route;
use formats::input::{Chunk, Source};
use model::Result;

/// Easy puzzles go through the planes in waves, so a chunk of plain 9x9 lines is six whole ones.
const CHUNK_BYTES: usize = 6 * 512 * 82;
/// Where puzzles take uneven times, threads need a few dozen short chunks each to finish together.
const UNEVEN_CHUNK_BYTES: usize = 1 << 15;
const UNEVEN_CHUNKS_PER_THREAD: usize = 32;

/// The chunks in a batch on the planes: at first, and at most.
const FIRST_CHUNKS: u64 = 3;
const MOST_CHUNKS: u64 = 20;
/// If a chunk takes n times this long, a batch should have n chunks.
const NANOS_FOR_ANOTHER: u64 = 180_000;

/// How long a brief batch may take, the bytes of the first if it may be slow, and how fast they grow.
const BRIEF: Duration = Duration::from_millis(400);
const FIRST_BRIEF_BYTES: u64 = 256;
const MOST_GROWTH: u64 = 16;

/// What the length of batches should serve.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Speed,
    /// Speed, in batches that are brief.
    Checkpoints,
}

pub(super) struct Pace {
    route: Route,
    aim: Aim,
    /// Whether a batch may have more than one chunk.
    joins_chunks: bool,
    threads: u64,
    /// Into how many chunks the source is divided at least, and their usual size.
    pieces: usize,
    usual_chunk_bytes: u64,
    /// The size that the source was last given.
    chunk_bytes: AtomicU64,
    /// The most bytes that keep a batch brief.
    most_bytes: AtomicU64,
    /// How many chunks a first batch has.
    first: u64,
    /// How many chunks the time of the latest batch asks for.
    wanted: AtomicU64,
    /// How many chunks the source has left, or `u64::MAX` if that is not known.
    left: AtomicU64,
}

impl Pace {
    /// The pace for `source`, which is also told how large to make its chunks.
    pub fn of(source: &mut dyn Source<'_>, route: Route, aim: Aim) -> Result<Self> {
        let threads = rayon::current_num_threads();
        let (pieces, chunk_bytes) = if !route.is_uneven {
            (threads, CHUNK_BYTES)
        } else if source.layout().is_none() {
            // Each record has its own regions. Those that share them go on the planes after all.
            (UNEVEN_CHUNKS_PER_THREAD * threads, CHUNK_BYTES)
        } else {
            (UNEVEN_CHUNKS_PER_THREAD * threads, UNEVEN_CHUNK_BYTES)
        };
        let left = source.divide(pieces, chunk_bytes)?.unwrap_or(u64::MAX);
        let threads = threads as u64;
        let first = left.div_ceil(threads).clamp(1, FIRST_CHUNKS);
        let starts_small = aim == Aim::Checkpoints && route.may_be_slow;
        Ok(Self {
            route,
            aim,
            joins_chunks: source.joins_chunks() && !route.is_uneven,
            threads,
            pieces,
            usual_chunk_bytes: chunk_bytes as u64,
            chunk_bytes: AtomicU64::new(chunk_bytes as u64),
            most_bytes: AtomicU64::new(if starts_small { FIRST_BRIEF_BYTES } else { u64::MAX }),
            first,
            wanted: first.into(),
            left: left.into(),
        })
    }

    /// Sizes the chunks of `source` for the next batch. Returns how many it should have, and about how
    /// many bytes each. Near the end, it leaves other threads their share.
    pub fn plan_batch(&self, source: &mut dyn Source<'_>) -> Result<(usize, u64)> {
        let most_bytes = self.most_bytes.load(Relaxed);
        let chunk_bytes = most_bytes.min(self.usual_chunk_bytes);
        if self.chunk_bytes.swap(chunk_bytes, Relaxed) != chunk_bytes {
            let left = source.divide(self.pieces, chunk_bytes as usize)?;
            self.left.store(left.unwrap_or(u64::MAX), Relaxed);
        }
        if !self.joins_chunks {
            return Ok((1, chunk_bytes));
        }
        let share = self.left.load(Relaxed).div_ceil(self.threads).max(self.first);
        let chunks = self.wanted.load(Relaxed).min(share).min(most_bytes / chunk_bytes);
        Ok((chunks as usize, chunk_bytes))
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

    /// Sets the length of later batches from the `time` that one of so many `chunks` and `bytes` took.
    ///
    /// Batches grow slowly. One may have been slow only because its memory was fresh, and a longer
    /// one would then be slow for the same reason.
    pub fn note(&self, chunks: usize, bytes: u64, time: Duration) {
        if self.aim == Aim::Checkpoints {
            let in_brief_time = (bytes as f64 * BRIEF.div_duration_f64(time)) as u64;
            self.most_bytes.store(in_brief_time.clamp(1, MOST_GROWTH * bytes), Relaxed);
        }
        let wanted = time.as_nanos() as u64 / chunks as u64 / NANOS_FOR_ANOTHER;
        let most = (chunks as u64 + 1 + wanted / MOST_CHUNKS).min(MOST_CHUNKS);
        self.wanted.store(wanted.clamp(1, most), Relaxed);
    }
}
