//! From rows to grids.
//!
//! Rows come in *runs*, with empty lines, rules or titles between them. A grid is one run or
//! several. Going by runs rather than counting rows keeps a lost row from shifting later grids.

use super::line::{Kind, Line, row_cells};
use crate::corpus::text::Span;
use crate::model::{MAX_VALUES, Symbols};

/// How many grids in a row must repeat no value to show where grids start.
const WITNESSES: usize = 4;

/// Joins runs of rows for as long as that brings them nearer to one grid.
pub(super) fn group(lines: &[Line], side: usize) -> Vec<Span> {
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

/// A grid's lines, and what is wrong with them.
type Found = (Span, Option<String>);

/// Cuts a group into grids. The last few of a run that goes on beyond `lines` are left out.
pub(super) fn split(
    text: &[u8],
    lines: &[Line],
    group: Span,
    side: usize,
    goes_on: bool,
) -> Vec<Found> {
    if 2 * group.len() < 3 * side || lines[group.clone()].iter().any(|line| line.kind != Kind::Row)
    {
        return vec![(group, None)];
    }
    let is_sound = |first: &usize| {
        // A label would pass for a clue.
        let rows = lines[*first..first + side].iter().map(|line| {
            let cells = row_cells(&text[line.span.clone()], side);
            let label = cells.len().saturating_sub(side);
            cells.into_iter().skip(label)
        });
        repeats(rows, side, true).repeats == 0
    };
    let starts_grids = |first: &usize| (0..WITNESSES).all(|grid| is_sound(&(first + grid * side)));
    // Where grids stop making sense and do so again a few rows off, rows were lost or added.
    let (mut found, mut from, mut at) = (Vec::new(), group.start, group.start);
    while at + (WITNESSES + 2) * side <= group.end {
        let next = at + side;
        let has_slipped = !is_sound(&at) && !starts_grids(&next);
        let resumed =
            (next - side / 2..=next + side / 2).filter(|_| has_slipped).find(starts_grids);
        at = resumed.map_or(next, |first| first + side);
        if resumed.is_some() {
            found.extend(from_both_ends(from..at, side, is_sound));
            from = at;
        }
    }
    let end = if goes_on && at > group.start { at } else { group.end };
    found.extend(from_both_ends(from..end, side, is_sound));
    found
}

/// If rows are missing from `group`, grids are taken from both ends for as long as they are sound,
/// and what lies between is damaged.
fn from_both_ends(
    group: Span,
    side: usize,
    is_sound: impl Fn(&usize) -> bool + Copy,
) -> Vec<Found> {
    let rows = group.len();
    let (mut front, mut back) = (rows / side, 0);
    if !rows.is_multiple_of(side) {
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

/// How many clues a grid has, and how many of them repeat another.
#[derive(Clone, Copy, Default)]
pub(in crate::corpus) struct Repeats {
    pub clues: usize,
    pub repeats: usize,
}

/// Looks at rows and columns, and if asked at boxes where those can be square.
pub(in crate::corpus) fn repeats<'a>(
    rows: impl Iterator<Item: IntoIterator<Item = &'a [u8]>>,
    side: usize,
    in_boxes: bool,
) -> Repeats {
    let size = Some(side.isqrt()).filter(|size| in_boxes && size * size == side).unwrap_or(side);
    let (mut found, mut seen) = (Repeats::default(), [[0_u128; MAX_VALUES]; 3]);
    for (row, cells) in rows.enumerate() {
        for (column, cell) in cells.into_iter().enumerate().take(side) {
            if cell.iter().all(|byte| Symbols::BLANKS.contains(byte)) || cell == b"-1" {
                continue;
            }
            // A number, or else a letter, all of whose codes are higher.
            let code = match *cell {
                [tens @ b'1'..=b'9', ones @ b'0'..=b'9', ..] => (tens - b'0') * 10 + (ones - b'0'),
                [b'0', ones @ b'1'..=b'9', ..] | [ones @ b'1'..=b'9', ..] => ones - b'0',
                _ => cell[0],
            };
            let units =
                [row, column, if size < side { row / size * size + column / size } else { row }];
            let mut is_repeat = false;
            for (seen, unit) in seen.iter_mut().zip(units) {
                is_repeat |= seen[unit] >> (code % 128) & 1 == 1;
                seen[unit] |= 1 << (code % 128);
            }
            found.clues += 1;
            found.repeats += usize::from(is_repeat);
        }
    }
    found
}
