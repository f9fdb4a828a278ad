//! `ninefold compare`.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use formats::companion::Companion;
use formats::sink::{OutputFormat, Sheet};
use jobs::{CompareOptions, Comparison, Corpus, PlotKind, Report, compare_with_counts};
use model::Strategy;

use super::exit::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags, SeedFlag, SolverFlags, one_of};
use super::messages::detected;
use super::output::Outputs;
use super::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  ninefold compare puzzles.txt
  ninefold compare hard.txt --strategy singles --strategy locked --shuffle 16 --seed 1
  ninefold compare a.txt b.txt --sample 10000 --seed 1 --html report.html
  ninefold compare a.txt b.txt --format latex -o tables.tex --plot guesses.svg";

/// Compare strategies by their guesses on the same puzzles.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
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
    /// A strategy; repeat it. Others are compared with the first [default: all but backtrack and sat, or none with --counts]
    #[arg(long, help_heading = "Solver")]
    strategy: Vec<Strategy>,
    /// Add a row for another solver, from the column guesses of FILE; may be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = named_file, help_heading = "Solver")]
    counts: Vec<(String, PathBuf)>,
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

fn named_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let parts = text.split_once('=').filter(|(name, path)| !name.is_empty() && !path.is_empty());
    parts.map(|(name, path)| (name.to_owned(), path.into())).ok_or("expected NAME=FILE")
}

/// For each row but the first, where its guesses first differ from the first's.
fn first_differences(comparison: &Comparison) -> impl Iterator<Item = String> {
    let (first, file) = (comparison.results[0].strategy.name(), &comparison.file);
    comparison.results[1..].iter().map(move |result| {
        match (result.strategy.name(), result.first_difference) {
            (name, Some(line)) => format!("{name} first differs from {first} at {file}:{line}"),
            (name, None) => format!("{name} never differs from {first} in {file}"),
        }
    })
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (read, files) = (self.input.options()?, self.files.checked()?);
        let options = self.options()?;
        let format = match (
            self.format,
            self.output.output.as_deref().and_then(formats::files::extension).as_deref(),
        ) {
            (Some(format), _) => format,
            (_, Some("md")) => Format::Markdown,
            (_, Some("tex")) => Format::Latex,
            _ => self.output.named(&[OutputFormat::Csv])?.map_or(Format::Table, |_| Format::Csv),
        };
        let extension = self.plot.as_ref().and_then(|path| path.extension()?.to_str());
        let is_other_image = matches!(extension, Some("png" | "pdf" | "jpg" | "jpeg" | "eps"));
        anyhow::ensure!(!is_other_image, "--plot writes SVG; name the file .svg");
        let mut outputs = Outputs::reading(
            files.iter().chain(self.counts.iter().map(|(_, path)| path)),
            &self.input.shape,
        );
        let out = outputs.open(self.output.output.as_deref())?.outliving_reader();
        let page = outputs.open_if_named(self.html.as_deref())?;
        let plot = outputs.open_if_named(self.plot.as_deref())?;
        let rows = outputs.open_if_named(self.per_puzzle.as_deref())?;
        let progress = Progress::new(&self.run, rows.as_ref());
        let mut rows =
            rows.map(|rows| Sheet::named(rows, &options.per_puzzle_columns())).transpose()?;
        self.run.start_threads()?;

        let others = self
            .counts
            .iter()
            .map(|(_, path)| Companion::of_counts(path, &read, jobs::is_quickly_unique));
        let mut others = others.collect::<Result<Vec<_>, _>>()?;
        let (mut comparisons, mut unreadable) = (Vec::new(), jobs::Summary::default());
        for path in files {
            let mut corpus = Corpus::open(path, &read)?;
            let comparison = progress.reading(&mut corpus, |corpus| {
                compare_with_counts(corpus, &options, &mut others, rows.as_mut())
            })?;
            self.run.warn(&corpus);
            self.run.say(detected(&corpus));
            unreadable.merge(&comparison.unreadable);
            comparisons.push(comparison);
        }
        if let Some(mismatch) = others.iter().find_map(Companion::mismatch) {
            anyhow::bail!(mismatch);
        } else if rows.is_some() && !others.is_empty() {
            comparisons.iter().flat_map(first_differences).for_each(|line| self.run.say(line));
        }
        rows.map(Sheet::finish).transpose()?;
        let report = Report::new(&comparisons, &options);
        page.map(|page| page.finish_with(report.to_html())).transpose()?;
        plot.map(|plot| plot.finish_with(report.to_svg(self.plot_kind))).transpose()?;
        out.finish_with(match format {
            Format::Table => report.to_text(),
            Format::Csv => report.to_csv(),
            Format::Markdown => report.to_markdown(),
            Format::Latex => report.to_latex(),
        })?;
        Ok(Exit::findings_if(self.run.warn_of_unreadable(&unreadable)))
    }

    fn options(&self) -> Result<CompareOptions> {
        let mut options = CompareOptions::default();
        options.others = self.counts.iter().map(|(name, _)| name.clone()).collect();
        if !self.strategy.is_empty() || !self.counts.is_empty() {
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
