//! Finding the puzzle on a line: by the fast paths here, or else by a search.

use super::hodoku;
use crate::input::decoder::{Decoder, is_nearly};
use crate::input::recover::line::search;
use crate::input::recover::pieces::pieces;
use crate::input::row::{Field, Row};
use crate::input::text::{self, Span};

/// Lists the texts on a line that could be a puzzle of any size, as the loose fields of `row`.
pub(super) fn list_possible(line: Span, row: &mut Row<'_>) {
    if let Some(puzzle) = hodoku::puzzle(line.clone(), row) {
        row.loose.push(puzzle);
        return;
    }
    let text = &row.text[line.clone()];
    row.loose.extend(pieces(text).into_iter().map(|piece| Field::within(line.start, piece)));
    // A line with empty cells between its commas is a grid only as a whole.
    if text.windows(2).any(|pair| pair[0] == pair[1] && b",;\t".contains(&pair[0])) {
        row.loose.push(Field::at(line));
    }
}

/// Finds the puzzle, or what is left of it, and returns whether the line has any whole grid.
#[inline]
pub(super) fn find(line: Span, decoder: &Decoder, row: &mut Row<'_>) -> bool {
    let lone = lone_puzzle(&row.text[line.clone()], decoder);
    let lone = lone.map(|span| Field::within(line.start, span));
    row.puzzle = hodoku::puzzle(line.clone(), row).or(lone);
    row.puzzle.is_some() || search(line, decoder, row)
}

/// The fast path: a classic puzzle by [`read_lone`], or a line with nothing but a puzzle's cells.
pub(in crate::input) fn lone_puzzle(line: &[u8], decoder: &Decoder) -> Option<Span> {
    if decoder.cells != 81 || !decoder.symbols.is_classic() {
        return None;
    }
    let rest = line.len().checked_sub(81)?;
    let mut clues = [0; 81];
    // To set all cells apart takes 80 further bytes.
    if rest < 80 {
        if decoder.read_with_empty_blanks(line, &mut clues) {
            return Some(0..line.len());
        }
        let start = (0..=rest).find(|&at| read_lone(line, at, decoder, &mut clues).is_some())?;
        return Some(start..start + 81);
    }
    if decoder.is_pencilmarks(line) && line.len() == 81 * 9 {
        return Some(0..line.len());
    }
    let is_trimmed =
        !text::is_ascii_separator(line[0]) && !text::is_ascii_separator(line[line.len() - 1]);
    let is_puzzle = is_trimmed && decoder.read_apart(line, &mut clues) && clues.contains(&0);
    is_puzzle.then_some(0..line.len())
}

/// Reads a word of 81 cells at `at`, on a line with no room for a second grid. Counts the clues.
#[inline(always)]
pub(in crate::input) fn read_lone(
    line: &[u8],
    at: usize,
    decoder: &Decoder,
    clues: &mut [u8],
) -> Option<usize> {
    let is_edge = |at: usize| line.get(at).is_none_or(|&byte| text::is_ascii_separator(byte));
    let cells = line.get(at..at + 81)?;
    let rest = line.len() - 81;
    if rest >= 81 || is_nearly(rest, 81) || !is_edge(at.wrapping_sub(1)) || !is_edge(at + 81) {
        return None;
    }
    // A full grid may be the solution of a damaged puzzle beside it.
    decoder.read_bare(cells, &mut clues[..81]).filter(|&count| count < 81)
}

#[cfg(test)]
mod tests {
    use model::{Random, Symbols};

    use super::*;

    #[test]
    fn the_fast_path_finds_what_the_search_finds() {
        let decoder = Decoder::new(81, 9, Symbols::standard(9)).unwrap();
        let mut random = Random::new(1, 0);
        let mut found = 0;
        let puzzle = "12.0".repeat(20) + "9";
        let apart = "1,2 .;0,".repeat(20) + "9";
        let with_queries = "12??".repeat(20) + "-";
        let with_empty_blanks = "1,,,3,".repeat(20);
        let pencilmarks = "1.34...8.".repeat(81);
        let parts = [
            &puzzle,
            &puzzle,
            &apart,
            &with_queries.replace('-', "?"),
            &with_queries.replace('?', "_"),
            &with_queries,
            &with_empty_blanks,
            &pencilmarks,
            " ",
            ",",
            ":",
            "ab",
            "7",
            "4.3E+78",
            &"5".repeat(68),
            "\"",
            "é",
        ];
        for _ in 0..20_000 {
            let line: String =
                (0..random.below(7)).map(|_| parts[random.below(parts.len())]).collect();
            if let Some(span) = lone_puzzle(line.as_bytes(), &decoder) {
                let mut row = Row::new(line.as_bytes());
                assert!(
                    search(0..line.len(), &decoder, &mut row)
                        && row.loose.is_empty()
                        && row.fault.is_none()
                );
                assert_eq!(row.puzzle.unwrap().span, span, "{line}");
                found += 1;
            }
        }
        assert!(found > 500);
    }
}
