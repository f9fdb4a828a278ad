//! Choosing the guess. Ties go to the first cell.

use std::cmp::Reverse;

use model::{Branch, Candidates, Position, Split};

use super::chutes;
use super::conflicts::Conflicts;
use crate::plan::{Choice, Plan};

/// `None` only if no cell is open.
pub(super) fn split(
    position: &Position<'_>,
    plan: &Plan<'_>,
    conflicts: &Conflicts,
) -> Option<Split> {
    let cell = match plan.choice {
        Choice::Named(Branch::First) => position.open_cells().next(),
        Choice::Named(Branch::Fewest) => fewest(position).next(),
        Choice::Named(Branch::Pair) => in_a_pair(position).or_else(|| fewest(position).next()),
        Choice::Named(Branch::Degree) => {
            fewest(position).min_by_key(|&cell| Reverse(open_peers(position, cell)))
        }
        Choice::Named(Branch::Cover) => {
            let cell = fewest(position).next()?;
            if let Some((cell, value)) = fewest_places(position, position.candidates(cell).len()) {
                return Some(Split::cell(cell, value));
            }
            Some(cell)
        }
        Choice::Named(Branch::Tuned) => return chutes::split(position),
        Choice::Conflicts { .. } => match conflicts.split(position) {
            None => fewest(position).next(),
            split => return split,
        },
    }?;
    Some(Split::cell(cell, plan.strategy.order.first(position.layout(), position.cells(), cell)))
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

/// The value with the fewest places in a unit, if those are at least two and fewer than `bound`,
/// and its first place.
fn fewest_places(position: &Position<'_>, bound: usize) -> Option<(usize, Candidates)> {
    let (layout, mut best, mut fewest) = (position.layout(), None, bound);
    for unit in layout.unit_lists() {
        for value in layout.all_values().iter().take_while(|_| bound > 2) {
            let mut places = unit.iter().filter(|&&cell| position.at(cell).contains(value));
            let count = places.clone().count();
            if (2..fewest).contains(&count) {
                (best, fewest) =
                    (Some((usize::from(*places.next()?), Candidates::only(value))), count);
            }
        }
    }
    best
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
