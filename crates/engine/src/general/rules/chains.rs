//! A candidate goes if, taken as true, it makes itself false along links.
//!
//! Two candidates have a *strong* link if one must be true, and a *weak* link if both cannot be.
//! Only candidates with a strong link, the *nodes*, can lie inside a chain. So this finds, for each
//! node, the nodes that are true if it is false. Whatever clashes with both ends then goes.

use std::collections::{HashMap, VecDeque};
use std::hint::select_unpredictable;

use model::{BuiltInRule, Candidates, Layout, Position, Reason, ones};
use vector::text_pass;

use super::bit_table::{BitTable, for_each_bit, pair_with_each};
use crate::general::observer::Observer;

/// The nodes of a position, and their strong links.
struct Links {
    /// A cell and a value from 0.
    nodes: Vec<(usize, usize)>,
    /// Each in both directions.
    strong: Vec<[usize; 2]>,
    /// Whether links inside a cell count.
    has_cells: bool,
}

/// What follows from one chain.
type Remove<'a> = dyn Fn(&mut Position<'_>) + 'a;

pub(super) fn apply(rule: BuiltInRule, position: &mut Position<'_>, observer: &mut impl Observer) {
    let links = Links::of(position.layout(), position.cells(), rule == BuiltInRule::Chains);
    let mut report = |position: &mut Position<'_>, ends: [usize; 2], remove: &Remove<'_>| {
        let layout = position.layout();
        if observer.admits(|| links.chain(layout, ends).len()) {
            remove(position);
            observer.pattern(rule, position, || Reason::Chain { links: links.chain(layout, ends) });
        }
    };
    match [2 * links.nodes.len().div_ceil(128), position.cells().len().div_ceil(64)] {
        [0, _] => {}
        [2, 2] => text_pass(
            #[inline(always)]
            || links.remove_clashes(position, [2, 2], &mut report),
        ),
        words => links.remove_clashes(position, words, &mut report),
    }
}

impl Links {
    fn of(layout: &Layout, cells: &[Candidates], has_cells: bool) -> Self {
        let mut links = Vec::with_capacity(128);
        let ends = |bits: u64| [bits.trailing_zeros() as usize, bits.ilog2() as usize];
        for (cell, values) in cells.iter().enumerate().filter(|cell| has_cells && cell.1.is_pair())
        {
            links.push(ends(values.0).map(|value| (cell, value)));
        }
        for unit in layout.unit_lists() {
            let masks = || unit.iter().map(|&cell| cells[usize::from(cell)].0);
            let [_, twice, thrice] =
                masks().fold([0; 3], |[a, b, c], own| [a | own, b | a & own, c | b & own]);
            for value in ones(twice & !thrice) {
                let places = masks().rev().fold(0, |places, own| places << 1 | own >> value & 1);
                links.push(ends(places).map(|at| (unit[at].into(), value)));
            }
        }
        // Each end is written as the next node, and kept only if it is new.
        let (mut nodes, mut count) = (vec![(0, 0); 2 * links.len()], 0);
        let mut numbers = vec![0_u32; cells.len() * layout.values()];
        let mut number = |(cell, value): (usize, usize)| {
            let number = &mut numbers[cell * layout.values() + value];
            nodes[count] = (cell, value);
            count += usize::from(*number == 0);
            *number = select_unpredictable(*number == 0, count as u32, *number);
            *number as usize - 1
        };
        let mut strong = Vec::with_capacity(2 * links.len());
        for [one, other] in links {
            let [a, b] = [number(one), number(other)];
            strong.extend([[a, b], [b, a]]);
        }
        nodes.truncate(count);
        Self { nodes, strong, has_cells }
    }

