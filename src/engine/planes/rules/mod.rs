//! The built-in rules for any layout, as Boolean logic over its tables.
//!
//! The singles run in every round. Each other rule is a [`Stage`] that a slot waits for once all
//! cheaper ones have stalled.

mod confined;
mod crossing;
mod crossings;
mod exclusions;
mod fish;
mod hidden_subsets;
mod locked_candidates;
mod locked_hidden_subsets;
mod locked_subsets;
mod naked_pairs;
mod naked_subsets;
mod singles;

use self::crossings::Crossings;
use self::exclusions::Exclusions;
use self::naked_pairs::NakedPairs as Pairs;
use super::cells::{Cells, Effect};
use crate::model::BuiltInRule::*;
use crate::model::{Layout, RuleSet};
use crate::vector::Vector;

/// The idling that each stage is worth, in percent of a step. It follows their cost, but is lower
/// for those that a slot waits for at every node.
const LOCKED_COST: u32 = 40;
const ROOT_PAIRS_COST: u32 = 55;
const PAIRS_COST: u32 = 30;
const SUBSETS_COST: u32 = 120;

/// A pass of rules that are too costly for every round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The three locked rules, which share their inputs.
    Locked,
    /// Naked pairs, before the first guess only.
    RootPairs,
    Pairs,
    NakedSubsets,
    HiddenSubsets,
    Fish,
}

impl Stage {
    /// The stages of a rule set, cheapest first.
    pub fn of(rules: RuleSet) -> Vec<Self> {
        let has_pairs = rules.has(NakedPairs) || rules.has(NakedSubsets);
        let has_locked =
            [LockedCandidates, LockedSubsets, LockedHiddenSubsets].map(|r| rules.has(r));
        let stages = [
            (Self::Locked, has_locked.contains(&true)),
            (Self::RootPairs, rules.has(RootNakedPairs) && !has_pairs),
            (Self::Pairs, has_pairs),
            (Self::NakedSubsets, rules.has(NakedSubsets)),
            (Self::HiddenSubsets, rules.has(HiddenSubsets)),
            (Self::Fish, rules.has(Fish)),
        ];
        stages.into_iter().filter_map(|(stage, is_wanted)| is_wanted.then_some(stage)).collect()
    }

    pub fn cost(self) -> u32 {
        match self {
            Self::Locked => LOCKED_COST,
            Self::RootPairs => ROOT_PAIRS_COST,
            Self::Pairs => PAIRS_COST,
            Self::NakedSubsets | Self::HiddenSubsets | Self::Fish => SUBSETS_COST,
        }
    }
}

/// A rule set on one layout, with the tables and buffers that it needs.
pub(super) struct Rules<V> {
    layout: Layout,
    rules: RuleSet,
    /// Each is made when first needed.
    exclusions: Option<Exclusions>,
    crossings: Option<Crossings<V>>,
    pairs: Option<Pairs<V>>,
}

impl<V: Vector> Rules<V> {
    pub fn new(layout: &Layout, rules: RuleSet) -> Self {
        Self { layout: layout.clone(), rules, exclusions: None, crossings: None, pairs: None }
    }

    /// A round of singles. A slot that it leaves unchanged is at their fixpoint.
    #[inline(always)]
    pub fn round(&mut self, cells: &mut Cells<V>) -> Effect<V> {
        let exclusions = self.exclusions.get_or_insert_with(|| Exclusions::of(&self.layout));
        let effect = exclusions.apply(cells);
        singles::apply(cells, &self.layout, self.rules.has(HiddenSingles), effect)
    }

    /// Applies a stage in `slots`. What it reports of other slots means nothing.
    #[inline(always)]
    pub fn apply(&mut self, stage: Stage, cells: &mut Cells<V>, slots: V) -> Effect<V> {
        let layout = &self.layout;
        match stage {
            Stage::Locked => {
                let crossings = self.crossings.get_or_insert_with(|| Crossings::of(layout));
                crossings.apply(cells, layout, self.rules)
            }
            Stage::RootPairs | Stage::Pairs => {
                self.pairs.get_or_insert_with(|| Pairs::of(layout)).apply(cells, layout, slots)
            }
            Stage::NakedSubsets => naked_subsets::apply(cells, layout, slots),
            Stage::HiddenSubsets => hidden_subsets::apply(cells, layout, slots),
            Stage::Fish => fish::apply(cells, layout, slots),
        }
    }
}
