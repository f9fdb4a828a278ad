//! `ninefold near` and `ninefold minimize`.

use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::Result;
use clap::{ArgGroup, value_parser};
use formats::records::{FieldType, Value};
use formats::sink::{OutputFormat, Sheet};
use indicatif::HumanCount;
use jobs::{
    Corpus, Dedupe, Found, GenerateOptions, Hunt, HuntOptions, HuntTotals, Neighbourhood, Quarry,
};
use model::{Layout, Status};
use reports::figures::{counted, duration};

use super::generate::puzzle_columns;
use crate::exit::Exit;
use crate::flags::{
    Files, InputFlags, MeasureFlags, OutputFlag, RunFlags, WhereFlag, columns_help, format_among,
};
use crate::inputs::Inputs;
use crate::messages::say;
use crate::progress::{Done, Progress};

const NEAR_EXAMPLES: &str = "\
Examples:
  ninefold near seeds.txt --remove 1 --add 1 --where 'se>=8' --distinct
  ninefold near seeds.txt --remove 2 --add 1 --rounds all -o fewer.csv
  ninefold near seeds.txt --relabel 2 --exclude puzzles.txt";

const MINIMIZE_EXAMPLES: &str = "\
Examples:
  ninefold minimize puzzles.txt -o minimal.txt
  ninefold minimize puzzles.txt --where 'clues<=22' --distinct";

/// The progress bar has so many steps, however many seeds turn up.
const BAR_LENGTH: u64 = 1000;

/// Find every unique puzzle that differs from a classic 9x9 seed in a few clues.
#[derive(clap::Args)]
#[command(after_help = NEAR_EXAMPLES, after_long_help = format!("{NEAR_EXAMPLES}\n\n{}", columns_help()))]
#[command(group = ArgGroup::new("change").required(true).multiple(true))]
pub struct NearArgs {
    /// Take out M clues
    #[arg(long, value_name = "M", group = "change")]
    remove: Option<usize>,
    /// Then put in N, also where one was taken out
    #[arg(long, value_name = "N", group = "change")]
    add: Option<usize>,
    /// Instead, keep the seed's cells and change from 1 to D of their values
    #[arg(long, value_name = "D", group = "change", conflicts_with_all = ["remove", "add"])]
    relabel: Option<usize>,
    /// Seed each round with what the last one kept, N times or `all`, and leave out equivalents
    #[arg(long, value_name = "N", default_value = "1", value_parser = rounds)]
    rounds: u64,
    #[command(flatten)]
    hunt: HuntFlags,
}

/// Find every minimal puzzle among the clues of a unique classic 9x9 puzzle.
#[derive(clap::Args)]
#[command(after_help = MINIMIZE_EXAMPLES, after_long_help = format!("{MINIMIZE_EXAMPLES}\n\n{}", columns_help()))]
pub struct MinimizeArgs {
    /// Give up on a puzzle after about N solves
    #[arg(long, value_name = "N", default_value_t = GenerateOptions::default().budget, value_parser = value_parser!(u64).range(1..))]
    budget: u64,
    #[command(flatten)]
    hunt: HuntFlags,
}

