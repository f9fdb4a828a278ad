//! The flags that several subcommands share, so that each means one thing everywhere.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use engine::{SolveOptions, Timing};
use formats::input::{InputFormat, ReadOptions};
use formats::sink::OutputFormat;
use jobs::{Column, Condition, Corpus, MeasureOptions, Summary};
use model::{Layout, Strategy, Symbols, Variant};
use vector::Backend;

use super::messages::{say, warn_of_unreadable, with_flags};

/// Parses one of the library's named values, and lists them in help and completions.
pub fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + FromStr<Err = model::Error> + Send + Sync,
{
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(|text| text.parse())
}

#[derive(clap::Args)]
#[command(next_help_heading = "Shape")]
pub struct ShapeFlags {
    /// Boxes H cells high and W wide [default: the squarest, wider than high]
    #[arg(long = "box", value_name = "HxW", value_parser = box_shape)]
    pub box_shape: Option<(usize, usize)>,
    /// An extra rule; may be repeated
    #[arg(long, value_delimiter = ',', value_parser = one_of(Variant::ALL, Variant::name))]
    variant: Vec<Variant>,
    /// Jigsaw regions for every puzzle: a label for each cell, or a file that holds them
    #[arg(long, value_name = "MAP", conflicts_with_all = ["box_shape", "layout"])]
    regions: Option<String>,
    /// Any other shape, from a TOML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["box_shape", "variant"])]
    layout: Option<PathBuf>,
    /// The symbols of the values in order, such as 1-9A-G, 0-F or A-P
    #[arg(long)]
    pub symbols: Option<Symbols>,
}

fn box_shape(text: &str) -> Result<(usize, usize), String> {
    match text.split_once(['x', 'X']).map(|(height, width)| (height.parse(), width.parse())) {
        Some((Ok(height), Ok(width))) => Ok((height, width)),
        _ => Err("expected a height and a width, such as 2x3".into()),
    }
}

impl ShapeFlags {
    /// The layout, if the flags give all of it.
    fn whole_layout(&self) -> Result<Option<Layout>> {
        if let Some(path) = &self.layout {
            return Ok(Some(formats::shapes::load_layout(path)?));
        }
        let Some(map) = &self.regions else { return Ok(None) };
        let is_inline =
            map.len() >= 16 && map.chars().all(|c| c.is_ascii_alphanumeric() || ", ".contains(c));
        Ok(Some(if is_inline && !Path::new(map).exists() {
            formats::input::layout_from_region_map(map, &self.variant).context("--regions")?
        } else {
            let text = std::fs::read(map).context(map.clone())?;
            formats::input::layout_from_region_map(&String::from_utf8_lossy(&text), &self.variant)
                .context(map.clone())?
        }))
    }

    /// The layout where there is no input to take a size from: 9x9 unless told otherwise.
    pub fn layout(&self) -> Result<Layout> {
        let (height, width) = self.box_shape.unwrap_or((3, 3));
        self.whole_layout()?.map_or_else(|| Ok(Layout::sudoku(height, width, &self.variant)?), Ok)
    }

    /// The files that these flags may name, which no output may replace.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.layout.as_deref().into_iter().chain(self.regions.as_deref().map(Path::new))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// The format, instead of detecting it
    #[arg(long, value_name = "FORMAT", value_parser = one_of(InputFormat::ALL, InputFormat::name))]
    input_format: Option<InputFormat>,
    /// The column that holds the puzzle, by name or by number from 1
    #[arg(long, value_name = "COLUMN")]
    puzzle_column: Option<String>,
    /// The column that holds the stored solution, or a model's prediction of it
    #[arg(long, value_name = "COLUMN")]
    solution_column: Option<String>,
    /// The encoding of text that is neither UTF-8 nor UTF-16, such as latin1
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Take an input with no puzzle as zero records, and not as an error
    #[arg(long)]
    allow_empty: bool,
    /// Give an invalid row to every line that is no record like the first, header, comment or empty line
    #[arg(long)]
    strict: bool,
    /// Read files instead of mapping them into memory
    #[arg(long)]
    no_mmap: bool,
    #[command(flatten)]
    pub shape: ShapeFlags,
}

