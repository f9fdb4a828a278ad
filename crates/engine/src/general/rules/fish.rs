//! If a value's places in k rows lie in k columns, it leaves the rest of those columns, and the
//! same with rows and columns exchanged. Only a square has rows and columns.

use model::{BuiltInRule, Candidates, Position, Reason, ones};

use super::confined::{self, TooFew};
use crate::general::observer::Observer;

pub(super) fn apply(position: &mut Position<'_>, observer: &mut impl Observer) {
    let layout = position.layout();
    let Some(side) = layout.geometry().map(|square| square.side) else { return };
    // A square lists its rows first, then its columns.
    for (first, lines) in [0, side].into_iter().zip(layout.unit_lists().chunks(side)) {
        let places: Vec<[u64; 64]> =
            lines.iter().map(|line| super::units::places(position, line)).collect();
        for value in 0..side {
            let reason = |base, cover| Reason::Fish {
                value: value as u8 + 1,
                base: ones(base).map(|at| first + at).collect(),
                cover: ones(cover).map(|at| side - first + at).collect(),
            };
            let spots: Vec<u64> = places.iter().map(|line| line[value]).collect();
            let searched = confined::for_each(&spots, confined::LARGEST, |base, cover| {
                if !observer.admits(|| base.count_ones() as usize) {
                    return;
                }
                for (_, line) in lines.iter().enumerate().filter(|(at, _)| base >> at & 1 == 0) {
                    ones(cover)
                        .for_each(|at| position.remove(line[at].into(), Candidates(1 << value)));
                }
                observer.pattern(BuiltInRule::Fish, position, || reason(base, cover));
            });
            if let Err(TooFew(base, cover)) = searched {
                position.mark_dead();
                return observer.pattern(BuiltInRule::Fish, position, || reason(base, cover));
            }
        }
    }
}
