//! `ninefold bench`. `docs/benchmark.md` has the method.
//!
//! Each build is measured in `worker` processes, on a sample of each `workload`. Any other solver
//! runs as whole processes, in a `race`. Either gives a `record`, from which `verdict` judges and `report` prints without measuring anything.

mod expected;
mod job;
mod machine;
mod race;
mod record;
mod report;
mod sampling;
mod scratch;
mod shell;
mod suite;
mod task;
mod timing;
mod verdict;
mod worker;
mod workload;
mod written;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use jobs::{Corpus, WriteOptions};

use self::race::Race;
use self::record::Record;
use self::scratch::Scratch;
use self::shell::Script;
use self::task::Options;
use self::verdict::{Rules, Verdict};
pub use self::worker::Invocation;
use self::workload::{Source, Workload};
use super::exit::Exit;
use super::flags::{InputFlags, OutputFlag, RunFlags, SolverFlags, StrategyFlag};
use super::messages::say;
use super::output::Outputs;

const EXAMPLES: &str = "\
Examples:
  ninefold bench --quick
  ninefold bench --save before.json
  ninefold bench --baseline before.json
  ninefold bench --against old/ninefold
  ninefold bench puzzles.txt --solver './new {}' --against './old {}'
  ninefold bench puzzles.txt --peer 'other=./other-solver {}' --format markdown";

/// Each round has fresh processes, so that luck with memory layout averages out.
const FEWEST_ROUNDS: usize = 8;
/// A baseline's measurement error affects every later comparison, so saving takes more rounds.
const ROUNDS_TO_SAVE: usize = 40;
const RUNS_PER_ROUND: usize = 2;
const ROUNDS_OF_PEERS: usize = 7;

/// Measure speed, and fail if it or the answers got worse. Uses one thread unless told otherwise.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// Files of puzzles [default: a built-in suite]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Measure only six workloads of the built-in suite, for a quick look
    #[arg(long, conflicts_with = "files")]
    quick: bool,
    #[command(flatten)]
    output: OutputFlag,
    /// How to write the table
    #[arg(long, default_value = "table")]
    format: report::Format,
    /// Write the measurements, with every sample, to FILE as JSON
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Compare with saved measurements: exit 1 on a regression, 3 if time cannot be judged
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Measure a shell command in place of ninefold, with {} for the file and {out} for one to write
    #[arg(long = "solver", value_name = "COMMAND")]
    command: Option<Script>,
    /// Compare with another build, or a command that holds {}, taking turns with it; this works on shared machines
    #[arg(long, value_name = "OTHER", conflicts_with = "baseline")]
    against: Option<PathBuf>,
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

fn not_negative(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (0.0..1e9).contains(number))
        .ok_or("expected a number from 0 to a billion")
}

impl Args {
    pub fn run(mut self, run: &Invocation) -> Result<Exit> {
        let threads = *self.run.threads.get_or_insert(1);
        let options = Options {
            solve: self.solver.options(&self.strategy.strategy)?,
            read: self.input.options()?,
            write: WriteOptions::default(),
        };
        let Options { solve, read, write } = &options;
        self.run.start_threads()?;
        if self.serve {
            return worker::serve(&run.program, &options).map(|()| Exit::Success);
        } else if let Some(path) = &self.once {
            jobs::solve_corpus(&mut Corpus::open(path, read)?, solve, write, io::stdout())?;
            return Ok(Exit::Success);
        }

        self.output.named(&[])?;
        let baseline = self.baseline.as_deref().map(Record::load).transpose()?;
        let mut outputs = Outputs::reading(
            self.files.iter().chain(&self.against).chain(&self.baseline),
            &self.input.shape,
        );
        let out = outputs.open(self.output.output.as_deref())?.outliving_reader();
        let (save, plot) = (
            outputs.open_if_named(self.save.as_deref())?,
            outputs.open_if_named(self.plot.as_deref())?,
        );
        if threads == 1 {
            machine::stay_on_one_cpu();
        }
        let scratch = Scratch::new()?;
        let workloads = self.workloads(&scratch, &options, baseline.as_ref())?;

        let race =
            |scripts| Race::new(scripts, (run, &scratch, &workloads), (solve, read, self.timeout));
        let other = self.against.as_ref().and_then(|path| path.to_str()?.parse::<Script>().ok());
        ensure!(
            self.command.is_none() || self.against.is_none() || other.is_some(),
            "with --solver, --against takes a command, with {{}} where the file goes"
        );
        self.run.say("measuring...");
        let (mut records, verdict) = if self.command.is_some() || other.is_some() {
            let mut race =
                race([self.command.clone()].into_iter().chain(other.map(Some)).collect())?;
            self.measure(race.records.clone(), baseline.as_ref(), |records, _| {
                race.round(RUNS_PER_ROUND)?;
                records.clone_from_slice(&race.records);
                match race.faults.iter().min() {
                    Some((1.., fault)) => bail!("nothing to compare with: {fault}"),
                    _ => Ok(race
                        .faults
                        .iter()
                        .filter(|(own, _)| *own == 0)
                        .map(|(_, fault)| fault.clone())
                        .collect()),
                }
            })?
        } else {
            // A bare name would be looked for only along PATH.
            let locate =
                |path: &PathBuf| Some(Path::new(".").join(path)).filter(|here| here.is_file());
            let other = self.against.iter().map(|path| locate(path).unwrap_or(path.clone()));
            let builds = Vec::from_iter([run.program.clone()].into_iter().chain(other));
            let records = builds
                .iter()
                .map(|build| sampling::describe(run, build, &workloads))
                .collect::<Result<_>>()?;
            self.measure(records, baseline.as_ref(), |records, unclear| {
                let is_wanted = |own: &&Workload| unclear.is_none_or(|all| all.contains(&own.name));
                sampling::round(run, &builds, workloads.iter().filter(is_wanted), records)?;
                Ok(Vec::new())
            })?
        };
        let first = self.peer.first().map(|_| self.command.clone());
        let mut peers =
            race(first.into_iter().chain(self.peer.iter().cloned().map(Some)).collect())?;
        (0..ROUNDS_OF_PEERS).try_for_each(|_| peers.round(1))?;
        let failures = Vec::from_iter(peers.faults.into_iter().map(|(_, fault)| fault));
        records[0].peers = peers.records;

        // A solver that failed has no times to save.
        if let Some(save) =
            save.filter(|_| records[0].corpora.iter().all(|corpus| !corpus.rounds.is_empty()))
        {
            save.finish_with(records[0].to_json())?;
            if !timing::is_within(&records[0], timing::USABLE) {
                say("warning: the times in this baseline are too noisy to compare with; \
                     raise --seconds, save it on a quieter machine, or use --against");
            }
        }
        plot.map(|plot| plot.finish_with(report::plot(&records[0]))).transpose()?;
        out.finish_with(report::text(
            &records[0],
            baseline.as_ref(),
            verdict.as_ref(),
            &failures,
            self.format,
        ))?;
        Ok(if failures.is_empty() {
            verdict.map_or(Exit::Success, |verdict| verdict.exit())
        } else {
            Exit::Findings
        })
    }

