//! If a cell holds just xy, and two of its peers just xz and just yz, z leaves their common peers.

use model::{BuiltInRule, Candidates, Position, Reason};

use super::bit_table::for_each_bit;
use crate::general::observer::Observer;

pub(super) fn apply(position: &mut Position<'_>, observer: &mut impl Observer) {
    let (layout, cells) = (position.layout(), position.cells());
    let (words, peer_bits) = (cells.len().div_ceil(64), layout.peer_bits());
    let peers = |cell: usize| &peer_bits[cell * words..][..words];
    let sees = |cell: usize, other: usize| peers(cell)[other / 64] >> (other % 64) & 1 == 1;

    // Which cells qualify is unpredictable, so both lists are made without a branch.
    let (mut lists, mut count) = (vec![(0, Candidates::NONE); 2 * cells.len()], 0);
    let (pairs, wings) = lists.split_at_mut(cells.len());
    for (cell, &values) in cells.iter().enumerate() {
        pairs[count] = (cell, values);
        count += usize::from(values.is_pair());
    }
    for &(pivot, own) in &pairs[..count] {
        let mut found = 0;
        for &(cell, values) in &pairs[..count] {
            wings[found] = (cell, values);
            found += usize::from(sees(pivot, cell) & values.meets(own) & (values != own));
        }
        for (at, &(a, left)) in wings[..found].iter().enumerate() {
            for &(b, right) in wings[at + 1..found].iter().filter(|wing| wing.1 ^ left == own) {
                if !observer.admits(|| 3) {
                    return;
                }
                let shared = left & right;
                let common = |word: usize| peers(a)[word] & peers(b)[word];
                for_each_bit(words, common, |cell| position.remove(cell, shared));
                let reason = || Reason::Wing { value: shared.value(), pivot, wings: [a, b] };
                observer.pattern(BuiltInRule::XyWing, position, reason);
            }
        }
    }
}
