//! `ninefold compare`.

mod html;
mod tables;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use ninefold::{CompareOptions, Corpus, Strategy, csv_row};

use super::exit::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags, SeedFlag, SolverFlags};
use super::messages::detected;
use super::output::{Output, Outputs};
use super::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  ninefold compare puzzles.txt
  ninefold compare hard.txt --strategy singles --strategy locked --shuffle 16 --seed 1
  ninefold compare a.txt b.txt --sample 10000 --seed 1 --html report.html";

/// Compare strategies by their guesses on the same puzzles.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write the table
    #[arg(long, default_value = "table")]
    format: Format,
    /// Write a CSV row for each puzzle and strategy to FILE
    #[arg(long, value_name = "FILE")]
    per_puzzle: Option<PathBuf>,
    /// Write a report with plots, as one page, to FILE
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Take a random sample of N puzzles from each file
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// Average over K random symmetries of each puzzle, which removes the luck of reading order
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..))]
    shuffle: Option<u32>,
    #[command(flatten)]
    seed: SeedFlag,
    /// A strategy; repeat it. The first is the yardstick [default: the named ones that propagate]
    #[arg(long, help_heading = "Solver")]
    strategy: Vec<Strategy>,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Csv,
    Markdown,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (read, files) = (self.input.options()?, self.files.checked()?);
        let options = self.options()?;
        let mut outputs = Outputs::reading(files, &self.input.shape);
        let out = outputs.open(self.output.output.as_deref())?.outliving_reader();
        let page = outputs.open_if_named(self.html.as_deref())?;
        let mut rows = outputs.open_if_named(self.per_puzzle.as_deref())?;
        rows.as_mut()
            .map(|rows| rows.put(&csv_row(CompareOptions::PER_PUZZLE_COLUMNS)))
            .transpose()?;
        let progress = Progress::new(&self.run, rows.as_ref());
        self.run.start_threads()?;

        let (mut comparisons, mut unreadable) = (Vec::new(), ninefold::Summary::default());
        for path in files {
            let mut corpus = Corpus::open(path, &read)?;
            let rows = rows.as_mut().map(|rows| rows as &mut (dyn Write + Send));
            let comparison = progress
                .reading(&mut corpus, |corpus| ninefold::compare(corpus, &options, rows))?;
            self.run.say(detected(&corpus));
            unreadable.merge(&comparison.unreadable);
            comparisons.push(comparison);
        }
        rows.map(Output::finish).transpose()?;
        if let Some(page) = page {
            page.finish_with(html::page(&comparisons, &options)?)?;
        }
        out.finish_with(match self.format {
            Format::Table => {
                tables::text(&comparisons, &options, super::table::Table::to_text).into_bytes()
            }
            Format::Markdown => {
                tables::text(&comparisons, &options, |table| format!("\n{}", table.to_markdown()))
                    .into_bytes()
            }
            Format::Csv => tables::csv(&comparisons, &options),
        })?;
        Ok(Exit::findings_if(self.run.warn_of_unreadable(&unreadable)))
    }

    fn options(&self) -> Result<CompareOptions> {
        let mut options = CompareOptions::default();
        if !self.strategy.is_empty() {
            options.strategies.clone_from(&self.strategy);
        }
        options.solve = self.solver.options(&Strategy::default())?;
        options.sample = self.sample.map(|size| size as usize);
        options.shuffles = self.shuffle;
        if self.sample.is_some() || self.shuffle.is_some() {
            options.seed = self.seed.resolve();
        }
        Ok(options)
    }
}