impl InputFlags {
    pub fn options(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.format = self.input_format;
        options.puzzle_column.clone_from(&self.puzzle_column);
        options.solution_column.clone_from(&self.solution_column);
        options.encoding.clone_from(&self.encoding);
        options.allow_empty = self.allow_empty;
        options.strict = self.strict;
        options.map = (!self.no_mmap).then(crate::signals::may_map);
        options.symbols.clone_from(&self.shape.symbols);
        options.layout = self.shape.whole_layout()?;
        if options.layout.is_none() {
            options.box_shape = self.shape.box_shape;
            options.variants.clone_from(&self.shape.variant);
        }
        Ok(options)
    }
}

#[derive(clap::Args)]
pub struct Files {
    /// Files of puzzles in any format; - or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
}

impl Files {
    /// The files, once all are known to exist: a slip in the last name should not cost a long run.
    pub fn checked(&self) -> Result<&[PathBuf]> {
        for path in self.files.iter().filter(|path| *path != Path::new("-")) {
            if std::fs::metadata(path).context(path.display().to_string())?.is_dir() {
                bail!("{}: is a directory", path.display());
            }
        }
        Ok(&self.files)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solver")]
pub struct StrategyFlag {
    /// A name, or RULE+RULE/BRANCHING; see `ninefold strategies`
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
        options.backend_for(Layout::classic())?;
        Ok(options)
    }
}

#[derive(clap::Args)]
pub struct WhereFlag {
    /// A condition such as 'guesses>=10' or 'mine>theirs', with = != < <= > or >=; may be repeated, and all must hold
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
    pub fn options(&self, seed: u64) -> MeasureOptions {
        let mut options = MeasureOptions::default();
        (options.rating_budget, options.shuffles, options.seed) =
            (self.rating_budget, self.shuffles, seed);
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
        self.ratings.options(self.seed)
    }
}

/// The list that closes the help of the subcommands that take our columns.
pub fn columns_help() -> String {
    let lines = Column::ALL.iter().map(|column| format!("\n  {column:<12} {}", column.help()));
    lines.fold("Columns:".to_owned(), |help, line| help + &line)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunFlags {
    /// Use N threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// No progress bar, warnings or summary
    #[arg(long, short)]
    pub quiet: bool,
}

impl RunFlags {
    /// Starts the pool that the library runs on, with this thread as one of its own.
    pub fn start_threads(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        pool.use_current_thread().build_global().context("cannot start threads")
    }

    /// Warns of the records that could not be read, and says if there are any.
    pub fn warn_of_unreadable(&self, summary: &Summary) -> bool {
        warn_of_unreadable(summary, |warning| self.say(warning))
    }

    /// Gives the warnings of an input that has been read.
    pub fn warn(&self, corpus: &Corpus) {
        corpus
            .warnings()
            .iter()
            .for_each(|warning| self.say(format!("warning: {}", with_flags(warning))));
    }

    pub fn say(&self, message: impl Display) {
        if !self.quiet {
            say(message);
        }
    }
}

#[derive(clap::Args)]
pub struct SeedFlag {
    /// The same seed gives the same result [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedFlag {
    /// A seed that was not given is printed even when quiet, or the run could not be repeated.
    pub fn resolve(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
            // Short enough to survive a spreadsheet or JSON.
            let seed = (now.as_nanos() as u64 ^ u64::from(std::process::id()) << 24)
                % 1_000_000_000_000_000;
            say(format!("seed {seed}"));
            seed
        })
    }
}

#[derive(clap::Args)]
pub struct OutputFlag {
    /// Write to FILE, which appears whole or not at all; .gz and .zst compress it
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputFlag {
    /// The format that was `given`, or else the one that the name asks for.
    pub fn format(&self, given: Option<OutputFormat>, usual: OutputFormat) -> Result<OutputFormat> {
        given.map_or_else(|| Ok(self.named(OutputFormat::ALL)?.unwrap_or(usual)), Ok)
    }

    /// The format that the name asks for, which must be one that the command `can` write.
    pub fn named(&self, can: &[OutputFormat]) -> Result<Option<OutputFormat>> {
        let Some(path) = &self.output else { return Ok(None) };
        match OutputFormat::named(path)? {
            Some(format) if !can.contains(&format) => {
                bail!(
                    "{}: the name asks for {format}, which this command does not write",
                    path.display()
                )
            }
            named => Ok(named),
        }
    }
}
