//! Nishio, multiple and dynamic chains: what one assumption contradicts, or several agree on.
//!
//! Every assumption is propagated once. A fact that several branches share is found by adding
//! their depths as vectors, and that sum also rules out most facts without a count of ancestors.

use rayon::prelude::*;
use wide::u8x16;

use super::ancestry::Ancestry;
use super::branch::{Branch, Node, Setting, UNKNOWN};
use super::chain::{Chain, Key, Rank, Wanted};
use super::distances::{Agreement, Distances};
use super::graph::Graph;
use crate::board::Board;
use crate::deduction::{Fact, Shape, candidate_of, fact, is_on};
use crate::geometry::*;
use crate::technique::Technique;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// It takes these digits, one at a time.
    Nishio(u16),
    Multiple,
    /// From level 1, branches that stall try added rules.
    Dynamic(u8),
}

impl Kind {
    pub fn technique(self) -> (Technique, u8) {
        match self {
            Self::Nishio(_) => (Technique::Nishio, 75),
            Self::Multiple => (Technique::MultipleChains, 80),
            Self::Dynamic(0) => (Technique::DynamicChains, 85),
            Self::Dynamic(1) => (Technique::DynamicChainsPlus, 90),
            Self::Dynamic(level) => (Technique::NestedChains, 85 + 5 * level),
        }
    }
}

