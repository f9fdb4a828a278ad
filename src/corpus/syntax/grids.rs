//! Grids drawn over several lines.
//!
//! Rows come in *runs*, with empty lines, rules or titles between them. A grid is one run or
//! several. Going by runs rather than counting rows keeps a lost row from shifting later grids.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Frame, Window};
use crate::corpus::MAX_CHUNK_RECORDS;
use crate::corpus::dialect::Field;
use crate::corpus::text::{self, Span};
use crate::model::Symbols;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Row,
    /// A row that reads `1 2 3 ...`, so may be labels.
    Counting,
    /// A whole puzzle on one line.
    OneLine,
    Title,
    Rule,
    Empty,
}

struct Line {
    span: Span,
    next: usize,
    kind: Kind,
}

/// The cells of a row, with its label if it has one.
pub(in crate::corpus) fn row_cells(line: &[u8], side: usize) -> Vec<&[u8]> {
    let line = text::without_comment(line);
    let mut tokens: Vec<&[u8]> = text::tokens(line).map(|token| &line[token]).collect();
    // Some programs draw box edges with `!`.
    tokens = tokens
        .iter()
        .flat_map(|token| token.split(|&byte| byte == b'!'))
        .filter(|token| !token.is_empty())
        .collect();
    if tokens.len() < side
        && let Some(cells) = text::cells_with_gaps(line, side)
    {
        return cells;
    }
    let is_set_apart = tokens.iter().all(|token| token.len() <= 2) && 4 * tokens.len() > 3 * side;
    if is_set_apart { tokens } else { tokens.iter().flat_map(|token| token.chunks(1)).collect() }
}

impl Style {
    fn classify(&self, line: &[u8]) -> Kind {
        if line.trim_ascii().is_empty() && !line.contains(&b'\t') {
            return Kind::Empty;
        }
        let cells = row_cells(line, self.side);
        let content = text::without_comment(line);
        if content.trim_ascii().is_empty() && cells.len() != self.side {
            return if content.len() < line.len() { Kind::Title } else { Kind::Empty };
        }
        let is_drawn = |byte: &u8| !byte.is_ascii_alphanumeric();
        let has_strokes = content.iter().any(|byte| b"-_*=+".contains(byte));
        if content.iter().all(is_drawn) && (has_strokes || !content.contains(&b'.')) {
            let is_blank_row =
                self.blank_rows && cells.len() == self.side && !content.contains(&b'+');
            return if is_blank_row { Kind::Row } else { Kind::Rule };
        }
        let is_symbol = |byte: &u8| {
            byte.is_ascii_digit()
                || Symbols::BLANKS.contains(byte)
                || (self.letters && byte.is_ascii_alphabetic())
        };
        let symbols = cells.iter().filter(|cell| cell.iter().all(is_symbol)).count();
        let is_prose = self.letters
            && cells.len().abs_diff(self.side) > 1
            && content.windows(3).any(|word| word.iter().all(u8::is_ascii_lowercase));
        if is_prose || 2 * symbols < self.side || 3 * symbols < 2 * cells.len() {
            Kind::Title
        } else if 2 * symbols >= self.side * self.side {
            Kind::OneLine
        } else if cells.len() == self.side
            && (0..=1).any(|first| cells.iter().zip(first..).all(|(cell, n)| is_label(cell, n)))
        {
            Kind::Counting
        } else {
            Kind::Row
        }
    }
}

/// Whether `cell` is the number `number`, or the letter that stands for it.
fn is_label(cell: &[u8], number: usize) -> bool {
    let is_letter = |letter: u8| matches!(cell, [own] if own.eq_ignore_ascii_case(&letter));
    std::str::from_utf8(cell)
        .is_ok_and(|label| label.trim_start_matches(['r', 'R']).parse() == Ok(number))
        || ((1..=26).contains(&number) && is_letter(b'A' + number as u8 - 1))
        || ((10..=35).contains(&number) && is_letter(b'A' + number as u8 - 10))
}

/// A line without an assignment before the first bracket, as in `grid = [[5, 3, ...`.
fn without_assignment(text: &[u8], line: Span) -> Span {
    let bytes = &text[line.clone()];
    let equals = bytes.iter().position(|&byte| byte == b'=');
    let bracket =
        equals.and_then(|at| Some(at + bytes[at..].iter().position(|byte| b"[{(".contains(byte))?));
    let is_comment = text::without_comment(bytes).len() < bracket.unwrap_or(0);
    line.start + bracket.filter(|_| !is_comment).unwrap_or(0)..line.end
}

