//! From rows to grids.
//!
//! Counting rows would let a lost one shift every later grid. Instead, the rows ahead are divided
//! into grids and damaged stretches in the way that costs least, and the first part is taken.
//! Beside damage, a grid that no gap sets apart must also have one solution, which a splice has not.

use std::cell::OnceCell;
use std::ops::Range;

use model::Repeats;

use crate::input::decoder::SMALLEST_SIDE;
use crate::input::syntax::grids::Kind;

/// The gap that a title makes. Otherwise a gap counts rules and empty lines.
pub(in crate::input) const TITLE: u8 = u8::MAX;
/// So many flawless grids in a row need no second thought.
const WITNESSES: usize = 8;

// What each irregularity costs. Clues that clash are weak evidence, since puzzles may have them.
const CLASH: u32 = 1;
/// Instead, where solving can tell, and no gaps mark the grid.
const UNPROVEN: u32 = 4;
/// A wider gap inside a grid than around it, or none where the file has one between grids.
const ODD_GAP: u32 = 2;
const SKIPPED_LINE: u32 = 2;
const FLAWED_ROW: u32 = 3;
const DAMAGE: u32 = 6;

/// A line that may be a row.
pub(in crate::input) struct PossibleRow {
    pub span: Range<usize>,
    pub next: usize,
    /// After a rule right below it, or else `next`.
    pub after_rule: usize,
    pub kind: Kind,
    pub width: usize,
    pub gap_above: u8,
    pub may_be_title: bool,
    /// Where its cells are among all, and where those after any label are.
    pub cells: usize,
    pub codes: usize,
    /// Whether the grid that starts here has no clash, and whether it has one solution.
    pub is_sound: OnceCell<bool>,
    pub is_proven: OnceCell<Option<bool>>,
}

impl PossibleRow {
    /// A title is among the rows only under `strict`.
    fn stands_alone(&self) -> bool {
        matches!(self.kind, Kind::OneLine | Kind::Title)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Part {
    Grid,
    Title,
    OtherSize,
    Damaged,
    /// A grid that fits no better than if the damage nearby were here.
    InDoubt,
}

/// The lines ahead.
pub(in crate::input) struct Alignment<'a> {
    pub lines: &'a [PossibleRow],
    /// For each cell of each row, a number that equal values share; 0 for a blank.
    pub codes: &'a [u8],
    pub side: usize,
    pub is_set_apart: bool,
    /// Whether they are the last, so that all must be accounted for.
    pub is_last: bool,
    /// The length of a damaged stretch right above them.
    pub damage_above: Option<usize>,
    /// Whether some rows are a grid with one solution, if that tells anything.
    pub proves: &'a dyn Fn(&[PossibleRow]) -> Option<bool>,
}

impl Alignment<'_> {
    /// What begins at line `start`, and how many lines it has.
    pub fn first_part(&self, start: usize) -> (Part, usize) {
        let (count, side) = (self.lines.len(), self.side);
        let has_title = |at: usize| self.lines.get(at).is_some_and(|line| line.may_be_title);
        let below_title = |at: usize| at + usize::from(has_title(at));
        let next = |&at: &usize| Some(below_title(at + side)).filter(|&at| at < count);
        let mut starts = std::iter::successors(Some(below_title(start)), next).take(WITNESSES);
        let is_flawless =
            |at| self.grid_cost(at).is_some_and(|cost| cost + self.cut_cost(at + side) == 0);
        if self.lines[start].kind == Kind::Title {
            return (Part::Title, 1);
        } else if self.damage_above.is_none() && starts.all(is_flawless) {
            return if has_title(start) { (Part::Title, 1) } else { (Part::Grid, side) };
        }
        // From each line on: the least cost, and the length of any damage before a sure grid.
        let (mut rest, mut damage) = (vec![0; count + 1], vec![None; count + 1]);
        let last = if self.is_last { count } else { count - side };
        for at in (start + 1..last).rev() {
            let best = self.parts(at).min_by_key(|&(_, length, cost)| cost + rest[at + length]);
            let Some((part, length, cost)) = best else { continue };
            rest[at] = cost + rest[at + length];
            damage[at] = match part {
                Part::Damaged => Some(length),
                Part::Grid if length == side && self.is_unproven(at) => {
                    damage[at + length].and(Some(side))
                }
                _ => None,
            };
        }
        let is_in_doubt = || {
            let (end, below) = (start + side, damage[start + side]);
            // Two grids that each lack a row look like one grid and such a stretch.
            let is_two_out = |length: usize, cut| length.abs_diff(side) == 2 && self.gap(cut) == 0;
            below.is_some_and(|length| is_two_out(length, end) && end + length < count)
                || self.damage_above.is_some_and(|length| is_two_out(length, start))
                || self.damage_above.or(below).is_some() && self.is_unproven(start)
        };
        let best = |is_damaged: bool| {
            let parts =
                self.parts(start).filter(|(part, ..)| (*part == Part::Damaged) == is_damaged);
            parts
                .map(|(part, length, cost)| {
                    (cost + rest[start + length], length.abs_diff(side), part, length)
                })
                .min_by_key(|best| (best.0, best.1))
        };
        match (best(false), best(true)) {
            (Some((cost, _, Part::Grid, _)), Some((other, ..))) if cost == other => {
                (Part::InDoubt, side)
            }
            (Some((cost, _, Part::Grid, length)), damaged)
                if length == side
                    && damaged.is_none_or(|other| cost <= other.0)
                    && is_in_doubt() =>
            {
                (Part::InDoubt, side)
            }
            (Some((cost, _, part, length)), damaged)
                if damaged.is_none_or(|other| cost <= other.0) =>
            {
                (part, length)
            }
            (_, damaged) => damaged.map_or((Part::Damaged, 1), |(.., part, length)| (part, length)),
        }
    }

