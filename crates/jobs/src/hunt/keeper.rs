//! Which of the puzzles that turn up are kept: by their classes, and then by the conditions.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use engine::{Solver, canon};
use formats::records::Batch;
use model::{Grade, Grid, Layout, Puzzle, Result};
use rayon::prelude::*;

use super::clue_set::Clues;
use super::options::HuntOptions;
use crate::batch::{EarlyOutput, WEIGHT_PER_PUZZLE, ordered};
use crate::measures::{Measurer, Plan};
use crate::pipeline::{Class, class_of};

/// Puzzles wait until each thread has so many to judge, or for this long.
const WAITING_PER_THREAD: usize = 256;
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// A thread judges about so many solves' worth at once.
const COST_OF_SHARE: u64 = 512;

/// Where a first seed stands in its input.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub file: Arc<str>,
    pub line: u64,
}

/// A seed, or a puzzle that has turned up.
#[derive(Clone, Debug)]
pub(super) struct Lead {
    pub clues: Clues,
    pub origin: Origin,
}

/// A puzzle that a hunt has kept.
#[derive(Clone, Debug)]
pub struct Found {
    /// The puzzle, which has just one solution.
    pub puzzle: Puzzle,
    /// That solution, if the options ask for it.
    pub solution: Option<Grid>,
    /// Its grade, if the options ask for it.
    pub grade: Option<Grade>,
    /// The input of the seed that it comes from, by way of any earlier rounds.
    pub seed_file: Arc<str>,
    /// That seed's line.
    pub seed_line: u64,
    /// The round, from 1.
    pub round: u64,
}

/// Takes the next puzzles that are kept.
pub(super) type Sink<'a> = Box<dyn FnMut(&[Found]) -> Result<()> + Send + 'a>;

pub(super) struct Keeper<'a> {
    options: HuntOptions,
    plan: Plan,
    sink: Sink<'a>,
    /// The classes that were excluded, and those that were seen if each may come only once.
    pub classes: HashSet<Class>,
    waiting: Vec<Lead>,
    last_judged: Instant,
    pub round: u64,
    pub next_seeds: Vec<Lead>,
    pub kept: u64,
    pub undecided: u64,
}

pub(super) fn class_of_clues(clues: &Clues) -> Class {
    class_of(&canon(&Puzzle::classic(*clues)).expect("they are plain classic clues"))
}

impl<'a> Keeper<'a> {
    pub fn new(options: &HuntOptions, sink: Sink<'a>) -> Result<Self> {
        let solve = options.solve_options();
        let plan = Plan::for_new_puzzles(
            &[],
            &options.conditions,
            &solve,
            &options.measures,
            Layout::classic(),
        )?;
        Ok(Self {
            options: options.clone(),
            plan,
            sink,
            classes: HashSet::new(),
            waiting: Vec::new(),
            last_judged: Instant::now(),
            round: 1,
            next_seeds: Vec::new(),
            kept: 0,
            undecided: 0,
        })
    }

    /// The first of each class among `seeds`, whether excluded or not. Those classes count as seen.
    pub fn without_equivalents(&mut self, mut seeds: Vec<Lead>) -> Vec<Lead> {
        let classes: Vec<Class> =
            seeds.par_iter().map(|seed| class_of_clues(&seed.clues)).collect();
        let mut seen = HashSet::new();
        let mut classes = classes.into_iter();
        seeds.retain(|_| classes.next().is_some_and(|class| seen.insert(class)));
        self.classes.extend(seen);
        seeds
    }

    /// Takes puzzles in the order of the output. When they are judged affects only speed.
    pub fn offer(&mut self, leads: Vec<Lead>) -> Result<()> {
        let is_distinct = self.options.distinct || self.options.rounds() > 1;
        if is_distinct || !self.classes.is_empty() {
            let classes: Vec<Class> =
                leads.par_iter().map(|lead| class_of_clues(&lead.clues)).collect();
            for (lead, class) in leads.into_iter().zip(classes) {
                let is_new = if is_distinct {
                    self.classes.insert(class)
                } else {
                    !self.classes.contains(&class)
                };
                if is_new {
                    self.waiting.push(lead);
                }
            }
        } else {
            self.waiting.extend(leads);
        }
        let is_full = self.waiting.len() >= WAITING_PER_THREAD * rayon::current_num_threads();
        if is_full || self.last_judged.elapsed() > LONGEST_WAIT {
            self.judge_waiting()
        } else {
            Ok(())
        }
    }

    /// Tests the waiting puzzles against the conditions, and passes on those that meet them.
    pub fn judge_waiting(&mut self) -> Result<()> {
        let Self { options, plan, sink, waiting, round, next_seeds, kept, undecided, .. } = self;
        let even_share = waiting.len().div_ceil(rayon::current_num_threads());
        let length = even_share.min((COST_OF_SHARE / plan.cost().max(1)) as usize).max(1);
        let mut shares = waiting.chunks(length);
        let next = || Ok(shares.next().map(|share| (share, WEIGHT_PER_PUZZLE * share.len())));
        let init = || Ok((Measurer::new(plan)?, Solver::new(&plan.solve)?));
        let judge = |(measurer, solver): &mut (Measurer<'_>, Solver),
                     share: &[Lead],
                     _: &EarlyOutput<'_, _>| {
            let mut found = Vec::from_iter(share.iter().map(|lead| lead.found_in(*round)));
            if !options.conditions.is_empty() {
                let batch =
                    Batch::of_puzzles(Layout::classic(), found.iter().map(|found| &found.puzzle));
                found = measurer
                    .measure(&batch)?
                    .rows
                    .iter()
                    .map(|&row| found[row as usize].clone())
                    .collect();
            }
            describe(&mut found, options, solver)?;
            Ok((found, measurer.undecided))
        };
        let pass_on = |(found, left_out): (Vec<Found>, u64)| {
            *kept += found.len() as u64;
            *undecided += left_out;
            if *round < options.rounds() {
                next_seeds.extend(found.iter().map(Lead::of));
            }
            if found.is_empty() { Ok(()) } else { sink(&found) }
        };
        ordered::map(next, init, judge, pass_on)?;
        self.waiting.clear();
        self.last_judged = Instant::now();
        Ok(())
    }
}

impl Lead {
    fn of(found: &Found) -> Self {
        let clues = *found.puzzle.as_classic().expect("a hunt finds classic puzzles");
        Self { clues, origin: Origin { file: Arc::clone(&found.seed_file), line: found.seed_line } }
    }

    fn found_in(&self, round: u64) -> Found {
        Found {
            puzzle: Puzzle::classic(self.clues),
            solution: None,
            grade: None,
            seed_file: Arc::clone(&self.origin.file),
            seed_line: self.origin.line,
            round,
        }
    }
}

/// Adds the solutions and the grades that `options` ask for.
fn describe(found: &mut [Found], options: &HuntOptions, solver: &mut Solver) -> Result<()> {
    if !options.with_solutions && !options.with_grades {
        return Ok(());
    }
    let puzzles = Vec::from_iter(found.iter().map(|found| found.puzzle.clone()));
    if options.with_solutions {
        for (found, outcome) in found.iter_mut().zip(solver.solve(&puzzles)?) {
            found.solution.clone_from(&outcome.solution);
        }
    }
    if options.with_grades {
        for (found, grade) in found.iter_mut().zip(solver.grade(&puzzles)?) {
            found.grade = Some(grade);
        }
    }
    Ok(())
}
