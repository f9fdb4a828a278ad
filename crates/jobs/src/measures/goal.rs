//! How far Sudoku Explainer's path must be walked.
//!
//! A rating is the highest of some steps, so each step raises a lower bound on it. A condition such
//! as `se>=7` is decided once that bound reaches 7, and the rest of the path can be skipped.

use explainer::{Bound, Ratings};

/// What a column shows of the path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aspect {
    /// The rating of the hardest step.
    Hardest,
    /// The highest rating up to the first placement.
    Pearl,
    /// The rating of the first step.
    Diamond,
    /// The technique of the hardest step.
    Technique,
}

impl Aspect {
    /// The rating that must be exact for this aspect to be known.
    pub fn bound(self, ratings: &Ratings) -> Bound {
        match self {
            Self::Hardest | Self::Technique => ratings.all,
            Self::Pearl => ratings.pearl,
            Self::Diamond => ratings.diamond,
        }
    }
}

/// How much of the ratings a plan needs.
#[derive(Default)]
pub(super) struct Goal {
    exact: Vec<Aspect>,
    thresholds: Vec<Threshold>,
}

impl Goal {
    /// Asks for the exact value of `aspect`.
    pub fn add_exact(&mut self, aspect: Aspect) {
        self.exact.push(aspect);
    }

    /// Asks only whether a condition holds. `holds_for` is given a rating in tenths.
    pub fn add_threshold(&mut self, aspect: Aspect, holds_for: impl Fn(u8) -> bool) {
        let holds: [bool; 256] = std::array::from_fn(|tenths| holds_for(tenths as u8));
        let last_to_differ = holds.iter().rposition(|&verdict| verdict != holds[255]);
        let settled_from = last_to_differ.map_or(0, |tenths| tenths as u8 + 1);
        self.thresholds.push(Threshold { aspect, holds, settled_from });
    }

    /// Whether the walk can stop: a condition has failed, or all that is wanted is known.
    pub fn is_met(&self, ratings: &Ratings) -> bool {
        let mut are_all_decided = true;
        for threshold in &self.thresholds {
            match threshold.verdict(ratings) {
                Some(false) => return true,
                Some(true) => {}
                None => are_all_decided = false,
            }
        }
        are_all_decided && self.exact.iter().all(|aspect| aspect.bound(ratings).is_exact)
    }

    /// Whether more is wanted of `aspect` than `ratings` tell.
    pub fn lacks(&self, aspect: Aspect, ratings: &Ratings) -> bool {
        if aspect.bound(ratings).is_exact {
            return false;
        }
        let is_undecided = |threshold: &Threshold| {
            threshold.aspect == aspect && threshold.verdict(ratings).is_none()
        };
        self.exact.contains(&aspect) || self.thresholds.iter().any(is_undecided)
    }
}

/// A condition that compares a rating with a number.
struct Threshold {
    aspect: Aspect,
    /// The verdict for each rating, in tenths.
    holds: [bool; 256],
    /// From this rating up, the verdict no longer changes.
    settled_from: u8,
}

impl Threshold {
    /// Whether the condition holds, or `None` if later steps could change that.
    fn verdict(&self, ratings: &Ratings) -> Option<bool> {
        let Bound { tenths, is_exact } = self.aspect.bound(ratings);
        if is_exact || tenths >= self.settled_from {
            Some(self.holds[usize::from(tenths)])
        } else {
            None
        }
    }
}
