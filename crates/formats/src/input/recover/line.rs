//! Finding the puzzle on a line, whole or damaged, among whatever else is there.

use model::Grid;

use super::titles;
use crate::input::decoder::{Decoder, extends, find_scientific, is_nearly};
use crate::input::row::{Field, Row};
use crate::input::text::Span;
use crate::input::{regions, text};

/// Returns whether the line has any whole grid.
pub(in crate::input) fn search(body: Span, decoder: &Decoder, row: &mut Row<'_>) -> bool {
    let (line, cells) = (&row.text[body.clone()], decoder.cells);
    let field = |piece: &Span| Field::at(body.start + piece.start..body.start + piece.end);
    let overlap = |a: &Span, b: &Span| a.start < b.end && b.start < a.end;
    let pieces = titles::pieces(line);
    let (mut open, mut full, mut maps) = (Vec::new(), Vec::new(), Vec::new());
    for piece in pieces.iter().filter(|piece| piece.len() >= cells || is_nearly(piece.len(), cells))
    {
        let text = &line[piece.clone()];
        match decoder.grid(text) {
            _ if line.len() >= cells + text.len() && regions::is_map(text, cells) => {
                maps.push(piece)
            }
            Ok(grid) if grid.filled() == cells => full.push(piece),
            Ok(grid) => open.push((piece, grid)),
            Err(_) if decoder.is_pencilmarks(text) => open.push((piece, Grid::blank(cells))),
            Err(_) => {}
        }
    }
    open.sort_by_key(|(_, grid)| grid.filled());
    let is_apart = |piece: &&Span| !full.iter().chain(&maps).any(|other| overlap(piece, other));
    let damaged = pieces
        .iter()
        .filter(is_apart)
        .rev()
        .max_by_key(|piece| cell_count(&line[(*piece).clone()], decoder));
    let has_gaps =
        open.is_empty() && full.is_empty() && text::delimited_cells(line, cells).is_some();
    let mangled = find_scientific(line);
    let puzzle = match (&open[..], damaged) {
        ([(puzzle, clues), others @ ..], _) => {
            if others.iter().any(|(_, other)| !extends(other, clues)) {
                row.fault = Some(format!("{} puzzles on one line", open.len()));
            }
            (*puzzle).clone()
        }
        _ if has_gaps => 0..line.len(),
        _ if mangled.is_some() => mangled.unwrap_or_default(),
        // A full grid beside a damaged puzzle is its solution, not a puzzle.
        (_, Some(piece))
            if full.is_empty() || titles::is_remains(&line[piece.clone()], decoder, cells / 2) =>
        {
            piece.clone()
        }
        _ => full.first().map_or(0..0, |piece| (*piece).clone()),
    };
    let mut taken = vec![&puzzle];
    let whole = maps.iter().chain(&full).copied().chain(open.iter().map(|(piece, _)| *piece));
    for piece in whole.chain(pieces.iter().filter(|piece| is_nearly(piece.len(), cells))) {
        if !taken.iter().any(|other| overlap(piece, other)) {
            row.loose.push(field(piece));
            taken.push(piece);
        }
    }
    row.puzzle = Some(field(&puzzle));
    has_gaps || !(open.is_empty() && full.is_empty())
}

pub(in crate::input) fn cell_count(text: &[u8], decoder: &Decoder) -> usize {
    text.iter().filter(|&&byte| decoder.is_cell(byte)).count()
}
