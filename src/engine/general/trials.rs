//! Trials, one at a time.

use super::propagate::propagate;
use crate::engine::trial::{Probe, Prober};
use crate::model::{BuiltInRule, Candidates, Cell, Grid, Layout, Position, Puzzle, RuleSet};

pub(in crate::engine) struct Trials {
    empty: Puzzle,
    cells: Vec<Candidates>,
    trail: Vec<Cell>,
}

impl Trials {
    pub fn new(layout: &Layout) -> Box<Self> {
        let empty = Puzzle::from_grid(layout, Grid::blank(layout.cells()));
        Box::new(Self { empty, cells: Vec::new(), trail: Vec::new() })
    }
}

impl Prober for Trials {
    fn probe(&mut self, probes: &mut [Probe<'_>]) {
        let singles = RuleSet::of(&[BuiltInRule::HiddenSingles]);
        for probe in probes {
            let mut position =
                Position::start(&self.empty, &mut self.cells, &mut self.trail, |cells| {
                    cells.copy_from_slice(probe.cells);
                    false
                });
            propagate(&mut position, singles, &[], &mut ());
            if position.is_dead() {
                probe.dead = u128::MAX;
                continue;
            }
            probe.cells.copy_from_slice(position.cells());
            let fixed = position.fixed_count();
            for (&(cell, value), copy) in probe.trials.iter().zip(1..) {
                position.restore(probe.cells, fixed);
                position.remove(cell.into(), Candidates(!(1 << value)));
                propagate(&mut position, singles, &[], &mut ());
                probe.dead |= u128::from(position.is_dead()) << copy;
            }
        }
    }
}
