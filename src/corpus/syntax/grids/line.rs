//! What each line of a drawing is, and the cells of those that are rows.

use super::Style;
use crate::corpus::text::{self, Span};
use crate::model::Symbols;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Row,
    /// A row that reads `1 2 3 ...`, so may be labels.
    Counting,
    /// As many characters as a row has cells, but too few that can be cells.
    Foreign,
    /// A whole puzzle on one line.
    OneLine,
    Title,
    Rule,
    Empty,
}

pub(super) struct Line {
    pub span: Span,
    pub next: usize,
    pub kind: Kind,
    /// How many cells it has, if it is a row.
    width: usize,
}

/// The cells of a row, with its label if it has one.
pub(super) fn row_cells(line: &[u8], side: usize) -> Vec<&[u8]> {
    let line = text::without_comment(line);
    // Some programs draw box edges with `!`.
    let tokens = text::tokens(line).flat_map(|token| line[token].split(|&byte| byte == b'!'));
    let tokens: Vec<&[u8]> = tokens.filter(|token| !token.is_empty()).collect();
    if tokens.len() < side
        && let Some(cells) = text::cells_with_gaps(line, side).or_else(|| between_walls(line, side))
    {
        return cells;
    }
    let is_cell =
        |token: &&[u8]| token.len() <= 2 || (tokens.len() >= side && token.ends_with(b".0"));
    let mut cells = if tokens.iter().all(is_cell) && 4 * tokens.len() > 3 * side {
        tokens
    } else {
        // The later bytes of a UTF-8 character are 10xxxxxx.
        let continues = |before: &u8, byte: &u8| !before.is_ascii() && byte >> 6 == 0b10;
        tokens.iter().flat_map(|token| token.chunk_by(continues)).collect()
    };
    for cell in cells.iter_mut().filter(|cell| **cell == "·".as_bytes()) {
        *cell = b".";
    }
    cells
}

/// The cells of a row whose blanks are spaces, as in `| 5 3   |   7   |       |`.
fn between_walls(line: &[u8], side: usize) -> Option<Vec<&[u8]>> {
    let inside = line.trim_ascii().strip_prefix(b"|")?.strip_suffix(b"|")?;
    let rooms: Vec<&[u8]> = inside.split(|&byte| byte == b'|').collect();
    let is_spaced = |room: &&[u8]| {
        room.len() / 2 * rooms.len() == side && room.iter().step_by(2).all(|&byte| byte == b' ')
    };
    let cells = if rooms.len() == side {
        rooms
    } else if rooms.iter().all(is_spaced) {
        rooms.iter().flat_map(|room| room.chunks_exact(2)).collect()
    } else {
        return None;
    };
    let cells = cells.into_iter().map(<[u8]>::trim_ascii);
    Some(cells.map(|cell| if cell.is_empty() { b"." } else { cell }).collect())
}

impl Style {
    /// What a line with these `cells` is, judged by itself.
    pub(super) fn classify(&self, line: &[u8], cells: &[&[u8]]) -> Kind {
        if line.trim_ascii().is_empty() && !line.contains(&b'\t') {
            return Kind::Empty;
        }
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
            if cells.len() == self.side { Kind::Foreign } else { Kind::Title }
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
pub(super) fn is_label(cell: &[u8], number: usize) -> bool {
    let is_letter = |letter: u8| matches!(cell, [own] if own.eq_ignore_ascii_case(&letter));
    std::str::from_utf8(cell)
        .is_ok_and(|label| label.trim_start_matches(['r', 'R']).parse() == Ok(number))
        || ((1..=26).contains(&number) && is_letter(b'A' + number as u8 - 1))
        || ((10..=35).contains(&number) && is_letter(b'A' + number as u8 - 10))
}

/// A line without an assignment before the first bracket, as in `grid = [[5, 3, ...`.
pub(super) fn without_assignment(text: &[u8], line: Span) -> Span {
    let bytes = &text[line.clone()];
    let equals = bytes.iter().position(|&byte| byte == b'=');
    let bracket =
        equals.and_then(|at| Some(at + bytes[at..].iter().position(|byte| b"[{(".contains(byte))?));
    let is_comment = text::without_comment(bytes).len() < bracket.unwrap_or(0);
    line.start + bracket.filter(|_| !is_comment).unwrap_or(0)..line.end
}

pub(super) fn classify_all(text: &[u8], style: &Style) -> Vec<Line> {
    let mut lines = Vec::new();
    let (mut rows, mut has_labels) = (0, false);
    for (span, next) in text::lines(text) {
        let line = &text[without_assignment(text, span.clone())];
        let cells = row_cells(line, style.side);
        let mut kind = style.classify(line, &cells);
        if kind == Kind::Counting {
            let is_labels = style.column_labels && (!has_labels || rows >= style.side);
            kind = if is_labels { Kind::Title } else { Kind::Row };
            if is_labels {
                (rows, has_labels) = (0, true);
            }
        }
        rows += usize::from(kind == Kind::Row);
        lines.push(Line { span, next, kind, width: cells.len() });
    }
    // One such line is a title. Several are a grid in other symbols, which must not vanish.
    for run in lines.chunk_by_mut(|a, b| a.kind == b.kind) {
        let kind = if run.len() < 3 { Kind::Title } else { Kind::Row };
        run.iter_mut().filter(|line| line.kind == Kind::Foreign).for_each(|line| line.kind = kind);
    }
    find_titles_among_rows(&mut lines, style.side);
    lines
}

/// A date or a number can look like a damaged row. It is a title if it is between whole grids.
fn find_titles_among_rows(lines: &mut [Line], side: usize) {
    let mut drawn: Vec<&mut Line> =
        lines.iter_mut().filter(|line| !matches!(line.kind, Kind::Rule | Kind::Empty)).collect();
    let is_alike = |a: &&mut Line, b: &&mut Line| {
        a.kind == Kind::Row && (a.kind, a.width) == (b.kind, b.width)
    };
    let mut stretches: Vec<&mut [&mut Line]> = drawn.chunk_by_mut(is_alike).collect();
    let rows = |stretch: &[&mut Line]| if stretch[0].kind == Kind::Row { stretch.len() } else { 0 };
    for at in 1..stretches.len() {
        let before = at.checked_sub(2).map_or(0, |before| rows(stretches[before]));
        if before % side == 0 && rows(stretches[at - 1]) == 1 && rows(stretches[at]) == side {
            stretches[at - 1][0].kind = Kind::Title;
        }
    }
}
