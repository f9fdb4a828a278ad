//! The lines of a window that may be rows of grids, and the gaps between them.

use std::cell::OnceCell;

use model::Grid;

use super::cells::{code, is_marks, is_packed};
use super::labels::are_labels;
use super::line::{Kind, classify};
use super::style::Style;
use crate::input::decoder::extends;
use crate::input::frame::Window;
use crate::input::numbers::is_numbers;
use crate::input::text::{self, Span};

/// With fewer cells of several digits than this, a grid is damaged rather than pencilled.
const FEWEST_PENCILLED: usize = 3;
/// In a saved game, the rows under these titles are a player's progress.
const PROGRESS_TITLES: [&[u8]; 2] = [b"[State]", b"[PencilMarks]"];

/// How far two rows are set apart. A rule or an empty line counts 1, and a comment 2.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap(u8);

impl Gap {
    pub const NONE: Self = Self(0);
    pub const RULE: Self = Self(1);
    /// A title sets rows further apart than any number of other lines.
    pub const TITLE: Self = Self(u8::MAX);

    fn widened_by(self, kind: Kind) -> Self {
        if self == Self::TITLE {
            return self;
        }
        let width = if kind == Kind::Comment { 2 } else { 1 };
        Self(self.0.saturating_add(width).min(Self::TITLE.0 - 1))
    }
}

/// A line that may be a row.
pub(super) struct PossibleRow {
    pub span: Span,
    /// Where the next line starts.
    pub next: usize,
    /// After a rule right below it, or else `next`.
    pub after_rule: usize,
    pub kind: Kind,
    /// How many cells it has, with any margins.
    pub width: usize,
    pub gap_above: Gap,
    pub may_be_title: bool,
    /// Where its cells start among those of all rows.
    first_cell: usize,
    /// Where its values start, which is after any label.
    first_value: usize,
    /// Whether the grid that starts here has no clash.
    pub is_sound: OnceCell<bool>,
    /// Whether that grid has one solution, if that tells anything.
    pub is_unique: OnceCell<Option<bool>>,
}

impl PossibleRow {
    /// Whether it is no part of a larger grid. A title is among the rows only under `strict`.
    pub fn stands_alone(&self) -> bool {
        matches!(self.kind, Kind::OneLine | Kind::Title)
    }

    /// Where its cells are among those of all rows.
    fn cells(&self) -> Span {
        self.first_cell..self.first_cell + self.width
    }
}

pub(super) struct Rows<'a> {
    pub style: &'a Style,
    pub lines: Vec<PossibleRow>,
    cells: Vec<&'a [u8]>,
    /// The [`code`] of each cell.
    codes: Vec<u8>,
}

impl<'a> Rows<'a> {
    /// `gap_above` is that since the last grid before `window`, if there was one.
    pub fn of(
        window: Window<'a>,
        style: &'a Style,
        gap_above: Option<Gap>,
        is_strict: bool,
    ) -> Self {
        let text = window.whole_lines();
        let mut rows = Self {
            style,
            lines: Vec::new(),
            cells: Vec::with_capacity(text.len()),
            codes: Vec::new(),
        };
        let mut cells = Vec::new();
        let mut gap = gap_above.unwrap_or(Gap::TITLE);
        let mut progress_rows = 0;
        for (span, next) in text::lines(text) {
            let line = &text[span.clone()];
            let kind = classify(line, style, &mut cells);
            if kind != Kind::Row && !is_strict && is_progress_title(line) {
                gap = Gap::TITLE;
                progress_rows = style.side;
            } else if kind == Kind::Labels || (kind == Kind::Title && !is_strict) {
                gap = Gap::TITLE;
                progress_rows = 0;
            } else if matches!(kind, Kind::Comment | Kind::Rule | Kind::Empty) {
                gap = gap.widened_by(kind);
                if kind == Kind::Rule
                    && let Some(last) = rows.lines.last_mut()
                    && last.next == span.start
                {
                    last.after_rule = next;
                }
            } else if progress_rows > 0 {
                progress_rows -= 1;
            } else {
                rows.push(span, next, kind, gap, &cells);
                gap = Gap::NONE;
            }
        }
        // Whatever opens an input may be a title.
        let first = if gap_above.is_some() { 0 } else { 1 };
        rows.rule_out_titles(first, window, gap);
        rows
    }

