//! What a branch needs of the chains in its own grid, and a cache of that.
//!
//! The same grids come up again: in branches that meet, at the next level, and after a step whose
//! removal a branch had made anyway.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use super::Search;
use super::chain::Chain;
use crate::engine::explainer::board::Board;
use crate::engine::explainer::deduction::{Rule, Shape, is_on};
use crate::engine::explainer::geometry::CELLS;
use crate::engine::explainer::technique::Technique;

/// A cache that has grown to this size is emptied.
const CACHE_BYTES: usize = 32 << 20;

pub(super) struct Nested {
    pub technique: Technique,
    pub complexity: u32,
    /// Chains are the same if they list the same facts in the same order.
    pub identity: u64,
    /// Its removals, and then the groups whose lack of other members it uses.
    items: Box<[u16]>,
    removals: u16,
}

impl Nested {
    pub fn of(chain: Chain) -> Self {
        let (mut items, mut hasher, shape) =
            (chain.removals, DefaultHasher::new(), chain.proof.shape);
        let removals = items.len() as u16;
        for inference in chain.proof.branches.iter().flatten() {
            inference.fact.hash(&mut hasher);
            match (inference.rule, shape) {
                (Rule::Assumed, Shape::Group(group)) => items.push(group),
                (Rule::Group(group), _) if is_on(inference.fact) || shape == Shape::Cycle => {
                    items.push(group)
                }
                _ => {}
            }
        }
        let (technique, complexity) = (chain.technique, chain.rank.complexity);
        Self {
            technique,
            complexity,
            identity: hasher.finish(),
            items: items.as_slice().into(),
            removals,
        }
    }

    pub fn removals(&self) -> &[u16] {
        &self.items[..self.removals.into()]
    }

    pub fn groups(&self) -> &[u16] {
        &self.items[self.removals.into()..]
    }
}

type Key = (Search, [u16; CELLS]);
type Known = HashMap<Key, Arc<[Nested]>>;

/// It affects only speed, so the threads that work on a puzzle share one.
#[derive(Default)]
pub(crate) struct Cache(Mutex<(Known, usize)>);

impl Cache {
    /// `find` gives `None` if it was cut short.
    pub(super) fn get(
        &self,
        search: Search,
        board: &Board,
        find: impl FnOnce() -> Option<Vec<Chain>>,
    ) -> Option<Arc<[Nested]>> {
        let (key, lock) =
            ((search, *board.marks()), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(chains) = lock().0.get(&key) {
            return Some(Arc::clone(chains));
        }
        let chains: Arc<[Nested]> = find()?.into_iter().map(Nested::of).collect();
        let (known, bytes) = &mut *lock();
        // The allocator and the table's spare room about double what is stored.
        let stored = chains.iter().map(|chain| size_of::<Nested>() + size_of_val(&*chain.items));
        *bytes += 2 * (size_of::<Key>() + stored.sum::<usize>());
        if *bytes > CACHE_BYTES {
            (*known, *bytes) = Default::default();
        }
        known.insert(key, Arc::clone(&chains));
        Some(chains)
    }
}
