//! If a value's places in k rows lie in k columns, it leaves the rest of those columns, and the
//! same with rows and columns exchanged. Only a square has rows and columns.

use super::confined;
use crate::model::{Candidates, Position, ones};

pub(super) fn apply(position: &mut Position<'_>) {
    let layout = position.layout();
    let Some(side) = layout.geometry().map(|square| square.side) else { return };
    // A square lists its rows first, then its columns.
    for lines in layout.unit_lists().chunks(side).take(2) {
        let places: Vec<[u64; 64]> =
            lines.iter().map(|line| super::places(position, line)).collect();
        for value in 0..side {
            let spots: Vec<u64> = places.iter().map(|line| line[value]).collect();
            let searched = confined::for_each(&spots, confined::LARGEST, |base, cover| {
                for (_, line) in lines.iter().enumerate().filter(|(at, _)| base >> at & 1 == 0) {
                    ones(cover)
                        .for_each(|at| position.remove(line[at].into(), Candidates(1 << value)));
                }
            });
            if searched.is_err() {
                return position.mark_dead();
            }
        }
    }
}
