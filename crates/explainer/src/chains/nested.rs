//! What a branch needs of the chains in its own grid, and a cache of that.
//!
//! The same grids come up again: in branches that meet, at the next level, and after a step whose
//! removal a branch had made anyway.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use super::Search;
use super::chain::Chain;
use crate::board::Board;
use crate::deduction::{Rule, Shape, is_on};
use crate::geometry::CELLS;
use crate::technique::Technique;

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
        let (mut items, mut identity, shape) = (chain.removals, 0, chain.proof.shape);
        let removals = items.len() as u16;
        for inference in chain.proof.branches.iter().flatten() {
            identity = mix(identity, inference.fact.into());
            match (inference.rule, shape) {
                (Rule::Assumed, Shape::Group(group)) => items.push(group),
                (Rule::Group(group), _) if is_on(inference.fact) || shape == Shape::Cycle => {
                    items.push(group)
                }
                _ => {}
            }
        }
        let (technique, complexity) = (chain.technique, chain.rank.complexity);
        Self { technique, complexity, identity, items: items.as_slice().into(), removals }
    }

    pub fn removals(&self) -> &[u16] {
        &self.items[..self.removals.into()]
    }

    pub fn groups(&self) -> &[u16] {
        &self.items[self.removals.into()..]
    }
}

/// A step of a hash that is quick, since nothing here is chosen by an attacker.
#[inline(always)]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[derive(PartialEq, Eq)]
struct Key(Search, [u16; CELLS]);

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let words = self.1.as_chunks::<4>().0.iter().map(|&marks| bytemuck::cast::<_, u64>(marks));
        hasher.write_u64(words.fold(self.1[CELLS - 1].into(), mix));
    }
}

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
            (Key(search, *board.marks()), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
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