    /// Each thing that may begin at line `at`, with its length and cost.
    fn parts(&self, at: usize) -> impl Iterator<Item = (Part, usize, u32)> {
        let (line, side) = (&self.lines[at], self.side);
        let ahead = || self.lines[at..].iter().take_while(|line| !line.stands_alone());
        let title_cost = if line.width < SMALLEST_SIDE { 0 } else { SKIPPED_LINE };
        let is_alike = |other: &&PossibleRow| other.width == line.width && other.kind != Kind::Row;
        let is_square = line.width >= SMALLEST_SIDE
            && line.width != side
            && ahead().take(line.width).take_while(is_alike).count() == line.width
            && self.lines[at + 1..at + line.width].iter().all(|line| line.gap_above != TITLE);
        let sound = [
            line.stands_alone().then_some((Part::Grid, 1, 0)),
            self.grid_cost(at).map(|cost| {
                let cost = if self.is_unproven(at) { cost.max(UNPROVEN) } else { cost };
                (Part::Grid, side, cost + self.cut_cost(at + side))
            }),
            line.may_be_title.then_some((Part::Title, 1, title_cost)),
            is_square.then_some((Part::OtherSize, line.width, 0)),
        ];
        let is_stray = self.gap(at) > 0 && self.gap(at + 1) > 0 && self.gap(at + 2) == 0;
        let (mut widest, mut title_inside) = (0, 0);
        let damaged = ahead().take(side + side / 2).zip(1..).map(move |(last, length)| {
            widest = widest.max(if length > 1 { last.gap_above } else { 0 });
            // One row more or less is the likeliest damage. A row that is cut short, or that stands
            // alone between gaps, speaks for itself.
            let cost = match length {
                _ if length > side + 1 => DAMAGE + 2,
                // Two grids that each lack a row are likelier than this beside one that is unproven.
                _ if length + 2 == side && self.gap(at).min(self.gap(at + length)) == 0 => {
                    DAMAGE + 3
                }
                _ if 2 * length >= side => DAMAGE,
                _ if last.kind == Kind::Row && !(length == 1 && is_stray) => DAMAGE + 1,
                _ => DAMAGE - 1,
            };
            // A title costs as much inside a stretch as it does when skipped.
            let cost = cost + title_inside;
            title_inside |= u32::from(length > side && last.may_be_title) * SKIPPED_LINE;
            let is_odd = widest == TITLE || widest > self.gap(at).min(self.gap(at + length));
            // A spoilt title between two grids is one missing gap, which the grid above has paid for.
            let is_paid = length == 1 && last.kind != Kind::Row && self.cut_cost(at) > 0;
            let cut = if is_paid { 0 } else { self.cut_cost(at + length) };
            (Part::Damaged, length, cost + u32::from(is_odd) * ODD_GAP + cut)
        });
        sound.into_iter().flatten().chain(damaged)
    }

    /// `None` if no grid can begin at line `at`.
    fn grid_cost(&self, at: usize) -> Option<u32> {
        let rows = self.lines.get(at..at + self.side)?;
        let widest = rows[1..].iter().map(|row| row.gap_above).max().filter(|&gap| gap != TITLE)?;
        let is_odd = widest > self.gap(at).min(self.gap(at + self.side));
        let codes = |row: &PossibleRow| &self.codes[row.codes..][..self.side];
        let is_sound = || {
            *rows[0]
                .is_sound
                .get_or_init(|| Repeats::of(rows.iter().map(codes), self.side).in_any_unit == 0)
        };
        match is_odd {
            _ if rows.iter().any(PossibleRow::stands_alone) => None,
            _ if rows.iter().any(|row| row.kind != Kind::Row) => {
                Some(FLAWED_ROW + u32::from(is_odd) * ODD_GAP)
            }
            // Both at once are what a splice of two grids looks like.
            true => is_sound().then_some(ODD_GAP),
            false => Some(u32::from(!is_sound()) * CLASH),
        }
    }

    /// Whether only counting makes a grid of the rows from `at`, and solving speaks against it.
    fn is_unproven(&self, at: usize) -> bool {
        let (rows, around) =
            (&self.lines[at..at + self.side], self.gap(at).min(self.gap(at + self.side)));
        rows[1..].iter().any(|row| row.gap_above >= around)
            && *rows[0].is_proven.get_or_init(|| (self.proves)(rows)) == Some(false)
    }

    /// The gap above line `at`. A line that is no row sets grids apart as a title does.
    fn gap(&self, at: usize) -> u8 {
        let is_apart = |line: &PossibleRow| line.kind == Kind::Doubtful || line.stands_alone();
        let line = self
            .lines
            .get(at)
            .filter(|line| !is_apart(line) && !self.lines[..at].last().is_some_and(is_apart));
        line.map_or(TITLE, |line| line.gap_above)
    }

    fn cut_cost(&self, at: usize) -> u32 {
        u32::from(self.is_set_apart && self.gap(at) == 0) * ODD_GAP
    }
}
