//! The built-in corpora. Baselines are matched by a hash of the puzzles, so they must not change.

use std::fmt::Write;

use anyhow::Result;
use ninefold::{Column, Puzzle, SolveOptions, WriteOptions};
use serde::{Deserialize, Serialize};

use super::record::Build;

const EASY: &str = include_str!("../../../corpora/easy.txt");
const MINIMAL: &str = include_str!("../../../corpora/minimal.txt");
const HARD: &str = include_str!("../../../corpora/hard.txt");
const MULTIPLE: &str = include_str!("../../../corpora/multiple.txt");
const SIX: &str = include_str!("../../../corpora/shapes/6x6.txt");

/// Work other than solving with the run's own flags.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// A named strategy.
    Crook,
    /// Another shape, with the same flags.
    Shape,
    Counting,
    /// Ratings, which are timed as part of "end to end".
    Braid,
    Se,
}

impl Task {
    pub fn is_known_to(self, build: &Build) -> bool {
        build.has_tasks && self as u8 <= Self::Braid as u8 + build.later_tasks
    }

    pub fn adjust(self, solve: &mut SolveOptions, write: &mut WriteOptions) -> Result<()> {
        match self {
            Self::Crook => solve.strategy = "crook".parse()?,
            Self::Shape => {}
            Self::Counting => solve.limit = 1000,
            Self::Braid => write.columns.push(Column::Braid),
            Self::Se => write.columns.push(Column::Se),
        }
        Ok(())
    }
}

pub struct Entry {
    pub name: &'static str,
    pub task: Option<Task>,
    text: &'static str,
    /// How many puzzles symmetries enlarge it to. No two entries have the same puzzles.
    size: usize,
}

pub const SUITE: [Entry; 9] = [
    Entry { name: "easy", task: None, text: EASY, size: 16_384 },
    Entry { name: "minimal", task: None, text: MINIMAL, size: 16_384 },
    Entry { name: "hard", task: None, text: HARD, size: 4_096 },
    Entry { name: "multiple", task: None, text: MULTIPLE, size: 4_096 },
    Entry { name: "crook", task: Some(Task::Crook), text: MINIMAL, size: 2_048 },
    Entry { name: "6x6", task: Some(Task::Shape), text: SIX, size: 8_192 },
    Entry { name: "counting", task: Some(Task::Counting), text: MULTIPLE, size: 24 },
    Entry { name: "braid", task: Some(Task::Braid), text: MINIMAL, size: 48 },
    Entry { name: "se", task: Some(Task::Se), text: MINIMAL, size: 40 },
];

impl Entry {
    pub fn lines(&self) -> Result<String> {
        let mut lines = String::new();
        for (line, stream) in self.text.lines().cycle().take(self.size).zip(0..) {
            writeln!(lines, "{}", line.parse::<Puzzle>()?.shuffled(None, 0, stream).0)?;
        }
        Ok(lines)
    }
}
