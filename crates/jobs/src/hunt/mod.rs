//! Hunting for new classic puzzles near known ones.
//!
//! `neighbourhood` turns a seed into questions, which `additions` answers; `minimal` walks its
//! subsets instead. What turns up goes to `keeper`. Threads take the work in windows, whose results
//! are passed on in order, so the output depends on nothing but the seeds and the options.

mod additions;
mod clue_set;
mod keeper;
mod minimal;
mod neighbourhood;
mod options;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use engine::{SolveOptions, Solver};
use formats::records::Batch;
use model::{Error, Layout, Puzzle, Result, Status};
use rayon::prelude::*;

use self::additions::{Prober, Question};
pub use self::keeper::Found;
use self::keeper::{Keeper, Lead, Origin, class_of_clues};
use self::minimal::Walk;
pub use self::neighbourhood::Neighbourhood;
pub use self::options::{HuntOptions, Quarry};
use crate::{Corpus, Summary};

/// So many seeds are in hand at once.
const SEEDS_AT_ONCE: usize = 64;
/// A thread takes questions with about so many candidates at once, and a window has so many such
/// shares for each thread.
const CANDIDATES_IN_SHARE: usize = 1 << 16;
const SHARES_PER_THREAD: usize = 8;

/// Finds the puzzles that seeds lead to, on the current rayon pool.
///
/// ```
/// # mod ninefold { pub use model::*; pub use formats::input::ReadOptions; pub use ninefold_jobs::*; }
/// use ninefold::{Corpus, Hunt, HuntOptions, Neighbourhood, Quarry, ReadOptions};
///
/// let seed = "..25......3......956...4.372.5..6....1....2.....3.74..6..7.............1...98..76";
/// let quarry = Quarry::Near { neighbourhood: Neighbourhood::Exchange { remove: 1, add: 1 }, rounds: 1 };
/// let mut puzzles = Vec::new();
/// let mut hunt = Hunt::new(&HuntOptions::new(quarry), |found| {
///     puzzles.extend(found.iter().map(|found| found.puzzle.clone()));
///     Ok(())
/// })?;
/// hunt.run(&mut Corpus::from_reader("seeds", seed.as_bytes(), &ReadOptions::default())?)?;
/// hunt.finish()?;
/// assert_eq!(ninefold::Puzzle::clue_count(&puzzles[0]), 24);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub struct Hunt<'a> {
    options: HuntOptions,
    keeper: Keeper<'a>,
    /// With several rounds, the seeds wait here until the classes of all are known.
    first_seeds: Vec<Lead>,
    progress: Arc<HuntProgress>,
    totals: HuntTotals,
}

/// How far a [`Hunt`] has got, for another thread to watch.
#[derive(Debug, Default)]
pub struct HuntProgress {
    /// The seeds of all rounds that have begun.
    pub seeds: AtomicU64,
    /// Those of them that are done.
    pub done: AtomicU64,
}

/// What a [`Hunt`] did.
#[derive(Clone, Debug, Default)]
pub struct HuntTotals {
    /// The seeds that it read and could use.
    pub seeds: u64,
    /// The unique puzzles that turned up, before any was left out.
    pub found: u64,
    /// Those that it passed on.
    pub kept: u64,
    /// Those that it left out because a budget ran out before a condition was decided.
    pub undecided: u64,
    /// The rounds that had a seed.
    pub rounds: u64,
    /// How many seeds ran out of budget, and so may have more minimal puzzles.
    pub unfinished: u64,
    /// The file and the line of the first of those.
    pub first_unfinished: Option<(Arc<str>, u64)>,
    /// The records that it could not use, those of excluded inputs among them.
    pub unreadable: Summary,
}

impl<'a> Hunt<'a> {
    /// A hunt that passes the puzzles that it keeps to `sink`, a few at a time and in order.
    ///
    /// # Errors
    /// If the options ask for nothing, or a condition cannot be tested on a new puzzle.
    pub fn new(
        options: &HuntOptions,
        sink: impl FnMut(&[Found]) -> Result<()> + Send + 'a,
    ) -> Result<Self> {
        options.check()?;
        Ok(Self {
            options: options.clone(),
            keeper: Keeper::new(options, Box::new(sink))?,
            first_seeds: Vec::new(),
            progress: Arc::default(),
            totals: HuntTotals::default(),
        })
    }

    /// Counts that change as it runs.
    pub fn progress(&self) -> Arc<HuntProgress> {
        Arc::clone(&self.progress)
    }

