//! Whole processes that take turns on whole corpora: other solvers, and this one beside them.

use std::path::{Path, absolute};
use std::process::Command;
use std::{fs, io};

use anyhow::{Result, bail};
use engine::SolveOptions;

use crate::config::Config;
use crate::contest::{Contest, Round, Wanted};
use crate::course::Course;
use crate::expected::{Checked, Expected};
use crate::host::Host;
use crate::record::{Corpus, Record, Sample};
use crate::scratch::Scratch;
use crate::script::Script;
use crate::task::Options;
use crate::workload::Workload;
use crate::{process, worker};

/// How often each entrant solves each corpus in a round of a contest.
const TURNS_PER_ROUND: usize = 2;

/// Solves a file to standard output, which is ninefold's part in a race of whole processes.
///
/// # Errors
/// If reading or writing fails.
pub fn solve_once(path: &Path, options: &Options) -> Result<()> {
    let mut corpus = jobs::Corpus::open(path, &options.read)?;
    jobs::solve_corpus(&mut corpus, &options.solve, &options.write, io::stdout())?;
    Ok(())
}

/// A solver in a race.
#[derive(Clone, Copy)]
pub enum Entrant<'a> {
    Ninefold,
    Command(&'a Script),
}

/// A run that crashed, hung or gave wrong answers.
pub struct Fault {
    /// The index of its entrant.
    entrant: usize,
    pub solver: String,
    /// It begins with the corpus, and the line if a puzzle is at fault.
    pub message: String,
}

/// A contest in which whole processes are timed from outside.
pub struct Race<'a> {
    host: &'a Host,
    scratch: &'a Scratch,
    entrants: Vec<Entrant<'a>>,
    courses: Vec<Course<'a>>,
    /// One for each entrant, with a corpus for each course. A corpus has no rounds once the entrant
    /// has failed on it.
    pub records: Vec<Record>,
    pub faults: Vec<Fault>,
    rounds_done: usize,
}

impl<'a> Race<'a> {
    /// A race on those of the `workloads` that suit any solver.
    pub fn new(
        entrants: Vec<Entrant<'a>>,
        workloads: &'a [Workload],
        config: &Config,
        host: &'a Host,
        scratch: &'a Scratch,
    ) -> Result<Self> {
        let mut courses = Vec::new();
        for (index, workload) in workloads.iter().enumerate() {
            if workload.suits_any_solver {
                courses.push(Course::new(workload, index, config, scratch)?);
            }
        }
        let records = entrants
            .iter()
            .map(|&entrant| empty_record(entrant, host, &courses, &config.options.solve))
            .collect();
        Ok(Self { host, scratch, entrants, courses, records, faults: Vec::new(), rounds_done: 0 })
    }

    /// Each entrant solves each corpus `turns` times, and then just its first puzzle once.
    pub fn run_round(&mut self, turns: usize) -> Result<()> {
        for course in 0..self.courses.len() {
            for turn in 0..turns {
                for entrant in self.starters(course, turn) {
                    self.time_whole_corpus(entrant, course)?;
                }
            }
            for entrant in self.starters(course, turns) {
                self.time_start_up(entrant, course)?;
            }
        }
        self.rounds_done += 1;
        Ok(())
    }

    /// The entrants that have not failed on a course, rotated so that each goes first as often.
    fn starters(&self, course: usize, turn: usize) -> Vec<usize> {
        let count = self.entrants.len();
        let is_first_run = self.rounds_done == 0 && turn == 0;
        let has_times = |entrant: usize| self.records[entrant].corpora[course].has_times();
        (0..count)
            .map(|place| (place + turn + self.rounds_done) % count)
            .filter(|&entrant| is_first_run || has_times(entrant))
            .collect()
    }

