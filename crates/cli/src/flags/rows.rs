//! The flags that say which part of a run is done and kept, and how it is laid out.

use anyhow::{Result, ensure};
use clap::{ArgGroup, value_parser};
use formats::input::Shard;
use formats::sink::{OutputFormat, PUZZLES_PER_PAGE};
use jobs::{End, Ranking};

#[derive(clap::Args)]
pub struct LongRunFlags {
    /// Go on from where an interrupted run with this output stopped
    #[arg(long)]
    pub resume: bool,
    /// Take only the I-th of N equal parts of each file
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(clap::Args)]
#[command(group = ArgGroup::new("end").requires("by"))]
pub struct RankingFlags {
    /// Keep only the N highest in the column of --by, highest first
    #[arg(long, value_name = "N", group = "end", value_parser = value_parser!(u32).range(1..))]
    top: Option<u32>,
    /// Keep only the N lowest, lowest first
    #[arg(long, value_name = "N", group = "end", value_parser = value_parser!(u32).range(1..))]
    bottom: Option<u32>,
    /// The column to rank by, ours or the input's
    #[arg(long, value_name = "COLUMN", requires = "end")]
    by: Option<String>,
}

impl RankingFlags {
    pub fn ranking(&self, long_run: &LongRunFlags) -> Result<Option<Ranking>> {
        let Some((count, by)) = self.top.or(self.bottom).zip(self.by.clone()) else {
            return Ok(None);
        };
        ensure!(
            !long_run.resume,
            "--resume cannot go on with a ranking; first write the puzzles and {by} to a file, \
             and rank that with --by input_{by}, or split the run with --shard"
        );
        let end = if self.top.is_some() { End::Top } else { End::Bottom };
        Ok(Some(Ranking { count: count as usize, by, end }))
    }
}

#[derive(clap::Args)]
pub struct PerPageFlag {
    /// In a book, put N puzzles on each page [default: 4]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=30))]
    per_page: Option<u8>,
}

impl PerPageFlag {
    pub fn for_format(&self, format: Option<OutputFormat>) -> Result<usize> {
        let is_book = format == Some(OutputFormat::Html);
        ensure!(is_book || self.per_page.is_none(), "--per-page is for a book; give --format html");
        Ok(self.per_page.map_or(PUZZLES_PER_PAGE, usize::from))
    }
}