    /// Leaves out the puzzles that are equivalent to one of these. Call it before [`run`](Self::run).
    ///
    /// # Errors
    /// If its puzzles are not classic 9x9, or reading fails.
    pub fn exclude(&mut self, corpus: &mut Corpus) -> Result<()> {
        check_classic(corpus)?;
        let mut most_blanks = None;
        while let Some(batch) = corpus.next_batch()? {
            most_blanks = most_blanks.max(self.exclude_batch(&batch)?);
        }
        if most_blanks == Some(0) {
            let cause = "it was read as full grids, which no puzzle that is found could match";
            return Err(Error::in_file(corpus.name(), cause));
        }
        Ok(())
    }

    /// Returns the most blanks that any of its puzzles has.
    pub(crate) fn exclude_batch(&mut self, batch: &Batch) -> Result<Option<usize>> {
        let leads = self.leads(batch)?;
        self.keeper.classes.par_extend(leads.par_iter().map(|lead| class_of_clues(&lead.clues)));
        Ok(leads.iter().map(|lead| lead.clues.iter().filter(|&&value| value == 0).count()).max())
    }

    /// Takes each puzzle of `corpus` as a seed.
    ///
    /// # Errors
    /// If its puzzles are not classic 9x9, reading or the sink fails, or the run is cancelled.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        check_classic(corpus)?;
        while let Some(batch) = corpus.next_batch()? {
            self.run_batch(&batch)?;
        }
        Ok(())
    }

    pub(crate) fn run_batch(&mut self, batch: &Batch) -> Result<()> {
        let mut seeds = self.leads(batch)?;
        if let Quarry::Minimal { .. } = self.options.quarry {
            seeds = self.unique_among(seeds)?;
        }
        self.totals.seeds += seeds.len() as u64;
        if self.options.rounds() == 1 {
            return self.search(&seeds);
        }
        self.first_seeds.extend(seeds);
        Ok(())
    }

    /// Runs the rounds that are left.
    ///
    /// # Errors
    /// If the sink fails, or the run is cancelled.
    pub fn finish(mut self) -> Result<HuntTotals> {
        let mut seeds = self.keeper.without_equivalents(std::mem::take(&mut self.first_seeds));
        while !seeds.is_empty() {
            self.search(&seeds)?;
            seeds = std::mem::take(&mut self.keeper.next_seeds);
            self.keeper.round += 1;
        }
        Ok(HuntTotals { kept: self.keeper.kept, undecided: self.keeper.undecided, ..self.totals })
    }

    /// The records of plain clues. The others are counted as unreadable.
    fn leads(&mut self, batch: &Batch) -> Result<Vec<Lead>> {
        let file: Arc<str> = batch.file().into();
        let mut leads = Vec::new();
        for record in batch.records() {
            let line = record.line();
            let plain = record.puzzle().and_then(|puzzle| {
                let clues = puzzle.as_classic().filter(|_| !puzzle.has_pencilmarks());
                clues.ok_or("only a classic 9x9 puzzle of plain clues will do here")
            });
            match plain {
                Ok(&clues) => {
                    leads.push(Lead { clues, origin: Origin { file: Arc::clone(&file), line } })
                }
                Err(cause) => self.totals.unreadable.add_invalid(&file, line, cause),
            }
        }
        Ok(leads)
    }

    /// Counts the other seeds as unreadable, since no subset of their clues is unique either.
    fn unique_among(&mut self, seeds: Vec<Lead>) -> Result<Vec<Lead>> {
        let puzzles = Vec::from_iter(seeds.iter().map(|seed| Puzzle::classic(seed.clues)));
        let outcomes = engine::solve_batch(&puzzles, &self.options.solve_options())?;
        let mut unique = Vec::new();
        for (seed, outcome) in seeds.into_iter().zip(outcomes) {
            let cause = match outcome.status {
                Status::Unique => {
                    unique.push(seed);
                    continue;
                }
                Status::Unsolvable => "the puzzle has no solution, so it cannot be minimized",
                _ => "the puzzle has several solutions, so it cannot be minimized",
            };
            self.totals.unreadable.add_invalid(&seed.origin.file, seed.origin.line, cause);
        }
        Ok(unique)
    }

    /// Takes some seeds of the current round to their end.
    fn search(&mut self, seeds: &[Lead]) -> Result<()> {
        if !seeds.is_empty() {
            self.totals.rounds = self.keeper.round;
        }
        self.progress.seeds.fetch_add(seeds.len() as u64, Relaxed);
        for group in seeds.chunks(SEEDS_AT_ONCE) {
            match self.options.quarry {
                Quarry::Near { neighbourhood, .. } => self.search_near(group, neighbourhood)?,
                Quarry::Minimal { budget } => self.search_minimal(group, budget)?,
            }
        }
        self.keeper.judge_waiting()
    }

    fn search_near(&mut self, seeds: &[Lead], neighbourhood: Neighbourhood) -> Result<()> {
        let options = self.options.test_options();
        let prober = || Prober::new(&options).expect("the options are valid");
        let ask = |prober: &mut Prober, seed: &Lead| neighbourhood.questions(seed.clues, prober);
        let questions: Vec<_> = seeds.par_iter().map_init(prober, ask).collect::<Result<_>>()?;
        let mut questions = questions
            .into_iter()
            .enumerate()
            .flat_map(|(seed, own)| own.map(move |question| (seed, question)));

        let done_before = self.progress.done.load(Relaxed);
        loop {
            let shares = std::iter::from_fn(|| Share::next(&mut questions));
            let window =
                Vec::from_iter(shares.take(SHARES_PER_THREAD * rayon::current_num_threads()));
            let Some(&last_seed) = window.last().and_then(|share| share.seeds.last()) else {
                break;
            };
            let answer = |prober: &mut Prober, share: &Share| {
                let mut found = Vec::new();
                for (&seed, puzzles) in share.seeds.iter().zip(prober.answer(&share.questions)?) {
                    let lead = |clues| Lead { clues, origin: seeds[seed].origin.clone() };
                    found.extend(puzzles.into_iter().map(lead));
                }
                Ok(found)
            };
            let found: Vec<_> =
                window.par_iter().map_init(prober, answer).collect::<Result<_>>()?;
            self.offer(found.into_iter().flatten().collect())?;
            self.progress.done.store(done_before + last_seed as u64, Relaxed);
        }
        self.progress.done.store(done_before + seeds.len() as u64, Relaxed);
        Ok(())
    }

    fn search_minimal(&mut self, seeds: &[Lead], budget: u64) -> Result<()> {
        let options = SolveOptions { limit: 1, ..self.options.test_options() };
        let solver = || Solver::new(&options).expect("the options are valid").without_notes();
        let mut walks = VecDeque::from_iter(
            seeds.iter().map(|seed| (&seed.origin, Walk::new(seed.clues, budget))),
        );
        while !walks.is_empty() {
            walks
                .par_iter_mut()
                .enumerate()
                .try_for_each_init(solver, |solver, (place, (_, walk))| {
                    walk.advance(place == 0, &options, solver)
                })?;
            let mut found = Vec::new();
            while let Some((origin, walk)) = walks.front_mut() {
                found.extend(
                    walk.found.drain(..).map(|clues| Lead { clues, origin: origin.clone() }),
                );
                if !walk.has_ended() {
                    break;
                }
                if !walk.is_complete() {
                    self.totals.unfinished += 1;
                    self.totals
                        .first_unfinished
                        .get_or_insert((Arc::clone(&origin.file), origin.line));
                }
                self.progress.done.fetch_add(1, Relaxed);
                walks.pop_front();
            }
            self.offer(found)?;
        }
        Ok(())
    }

    fn offer(&mut self, found: Vec<Lead>) -> Result<()> {
        self.options.cancel.check()?;
        self.totals.found += found.len() as u64;
        self.keeper.offer(found)
    }
}

/// Questions that one thread takes together, and the seed of each.
#[derive(Default)]
struct Share {
    seeds: Vec<usize>,
    questions: Vec<Question>,
}

impl Share {
    fn next(questions: &mut impl Iterator<Item = (usize, Question)>) -> Option<Self> {
        /// A question's own upkeep costs as much as so many candidates.
        const UPKEEP: usize = 64;
        let mut share = Self::default();
        let mut candidates = 0;
        while candidates < CANDIDATES_IN_SHARE
            && let Some((seed, question)) = questions.next()
        {
            candidates += UPKEEP + question.candidates();
            share.seeds.push(seed);
            share.questions.push(question);
        }
        if share.seeds.is_empty() { None } else { Some(share) }
    }
}

fn check_classic(corpus: &Corpus) -> Result<()> {
    if !corpus.layout().is_some_and(Layout::is_classic) {
        let cause = format!("a hunt is only for classic 9x9 puzzles, and this is {corpus}");
        return Err(Error::in_file(corpus.name(), cause));
    }
    corpus.check_shape()
}

impl fmt::Debug for Hunt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hunt").field("options", &self.options).finish_non_exhaustive()
    }
}
