//! Trial and error at any depth, on many cases in step, so that their trials fill the planes.
//!
//! What a case does depends on its own history alone. So its budget runs out at the same point
//! whatever its neighbours are, and however many threads share the work.

use std::sync::Mutex;

use rayon::prelude::*;

use super::braids::Braids;
use super::case::{Case, State, Sweep};
use crate::engine::trial::{MOST_TRIALS, Probe, Prober};
use crate::engine::{SolveOptions, general, planes};
use crate::model::{Backend, Cancel, Layout, Result, ones};

/// With the position itself, so many trials fill one group of slots.
const FEWEST_TRIALS: usize = 15;
const MOST_COPIES: usize = 64;
/// Bounds the memory of the copies that are settled in step.
const CELLS_AT_ONCE: usize = 81 << 11;
/// Fewer cases of plain trials than this are not worth another thread.
const FEWEST_SHARED: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Level {
    /// 0 is singles alone.
    pub depth: u64,
    /// With this, the innermost trials count only if they die within so many placements.
    pub longest_braid: Option<u64>,
}

pub(super) struct Lab<'a> {
    layout: &'a Layout,
    backend: Backend,
    cancel: &'a Cancel,
    probers: Mutex<Vec<Box<dyn Prober>>>,
}

impl<'a> Lab<'a> {
    pub fn new(layout: &'a Layout, options: &'a SolveOptions) -> Result<Self> {
        Ok(Self {
            layout,
            backend: options.backend.resolve()?,
            cancel: &options.cancel,
            probers: Mutex::default(),
        })
    }

    /// Takes each open case to the level's fixpoint, on any idle threads of the pool.
    pub fn settle(&self, level: Level, cases: &mut Vec<&mut Case<'_>>) {
        cases.retain(|case| case.state == State::Open && (level.depth > 0 || case.is_stale));
        let is_cheap = level.depth <= 1 && level.longest_braid.is_none();
        let threads = rayon::current_num_threads();
        let parts = if is_cheap || threads == 1 { threads } else { 4 * threads };
        let length = cases.len().div_ceil(parts).max(if is_cheap { FEWEST_SHARED } else { 1 });
        let settle = |cases: &mut [&mut Case<'_>]| {
            if level.depth <= 1 {
                self.try_candidates(level, cases)
            } else {
                self.try_copies(level, cases)
            }
        };
        match cases.len() {
            0 => {}
            count if count <= length => settle(cases),
            _ => cases.par_chunks_mut(length).for_each(settle),
        }
    }

