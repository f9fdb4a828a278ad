//! Refusing the best reading of a head where it is plainly not what the input means.

use model::{Grid, Message, Repeats, Setting};

use super::columns::is_puzzle_name;
use super::sample::{Sample, Text};
use super::size::{CLASSIC, Size};
use crate::input::decoder::SMALLEST_SIDE;
use crate::input::roles::{Role, Roles};
use crate::input::schema::Columns;

/// Refuses `grids` that only happen to have a square number of characters, or that are several
/// smaller ones. It is not for a size that the user gave.
pub(super) fn check_are_puzzles(grids: &[Grid], size: Size) -> Result<(), Message> {
    let (_, side) = size;
    let mut clues = 0;
    let mut repeats = 0;
    for grid in grids {
        let counted = Repeats::of(grid.values().chunks(side), side);
        clues += counted.clues;
        repeats += counted.in_lines;
    }
    if clues <= 4 * side {
        return Ok(());
    }
    let largest = usize::from(grids.iter().flat_map(Grid::values).copied().max().unwrap_or(0));
    let lacks_top_third = 3 * largest <= 2 * side;
    let is_noise = 2 * repeats >= clues;
    // Nothing else is likely to have 81 cells, so that size needs both signs.
    if size == CLASSIC && !(lacks_top_third && is_noise) {
        return Ok(());
    }
    let cause = if lacks_top_third && largest >= SMALLEST_SIDE {
        format!(
            "these {side}x{side} grids have no value above {largest}; grids that overlap, as in a samurai, need a layout file"
        )
    } else if is_noise {
        "no puzzle found: what could be grids has mostly repeated values".to_owned()
    } else {
        return Ok(());
    };
    Err(Message::new(cause).and("; to read them as they are, give ").and(Setting::BoxShape))
}

/// Refuses to take full grids for the puzzles, beside a column that may have the real ones in a
/// form that cannot be read.
pub(super) fn check_are_not_solutions(
    sample: &Sample,
    columns: &Columns,
    roles: &Roles,
    size: Size,
) -> Result<(), Message> {
    let Some(column) = columns.puzzle else { return Ok(()) };
    let name = columns.name(column);
    let grids = Vec::from_iter(sample.column(column).filter_map(|text| text.as_size(size)));
    if grids.is_empty() || !grids.iter().all(|grid| grid.is_full()) || is_puzzle_name(&name) {
        return Ok(());
    }
    let (cells, _) = size;
    let is_long = |text: &Text| 2 * text.bytes.len() >= cells && !text.bytes.starts_with(b"{\"");
    let could_hold_puzzles = |&other: &usize| {
        !columns.holds_grids(other)
            && roles.of(other) != Role::Ignored
            && sample.column(other).any(is_long)
    };
    let Some(other) = (0..columns.types.len()).find(could_hold_puzzles) else { return Ok(()) };
    let cause = format!(
        "{name:?} has only full grids, and no puzzle can be read in {:?}; to take the full grids as puzzles, give ",
        columns.name(other)
    );
    Err(Message::new(cause).and(Setting::PuzzleColumn.set_to(if columns.names.is_empty() {
        (column + 1).to_string()
    } else {
        name
    })))
}
