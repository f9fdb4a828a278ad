//! One puzzle on each line, with anything before or after it.

use std::collections::HashSet;

use super::table;
use crate::corpus::decoder::{classic_digits, is_scientific};
use crate::corpus::dialect::{Dialect, Field, Parts, is_region_map};
use crate::corpus::text::{self, Span};

/// See [`Syntax::plain_line`](super::Syntax::plain_line).
#[inline(always)]
pub(super) fn plain(text: &[u8], start: usize, clues: &mut [u8; 81]) -> Option<usize> {
    if text.get(start + 81) == Some(&b'\n') && classic_digits(&text[start..], clues) {
        Some(start + 82)
    } else {
        plain_among_text(text, start, clues)
    }
}

fn plain_among_text(text: &[u8], start: usize, clues: &mut [u8; 81]) -> Option<usize> {
    let (end, next) = text::line_end(text, start);
    let line = &text[start..end];
    // A line with room for a second grid needs the slow path, and so does a comment.
    if line.len() >= 2 * 81
        || !line.first().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'.')
    {
        return None;
    }
    let is_edge = |at: usize| line.get(at).is_none_or(|&byte| text::is_ascii_separator(byte));
    (0..line.len().checked_sub(80)?)
        .filter(|&at| (at == 0 || is_edge(at - 1)) && is_edge(at + 81))
        .any(|at| classic_digits(&line[at..], clues))
        .then_some(next)
        // A full grid may be the solution of a damaged puzzle beside it.
        .filter(|_| clues.contains(&0))
}

/// The stretches of a line that could each be a grid: a long token, or a run of like tokens.
/// Runs come cut at the marks that tend to end a field, with and without commas, and whole.
pub(in crate::corpus) fn pieces(line: &[u8]) -> Vec<Span> {
    /// No row of a grid is longer, so a token that is stands alone.
    const LONGEST_GROUP: usize = 64;
    let tokens: Vec<Span> = text::tokens(line).collect();
    let kind = |token: &Span| match line[token.clone()] {
        [_] | [b'0'..=b'9' | b'-' | b'.', b'0'..=b'9' | b'.'] => 1,
        _ => token.len(),
    };
    let mut pieces = tokens.clone();
    let mut seen = HashSet::new();
    for stops in [&b",;:|\t"[..], b";:|\t\"", b""] {
        let continues = |a: &Span, b: &Span| {
            kind(a) == kind(b)
                && a.len() <= LONGEST_GROUP
                && !line[a.end..b.start].iter().any(|byte| stops.contains(byte))
        };
        for run in tokens.chunk_by(continues) {
            let span = run[0].start..run[run.len() - 1].end;
            if run.len() > 1 && seen.insert(span.clone()) {
                pieces.push(span);
            }
        }
    }
    pieces
}

pub(super) fn parts<'a>(text: &'a [u8], body: Span, delimiter: u8, dialect: &Dialect) -> Parts<'a> {
    let (line, decoder) = (&text[body.clone()], &dialect.decoder);
    let field = |piece: &Span| Field::at(text, body.start + piece.start..body.start + piece.end);
    let mut parts = Parts::default();
    if !dialect.columns.keep.is_empty() {
        parts.kept = dialect.columns.kept(&table::fields(text, body.clone(), delimiter));
    }

    let pieces = pieces(line);
    let mut grids: Vec<&Span> = Vec::new();
    let mut full = Vec::new();
    for piece in pieces.iter().filter(|piece| piece.len() >= decoder.cells) {
        let cells = &line[piece.clone()];
        if pieces.len() > 1
            && is_region_map(cells, decoder.cells)
            && parts.regions.is_none()
            && line.len() > 2 * decoder.cells
        {
            parts.regions = Some(field(piece));
            continue;
        }
        match decoder.grid(cells) {
            Ok(grid) if grid.filled() == decoder.cells => full.push(piece),
            Ok(_) => grids.push(piece),
            Err(_) if piece.len() == decoder.marks() && text::tokens(cells).count() == 1 => {
                grids.push(piece)
            }
            Err(_) => {}
        }
    }
    // The piece with the most cells in it says best what is wrong with a damaged line.
    let cell_count = |piece: &&Span| {
        line[(*piece).clone()].iter().filter(|&&byte| decoder.is_cell(byte)).count()
    };
    let is_apart = |piece: &&Span| {
        let overlaps = |other: &Span| piece.start < other.end && other.start < piece.end;
        let regions = parts
            .regions
            .as_ref()
            .map(|map| map.span.start - body.start..map.span.end - body.start);
        !full.iter().any(|other| overlaps(other)) && !regions.as_ref().is_some_and(overlaps)
    };
    let damaged = pieces.iter().filter(is_apart).rev().max_by_key(cell_count);
    let mut full = full.iter().copied();
    let puzzle = match (&grids[..], damaged) {
        ([puzzle], _) => Some(*puzzle),
        ([puzzle, ..], _) => {
            parts.fault =
                Some(format!("{} puzzles on one line; choose with --puzzle-column", grids.len()));
            Some(*puzzle)
        }
        // A full grid beside a damaged puzzle is its solution, not a puzzle.
        ([], Some(piece)) if full.len() == 0 || 2 * cell_count(&piece) >= decoder.cells => {
            Some(piece)
        }
        ([], _) => full.next(),
    };
    parts.solution = full.next().map(field);
    parts.puzzle = puzzle.map(field).unwrap_or_default();
    if grids.is_empty() {
        let mut fields = table::fields(text, body.clone(), delimiter).into_iter();
        if let Some(mangled) = fields.find(|field| is_scientific(&field.text)) {
            parts.puzzle = mangled;
        } else if text::cells_with_gaps(line, decoder.cells).is_some() {
            parts.puzzle = Field::at(text, body);
        }
    }
    parts
}
