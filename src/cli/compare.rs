//! `ninefold compare`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use ninefold::{CompareOptions, Corpus, PlotKind, Report, Strategy, csv_row};

use super::exit::Exit;
use super::flags::{Files, InputFlags, OutputFlag, RunFlags, SeedFlag, SolverFlags, one_of};
use super::messages::detected;
use super::output::{Output, Outputs, check_name};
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
    /// How to write the table
    #[arg(long, default_value = "table")]
    format: Format,
    /// Write a CSV row for each puzzle and strategy to FILE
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
    /// A strategy; repeat it. Others are compared with the first [default: all but backtrack and sat]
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
    Latex,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (read, files) = (self.input.options()?, self.files.checked()?);
        let options = self.options()?;
        check_name(self.per_puzzle.as_deref(), "the rows of --per-puzzle are CSV")?;
        let extension = self.plot.as_ref().and_then(|path| path.extension()?.to_str());
        let is_other_image = matches!(extension, Some("png" | "pdf" | "jpg" | "jpeg" | "eps"));
        anyhow::ensure!(!is_other_image, "--plot writes SVG; name the file .svg");
        let mut outputs = Outputs::reading(files, &self.input.shape);
        let out = outputs.open(self.output.output.as_deref())?.outliving_reader();
        let page = outputs.open_if_named(self.html.as_deref())?;
        let plot = outputs.open_if_named(self.plot.as_deref())?;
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
        let report = Report::new(&comparisons, &options);
        page.map(|page| page.finish_with(report.to_html())).transpose()?;
        plot.map(|plot| plot.finish_with(report.to_svg(self.plot_kind))).transpose()?;
        out.finish_with(match self.format {
            Format::Table => report.to_text(),
            Format::Csv => report.to_csv(),
            Format::Markdown => report.to_markdown(),
            Format::Latex => report.to_latex(),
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
