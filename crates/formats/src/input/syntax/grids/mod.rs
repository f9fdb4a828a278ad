//! Grids drawn over several lines. Each line is classified once, as the grids are found.

mod cells;
mod line;

use std::cell::OnceCell;

use model::{Grid, Symbols};

use self::line::are_labels;
pub(in crate::input) use self::line::{Kind, Style};
use super::frame::{Cut, Frame, MOST_FRAMES, Window};
use crate::input::decoder::{BLANK_WORDS, SMALLEST_SIDE, extends};
use crate::input::recover::alignment::{Alignment, Part, PossibleRow, TITLE};
use crate::input::recover::titles;
use crate::input::schema::Schema;
use crate::input::text;
use crate::input::text::{MAX_RECORD_BYTES, Span};

/// How far ahead each grid's place is judged. Being fixed, it is the same wherever chunks are cut.
const GRIDS_AHEAD: usize = 24;
const BYTES_AHEAD: usize = MAX_RECORD_BYTES / 2;
/// In a saved game, the rows under these titles are a player's progress.
const PROGRESS_TITLES: [&[u8]; 2] = [b"[State]", b"[PencilMarks]"];

/// What stands above a window.
#[derive(Clone, Copy, Default)]
pub(in crate::input) struct Above {
    /// Since the last grid, if there was one.
    gap: Option<u8>,
    /// The rows of a damaged stretch.
    damage: Option<usize>,
}

/// The lines of a window that may be rows.
#[derive(Default)]
struct Rows<'a> {
    lines: Vec<PossibleRow>,
    cells: Vec<&'a [u8]>,
    /// For each of those, a number that equal values share.
    codes: Vec<u8>,
}

/// Finds grids. There is no schema while the head is being judged.
pub(in crate::input) fn frame(
    window: Window<'_>,
    style: &Style,
    above: &mut Above,
    schema: Option<&Schema>,
) -> Cut {
    let text = &window.text[..text::whole_lines(window.text, window.is_end)];
    let is_strict = schema.is_some_and(|schema| schema.is_strict);
    let rows = Rows::of(text, style, above.gap, window.is_end, is_strict);
    let proves = |lines: &[PossibleRow]| {
        let (schema, cells) = (schema?, cells::joined(lines, &rows.cells, style).ok()?);
        schema.witnesses.as_ref()?.proves(&schema.decoder.grid(&cells).ok()?)
    };
    let (mut cut, mut first, &Style { side, is_set_apart, .. }) = (Cut::default(), 0, style);
    while cut.frames.len() < MOST_FRAMES {
        let (rest, reach) = (&rows.lines[first..], cut.length + BYTES_AHEAD);
        let ahead =
            rest[..rest.len().min(GRIDS_AHEAD * side)].partition_point(|line| line.next <= reach);
        let is_past_reach = window.text.len() > reach + 1;
        let halfway = reach - BYTES_AHEAD / 2;
        if rest.first().is_none_or(|line| line.span.start > halfway) {
            match text::lines(&text[cut.length..]).find(|(_, next)| cut.length + next > halfway) {
                Some((_, next)) => {
                    (cut.length, above.gap) = (cut.length + next, above.gap.and(Some(TITLE)))
                }
                None => return if window.is_end { cut.ending(text.len()) } else { cut },
            }
            continue;
        } else if ahead == rest.len() && !window.is_end && !is_past_reach {
            break;
        }
        let is_last = (ahead == rest.len() && !is_past_reach) || ahead < 2 * side;
        let lines = &rest[..ahead.max(1)];
        let alignment = Alignment {
            lines,
            codes: &rows.codes,
            side,
            is_set_apart,
            is_last,
            damage_above: above.damage,
            proves: &proves,
        };
        // Titles are written out with the next grid, unless there is a grid's worth of them.
        let mut parts =
            (0..lines.len().min(side)).map(|start| (start, alignment.first_part(start)));
        let Some((start, (part, length))) =
            parts.find(|(_, (part, _))| is_strict || *part != Part::Title)
        else {
            first += lines.len().min(side);
            (cut.length, above.gap) = (rows.lines[first - 1].next, above.gap.and(Some(0)));
            continue;
        };
        let own = &rest[start..start + length];
        let puzzle = match part {
            _ if own[0].kind == Kind::Title || part == Part::Title => {
                Err("this line is no row of a grid".into())
            }
            Part::Grid | Part::Title => cells::joined(own, &rows.cells, style),
            Part::OtherSize => Err(format!(
                "a {length}x{length} grid among {side}x{side} ones; each size needs a file of its own"
            )),
            Part::InDoubt => Err("a row was lost or added here or in a grid nearby".into()),
            Part::Damaged if length == side => Err("these rows may be from two grids".into()),
            Part::Damaged => {
                Err(format!("{length} row{}, expected {side}", if length == 1 { "" } else { "s" }))
            }
        };
        let span = |lines: &[PossibleRow]| lines[0].span.start..lines[lines.len() - 1].span.end;
        let mut frame = Frame { fault: puzzle.as_ref().err().cloned(), ..Frame::default() };
        frame.grids.extend(puzzle.ok().map(|cells| (span(own), cells)));
        let mut end = start + length;
        if let Some((solution, cells)) =
            frame.grids.first().and_then(|(_, clues)| rows.solution(clues, &lines[end..], style))
        {
            frame.grids.push((span(&lines[end..][solution.clone()]), cells));
            end += solution.end;
        }
        let bottom = &rest[end - 1];
        (frame.body, frame.next, frame.whole) =
            (span(&rest[start..end]), bottom.next, cut.length..bottom.after_rule);
        let gap = Some(if bottom.kind == Kind::Title {
            TITLE
        } else {
            u8::from(bottom.after_rule > bottom.next)
        });
        (first, cut.length) = (first + end, bottom.after_rule);
        let damage = matches!(part, Part::Damaged | Part::InDoubt).then_some(length);
        *above = Above { gap, damage };
        cut.frames.push(frame);
    }
    cut
}

