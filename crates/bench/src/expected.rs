//! Checking what another solver printed, whatever its format.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::{Result, bail, ensure};
use engine::SolveOptions;
use formats::companion::{Accompanied, Answer, Companion, Content};
use formats::input::{ReadOptions, Request, Source};
use formats::records::{Batch, Record};
use jobs::Corpus;
use model::{Grid, Puzzle, Status};

use crate::puzzles;
use crate::task::Options;

/// What every right solver must print: a solution of each puzzle that has one.
pub struct Expected {
    /// What the user calls the file of puzzles.
    name: String,
    path: PathBuf,
    read: ReadOptions,
    solve: SolveOptions,
    /// For each puzzle.
    statuses: Vec<Status>,
}

/// What a solver's output comes to.
pub enum Checked {
    InOrder,
    /// Every puzzle has its solution, but not all in their places. This names the first.
    OutOfOrder(String),
    /// This names the first puzzle that is not answered rightly, and what was printed for it.
    Wrong(String),
}

impl Expected {
    /// # Errors
    /// If no solver could be checked on the puzzles at `path`.
    pub fn of(name: &str, path: &Path, options: &Options) -> Result<Self> {
        let mut solve = options.solve.clone();
        solve.limit = 2;
        let mut corpus = Corpus::open(path, &options.read)?;
        let mut statuses = Vec::new();
        let mut has_work = false;
        while let Some(batch) = corpus.next_batch()? {
            let puzzles = puzzles::of_batch(&batch)?;
            let outcomes = engine::solve_batch(&puzzles, &solve)?;
            for ((record, puzzle), outcome) in batch.records().zip(&puzzles).zip(outcomes) {
                if outcome.status == Status::GaveUp {
                    let line = record.line();
                    bail!(
                        "{name}:{line}: no answer could be checked, since we gave up on it; raise --max-guesses"
                    );
                }
                has_work |= outcome.solution.is_some_and(|solution| solution != *puzzle.clues());
                statuses.push(outcome.status);
            }
        }
        ensure!(
            has_work,
            "{name}: no puzzle has both a blank and a solution, so no answer could be checked"
        );
        let read = options.read.clone();
        Ok(Self { name: name.to_owned(), path: path.to_owned(), read, solve, statuses })
    }

    /// Checks the `output` of a solver. It is held in memory only if it is not right and in order.
    pub fn check(&self, output: &Path) -> Result<Checked> {
        // `--solution-column` is about the puzzles' file.
        let read = ReadOptions { solution_column: None, ..self.read.clone() };
        let mut answers =
            Companion::open(output, Content::Answers, &read, jobs::is_quickly_unique)?;
        let faults = match self.faults_in_order(&mut answers) {
            Ok(faults) => faults,
            Err(error) => return Ok(Checked::Wrong(format!("its output cannot be read: {error}"))),
        };
        let Some((_, first_line, first_fault)) = faults.described.first() else {
            let reordered =
                |line| format!("{}: its answer came ahead of its turn", self.place(line));
            return Ok(answers
                .first_reordered()
                .map(reordered)
                .map_or(Checked::InOrder, Checked::OutOfOrder));
        };
        if let Some(fault) = self.first_unsolved(&answers, &faults)? {
            return Ok(Checked::Wrong(fault));
        }
        Ok(Checked::OutOfOrder(match answers.first_stray() {
            Some((line, Answer { grid: Ok(grid), .. })) if line <= first_line => {
                format!("{}: it printed {grid} in its place", self.place(*line))
            }
            _ => first_fault.clone(),
        }))
    }

    fn place(&self, line: u64) -> String {
        format!("{}:{line}", self.name)
    }

    /// Judges each puzzle by the answer that the reader of answers matches with it.
    fn faults_in_order(&self, answers: &mut Companion) -> model::Result<Faults> {
        let mut corpus = Corpus::open(&self.path, &self.read)?;
        answers.begin(corpus.as_ref())?;
        let wanted = Request::new(corpus.as_ref()).finish();
        let mut source = corpus.as_mut().read(wanted);
        let mut faults = Faults::default();
        let mut statuses = self.statuses.iter().enumerate();
        let judge = |batch: &mut Batch, answers: Vec<Option<Answer>>| {
            for ((record, answer), (index, &status)) in
                batch.records().zip(answers).zip(&mut statuses)
            {
                if !record
                    .puzzle()
                    .is_ok_and(|puzzle| is_acceptable(puzzle, status, answer.as_ref()))
                {
                    faults.add(index, record.line(), status, || {
                        self.describe(record, status, answer.as_ref())
                    });
                }
            }
        };
        let mut judged = Accompanied::new(&mut source, slice::from_mut(answers), judge);
        while judged.read_batch()?.is_some() {}
        drop(judged);
        Ok(faults)
    }

