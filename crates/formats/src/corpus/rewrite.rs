//! A record with another puzzle in place of its own.

use model::{Grid, Puzzle, Symbols, sort};

use super::decoder::Decoder;
use super::syntax::hodoku;
use super::text::{self, Span};
use crate::records::{Record, Rewriting};

/// New text for a field of a record.
pub struct Edit {
    /// Which of the record's stored solutions it is, unless it is the puzzle.
    pub solution: Option<usize>,
    span: Span,
    pub text: Vec<u8>,
}

impl Record<'_> {
    /// [`text`](Self::text) with another puzzle in place of its own, and likewise the stored
    /// solution if one is given. Each is written the way the old one was, though a drawn grid
    /// becomes one line.
    pub fn text_with(self, puzzle: &Puzzle, solution: Option<&Grid>) -> Vec<u8> {
        let stored = self.stored_solutions().iter();
        let solutions = stored.map(|stored| solution.filter(|_| stored.is_checked).cloned());
        let mut text = Vec::new();
        self.write_edited(self.edits(puzzle, solutions), &mut text);
        text
    }

    /// `solutions` has an item for each stored solution, which is `None` to leave it as it is.
    pub fn edits(
        self,
        puzzle: &Puzzle,
        solutions: impl Iterator<Item = Option<Grid>>,
    ) -> Vec<Edit> {
        let Some(place) = self.place() else { return Vec::new() };
        let edit = |solution: Option<usize>, span: &Span, new: &Puzzle| {
            let (old, origin) = (&self.batch.text[span.clone()], &self.batch.origin);
            let text = match origin.rewriting {
                Rewriting::Alone => origin.symbols.puzzle_text(new).into_bytes(),
                _ if solution.is_none()
                    && self.text().starts_with(b":")
                    && hodoku::is_line(self.text()) =>
                {
                    (origin.symbols.puzzle_text(new) + ":").into_bytes()
                }
                rewriting => like(old, new, &origin.symbols, rewriting == Rewriting::Json),
            };
            Edit { solution, span: span.clone(), text }
        };
        let mut edits = vec![edit(None, &place.puzzle, puzzle)];
        for (index, (stored, grid)) in self.stored_solutions().iter().zip(solutions).enumerate() {
            let new = grid.map(|grid| Puzzle::from_grid(puzzle.layout(), grid));
            edits.extend(new.map(|new| edit(Some(index), &stored.span, &new)));
        }
        edits
    }

    /// Whether a field with this text overlaps the puzzle or a stored solution, which have edits.
    pub fn moves(self, field: &[u8]) -> bool {
        let solutions = self.stored_solutions().iter().filter(|stored| stored.grid.is_ok());
        let mut spans =
            solutions.map(|stored| &stored.span).chain(self.place().map(|place| &place.puzzle));
        spans.any(|span| {
            let own = self.batch.text[span.clone()].trim_ascii();
            let own =
                own.strip_prefix(b"\"").and_then(|own| own.strip_suffix(b"\"")).unwrap_or(own);
            !own.is_empty()
                && (memchr::memmem::find(field, own).is_some()
                    || memchr::memmem::find(own, field).is_some())
        })
    }

    pub fn write_edited(self, mut edits: Vec<Edit>, out: &mut Vec<u8>) {
        let Some(whole) = self.place().map(|place| &place.whole).filter(|whole| !whole.is_empty())
        else {
            return;
        };
        if self.batch.origin.rewriting == Rewriting::Alone {
            return out.extend(Vec::from_iter(edits.into_iter().map(|edit| edit.text)).join(&b','));
        }
        sort::sort_by_key(&mut edits, |edit| edit.span.start);
        let mut at = whole.start;
        for edit in edits {
            out.extend_from_slice(&self.batch.text[at..edit.span.start.max(at)]);
            out.extend(edit.text);
            at = edit.span.end.max(at);
        }
        out.extend_from_slice(&self.batch.text[at..whole.end]);
    }
}

/// `new`, written like `old`: cell for cell if that is a grid, and otherwise as one line.
fn like(old: &[u8], new: &Puzzle, symbols: &Symbols, is_json: bool) -> Vec<u8> {
    let layout = new.layout();
    let (first, is_in_one_piece) = if text::is_one_plain_word(old) {
        (Some(0..old.len()), true)
    } else {
        let mut tokens = text::tokens(old);
        (tokens.next(), tokens.next().is_none())
    };
    if !is_in_one_piece
        && !new.has_pencilmarks()
        && let Ok(decoder) = Decoder::new(layout.cells(), layout.values(), symbols.clone())
        && let (Ok(cells), Ok(grid)) = (decoder.cell_spans(old), decoder.grid(old))
    {
        return cell_for_cell(old, &cells, &grid, new.clues(), &decoder);
    }
    let mut blanks = Symbols::BLANKS.iter().filter(|&&blank| memchr::memchr(blank, old).is_some());
    let same_blank = blanks.find_map(|&blank| symbols.with_blank(blank.into()).ok());
    let line = same_blank.as_ref().unwrap_or(symbols).puzzle_text(new);
    match first.filter(|_| is_in_one_piece) {
        // A JSON number cannot start with a blank.
        Some(token) if !is_json || token.start > 0 => {
            [&old[..token.start], line.as_bytes(), &old[token.end..]].concat()
        }
        _ if is_json || old.starts_with(b"\"") => format!("\"{line}\"").into_bytes(),
        _ => line.into_bytes(),
    }
}

fn cell_for_cell(
    old: &[u8],
    cells: &[Span],
    grid: &Grid,
    new: &Grid,
    decoder: &Decoder,
) -> Vec<u8> {
    let written = || cells.iter().map(|cell| &old[cell.clone()]).zip(grid.values());
    let blank = written().find(|(_, value)| **value == 0).map_or(&b"0"[..], |(text, _)| text);
    let clues = || written().filter(|(_, value)| **value != 0).map(|(text, _)| text);
    // The first clue shows what goes around a value: quotes, `.0`, or a leading zero.
    let model = clues().next().unwrap_or(b"1");
    let core = text::tokens(model).next().unwrap_or(0..0);
    let core =
        core.start..core.start + model[core].iter().take_while(|&&byte| byte != b'.').count();
    let is_side_by_side = cells.windows(2).any(|pair| pair[0].end == pair[1].start);
    let has_letters = clues().flatten().any(u8::is_ascii_alphabetic);
    let digits = if clues().any(|clue| matches!(clue, [b'0', b'0'..=b'9'])) { 2 } else { 1 };

    let (mut out, mut at) = (Vec::new(), 0);
    for (cell, &value) in cells.iter().zip(new.values()) {
        out.extend_from_slice(&old[std::mem::replace(&mut at, cell.end)..cell.start]);
        let text = match value {
            0 => {
                out.extend_from_slice(blank);
                continue;
            }
            _ if is_side_by_side || has_letters => decoder.symbols.value_text(value),
            _ => format!("{:0digits$}", value - u8::from(decoder.from_zero)),
        };
        out.extend(
            [&model[..core.start], text.as_bytes(), &model[core.end..]].into_iter().flatten(),
        );
    }
    out.extend_from_slice(&old[at..]);
    out
}
