//! Every chain of a fixed grid at once, by breadth-first search on sets of bits.
//!
//! Two candidates have a *strong* link if they are the only members of a group, and a *weak* link
//! if they share a group. Only those with a strong link, the *nodes*, can lie inside a chain. Each
//! node gets a bit, and each round lengthens all chains by one strong link:
//!
//! ```text
//!     if_off[a]  |=  b and if_on[b]                 for each strong link between a and b
//!     if_on[t]    =  the union of if_off[w]         over the nodes w with a weak link to t
//! ```
//!
//! A candidate that makes a weakly linked node true is false, and the round gives the length of its
//! chain. So a forcing chain is rated without being traced, and cycles are sought from few starts.

use std::hint::select_unpredictable;

use super::agreement::Screen;
use super::chain::Wanted;
use super::node_set::NodeSet;
use crate::board::Board;
use crate::deduction::{Fact, fact};
use crate::geometry::*;

const UNNUMBERED: u16 = u16::MAX;

/// The candidates and strong links to look at, and what came of that.
pub(super) struct Reach {
    /// The nodes, and then the other candidates that a chain might remove.
    items: Vec<u16>,
    nodes: usize,
    numbers: [u16; CANDIDATES],
    strong: Vec<[u16; 2]>,
    pub found: Found,
    /// The items of the last search, and its number of nodes.
    last: (Vec<u16>, usize),
    screen: Screen,
    rounds: (Rounds<1>, Rounds<2>, Rounds<{ CANDIDATES.div_ceil(128) }>),
}

#[derive(Default)]
pub(super) struct Found {
    /// Each fact that leads to its opposite, with the complexity of that chain.
    pub refuted: Vec<(Fact, u32)>,
    /// The candidates that may lie on a cycle with removals, after the least complexity of that.
    pub cycle_starts: Vec<(u32, u16)>,
}

impl Default for Reach {
    fn default() -> Self {
        let (items, nodes, strong, found, last, screen, rounds) = Default::default();
        Self { items, nodes, numbers: [UNNUMBERED; _], strong, found, last, screen, rounds }
    }
}

impl Reach {
    #[inline(always)]
    fn number(&mut self, candidate: usize) -> u16 {
        let (known, next) = (self.numbers[candidate], self.items.len());
        self.items.push(candidate as u16);
        self.items.truncate(next + usize::from(known == UNNUMBERED));
        self.numbers[candidate] = known.min(next as u16);
        self.numbers[candidate]
    }

    /// Adds a group with two members. These come before all targets.
    #[inline(always)]
    pub fn add_strong_link(&mut self, board: &Board, group: usize) {
        let places = board.group(group);
        let ends = [lowest(places), (places | 1).ilog2() as usize];
        let ends = [self.number(member(group, ends[0])), self.number(member(group, ends[1]))];
        self.strong.push(ends);
        self.nodes = self.items.len();
    }

    #[inline(always)]
    pub fn add_targets(&mut self, set: CellSet, digit: usize) {
        cells(set).for_each(|cell| _ = self.number(9 * cell + digit));
    }

    /// Searches what was added, and forgets it. If it `stops_early`, that is one round after the
    /// first chain, since no longer cycle could rival that.
    pub fn search(&mut self, board: &Board, wanted: Wanted, stops_early: bool) {
        let Self { items, nodes, strong, found, rounds, .. } = self;
        found.refuted.clear();
        found.cycle_starts.clear();
        let links = Links { board, items, nodes: *nodes, strong, wanted, stops_early };
        match nodes.div_ceil(128) {
            0 => {}
            1 => rounds.0.search(&links, found),
            2 => rounds.1.search(&links, found),
            _ => rounds.2.search(&links, found),
        }
        self.items.iter().for_each(|&item| self.numbers[usize::from(item)] = UNNUMBERED);
        std::mem::swap(&mut self.items, &mut self.last.0);
        self.last.1 = std::mem::take(&mut self.nodes);
        self.items.clear();
        self.strong.clear();
    }

    /// The last search must have had every link and candidate, and have run to its end.
    pub fn may_agree(&mut self) -> bool {
        let ((items, 1..=128), if_on) = (&self.last, &self.rounds.0.if_on) else { return true };
        let if_on = &if_on[if_on.len() - items.len()..];
        self.screen.may_agree(items, |item| if_on[item].iter())
    }
}

