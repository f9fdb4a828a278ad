//! A record with another puzzle in place of its own.

use model::{Grid, Puzzle, Symbols};

use crate::input::decoder::Decoder;
use crate::input::hodoku;
use crate::input::text::{self, Span};
use crate::records::{Record, Rewriting};

/// New text for a field of a record.
pub struct Edit {
    /// Which of the record's stored solutions it is, unless it is the puzzle.
    pub solution: Option<usize>,
    span: Span,
    pub text: Vec<u8>,
}

/// The edits that give `record` another puzzle. Each grid is written the way the old one was, though
/// a drawn one becomes one line.
///
/// `solutions` has an item for each stored solution, which is `None` to leave it as it is.
pub fn edits(
    record: Record<'_>,
    puzzle: &Puzzle,
    solutions: impl Iterator<Item = Option<Grid>>,
) -> Vec<Edit> {
    let Some(place) = record.place() else { return Vec::new() };
    let origin = &record.batch.origin;
    let is_hodoku = record.text().starts_with(b":") && hodoku::is_line(record.text());
    let edit = |solution: Option<usize>, span: &Span, new: &Puzzle| {
        let old = &record.batch.text[span.clone()];
        let text = match origin.rewriting {
            Rewriting::Alone => origin.symbols.puzzle_text(new).into_bytes(),
            _ if is_hodoku && solution.is_none() => {
                (origin.symbols.puzzle_text(new) + ":").into_bytes()
            }
            rewriting => like(old, new, &origin.symbols, rewriting == Rewriting::Json),
        };
        Edit { solution, span: span.clone(), text }
    };
    let mut edits = vec![edit(None, &place.puzzle, puzzle)];
    for (index, (stored, grid)) in record.stored_solutions().iter().zip(solutions).enumerate() {
        if let Some(grid) = grid {
            edits.push(edit(Some(index), &stored.span, &Puzzle::from_grid(puzzle.layout(), grid)));
        }
    }
    if origin.rewriting != Rewriting::Alone {
        edits.sort_by_key(|edit| edit.span.start);
    }
    edits
}

/// Whether a field with this text overlaps the puzzle or a stored solution, which have edits.
pub fn is_edited(record: Record<'_>, field: &[u8]) -> bool {
    let solutions = record.stored_solutions().iter().filter(|stored| stored.grid.is_ok());
    let mut spans =
        solutions.map(|stored| &stored.span).chain(record.place().map(|place| &place.puzzle));
    spans.any(|span| {
        let own = record.batch.text[span.clone()].trim_ascii();
        let own = own.strip_prefix(b"\"").and_then(|own| own.strip_suffix(b"\"")).unwrap_or(own);
        !own.is_empty()
            && (memchr::memmem::find(field, own).is_some()
                || memchr::memmem::find(own, field).is_some())
    })
}

/// Appends the text of `record` with its [`edits`] made.
pub(crate) fn write_edited(record: Record<'_>, edits: &[Edit], out: &mut Vec<u8>) {
    let Some(place) = record.place() else { return };
    if record.batch.origin.rewriting == Rewriting::Alone {
        let grids = Vec::from_iter(edits.iter().map(|edit| &edit.text[..]));
        return out.extend(grids.join(&b','));
    }
    let text = &record.batch.text;
    let mut at = place.whole.start;
    for edit in edits {
        out.extend_from_slice(&text[at..edit.span.start.max(at)]);
        out.extend_from_slice(&edit.text);
        at = edit.span.end.max(at);
    }
    out.extend_from_slice(&text[at..place.whole.end]);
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