/// Finds grids. One that the window may have cut short is left for the next.
pub(super) fn frame(window: Window<'_>, style: &Style, frames: &mut Vec<Frame>) -> usize {
    let text = &window.text[..text::whole_lines(window.text, window.is_end)];
    let lines = classify_all(text, style);
    let rows_of = |lines: &[Line]| lines.iter().filter(|line| line.kind == Kind::Row).count();
    let mut groups = group_runs(&lines, style.side);
    if !window.is_end
        && let Some(last) = groups.pop()
        && groups.is_empty()
        && window.is_full
    {
        // Rows with no break for as far as can be seen are taken on trust.
        let rows = rows_of(&lines[last.clone()]);
        let is_one_run = rows == last.len() && last.end == lines.len();
        groups.push(if is_one_run { last.start..last.end - rows % style.side } else { last });
    }

    let mut covered = 0;
    for group in groups {
        for (grid, fault) in split_group(text, &lines, group, style) {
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

fn classify_all(text: &[u8], style: &Style) -> Vec<Line> {
    let mut lines = Vec::new();
    let (mut rows, mut has_labels) = (0, false);
    for (span, next) in text::lines(text) {
        let mut kind = style.classify(&text[without_assignment(text, span.clone())]);
        if kind == Kind::Counting {
            let is_labels = style.column_labels && (!has_labels || rows >= style.side);
            kind = if is_labels { Kind::Title } else { Kind::Row };
            if is_labels {
                (rows, has_labels) = (0, true);
            }
        }
        rows += usize::from(kind == Kind::Row);
        lines.push(Line { span, next, kind });
    }
    lines
}

/// Joins runs of rows for as long as that brings them nearer to one grid.
fn group_runs(lines: &[Line], side: usize) -> Vec<Span> {
    let mut groups: Vec<Span> = Vec::new();
    // The rows in the last group, and the widest gap inside it.
    let (mut rows, mut widest_gap) = (side, None);
    let mut at = 0;
    for run in lines.chunk_by(|a, b| a.kind == Kind::Row && b.kind == Kind::Row) {
        let span = at..at + run.len();
        at = span.end;
        if !matches!(run[0].kind, Kind::Row | Kind::OneLine) {
            continue;
        }
        let added = if run[0].kind == Kind::Row { run.len() } else { side };
        if let Some(last) = groups.last_mut() {
            let gap = &lines[last.end..span.start];
            let has_title = gap.iter().any(|line| line.kind == Kind::Title);
            let is_nearer = (rows + added).abs_diff(side) <= rows.abs_diff(side);
            let is_wider = widest_gap.is_some_and(|widest| gap.len() > widest);
            let is_finished = has_title && rows + added >= side;
            if added < side
                && is_nearer
                && !is_finished
                && !(is_wider && 2 * rows > side && added > 1)
            {
                last.end = span.end;
                rows += added;
                widest_gap = widest_gap.max(Some(gap.len()));
                continue;
            }
        }
        groups.push(span);
        (rows, widest_gap) = (added, None);
    }
    groups
}

/// Cuts a run of several grids apart. If rows are missing from it, grids are taken from both ends
/// for as long as no value repeats, and what lies between is damaged.
fn split_group(
    text: &[u8],
    lines: &[Line],
    group: Span,
    style: &Style,
) -> Vec<(Span, Option<String>)> {
    let (side, rows) = (style.side, group.len());
    if 2 * rows < 3 * side || lines[group.clone()].iter().any(|line| line.kind != Kind::Row) {
        return vec![(group, None)];
    }
    let is_sound = |first: &usize| has_no_repeats(text, &lines[*first..first + side]);
    let (mut front, mut back) = (rows / side, 0);
    if rows % side != 0 {
        let whole = (rows + side / 2) / side - 1;
        front = (0..whole).map(|index| group.start + index * side).take_while(is_sound).count();
        back = (1..=whole).map(|index| group.end - index * side).take_while(is_sound).count();
        // Where both readings look sound, neither can be trusted.
        (front, back) = (front.min(whole - back), back.min(whole - front));
    }
    let middle = group.start + front * side..group.end - back * side;
    let grids = |from: usize, count| {
        (0..count).map(move |index| (from + index * side..from + (index + 1) * side, None))
    };
    let mut found: Vec<_> = grids(group.start, front).collect();
    let damaged = (middle.len() + side / 2) / side;
    for index in 0..damaged {
        let start = middle.start + index * side;
        let end = if index + 1 == damaged { middle.end } else { start + side };
        let fault = format!(
            "{} rows with no break between grids, expected {}",
            middle.len(),
            damaged * side
        );
        found.push((start..end, Some(fault)));
    }
    found.extend(grids(middle.end, back));
    found
}

/// Whether these rows repeat no value in a column, or in a box if boxes can be square.
fn has_no_repeats(text: &[u8], rows: &[Line]) -> bool {
    let side = rows.len();
    let size = Some(side.isqrt()).filter(|size| size * size == side).unwrap_or(1);
    let (mut in_columns, mut in_boxes) = (HashSet::new(), HashSet::new());
    rows.iter().enumerate().all(|(row, line)| {
        row_cells(&text[line.span.clone()], side).into_iter().enumerate().all(|(column, cell)| {
            cell.iter().all(|byte| Symbols::BLANKS.contains(byte))
                || (in_columns.insert((column, cell))
                    && in_boxes.insert((row / size, column / size, cell)))
        })
    })
}

/// A grid's cells as one line.
pub(super) fn cells<'a>(text: &'a [u8], body: Span, style: &Style) -> Result<Field<'a>, String> {
    let (side, grid) = (style.side, &text[body.clone()]);
    let mut rows = Vec::new();
    for (line, _) in text::lines(grid) {
        let line = &grid[without_assignment(grid, line)];
        match style.classify(line) {
            Kind::OneLine => {
                return Ok(Field { span: body, text: Cow::Borrowed(text::without_comment(line)) });
            }
            Kind::Row | Kind::Counting => rows.push(row_cells(line, side)),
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
