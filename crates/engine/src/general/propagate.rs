//! Applying rules until nothing changes.
//!
//! A fixpoint does not depend on the order in which rules fire. So the cheapest rule with work
//! to do always goes next, and it looks only at the units that changed since it last saw them.

use std::sync::Arc;

use model::{BatchRule, BuiltInRule, Candidates, Position, Puzzle, RuleSet};

use super::observer::Observer;
use super::own::Handout;
use super::rules;

pub(super) fn propagate<O: Observer>(
    position: &mut Position<'_>,
    rules: RuleSet,
    (own_rules, handout): (&[Arc<dyn BatchRule>], &mut Handout),
    observer: &mut O,
) {
    // For each built-in rule, the bits of the units that it has yet to see as they are now.
    let mut unseen = [0_u64; BuiltInRule::ALL.len()];
    let mut next_own_rule = own_rules.len();
    // The first of the locked rules stands for all of them.
    let later_locked = rules::LOCKED.into_iter().filter(|&rule| rules.has(rule)).skip(1);
    let in_turn = later_locked.fold(rules, RuleSet::without);
    loop {
        rules::naked_singles(position, observer);
        if position.is_dead() {
            return;
        }
        if let Some(units) = position.take_changes() {
            unseen.iter_mut().for_each(|bits| *bits |= units);
            // These look at the whole position, where a cell may be in no unit.
            unseen[BuiltInRule::XyWing as usize..].fill(u64::MAX);
            next_own_rule = 0;
        }
        // Once naked singles pass a full grid, no built-in rule can fault it.
        let is_full = position.fixed_count() == position.cells().len();
        if O::WATCHES_STEPS && !is_full && take_simplest_step(position, rules, observer) {
            continue;
        }
        let mut due = in_turn.iter().skip(1).filter(|&rule| unseen[rule as usize] != 0);
        if let Some(rule) = due.next().filter(|_| !is_full && !O::WATCHES_STEPS) {
            let changed = std::mem::take(&mut unseen[rule as usize]);
            rules::apply(rule, rules, position, changed, observer);
        } else if let Some(rule) = own_rules.get(next_own_rule) {
            next_own_rule += 1;
            handout.apply(&**rule, position);
            observer.rule(rule.name(), position.cells());
        } else {
            break;
        }
    }
    // Hidden singles notice this as they go.
    if !rules.has(BuiltInRule::HiddenSingles) {
        let all = position.layout().all_values();
        let mut changed =
            rules::units(position.layout(), unseen[BuiltInRule::HiddenSingles as usize]);
        if let Some((unit, cells)) = changed.find(|(_, cells)| position.held_by(cells) != all) {
            rules::no_place(position, unit, position.held_by(cells), observer);
        }
    }
}

/// Acts on the smallest pattern of the first rule that has one, and says if there was any. That is
/// slow, but it is the order in which a reader would look.
fn take_simplest_step(
    position: &mut Position<'_>,
    rules: RuleSet,
    observer: &mut impl Observer,
) -> bool {
    use BuiltInRule::*;
    rules.iter().skip(1).any(|rule| {
        let sizes: &[usize] = match rule {
            NakedSubsets | HiddenSubsets | Fish => &[2, 3, 4],
            XChains | Chains => &[2, 3, 4, 5, 6, 8, usize::MAX],
            _ => &[usize::MAX],
        };
        let alone = rules::LOCKED.into_iter().fold(rules, RuleSet::without).with(rule);
        sizes.iter().any(|&size| {
            observer.await_pattern(size);
            rules::apply(rule, alone, position, u64::MAX, observer);
            position.is_dead() || !observer.admits(|| 0)
        })
    })
}

/// The candidates that naked and hidden singles leave, or `None` if they find no solution.
pub(crate) fn after_singles(puzzle: &Puzzle) -> Option<Vec<Candidates>> {
    let (mut cells, mut trail) = (Vec::new(), Vec::new());
    let mut position = Position::start(puzzle, &mut cells, &mut trail, |_| false);
    propagate(
        &mut position,
        RuleSet::of(&[BuiltInRule::HiddenSingles]),
        (&[], &mut Handout::default()),
        &mut (),
    );
    (!position.is_dead()).then_some(cells)
}
