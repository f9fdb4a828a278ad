//! Grids drawn over several lines.

mod alignment;
mod line;

use std::cell::OnceCell;

use self::alignment::{Alignment, Part, PossibleRow, TITLE};
pub(in crate::corpus) use self::line::Style;
use self::line::{Kind, are_labels, is_marks, is_packed};
use super::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::corpus::decoder::{BLANK_WORDS, SMALLEST_SIDE};
use crate::corpus::row::Row;
use crate::corpus::text::{self, MAX_RECORD_BYTES, Span};
use crate::corpus::titles;
use crate::model::Symbols;

/// How far ahead each grid's place is judged. Being fixed, it is the same wherever chunks are cut.
const GRIDS_AHEAD: usize = 24;
const BYTES_AHEAD: usize = MAX_RECORD_BYTES / 2;
/// In a saved game, the rows under these titles are a player's progress.
const PROGRESS_TITLES: [&[u8]; 2] = [b"[State]", b"[PencilMarks]"];
/// With fewer cells of several digits than this, a grid is damaged rather than pencilled.
const FEWEST_PENCILLED: usize = 3;

/// Finds grids. `gap` is what stands above the window since the last grid, if there was one.
pub(super) fn frame(window: Window<'_>, style: &Style, gap: &mut Option<u8>) -> Cut {
    let text = &window.text[..text::whole_lines(window.text, window.is_end)];
    let (lines, codes) = possible_rows(text, style, *gap, window.is_end);
    let (mut cut, mut first) = (Cut::default(), 0);
    while cut.frames.len() < MOST_FRAMES {
        let (rest, reach) = (&lines[first..], cut.length + BYTES_AHEAD);
        let ahead = rest.partition_point(|line| line.next <= reach).min(GRIDS_AHEAD * style.side);
        let is_past_reach = window.text.len() > reach + 1;
        let halfway = reach - BYTES_AHEAD / 2;
        if rest.first().is_none_or(|line| line.span.start > halfway) {
            match text::lines(&text[cut.length..]).find(|(_, next)| cut.length + next > halfway) {
                Some((_, next)) => (cut.length, *gap) = (cut.length + next, gap.and(Some(TITLE))),
                None => return if window.is_end { cut.ending(text.len()) } else { cut },
            }
            continue;
        } else if ahead == rest.len() && !window.is_end && !is_past_reach {
            break;
        }
        let is_last = (ahead == rest.len() && !is_past_reach) || ahead < 2 * style.side;
        let (side, is_set_apart) = (style.side, style.is_set_apart);
        let alignment =
            Alignment { lines: &rest[..ahead.max(1)], codes: &codes, side, is_set_apart, is_last };
        // Titles are written out with the next grid, unless there is a grid's worth of them.
        let mut parts =
            (0..alignment.lines.len().min(side)).map(|start| (start, alignment.first_part(start)));
        let found = parts.find(|(_, (part, _))| *part != Part::Title);
        let Some((start, (part, length))) = found else {
            first += alignment.lines.len().min(side);
            (cut.length, *gap) = (lines[first - 1].next, gap.and(Some(0)));
            continue;
        };
        let (top, bottom) = (&rest[start], &rest[start + length - 1]);
        first += start + length;
        let fault = match part {
            Part::Grid | Part::Title => None,
            Part::OtherSize => Some(format!(
                "a {length}x{length} grid among {side}x{side} ones; each size needs a file of its own"
            )),
            Part::InDoubt => Some("a row was lost or added here or in the next grid".into()),
            Part::Damaged if length == side => Some("these rows may be from two grids".into()),
            Part::Damaged => {
                Some(format!("{length} row{}, expected {side}", if length == 1 { "" } else { "s" }))
            }
        };
        let (body, whole) = (top.span.start..bottom.span.end, cut.length..bottom.after_rule);
        (cut.length, *gap) = (whole.end, Some(u8::from(bottom.after_rule > bottom.next)));
        cut.frames.push(Frame { body, next: bottom.next, whole, fault });
    }
    cut
}

/// The lines that may be rows, and a code for each cell of those that certainly are.
fn possible_rows(
    text: &[u8],
    style: &Style,
    above: Option<u8>,
    is_end: bool,
) -> (Vec<PossibleRow>, Vec<u8>) {
    let (mut lines, mut codes, mut cells) = (Vec::<PossibleRow>::new(), Vec::new(), Vec::new());
    let (mut gap, mut progress_rows) = (above.unwrap_or(TITLE), 0);
    for (span, next) in text::lines(text) {
        let line = &text[span.clone()];
        let is_progress =
            PROGRESS_TITLES.iter().any(|title| title.eq_ignore_ascii_case(line.trim_ascii()));
        match style.classify(line, &mut cells) {
            _ if is_progress => (gap, progress_rows) = (TITLE, style.side),
            Kind::Title => (gap, progress_rows) = (TITLE, 0),
            kind @ (Kind::Comment | Kind::Rule | Kind::Empty) => {
                if let Some(last) =
                    lines.last_mut().filter(|last| kind == Kind::Rule && last.next == span.start)
                {
                    last.after_rule = next;
                }
                gap =
                    gap.max(gap.saturating_add(1 + u8::from(kind == Kind::Comment)).min(TITLE - 1));
            }
            _ if progress_rows > 0 => progress_rows -= 1,
            kind => {
                let (width, gap_above) = (cells.len(), std::mem::take(&mut gap));
                let (may_be_title, is_sound) = (kind == Kind::Doubtful, OnceCell::new());
                lines.push(PossibleRow {
                    span,
                    next,
                    after_rule: next,
                    kind,
                    width,
                    gap_above,
                    may_be_title,
                    codes: codes.len(),
                    is_sound,
                });
                if kind == Kind::Row {
                    let margin = usize::from(style.margins[0] && width > style.side);
                    codes.extend(cells[margin..][..style.side].iter().map(|cell| code(cell)));
                }
            }
        }
    }
    // A number is a title above data. With none below it, it is a grid cut short in its first row.
    for at in usize::from(above.is_none())..lines.len() {
        let line = &lines[at];
        let is_alone = match lines.get(at + 1) {
            Some(below) => line.gap_above == TITLE && below.gap_above == TITLE,
            None => is_end || (line.gap_above == TITLE && gap == TITLE),
        };
        let content = text[line.span.clone()].trim_ascii();
        let is_end_mark = [&b"0"[..], b"-1"].contains(&content);
        lines[at].may_be_title &= !is_alone
            || is_end_mark
            || line.width >= style.side && !titles::is_numbers(content)
            || line.width > style.side;
    }
    (lines, codes)
}

