//! `ninefold generate`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use formats::input::read_text;
use formats::records::{FieldType, Value};
use formats::sink::{OutputFormat, Sheet};
use indicatif::HumanCount;
use jobs::{ClueSymmetry, Column, ColumnType, GenerateOptions, Generated, Pattern};
use model::{Grade, Layout};
use reports::figures::{counted, duration};

use crate::exit::Exit;
use crate::flags::{
    BackendFlag, OutputFlag, PerPageFlag, RatingFlags, RunFlags, SeedFlag, ShapeFlags, WhereFlag,
    one_of,
};
use crate::messages::say;
use crate::output::Outputs;
use crate::progress::{Done, Progress};

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 1000 --seed 1 -o puzzles.txt
  ninefold generate -n 10 --clues 22 --format csv
  ninefold generate -n 20 --symmetry rotational --where 'se<=4' --columns se -o book.html
  ninefold generate --box 2x3 --format grid";

const USUAL_COLUMNS: [Column; 4] = [Column::Puzzle, Column::Solution, Column::Clues, Column::Grade];

/// Make puzzles that have exactly one solution, and by default no clue to spare.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many to make
    #[arg(short = 'n', long = "count", value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write them [default: by the output's name, or else lines]
    #[arg(long, value_parser = one_of(OutputFormat::ALL, OutputFormat::name))]
    format: Option<OutputFormat>,
    /// The columns to write, or a book's captions; +A,B adds to the default ones
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    per_page: PerPageFlag,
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
    /// Put clues in just these cells: 81 characters or a file of them, with . or 0 for an empty cell
    #[arg(long, value_name = "P", allow_hyphen_values = true, conflicts_with_all = ["clues", "symmetry", "hardness"])]
    pattern: Option<String>,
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

/// How many puzzles a run made.
struct Made {
    puzzles: u64,
    /// Those that may have a clue to spare.
    maybe_not_minimal: u64,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let start = Instant::now();
        let format = self.output.format(self.format, OutputFormat::Lines)?;
        let mut options = self.options(format)?;
        let symbols = self.shape.symbols_for(&options.layout)?;
        let out =
            Outputs::reading(&self.pattern_file(), &self.shape).open_for(&self.output, format)?;
        let progress = Progress::new(self.run.console(), Some(&out));
        let columns = match &options.columns[..] {
            [] => puzzle_columns(format, &options.layout),
            chosen => {
                chosen.iter().map(|&column| sheet_column(column, format, &options.layout)).collect()
            }
        };
        let per_page = self.per_page.for_format(Some(format))?;
        let mut sheet = Sheet::with_pages(out, format, &columns, Some(per_page))?;
        sheet.symbols = symbols;
        // This may print the seed, so it comes after everything that can refuse the flags.
        options.seed = self.seed.resolve();
        self.run.start_threads()?;

        let made = fill(&mut sheet, self.count, &options, progress)?;
        let out = sheet.close()?;
        let has_failed = made.puzzles == 0 && self.count > 0;
        if !(has_failed && out.would_replace()) {
            out.finish()?;
        }

