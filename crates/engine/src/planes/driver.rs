//! The search itself: which slot waits for which pass, and when each pass runs.
//!
//! A pass costs the same however few slots need it, and a slot that waits is idle. So each pass has
//! a [`Threshold`], and runs once the slots that wait for it have idled away its cost.

use vector::{Vector, pass};

use super::board::Board;
use super::branchings::Removal;
use super::cells::CELL_COUNT_BITS;
use super::counters::SlotCounters;
use super::handout::{self, Handout, Owners, Request};
use super::io::SlotIo;
use super::kernel::KernelSpec;
use super::number::{self, count};
use super::record::Format;
use super::rules::Stage;
use super::slots::SlotSet;
use super::stack::{Frame, Stack};

/// What passes cost, in percent of a step's rounds.
const BRANCHING_COST: u32 = 20;
const KEEPING_COST: u32 = 5;
/// Puzzles start together, and so most stall together. Once so many wait for the root's pairs for each
/// that is still on its way, more waiting would gain nothing.
const WAITING_FOR_EACH_LATECOMER: u32 = 3;

pub(super) struct Driver<V> {
    pub board: Board<V>,
    pub stack: Stack<V>,
    pub counters: SlotCounters<V>,
    pub io: SlotIo<V>,
    pub slots: Phases<V>,
    pub removal: Removal<V>,
    pub handout: Option<Box<Handout<V>>>,
    /// For a branching that positions are handed out to: the cost of that, and who has waited for it.
    asking: Option<(u32, Threshold)>,
    stages: Vec<Queue<V>>,
    branching: Threshold,
    keeping: Threshold,
    /// Whether puzzles have started since the last pass of the root's pairs.
    pub has_newcomers: bool,
}

/// What each slot is doing. A busy one is in just one phase, or in the queue of a [`Stage`].
pub(super) struct Phases<V> {
    pub busy: V,
    /// The cheap rules may have more to do.
    pub running: V,
    /// At a fixpoint of all rules, and waiting to guess.
    pub ready: V,
    /// Dead or solved, and waiting for the newest copy.
    pub at_leaf: V,
    /// Halted until the next service, for one of the reasons in [`Stop`](super::work::Stop).
    pub at_guess: V,
    pub at_solution: V,
    pub exhausted: V,
    /// Besides its phase: it has yet to make its first guess, or to have its solution kept.
    pub is_root: V,
    pub is_unkept: V,
}

/// The slots that wait for one stage of the rules.
struct Queue<V> {
    stage: Stage,
    cost: u32,
    slots: V,
    threshold: Threshold,
}

/// The steps that slots have idled away waiting for a pass.
#[derive(Default)]
pub(super) struct Threshold(u32);

impl Threshold {
    /// Adds a step of `waiting` slots, and says whether the pass should run now. Its cost is in
    /// percent of a step of `busy` slots.
    #[inline(always)]
    pub fn is_due(&mut self, waiting: u32, cost: u32, busy: u32) -> bool {
        self.0 += waiting;
        let is_due = waiting > 0 && (100 * self.0 >= cost * busy || waiting >= busy);
        self.0 *= u32::from(!is_due);
        is_due
    }
}

impl<V: Vector> Phases<V> {
    #[inline(always)]
    pub fn halted(&self) -> V {
        self.at_guess | self.at_solution | self.exhausted
    }
}

impl<V: Vector> Driver<V> {
    pub fn new(spec: &KernelSpec) -> Self {
        let (board, none) = (Board::new(spec), V::zeroed());
        let stages = Stage::of(spec).into_iter().filter(|&stage| board.needs(stage));
        Self {
            stages: stages
                .map(|stage| Queue {
                    stage,
                    cost: stage.cost(spec),
                    slots: none,
                    threshold: Threshold::default(),
                })
                .collect(),
            handout: Handout::new(spec),
            asking: (spec.outside_branching.as_ref())
                .map(|own| (handout::cost(own.has_overhead()), Threshold::default())),
            removal: board.removal(),
            board,
            stack: Stack::new(),
            counters: SlotCounters::new(),
            io: SlotIo::new(Format::of(&spec.layout)),
            slots: Phases {
                busy: none,
                running: none,
                ready: none,
                at_leaf: none,
                at_guess: none,
                at_solution: none,
                exhausted: none,
                is_root: none,
                is_unkept: none,
            },
            branching: Threshold::default(),
            keeping: Threshold::default(),
            has_newcomers: false,
        }
    }