    fn time_whole_corpus(&mut self, entrant: usize, course: usize) -> Result<()> {
        let Course { workload, puzzles, expected, timeout, .. } = &self.courses[course];
        let command = self.command(entrant, puzzles)?;
        let probe_before = vector::probe();
        let run = process::run(command, *timeout, self.scratch, self.host)?;
        let probe = probe_before.max(vector::probe());
        let checked = match run.failure() {
            Some(failure) => {
                let last_lines = process::last_lines(self.scratch)?;
                Checked::Wrong(format!("{}: {failure}{last_lines}", workload.name))
            }
            None => self.check_output(expected)?,
        };
        let record = &mut self.records[entrant];
        let corpus = &mut record.corpora[course];
        match checked {
            Checked::InOrder => drop(corpus.is_in_order.get_or_insert(true)),
            Checked::OutOfOrder(first) => {
                corpus.is_in_order = Some(false);
                corpus.first_out_of_order.get_or_insert(first);
            }
            Checked::Wrong(message) => {
                corpus.rounds.clear();
                self.faults.push(Fault { entrant, solver: record.name().to_owned(), message });
                return Ok(());
            }
        }
        let rounds = &mut corpus.rounds;
        rounds.resize(self.rounds_done + 1, Vec::new());
        rounds[self.rounds_done].push(Sample {
            solving: run.nanos,
            end_to_end: run.nanos,
            probe,
            descheduled: [0; 2],
        });
        Ok(())
    }

    /// The answers are in the file that the last command was given to write, or else in what it printed.
    fn check_output(&self, expected: &Expected) -> Result<Checked> {
        let Scratch { printed, written, .. } = self.scratch;
        if !fs::metadata(written).is_ok_and(|file| file.len() > 0) {
            return expected.check(printed);
        }
        let of_file = expected.check(written)?;
        if matches!(of_file, Checked::Wrong(_))
            && let right @ (Checked::InOrder | Checked::OutOfOrder(_)) = expected.check(printed)?
        {
            return Ok(right);
        }
        Ok(of_file)
    }

    /// A failure here is no fault: the entrant is only left without a start-up time.
    fn time_start_up(&mut self, entrant: usize, course: usize) -> Result<()> {
        let Course { first_puzzle, timeout, .. } = &self.courses[course];
        let command = self.command(entrant, first_puzzle)?;
        let run = process::run(command, *timeout, self.scratch, self.host)?;
        if run.failure().is_none() {
            let best = &mut self.records[entrant].corpora[course].start_up;
            *best = Some(best.map_or(run.nanos, |before| before.min(run.nanos)));
        }
        Ok(())
    }

    fn command(&self, entrant: usize, input: &Path) -> Result<Command> {
        let input = absolute(input)?;
        Ok(match self.entrants[entrant] {
            Entrant::Ninefold => self.host.solve_once_command(&input),
            Entrant::Command(script) => script.command(&input, &self.scratch.written),
        })
    }

    fn faults_of(&self, entrant: usize) -> Vec<String> {
        let faults = self.faults.iter().filter(|fault| fault.entrant == entrant);
        faults.map(|fault| fault.message.clone()).collect()
    }
}

impl Contest for Race<'_> {
    fn records(&self) -> &[Record] {
        &self.records
    }

    fn add_round(&mut self, _wanted: &Wanted) -> Result<Round> {
        const MEASURED: usize = 0;
        const REFERENCE: usize = 1;
        self.run_round(TURNS_PER_ROUND)?;
        let faults = self.faults_of(MEASURED);
        if !faults.is_empty() {
            return Ok(Round::Failed(faults));
        }
        if let Some(fault) = self.faults_of(REFERENCE).iter().min() {
            bail!("nothing to compare with: {fault} ({})", self.records[REFERENCE].name());
        }
        Ok(Round::Complete)
    }
}

/// An entrant's record before its first run. Its audits are ours.
fn empty_record(
    entrant: Entrant<'_>,
    host: &Host,
    courses: &[Course<'_>],
    solve: &SolveOptions,
) -> Record {
    let (name, program) = match entrant {
        Entrant::Ninefold => ("ninefold", fs::read(&host.code).unwrap_or_default()),
        Entrant::Command(script) => (script.name(), script.program()),
    };
    let corpora = courses.iter().map(|Course { workload, .. }| {
        Corpus::new(&workload.name, workload.audit.clone(), workload.audit.puzzles)
    });
    Record {
        command: Some(name.to_owned()),
        corpora: corpora.collect(),
        ..worker::describe(&program, solve)
    }
}