    fn workloads(
        &self,
        scratch: &Scratch,
        options: &Options,
        baseline: Option<&Record>,
    ) -> Result<Vec<Workload>> {
        let mut sources = Vec::new();
        for (index, path) in self.files.iter().enumerate() {
            // Corpora are told apart by their names.
            if !self.files[..index].contains(path) {
                sources.push(Source::File(path));
            }
        }
        if sources.is_empty() {
            sources.extend(suite::entries(options, self.quick).map(Source::Suite));
        }
        let prepare =
            |(index, source)| Workload::prepare(source, (scratch, index), options, baseline);
        sources.into_iter().enumerate().map(prepare).collect()
    }

    /// Adds a `round` of samples to the `records` until the verdict on the first is clear, if there
    /// is anything to compare it with. Once some corpora are settled, a round is told the names of
    /// the others. It returns any wrong answers that it met.
    fn measure(
        &self,
        mut records: Vec<Record>,
        baseline: Option<&Record>,
        mut round: impl FnMut(&mut [Record], Option<&[String]>) -> Result<Vec<String>>,
    ) -> Result<(Vec<Record>, Option<Verdict>)> {
        if let Some(baseline) = baseline {
            let (old, new) = (&baseline.settings, &records[0].settings);
            ensure!(
                (old.limit, old.max_guesses) == (new.limit, new.max_guesses),
                "the baseline was made with another --limit or --max-guesses"
            );
            let way = if baseline.command.is_some() { "with" } else { "without" };
            ensure!(
                baseline.command.is_some() == records[0].command.is_some(),
                "the baseline is of {}, and was made {way} --solver",
                baseline.name()
            );
        }
        let is_comparing = baseline.is_some() || records.len() > 1;
        let usual = match (is_comparing || self.save.is_some(), self.quick) {
            (false, _) => 2.0,
            (true, true) => 15.0,
            (true, false) => 90.0,
        };
        let deadline = Instant::now() + Duration::from_secs_f64(self.seconds.unwrap_or(usual));
        let rules = Rules {
            threshold: self.threshold / 100.0,
            allow_more_guesses: self.allow_more_guesses,
            is_interleaved: baseline.is_none(),
        };
        // A large slowdown makes rounds long, and must not use up the time before it can be proved.
        let fewest_rounds = if is_comparing && self.seconds.is_none() { FEWEST_ROUNDS } else { 2 };
        let mut unclear: Option<Vec<String>> = None;
        for rounds in 1.. {
            if let regressions @ [_, ..] = &round(&mut records, unclear.as_deref())?[..] {
                return Ok((
                    records,
                    Some(Verdict { regressions: regressions.to_vec(), ..Verdict::default() }),
                ));
            }
            let verdict =
                baseline.or(records.get(1)).map(|old| verdict::judge(old, &records[0], rules));
            let is_settled = match &verdict {
                Some(verdict) => rounds >= FEWEST_ROUNDS && !verdict.more_samples_may_help,
                None => rounds >= ROUNDS_TO_SAVE && timing::is_within(&records[0], timing::STEADY),
            };
            if is_settled || (rounds >= fewest_rounds && Instant::now() >= deadline) {
                return Ok((records, verdict));
            }
            // A record that is saved needs as many rounds of each corpus as it can get.
            if rounds >= FEWEST_ROUNDS && self.save.is_none() {
                unclear = verdict.map(|verdict| verdict.unclear);
            }
        }
        unreachable!("the rounds do not run out")
    }
}
