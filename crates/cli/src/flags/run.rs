//! The flags about the run itself: its threads, its messages and its seed.

use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, anyhow};
use clap::value_parser;

use crate::messages::{Console, say};

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// Use N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// No progress bar, warnings or summary
    #[arg(long, short)]
    quiet: bool,
}

impl RunFlags {
    /// Starts the pool that the library runs on, with this thread as one of its own.
    pub fn start_threads(&self) -> Result<()> {
        // For 0, rayon starts a thread for each core.
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .use_current_thread()
            .build_global()
            .map_err(|error| anyhow!("cannot start threads: {error}"))
    }

    pub fn console(&self) -> Console {
        Console { is_quiet: self.quiet }
    }
}

#[derive(clap::Args)]
pub struct SeedFlag {
    /// The same seed gives the same result [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedFlag {
    /// The given seed, or else a new one. That is printed even under `--quiet`, or the run could
    /// not be repeated.
    pub fn resolve(&self) -> u64 {
        if let Some(seed) = self.seed {
            return seed;
        }
        let nanos = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let mixed = nanos as u64 ^ (u64::from(std::process::id()) << 24);
        // Short enough to survive a spreadsheet or JSON.
        let seed = mixed % 1_000_000_000_000_000;
        say(format!("seed {seed}"));
        seed
    }
}