struct Links<'a> {
    board: &'a Board,
    items: &'a [u16],
    nodes: usize,
    strong: &'a [[u16; 2]],
    wanted: Wanted,
    stops_early: bool,
}

#[derive(Default)]
struct Rounds<const W: usize> {
    /// For each group, what one or more of its nodes have, and what two or more have. With that, a
    /// node can leave out its own part. They are empty between rounds.
    sums: Vec<[NodeSet<W>; 2]>,
    /// For each node, itself.
    own: Vec<NodeSet<W>>,
    /// For each item, the nodes with a weak link to it, and the same until it is refuted.
    weak: Vec<NodeSet<W>>,
    doubted: Vec<NodeSet<W>>,
    /// For each node, the nodes that would close a chain or a cycle with removals.
    closing: Vec<NodeSet<W>>,
    /// Round by round from 0, for each node and for each item.
    if_off: Vec<NodeSet<W>>,
    if_on: Vec<NodeSet<W>>,
    /// The off nodes of cycles that may have removals, after their least number of strong links.
    on_cycles: Vec<(usize, usize)>,
    dead: Vec<usize>,
}

#[inline(always)]
fn groups(item: u16) -> [usize; 4] {
    GRID.memberships[usize::from(item)].map(|own| usize::from(own.group))
}

impl<const W: usize> Rounds<W> {
    fn search(&mut self, links: &Links<'_>, found: &mut Found) {
        let &Links { items, nodes, .. } = links;
        self.start(links);
        let mut is_last = false;
        for length in 1.. {
            self.if_off.extend_from_within((length - 1) * nodes..);
            let (if_off, if_on) =
                (&mut self.if_off[length * nodes..], &self.if_on[(length - 1) * items.len()..]);
            let mut gained = NodeSet::NONE;
            for ends in links.strong.iter().map(|ends| ends.map(usize::from)) {
                for [a, b] in [ends, [ends[1], ends[0]]] {
                    let new = (self.own[b] | if_on[b]).without(if_off[a]);
                    (if_off[a], gained) = (if_off[a] | new, gained | new);
                    if new.meets(self.closing[a]) {
                        let is_refuted = new.meets(self.own[a]);
                        found.refuted.extend(
                            is_refuted.then(|| (fact(items[a].into(), false), 2 * length as u32)),
                        );
                        self.on_cycles.extend(
                            (new & self.closing[a]).meets(self.weak[a]).then_some((length, a)),
                        );
                    }
                }
            }
            if is_last || gained.is_empty() {
                break;
            }
            scatter(links, if_off, &mut self.sums);
            gather(links, if_off, &mut self.sums, &mut self.if_on);
            for (item, (doubted, &if_on)) in
                self.doubted.iter_mut().zip(&self.if_on[length * items.len()..]).enumerate()
            {
                if doubted.meets(if_on) {
                    found.refuted.push((fact(items[item].into(), true), 2 * length as u32 + 2));
                    self.dead.push(item);
                    (*doubted, is_last) = (NodeSet::NONE, links.stops_early);
                }
            }
        }
        self.find_long_ways_back(links);
        self.list_cycle_starts(links, found);
    }

    #[inline(always)]
    fn start(&mut self, links: &Links<'_>) {
        let &Links { board, items, nodes, .. } = links;
        self.sums.resize(GROUPS, [NodeSet::NONE; 2]);
        self.own.extend((self.own.len()..nodes).map(NodeSet::only));
        scatter(links, &self.own[..nodes], &mut self.sums);
        // A cycle that closes with one weak link has removals only if that house has a third place.
        let closing = items[..nodes].iter().zip(&self.own).map(|(&node, &own)| {
            let wide = |group: usize| {
                select_unpredictable(size(board.group(group)) > 2, self.sums[group][0], own)
            };
            let [_, a, b, c] = groups(node);
            wide(a) | wide(b) | wide(c)
        });
        self.closing.clear();
        self.closing.extend(closing);
        self.weak.clear();
        gather(links, &self.own[..nodes], &mut self.sums, &mut self.weak);
        self.doubted.clone_from(&self.weak);
        for (rounds, count) in [(&mut self.if_off, nodes), (&mut self.if_on, items.len())] {
            rounds.clear();
            rounds.resize(count, NodeSet::NONE);
        }
        self.on_cycles.clear();
        self.dead.clear();
    }

