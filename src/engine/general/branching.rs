//! Choosing the guess. Ties go to the first cell.

use std::cmp::Reverse;

use super::chutes;
use super::conflicts::Conflicts;
use crate::engine::plan::{Choice, Plan};
use crate::model::{Branch, Position, Split};

/// `None` if a user's branching gave a split on which the search would never end.
pub(super) fn split(
    position: &Position<'_>,
    plan: &Plan<'_>,
    conflicts: &Conflicts,
) -> Option<Split> {
    if let Some(own) = &plan.strategy.own_branching {
        let split = own.split(position);
        let cells = position.cells();
        let sound = split.sides().iter().all(|side| {
            side.iter().all(|&(cell, _)| cell < cells.len())
                && side.iter().any(|&(cell, values)| cells[cell].meets(values))
        });
        return sound.then_some(split);
    }
    let cell = match plan.choice {
        Choice::Named(Branch::First) => position.open_cells().next(),
        Choice::Named(Branch::Fewest) => fewest(position).next(),
        Choice::Named(Branch::Pair) => in_a_pair(position).or_else(|| fewest(position).next()),
        Choice::Named(Branch::Degree) => {
            fewest(position).min_by_key(|&cell| Reverse(open_peers(position, cell)))
        }
        Choice::Named(Branch::Tuned) => return chutes::split(position),
        Choice::Conflicts { .. } => match conflicts.split(position) {
            None => fewest(position).next(),
            split => return split,
        },
    }?;
    Some(Split::cell(cell, position.candidates(cell).smallest()))
}

/// The open cells with the fewest candidates.
fn fewest(position: &Position<'_>) -> impl Iterator<Item = usize> {
    let cells = position.cells();
    let least = if cells.iter().any(|cell| cell.is_pair()) {
        2
    } else {
        position.open_cells().map(|cell| cells[cell].len()).min().unwrap_or(2)
    };
    (0..cells.len()).filter(move |&cell| {
        if least == 2 { cells[cell].is_pair() } else { cells[cell].len() == least }
    })
}

fn in_a_pair(position: &Position<'_>) -> Option<usize> {
    position.open_cells().find(|&cell| {
        let (values, peers) = (position.candidates(cell), position.layout().peers_of(cell));
        values.is_pair() && peers.iter().any(|&peer| position.at(peer) == values)
    })
}

fn open_peers(position: &Position<'_>, cell: usize) -> usize {
    position.layout().peers_of(cell).iter().filter(|&&peer| position.at(peer).is_open()).count()
}
