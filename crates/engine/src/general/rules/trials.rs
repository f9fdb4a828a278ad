//! A candidate goes if fixing it leads by naked and hidden singles to a dead position.

use model::{BuiltInRule, Candidates, Position, Reason};

use super::{hidden_singles, naked_singles};
use crate::general::observer::Observer;

pub(super) fn apply(position: &mut Position<'_>, observer: &mut impl Observer) {
    let (layout, start) = (position.layout(), position.cells().to_vec());
    let (mut copy, mut trail) = (start.clone(), Vec::new());
    // What a surviving trial fixes would survive too.
    let mut survivors = vec![Candidates::NONE; start.len()];
    for cell in (0..start.len()).filter(|&cell| start[cell].is_open()) {
        for value in start[cell].iter() {
            if survivors[cell].contains(value) {
                continue;
            }
            copy.copy_from_slice(&start);
            let mut trial = Position::at_fixpoint(layout, &mut copy, &mut trail);
            trial.remove(cell, start[cell] - Candidates::only(value));
            if survives(&mut trial) {
                let fixed = trial.newly_fixed().iter().map(|&cell| usize::from(cell));
                fixed.for_each(|cell| survivors[cell] |= trial.candidates(cell));
                continue;
            }
            position.remove(cell, Candidates::only(value));
            observer.pattern(BuiltInRule::Trials, position, || Reason::Trial { cell, value });
            // Singles are far cheaper, and now have work.
            if !position.candidates(cell).is_open() || !observer.admits(|| 1) {
                return;
            }
        }
    }
}

fn survives(trial: &mut Position<'_>) -> bool {
    loop {
        naked_singles::apply(trial, &mut ());
        match trial.take_changes() {
            _ if trial.is_dead() => return false,
            Some(changed) => hidden_singles::apply(trial, changed, &mut ()),
            None => return true,
        }
    }
}
