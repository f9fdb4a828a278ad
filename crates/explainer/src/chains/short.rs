//! Cycles and forcing chains, which alternate weak and strong links on a fixed grid.

use super::bivalue::Rings;
use super::chain::{Chain, Key, Rank, Wanted};
use super::reach::Reach;
use crate::board::Board;
use crate::deduction::*;
use crate::geometry::*;
use crate::technique::Technique;
use crate::technique::Technique::*;

/// One of three passes, and the links that it follows.
#[derive(Clone, Copy)]
struct Pass {
    key: Key,

    weak_in_cells: bool,
    /// Of a candidate's cell, box, row and column, the first and the last that give strong links.
    strong: [usize; 2],
    cycle: (Technique, u8),
    chain: Option<(Technique, u8)>,
}

const X: Pass = Pass {
    key: Key::X,
    weak_in_cells: false,
    strong: [1, 3],
    cycle: (XCycle, 65),
    chain: Some((XChain, 66)),
};
const Y: Pass =
    Pass { key: Key::Y, weak_in_cells: false, strong: [0, 0], cycle: (YCycle, 65), chain: None };
const MIXED: Pass = Pass {
    key: Key::Mixed,
    weak_in_cells: true,
    strong: [0, 3],
    cycle: (Cycle, 70),
    chain: Some((ForcingChain, 70)),
};

/// A fact in a breadth-first search.
#[derive(Clone, Copy)]
struct Visit {
    inference: Inference,
    parent: u16,
}

#[derive(Default)]
pub(super) struct ShortChains {
    reach: Reach,
    visits: Vec<Visit>,
    /// For each digit, its cells when the X pass last found nothing in them.
    barren: [CellSet; 9],

    found: Vec<(Chain, Pass)>,
}

impl ShortChains {
    /// A forcing chain is traced only if `needs_proofs`.
    pub fn search(&mut self, board: &Board, wanted: Wanted, needs_proofs: bool) -> Vec<Chain> {
        let places: [CellSet; 9] = std::array::from_fn(|digit| board.cells_with(digit));

        if wanted == Wanted::All {
            // The other passes can find something only in the digits that this one refutes.
            self.search_mixed(board, &places, wanted);
            let refuted = self.reach.found.refuted.iter();
            let digits = refuted.fold(0, |digits, &(own, _)| digits | 1 << (candidate_of(own) % 9));
            bits::<u16>(digits)
                .for_each(|digit| self.search_digit(board, digit, places[digit], wanted));
            if digits != 0 {
                self.search_bivalue_cycles(board, &places, wanted);
            }
        } else {
            (0..9).for_each(|digit| self.search_digit(board, digit, places[digit], wanted));
            self.search_bivalue_cycles(board, &places, wanted);
            if self.best().is_none_or(|best| best.rating >= MIXED.cycle.1) {
                self.search_mixed(board, &places, wanted);
            }
        }

        let mut found = std::mem::take(&mut self.found);
        wanted.select(&mut found, |(chain, _)| chain);
        let with_proof = |(mut chain, pass): (Chain, Pass)| {
            if let Some(conclusion) = chain.conclusion.filter(|_| needs_proofs) {
                chain.proof.branches.push(self.trace(board, pass, conclusion));
            }
            chain
        };
        let chains = found.drain(..).map(with_proof).collect();
        self.found = found;
        chains
    }

    /// Whether the members of some group may all lead to one fact, as multiple chains need.
    pub fn may_agree(&mut self, board: &Board) -> bool {
        self.add_all(board, &std::array::from_fn(|digit| board.cells_with(digit)));
        self.reach.search(board, Wanted::All, false);
        self.reach.may_agree()
    }

    #[inline(always)]
    fn add_all(&mut self, board: &Board, places: &[CellSet; 9]) {
        for first in (0..GROUPS).step_by(16) {
            for at in bits(board.groups_sized(first, 2, 2)) {
                self.reach.add_strong_link(board, first + at);
            }
        }
        (0..9).for_each(|digit| self.reach.add_targets(places[digit], digit));
    }