    /// The strong links from `a`'s being off to `b`'s being on and back again, if there is a way.
    #[inline(always)]
    fn round_trip(&self, links: &Links<'_>, a: usize, b: usize) -> Option<usize> {
        let (count, is_back) =
            (links.items.len(), |set: NodeSet<W>| (set | self.own[b]).meets(self.weak[a]));
        if !is_back(self.if_on[self.if_on.len() - count + b]) {
            return None;
        }
        if links.wanted == Wanted::All {
            return Some(0);
        }
        let there =
            self.if_off[a..].iter().step_by(links.nodes).position(|set| set.meets(self.own[b]))?;
        Some(there + self.if_on[b..].iter().step_by(count).position(|&set| is_back(set))?)
    }

    /// A cycle also removes a target that sees an off and an on node which are not neighbours in it.
    fn find_long_ways_back(&mut self, links: &Links<'_>) {
        let if_off = &self.if_off[self.if_off.len() - links.nodes..];
        for &target in &self.dead {
            let in_houses = self.weak[target]
                .iter()
                .filter(|&node| links.items[node] / 9 != links.items[target] / 9);
            let seen = in_houses.fold(NodeSet::NONE, |set, node| set | self.own[node]);
            for a in seen.iter() {
                let length =
                    (if_off[a] & seen).iter().filter_map(|b| self.round_trip(links, a, b)).min();
                self.on_cycles.extend(length.zip(Some(a)));
            }
        }
    }

    fn list_cycle_starts(&mut self, links: &Links<'_>, found: &mut Found) {
        self.on_cycles.sort_unstable_by_key(swapped);
        self.on_cycles.dedup_by_key(|&mut (_, a)| a);
        let (if_off, mut listed) = (&self.if_off[self.if_off.len() - links.nodes..], NodeSet::NONE);
        for &(least, a) in &self.on_cycles {
            for b in if_off[a].without(listed).iter() {
                let Some(length) = self.round_trip(links, a, b) else { continue };
                found.cycle_starts.push((2 * length.max(least) as u32, links.items[b]));
                listed |= if links.wanted == Wanted::All { self.own[b] } else { NodeSet::NONE };
            }
        }
        found.cycle_starts.sort_unstable_by_key(swapped);
        found.cycle_starts.dedup_by_key(|&mut (_, start)| start);
        found.cycle_starts.sort_unstable();
    }
}

/// A closure in its place would have its sort compiled for each width of `Rounds`.
fn swapped<A: Copy, B: Copy>(&(a, b): &(A, B)) -> (B, A) {
    (b, a)
}

/// Adds the set of each node to the sums of its groups.
#[inline(always)]
fn scatter<const W: usize>(links: &Links<'_>, sets: &[NodeSet<W>], sums: &mut [[NodeSet<W>; 2]]) {
    for (&node, &set) in links.items.iter().zip(sets) {
        for group in groups(node) {
            let [once, twice] = sums[group];
            sums[group] = [once | set, twice | once & set];
        }
    }
}

/// Adds to `unions`, for each item, what the other nodes of its groups have. It empties the sums.
#[inline(always)]
fn gather<const W: usize>(
    links: &Links<'_>,
    sets: &[NodeSet<W>],
    sums: &mut [[NodeSet<W>; 2]],
    unions: &mut Vec<NodeSet<W>>,
) {
    let (nodes, targets) = links.items.split_at(links.nodes);
    let sum = |item: u16, which: usize| {
        groups(item).iter().fold(NodeSet::NONE, |all, &group| all | sums[group][which])
    };
    unions.extend(
        nodes.iter().zip(sets).map(|(&node, &own)| sum(node, 1) | sum(node, 0).without(own)),
    );
    unions.extend(targets.iter().map(|&target| sum(target, 0)));
    if 8 * nodes.len() > GROUPS {
        return sums.fill([NodeSet::NONE; 2]);
    }
    for &node in nodes {
        groups(node).iter().for_each(|&group| sums[group] = [NodeSet::NONE; 2]);
    }
}
