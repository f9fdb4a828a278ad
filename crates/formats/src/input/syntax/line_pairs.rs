//! Puzzles whose solution stands on the next line.

use model::Grid;

use crate::input::decoder::{Decoder, extends, is_nearly};
use crate::input::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::recover::line::with_most_cells;
use crate::input::recover::pieces::pieces;
use crate::input::recover::titles;
use crate::input::row::{Field, Row};
use crate::input::sniff::{Proposal, Record};
use crate::input::text::{self, Span};

/// Whether most puzzles of the head have their solution on the next line.
pub(super) fn are_usual(lines: &Proposal) -> bool {
    let cells = lines.cells();
    let records = &lines.sample.records;
    // A solution may be flawed by a few blanks.
    let is_puzzle = |grid: &Grid| !is_nearly(grid.filled(), cells);
    let is_pair = |[above, below]: &&[Record; 2]| {
        let Some(puzzle) = above.loose_grid(lines.size) else { return false };
        let Some(solution) = below.loose_grid(lines.size) else { return false };
        above.frame.next == below.frame.body.start
            && (solution.is_full() || (is_puzzle(puzzle) && !is_puzzle(solution)))
            && extends(solution, puzzle)
    };
    let pairs = records.array_windows().filter(is_pair).count();

    let grids = records.iter().filter_map(|record| record.loose_grid(lines.size));
    let with_blanks = grids.filter(|grid| !grid.is_full());
    let (puzzles, nearly_full): (Vec<_>, Vec<_>) = with_blanks.partition(|grid| is_puzzle(grid));
    let possible_pairs = if puzzles.is_empty() { nearly_full.len() } else { puzzles.len() };
    2 * pairs > possible_pairs
}

/// The grid on a line, whole or damaged.
struct GridLine {
    start: usize,
    has_blank: bool,
    /// `None` if it is damaged.
    grid: Option<Grid>,
}

impl GridLine {
    fn read(text: &[u8], span: Span, decoder: &Decoder) -> Option<Self> {
        let line = &text[span.clone()];
        if text::is_ignored(line) {
            return None;
        }
        let cells = &line[longest_piece(line, decoder)];
        if !titles::is_remains(cells, decoder, decoder.cells / 8) {
            return None;
        }
        let grid = decoder.grid(cells).ok();
        let has_blank = match &grid {
            Some(grid) => !grid.is_full(),
            None => cells.iter().any(|&byte| decoder.is_blank(byte)),
        };
        Some(Self { start: span.start, has_blank, grid })
    }

    fn could_solve(&self, puzzle: &Self) -> bool {
        match (&self.grid, &puzzle.grid) {
            _ if !self.has_blank => true,
            (Some(grid), Some(puzzle)) => extends(grid, puzzle),
            _ => false,
        }
    }
}

/// Lists the puzzles whose next line is their solution, whole or damaged.
pub(super) fn frame(window: Window<'_>, decoder: &Decoder) -> Cut {
    let text = window.whole_lines();
    let mut cut = Cut::default();
    let mut puzzle_above: Option<GridLine> = None;
    for (span, next) in text::lines(text) {
        match (puzzle_above.take(), GridLine::read(text, span.clone(), decoder)) {
            (Some(puzzle), Some(line)) if line.could_solve(&puzzle) => {
                cut.frames.push(Frame::of(puzzle.start..span.end, next));
                if cut.frames.len() == MOST_FRAMES {
                    return cut.ending(next);
                }
            }
            (_, Some(line)) if line.has_blank => puzzle_above = Some(line),
            _ => {}
        }
    }
    match puzzle_above {
        // Its solution may be in the next window.
        Some(puzzle) if !window.is_end => cut.ending(puzzle.start),
        _ => cut.ending(text.len()),
    }
}

/// Gives `row` the solution on any second line of `body`, and returns the first line.
pub(super) fn take_solution(body: Span, decoder: &Decoder, row: &mut Row<'_>) -> Span {
    let text = &row.text[..body.end];
    let (end, next) = text::line_end(text, body.start);
    if end < next {
        row.solution = Some(Field::within(next, longest_piece(&text[next..], decoder)));
    }
    body.start..end
}

fn longest_piece(line: &[u8], decoder: &Decoder) -> Span {
    with_most_cells(pieces(line).into_iter(), line, decoder).unwrap_or(0..0)
}
