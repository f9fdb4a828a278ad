//! All that follows from one assumption, in the original's order, with the cause of each fact.
//!
//! Facts here are made of a [`Graph`]'s numbers, and not of candidates.

use std::hint::select_unpredictable;

use wide::u8x16;

use super::graph::{Graph, MEMBER, SETTLED};
use crate::board::Board;
use crate::deduction::{Fact, Inference, Rule, candidate_of, fact, is_on};
use crate::technique::Technique;

/// The depth of a fact that was not reached.
pub(super) const UNKNOWN: u8 = u8::MAX;
/// Depths stop growing here, so that nine of them add up to less than that.
const DEEPEST: u8 = 28;

/// What [`Cause::group`] is where there is none.
const ASSUMED: u16 = u16::MAX;
const WEAK: u16 = u16::MAX - 1;
const ADDED: u16 = u16::MAX - 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Cause {
    /// The number whose fact set this one off, or else the lemma.
    parent: u16,
    /// For an on fact, the group whose other members are all off.
    group: u16,
    pub order: u16,
}

/// A fact with its cause.
pub(super) type Node = (Fact, Cause);

/// An instance of an added rule, as far as the size of a branch goes.
#[derive(Clone)]
pub(super) struct Lemma {
    pub technique: Technique,
    /// Its parents, in [`Branch::premises`].
    pub premises: std::ops::Range<usize>,
    /// Of a nested chain: its complexity, and a hash of its facts.
    pub nested: (u32, u64),
}

#[derive(Default)]
pub(super) struct Branch {
    /// For each fact, how many lie on one path to it. No fact has fewer ancestors.
    depths: Vec<u8x16>,
    /// For each number, and for one more that takes the writes which should not happen.
    causes: Vec<Cause>,
    /// The first fact whose opposite was known. It is not recorded.
    pub clash: Option<Node>,
    lemmas: Vec<Lemma>,
    pub premises: Vec<u16>,
    /// The off facts in order, how many of them there are, and how many were followed up.
    offs: Vec<u16>,
    queued: usize,
    visited: usize,
    recorded: u16,
}

/// What the branches of one search share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub board: &'a Board,
    pub graph: &'a Graph,
    /// Whether an off candidate leaves the grid, so that new strong links arise.
    pub is_dynamic: bool,
}

/// Tries the added rules after some more candidates went off, and says whether they added any.
pub(super) type OnStall<'a> = &'a mut dyn FnMut(&mut Branch, std::ops::Range<usize>) -> bool;

impl Branch {
    #[inline(always)]
    pub fn depths(&self) -> &[u8x16] {
        &self.depths
    }

    #[inline(always)]
    pub fn depth(&self, fact: Fact) -> u8 {
        bytemuck::cast_slice::<_, u8>(&self.depths)[usize::from(fact)]
    }

    /// The fact must have been reached.
    #[inline(always)]
    pub fn node(&self, fact: Fact) -> Node {
        (fact, self.causes[candidate_of(fact)])
    }

    pub fn offs(&self) -> &[u16] {
        &self.offs[..self.queued]
    }