#[derive(clap::Args)]
struct HuntFlags {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write them; formats with columns add solution, clues, grade, seed_line and round [default: by the output's name, or else lines]
    #[arg(long, value_parser = format_among(|format| format != OutputFormat::Html))]
    format: Option<OutputFormat>,
    #[command(flatten)]
    conditions: WhereFlag,
    /// Of puzzles that are equivalent by symmetry, write only the first
    #[arg(long)]
    distinct: bool,
    /// Leave out the puzzles that are equivalent to one in FILE; may be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    #[command(flatten)]
    measures: MeasureFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

fn rounds(text: &str) -> Result<u64, &'static str> {
    match text.parse() {
        Ok(rounds @ 1..) => Ok(rounds),
        _ if text == "all" => Ok(u64::MAX),
        _ => Err("expected a number from 1, or `all`"),
    }
}

impl NearArgs {
    pub fn run(self) -> Result<Exit> {
        let neighbourhood = match self.relabel {
            Some(most) => Neighbourhood::Relabel(most),
            None => Neighbourhood::Exchange {
                remove: self.remove.unwrap_or(0),
                add: self.add.unwrap_or(0),
            },
        };
        self.hunt.run(Quarry::Near { neighbourhood, rounds: self.rounds })
    }
}

impl MinimizeArgs {
    pub fn run(self) -> Result<Exit> {
        self.hunt.run(Quarry::Minimal { budget: self.budget })
    }
}

impl HuntFlags {
    fn run(self, quarry: Quarry) -> Result<Exit> {
        let start = Instant::now();
        let format = self.output.format(self.format, OutputFormat::Lines)?;
        let mut options = HuntOptions::new(quarry);
        options.conditions.clone_from(&self.conditions.conditions);
        options.measures = self.measures.options();
        options.distinct = self.distinct;
        options.with_solutions = format.has_columns();
        options.with_grades = format.has_columns();

        let inputs = Inputs::new(&self.files, &self.input, &self.run)?;
        let out = inputs.outputs(&self.exclude).open_for(&self.output, format)?;
        let progress = Progress::new(self.run.console(), Some(&out));
        let mut columns = puzzle_columns(format, Layout::classic());
        if format.has_columns() {
            columns.extend([("seed_line", FieldType::Integer), ("round", FieldType::Integer)]);
            if self.files.checked()?.len() > 1 {
                columns.push(("seed_file", FieldType::Text));
            }
        }
        let mut sheet = Sheet::new(out, format, &columns)?;
        let totals = self.fill(&mut sheet, &options, &inputs, progress)?;

        let has_faults = totals.unreadable.count(Status::Invalid) > 0 || totals.unfinished > 0;
        let out = sheet.close()?;
        if !(totals.kept == 0 && (has_faults || totals.undecided > 0) && out.would_replace()) {
            out.finish()?;
        }
        self.summarise(&totals, start);
        Ok(Exit::findings_if(has_faults).unless_undecided(totals.undecided))
    }

    /// Runs the hunt, and adds a row to `sheet` for each puzzle that it keeps.
    fn fill(
        &self,
        sheet: &mut Sheet<'_>,
        options: &HuntOptions,
        inputs: &Inputs<'_>,
        progress: Progress,
    ) -> Result<HuntTotals> {
        let kept = AtomicU64::new(0);
        let mut hunt = Hunt::new(options, |found| {
            kept.fetch_add(found.len() as u64, Relaxed);
            found.iter().try_for_each(|found| sheet.push(row(found)))?;
            sheet.flush()
        })?;
        for path in &self.exclude {
            inputs.run_on(Dedupe::open_excluded(path, &inputs.read)?, |corpus| {
                hunt.exclude(corpus)
            })?;
        }
        let seeds = hunt.progress();
        let poll = || Done {
            position: BAR_LENGTH * seeds.done.load(Relaxed) / seeds.seeds.load(Relaxed).max(1),
            puzzles: kept.load(Relaxed),
        };
        let console = self.run.console();
        for path in self.files.checked()? {
            let mut corpus = Corpus::open(path, &inputs.read)?;
            progress.showing(Some(BAR_LENGTH), poll, || hunt.run(&mut corpus))?;
            console.describe_input(&corpus);
        }
        Ok(progress.showing(Some(BAR_LENGTH), poll, || hunt.finish())?)
    }

    fn summarise(&self, totals: &HuntTotals, start: Instant) {
        let console = self.run.console();
        console.warn_of_unreadable(&totals.unreadable);
        console.say(format!(
            "kept {} of {} from {}, in {} and {}",
            HumanCount(totals.kept),
            counted(totals.found, "puzzle"),
            counted(totals.seeds, "seed"),
            counted(totals.rounds, "round"),
            duration(start.elapsed().as_nanos() as f64)
        ));
        if totals.undecided > 0 {
            say(format!(
                "ninefold: {} left out because a budget ran out before --where could be decided; raise --rating-budget",
                counted(totals.undecided, "puzzle")
            ));
        }
        if let Some((file, line)) = &totals.first_unfinished {
            say(format!(
                "ninefold: {file}:{line}: the budget ran out, so some minimal puzzles may be missing ({} in all); raise --budget",
                counted(totals.unfinished, "such seed")
            ));
        }
    }
}

fn row(found: &Found) -> [Value<'_>; 7] {
    [
        Value::Puzzle(&found.puzzle),
        found.solution.as_ref().map_or(Value::Absent, |grid| Value::Grid(grid.values())),
        Value::Count(found.puzzle.clue_count() as u64),
        found.grade.map_or(Value::Absent, |grade| Value::Name(grade.name())),
        Value::Count(found.seed_line),
        Value::Count(found.round),
        Value::text(&found.seed_file),
    ]
}
