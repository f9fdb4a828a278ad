//! The flags about our columns: conditions on them, and how the optional ones are measured.

use clap::value_parser;
use jobs::{Column, Condition, MeasureOptions};

#[derive(clap::Args)]
pub struct WhereFlag {
    /// Keep only what meets a condition such as 'clues<=25'; may be repeated
    #[arg(long = "where", value_name = "CONDITION")]
    pub conditions: Vec<Condition>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Optional columns")]
pub struct RatingFlags {
    /// Leave a rating empty rather than spend more than N units of work on it, which are the same on every machine
    #[arg(long, value_name = "N", default_value_t = MeasureOptions::default().rating_budget)]
    rating_budget: u64,
    /// How many random symmetries the column effort averages over
    #[arg(long, value_name = "K", default_value_t = MeasureOptions::default().shuffles, value_parser = value_parser!(u32).range(1..))]
    shuffles: u32,
}

impl RatingFlags {
    pub fn options(&self) -> MeasureOptions {
        let mut options = MeasureOptions::default();
        options.rating_budget = self.rating_budget;
        options.shuffles = self.shuffles;
        options
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Optional columns")]
pub struct MeasureFlags {
    #[command(flatten)]
    ratings: RatingFlags,
    /// Decides the symmetries of the column effort
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl MeasureFlags {
    pub fn options(&self) -> MeasureOptions {
        let mut options = self.ratings.options();
        options.seed = self.seed;
        options
    }
}

/// The list that closes the help of the commands that take our columns.
pub fn columns_help() -> String {
    let mut help = "Columns:".to_owned();
    for column in Column::ALL {
        help += &format!("\n  {column:<12} {}", column.help());
    }
    help
}