        self.summarise(&made, &options.layout, start.elapsed());
        Ok(Exit::findings_if(made.puzzles < self.count))
    }

    /// All the options but the seed.
    fn options(&self, format: OutputFormat) -> Result<GenerateOptions> {
        let mut options = GenerateOptions::default();
        options.layout = self.shape.layout()?;
        options.clues = self.clues;
        options.allow_multiple = self.allow_multiple;
        options.grade = self.grade;
        self.choose_columns(format, &mut options)?;
        options.with_grades = format.has_columns() && options.columns.is_empty();
        options.symmetry = self.symmetry;
        options.pattern = self.pattern()?;
        options.hardness = self.hardness;
        options.conditions.clone_from(&self.conditions.conditions);
        options.measures = self.ratings.options();
        options.budget = self.budget;
        options.backend = self.backend.backend;
        Ok(options)
    }

    /// Leaves the columns empty if the usual ones will do, which need no further work.
    fn choose_columns(&self, format: OutputFormat, options: &mut GenerateOptions) -> Result<()> {
        ensure!(
            self.columns.is_empty() || format.has_columns(),
            "--format {format} has no columns to choose; give --format csv"
        );
        if format == OutputFormat::Html {
            options.select_columns(&self.columns)?;
            options.columns.retain(|column| !Column::OF_A_BOOK.contains(column));
            options.columns.splice(..0, Column::OF_A_BOOK);
        } else if !self.columns.is_empty() {
            options.columns = USUAL_COLUMNS.to_vec();
            options.select_columns(&self.columns)?;
        }
        Ok(())
    }

    fn pattern_file(&self) -> Option<PathBuf> {
        self.pattern.as_ref().map(PathBuf::from).filter(|path| path.exists())
    }

    fn pattern(&self) -> Result<Option<Pattern>> {
        let Some(given) = &self.pattern else { return Ok(None) };
        let pattern = match self.pattern_file() {
            Some(path) => read_text(&path, 1)?.parse().context(given.clone())?,
            None => given.parse().context("--pattern names no file, and is no pattern")?,
        };
        Ok(Some(pattern))
    }

    fn summarise(&self, made: &Made, layout: &Layout, elapsed: Duration) {
        let console = self.run.console();
        let time = duration(elapsed.as_nanos() as f64);
        console.say(format!("made {} ({layout}) in {time}", counted(made.puzzles, "puzzle")));
        if made.maybe_not_minimal > 0 && self.clues.is_none() {
            console.say(format!(
                "{} of them are unique but may not be minimal: \
                 proving that a clue is needed ran past its budget",
                made.maybe_not_minimal
            ));
        }
        if made.puzzles < self.count {
            say(format!(
                "ninefold: puzzle {} was not found within the budget of {}; \
                 the {} before it were written. Ask for less, or raise --budget",
                made.puzzles + 1,
                HumanCount(self.budget),
                made.puzzles
            ));
        }
    }
}

/// Makes `count` puzzles, or fewer if the budget runs out, and adds a row for each to `sheet`.
fn fill(
    sheet: &mut Sheet<'_>,
    count: u64,
    options: &GenerateOptions,
    progress: Progress,
) -> Result<Made> {
    let done = AtomicU64::new(0);
    let poll = || {
        let puzzles = done.load(Ordering::Relaxed);
        Done { position: puzzles, puzzles }
    };
    let mut maybe_not_minimal = 0;
    let sink = |generated: Generated| {
        done.fetch_add(1, Ordering::Relaxed);
        maybe_not_minimal += u64::from(generated.may_not_be_minimal);
        let values = &generated.values;
        if values.is_empty() {
            return sheet.push(row(&generated));
        }
        // A book needs the puzzle with its layout.
        let value = |(at, &column)| match column {
            Column::Puzzle => Value::Puzzle(&generated.puzzle),
            _ => values.get(at),
        };
        sheet.push(options.columns.iter().enumerate().map(value))
    };
    let puzzles = progress.showing(Some(count), poll, || jobs::generate(count, options, sink))?;
    Ok(Made { puzzles, maybe_not_minimal })
}

/// The columns of a new puzzle. A format without columns gets the puzzle alone.
pub(super) fn puzzle_columns(
    format: OutputFormat,
    layout: &Layout,
) -> Vec<(&'static str, FieldType)> {
    let count = if format.has_columns() { USUAL_COLUMNS.len() } else { 1 };
    USUAL_COLUMNS[..count].iter().map(|&column| sheet_column(column, format, layout)).collect()
}

fn sheet_column(
    column: Column,
    format: OutputFormat,
    layout: &Layout,
) -> (&'static str, FieldType) {
    let is_numpy = matches!(format, OutputFormat::Npy | OutputFormat::Npz);
    let field_type = match column.value_type() {
        ColumnType::Grid if is_numpy => FieldType::Cells(layout.cells()),
        // Only NaN can say that a count is empty.
        ColumnType::Count if is_numpy && !Column::USUAL.contains(&column) => FieldType::Real,
        usual => usual.into(),
    };
    (column.name(), field_type)
}

/// The values of [`USUAL_COLUMNS`].
fn row(generated: &Generated) -> [Value<'_>; 4] {
    [
        Value::Puzzle(&generated.puzzle),
        Value::Grid(generated.solution.values()),
        Value::Count(generated.puzzle.clue_count() as u64),
        generated.grade.map_or(Value::Absent, |grade| Value::Name(grade.name())),
    ]
}
