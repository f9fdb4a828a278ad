//! The built-in suite: every engine, size class and main format, on puzzles of our own.
//!
//! Baselines are matched by a hash of the puzzles. So an entry's puzzles must never change, and no
//! two entries may have the same.

use std::io::{Cursor, Write};

use anyhow::Result;
use corpora::*;
use engine::SolveOptions;
use flate2::write::GzEncoder;
use formats::input::ReadOptions;
use formats::sink::OutputFormat;
use formats::writing::draw;
use jobs::{Column, Corpus, WriteOptions};
use model::{Puzzle, Strategy, Symbols};

use crate::puzzles;
use crate::task::{Options, Task};

/// Entries with no task come first, since a worker that has a task cannot go back to none.
const SUITE: &[Entry] = &[
    Entry::classic("easy", EASY, 16_384),
    Entry::classic("minimal", MINIMAL, 16_384),
    Entry::classic("hard", HARD, 4_096),
    Entry::classic("multiple", MULTIPLE, 4_096),
    Entry::new("4x4", SIDE_4, 16_384),
    Entry::new("6x6", SIDE_6, 8_192),
    Entry::new("12x12", SIDE_12, 128).only_for_default(),
    Entry::new("16x16-easy", EASY_SIDE_16, 2_048).only_for_default(),
    Entry::new("16x16", SIDE_16, 4).only_for_default(),
    Entry::new("25x25", SIDE_25, 4).only_for_default(),
    Entry::new("pencilmarks", PENCILMARKS, 512).only_for_default(),
    Entry::new("hard-pencilmarks", HARD_PENCILMARKS, 3).only_for_default(),
    Entry::new("csv-in", EASY, 16_384).seed(1).stored(Storage::Table(OutputFormat::Csv)),
    Entry::new("jsonl-in", EASY, 8_192).seed(2).stored(Storage::Table(OutputFormat::Jsonl)),
    Entry::new("parquet-in", EASY, 8_192).seed(3).stored(Storage::Table(OutputFormat::Parquet)),
    Entry::new("npz-in", EASY, 8_192).seed(4).stored(Storage::Table(OutputFormat::Npz)),
    Entry::new("gzip-in", EASY, 8_192).seed(5).stored(Storage::Gzip),
    Entry::new("grids-in", EASY, 2_048).seed(6).stored(Storage::Drawn),
    Entry::new("jsonl-out", EASY, 16_384).seed(7).task(Task::JsonlOut),
    Entry::new("grid-out", EASY, 4_096).seed(8).task(Task::GridOut),
    Entry::new("parquet-out", EASY, 8_192).seed(9).task(Task::ParquetOut),
    Entry::new("anti-knight", ANTI_KNIGHT, 50).task(Task::AntiKnight).only_for_default(),
    Entry::new("counting", MULTIPLE, 24).task(Task::Counting),
    Entry::new("loose-pencilmarks", LOOSE_PENCILMARKS, 2).task(Task::Counting).only_for_default(),
    Entry::new("cut-off", SPARSE, 128).task(Task::CutOff),
    Entry::new("crook", MINIMAL, 2_048).task(Task::Crook),
    Entry::new("chains", HARD, 32).task(Task::Chains),
    Entry::new("general", MINIMAL, 256).task(Task::General),
    Entry::new("backtrack", EASY, 128).task(Task::Backtrack),
    Entry::new("sat", MINIMAL, 32).task(Task::Sat),
    Entry::new("braid", MINIMAL, 48).task(Task::Braid),
    Entry::new("se", MINIMAL, 40).task(Task::Se),
    Entry::new("redundant", MINIMAL, 512).task(Task::Redundant),
];

/// The entries of `--quick`.
const QUICK: [&str; 6] = ["easy", "hard", "16x16-easy", "csv-in", "counting", "loose-pencilmarks"];

/// One workload of the suite.
pub struct Entry {
    pub name: &'static str,
    pub task: Option<Task>,
    pub scope: Scope,
    source: &'static str,
    /// How many puzzles random symmetries enlarge the source to, and the seed of those.
    size: usize,
    seed: u64,
    storage: Storage,
}

/// The runs that an entry is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Every run, even of another solver. The entry is classic 9x9, with a puzzle on each line.
    Classic,
    /// Runs with no flag about reading, since such a flag might not fit the entry.
    AnyStrategy,
    /// Runs that also keep the default strategy. A weaker one could take hours.
    DefaultStrategy,
}

