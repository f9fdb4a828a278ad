//! Cutting a drawing into frames, one for each grid.

use super::alignment::{Alignment, Part, Stretch};
use super::line::Kind;
use super::rows::{Gap, PossibleRow, Rows};
use super::style::Style;
use crate::input::frame::{Cut, DrawnGrid, Frame, MOST_FRAMES, Window};
use crate::input::text::{self, MAX_RECORD_BYTES, Span};

/// How far ahead each grid's place is judged. Being fixed, it is the same wherever chunks are cut.
const GRIDS_AHEAD: usize = 24;
const BYTES_AHEAD: usize = MAX_RECORD_BYTES / 2;

/// Finds the grids in each window of an input in turn.
pub(in crate::input) struct GridFinder {
    style: Style,
    above: Above,
}

/// What stands above the next row.
#[derive(Default)]
struct Above {
    /// The gap since the last grid, if there was one.
    gap: Option<Gap>,
    /// How many rows that grid had, if it was damaged.
    damage: Option<usize>,
}

/// How closely grids are looked at. The default is for a head that is still being judged.
#[derive(Clone, Copy, Default)]
pub(in crate::input) struct Checks<'a> {
    /// Whether a title is a damaged record.
    pub is_strict: bool,
    pub is_unique: Option<&'a Uniqueness<'a>>,
}

/// Whether a line of cells is a puzzle with one solution. `None` if that would tell nothing.
type Uniqueness<'a> = dyn Fn(&[u8]) -> Option<bool> + 'a;

impl GridFinder {
    pub fn new(style: Style) -> Self {
        Self { style, above: Above::default() }
    }

    pub fn cut(&mut self, window: Window<'_>, checks: Checks<'_>) -> Cut {
        let text = window.whole_lines();
        let rows = Rows::of(window, &self.style, self.above.gap, checks.is_strict);
        let is_unique = |lines: &[PossibleRow]| checks.is_unique?(&rows.joined(lines).ok()?);
        let side = self.style.side;
        let mut rest = &rows.lines[..];
        let mut cut = Cut::default();
        while cut.frames.len() < MOST_FRAMES {
            // A long run of lines with no row among them is passed over, to keep records short.
            let halfway = cut.length + BYTES_AHEAD / 2;
            if rest.first().is_none_or(|line| line.span.start > halfway) {
                if halfway >= text.len() {
                    return if window.is_end { cut.ending(text.len()) } else { cut };
                }
                (_, cut.length) = text::line_end(text, halfway);
                self.above.reset_gap(Gap::TITLE);
                continue;
            }

            let reach = cut.length + BYTES_AHEAD;
            let nearest = &rest[..rest.len().min(GRIDS_AHEAD * side)];
            let ahead = nearest.partition_point(|line| line.next <= reach);
            let sees_whole_window = ahead == rest.len() && window.text.len() <= reach + 1;
            if sees_whole_window && !window.is_end {
                break;
            }
            let lines = &rest[..ahead.max(1)];
            let alignment = Alignment {
                rows: &rows,
                lines,
                side,
                is_last: sees_whole_window || ahead < 2 * side,
                damage_above: self.above.damage,
                is_unique: &is_unique,
            };
            // Titles are written out with the next grid, unless there is a grid's worth of them.
            let most_titles = lines.len().min(side);
            let found = (0..most_titles)
                .map(|titles| (titles, alignment.first_stretch(titles)))
                .find(|(_, stretch)| checks.is_strict || stretch.part != Part::Title);
            let Some((titles, stretch)) = found else {
                cut.length = rest[most_titles - 1].next;
                rest = &rest[most_titles..];
                self.above.reset_gap(Gap::NONE);
                continue;
            };

            let (frame, length) = frame(&rows, &lines[titles..], stretch, cut.length);
            self.above = Above::after(stretch, &rest[titles + length - 1]);
            rest = &rest[titles + length..];
            cut.length = frame.whole.end;
            cut.frames.push(frame);
        }
        cut
    }
}

impl Above {
    /// What a record leaves that began with `stretch` and ended with the line `bottom`.
    fn after(stretch: Stretch, bottom: &PossibleRow) -> Self {
        let gap = if bottom.kind == Kind::Title {
            Gap::TITLE
        } else if bottom.after_rule > bottom.next {
            Gap::RULE
        } else {
            Gap::NONE
        };
        let is_damaged = matches!(stretch.part, Part::Damaged | Part::InDoubt);
        Self { gap: Some(gap), damage: is_damaged.then_some(stretch.length) }
    }

    /// Above the first grid there is no gap to change.
    fn reset_gap(&mut self, gap: Gap) {
        if self.gap.is_some() {
            self.gap = Some(gap);
        }
    }
}

/// The record whose titles begin at `start`: the `stretch` that opens `lines`, and any solution
/// below it. Also returns how many lines it takes.
fn frame(rows: &Rows<'_>, lines: &[PossibleRow], stretch: Stretch, start: usize) -> (Frame, usize) {
    let (own, below) = lines.split_at(stretch.length);
    let mut length = own.len();
    let mut grids = Vec::new();
    let mut fault = None;
    match puzzle(rows, own, stretch.part) {
        Ok(cells) => {
            let solution = rows.solution(&cells, below);
            grids.push(DrawnGrid { span: span(own), cells });
            if let Some((range, cells)) = solution {
                length += range.end;
                grids.push(DrawnGrid { span: span(&below[range]), cells });
            }
        }
        Err(cause) => fault = Some(cause),
    }
    let bottom = &lines[length - 1];
    let body = span(&lines[..length]);
    (Frame { body, next: bottom.next, whole: start..bottom.after_rule, fault, grids }, length)
}

/// The cells of the puzzle in `lines`, or why there is none.
fn puzzle(rows: &Rows<'_>, lines: &[PossibleRow], part: Part) -> Result<Vec<u8>, String> {
    const NO_ROW: &str = "this line is no row of a grid";
    let side = rows.style.side;
    let length = lines.len();
    match part {
        _ if lines[0].kind == Kind::Title => Err(NO_ROW.into()),
        Part::Title => Err(NO_ROW.into()),
        Part::Grid => rows.joined(lines),
        Part::OtherSize => Err(format!(
            "a {length}x{length} grid among {side}x{side} ones; each size needs a file of its own"
        )),
        Part::InDoubt => Err("a row was lost or added here or in a grid nearby".into()),
        Part::Damaged if length == side => Err("these rows may be from two grids".into()),
        Part::Damaged if length == 1 => Err(format!("1 row, expected {side}")),
        Part::Damaged => Err(format!("{length} rows, expected {side}")),
    }
}

fn span(lines: &[PossibleRow]) -> Span {
    lines[0].span.start..lines[lines.len() - 1].span.end
}