    #[inline(never)]
    fn search_digit(&mut self, board: &Board, digit: usize, places: CellSet, wanted: Wanted) {
        if places == self.barren[digit] {
            return;
        }
        let is_pair = |house| u32::from(size(board.places_in(house)[digit]) == 2) << house;
        for house in bits((0..HOUSES).fold(0, |houses, house| houses | is_pair(house))) {
            self.reach.add_strong_link(board, house_group(house, digit));
        }
        self.reach.add_targets(places, digit);
        // An X cycle is rated below a chain, and so may beat a much shorter one.
        self.reach.search(board, wanted, false);
        if self.reach.found.refuted.is_empty() {
            self.barren[digit] = places;
        }
        self.collect(board, X, wanted);
    }

    #[inline(never)]
    fn search_mixed(&mut self, board: &Board, places: &[CellSet; 9], wanted: Wanted) {
        self.add_all(board, places);
        self.reach.search(board, wanted, wanted == Wanted::First);
        self.collect(board, MIXED, wanted);
    }

    #[inline(never)]
    fn search_bivalue_cycles(&mut self, board: &Board, places: &[CellSet; 9], wanted: Wanted) {
        let (rings, found) = (Rings::of(board, places), &mut self.reach.found);
        if rings.cells != 0 {
            found.refuted.clear();
            found.cycle_starts.clear();
            rings.starts(board, places, &mut found.cycle_starts);
            self.collect(board, Y, wanted);
        }
    }

    fn best(&self) -> Option<Rank> {
        self.found.last().map(|(chain, _)| chain.rank)
    }

    fn is_wanted(&self, rank: Rank, wanted: Wanted) -> bool {
        wanted == Wanted::All || self.best().is_none_or(|best| rank < best)
    }

    /// Takes the instances that `reach` has just pointed to.
    fn collect(&mut self, board: &Board, pass: Pass, wanted: Wanted) {
        for at in 0..self.reach.found.refuted.len() {
            let (Some((technique, base)), (start, complexity)) =
                (pass.chain, self.reach.found.refuted[at])
            else {
                break;
            };
            let discovery = discovery(candidate_of(start), if is_on(start) { 1 } else { 2 }, 0);
            let rank = Rank::new(technique, base, complexity, pass.key, discovery);
            if self.is_wanted(rank, wanted) {
                self.found.push((
                    Chain::concluding(board, technique, rank, start ^ 1, Shape::Forcing),
                    pass,
                ));
            }
        }
        for at in 0..self.reach.found.cycle_starts.len() {
            let (least, start) = self.reach.found.cycle_starts[at];
            let best = Rank::new(
                pass.cycle.0,
                pass.cycle.1,
                least,
                pass.key,
                discovery(start.into(), 0, 0),
            );
            if !self.is_wanted(best, wanted) {
                break;
            }
            self.search_cycles(board, pass, start.into(), wanted);
        }
    }

    /// On facts are visited once, and off facts once for each parent.
    fn search_cycles(&mut self, board: &Board, pass: Pass, start: usize, wanted: Wanted) {
        let (mut seen, (technique, base)) = (self.assume(fact(start, true)), pass.cycle);
        let (mut visits, mut closings) = (std::mem::take(&mut self.visits), 0);
        for at in (0..).step_by(2) {
            let Some(&Visit { inference, .. }) = visits.get(at) else { break };
            let complexity = u32::from(inference.order) + 2;
            let rank = |closings| {
                Rank::new(technique, base, complexity, pass.key, discovery(start, 0, closings))
            };
            if wanted == Wanted::First && !self.is_wanted(rank(closings), wanted) {
                break;
            }
            board.for_each_weak_link(
                candidate_of(inference.fact),
                pass.weak_in_cells,
                |off, weak| {
                    for_each_strong_link(board, pass, off, |on, strong| {
                        let closes = on == start && at > 0;
                        if !closes && seen.has(fact(on, true))
                            || ancestry(&visits, at).any(|earlier| earlier.fact == fact(off, false))
                        {
                            return;
                        }
                        seen.insert(fact(on, true));
                        let middle = push(&mut visits, at, fact(off, false), weak);
                        let end = push(&mut visits, middle, fact(on, true), strong);
                        if closes {
                            if self.is_wanted(rank(closings), wanted) {
                                let cycle = ancestry(&visits, end).take(complexity as usize);
                                self.found.extend(
                                    close(board, technique, rank(closings), cycle).zip(Some(pass)),
                                );
                            }
                            closings += 1;
                            visits.truncate(middle);
                        }
                    });
                },
            );
        }
        self.visits = visits;
    }

