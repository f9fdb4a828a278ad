//! The flags that say how to solve.

use anyhow::Result;
use engine::{SolveOptions, Timing};
use model::{Layout, Strategy};
use vector::Backend;

use super::values::one_of;

#[derive(clap::Args)]
#[command(next_help_heading = "Solver")]
pub struct StrategyFlag {
    /// A name or a spelling; see `ninefold strategies`
    #[arg(long, default_value = "default")]
    pub strategy: Strategy,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solver")]
pub struct BackendFlag {
    /// The code that solves puzzles
    #[arg(long, default_value = "auto", value_parser = one_of(Backend::ALL, Backend::name))]
    pub backend: Backend,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solver")]
pub struct SolverFlags {
    /// Count up to N solutions, or all [default: 2, which proves uniqueness]
    #[arg(long, value_name = "N", value_parser = limit)]
    pub limit: Option<u64>,
    /// Give up on a puzzle rather than make more than N guesses
    #[arg(long, value_name = "N")]
    max_guesses: Option<u64>,
    #[command(flatten)]
    backend: BackendFlag,
    /// How time per puzzle is measured; exact solves one puzzle at a time
    #[arg(long, default_value = "shared", value_parser = one_of(Timing::ALL, Timing::name))]
    timing: Timing,
}

fn limit(text: &str) -> Result<u64, &'static str> {
    match text.parse() {
        Ok(limit @ 1..) => Ok(limit),
        _ if text == "all" => Ok(u64::MAX),
        _ => Err("expected a number from 1, or all"),
    }
}

impl SolverFlags {
    pub fn options(&self, strategy: &Strategy) -> Result<SolveOptions> {
        let mut options = SolveOptions::default();
        options.strategy = strategy.clone();
        options.limit = self.limit.unwrap_or(options.limit);
        options.max_guesses = self.max_guesses;
        options.backend = self.backend.backend;
        options.timing = self.timing;
        // A back end that cannot be used is refused now, before any output is opened.
        options.backend_for(Layout::classic())?;
        Ok(options)
    }
}

/// Those of the `options` that can change a row. The others change only its time.
pub fn deciding_rows(options: &SolveOptions) -> String {
    format!("{} {} {:?}", options.strategy, options.limit, options.max_guesses)
}