/// Equal for equal values, and 0 for a blank or for candidates.
fn code(cell: &[u8]) -> u8 {
    match *cell {
        _ if cell.iter().all(|byte| Symbols::BLANKS.contains(byte))
            || BLANK_WORDS.contains(&cell) =>
        {
            0
        }
        [b'0', b'.', ..] | [_, b'1'..=b'9', b'1'..=b'9', ..] => 0,
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => (tens - b'0') * 10 + (ones - b'0'),
        [ones @ b'0'..=b'9', ..] => ones - b'0',
        _ => cell[0] % 128,
    }
}

/// The first line of `head` that could label the columns of grids with this side.
pub(in crate::corpus) fn label_line(head: &[u8], side: usize) -> Option<Vec<u8>> {
    let is_labels = |line: &&[u8]| {
        let words = || text::words(line);
        let characters = || words().flat_map(|word| word.chunks(1));
        (words().count() == side && are_labels(words()))
            || (characters().count() == side && are_labels(characters()))
    };
    let mut lines = text::lines(head).map(|(line, _)| head[line].trim_ascii_end());
    lines.find(|line| side >= SMALLEST_SIDE && is_labels(line)).map(<[u8]>::to_vec)
}

/// Whether enough lines of `head` are rows in this style to make half a grid.
pub(in crate::corpus) fn has_rows(head: &[u8], style: &Style) -> bool {
    let mut cells = Vec::new();
    let is_row = |(line, _): &(Span, usize)| {
        style.classify(&head[line.clone()], &mut cells) == Kind::Row && cells.len() == style.width()
    };
    text::lines(head).filter(is_row).nth(style.side / 2).is_some()
}

/// Makes the grid at `body` the row's puzzle, as one line.
pub(super) fn split(body: Span, style: &Style, row: &mut Row<'_>) {
    let (side, grid) = (style.side, &row.text[body.clone()]);
    let (mut all, mut cells, mut widths) = (Vec::new(), Vec::new(), Vec::new());
    let mut packed_row = None;
    for (line, _) in text::lines(grid) {
        match style.classify(&grid[line.clone()], &mut cells) {
            Kind::OneLine | Kind::Row | Kind::Misfit | Kind::Doubtful => widths.push(cells.len()),
            _ => continue,
        }
        packed_row = packed_row.or(is_packed(&cells).then_some(widths.len()));
        all.append(&mut cells);
    }
    if widths.len() > 1 {
        let width = if widths.contains(&style.width()) { style.width() } else { side };
        if let Some(at) = widths.iter().position(|&own| own != width) {
            return row.fault =
                Some(format!("{} cells in row {}, expected {width}", widths[at], at + 1));
        }
        let margin = |place: usize| all.iter().copied().skip(place).step_by(width);
        let [before, after] = style.margins.map(|has| has && width > side);
        if (before && !are_labels(margin(0)))
            || (after
                && !are_labels(margin(width - 1))
                && margin(width - 1).any(|cell| cell != b"."))
        {
            return row.fault = Some(format!("{width} cells in each row, expected {side}"));
        }
        all = all
            .chunks(width)
            .flat_map(|row| &row[usize::from(before)..][..side])
            .copied()
            .collect();
    }
    // Cut short, a row of longer cells may have just one character for each cell.
    if let Some(number) = packed_row
        && all.iter().any(|cell| cell.len() > 1 && cell.is_ascii())
    {
        return row.fault = Some(format!("too few cells in row {number}, expected {side}"));
    }
    let several = all.iter().filter(|cell| cell.len() > 1).count();
    let is_pencilled = side <= 9
        && several >= FEWEST_PENCILLED
        && all.iter().all(|cell| is_marks(cell) && cell[cell.len() - 1] <= b'0' + side as u8);
    row.puzzle = Some(row.copy(body, |line| match several {
        0 => line.extend(all.iter().map(|cell| cell[0])),
        _ if is_pencilled => line.extend(all.iter().flat_map(|cell| {
            (b'1'..=b'0' + side as u8).map(|digit| if cell.contains(&digit) { digit } else { b'.' })
        })),
        _ => line.extend(all.join(&b' ')),
    }));
}
