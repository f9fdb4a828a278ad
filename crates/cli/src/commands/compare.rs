//! `ninefold compare`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;
use formats::companion::{Companion, Content};
use formats::input::ReadOptions;
use formats::sink::Sheet;
use jobs::{
    CompareOptions, Comparison, Corpus, Counts, PlotKind, Report, Summary, compare_with_counts,
};
use model::Strategy;

use crate::exit::Exit;
use crate::flags::{
    Files, InputFlags, OutputFlag, RunFlags, SeedFlag, SolverFlags, check_named, one_of,
};
use crate::output::{Output, Outputs};
use crate::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  ninefold compare puzzles.txt
  ninefold compare puzzles.txt --strategy locked --strategy mine=locked+fish --shuffle 4 --seed 1
  ninefold compare puzzles.txt --format latex -o tables.tex --plot guesses.svg";

/// Compare strategies by their guesses on the same puzzles.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write the table [default: by the output's name, or else table]
    #[arg(long)]
    format: Option<Format>,
    /// Write a row for each puzzle and strategy to FILE, as CSV or as its name asks
    #[arg(long, value_name = "FILE")]
    per_puzzle: Option<PathBuf>,
    /// Write a report with plots, as one page, to FILE
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write one of the report's plots, as SVG, to FILE
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Which plot
    #[arg(long, value_name = "KIND", requires = "plot", default_value = "distribution", value_parser = one_of(PlotKind::ALL, PlotKind::name))]
    plot_kind: PlotKind,
    /// Take a random sample of N puzzles from each file
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// Average over K random symmetries of each puzzle, which removes the luck of reading order
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..))]
    shuffle: Option<u32>,
    #[command(flatten)]
    seed: SeedFlag,
    /// A strategy, with a name for it in tables if you like; repeat it. Others are compared with the first [default: all but backtrack, dlx and sat, or none with --counts]
    #[arg(long, value_name = "[NAME=]SPEC", help_heading = "Solver")]
    strategy: Vec<Strategy>,
    /// Add a row for another solver, from the column guesses of FILE; may be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = named_file, help_heading = "Solver")]
    counts: Vec<NamedFile>,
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
    Latex,
}

/// A value of `--counts`: the file that holds another solver's guesses, and that solver's name.
#[derive(Clone)]
struct NamedFile {
    name: String,
    path: PathBuf,
}

fn named_file(text: &str) -> Result<NamedFile, &'static str> {
    match text.split_once('=') {
        Some((name, path)) if !name.is_empty() && !path.is_empty() => {
            Ok(NamedFile { name: name.to_owned(), path: path.into() })
        }
        _ => Err("expected NAME=FILE"),
    }
}

/// Where the results go.
struct Destinations {
    table: Output,
    format: Format,
    page: Option<Output>,
    plot: Option<Output>,
    per_puzzle: Option<Sheet<'static>>,
    progress: Progress,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let read = self.input.options()?;
        let files = self.files.checked()?;
        let options = self.options()?;
        let mut destinations = self.open_destinations(files, &options)?;
        self.run.start_threads()?;

        let comparisons = self.compare(files, &read, &options, &mut destinations)?;
        let console = self.run.console();
        if self.per_puzzle.is_some() && !self.counts.is_empty() {
            for line in comparisons.iter().flat_map(first_differences) {
                console.say(line);
            }
        }
        self.write(&Report::new(&comparisons, &options), destinations)?;