    /// Sets of nodes take `words` words, and sets of cells `cell_words`.
    #[inline(always)]
    fn remove_clashes(
        &self,
        position: &mut Position<'_>,
        [words, cell_words]: [usize; 2],
        report: &mut impl FnMut(&mut Position<'_>, [usize; 2], &Remove<'_>),
    ) {
        let layout = position.layout();
        let [mut by_value, mut by_cell, mut by_unit, mut in_peers] =
            [layout.values(), layout.cells(), layout.unit_lists().len(), self.nodes.len()].map(
                #[inline(always)]
                |rows| BitTable::new(rows, words),
            );
        for (node, &(cell, value)) in self.nodes.iter().enumerate() {
            by_value.insert(value, node);
            by_cell.insert(cell, node);
            layout.units_of(cell).iter().for_each(|&unit| by_unit.insert(unit, node));
        }
        // That includes the node's own cell, which callers set apart.
        for (node, &(cell, _)) in self.nodes.iter().enumerate() {
            if layout.has_only_units() {
                layout
                    .units_of(cell)
                    .iter()
                    .for_each(|&unit| in_peers.add(node, by_unit.row(unit)));
            } else {
                layout.peers(cell).for_each(|peer| in_peers.add(node, by_cell.row(peer)));
            }
        }

        // If the first node of a pair is false, so is the second.
        let (mut implied, mut pairs) =
            (BitTable::new(self.nodes.len(), words), Vec::with_capacity(512));
        let in_cells = if self.has_cells { u64::MAX } else { 0 };
        for &[node, partner] in &self.strong {
            implied.insert(node, partner);
            let (cell, value) = self.nodes[partner];
            pair_with_each(
                &mut pairs,
                node,
                words,
                #[inline(always)]
                |at| {
                    let (own, alike) = (by_cell.row(cell)[at], by_value.row(value)[at]);
                    let itself = u64::from(at == node / 64) << (node % 64);
                    (in_peers.row(partner)[at] & alike & !own | own & !alike & in_cells) & !itself
                },
            );
        }
        implied.close(&mut pairs);

        let mut places = BitTable::new(layout.values(), cell_words);
        for (at, cells) in position.cells().chunks(64).enumerate() {
            let open =
                Vec::from_iter(cells.iter().map(|cell| if cell.is_open() { cell.0 } else { 0 }));
            for value in 0..layout.values() {
                let bits = open.iter().enumerate().map(|(cell, own)| (own >> value & 1) << cell);
                places.add_word(value, at, bits.fold(0, |all, bit| all | bit));
            }
        }
        // Both ends have one value, which leaves their common peers. One direction is enough.
        pairs.clear();
        for (node, &(_, value)) in self.nodes.iter().enumerate() {
            let later = |at: usize| u64::MAX.unbounded_shl(node.saturating_sub(64 * at) as u32);
            pair_with_each(
                &mut pairs,
                node,
                words,
                #[inline(always)]
                |at| implied.row(node)[at] & by_value.row(value)[at] & later(at),
            );
        }
        let peer_bits = layout.peer_bits();
        let peers = |cell: usize| &peer_bits[cell * cell_words..][..cell_words];
        for ends in pairs.iter().map(|&[node, end]| [node as usize, end as usize]) {
            let ((cell, value), (other, _)) = (self.nodes[ends[0]], self.nodes[ends[1]]);
            let (places, own, theirs) = (places.row(value), peers(cell), peers(other));
            let common = move |at: usize| places[at] & own[at] & theirs[at];
            if (0..cell_words).fold(0, |any, at| any | common(at)) != 0 {
                report(position, ends, &move |position| {
                    for_each_bit(cell_words, common, |peer| {
                        position.remove(peer, Candidates(1 << value))
                    })
                });
            }
        }

        // The other end is in this cell, or else in a peer, whose value then leaves this cell.
        for (node, &(cell, value)) in self.nodes.iter().enumerate().filter(|_| self.has_cells) {
            // In a cell with two candidates, the link itself removes nothing.
            let is_pair = position.candidates(cell).is_pair();
            for at in 0..words {
                let (own, alike) = (by_cell.row(cell)[at], by_value.row(value)[at]);
                let near = (own | in_peers.row(node)[at] & !alike)
                    & !select_unpredictable(is_pair, own & !alike, 0);
                for end in ones(implied.row(node)[at] & near).map(|bit| 64 * at + bit) {
                    let (other, theirs) = (self.nodes[end].0, 1 << self.nodes[end].1);
                    let lost =
                        Candidates(if other == cell { !(1 << value | theirs) } else { theirs });
                    if position.candidates(cell).meets(lost) {
                        report(position, [node, end], &|position| position.remove(cell, lost));
                    }
                }
            }
        }
    }

    /// A shortest chain between two ends.
    fn chain(&self, layout: &Layout, [start, end]: [usize; 2]) -> Vec<[(usize, u8); 2]> {
        let is_weak = |a: usize, b: usize| {
            let ((cell, value), (other, theirs)) = (self.nodes[a], self.nodes[b]);
            if cell == other {
                return self.has_cells && value != theirs;
            }
            value == theirs && layout.peers(cell).any(|peer| peer == other)
        };
        // For each link that was reached, the one before it.
        let first = self.strong.iter().copied().filter(|link| link[0] == start);
        let mut before: HashMap<_, _> = HashMap::from_iter(first.clone().map(|link| (link, None)));
        let (mut queue, mut last) = (VecDeque::from_iter(first), None);
        while let Some(link) = queue.pop_front().filter(|_| last.is_none()) {
            last = Some(link).filter(|link| link[1] == end);
            for &next in self.strong.iter().filter(|next| is_weak(link[1], next[0])) {
                before.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(link)
                });
            }
        }
        let candidate = |node: usize| (self.nodes[node].0, self.nodes[node].1 as u8 + 1);
        let chain = std::iter::successors(last, |link| before[link]);
        let mut links = Vec::from_iter(chain.map(|link| link.map(candidate)));
        links.reverse();
        links
    }
}
