//! `ninefold generate`.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Result;
use indicatif::HumanCount;
use ninefold::{ClueSymmetry, GenerateOptions, Generated, Grade, Symbols};

use super::exit::Exit;
use super::flags::{
    BackendFlag, OutputFlag, RatingFlags, RunFlags, SeedFlag, ShapeFlags, WhereFlag, one_of,
};
use super::messages::{counted, duration, say};
use super::output::{Outputs, check_name};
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
    /// How to write them; csv adds solution, clues and grade
    #[arg(long, default_value = "lines")]
    format: Format,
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Lines,
    Csv,
    Grid,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let start = Instant::now();
        let mut options = self.options()?;
        let symbols = self
            .shape
            .symbols
            .clone()
            .unwrap_or_else(|| Symbols::standard(options.layout.values()));
        symbols.check_fits(&options.layout)?;
        let content = "generate writes text; pipe it into `ninefold solve -o FILE`";
        check_name(self.output.output.as_deref(), content)?;
        let mut out = Outputs::reading([], &self.shape).open(self.output.output.as_deref())?;
        let progress = Progress::new(&self.run, Some(&out));
        options.seed = self.seed.resolve();
        self.run.start_threads()?;

        // It waits for the first puzzle, so that a refusal writes nothing.
        let mut header =
            if self.format == Format::Csv { "puzzle,solution,clues,grade\n" } else { "" };
        let (done, mut unproven) = (AtomicU64::new(0), 0);
        let sink = |made: Generated| {
            done.fetch_add(1, Ordering::Relaxed);
            unproven += u64::from(made.may_not_be_minimal);
            out.put(std::mem::take(&mut header).as_bytes())?;
            out.put(self.text(&made, &symbols).as_bytes())
        };
        let read = || (done.load(Ordering::Relaxed), done.load(Ordering::Relaxed));
        let made = progress
            .showing(Some(self.count), read, || ninefold::generate(self.count, &options, sink))?;
        out.finish_with(header)?;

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
        options.with_grades = self.format == Format::Csv;
        options.symmetry = self.symmetry;
        options.hardness = self.hardness;
        options.conditions.clone_from(&self.conditions.conditions);
        options.measures = self.ratings.options(0);
        options.budget = self.budget;
        options.backend = self.backend.backend;
        Ok(options)
    }

    fn text(&self, made: &Generated, symbols: &Symbols) -> String {
        let puzzle = &made.puzzle;
        match self.format {
            Format::Lines => symbols.puzzle_text(puzzle) + "\n",
            Format::Grid => ninefold::draw(puzzle.layout(), puzzle.clues(), symbols) + "\n",
            Format::Csv => {
                let (solution, grade) =
                    (symbols.grid_text(&made.solution), made.grade.map_or("", Grade::name));
                format!(
                    "{},{solution},{},{grade}\n",
                    symbols.puzzle_text(puzzle),
                    puzzle.clue_count()
                )
            }
        }
    }
}
