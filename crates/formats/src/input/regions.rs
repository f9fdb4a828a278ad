//! The region maps of jigsaw puzzles, as text.

use model::{Layout, Result, Variant};
use wide::u8x16;

use super::decoder::{is_nearly, side_of};
use super::text;

/// A map's label for each cell: characters, or numbers that are set apart.
pub(super) fn labels(map: &[u8]) -> Vec<&[u8]> {
    let words = Vec::from_iter(text::words(map));
    if side_of(words.len()).is_some() && words.iter().all(|word| word.len() <= 2) {
        return words;
    }
    words.into_iter().flat_map(|word| word.chunks(1)).collect()
}

/// Whether `text` looks like a region map for `cells` cells: unlike in a puzzle or a solution, many
/// cells have the same label as the one to their right or below.
#[inline(always)]
pub(super) fn is_map(text: &[u8], cells: usize) -> bool {
    if text.len() < cells && !is_nearly(text.len(), cells) {
        return false;
    }
    // Every row's stored solution comes by here, and is ruled out in a few instructions.
    let is_ruled_out = match <&[u8; 81]>::try_from(text) {
        Ok(text) if cells == 81 => !has_many_alike(alike_in_9x9(text), cells),
        _ if text.len() == cells && text.iter().all(u8::is_ascii_alphanumeric) => {
            !has_many_alike(alike(text, 1) + alike(text, cells.isqrt()), cells)
        }
        _ => false,
    };
    !is_ruled_out && has_regions(text, cells)
}

/// How many labels equal the one `step` further on.
fn alike<T: PartialEq>(labels: &[T], step: usize) -> usize {
    labels
        .iter()
        .zip(labels.get(step..).unwrap_or_default())
        .map(|(a, b)| usize::from(a == b))
        .sum()
}

/// Whether this many `pairs` of equal neighbours are as many as a map has.
fn has_many_alike(pairs: usize, cells: usize) -> bool {
    4 * pairs >= 3 * cells
}

/// The full test for a map. It is kept out of line, since few texts get this far.
#[inline(never)]
fn has_regions(text: &[u8], cells: usize) -> bool {
    let side = cells.isqrt();
    // A label has two characters at most, so it fits a `u16`.
    let number =
        |label: &&[u8]| label.iter().fold(0, |number, &byte| number << 8 | u16::from(byte));
    let labels = Vec::from_iter(labels(text).iter().map(number));
    // In a puzzle, the blanks lie side by side too, but they far outnumber the cells of a region.
    let is_too_common = || {
        let mut sorted = labels.clone();
        sorted.sort_unstable();
        sorted.chunk_by(|a, b| a == b).any(|same| same.len() > 2 * side)
    };
    is_nearly(labels.len(), cells)
        && has_many_alike(alike(&labels, 1) + alike(&labels, side), cells)
        && !is_too_common()
}

/// An upper bound on the number of cells that equal the next one or the one below. The last two
/// loads overlap, so some pairs count twice.
#[inline(always)]
fn alike_in_9x9(text: &[u8; 81]) -> usize {
    let load = |at: usize| u8x16::from(<[u8; 16]>::try_from(&text[at..at + 16]).expect("16 bytes"));
    let pairs = [0, 16, 32, 48, 64].map(|at| (at, at + 1)).into_iter();
    let pairs = pairs.chain([0, 16, 32, 48, 56].map(|at| (at, at + 9)));
    // A lane that compares equal is -1, so subtracting it counts one.
    let counts = pairs.fold(u8x16::ZERO, |counts, (a, b)| counts - load(a).simd_eq(load(b)));
    counts.to_array().into_iter().sum::<u8>().into()
}

/// A jigsaw Sudoku from a region map as text: a character or a separated number for each cell,
/// on one line or several.
///
/// # Errors
/// As for [`Layout::jigsaw`].
pub fn layout_from_region_map(map: &str, variants: &[Variant]) -> Result<Layout> {
    let lines = Vec::from_iter(map.lines().filter(|line| !text::is_ignored(line.as_bytes())));
    Layout::jigsaw(&labels(lines.join("\n").as_bytes()), variants)
}
