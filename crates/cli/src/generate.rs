//! `ninefold generate`.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Result;
use formats::records::{FieldType, Value};
use formats::sink::{OutputFormat, Sheet};
use indicatif::HumanCount;
use jobs::{ClueSymmetry, GenerateOptions, Generated};
use model::{Grade, Layout, Symbols};

use super::exit::Exit;
use super::flags::{
    BackendFlag, OutputFlag, RatingFlags, RunFlags, SeedFlag, ShapeFlags, WhereFlag, one_of,
};
use super::messages::{counted, duration, say};
use super::output::{Output, Outputs};
use super::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1000000 --seed 1 -o puzzles.txt
  ninefold generate -n 100 --clues 21 --format csv
  ninefold generate --grade fish --symmetry rotational --format grid
  ninefold generate -n 10 --where braid=4
  ninefold generate --box 4x4";

/// Make puzzles that have exactly one solution, and by default no clue to spare.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// How many to make
    #[arg(short = 'n', long = "count", value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write them; formats with columns add solution, clues and grade [default: by the output's name, or else lines]
    #[arg(long, value_parser = one_of(OutputFormat::ALL, OutputFormat::name))]
    format: Option<OutputFormat>,
    #[command(flatten)]
    seed: SeedFlag,
    /// Give exactly K clues
    #[arg(long, value_name = "K")]
    clues: Option<usize>,
    /// Reach --clues even if the puzzle then has several solutions
    #[arg(long, requires = "clues")]
    allow_multiple: bool,
    /// Make puzzles of just this grade
    #[arg(long, value_parser = one_of(Grade::ALL, Grade::name))]
    grade: Option<Grade>,
    /// Place the clues symmetrically
    #[arg(long, value_parser = one_of(ClueSymmetry::ALL, ClueSymmetry::name))]
    symmetry: Option<ClueSymmetry>,
    /// Hill-climb until the strategy `locked` needs N guesses, averaged over random symmetries
    #[arg(long, value_name = "N")]
    hardness: Option<u64>,
    #[command(flatten)]
    conditions: WhereFlag,
    /// Stop at the first puzzle whose goal is not met after the work of about N classic solves
    #[arg(long, value_name = "N", default_value_t = GenerateOptions::default().budget, value_parser = clap::value_parser!(u64).range(1..))]
    budget: u64,
    #[command(flatten)]
    ratings: RatingFlags,
    #[command(flatten)]
    shape: ShapeFlags,
    #[command(flatten)]
    backend: BackendFlag,
    #[command(flatten)]
    run: RunFlags,
}

/// A table for the puzzles. A format without columns gets them alone.
fn sheet(
    out: Output,
    format: OutputFormat,
    layout: &Layout,
    symbols: &Symbols,
) -> Result<Sheet<'static>> {
    let is_numpy = matches!(format, OutputFormat::Npy | OutputFormat::Npz);
    let grid = if is_numpy { FieldType::Cells(layout.cells()) } else { FieldType::Grid };
    let columns = [
        ("puzzle", grid),
        ("solution", grid),
        ("clues", FieldType::Integer),
        ("grade", FieldType::Text),
    ];
    let width = if format.has_columns() { columns.len() } else { 1 };
    let mut sheet = Sheet::new(out, format, &columns[..width])?;
    sheet.symbols.clone_from(symbols);
    Ok(sheet)
}

fn row(made: &Generated) -> [Value<'_>; 4] {
    [
        Value::Puzzle(&made.puzzle),
        Value::Grid(made.solution.values()),
        Value::Count(made.puzzle.clue_count() as u64),
        made.grade.map_or(Value::Absent, |grade| Value::Name(grade.name())),
    ]
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let start = Instant::now();
        let format = self.output.format(self.format, OutputFormat::Lines)?;
        let mut options = self.options()?;
        options.with_grades = format.has_columns();
        let symbols = self
            .shape
            .symbols
            .clone()
            .unwrap_or_else(|| Symbols::standard(options.layout.values()));
        symbols.check_fits(&options.layout)?;
        let out = Outputs::reading([], &self.shape).open_for(&self.output, format)?;
        let progress = Progress::new(&self.run, Some(&out));
        let mut sheet = sheet(out, format, &options.layout, &symbols)?;
        options.seed = self.seed.resolve();
        self.run.start_threads()?;

        let (done, mut unproven) = (AtomicU64::new(0), 0);
        let sink = |made: Generated| {
            done.fetch_add(1, Ordering::Relaxed);
            unproven += u64::from(made.may_not_be_minimal);
            sheet.push(row(&made))
        };
        let read = || (done.load(Ordering::Relaxed), done.load(Ordering::Relaxed));
        let made = progress
            .showing(Some(self.count), read, || jobs::generate(self.count, &options, sink))?;
        sheet.finish()?;

        self.run.say(format!(
            "made {} ({}) in {}",
            counted(made, "puzzle"),
            options.layout,
            duration(start.elapsed().as_nanos() as f64)
        ));
        if unproven > 0 && self.clues.is_none() {
            self.run.say(format!("{unproven} of them are unique but may not be minimal: proving that a clue is needed ran past its budget"));
        }
        if made < self.count {
            say(format!(
                "ninefold: puzzle {} was not found within the budget of {}; the {made} before it were written. Ask for less, or raise --budget",
                made + 1,
                HumanCount(self.budget)
            ));
        }
        Ok(Exit::findings_if(made < self.count))
    }

    fn options(&self) -> Result<GenerateOptions> {
        let mut options = GenerateOptions::default();
        options.layout = self.shape.layout()?;
        options.clues = self.clues;
        options.allow_multiple = self.allow_multiple;
        options.grade = self.grade;

        options.symmetry = self.symmetry;
        options.hardness = self.hardness;
        options.conditions.clone_from(&self.conditions.conditions);
        options.measures = self.ratings.options(0);
        options.budget = self.budget;
        options.backend = self.backend.backend;
        Ok(options)
    }
}
