//! `ninefold bench`. The crate `bench` does the measuring.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use bench::{
    Baseline, Benchmark, Conclusion, Config, History, Host, Options, Reference, Report, Script,
    Style,
};
use jobs::WriteOptions;

use crate::exit::Exit;
use crate::flags::{InputFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag, check_named};
use crate::messages::say;
use crate::output::{Output, Outputs};
use crate::{Invocation, signals};

const EXAMPLES: &str = "\
Examples:
  ninefold bench --against old/ninefold
  ninefold bench --quick --save monday.json --label monday
  ninefold bench --history monday.json --plot trend.svg
  ninefold bench puzzles.txt --solver './new {}' --against './old-solver {}'";

/// Measure speed, and fail if it or the answers got worse.
///
/// It uses one thread unless told otherwise.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files of puzzles [default: a built-in suite]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Measure only six workloads of the built-in suite, for a quick look
    #[arg(long, conflicts_with = "files")]
    quick: bool,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write the table [default: by the output's name, or else table]
    #[arg(long)]
    format: Option<Format>,
    /// Take turns with another build, or a command with {}: exit 1 on a regression, 3 if unclear
    #[arg(long, value_name = "OTHER", conflicts_with = "baseline")]
    against: Option<PathBuf>,
    /// Write the measurements, with every sample, to FILE as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// What to call this run in a history
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    /// Measure nothing, but show these saved runs in a table, and with --plot as a trend
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["files", "quick", "save", "label", "baseline", "command", "against", "seconds", "peer", "timeout"])]
    history: Vec<PathBuf>,
    /// Compare with a saved run, which needs a quiet machine
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Measure a shell command in place of ninefold, with {} for the file and {out} for one to write
    #[arg(long = "solver", value_name = "COMMAND")]
    command: Option<Script>,
    /// How much slower counts as a regression
    #[arg(long, value_name = "PERCENT", default_value_t = 5.0, value_parser = not_negative)]
    threshold: f64,
    /// Do not count more guesses as a regression, as after a deliberate change of strategy
    #[arg(long)]
    allow_more_guesses: bool,
    /// Sample for this long, unless the result is clear sooner [default: 2; 90 to save or compare, or 15 with --quick]
    #[arg(long, value_parser = not_negative)]
    seconds: Option<f64>,
    /// Also time a shell command, with {} for the file and {out} for one to write; may be repeated
    #[arg(long, value_name = "NAME=COMMAND", value_parser = Script::named)]
    peer: Vec<Script>,
    /// Stop a command that runs longer [default: 30, or 20,000 times what ninefold takes]
    #[arg(long, value_name = "SECONDS", value_parser = not_negative)]
    timeout: Option<f64>,
    /// Plot the times, as SVG, to FILE
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Be a worker
    #[arg(long, hide = true)]
    serve: bool,
    /// Solve one file as `solve` would, to be timed like a peer
    #[arg(long, hide = true)]
    once: Option<PathBuf>,
    #[command(flatten)]
    strategy: StrategyFlag,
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
    Markdown,
    Csv,
    Json,
}

fn not_negative(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(number) if (0.0..1e9).contains(&number) => Ok(number),
        _ => Err("expected a number from 0 to a billion"),
    }
}

/// Where the results go.
struct Destinations {
    table: Output,
    baseline: Option<Output>,
    plot: Option<Output>,
}

impl Destinations {
    /// Writes the `table`, and the chart and the `baseline` if they were asked for.
    fn write(
        self,
        table: &str,
        chart: &dyn Fn() -> String,
        baseline: Option<String>,
    ) -> Result<()> {
        let chart = self.plot.is_some().then(chart);
        let all =
            [self.baseline.zip(baseline), self.plot.zip(chart), Some((self.table, table.into()))];
        let mut written = Vec::new();
        for (mut output, text) in all.into_iter().flatten() {
            output.put(text.as_bytes())?;
            written.push(output);
        }
        Ok(Output::finish_all(written)?)
    }
}

