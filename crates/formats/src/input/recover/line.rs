//! Finding the puzzle on a line, whole or damaged, among whatever else is there.

use model::Grid;

use super::pieces::pieces;
use super::titles;
use crate::input::decoder::{Decoder, extends, find_scientific, is_nearly};
use crate::input::row::{Field, Row};
use crate::input::text::Span;
use crate::input::{regions, text};

/// Gives `row` the puzzle of the line at `body`, and as loose fields what could be its solution or
/// its region map. Returns whether the line has any whole grid.
pub(in crate::input) fn search(body: Span, decoder: &Decoder, row: &mut Row<'_>) -> bool {
    let line = &row.text[body.clone()];
    let pieces = pieces(line);
    let grids = Grids::among(&pieces, line, decoder);
    let has_whole_piece = !grids.open.is_empty() || !grids.full.is_empty();
    // With empty fields for its blanks, a grid is the line as a whole.
    let is_spreadsheet_row =
        !has_whole_piece && text::delimited_cells(line, decoder.cells).is_some();

    let puzzle = if let Some(((piece, clues), others)) = grids.open.split_first() {
        if others.iter().any(|(_, other)| !extends(other, clues)) {
            row.fault = Some(format!("{} puzzles on one line", grids.open.len()));
        }
        piece.clone()
    } else if is_spreadsheet_row {
        0..line.len()
    } else {
        find_scientific(line).unwrap_or_else(|| grids.damaged_or_full(&pieces, line, decoder))
    };

    let open = grids.open.iter().map(|(piece, _)| piece);
    let nearly_whole = pieces.iter().filter(|piece| is_nearly(piece.len(), decoder.cells));
    let mut taken = vec![&puzzle];
    for piece in grids.maps.iter().chain(&grids.full).chain(open).chain(nearly_whole) {
        if !taken.iter().any(|other| overlap(piece, other)) {
            row.loose.push(Field::within(body.start, piece.clone()));
            taken.push(piece);
        }
    }
    row.puzzle = Some(Field::within(body.start, puzzle));
    has_whole_piece || is_spreadsheet_row
}

/// The pieces of a line that are whole grids.
#[derive(Default)]
struct Grids {
    /// Those with blanks, the emptiest first. Pencilmarks count as empty.
    open: Vec<(Span, Grid)>,
    full: Vec<Span>,
    maps: Vec<Span>,
}

impl Grids {
    fn among(pieces: &[Span], line: &[u8], decoder: &Decoder) -> Self {
        let cells = decoder.cells;
        let mut grids = Self::default();
        for piece in pieces.iter().cloned() {
            let text = &line[piece.clone()];
            if text.len() < cells && !is_nearly(text.len(), cells) {
                continue;
            }
            let has_room_for_puzzle = line.len() >= cells + text.len();
            if has_room_for_puzzle && regions::is_map(text, cells) {
                grids.maps.push(piece);
                continue;
            }
            match decoder.grid(text) {
                Ok(grid) if grid.is_full() => grids.full.push(piece),
                Ok(grid) => grids.open.push((piece, grid)),
                Err(_) if decoder.is_pencilmarks(text) => {
                    grids.open.push((piece, Grid::blank(cells)))
                }
                Err(_) => {}
            }
        }
        grids.open.sort_by_cached_key(|(_, grid)| grid.filled());
        grids
    }

    /// What stands for the puzzle on a line that has no whole one with blanks.
    fn damaged_or_full(&self, pieces: &[Span], line: &[u8], decoder: &Decoder) -> Span {
        let is_apart =
            |piece: &&Span| !self.full.iter().chain(&self.maps).any(|other| overlap(piece, other));
        let damaged = with_most_cells(pieces.iter().filter(is_apart).cloned(), line, decoder);
        let Some(full) = self.full.first() else { return damaged.unwrap_or(0..0) };
        match damaged {
            // A full grid beside a damaged puzzle is its solution, not a puzzle.
            Some(piece) if titles::is_remains(&line[piece.clone()], decoder, decoder.cells / 2) => {
                piece
            }
            _ => full.clone(),
        }
    }
}

fn overlap(a: &Span, b: &Span) -> bool {
    a.start < b.end && b.start < a.end
}

/// The first of those `pieces` of `line` that have the most cells.
pub(in crate::input) fn with_most_cells(
    pieces: impl DoubleEndedIterator<Item = Span>,
    line: &[u8],
    decoder: &Decoder,
) -> Option<Span> {
    let cells =
        |piece: &Span| line[piece.clone()].iter().filter(|&&byte| decoder.is_cell(byte)).count();
    pieces.rev().max_by_key(cells)
}
