//! Which rows make the next grid.
//!
//! Counting rows would let a lost one shift every later grid. Instead, each irregularity has a
//! cost. The rows ahead are divided into grids, titles and damaged stretches in the way that costs
//! least, and the first of those is taken.
//!
//! The end of one grid and the start of the next can look like a grid. Such a *splice* seldom has
//! one solution. So beside damage, a grid that no gap sets apart must have one.

use model::Repeats;

use super::line::Kind;
use super::rows::{Gap, PossibleRow, Rows};
use crate::input::decoder::SMALLEST_SIDE;

/// If so many grids in a row are flawless, the first is taken without a search.
const ENOUGH_FLAWLESS: usize = 8;

/// A grid whose clues clash. That is weak evidence, since puzzles may have such clues.
const CLASH: u32 = 1;
/// The least that a grid costs if no gaps mark it and it has not just one solution.
const UNPROVEN: u32 = 4;
/// A wider gap inside a grid than around it, or none where the file has one between grids.
const ODD_GAP: u32 = 2;
/// A line that could be a row, but is taken for a title.
const SKIPPED_LINE: u32 = 2;
/// A grid with rows of the wrong length or in unknown symbols.
const FLAWED_ROW: u32 = 3;
/// A stretch of rows that is no grid.
const DAMAGE: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Grid,
    Title,
    OtherSize,
    Damaged,
    /// A grid that fits no better than if the damage nearby were here.
    InDoubt,
}

/// Some lines, and what they are taken to be.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub part: Part,
    pub length: usize,
}

/// One way to go on from a line.
#[derive(Clone, Copy)]
struct Choice {
    stretch: Stretch,
    cost: u32,
}

impl Choice {
    fn new(part: Part, length: usize, cost: u32) -> Self {
        Self { stretch: Stretch { part, length }, cost }
    }
}

/// The cheapest division of the lines from some line on.
#[derive(Clone, Copy, Default)]
struct Outlook {
    cost: u32,
    /// The length of its first stretch, if that is damaged, or an unproven grid above damage.
    damage: Option<usize>,
}

/// The lines ahead.
pub(super) struct Alignment<'a> {
    pub rows: &'a Rows<'a>,
    pub lines: &'a [PossibleRow],
    pub side: usize,
    /// Whether they are the last, so that all must be accounted for.
    pub is_last: bool,
    /// The length of a damaged stretch right above them.
    pub damage_above: Option<usize>,
    /// Whether some rows are a grid with one solution, if that tells anything.
    pub is_unique: &'a dyn Fn(&[PossibleRow]) -> Option<bool>,
}