    /// The first of the shortest chains to `conclusion` from its opposite.
    fn trace(&mut self, board: &Board, pass: Pass, conclusion: Fact) -> Vec<Inference> {
        let (mut seen, visits) = (self.assume(conclusion ^ 1), &mut self.visits);
        let mut at = 0;
        while !seen.has(conclusion) {
            let from = visits[at].inference.fact;
            let visit = |candidate, group| {
                let next = fact(candidate, !is_on(from));
                if !seen.has(next) && !seen.has(conclusion) {
                    seen.insert(next);
                    push(visits, at, next, group);
                }
            };
            match is_on(from) {
                true => board.for_each_weak_link(candidate_of(from), pass.weak_in_cells, visit),
                false => for_each_strong_link(board, pass, candidate_of(from), visit),
            }
            at += 1;
        }
        ancestry(visits, visits.len() - 1).collect()
    }

    fn assume(&mut self, fact: Fact) -> FactSet {
        self.visits.clear();
        self.visits.push(Visit {
            inference: Inference { fact, rule: Rule::Assumed, order: 0 },
            parent: 0,
        });
        let mut seen = FactSet([0; _]);
        seen.insert(fact);
        seen
    }
}

fn discovery(start: usize, stage: u32, number: u32) -> u32 {
    (start as u32) << 20 | stage << 18 | number
}

#[inline(always)]
fn for_each_strong_link(
    board: &Board,
    pass: Pass,
    candidate: usize,
    mut each: impl FnMut(usize, u16),
) {
    let groups = &GRID.memberships[candidate];
    let is_pair = |kind: usize| u32::from(size(board.group(groups[kind].group)) == 2) << kind;
    let allowed = (2 << pass.strong[1]) - (1 << pass.strong[0]);
    for kind in bits((is_pair(0) | is_pair(1) | is_pair(2) | is_pair(3)) & allowed) {
        let own = groups[kind];
        each(member(own.group.into(), lowest(board.group(own.group) & !own.bit)), own.group);
    }
}

#[inline(always)]
fn push(visits: &mut Vec<Visit>, parent: usize, fact: Fact, group: u16) -> usize {
    let inference =
        Inference { fact, rule: Rule::Group(group), order: visits[parent].inference.order + 1 };
    visits.push(Visit { inference, parent: parent as u16 });
    visits.len() - 1
}

#[inline(always)]
fn ancestry(visits: &[Visit], end: usize) -> impl Iterator<Item = Inference> + Clone {
    let path = std::iter::successors(Some(end), |&at| (at > 0).then(|| visits[at].parent.into()));
    path.map(|at| visits[at].inference)
}

/// A cycle removes what sees both an on and an off fact of its digit, outside its own cells.
fn close(
    board: &Board,
    technique: Technique,
    rank: Rank,
    cycle: impl Iterator<Item = Inference> + Clone,
) -> Option<Chain> {
    let (mut seeing, mut own) = ([[0; 2]; 9], 0);
    for Inference { fact, .. } in cycle.clone() {
        let (cell, digit) = (candidate_of(fact) / 9, candidate_of(fact) % 9);
        seeing[digit][usize::from(is_on(fact))] |= GRID.peers[cell];
        own |= GRID.bit[cell];
    }
    let mut removals = Vec::new();
    for (digit, [off, on]) in seeing.into_iter().enumerate().filter(|(_, [off, on])| off & on != 0)
    {
        let lost = cells(off & on & !own & board.cells_with(digit));
        removals.extend(lost.map(|cell| (9 * cell + digit) as u16));
    }
    removals.sort_unstable();
    (!removals.is_empty()).then(|| {
        let proof = Proof { shape: Shape::Cycle, branches: vec![cycle.collect()] };
        Chain { technique, rank, conclusion: None, removals, proof }
    })
}

struct FactSet([u64; 32]);

impl FactSet {
    #[inline(always)]
    fn has(&self, fact: Fact) -> bool {
        self.0[usize::from(fact) / 64 % 32] >> (fact % 64) & 1 == 1
    }

    #[inline(always)]
    fn insert(&mut self, fact: Fact) {
        self.0[usize::from(fact) / 64 % 32] |= 1 << (fact % 64);
    }
}
