//! On a fixed grid: the facts that every member of a group leads to, and by how long a chain.
//!
//! Each candidate has a row, which takes in the rows of those that it makes true. The rows first
//! have a bit for each fact, and then a depth for each of the few facts that some group agrees on.
//! So only the branches that may give the best chain need propagating.

use wide::u8x16;

use super::graph::Graph;
use crate::board::Board;
use crate::deduction::{Fact, fact};
use crate::geometry::{CANDIDATES, bits};

/// Rows that are longer are worked out a block at a time.
type Block = [u8x16; 4];
const BYTES: usize = size_of::<Block>();
const NO_COLUMN: u16 = u16::MAX;

/// A fact that all members of a group lead to.
pub(super) struct Agreement {
    /// The sum of its depths, or less if that is very large.
    pub depths: u32,
    pub fact: Fact,
    /// The group's place in the list that was given.
    pub group: usize,
}

#[derive(Default)]
pub(super) struct Distances {
    pub agreements: Vec<Agreement>,
    /// For each number, those that are on if it is off, and how many they are.
    partners: Vec<([u16; 4], usize)>,
    /// If the first is on, so is the second. Only numbers with a strong link can be led to, so the
    /// edges from others are apart, and take one pass at the end.
    edges: [Vec<[u16; 2]>; 2],
    rows: Vec<Block>,
}

impl Distances {
    /// Finds the agreements of `groups`, shortest first.
    #[inline(never)]
    pub fn measure(&mut self, board: &Board, graph: &Graph, groups: &[usize]) {
        self.link(graph);
        self.agreements.clear();
        let members = |group: usize| graph.members(group, board.group(group));
        for first in (0..2 * graph.len()).step_by(8 * BYTES) {
            self.start_rows(graph, 0, |row, fact, _| {
                let at = usize::from(fact).wrapping_sub(first);
                row[at / 8 % BYTES] |= u8::from(at < 8 * BYTES) << (at % 8);
            });
            self.close(|own, theirs| own | theirs);
            for (group, &own) in groups.iter().enumerate() {
                let meet = |common: Block, number: usize| {
                    std::array::from_fn(|at| common[at] & self.rows[number][at])
                };
                let common: [u64; BYTES / 8] =
                    bytemuck::cast(members(own).fold([u8x16::MAX; 4], meet));
                for (at, word) in common.into_iter().enumerate().filter(|_| common != [0; _]) {
                    let facts = bits(u64::from_le(word)).map(|bit| (first + 64 * at + bit) as Fact);
                    self.agreements.extend(facts.map(|fact| Agreement { depths: 0, fact, group }));
                }
            }
        }
        if self.agreements.is_empty() {
            return;
        }

        let (mut columns, mut count) = ([NO_COLUMN; 2 * CANDIDATES], 0);
        for agreement in &self.agreements {
            let column = &mut columns[usize::from(agreement.fact)];
            (*column, count) = (count.min(*column), count + u16::from(*column == NO_COLUMN));
        }
        for first in (0..usize::from(count)).step_by(BYTES) {
            let column = |fact: Fact| usize::from(columns[usize::from(fact)]).wrapping_sub(first);
            self.start_rows(graph, u8::MAX, |row, fact, depth| {
                let own = &mut row[column(fact) % BYTES];
                *own = std::hint::select_unpredictable(column(fact) < BYTES, depth, *own);
            });
            self.close(|own, theirs| own.min(theirs.saturating_add(u8x16::splat(2))));
            for agreement in self.agreements.iter_mut().filter(|own| column(own.fact) < BYTES) {
                let depth = |number: usize| {
                    u32::from(bytemuck::bytes_of(&self.rows[number])[column(agreement.fact)])
                };
                agreement.depths = members(groups[agreement.group]).map(depth).sum();
            }
        }
        self.agreements.sort_unstable_by_key(|agreement| agreement.depths);
    }

    fn link(&mut self, graph: &Graph) {
        self.partners.clear();
        self.partners.extend((0..graph.len()).map(|number| graph.strong_links(number)));
        self.edges.iter_mut().for_each(Vec::clear);
        for (number, &(_, own)) in self.partners.iter().enumerate() {
            let edges = &mut self.edges[usize::from(own == 0)];
            for &other in graph.weak_links(number) {
                let ((partners, count), known) = (self.partners[usize::from(other)], edges.len());
                edges.extend(partners.map(|partner| [number as u16, partner]));
                edges.truncate(known + count);
            }
        }
    }

    /// Passes `set` each row with the facts that need no strong link, and their depths.
    #[inline(always)]
    fn start_rows(&mut self, graph: &Graph, blank: u8, set: impl Fn(&mut [u8], Fact, u8)) {
        self.rows.clear();
        self.rows.resize(graph.len(), [u8x16::splat(blank); 4]);
        for (number, row) in self.rows.iter_mut().map(bytemuck::bytes_of_mut).enumerate() {
            set(row, fact(number, true), 1);
            graph
                .weak_links(number)
                .iter()
                .for_each(|&other| set(row, fact(other.into(), false), 2));
        }
    }

    #[inline(always)]
    fn close(&mut self, merge: impl Fn(u8x16, u8x16) -> u8x16) {
        let mut pass = |edges: &[[u16; 2]]| {
            let mut changes = u8x16::ZERO;
            for &[from, to] in edges {
                let theirs = self.rows[usize::from(to)];
                for (own, theirs) in self.rows[usize::from(from)].iter_mut().zip(theirs) {
                    let merged = merge(*own, theirs);
                    (changes, *own) = (changes | merged ^ *own, merged);
                }
            }
            changes != u8x16::ZERO
        };
        while pass(&self.edges[0]) {
            self.edges[0].reverse();
        }
        pass(&self.edges[1]);
    }
}