        let mut unreadable = Summary::default();
        for comparison in &comparisons {
            unreadable.merge(&comparison.unreadable);
        }
        console.warn_of_unreadable(&unreadable);
        Ok(Exit::findings_if_invalid(&unreadable))
    }

    fn options(&self) -> Result<CompareOptions> {
        let mut options = CompareOptions::default();
        options.others = self.counts.iter().map(|file| file.name.clone()).collect();
        if !self.strategy.is_empty() || !self.counts.is_empty() {
            options.strategies.clone_from(&self.strategy);
        }
        ensure!(
            self.plot_kind != PlotKind::Differences
                || options.strategies.len() + options.others.len() > 1,
            "--plot-kind differences needs two strategies"
        );
        options.solve = self.solver.options(&Strategy::default())?;
        options.sample = self.sample.map(|size| size as usize);
        options.shuffles = self.shuffle;
        if self.sample.is_some() || self.shuffle.is_some() {
            options.seed = self.seed.resolve();
        }
        Ok(options)
    }

    /// The format of the table: that of `--format`, or else the one that its name asks for.
    fn format(&self) -> Result<Format> {
        self.output.check_name(&["csv", "md", "tex"])?;
        let by_name = match self.output.path().and_then(formats::files::extension).as_deref() {
            Some("csv") => Format::Csv,
            Some("md") => Format::Markdown,
            Some("tex") => Format::Latex,
            _ => Format::Table,
        };
        Ok(self.format.unwrap_or(by_name))
    }

    fn open_destinations(
        &self,
        files: &[PathBuf],
        options: &CompareOptions,
    ) -> Result<Destinations> {
        let format = self.format()?;
        check_named(self.html.as_deref(), &["html", "htm"])?;
        check_named(self.plot.as_deref(), &["svg"])?;
        let inputs = files.iter().chain(self.counts.iter().map(|file| &file.path));
        let mut outputs = Outputs::reading(inputs, &self.input.shape);
        // The run goes on after a closed pipe, so that the other outputs are written.
        let table = outputs.open(&self.output)?.outliving_reader();
        let page = outputs.open_if_named(self.html.as_deref())?;
        let plot = outputs.open_if_named(self.plot.as_deref())?;
        let rows = outputs.open_if_named(self.per_puzzle.as_deref())?;
        let progress = Progress::new(self.run.console(), rows.as_ref());
        let per_puzzle = match rows {
            Some(rows) => Some(Sheet::named(rows, &options.per_puzzle_columns())?),
            None => None,
        };
        Ok(Destinations { table, format, page, plot, per_puzzle, progress })
    }

    /// Compares the strategies on each file, and writes the rows of `--per-puzzle` on the way.
    fn compare(
        &self,
        files: &[PathBuf],
        read: &ReadOptions,
        options: &CompareOptions,
        destinations: &mut Destinations,
    ) -> Result<Vec<Comparison>> {
        let open = |file: &NamedFile| {
            Companion::open(&file.path, Content::Counts, read, jobs::is_quickly_unique)
        };
        let mut counts = Counts::new(self.counts.iter().map(open).collect::<Result<_, _>>()?);
        let mut comparisons = Vec::new();
        for path in files {
            let mut corpus = Corpus::open(path, read)?;
            let comparison = destinations.progress.reading(&mut corpus, |corpus| {
                compare_with_counts(corpus, options, &mut counts, destinations.per_puzzle.as_mut())
            })?;
            self.run.console().describe_input(&corpus);
            comparisons.push(comparison);
        }
        counts.finish()?;
        Ok(comparisons)
    }

    fn write(&self, report: &Report<'_>, destinations: Destinations) -> Result<()> {
        let Destinations { mut table, format, page, plot, per_puzzle, .. } = destinations;
        let mut written = Vec::new();
        if let Some(rows) = per_puzzle {
            written.push(rows.close()?);
        }
        if let Some(mut page) = page {
            page.put(report.to_html().as_bytes())?;
            written.push(page);
        }
        if let Some(mut plot) = plot {
            plot.put(report.to_svg(self.plot_kind).as_bytes())?;
            written.push(plot);
        }
        let text = match format {
            Format::Table => report.to_text(),
            Format::Csv => report.to_csv(),
            Format::Markdown => report.to_markdown(),
            Format::Latex => report.to_latex(),
        };
        table.put(text.as_bytes())?;
        written.push(table);
        Ok(Output::finish_all(written)?)
    }
}

/// A line for each solver but the first, with where its guesses first differ from the first's.
fn first_differences(comparison: &Comparison) -> impl Iterator<Item = String> {
    let file = &comparison.file;
    let first = comparison.results[0].strategy.name();
    comparison.results[1..].iter().map(move |result| {
        let name = result.strategy.name();
        match result.first_difference {
            Some(line) => format!("{name} first differs from {first} at {file}:{line}"),
            None => format!("{name} never differs from {first} in {file}"),
        }
    })
}