    #[inline]
    fn push(&mut self, span: Span, next: usize, kind: Kind, gap_above: Gap, cells: &[&'a [u8]]) {
        let has_label = self.style.margins.before && cells.len() > self.style.side;
        self.lines.push(PossibleRow {
            span,
            next,
            after_rule: next,
            kind,
            width: cells.len(),
            gap_above,
            may_be_title: kind == Kind::Doubtful,
            first_cell: self.cells.len(),
            first_value: self.cells.len() + usize::from(has_label),
            is_sound: OnceCell::new(),
            is_unique: OnceCell::new(),
        });
        self.codes.extend(cells.iter().map(|cell| code(cell)));
        self.cells.extend_from_slice(cells);
    }

    /// A number is a title only above a grid. With none below it, it is a grid that was cut short
    /// in its first row.
    fn rule_out_titles(&mut self, first: usize, window: Window<'_>, gap_at_end: Gap) {
        let side = self.style.side;
        for at in first..self.lines.len() {
            let line = &self.lines[at];
            if !line.may_be_title {
                continue;
            }
            let is_alone = match self.lines.get(at + 1) {
                Some(below) => line.gap_above.min(below.gap_above) == Gap::TITLE,
                None => window.is_end || line.gap_above.min(gap_at_end) == Gap::TITLE,
            };
            let content = window.text[line.span.clone()].trim_ascii();
            let is_end_mark = matches!(content, b"0" | b"-1");
            let is_too_long = line.width > side || (line.width == side && !is_numbers(content));
            self.lines[at].may_be_title = !is_alone || is_end_mark || is_too_long;
        }
    }

    /// The codes of the values of `line`, which must be as long as a row.
    #[inline]
    pub fn values(&self, line: &PossibleRow) -> &[u8] {
        &self.codes[line.first_value..][..self.style.side]
    }

    /// The cells of the grid that `lines` make, as one line.
    pub fn joined(&self, lines: &[PossibleRow]) -> Result<Vec<u8>, String> {
        let side = self.style.side;
        let mut cells = &self.cells[lines[0].first_cell..lines[lines.len() - 1].cells().end];
        let inner;
        if lines.len() > 1 {
            let width = self.common_width(lines)?;
            if width > side {
                inner = self.without_margins(cells, width)?;
                cells = &inner;
            }
        }
        let long_cells = cells.iter().filter(|cell| cell.len() > 1).count();
        if long_cells == 0 {
            return Ok(cells.iter().map(|cell| cell[0]).collect());
        }
        // Cut short, a row of longer cells may have just one character for each cell.
        if let Some(at) = lines.iter().position(|line| is_packed(&self.cells[line.cells()]))
            && cells.iter().any(|cell| cell.len() > 1 && cell.is_ascii())
        {
            return Err(format!("too few cells in row {}, expected {side}", at + 1));
        }
        if long_cells >= FEWEST_PENCILLED
            && let Some(marks) = pencilmarks(cells, side)
        {
            return Ok(marks);
        }
        Ok(cells.join(&b' '))
    }

    /// The width of all of `lines`. If one has margins, all must.
    fn common_width(&self, lines: &[PossibleRow]) -> Result<usize, String> {
        let has_margins = lines.iter().any(|line| line.width == self.style.width());
        let width = if has_margins { self.style.width() } else { self.style.side };
        match lines.iter().position(|line| line.width != width) {
            Some(at) => {
                Err(format!("{} cells in row {}, expected {width}", lines[at].width, at + 1))
            }
            None => Ok(width),
        }
    }

    /// The values among `cells`, which are rows of this `width`.
    fn without_margins(&self, cells: &[&'a [u8]], width: usize) -> Result<Vec<&'a [u8]>, String> {
        let Style { side, margins, .. } = *self.style;
        let column = |at: usize| cells.iter().copied().skip(at).step_by(width);
        let is_blank = |at: usize| column(at).all(|cell| cell == b".");
        let is_left_sound = !margins.before || are_labels(column(0));
        let is_right_sound = !margins.after || are_labels(column(width - 1)) || is_blank(width - 1);
        if !is_left_sound || !is_right_sound {
            return Err(format!("{width} cells in each row, expected {side}"));
        }
        let first = usize::from(margins.before);
        Ok(cells.chunks(width).flat_map(|row| &row[first..first + side]).copied().collect())
    }

    /// Which of the lines `below` a puzzle are a full grid that completes it, and its cells.
    pub fn solution(&self, puzzle: &[u8], below: &[PossibleRow]) -> Option<(Span, Vec<u8>)> {
        let start = usize::from(below.first()?.may_be_title);
        let height = if below.get(start)?.kind == Kind::OneLine { 1 } else { self.style.side };
        let lines = below.get(start..start + height)?;
        let is_full = |line: &PossibleRow| match line.kind {
            Kind::Row => !self.values(line).contains(&0),
            Kind::OneLine => !self.codes[line.cells()].contains(&0),
            _ => false,
        };
        let is_under_title = |line: &PossibleRow| line.gap_above == Gap::TITLE;
        if !lines.iter().all(is_full) || lines[1..].iter().any(is_under_title) {
            return None;
        }
        let solution = self.joined(lines).ok()?;
        let clues = coded(puzzle);
        let values = coded(&solution);
        if clues.values().len() != values.values().len() || !extends(&values, &clues) {
            return None;
        }
        Some((start..start + height, solution))
    }
}

fn is_progress_title(line: &[u8]) -> bool {
    PROGRESS_TITLES.iter().any(|title| title.eq_ignore_ascii_case(line.trim_ascii()))
}

/// A line of pencilmarks, if each of `cells` lists candidates.
fn pencilmarks(cells: &[&[u8]], side: usize) -> Option<Vec<u8>> {
    if side > 9 {
        return None;
    }
    let largest = b'0' + side as u8;
    if !cells.iter().all(|cell| is_marks(cell) && cell[cell.len() - 1] <= largest) {
        return None;
    }
    let mark = |cell: &[u8], digit| if cell.contains(&digit) { digit } else { b'.' };
    Some(cells.iter().flat_map(|cell| (b'1'..=largest).map(|digit| mark(cell, digit))).collect())
}

/// The codes of a line from [`Rows::joined`].
fn coded(line: &[u8]) -> Grid {
    let codes: Vec<u8> = if line.contains(&b' ') {
        text::words(line).map(code).collect()
    } else {
        line.chunks(1).map(code).collect()
    };
    Grid::new(&codes)
}