impl Args {
    /// The benchmark starts the program again with the same arguments, for its workers.
    pub fn run(mut self, invocation: &Invocation) -> Result<Exit> {
        let host = Host {
            program: invocation.program.clone(),
            code: invocation.code.clone(),
            arguments: invocation.arguments.clone(),
            remove_on_signal: signals::remove_on_signal,
            #[cfg(unix)]
            kill_on_signal: signals::kill_on_signal,
        };
        let options = Options {
            solve: self.solver.options(&self.strategy.strategy)?,
            read: self.input.options()?,
            write: WriteOptions::default(),
        };
        self.run.threads = self.run.threads.or(Some(1));
        self.run.start_threads()?;

        if self.serve {
            bench::serve(&host, &options)?;
            Ok(Exit::Success)
        } else if let Some(path) = &self.once {
            bench::solve_once(path, &options)?;
            Ok(Exit::Success)
        } else if !self.history.is_empty() {
            self.show_history()
        } else {
            self.measure(&host, options)
        }
    }

    fn show_history(&self) -> Result<Exit> {
        let destinations = self.open_destinations()?;
        let history =
            History::load(&self.history, self.threshold / 100.0, self.allow_more_guesses)?;
        destinations.write(&history.render(self.style()), &|| history.to_svg(), None)?;
        Ok(Exit::Success)
    }

    fn measure(&self, host: &Host, options: Options) -> Result<Exit> {
        let config = self.config(options)?;
        let destinations = self.open_destinations()?;
        let is_on_terminal = destinations.table.is_terminal();
        let benchmark = Benchmark::prepare(&config, host)?;
        self.run.console().say("measuring...");
        let report = benchmark.measure()?;
        self.write(&report, destinations)?;
        // The table may go to a file, or be data, and a failed gate should still say why.
        if self.style() != Style::Text || !is_on_terminal {
            for regression in report.regressions() {
                say(format!("ninefold: {regression}"));
            }
        }
        Ok(match report.conclusion() {
            Conclusion::Pass => Exit::Success,
            Conclusion::Fail => Exit::Findings,
            Conclusion::Inconclusive => Exit::Inconclusive,
        })
    }

    fn config(&self, options: Options) -> Result<Config> {
        Ok(Config {
            files: self.files.clone(),
            quick: self.quick,
            options,
            solver: self.command.clone(),
            reference: self.reference()?,
            peers: self.peer.clone(),
            threshold: self.threshold / 100.0,
            allow_more_guesses: self.allow_more_guesses,
            duration: self.seconds.map(Duration::from_secs_f64),
            timeout: self.timeout.map(Duration::from_secs_f64),
            label: self.label.clone(),
            will_be_saved: self.save.is_some(),
        })
    }

    /// What `--baseline` or `--against` names. The latter is a command if it holds `{}`.
    fn reference(&self) -> Result<Option<Reference>> {
        if let Some(path) = &self.baseline {
            return Ok(Some(Reference::Baseline(Baseline::load(path)?)));
        }
        let Some(other) = &self.against else { return Ok(None) };
        Ok(Some(match other.to_str().map(str::parse::<Script>) {
            Some(Ok(script)) => Reference::Command(script),
            _ => Reference::Build(other.clone()),
        }))
    }

    fn open_destinations(&self) -> Result<Destinations> {
        self.output.check_name(&["md", "csv", "json"])?;
        check_named(self.save.as_deref(), &["json"])?;
        check_named(self.plot.as_deref(), &["svg"])?;
        let inputs =
            self.files.iter().chain(&self.against).chain(&self.baseline).chain(&self.history);
        let mut outputs = Outputs::reading(inputs, &self.input.shape);
        Ok(Destinations {
            // The run goes on after a closed pipe, so that the exit code is right.
            table: outputs.open(&self.output)?.outliving_reader(),
            baseline: outputs.open_if_named(self.save.as_deref())?,
            plot: outputs.open_if_named(self.plot.as_deref())?,
        })
    }

    /// That of `--format`, or else the one that the output's name asks for.
    fn style(&self) -> Style {
        let extension = self.output.path().and_then(formats::files::extension);
        match (self.format, extension.as_deref()) {
            (Some(Format::Markdown), _) | (None, Some("md")) => Style::Markdown,
            (Some(Format::Csv), _) | (None, Some("csv")) => Style::Csv,
            (Some(Format::Json), _) | (None, Some("json")) => Style::Json,
            _ => Style::Text,
        }
    }

    fn write(&self, report: &Report, destinations: Destinations) -> Result<()> {
        // A solver that failed has no times to save.
        let saves = destinations.baseline.is_some() && report.is_complete();
        if saves && report.is_noisy() {
            say("warning: the times of this run are too noisy for a baseline; \
                 raise --seconds, save it on a quieter machine, or use --against");
        }
        let baseline = saves.then(|| report.to_baseline());
        destinations.write(&report.render(self.style()), &|| report.to_svg(), baseline)
    }
}
