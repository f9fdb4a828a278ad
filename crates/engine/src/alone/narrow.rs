//! The rules without a search, for callers that prune searches of their own.

use model::{Candidates, Puzzle};
use vector::grid::place;
use vector::{Backend, Boxes, Generic, Vector, pass};

use super::{Position, State};

/// The candidates that the cheap rules of `default` leave in each cell of a classic puzzle, or
/// `None` if they show that it has no solution.
pub fn narrow(clues: &[u8; 81]) -> Option<[Candidates; 81]> {
    let backend = Backend::Auto.resolve().expect("every CPU has a back end");
    vector::run(backend, Narrow(&Puzzle::classic(*clues))).expect("the back end is available")
}

struct Narrow<'a>(&'a Puzzle);

impl Generic for Narrow<'_> {
    type Output = Option<[Candidates; 81]>;

    fn run<V: Vector>(self) -> Self::Output {
        propagated::<V::Boxes>(self.0)
    }
}

fn propagated<V: Boxes>(puzzle: &Puzzle) -> Option<[Candidates; 81]> {
    pass!({
        let mut position = Position::<V>::of(puzzle);
        if position.propagate() == State::Dead {
            return None;
        }
        let mut cells = [Candidates::NONE; 81];
        for cell in 0..9 {
            for index in 0..9 {
                cells[place(index, cell)] =
                    Candidates::from_mask(position.cells[cell].get(index).into());
            }
        }
        Some(cells)
    })
}
