//! The branching of `tuned` on layouts other than classic 9x9.
//!
//! As in a SAT solver's VSIDS, each candidate has an *activity* that rises when it is taken on the
//! way to a dead end, and fades with time. The guess is the two-way choice with the most: a cell
//! with two candidates, or a value with two places in a unit.

use model::{Candidates, Position, Split, ones};

/// How much more each dead end counts than the one before it.
const GROWTH: f32 = 1.02;
const RESCALE_AT: f32 = 1e20;

#[derive(Default)]
pub(super) struct Conflicts {
    /// By cell, then by value. Empty until the first dead end, which most puzzles never meet.
    activity: Vec<f32>,
    /// What the next dead end shares out.
    blame: f32,
    /// Whether the search has turned from `fewest` to these.
    pub is_heeded: bool,
}

impl Conflicts {
    pub fn reset(&mut self) {
        self.activity.clear();
        self.blame = 1.0;
        self.is_heeded = false;
    }

    /// Shares out the blame for a dead position among the cells fixed since the last guess.
    pub fn note(&mut self, dead: &Position<'_>) {
        let (layout, fixed) = (dead.layout(), dead.newly_fixed());
        self.activity.resize(layout.cells() * layout.values(), 0.0);
        let share = self.blame / fixed.len().max(1) as f32;
        for &cell in fixed {
            let value = usize::from(dead.at(cell).value());
            if value > 0 {
                self.activity[usize::from(cell) * layout.values() + value - 1] += share;
            }
        }
        self.blame *= GROWTH;
        if self.blame > RESCALE_AT {
            self.blame /= RESCALE_AT;
            self.activity.iter_mut().for_each(|activity| *activity /= RESCALE_AT);
        }
    }

    /// `None` if no two-way choice has any activity.
    pub fn split(&self, position: &Position<'_>) -> Option<Split> {
        if self.activity.is_empty() || !self.is_heeded {
            return None;
        }
        let layout = position.layout();
        let activity = |cell: usize, value: usize| self.activity[cell * layout.values() + value];
        let (mut most, mut best) = (0.0, None);
        let mut offer = |cell: usize, value: usize, other_side: f32| {
            let both = activity(cell, value) + other_side;
            if both > most {
                (most, best) = (both, Some((cell, value)));
            }
        };
        for (cell, values) in
            position.cells().iter().enumerate().filter(|(_, values)| values.is_pair())
        {
            offer(
                cell,
                values.0.trailing_zeros() as usize,
                activity(cell, values.0.ilog2() as usize),
            );
        }
        // For each place in a unit, the values that it or an earlier place holds once, and twice.
        let mut seen = [(Candidates::NONE, Candidates::NONE); 64];
        for unit in layout.unit_lists() {
            let [mut once, mut twice, mut thrice] = [Candidates::NONE; 3];
            for (seen, &cell) in seen.iter_mut().zip(unit) {
                let values = position.at(cell);
                (once, twice, thrice) =
                    (once | values, twice | (once & values), thrice | (twice & values));
                *seen = (once, twice);
            }
            for value in ones((twice - thrice).0) {
                let (first, second) =
                    seen[..unit.len()].iter().fold((0, 0), |(first, second), (once, twice)| {
                        (first + (!once.0 >> value & 1), second + (!twice.0 >> value & 1))
                    });
                offer(
                    unit[first as usize].into(),
                    value,
                    activity(unit[second as usize].into(), value),
                );
            }
        }
        best.map(|(cell, value)| Split::cell(cell, Candidates(1 << value)))
    }
}