impl<'a> Rows<'a> {
    fn of(text: &'a [u8], style: &Style, above: Option<u8>, is_end: bool, is_strict: bool) -> Self {
        let (Self { mut lines, cells: mut all, mut codes }, mut cells) =
            (Self::default(), Vec::new());
        let (mut gap, mut progress_rows) = (above.unwrap_or(TITLE), 0);
        all.reserve(text.len());
        for (span, next) in text::lines(text) {
            let line = &text[span.clone()];
            let is_progress = || {
                PROGRESS_TITLES.iter().any(|title| title.eq_ignore_ascii_case(line.trim_ascii()))
            };
            match style.classify(line, &mut cells) {
                kind if kind != Kind::Row && !is_strict && is_progress() => {
                    (gap, progress_rows) = (TITLE, style.side)
                }
                Kind::Labels => (gap, progress_rows) = (TITLE, 0),
                Kind::Title if !is_strict => (gap, progress_rows) = (TITLE, 0),
                kind @ (Kind::Comment | Kind::Rule | Kind::Empty) => {
                    if let Some(last) = lines
                        .last_mut()
                        .filter(|last| kind == Kind::Rule && last.next == span.start)
                    {
                        last.after_rule = next;
                    }
                    gap = gap.max(
                        gap.saturating_add(1 + u8::from(kind == Kind::Comment)).min(TITLE - 1),
                    );
                }
                _ if progress_rows > 0 => progress_rows -= 1,
                kind => {
                    let (width, gap_above) = (cells.len(), std::mem::take(&mut gap));
                    lines.push(PossibleRow {
                        span,
                        next,
                        after_rule: next,
                        kind,
                        width,
                        gap_above,
                        may_be_title: kind == Kind::Doubtful,
                        cells: all.len(),
                        codes: all.len() + usize::from(style.margins[0] && width > style.side),
                        is_sound: OnceCell::new(),
                        is_proven: OnceCell::new(),
                    });
                    codes.extend(cells.iter().map(|cell| code(cell)));
                    all.extend_from_slice(&cells);
                }
            }
        }
        // A number is a title above data. With none below it, it is a grid cut short in its first row.
        for at in usize::from(above.is_none())..lines.len() {
            let line = &lines[at];
            let is_alone = match lines.get(at + 1) {
                _ if !line.may_be_title => continue,
                Some(below) => line.gap_above == TITLE && below.gap_above == TITLE,
                None => is_end || (line.gap_above == TITLE && gap == TITLE),
            };
            let content = text[line.span.clone()].trim_ascii();
            let is_end_mark = [&b"0"[..], b"-1"].contains(&content);
            lines[at].may_be_title = !is_alone
                || is_end_mark
                || line.width >= style.side && !titles::is_numbers(content)
                || line.width > style.side;
        }
        Self { lines, cells: all, codes }
    }

    /// Which of the lines `below` a puzzle are a full grid that completes it, and its cells.
    fn solution(
        &self,
        puzzle: &[u8],
        below: &[PossibleRow],
        style: &Style,
    ) -> Option<(Span, Vec<u8>)> {
        let start = usize::from(below.first()?.may_be_title);
        let rows =
            start..start + if below.get(start)?.kind == Kind::OneLine { 1 } else { style.side };
        let lines = below.get(rows.clone())?;
        let is_full = |line: &PossibleRow| match line.kind {
            Kind::Row => !self.codes[line.codes..][..style.side].contains(&0),
            kind => kind == Kind::OneLine && !self.codes[line.cells..][..line.width].contains(&0),
        };
        let is_one_grid =
            lines.iter().all(is_full) && lines[1..].iter().all(|line| line.gap_above != TITLE);
        let full = is_one_grid.then(|| cells::joined(lines, &self.cells, style).ok())??;
        let [clues, values] = [puzzle, &full].map(|cells| match cells.contains(&b' ') {
            true => Vec::from_iter(text::words(cells).map(code)),
            false => cells.chunks(1).map(code).collect(),
        });
        let [clues, values] = [clues, values].map(|codes| Grid::new(&codes));
        let completes = clues.values().len() == values.values().len() && extends(&values, &clues);
        completes.then_some((rows, full))
    }
}

/// Equal for equal values, and 0 for a blank or for candidates.
#[inline]
fn code(cell: &[u8]) -> u8 {
    match *cell {
        [own] if own == b'.' || own.is_ascii_digit() => own.saturating_sub(b'0'),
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
pub(in crate::input) fn label_line(head: &[u8], side: usize) -> Option<Vec<u8>> {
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
pub(in crate::input) fn has_rows(head: &[u8], style: &Style) -> bool {
    let mut cells = Vec::new();
    let is_row = |(line, _): &(Span, usize)| {
        style.classify(&head[line.clone()], &mut cells) == Kind::Row && cells.len() == style.width()
    };
    text::lines(head).filter(is_row).nth(style.side / 2).is_some()
}
