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
mod xy_wing;

use model::BuiltInRule::*;
use model::{BuiltInRule, Layout, RuleSet};
use vector::Vector;

use self::crossings::Crossings;
use self::exclusions::Exclusions;
use self::naked_pairs::NakedPairs as Pairs;
use self::xy_wing::XyWings;
use super::cells::{Cells, Effect};
use super::handout;
use super::kernel::KernelSpec;

/// The idling that each stage is worth, in percent of a step. It follows their cost, but is lower
/// for those that a slot waits for at every node.
const LOCKED_COST: u32 = 40;
const ROOT_PAIRS_COST: u32 = 55;
const PAIRS_COST: u32 = 30;
const SUBSETS_COST: u32 = 120;
const XY_WING_COST: u32 = 400;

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
    XyWing,
    /// One of the spec's outside rules.
    Outside(usize),
}

/// How the planes apply a rule. A new rule does not compile until it has an arm here.
enum Home {
    EveryRound,
    Stage(Stage),
    /// It suits one position better than planes.
    HandedOut,
}

fn home(rule: BuiltInRule) -> Home {
    match rule {
        NakedSingles | HiddenSingles => Home::EveryRound,
        LockedCandidates | LockedSubsets | LockedHiddenSubsets => Home::Stage(Stage::Locked),
        RootNakedPairs => Home::Stage(Stage::RootPairs),
        NakedPairs => Home::Stage(Stage::Pairs),
        NakedSubsets => Home::Stage(Stage::NakedSubsets),
        HiddenSubsets => Home::Stage(Stage::HiddenSubsets),
        Fish => Home::Stage(Stage::Fish),
        XyWing => Home::Stage(Stage::XyWing),
        XChains | Chains | Trials => Home::HandedOut,
    }
}

pub(crate) fn is_handed_out(rule: BuiltInRule) -> bool {
    matches!(home(rule), Home::HandedOut)
}

impl Stage {
    /// The stages of a spec, cheapest first.
    pub fn of(spec: &KernelSpec) -> Vec<Self> {
        // Pairs are far cheaper to find than other subsets, and need no second pass at the root.
        let mut rules = spec.rules;
        if [NakedPairs, NakedSubsets, Chains].into_iter().any(|rule| rules.has(rule)) {
            rules = rules.with(NakedPairs).without(RootNakedPairs);
        }
        // Pairs and wings are short chains, which spare many positions their way out of the planes.
        if rules.has(Chains) {
            rules = rules.with(XyWing);
        }
        let stage = |rule| if let Home::Stage(stage) = home(rule) { Some(stage) } else { None };
        let mut stages = Vec::from_iter(rules.iter().filter_map(stage));
        stages.dedup();
        stages.extend((0..spec.outside_rules.len()).map(Self::Outside));
        stages
    }

    pub fn cost(self, spec: &KernelSpec) -> u32 {
        match self {
            Self::Locked => LOCKED_COST,
            Self::RootPairs => ROOT_PAIRS_COST,
            Self::Pairs => PAIRS_COST,
            Self::NakedSubsets | Self::HiddenSubsets | Self::Fish => SUBSETS_COST,
            Self::XyWing => XY_WING_COST,
            Self::Outside(rule) => handout::cost(spec.outside_rules[rule].has_overhead()),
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
    wings: Option<XyWings<V>>,
}

impl<V: Vector> Rules<V> {
    pub fn new(layout: &Layout, rules: RuleSet) -> Self {
        let (exclusions, crossings, pairs, wings) = Default::default();
        Self { layout: layout.clone(), rules, exclusions, crossings, pairs, wings }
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
            Stage::XyWing => {
                self.wings.get_or_insert_with(|| XyWings::of(layout)).apply(cells, slots)
            }
            Stage::Outside(_) => unreachable!("the driver hands those positions out"),
        }
    }
}