impl Alignment<'_> {
    /// What begins at line `start`.
    pub fn first_stretch(&self, start: usize) -> Stretch {
        const TITLE: Stretch = Stretch { part: Part::Title, length: 1 };
        let line = &self.lines[start];
        if line.kind == Kind::Title {
            return TITLE;
        }
        if self.damage_above.is_none() && self.are_flawless_from(start) {
            let grid = Stretch { part: Part::Grid, length: self.side };
            return if line.may_be_title { TITLE } else { grid };
        }
        self.cheapest_stretch(start)
    }

    /// Whether the next few grids cost nothing. Each may have a title.
    fn are_flawless_from(&self, start: usize) -> bool {
        let below_title = |at: usize| match self.lines.get(at) {
            Some(line) if line.may_be_title => at + 1,
            _ => at,
        };
        let mut at = below_title(start);
        for _ in 0..ENOUGH_FLAWLESS {
            if self.grid_cost(at) != Some(0) || self.cut_cost(at + self.side) != 0 {
                return false;
            }
            at = below_title(at + self.side);
            if at >= self.lines.len() {
                break;
            }
        }
        true
    }

    /// The first stretch of the cheapest division of the lines from `start` on.
    fn cheapest_stretch(&self, start: usize) -> Stretch {
        let outlooks = self.outlooks_below(start);
        let total = |choice: &Choice| choice.cost + outlooks[start + choice.stretch.length].cost;
        let order = |choice: &Choice| (total(choice), choice.stretch.length.abs_diff(self.side));
        let damaged = self.damaged_choices(start).min_by_key(order);
        let Some(sound) = self.sound_choices(start).min_by_key(order) else {
            let one_line = Stretch { part: Part::Damaged, length: 1 };
            return damaged.map_or(one_line, |damaged| damaged.stretch);
        };
        if let Some(damaged) = damaged
            && total(&damaged) < total(&sound)
        {
            return damaged.stretch;
        }
        let Stretch { part: Part::Grid, length } = sound.stretch else { return sound.stretch };
        let is_tie = damaged.is_some_and(|damaged| total(&damaged) == total(&sound));
        let damage_below = outlooks[start + length].damage;
        if is_tie || (length == self.side && self.could_be_splice(start, damage_below)) {
            return Stretch { part: Part::InDoubt, length: self.side };
        }
        sound.stretch
    }

    /// The outlook from each line after `start`, worked out from the last line upwards.
    fn outlooks_below(&self, start: usize) -> Vec<Outlook> {
        let count = self.lines.len();
        // Where more lines follow, the last grid's worth is free, since it may be cut anywhere.
        let end = if self.is_last { count } else { count - self.side };
        let mut outlooks = vec![Outlook::default(); count + 1];
        for at in (start + 1..end).rev() {
            let total = |choice: &Choice| choice.cost + outlooks[at + choice.stretch.length].cost;
            let choices = self.sound_choices(at).chain(self.damaged_choices(at));
            let Some(best) = choices.min_by_key(total) else { continue };
            let Stretch { part, length } = best.stretch;
            let is_unproven_above_damage = part == Part::Grid
                && length == self.side
                && outlooks[at + length].damage.is_some()
                && self.is_unproven(at);
            let is_damage = part == Part::Damaged || is_unproven_above_damage;
            outlooks[at] = Outlook { cost: total(&best), damage: is_damage.then_some(length) };
        }
        outlooks
    }

    /// Whether the damage beside the grid at `start` may really reach into it.
    fn could_be_splice(&self, start: usize, damage_below: Option<usize>) -> bool {
        // Two grids that each lack a row look like one whole grid and one that lacks two.
        let is_two_rows_off = |length: usize, boundary: usize| {
            length.abs_diff(self.side) == 2 && self.gap(boundary) == Gap::NONE
        };
        let end = start + self.side;
        if let Some(length) = damage_below
            && is_two_rows_off(length, end)
            && end + length < self.lines.len()
        {
            return true;
        }
        if self.damage_above.is_some_and(|length| is_two_rows_off(length, start)) {
            return true;
        }
        (self.damage_above.is_some() || damage_below.is_some()) && self.is_unproven(start)
    }

    /// What may begin at line `at`, other than damage.
    fn sound_choices(&self, at: usize) -> impl Iterator<Item = Choice> {
        let line = &self.lines[at];
        let one_line = line.stands_alone().then_some(Choice::new(Part::Grid, 1, 0));
        let grid = self.grid_cost(at).map(|cost| {
            let cost = if self.is_unproven(at) { cost.max(UNPROVEN) } else { cost };
            Choice::new(Part::Grid, self.side, cost + self.cut_cost(at + self.side))
        });
        let title_cost = if line.width < SMALLEST_SIDE { 0 } else { SKIPPED_LINE };
        let title = line.may_be_title.then_some(Choice::new(Part::Title, 1, title_cost));
        let other_size =
            self.is_other_size(at).then_some(Choice::new(Part::OtherSize, line.width, 0));
        [one_line, grid, title, other_size].into_iter().flatten()
    }

    /// Whether a square of another size begins at line `at`.
    fn is_other_size(&self, at: usize) -> bool {
        let width = self.lines[at].width;
        if width < SMALLEST_SIDE || width == self.side {
            return false;
        }
        let Some(square) = self.lines.get(at..at + width) else { return false };
        let is_alike = |line: &PossibleRow| {
            line.width == width && line.kind != Kind::Row && !line.stands_alone()
        };
        square.iter().all(is_alike) && square[1..].iter().all(|line| line.gap_above != Gap::TITLE)
    }

    /// The damaged stretches that may begin at line `at`, up to a grid and a half.
    fn damaged_choices(&self, at: usize) -> impl Iterator<Item = Choice> {
        let lines = self.lines[at..].iter().take_while(|line| !line.stands_alone());
        let mut widest_gap = Gap::NONE;
        let mut title_inside = 0;
        lines.take(self.side + self.side / 2).zip(1..).map(move |(last, length)| {
            let mut cost = self.damage_cost(at, length) + title_inside;
            // A title costs as much inside a longer stretch as it does when skipped.
            if length > self.side && last.may_be_title {
                title_inside = SKIPPED_LINE;
            }
            if length > 1 {
                widest_gap = widest_gap.max(last.gap_above);
            }
            if widest_gap == Gap::TITLE || widest_gap > self.gap_around(at, length) {
                cost += ODD_GAP;
            }
            // A damaged title counts as one missing gap, not one for each neighbouring grid.
            let is_counted_above = length == 1 && last.kind != Kind::Row && self.cut_cost(at) > 0;
            if !is_counted_above {
                cost += self.cut_cost(at + length);
            }
            Choice::new(Part::Damaged, length, cost)
        })
    }

    /// The cost of damage of this `length`. One row more or less than a grid is the likeliest.
    fn damage_cost(&self, at: usize, length: usize) -> u32 {
        if length > self.side + 1 {
            return DAMAGE + 2;
        }
        // Two grids that each lack a row are likelier than this beside an unproven grid.
        if length + 2 == self.side && self.gap_around(at, length) == Gap::NONE {
            return DAMAGE + 3;
        }
        if 2 * length >= self.side {
            return DAMAGE;
        }
        // A few rows are unlikely, unless the last is cut short, or one stands alone between gaps.
        let is_cut_short = self.lines[at + length - 1].kind != Kind::Row;
        let is_stray =
            length == 1 && self.gap_around(at, 1) > Gap::NONE && self.gap(at + 2) == Gap::NONE;
        if is_cut_short || is_stray { DAMAGE - 1 } else { DAMAGE + 1 }
    }

    /// `None` if no grid can begin at line `at`.
    fn grid_cost(&self, at: usize) -> Option<u32> {
        let lines = self.lines.get(at..at + self.side)?;
        let widest_gap = lines[1..].iter().map(|line| line.gap_above).max()?;
        if widest_gap == Gap::TITLE || lines.iter().any(PossibleRow::stands_alone) {
            return None;
        }
        let has_odd_gap = widest_gap > self.gap_around(at, self.side);
        let gap_cost = if has_odd_gap { ODD_GAP } else { 0 };
        if lines.iter().any(|line| line.kind != Kind::Row) {
            return Some(FLAWED_ROW + gap_cost);
        }
        let is_sound = *lines[0].is_sound.get_or_init(|| {
            let values = lines.iter().map(|line| self.rows.values(line));
            Repeats::of(values, self.side).in_any_unit == 0
        });
        if is_sound {
            Some(gap_cost)
        } else if has_odd_gap {
            // An odd gap together with a clash is what a splice looks like.
            None
        } else {
            Some(CLASH)
        }
    }

    /// Whether only counting makes a grid of the rows from `at`, and solving speaks against it.
    fn is_unproven(&self, at: usize) -> bool {
        let lines = &self.lines[at..at + self.side];
        let around = self.gap_around(at, self.side);
        let is_set_apart = lines[1..].iter().all(|line| line.gap_above < around);
        !is_set_apart && *lines[0].is_unique.get_or_init(|| (self.is_unique)(lines)) == Some(false)
    }

    /// The gap above line `at`. A line that is no row sets grids apart as a title does.
    fn gap(&self, at: usize) -> Gap {
        let is_no_row = |line: &PossibleRow| line.kind == Kind::Doubtful || line.stands_alone();
        let Some(line) = self.lines.get(at) else { return Gap::TITLE };
        if is_no_row(line) || self.lines[..at].last().is_some_and(is_no_row) {
            return Gap::TITLE;
        }
        line.gap_above
    }

    /// The narrower of the gaps above and below the `length` lines from `at`.
    fn gap_around(&self, at: usize, length: usize) -> Gap {
        self.gap(at).min(self.gap(at + length))
    }

    /// The cost of ending a stretch just above line `at`.
    fn cut_cost(&self, at: usize) -> u32 {
        if self.rows.style.is_set_apart && self.gap(at) == Gap::NONE { ODD_GAP } else { 0 }
    }
}
