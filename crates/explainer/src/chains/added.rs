//! The rules that a stalled branch tries from level 1: simple patterns, and then nested chains.

use super::branch::{Branch, Lemma, Setting};
use super::nested::Nested;
use crate::board::{Board, Changes};
use crate::deduction::{Deduction, Pattern};
use crate::geometry::*;
use crate::patterns::{Take, fish, intersections, sets};
use crate::technique::Technique;

/// A branch's own grid.
pub(super) struct Stall<'a> {
    setting: Setting<'a>,
    pub board: Board,
    /// Since the patterns last found nothing.
    changed: Changes,
}

/// Some positions of a group. A rule rests on those of them that the branch has removed.
type Premise = (usize, u16);

impl<'a> Stall<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        Self { setting, board: setting.board.clone(), changed: Changes::default() }
    }

    pub fn remove(&mut self, numbers: &[u16]) {
        for &number in numbers {
            let candidate = self.setting.graph.candidates[usize::from(number)].into();
            self.board.remove(candidate);
            self.changed.add_candidate(candidate);
        }
    }

    /// The first pattern that has instances adds all of them.
    pub fn apply_patterns(&mut self, branch: &mut Branch) -> bool {
        type Find = fn(&Board, Changes, Take<'_>) -> Option<Deduction>;
        let patterns: [Find; 4] = [
            |board, changed, take| intersections::find(board, changed.houses, take),
            |board, changed, take| sets::hidden::<2>(board, changed.houses, take),
            |board, changed, take| sets::naked::<2>(board, changed.houses, take),
            |board, changed, take| fish::find::<2>(board, changed.digits, take),
        ];
        let known = branch.offs().len();
        for find in patterns {
            find(&self.board, self.changed, &mut |deduction| {
                let premises = premises(&deduction.pattern).into_iter();
                self.add(branch, deduction.technique, premises, deduction.removals(), (0, 0));
                None
            });
            if branch.offs().len() > known {
                return true;
            }
        }
        self.changed = Changes::default();
        false
    }

    pub fn apply_chains(&self, branch: &mut Branch, chains: &[Nested]) -> bool {
        let known = branch.offs().len();
        for chain in chains {
            let premises = chain.groups().iter().map(|&group| (group.into(), ALL));
            self.add(
                branch,
                chain.technique,
                premises,
                chain.removals(),
                (chain.complexity, chain.identity),
            );
        }
        branch.offs().len() > known
    }

    /// An instance that owes nothing to the branch is ignored.
    fn add(
        &self,
        branch: &mut Branch,
        technique: Technique,
        premises: impl Iterator<Item = Premise>,
        removals: &[u16],
        nested: (u32, u64),
    ) {
        let (Setting { board, graph, .. }, start) = (self.setting, branch.premises.len());
        for (group, places) in premises {
            let gone = board.group(group) & !self.board.group(group) & places;
            branch.premises.extend(graph.members(group, gone).map(|number| number as u16));
        }
        if branch.premises.len() > start {
            branch.premises[start..].sort_unstable();
            let lemma = Lemma { technique, premises: start..branch.premises.len(), nested };
            branch
                .add_lemma(lemma, removals.iter().map(|&candidate| graph.number(candidate.into())));
        }
    }
}

fn premises(pattern: &Pattern) -> [Premise; 2] {
    let both = |groups: &mut dyn Iterator<Item = usize>| {
        [(); 2].map(|()| (groups.next().expect("a pair"), ALL))
    };
    match *pattern {
        Pattern::Intersection { digit, base, cover, .. } => {
            [(house_group(base, digit), !places_of(base, GRID.house_cells[cover])), (0, 0)]
        }
        Pattern::HiddenSet(set) => {
            both(&mut bits(set.digits).map(|digit| house_group(set.house, digit)))
        }
        Pattern::NakedSet(set) => both(&mut cells(set.cells).map(cell_group)),
        Pattern::Fish { digit, bases, .. } => {
            both(&mut bits(bases).map(|house| house_group(house, digit)))
        }
        _ => unreachable!("no other pattern is an added rule"),
    }
}