    /// Empties `slots`.
    #[inline(always)]
    pub fn vacate(&mut self, slots: V) {
        let Phases {
            busy,
            running,
            ready,
            at_leaf,
            at_guess,
            at_solution,
            exhausted,
            is_root,
            is_unkept,
        } = &mut self.slots;
        for phase in
            [busy, running, ready, at_leaf, at_guess, at_solution, exhausted, is_root, is_unkept]
        {
            *phase &= !slots;
        }
        for queue in &mut self.stages {
            queue.slots &= !slots;
        }
        self.stack.clear(slots);
    }

    /// Rounds of the cheap rules in every slot, and then whichever other passes are due.
    pub fn step(&mut self, owners: Owners<'_>) {
        pass!({
            let effect = self.board.rounds();
            let open = &self.board.cells.open[..];
            let fixed = count!(CELL_COUNT_BITS, open.len(), |cell| !open[cell]);
            let is_full = number::is(&fixed, open.len());

            let mut dead = self.slots.running & effect.dead;
            let stalled = self.slots.running & !dead & !effect.changed;
            self.slots.running &= !dead & !stalled;
            let active = (self.slots.busy & !self.slots.halted()).count();
            let passed = self.apply_stages([stalled, is_full], &mut dead, active, owners);
            let (settled, solved) = (passed & !is_full, passed & is_full);

            self.counters.count_fills(settled | solved, &fixed);
            self.counters.count_backtrack(dead & !self.slots.is_root);
            self.slots.is_unkept |= self.counters.count_solution(solved);
            self.sort(settled, solved, dead);
            self.branch_if_due(active, owners);
        });
    }

    /// Queues `stalled` slots for the costly rules, and returns those that have passed them all.
    #[inline(always)]
    fn apply_stages(
        &mut self,
        [stalled, is_full]: [V; 2],
        dead: &mut V,
        active: u32,
        owners: Owners<'_>,
    ) -> V {
        let (mut passed, slots) = (stalled, &mut self.slots);
        for queue in &mut self.stages {
            let is_subject = match queue.stage {
                Stage::RootPairs => slots.is_root & !is_full,
                // A user's rule may reject a full grid.
                Stage::Outside(_) => V::all(),
                _ => !is_full,
            };
            queue.slots |= passed & is_subject;
            passed &= !is_subject;
            let is_blocking = (slots.running | (passed & !is_full)).is_empty();
            let (waiting, is_for_roots) = (queue.slots.count(), queue.stage == Stage::RootPairs);
            let has_gathered = is_for_roots
                && self.has_newcomers
                && waiting >= WAITING_FOR_EACH_LATECOMER * (slots.running & slots.is_root).count();
            let cost = if is_blocking || has_gathered { 0 } else { queue.cost };
            if !queue.threshold.is_due(waiting, cost, active) {
                continue;
            }
            self.has_newcomers &= !is_for_roots;
            let (applied, effect) = match (queue.stage, &mut self.handout) {
                (Stage::Outside(rule), Some(handout)) => {
                    self.board.update_cells(queue.slots);
                    let (cells, depth) = (&mut self.board.cells, &self.stack.depth);
                    (
                        queue.slots,
                        handout.apply(rule, Request { cells, depth, slots: queue.slots, owners }),
                    )
                }
                // Slots that are still running come along for free.
                (stage, _) => {
                    let applied = queue.slots | (slots.running & is_subject);
                    (applied, self.board.apply(stage, applied))
                }
            };
            *dead |= applied & effect.dead;
            slots.running = (slots.running | (queue.slots & effect.changed)) & !*dead;
            passed |= queue.slots & !effect.changed & !effect.dead;
            queue.slots = V::none();
        }
        passed
    }

