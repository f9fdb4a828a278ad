//! One puzzle on each line, with anything before or after it.

use model::Grid;

use super::frame::{Cut, Frame, MOST_FRAMES, Window};
use super::hodoku;
use crate::input::decoder::{Decoder, extends, is_nearly};
use crate::input::recover::line::{cell_count, search};
use crate::input::recover::titles;
use crate::input::row::{Field, Row};
use crate::input::text;
use crate::input::text::Span;

/// How far a record reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum RecordSpan {
    OneLine,
    /// As in a table, a quoted field may have line breaks.
    WithQuotedLines,
    /// The next line holds the solution.
    WithNextLine,
}

/// How many words stand before a line's puzzle, or else after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::input) enum Anchor {
    Before(usize),
    After(usize),
}

impl Anchor {
    /// Both of a line whose puzzle has been found.
    pub fn of(line: Span, row: &Row<'_>) -> [Self; 2] {
        let puzzle = row.puzzle.as_ref().map_or(line.clone(), |field| field.span.clone());
        let words = |span: Span| text::words(&row.text[span]).count();
        [Self::Before(words(line.start..puzzle.start)), Self::After(words(puzzle.end..line.end))]
    }
}

/// The texts on a line that could be a puzzle of any size.
pub(in crate::input) fn candidates(line: Span, row: &mut Row<'_>) {
    let text = &row.text[line.clone()];
    if let Some(puzzle) = hodoku::puzzle(line.clone(), row) {
        return row.loose.push(puzzle);
    }
    // A line with empty cells between its commas is a grid only as a whole.
    let has_gaps = text.windows(2).any(|pair| pair[0] == pair[1] && b",;\t".contains(&pair[0]));
    let pieces = titles::pieces(text).into_iter().chain(has_gaps.then_some(0..text.len()));
    row.loose
        .extend(pieces.map(|piece| Field::at(line.start + piece.start..line.start + piece.end)));
}

/// Finds the puzzle, or what is left of it, and returns whether the line has any whole grid.
#[inline]
pub(in crate::input) fn find(
    mut body: Span,
    span: RecordSpan,
    decoder: &Decoder,
    row: &mut Row<'_>,
) -> bool {
    let text = &row.text[..body.end];
    if span == RecordSpan::WithNextLine
        && let (end, next) = text::line_end(text, body.start)
        && end < next
    {
        let solution = longest_piece(&text[next..], decoder);
        (row.solution, body.end) =
            (Some(Field::at(next + solution.start..next + solution.end)), end);
    }
    let lone = lone_puzzle(&text[body.clone()], decoder);
    let lone = lone.map(|span| Field::at(body.start + span.start..body.start + span.end));
    row.puzzle = hodoku::puzzle(body.clone(), row).or(lone);
    row.puzzle.is_some() || search(body, decoder, row)
}

/// The fast path: a classic puzzle by [`read_lone`], or a line with nothing but a puzzle's cells.
pub(in crate::input) fn lone_puzzle(line: &[u8], decoder: &Decoder) -> Option<Span> {
    if decoder.cells != 81 || !decoder.symbols.is_classic() {
        return None;
    }
    let rest = line.len().checked_sub(81)?;
    let mut clues = [0; 81];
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
        !text::is_ascii_separator(line[0]) && !text::is_ascii_separator(line[rest + 80]);
    (is_trimmed && decoder.read_apart(line, &mut clues) && clues.contains(&0))
        .then_some(0..line.len())
}

/// Reads 81 cells that stand apart at `at`, on a line with no room for a second grid, and counts
/// the clues.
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

fn longest_piece(line: &[u8], decoder: &Decoder) -> Span {
    let count = |piece: &Span| cell_count(&line[piece.clone()], decoder);
    titles::pieces(line).into_iter().rev().max_by_key(count).unwrap_or(0..0)
}

/// Lists the puzzles whose next line is their solution, whole or damaged.
pub(super) fn frame_pairs(window: Window<'_>, decoder: &Decoder) -> Cut {
    let text = &window.text[..text::whole_lines(window.text, window.is_end)];
    // A line's cells, and whether any is blank.
    let cells = |line: &Span| {
        let line = Some(&text[line.clone()]).filter(|line| !text::is_ignored(line))?;
        let cells = Some(&line[longest_piece(line, decoder)])
            .filter(|cells| titles::is_remains(cells, decoder, decoder.cells / 8))?;
        let grid = decoder.grid(cells).ok();
        let has_blank = |grid: &Grid| grid.filled() < decoder.cells;
        Some((
            grid.as_ref()
                .map_or_else(|| cells.iter().any(|&byte| decoder.is_blank(byte)), has_blank),
            grid,
        ))
    };
    let (mut cut, mut above) = (Cut::default(), None::<(usize, Option<Grid>)>);
    for (line, next) in text::lines(text) {
        above = match (above, cells(&line)) {
            (Some((start, puzzle)), Some((has_blank, grid)))
                if !has_blank
                    || grid
                        .as_ref()
                        .zip(puzzle.as_ref())
                        .is_some_and(|(grid, puzzle)| extends(grid, puzzle)) =>
            {
                cut.frames.push(Frame::of(start..line.end, next));
                if cut.frames.len() == MOST_FRAMES {
                    return cut.ending(next);
                }
                None
            }
            (_, Some((true, grid))) => Some((line.start, grid)),
            _ => None,
        };
    }
    cut.ending(above.filter(|_| !window.is_end).map_or(text.len(), |(start, _)| start))
}

#[cfg(test)]
mod tests {
    use model::{Random, Symbols};

    use super::*;

    #[test]
    fn the_fast_path_finds_what_the_search_finds() {
        let (decoder, mut random, mut found) =
            (Decoder::new(81, 9, Symbols::standard(9)).unwrap(), Random::new(1, 0), 0);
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
