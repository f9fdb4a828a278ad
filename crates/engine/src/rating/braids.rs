//! Whether a trial can die within a number of placements.
//!
//! The search goes through the sets of singles to place, and drops any branch in which placing all
//! singles, round by round, would already take too long.

use vector::Vector;

use super::budget::{Budget, End};
use super::table::{Position, Round, Table};

/// Whether `candidate` and at most `longest - 1` singles after it leave `position` dead.
///
/// `stack` is scratch space. It holds the positions in which the last single may yet be passed over.
#[inline(always)]
pub(super) fn has_braid<V: Vector, const LINES: usize>(
    table: &Table<'_, V, LINES>,
    mut position: Position<V, LINES>,
    candidate: usize,
    longest: usize,
    stack: &mut Vec<Position<V, LINES>>,
    budget: &mut Budget<'_>,
) -> Result<bool, End> {
    stack.clear();
    table.place(&mut position, candidate);
    loop {
        budget.check()?;
        if table.is_dead(&position) {
            return Ok(true);
        }
        let rounds = longest - 1 - stack.len();
        if dies_within(table, position, rounds, budget)
            && let Some(single) = table.first(table.singles(&position), &position.left)
        {
            let mut without = position;
            table.pass_over(&mut without, single);
            stack.push(without);
            table.place(&mut position, single);
        } else {
            let Some(without) = stack.pop() else { return Ok(false) };
            position = without;
        }
    }
}

/// Whether `rounds` rounds of singles reach a contradiction. If not, no such number of placements can.
#[inline(always)]
fn dies_within<V: Vector, const LINES: usize>(
    table: &Table<'_, V, LINES>,
    mut position: Position<V, LINES>,
    rounds: usize,
    budget: &mut Budget<'_>,
) -> bool {
    budget.spend(1);
    for _ in 0..rounds {
        budget.spend(1);
        match table.round(&mut position) {
            Round::Placed => {}
            round => return round == Round::Dead,
        }
    }
    table.is_dead(&position)
}
