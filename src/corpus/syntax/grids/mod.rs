//! Grids drawn over several lines.

mod line;
mod runs;

use std::borrow::Cow;

pub(in crate::corpus) use runs::{Repeats, repeats};

use self::line::{Kind, Line, classify_all, is_label, row_cells, without_assignment};
use super::{Frame, Window};
use crate::corpus::MAX_CHUNK_RECORDS;
use crate::corpus::dialect::Field;
use crate::corpus::text::{self, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::corpus) struct Style {
    pub side: usize,
    /// Whether letters can be cells.
    pub letters: bool,
    /// Whether `---------` or `,,,,,,,,` is a row of blanks rather than a rule.
    pub blank_rows: bool,
    /// Whether `1 2 3 ...` above a grid labels its columns rather than being its first row.
    pub column_labels: bool,
}

/// Finds grids. One that the window may have cut short is left for the next.
pub(super) fn frame(window: Window<'_>, style: &Style, frames: &mut Vec<Frame>) -> usize {
    let text = &window.text[..text::whole_lines(window.text, window.is_end)];
    let lines = classify_all(text, style);
    let rows_of = |lines: &[Line]| lines.iter().filter(|line| line.kind == Kind::Row).count();
    let mut groups = runs::group(&lines, style.side);
    // The last group waits for the next window, unless it is the only one that any window can hold.
    let fills_window = window.is_full && groups.len() == 1;
    if !window.is_end && !fills_window {
        groups.pop();
    }

    let mut covered = 0;
    for group in groups {
        let goes_on = !window.is_end && group.end == lines.len();
        for (grid, fault) in runs::split(text, &lines, group, style.side, goes_on) {
            let rules =
                lines[grid.end..].iter().take(1).filter(|line| line.kind == Kind::Rule).count();
            let body = lines[grid.start].span.start..lines[grid.end - 1].span.end;
            let whole = covered..lines[grid.end - 1 + rules].next;
            covered = whole.end;
            frames.push(Frame { body, whole, fault });
        }
        if frames.len() >= MAX_CHUNK_RECORDS {
            return covered;
        }
    }
    if window.is_end || (window.is_full && rows_of(&lines) == 0 && frames.is_empty()) {
        text.len()
    } else {
        covered
    }
}

/// A grid's cells as one line.
pub(super) fn cells<'a>(text: &'a [u8], body: Span, style: &Style) -> Result<Field<'a>, String> {
    let (side, grid) = (style.side, &text[body.clone()]);
    let mut rows = Vec::new();
    for (line, _) in text::lines(grid) {
        let line = &grid[without_assignment(grid, line)];
        let cells = row_cells(line, side);
        match style.classify(line, &cells) {
            Kind::OneLine => {
                return Ok(Field { span: body, text: Cow::Borrowed(text::without_comment(line)) });
            }
            Kind::Row | Kind::Counting | Kind::Foreign => rows.push(cells),
            _ => {}
        }
    }
    if rows.len() != side {
        return Err(format!("{} rows, expected {side}", rows.len()));
    }
    for at_end in [false, true] {
        let is_labelled = |first: usize| {
            rows.iter().zip(first..).all(|(row, number)| {
                // Letter labels often skip I, which looks like 1.
                let is_own =
                    |cell| is_label(cell, number) || (number >= 9 && is_label(cell, number + 1));
                row.len() > side && is_own(row[if at_end { row.len() - 1 } else { 0 }])
            })
        };
        if is_labelled(1) || is_labelled(0) {
            rows.iter_mut().for_each(|row| _ = row.remove(if at_end { row.len() - 1 } else { 0 }));
        }
    }
    match rows.iter().position(|row| row.len() != side) {
        Some(row) => Err(format!("{} cells in row {}, expected {side}", rows[row].len(), row + 1)),
        None => Ok(Field { span: body, text: Cow::Owned(rows.concat().join(&b' ')) }),
    }
}
