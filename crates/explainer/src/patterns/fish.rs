//! X-wing, swordfish and jellyfish: a digit's places in some lines lie in as many lines across.

use super::Take;
use super::subsets::find_subset;
use crate::board::{Board, sized};
use crate::deduction::{Deduction, Pattern};
use crate::geometry::*;
use crate::technique::Technique::*;

/// `digits` are those to scan.
#[inline(never)]
pub fn find<const N: usize>(board: &Board, digits: u16, take: Take<'_>) -> Option<Deduction> {
    let technique = [(XWing, 32), (Swordfish, 38), (Jellyfish, 52)][N - 2];
    let has_room = |digit: usize| u16::from(usize::from(board.placed[digit]) <= 9 - 2 * N) << digit;
    let digits = digits & (0..9).fold(0, |some, digit| some | has_room(digit));
    let mut found = Vec::new();
    for digit in bits(digits) {
        for (base, cover) in [(COLUMNS.start, ROWS.start), (ROWS.start, COLUMNS.start)] {
            let places =
                |line| if line < 9 { board.group(house_group(base + line, digit)) } else { 0 };
            let masks: [u16; 16] = std::array::from_fn(places);
            find_subset::<()>(&masks, sized(&masks, 2, N), [N, N], |lines, span| {
                if size(span) == N && bits(ALL & !lines).any(|line| masks[line] & span != 0) {
                    found.push((base, lines, digit, u32::from(span) << cover));
                }
                None
            });
        }
    }
    found.sort_unstable();
    found.into_iter().find_map(|(base, lines, digit, covers)| {
        let bases = u32::from(lines) << base;
        let cells = |houses: u32| bits(houses).fold(0, |set, house| set | GRID.house_cells[house]);
        let lost = board.candidates(cells(covers) & !cells(bases), 1 << digit);
        take(Deduction::removing(technique, lost, Pattern::Fish { digit, bases, covers })?)
    })
}