    fn try_candidates(&self, level: Level, cases: &mut [&mut Case<'_>]) {
        let spare = self.probers.lock().ok().and_then(|mut probers| probers.pop());
        let mut prober = spare.unwrap_or_else(|| {
            match planes::kernels(self.backend).filter(|_| planes::fits(self.layout)) {
                Some(kernels) => (kernels.trials)(self.layout),
                None => general::Trials::new(self.layout),
            }
        });
        let mut braids =
            level.longest_braid.map(|longest| Braids::new(self.layout, longest, self.cancel));
        let sweep = |case: &Case<'_>| (level.depth == 1).then(|| Sweep::new(case, FEWEST_TRIALS));
        let mut active = Vec::from_iter(cases.iter_mut().map(|case| (sweep(case), &mut **case)));
        loop {
            active.retain_mut(|(sweep, case)| self.advance(sweep.as_mut(), case));
            if active.is_empty() {
                break;
            }
            let mut probes = Vec::from_iter(active.iter_mut().map(|(sweep, case)| Probe {
                cells: &mut case.cells,
                trials: sweep.as_ref().map_or(&[], |sweep| &sweep.trials),
                dead: 0,
            }));
            prober.probe(&mut probes);
            let answers = Vec::from_iter(probes.into_iter().map(|probe| probe.dead));
            for ((sweep, case), dead) in active.iter_mut().zip(answers) {
                take_answers(case, sweep.as_mut(), dead, braids.as_mut());
            }
        }
        if let Ok(mut probers) = self.probers.lock() {
            probers.push(prober);
        }
    }

    /// Chooses a case's next trials and pays for them. Returns whether it has work left.
    fn advance(&self, sweep: Option<&mut Sweep>, case: &mut Case<'_>) -> bool {
        if self.cancel.is_set() {
            case.state = State::Spent;
        }
        let Some(sweep) = sweep.filter(|_| case.state == State::Open) else {
            return case.state == State::Open && case.is_stale;
        };
        sweep.advance(case);
        (case.is_stale || !sweep.trials.is_empty()) && case.spend(sweep.trials.len() as u64)
    }

    fn try_copies(&self, level: Level, cases: &mut [&mut Case<'_>]) {
        let below = Level { depth: level.depth - 1, ..level };
        let mut active =
            Vec::from_iter(cases.iter_mut().map(|case| (Sweep::new(case, 1), &mut **case, true)));
        while !active.is_empty() {
            let changed = active.iter_mut().filter(|(.., has_changed)| *has_changed);
            self.settle(below, &mut changed.map(|(_, case, _)| &mut **case).collect());
            active.retain_mut(|(sweep, case, _)| self.advance(Some(sweep), case));
            let widest = active
                .iter()
                .map(|(sweep, ..)| sweep.trials.len())
                .sum::<usize>()
                .div_ceil(active.len().max(1));
            for some in
                active.chunks_mut((CELLS_AT_ONCE / self.layout.cells() / widest.max(1)).max(1))
            {
                // Each copy gets an equal share of the budget, so that together they keep to it.
                let share =
                    |sweep: &Sweep, case: &Case<'_>| case.budget / sweep.trials.len() as u64;
                let copies = some.iter().flat_map(|(sweep, case, _)| {
                    sweep.trials.iter().map(|&trial| case.copy(trial, share(sweep, case)))
                });
                let mut copies = Vec::from_iter(copies);
                self.settle(below, &mut Vec::from_iter(&mut copies));
                let mut copies = copies.into_iter();
                for (sweep, case, has_changed) in some {
                    let share = share(sweep, case);
                    for (&trial, copy) in sweep.trials.iter().zip(&mut copies) {
                        case.spend(if copy.state == State::Spent {
                            u64::MAX
                        } else {
                            share - copy.budget
                        });
                        if copy.state == State::Dead {
                            case.remove(trial);
                        }
                    }
                    *has_changed = case.is_stale;
                    sweep.width =
                        if case.is_stale { 1 } else { (2 * sweep.width).min(MOST_COPIES) };
                    if case.is_stale {
                        sweep.note_removal();
                    }
                }
            }
        }
    }
}

/// Removes the candidates whose trials died, if need be only those with a short enough braid.
fn take_answers(
    case: &mut Case<'_>,
    sweep: Option<&mut Sweep>,
    dead: u128,
    braids: Option<&mut Braids<'_>>,
) {
    case.is_stale = false;
    if dead & 1 == 1 {
        return case.state = State::Dead;
    } else if case.cells.iter().fold(0, |spare, cell| spare | cell.without_smallest().0) == 0 {
        return case.state = State::Solved;
    }
    let Some(sweep) = sweep else { return };
    let died = ones((dead >> 1) as u64).chain(ones((dead >> 65) as u64).map(|at| at + 64));
    let mut refuted = Vec::from_iter(
        died.map_while(|at| sweep.trials.get(at).copied()).filter(|&trial| case.has(trial)),
    );
    if let Some(braids) = braids.filter(|_| !refuted.is_empty()) {
        braids.keep_short(&mut refuted, case);
    }
    refuted.iter().for_each(|&trial| case.remove(trial));
    if refuted.is_empty() {
        sweep.width = (2 * sweep.width + 1).min(MOST_TRIALS);
    } else {
        sweep.width = FEWEST_TRIALS;
        sweep.note_removal();
    }
}