    /// Follows `assumption` to a contradiction or to the end. With no added rules facts come in order
    /// of depth, and it may stop at those that lie deeper than `limit`.
    pub fn propagate(
        &mut self,
        setting: Setting<'_>,
        assumption: Fact,
        limit: u32,
        mut on_stall: Option<OnStall<'_>>,
    ) {
        let count = setting.graph.len();
        self.depths.clear();
        self.depths.resize(setting.graph.depth_vectors(), u8x16::splat(UNKNOWN));
        self.causes.resize(count + 1, Cause::default());
        self.offs.resize(count + 1, 0);
        self.lemmas.clear();
        self.premises.clear();
        (self.queued, self.visited, self.recorded) = (0, 0, 0);

        let mut tallies = setting.graph.tallies;
        let mut queue = self.queue(setting.graph, &mut tallies);
        queue.record(assumption, 1, [0, ASSUMED]);
        let mut clash =
            if is_on(assumption) { queue.visit_on(candidate_of(assumption)) } else { None };
        let (limit, mut stalled_at) = (if on_stall.is_some() { u32::MAX } else { limit }, 0);
        loop {
            clash = clash.or_else(|| queue.visit_offs(setting.is_dynamic, limit));
            (self.queued, self.visited, self.recorded) =
                (queue.queued, queue.visited, queue.recorded);
            let fresh = std::mem::replace(&mut stalled_at, self.visited)..self.visited;
            if clash.is_some() || !on_stall.as_mut().is_some_and(|rules| rules(self, fresh)) {
                break;
            }
            queue = self.queue(setting.graph, &mut tallies);
        }
        self.clash = clash;
        bytemuck::cast_slice_mut(&mut self.depths)[2 * count] = UNKNOWN;
    }

    /// Queues those of a lemma's removals that are news.
    pub fn add_lemma(&mut self, lemma: Lemma, removals: impl Iterator<Item = usize>) {
        let premises = self.premises[lemma.premises.clone()].iter();
        let depth =
            premises.map(|&number| self.depth(fact(number.into(), false))).max().unwrap_or(0);
        let known = self.queued;
        for number in removals {
            let own: &mut u8 = &mut bytemuck::cast_slice_mut(&mut self.depths)[2 * number];
            if *own == UNKNOWN {
                *own = DEEPEST.min(depth + 1);
                self.causes[number] =
                    Cause { parent: self.lemmas.len() as u16, group: ADDED, order: self.recorded };
                self.offs[self.queued] = number as u16;
                (self.queued, self.recorded) = (self.queued + 1, self.recorded + 1);
            }
        }
        if self.queued > known {
            self.lemmas.push(lemma)
        } else {
            self.premises.truncate(lemma.premises.start)
        }
    }

    #[inline(always)]
    fn queue<'a>(&'a mut self, graph: &'a Graph, tallies: &'a mut [u32]) -> Queue<'a> {
        let &mut Self { queued, visited, recorded, .. } = self;
        let depths = bytemuck::cast_slice_mut::<_, u8>(&mut self.depths).as_chunks_mut().0;
        Queue {
            graph,
            tallies,
            depths,
            causes: &mut self.causes,
            offs: &mut self.offs,
            queued,
            visited,
            recorded,
        }
    }

    #[inline(always)]
    pub fn lemma(&self, (_, cause): Node) -> Option<&Lemma> {
        (cause.group == ADDED).then(|| &self.lemmas[usize::from(cause.parent)])
    }

    /// The parents of a node. That which set it off comes first, and may come again.
    #[inline(always)]
    pub fn for_each_parent(
        &self,
        setting: Setting<'_>,
        (own, cause): Node,
        mut each: impl FnMut(Fact),
    ) {
        match cause.group {
            ASSUMED => {}
            WEAK => each(fact(cause.parent.into(), true)),
            ADDED => {
                let premises =
                    &self.premises[self.lemmas[usize::from(cause.parent)].premises.clone()];
                premises.iter().for_each(|&number| each(fact(number.into(), false)));
            }
            group => {
                each(fact(cause.parent.into(), false));
                for number in setting.graph.members(group.into(), setting.board.group(group)) {
                    let other = select_unpredictable(
                        number == candidate_of(own),
                        cause.parent.into(),
                        number,
                    );
                    each(fact(other, false));
                }
            }
        }
    }

    /// A node in terms of candidates.
    pub fn inference(&self, graph: &Graph, node @ (own, cause): Node) -> Inference {
        let rule = match (cause.group, self.lemma(node)) {
            (_, Some(lemma)) => Rule::Added(lemma.technique),
            (ASSUMED, _) => Rule::Assumed,
            (WEAK, _) => Rule::Weak,
            (group, _) => Rule::Group(group),
        };
        Inference {
            fact: fact(graph.candidates[candidate_of(own)].into(), is_on(own)),
            rule,
            order: cause.order,
        }
    }
}