/// The format of an entry's file.
#[derive(Clone, Copy)]
enum Storage {
    Lines,
    Gzip,
    Drawn,
    /// Puzzles and their solutions.
    Table(OutputFormat),
}

/// The entries that a run with these options measures.
pub fn entries(options: &Options) -> impl Iterator<Item = &'static Entry> + use<> {
    let Options { read, solve, .. } = options;
    let reads_by_default = read.variants.is_empty()
        && read.layout.is_none()
        && read.box_shape.is_none()
        && read.symbols.is_none()
        && read.format.is_none()
        && read.puzzle_column.is_none();
    let has_default_strategy = solve.strategy.to_string() == Strategy::default().to_string();
    let is_in_scope = move |entry: &&Entry| match entry.scope {
        Scope::Classic => true,
        Scope::AnyStrategy => reads_by_default,
        Scope::DefaultStrategy => reads_by_default && has_default_strategy,
    };
    SUITE.iter().filter(is_in_scope)
}

impl Entry {
    const fn new(name: &'static str, source: &'static str, size: usize) -> Self {
        let scope = Scope::AnyStrategy;
        Self { name, task: None, scope, source, size, seed: 0, storage: Storage::Lines }
    }

    const fn classic(name: &'static str, source: &'static str, size: usize) -> Self {
        Self { scope: Scope::Classic, ..Self::new(name, source, size) }
    }

    const fn only_for_default(self) -> Self {
        Self { scope: Scope::DefaultStrategy, ..self }
    }

    const fn task(self, task: Task) -> Self {
        Self { task: Some(task), ..self }
    }

    const fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    const fn stored(self, storage: Storage) -> Self {
        Self { storage, ..self }
    }

    /// Whether a quick run measures it.
    pub fn is_quick(&self) -> bool {
        QUICK.contains(&self.name)
    }

    /// The content of the file to measure on.
    pub fn file(&self) -> Result<Vec<u8>> {
        let puzzles = self.puzzles()?;
        let lines = || puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect::<String>();
        let mut file = Vec::new();
        match self.storage {
            Storage::Lines => file = lines().into_bytes(),
            Storage::Gzip => {
                let mut encoder = GzEncoder::new(&mut file, flate2::Compression::default());
                encoder.write_all(lines().as_bytes())?;
                encoder.finish()?;
            }
            Storage::Drawn => {
                for puzzle in &puzzles {
                    let symbols = Symbols::standard(puzzle.layout().values());
                    writeln!(file, "{}", draw(puzzle.layout(), puzzle.clues(), &symbols))?;
                }
            }
            Storage::Table(format) => {
                let columns = vec![Column::Puzzle, Column::Solution];
                let write = WriteOptions { format, columns, ..WriteOptions::default() };
                let lines = Cursor::new(lines());
                let mut corpus = Corpus::from_reader(self.name, lines, &ReadOptions::default())?;
                jobs::solve_corpus(&mut corpus, &SolveOptions::default(), &write, &mut file)?;
            }
        }
        Ok(file)
    }

    fn puzzles(&self) -> Result<Vec<Puzzle>> {
        // A variant has fewer symmetries, so the task's layout matters here.
        let read = Options::default().for_task(self.task)?.read;
        let corpus = Corpus::from_reader(self.name, self.source.as_bytes(), &read)?;
        let originals = puzzles::of_corpus(corpus)?;
        let copies = originals.iter().cycle().take(self.size).zip(0..);
        Ok(copies.map(|(puzzle, stream)| puzzle.shuffled(None, self.seed, stream).0).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn entries_can_be_told_apart_and_taken_up_in_order() {
        let text_of = |entry: &Entry| -> String {
            entry.puzzles().unwrap().iter().map(Puzzle::to_string).collect()
        };
        let texts: HashSet<String> = SUITE.iter().map(text_of).collect();
        assert_eq!(texts.len(), SUITE.len());
        assert!(SUITE.is_sorted_by_key(|entry| entry.task.is_some()));
        let quick = entries(&Options::default()).filter(|entry| entry.is_quick());
        assert_eq!(quick.count(), QUICK.len());
    }
}