    /// Puts each slot that has reached the end of a node in its next phase.
    #[inline(always)]
    fn sort(&mut self, settled: V, solved: V, dead: V) {
        let slots = &mut self.slots;
        slots.ready |= settled;
        slots.at_guess |= slots.ready & self.counters.is_out_of_guesses();
        slots.ready &= !slots.at_guess;
        slots.at_solution |= solved & self.counters.is_out_of_solutions();
        slots.at_leaf |= (solved | dead) & !slots.at_solution;
        slots.exhausted |= slots.at_leaf & !self.stack.has_copy();
        slots.at_leaf &= !slots.exhausted;
    }

    #[inline(always)]
    fn branch_if_due(&mut self, active: u32, owners: Owners<'_>) {
        let Phases { running, ready, at_leaf, is_unkept, .. } = self.slots;
        let cost = if running.is_empty() { 0 } else { BRANCHING_COST };
        if !self.branching.is_due((ready | at_leaf).count(), cost, active) {
            return;
        }
        if self.keeping.is_due((at_leaf & is_unkept).count(), KEEPING_COST.min(cost), active) {
            self.keep_solutions();
        }
        let (mut push, pop) = (ready, at_leaf & !self.slots.is_unkept);
        if self.asking.is_some() {
            push = self.ask_if_due((running | pop).is_empty(), active, owners);
        }
        self.branch(push, pop);
    }

    /// Hands the ready slots to an outside branching, and returns those that now have a split.
    #[inline(always)]
    fn ask_if_due(&mut self, is_blocking: bool, active: u32, owners: Owners<'_>) -> V {
        let (Some((cost, threshold)), Some(handout)) = (&mut self.asking, &mut self.handout) else {
            return V::none();
        };
        let slots = self.slots.ready;
        if !threshold.is_due(slots.count(), if is_blocking { 0 } else { *cost }, active) {
            return V::none();
        }
        self.board.update_cells(slots);
        let (cells, depth) = (&mut self.board.cells, &self.stack.depth);
        let refused: V = handout.choose(Request { cells, depth, slots, owners }).to_plane();
        self.slots.ready &= !refused;
        self.slots.exhausted |= refused;
        slots & !refused
    }

    #[inline(always)]
    pub fn keep_solutions(&mut self) {
        if !self.slots.is_unkept.is_empty() {
            self.io.keep_solutions(&self.board, self.slots.is_unkept);
            self.slots.is_unkept = V::none();
        }
    }

    /// Copy-on-guess. The slots that `push` save a copy and take the first side of a new split, and
    /// those that `pop` restore their newest copy and take the second side of its split.
    #[inline(always)]
    fn branch(&mut self, push: V, pop: V) {
        let split = if push.is_empty() || self.asking.is_some() {
            super::branchings::Split::none()
        } else {
            self.board.choose(push)
        };
        let mut frame = Frame { split, fixed: self.counters.fixed };
        self.stack.exchange_frames(&mut frame, push, pop);
        self.counters.fixed = frame.fixed;
        self.board.take_sides(&frame.split, push, pop, &mut self.removal);
        self.stack.push_and_pop(self.board.copied_planes(), push, pop, &self.removal);
        if let (Some(handout), Some(_)) = (&mut self.handout, &self.asking) {
            handout.take_sides(&mut self.board.cells, SlotSet::of(push), SlotSet::of(pop));
        }
        self.board.after_restore(pop);
        self.counters.count_guess(push, &self.stack.depth);

        self.slots.running |= push | pop;
        self.slots.ready &= !push;
        self.slots.at_leaf &= !pop;
        self.slots.is_root &= !push;
    }
}