    fn describe(&self, record: Record<'_>, status: Status, answer: Option<&Answer>) -> String {
        let place = self.place(record.line());
        let Some(Answer { line, grid, .. }) = answer else {
            return format!("{place}: it printed no answer");
        };
        let text = match grid {
            Ok(grid) => record.batch.symbols().grid_text(grid),
            Err(text) => format!("{text:?}"),
        };
        let why =
            if status == Status::Unsolvable { "the puzzle has none" } else { "that is wrong" };
        format!(
            "{place}: it printed {text} as the solution, on line {line} of its output, but {why}"
        )
    }

    /// The first puzzle that no answer solves, wherever that stands. Each serves one puzzle.
    fn first_unsolved(&self, answers: &Companion, faults: &Faults) -> Result<Option<String>> {
        let mut unused: HashMap<Grid, u64> = HashMap::new();
        answers.for_each_answer(|answer| {
            if let Ok(grid) = answer.grid {
                *unused.entry(grid).or_default() += 1;
            }
        })?;
        let mut unsolved = Vec::from_iter(faults.first_false_claim.map(|index| (index, 0)));
        // Unique puzzles choose first, since one with several solutions could take theirs.
        let mut open: Vec<(usize, u64, Puzzle)> = Vec::new();
        let mut corpus = Corpus::open(&self.path, &self.read)?;
        let mut index = 0;
        while let Some(batch) = corpus.next_batch()? {
            let puzzles = puzzles::of_batch(&batch)?;
            let outcomes = engine::solve_batch(&puzzles, &self.solve)?;
            for ((record, puzzle), outcome) in batch.records().zip(puzzles).zip(outcomes) {
                match (outcome.status, outcome.solution) {
                    (Status::Multiple, _) => open.push((index, record.line(), puzzle)),
                    (_, Some(solution)) if !take_one(&mut unused, &solution) => {
                        unsolved.push((index, record.line()))
                    }
                    _ => {}
                }
                index += 1;
            }
        }
        // Those with the most clues have the least choice.
        open.sort_by_key(|(.., puzzle)| std::cmp::Reverse(puzzle.clue_count()));
        for (index, line, puzzle) in open {
            let solution =
                unused.keys().find(|grid| puzzle.is_kept_by(grid) && puzzle.is_solved_by(grid));
            if !solution.cloned().is_some_and(|grid| take_one(&mut unused, &grid)) {
                unsolved.push((index, line));
            }
        }
        let described =
            |&(index, _): &(usize, u64)| faults.described.iter().find(|(own, ..)| *own == index);
        unsolved.sort_unstable();
        let Some(&(_, line)) = unsolved.first() else { return Ok(None) };
        Ok(Some(match unsolved.iter().find_map(described) {
            Some((.., fault)) => fault.clone(),
            None => format!("{}: it printed no solution", self.place(line)),
        }))
    }
}

/// The puzzles whose answers are not right and in their places.
#[derive(Default)]
struct Faults {
    /// The first few, each with its index and its line.
    described: Vec<(usize, u64, String)>,
    /// The first that has no solution, and was given one.
    first_false_claim: Option<usize>,
}

impl Faults {
    const DESCRIBED: usize = 100;

    fn add(&mut self, index: usize, line: u64, status: Status, describe: impl FnOnce() -> String) {
        let is_first_claim = status == Status::Unsolvable && self.first_false_claim.is_none();
        if is_first_claim {
            self.first_false_claim = Some(index);
        }
        if is_first_claim || self.described.len() < Self::DESCRIBED {
            self.described.push((index, line, describe()));
        }
    }
}

/// A puzzle without a solution may get anything but a full grid that keeps its clues. If those clash,
/// it may get that too, since many solvers take it for granted that they do not.
fn is_acceptable(puzzle: &Puzzle, status: Status, answer: Option<&Answer>) -> bool {
    let grid = answer.and_then(|answer| answer.grid.as_ref().ok());
    if status != Status::Unsolvable {
        return grid.is_some_and(|grid| puzzle.is_solved_by(grid));
    }
    let claims_solution = grid.is_some_and(|grid| grid.is_full() && puzzle.is_kept_by(grid));
    !claims_solution || puzzle.contradiction().is_some()
}

fn take_one(unused: &mut HashMap<Grid, u64>, grid: &Grid) -> bool {
    match unused.get_mut(grid) {
        None => return false,
        Some(1) => drop(unused.remove(grid)),
        Some(count) => *count -= 1,
    }
    true
}
