//! Quick tests of whether something could be a grid, for detection and recovery.

use model::{Grid, MAX_VALUES};

use crate::input::text::Span;

/// The side of the smallest grid that is recognised without being asked for.
pub(in crate::input) const SMALLEST_SIDE: usize = 4;

/// The side of the square grid that has this many cells.
pub(in crate::input) fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    let is_grid = side * side == cells && (SMALLEST_SIDE..=MAX_VALUES).contains(&side);
    is_grid.then_some(side)
}

/// Whether `count` cells could be a grid of `cells` that lost or gained a few.
#[inline]
pub(in crate::input) fn is_nearly(count: usize, cells: usize) -> bool {
    count.abs_diff(cells) <= cells / 8
}

/// Whether `grid` is an attempt at solving `puzzle`: it has more cells filled, and most of its clues.
pub(in crate::input) fn extends(grid: &Grid, puzzle: &Grid) -> bool {
    let pairs = grid.values().iter().zip(puzzle.values());
    let kept = pairs.filter(|&(own, &clue)| clue != 0 && *own == clue).count();
    grid.filled() > puzzle.filled() && kept > 0 && 10 * kept >= 9 * puzzle.filled()
}

/// The first field of `line` that [`is_scientific`].
pub(in crate::input) fn find_scientific(line: &[u8]) -> Option<Span> {
    if !line.contains(&b'+') {
        return None;
    }
    let mut fields = line.split(|byte| b",;\t\" ".contains(byte));
    let field = fields.find(|field| is_scientific(field))?;
    let start = field.as_ptr().addr() - line.as_ptr().addr();
    Some(start..start + field.len())
}

/// Whether `text` is a number such as `4.30021E+78`, which is what spreadsheets make of a puzzle.
pub(in crate::input) fn is_scientific(text: &[u8]) -> bool {
    let Some(at @ 2..) = text.iter().position(|&byte| byte == b'+') else {
        return false;
    };
    let mantissa = text[..at - 1].trim_ascii_start();
    let exponent = text[at + 1..].trim_ascii_end();
    text[at - 1].eq_ignore_ascii_case(&b'e')
        && mantissa.iter().all(|byte| b"0123456789.,".contains(byte))
        && (2..=4).contains(&exponent.len())
        && exponent.iter().all(u8::is_ascii_digit)
}
