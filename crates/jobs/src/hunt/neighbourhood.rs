//! The puzzles near a seed, as questions about adding one clue or two.
//!
//! A neighbour lacks some of the seed's clues and has some others. It is asked about only once: when
//! just those clues are taken out, and the seed's own are not allowed back.

use std::iter;

use model::{Error, Result};

use super::additions::{Prober, Question, possible, with};
use super::clue_set::{Clue, ClueSet, Clues};

/// Which puzzles are near a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbourhood {
    /// Those that have `remove - add` fewer clues, and lack at most `remove` of the seed's.
    Exchange {
        /// How many clues are taken out.
        remove: usize,
        /// How many are then put in.
        add: usize,
    },
    /// Those with clues in just the seed's cells, of which from one to so many differ.
    Relabel(usize),
}

type Questions = Box<dyn Iterator<Item = Question> + Send>;

impl Neighbourhood {
    pub(super) fn check(self) -> Result<()> {
        match self {
            Self::Exchange { remove: 0, add: 0 } | Self::Relabel(0) => Err(Error::invalid(
                "nothing would change: remove, add or relabel at least one clue",
            )),
            Self::Exchange { remove: 82.., .. }
            | Self::Exchange { add: 82.., .. }
            | Self::Relabel(82..) => {
                Err(Error::invalid("a puzzle has only 81 cells to remove, add or relabel"))
            }
            _ => Ok(()),
        }
    }

    /// The questions about `seed`, with the fewest changes first.
    pub(super) fn questions(self, seed: Clues, prober: &mut Prober) -> Result<Questions> {
        let lacking = match self {
            Self::Exchange { remove, add } if remove == add => 1..=remove,
            Self::Exchange { remove, add } => remove.saturating_sub(add)..=remove,
            Self::Relabel(most) => 1..=most,
        };
        let bases = lacking.flat_map(move |count| without_any(seed, count, 0));
        let mut seed = Seed::new(seed);
        if matches!(self, Self::Exchange { remove, add } if remove > add && add > 0) {
            seed.find_ambiguous(prober)?;
        }
        Ok(Box::new(bases.flat_map(move |base| self.completions(&seed, base))))
    }

    /// The questions about a `base` that lacks some of the seed's clues.
    fn completions(self, seed: &Seed, base: Clues) -> Questions {
        let cleared = Vec::from_iter((0..81).filter(|&cell| base[cell] != seed.clues[cell]));
        let mut allowed = ClueSet::default();
        for &cell in &cleared {
            allowed = allowed | (ClueSet::of_cell(cell) - seed.own);
        }
        let Self::Exchange { remove, add } = self else {
            // So few pairs are quicker to take one first clue at a time.
            return adding(base, allowed, cleared.len(), 1);
        };
        allowed = allowed | seed.in_blanks;
        let count = add + cleared.len() - remove;
        if count == 1 {
            for ambiguous in cleared.iter().filter_map(|&cell| seed.ambiguous.get(cell)) {
                allowed = allowed - *ambiguous;
            }
        }
        adding(base, allowed, count, 2)
    }
}

struct Seed {
    clues: Clues,
    own: ClueSet,
    in_blanks: ClueSet,
    /// By cell, or empty: the clues that leave several solutions if they replace just that cell's.
    /// They do so all the more if they replace further clues too.
    ambiguous: Vec<ClueSet>,
}

impl Seed {
    fn new(clues: Clues) -> Self {
        let in_blanks = ClueSet::of_masks(|cell| if clues[cell] == 0 { 0x1ff } else { 0 });
        Self { clues, own: ClueSet::of_values(&clues), in_blanks, ambiguous: Vec::new() }
    }

    fn find_ambiguous(&mut self, prober: &mut Prober) -> Result<()> {
        let question = |cell: usize| {
            let mut base = self.clues;
            let allowed = match std::mem::take(&mut base[cell]) {
                0 => ClueSet::default(),
                _ => self.in_blanks | ClueSet::of_cell(cell),
            };
            Question { base, allowed, adds_two: false }
        };
        self.ambiguous = prober.ambiguous(&Vec::from_iter((0..81).map(question)))?;
        Ok(())
    }
}

/// `clues` without each choice of `count` of those from cell `from` on.
fn without_any(clues: Clues, count: usize, from: usize) -> Box<dyn Iterator<Item = Clues> + Send> {
    if count == 0 {
        return Box::new(iter::once(clues));
    }
    let given = Vec::from_iter((from..81).filter(|&cell| clues[cell] != 0));
    let with_enough_after = (given.len() + 1).saturating_sub(count);
    Box::new(given.into_iter().take(with_enough_after).flat_map(move |cell| {
        let mut fewer = clues;
        fewer[cell] = 0;
        without_any(fewer, count - 1, cell + 1)
    }))
}

/// The questions about adding `count` clues, each of which adds up to `at_once`.
fn adding(base: Clues, allowed: ClueSet, count: usize, at_once: usize) -> Questions {
    if count == 0 {
        return Box::new(as_it_is(base).into_iter());
    }
    if count <= at_once {
        return Box::new(iter::once(Question { base, allowed, adds_two: count == 2 }));
    }
    let allowed = possible(&base, allowed);
    Box::new(allowed.iter().flat_map(move |first| {
        let later = allowed - ClueSet::before(first.cell() + 1);
        let questions = (later.len() >= count - 1)
            .then(|| adding(with(base, [first; 2]), later, count - 1, at_once));
        questions.into_iter().flatten()
    }))
}

/// Asks whether `clues` are unique, by taking one out and allowing only that one back.
fn as_it_is(mut clues: Clues) -> Option<Question> {
    let cell = clues.iter().position(|&value| value != 0)?;
    let clue = Clue::new(cell, std::mem::take(&mut clues[cell]));
    let allowed = ClueSet::of_values(&with([0; 81], [clue; 2]));
    Some(Question { base: clues, allowed, adds_two: false })
}