/// Propagates an assumption with added rules.
pub(super) type WithRules<'a> = &'a (dyn Fn(&mut Branch, Setting<'_>, Fact) + Sync);

/// The branches that an instance comes from.
#[derive(Clone, Copy)]
enum Source {
    Contradiction(Fact),
    Double(usize),
    Group(usize),
}

#[derive(Default)]
pub(super) struct ForcingChains {
    graph: Graph,
    branches: Branches,
    choices: Choices,
    distances: Distances,
    /// The groups that start chains, in the original's order.
    groups: Vec<usize>,
}

/// For each fact, what follows from it. On a fixed grid, that is worked out only when needed.
#[derive(Default)]
struct Branches {
    all: Vec<Branch>,
    is_propagated: Vec<bool>,
    sums: Vec<u8x16>,
}

/// The best instance so far for each conclusion.
#[derive(Default)]
struct Choices {
    ancestry: Ancestry,
    best: Vec<Option<(u32, Key, u32, Source)>>,
    /// For each conclusion, the sum of depths past which no instance is wanted.
    deepest: Vec<u8x16>,
    /// The complexity past which none is.
    limit: u32,
    is_first_only: bool,
}

impl ForcingChains {
    /// With `rules` that are costly, the branches are shared among the threads.
    pub fn search(
        &mut self,
        board: &Board,
        kind: Kind,
        wanted: Wanted,
        rules: Option<WithRules<'_>>,
    ) -> Vec<Chain> {
        let (digits, in_cells) =
            if let Kind::Nishio(digits) = kind { (digits, false) } else { (ALL, true) };
        self.graph.build(board, digits, in_cells);
        let Self { graph, branches, choices, distances, groups } = self;
        let setting = Setting { board, graph, is_dynamic: kind != Kind::Multiple };
        choices.reset(graph, wanted);
        branches.reset(setting, rules);
        // With neither a strong link nor added rules, nothing follows from a candidate's being off.
        let is_assumed = |own: Fact| {
            setting.is_dynamic
                && (is_on(own) || rules.is_some() || graph.strong_links(candidate_of(own)).1 > 0)
        };
        for own in (0..2 * graph.len() as Fact).map(|own| own ^ 1).filter(|&own| is_assumed(own)) {
            if branches.get(setting, own, choices.limit).clash.is_some() {
                choices.offer(
                    setting,
                    &branches.all,
                    Source::Contradiction(own),
                    own ^ 1,
                    (own ^ 1).into(),
                );
            }
        }
        groups.clear();
        for (number, &candidate) in graph.candidates.iter().enumerate().filter(|_| in_cells) {
            let is_wide = size(board.digits(usize::from(candidate) / 9)) > 2;
            if is_wide && is_assumed(fact(number, false)) {
                choices.offer_common(setting, branches, Source::Double(number), number);
            }
            for own in &GRID.memberships[usize::from(candidate)] {
                let is_start =
                    (board.group(own.group) & (own.bit - 1) == 0) & (is_wide | setting.is_dynamic);
                groups.push(own.group.into());
                groups.truncate(groups.len() - usize::from(!is_start));
            }
        }
        if setting.is_dynamic {
            for (turn, &group) in groups.iter().enumerate() {
                choices.offer_common(setting, branches, Source::Group(group), turn);
            }
        } else {
            distances.measure(board, graph, groups);
            for &Agreement { depths, fact, group } in &distances.agreements {
                if depths <= choices.limit_for(fact) {
                    choices.offer_fact(
                        setting,
                        branches,
                        Source::Group(groups[group]),
                        group,
                        fact,
                    );
                }
            }
        }
        choices.chains(setting, &branches.all, kind, wanted)
    }
}

impl Branches {
    fn reset(&mut self, setting: Setting<'_>, rules: Option<WithRules<'_>>) {
        let facts = 2 * setting.graph.len();
        self.all.resize_with(self.all.len().max(facts), Branch::default);
        self.is_propagated.clear();
        self.is_propagated.resize(facts, rules.is_some());
        if let Some(rules) = rules {
            let each = |(own, branch): (usize, &mut Branch)| rules(branch, setting, own as Fact);
            self.all[..facts].par_iter_mut().enumerate().with_max_len(4).for_each(each);
        }
    }

    /// `limit` must never rise from call to call.
    fn get(&mut self, setting: Setting<'_>, assumption: Fact, limit: u32) -> &Branch {
        let branch = &mut self.all[usize::from(assumption)];
        if !std::mem::replace(&mut self.is_propagated[usize::from(assumption)], true) {
            branch.propagate(setting, assumption, limit, None);
        }
        branch
    }

    /// For each fact, the sum of its depths in the branches of `source`.
    #[inline(always)]
    fn add_depths(&mut self, setting: Setting<'_>, source: Source) -> &[u8x16] {
        let (facts, count) = source.assumptions(setting);
        let depths = |own: Fact| self.all[usize::from(own)].depths();
        self.sums.clear();
        self.sums.extend(
            depths(facts[0]).iter().zip(depths(facts[1])).map(|(a, &b)| a.saturating_add(b)),
        );
        for &own in &facts[2..count] {
            self.sums
                .iter_mut()
                .zip(depths(own))
                .for_each(|(sum, &depths)| *sum = sum.saturating_add(depths));
        }
        &self.sums
    }
}

impl Source {
    /// The assumptions of its branches, and how many they are.
    #[inline(always)]
    fn assumptions(self, setting: Setting<'_>) -> ([Fact; 9], usize) {
        let mut facts = [0; 9];
        let count = match self {
            Self::Contradiction(own) => {
                facts[..2].fill(own);
                2
            }
            Self::Double(number) => {
                facts[..2].copy_from_slice(&[fact(number, true), fact(number, false)]);
                2
            }
            Self::Group(group) => {
                let members = setting.graph.members(group, setting.board.group(group));
                facts.iter_mut().zip(members).map(|(own, number)| *own = fact(number, true)).count()
            }
        };
        (facts, count)
    }

    /// Each branch, and where it ends. Those of a contradiction end on, and then off.
    #[inline(always)]
    fn ends<'a>(
        self,
        setting: Setting<'_>,
        branches: &'a [Branch],
        conclusion: Fact,
    ) -> impl Iterator<Item = (&'a Branch, Node)> {
        let (facts, count) = self.assumptions(setting);
        (0..count).map(move |at| {
            let branch = &branches[usize::from(facts[at])];
            match (self, branch.clash) {
                (Self::Contradiction(_), Some(clash)) if is_on(clash.0) == (at == 0) => {
                    (branch, clash)
                }
                (Self::Contradiction(_), Some(clash)) => (branch, branch.node(clash.0 ^ 1)),
                _ => (branch, branch.node(conclusion)),
            }
        })
    }

    fn kind(self) -> (Key, Shape) {
        match self {
            Self::Contradiction(_) => (Key::Contradiction, Shape::Contradiction),
            Self::Double(_) => (Key::Double, Shape::Double),
            Self::Group(group) if group >= cell_group(0) => (Key::Cell, Shape::Group(group as u16)),
            Self::Group(group) => (Key::Region, Shape::Group(group as u16)),
        }
    }
}

impl Choices {
    fn reset(&mut self, graph: &Graph, wanted: Wanted) {
        let numbers = graph.len();
        self.ancestry.reset(numbers);
        self.best.clear();
        self.best.resize(2 * numbers, None);
        self.deepest.clear();
        self.deepest.resize(graph.depth_vectors(), u8x16::splat(UNKNOWN - 1));
        (self.limit, self.is_first_only) = (u32::MAX, wanted == Wanted::First);
    }

    #[inline(always)]
    fn limit_for(&self, conclusion: Fact) -> u32 {
        self.best[usize::from(conclusion)].map_or(self.limit, |rival| rival.0.min(self.limit))
    }

    /// Offers the facts that all branches of `source` have. It is the `turn`-th source of its kind.
    #[inline(never)]
    fn offer_common(
        &mut self,
        setting: Setting<'_>,
        branches: &mut Branches,
        source: Source,
        turn: usize,
    ) {
        for at in 0..branches.add_depths(setting, source).len() {
            let sum = branches.sums[at];
            for bit in bits(sum.min(self.deepest[at]).simd_eq(sum).to_bitmask()) {
                self.offer_fact(setting, branches, source, turn, (16 * at + bit) as Fact);
            }
        }
    }

    #[inline(never)]
    fn offer_fact(
        &mut self,
        setting: Setting<'_>,
        branches: &mut Branches,
        source: Source,
        turn: usize,
        own: Fact,
    ) {
        let (facts, count) = source.assumptions(setting);
        if facts[..count]
            .iter()
            .all(|&from| branches.get(setting, from, self.limit).depth(own) != UNKNOWN)
        {
            let order = branches.all[usize::from(facts[0])].node(own).1.order;
            let discovery = (turn as u32) << 17 | u32::from(!is_on(own)) << 16 | u32::from(order);
            self.offer(setting, &branches.all, source, own, discovery);
        }
    }

    fn offer(
        &mut self,
        setting: Setting<'_>,
        branches: &[Branch],
        source: Source,
        conclusion: Fact,
        discovery: u32,
    ) {
        let rival = self.best[usize::from(conclusion)]
            .map(|(complexity, key, discovery, _)| (complexity, key, discovery));
        let (ends, limit) =
            (source.ends(setting, branches, conclusion), self.limit_for(conclusion));
        let Some(complexity) = self.ancestry.complexity(setting, ends, limit) else { return };
        let key = source.kind().0;
        if rival.is_none_or(|rival| (complexity, key, discovery) < rival) {
            self.best[usize::from(conclusion)] = Some((complexity, key, discovery, source));
            let deepest = complexity.min(u32::from(UNKNOWN - 1)) as u8;
            bytemuck::cast_slice_mut(&mut self.deepest)[usize::from(conclusion)] = deepest;
            if self.is_first_only {
                self.limit = complexity;
                self.deepest.fill(u8x16::splat(deepest));
            }
        }
    }

    #[inline(never)]
    fn chains(
        &mut self,
        setting: Setting<'_>,
        branches: &[Branch],
        kind: Kind,
        wanted: Wanted,
    ) -> Vec<Chain> {
        let ((technique, base), mut found) = (kind.technique(), Vec::new());
        for (own, best) in (0..).zip(&self.best) {
            let Some((complexity, key, discovery, source)) =
                best.filter(|best| best.0 <= self.limit)
            else {
                continue;
            };
            let rank = Rank::new(technique, base, complexity, key, discovery);
            let conclusion = fact(setting.graph.candidates[candidate_of(own)].into(), is_on(own));
            found.push((
                Chain::concluding(setting.board, technique, rank, conclusion, source.kind().1),
                source,
                own,
            ));
        }
        wanted.select(&mut found, |(chain, ..)| chain);
        let with_proof = |(mut chain, source, own): (Chain, Source, Fact)| {
            let ends = source.ends(setting, branches, own);
            chain
                .proof
                .branches
                .extend(ends.map(|(branch, end)| self.ancestry.list(setting, branch, end)));
            chain
        };
        found.into_iter().map(with_proof).collect()
    }
}
