//! A puzzle's three ratings, each the highest of some of its steps.

use model::Puzzle;

use super::deduction::Action;
use super::path::{End, Path, Resources, STUCK};
use super::technique::Technique;

/// A rating in tenths, or a lower bound on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bound {
    pub tenths: u8,
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratings {
    /// Of all steps, of those up to the first placement, and of the first.
    pub all: Bound,
    pub pearl: Bound,
    pub diamond: Bound,
    /// The first step with the highest rating.
    pub technique: Option<Technique>,
    /// Whether the budget ran out while more was wanted.
    pub is_cut_short: bool,
}

impl Ratings {
    /// What is known once a further step has `tenths` or more.
    #[inline(always)]
    fn raised(mut self, tenths: u8) -> Self {
        for bound in [&mut self.all, &mut self.pearl, &mut self.diamond] {
            bound.tenths = if bound.is_exact { bound.tenths } else { bound.tenths.max(tenths) };
        }
        self
    }

    fn settled(mut self) -> Self {
        (self.all.is_exact, self.pearl.is_exact, self.diamond.is_exact) = (true, true, true);
        self
    }
}

/// Follows the path of a classic puzzle with one solution, until what is known `is_enough`.
pub fn rate(
    puzzle: &Puzzle,
    resources: Resources<'_>,
    is_enough: &dyn Fn(&Ratings) -> bool,
) -> Ratings {
    let (mut path, mut known) = (Path::new(puzzle, resources), Ratings::default());
    loop {
        let is_wanted = |least: u8| least <= known.all.tenths || !is_enough(&known.raised(least));
        let step = match path.next_step(&is_wanted) {
            Ok(step) => step,
            Err(End::Solved) => return known.settled(),
            Err(End::Stuck) => {
                // As in the original, the other two stay as they were, or 0.
                let all = Bound { tenths: STUCK, is_exact: true };
                let pearl = if known.pearl.is_exact { known.pearl } else { Bound::default() };
                return Ratings { all, pearl, technique: None, ..known }.settled();
            }
            Err(End::Declined(least)) => return known.raised(least),
            Err(End::Spent(least)) => return Ratings { is_cut_short: true, ..known.raised(least) },
        };
        path.apply(&step);
        let is_higher = step.rating > known.all.tenths;
        if is_higher || !known.pearl.is_exact {
            known = known.raised(step.rating);
            known.technique = if is_higher { Some(step.technique) } else { known.technique };
            known.diamond.is_exact = true;
            known.pearl.is_exact |= matches!(step.action, Action::Place(_));
            if is_enough(&known) {
                return known;
            }
        }
    }
}