/// A branch while it grows, with its counters in registers.
struct Queue<'a> {
    graph: &'a Graph,
    tallies: &'a mut [u32],
    /// For each number, the depth of its being off, and on.
    depths: &'a mut [[u8; 2]],
    causes: &'a mut [Cause],
    offs: &'a mut [u16],
    queued: usize,
    visited: usize,
    recorded: u16,
}

impl Queue<'_> {
    #[inline(always)]
    fn record(&mut self, own: Fact, depth: u8, [parent, group]: [u16; 2]) {
        let number = candidate_of(own);
        self.depths[number][usize::from(is_on(own))] = DEEPEST.min(depth);
        self.causes[number] = Cause { parent, group, order: self.recorded };
        self.offs[self.queued] = number as u16;
        (self.queued, self.recorded) = (self.queued + usize::from(!is_on(own)), self.recorded + 1);
    }

    #[inline(always)]
    fn clash(&self, own: Fact, [parent, group]: [u16; 2]) -> Option<Node> {
        Some((own, Cause { parent, group, order: self.recorded }))
    }

    /// Which links are news is unpredictable, so the others are written to a spare number.
    #[inline(always)]
    fn visit_on(&mut self, number: usize) -> Option<Node> {
        let (depth, spare) = (DEEPEST.min(self.depths[number][1] + 1), self.graph.len());
        for group in self.graph.groups[number] {
            self.tallies[usize::from(group)] |= SETTLED;
        }
        for &other in self.graph.weak_links(number) {
            let [off, on] = self.depths[usize::from(other)];
            if on != UNKNOWN {
                return self.clash(fact(other.into(), false), [number as u16, WEAK]);
            }
            let (is_new, order) = (off == UNKNOWN, self.recorded);
            let target = select_unpredictable(is_new, other.into(), spare);
            self.depths[target][0] = depth;
            self.causes[target] = Cause { parent: number as u16, group: WEAK, order };
            self.offs[self.queued] = other;
            (self.queued, self.recorded) =
                (self.queued + usize::from(is_new), order + u16::from(is_new));
        }
        None
    }

    /// The on facts that an off fact gives are visited before the next off fact.
    #[inline(always)]
    fn visit_offs(&mut self, is_dynamic: bool, limit: u32) -> Option<Node> {
        while self.visited < self.queued {
            let number = self.offs[self.visited];
            let groups = self.graph.groups[usize::from(number)];
            let left =
                groups.map(|group| self.tallies[usize::from(group)] - MEMBER - u32::from(number));
            if is_dynamic {
                (0..4).for_each(|kind| self.tallies[usize::from(groups[kind])] = left[kind]);
            }
            self.visited += 1;
            let singles = (0..4)
                .fold(0_u32, |kinds, kind| kinds | u32::from(left[kind] / MEMBER == 1) << kind);
            if singles == 0 {
                continue;
            }
            let depth = self.depths[usize::from(number)][0] + 1;
            if u32::from(depth) > limit {
                break;
            }
            let (mut ons, mut count) = ([0; 4], 0);
            for kind in model::ones(singles.into()) {
                let (other, cause) =
                    ((left[kind % 4] % MEMBER) as usize, [number, groups[kind % 4]]);
                match self.depths[other] {
                    [UNKNOWN, UNKNOWN] => {
                        self.record(fact(other, true), depth, cause);
                        (ons[count % 4], count) = (other, count + 1);
                    }
                    [UNKNOWN, _] => {}
                    _ => return self.clash(fact(other, true), cause),
                }
            }
            for &on in &ons[..count] {
                if let clash @ Some(_) = self.visit_on(on) {
                    return clash;
                }
            }
        }
        None
    }
}
