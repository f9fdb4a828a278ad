//! One position's candidates, numbered without gaps, with the links that propagation follows.

use crate::board::Board;
use crate::geometry::*;

/// A group's tally has the count of its members here, and the sum of their numbers below. So when
/// one is left, the tally says which.
pub(super) const MEMBER: u32 = 1 << 16;
/// It marks a group that has nothing more to tell, since a member is on.
pub(super) const SETTLED: u32 = 1 << 31;
/// The group that stands in for the cells, where those give no links.
const NO_GROUP: usize = GROUPS;

/// The most links that one group gives a candidate, and that all four do.
const RUN: usize = 8;
const MOST_WEAK: usize = 28;

pub(super) type Tallies = [u32; GROUPS + 1];

pub(super) struct Graph {
    /// The candidates in reading order, and the number of each.
    pub candidates: Vec<u16>,
    numbers: [u16; CANDIDATES],
    /// For each number: its cell, box, row and column.
    pub groups: Vec<[u16; 4]>,
    pub tallies: Tallies,
    /// The numbers of each group in order, with room to copy past them.
    lists: [[u16; 16 + RUN]; GROUPS],
    /// The weak links of each number in the original's order, and where those start.
    weak: Vec<u16>,
    starts: Vec<u16>,
}

impl Default for Graph {
    fn default() -> Self {
        let (candidates, groups, weak, starts) = Default::default();
        Self {
            candidates,
            numbers: [0; _],
            groups,
            tallies: [0; _],
            lists: [[0; _]; _],
            weak,
            starts,
        }
    }
}

impl Graph {
    /// Without `in_cells` the digits have no links between them, and it takes only `digits`.
    #[inline(never)]
    pub fn build(&mut self, board: &Board, digits: u16, in_cells: bool) {
        self.candidates = board.candidates(board.cells_sized(2, 9), digits);
        self.tallies.fill(0);
        self.tallies[NO_GROUP] = SETTLED;
        self.groups.clear();
        for (number, &candidate) in (0..).zip(&self.candidates) {
            self.numbers[usize::from(candidate)] = number;
            let mut groups = GRID.memberships[usize::from(candidate)].map(|own| own.group);
            for own in &GRID.memberships[usize::from(candidate)] {
                self.lists[usize::from(own.group)]
                    [size(board.group(own.group) & (own.bit - 1)) % 16] = number;
            }
            groups[0] = if in_cells { groups[0] } else { NO_GROUP as u16 };
            groups
                .iter()
                .for_each(|&group| self.tallies[usize::from(group)] += MEMBER + u32::from(number));
            self.groups.push(groups);
        }
        // A candidate's links in a group are the group's numbers but for one run: itself, or in a
        // line, those in its box. So they are two copies of a fixed size, with no branch.
        self.weak.resize(self.weak.len().max(MOST_WEAK * self.len() + RUN), 0);
        self.starts.clear();
        self.starts.push(0);
        let mut end = 0;
        for &candidate in &self.candidates {
            for own in &GRID.memberships[usize::from(candidate)][usize::from(!in_cells)..] {
                let (numbers, places) =
                    (&self.lists[usize::from(own.group)], board.group(own.group));
                let run = ALL & !own.others;
                let (before, skipped) = (size(places & (run - 1) & !run), size(places & run));
                self.weak[end..][..RUN].copy_from_slice(&numbers[..RUN]);
                self.weak[end + before..][..RUN]
                    .copy_from_slice(&numbers[(before + skipped) % 16..][..RUN]);
                end += size(places) - skipped;
            }
            self.starts.push(end as u16);
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    #[inline(always)]
    pub fn number(&self, candidate: usize) -> usize {
        self.numbers[candidate].into()
    }

    #[inline(always)]
    pub fn weak_links(&self, number: usize) -> &[u16] {
        &self.weak[self.starts[number].into()..self.starts[number + 1].into()]
    }

    /// The numbers with a strong link to this one, and how many they are.
    #[inline(always)]
    pub fn strong_links(&self, number: usize) -> ([u16; 4], usize) {
        let (mut others, mut count) = ([0; 4], 0);
        for group in self.groups[number] {
            let left = self.tallies[usize::from(group)] - MEMBER - number as u32;
            others[count % 4] = left as u16;
            count += usize::from(left / MEMBER == 1);
        }
        (others, count)
    }

    /// How many vectors hold a byte for each fact, and for those of a spare number.
    pub fn depth_vectors(&self) -> usize {
        (2 * self.len() + 2).div_ceil(16)
    }

    /// The numbers of the members of a group at these positions.
    #[inline(always)]
    pub fn members(&self, group: usize, places: u16) -> impl Iterator<Item = usize> {
        bits(places).map(move |place| self.number(member(group, place)))
    }
}
