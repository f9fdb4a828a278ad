//! Walking back from the ends of branches, to count their facts or to list them.

use super::branch::{Branch, Node, Setting};
use crate::deduction::{Fact, Inference};

#[derive(Default)]
pub(super) struct Ancestry {
    /// For each fact, the last walk that met it.
    seen: Vec<u32>,
    walk: u32,
    facts: Vec<Fact>,
    /// The nested chains that the branches so far have counted.
    nested: Vec<u64>,
}

impl Ancestry {
    pub fn reset(&mut self, numbers: usize) {
        self.seen.clear();
        self.seen.resize(2 * numbers, 0);
        self.facts.resize(2 * numbers + 1, 0);
        self.walk = 0;
    }

    /// Visits an end and its ancestors breadth first, while `each` asks for more.
    #[inline(always)]
    fn walk(
        &mut self,
        setting: Setting<'_>,
        branch: &Branch,
        end: Node,
        mut each: impl FnMut(Node, &mut Vec<u64>) -> bool,
    ) {
        self.walk += 1;
        let (seen, facts, walk) = (&mut self.seen[..], &mut self.facts[..], self.walk);
        let (mut node, mut next, mut count) = (end, 0, 0);
        while each(node, &mut self.nested) {
            branch.for_each_parent(setting, node, |parent| {
                facts[count] = parent;
                count +=
                    usize::from(std::mem::replace(&mut seen[usize::from(parent)], walk) != walk);
            });
            if next == count {
                break;
            }
            (node, next) = (branch.node(facts[next]), next + 1);
        }
    }

    /// The facts of each branch, and each distinct nested chain once. `None` if that passes `limit`.
    pub fn complexity<'a>(
        &mut self,
        setting: Setting<'_>,
        ends: impl Iterator<Item = (&'a Branch, Node)>,
        limit: u32,
    ) -> Option<u32> {
        self.nested.clear();
        let mut total = 0;
        for (branch, end) in ends {
            self.walk(setting, branch, end, |node, nested| {
                total += 1;
                if let Some((complexity @ 1.., identity)) =
                    branch.lemma(node).map(|lemma| lemma.nested)
                    && !nested.contains(&identity)
                {
                    nested.push(identity);
                    total += complexity;
                }
                total <= limit
            });
            if total > limit {
                return None;
            }
        }
        Some(total)
    }

    pub fn list(&mut self, setting: Setting<'_>, branch: &Branch, end: Node) -> Vec<Inference> {
        let mut list = Vec::with_capacity(32);
        self.walk(setting, branch, end, |node, _| {
            list.push(branch.inference(setting.graph, node));
            true
        });
        list
    }
}
