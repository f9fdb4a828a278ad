//! Hundreds of trials at once.
//!
//! Slots come in groups of 16. A group holds 16 copies of one position, each with another candidate
//! fixed. A cell's candidates are 16 bits too, so no transposing is needed: each bit of them is
//! spread over its group.

use bytemuck::{cast_slice, cast_slice_mut};

use super::Recipe;
use super::backends::pass;
use super::board::Board;
use super::vector::Vector;
use crate::engine::trial::{Probe, Prober};
use crate::model::{Branch, BuiltInRule, Candidates, Layout, RuleSet};

const GROUP: usize = u16::BITS as usize;

pub(super) struct Trials<V> {
    board: Board<V>,
    /// For each cell, its candidates in each group.
    packed: Vec<V>,
}

/// A probe, and the first of its copies that a group holds. Copy 0 has nothing fixed.
type Group = (usize, usize);

impl<V: Vector> Prober for Trials<V> {
    fn probe(&mut self, probes: &mut [Probe<'_>]) {
        let groups_of = |(index, probe): (usize, &Probe<'_>)| {
            (0..=probe.trials.len()).step_by(GROUP).map(move |first| (index, first))
        };
        let groups = Vec::from_iter(probes.iter().enumerate().flat_map(groups_of));
        for groups in groups.chunks(V::SLOTS / GROUP) {
            self.load(groups, probes);
            let dead = self.propagate(groups.len());
            self.unload(groups, dead, probes);
        }
    }
}

impl<V: Vector> Trials<V> {
    pub fn new(layout: &Layout) -> Box<Self> {
        let recipe = Recipe {
            layout: layout.clone(),
            rules: RuleSet::of(&[BuiltInRule::HiddenSingles]),
            branch: Branch::First,
        };
        Box::new(Self { board: Board::new(&recipe), packed: vec![V::zeroed(); layout.cells()] })
    }

    fn load(&mut self, groups: &[Group], probes: &[Probe<'_>]) {
        let (values, width) = (self.board.cells.values, V::SLOTS / GROUP);
        let packed: &mut [u16] = cast_slice_mut(&mut self.packed);
        for (at, &(probe, _)) in groups.iter().enumerate() {
            for (words, cell) in packed.chunks_exact_mut(width).zip(&*probes[probe].cells) {
                words[at] = cell.0 as u16;
            }
        }
        let (packed, planes) = (&self.packed, &mut self.board.cells.candidates);
        pass!(for (cell, planes) in packed.iter().zip(planes.chunks_exact_mut(values)) {
            for (value, plane) in planes.iter_mut().enumerate() {
                *plane = *cell >> value as u32;
                for word in cast_slice_mut::<u32, u16>(plane.lanes_mut()) {
                    *word = (*word & 1).wrapping_neg();
                }
            }
        });
        let planes: &mut [u16] = cast_slice_mut(&mut self.board.cells.candidates);
        for (at, &(probe, first)) in groups.iter().enumerate() {
            let copies = probes[probe].trials.iter().zip(1..).skip(first.saturating_sub(1));
            for (&(cell, fixed), copy) in copies.take_while(|(_, copy)| *copy < first + GROUP) {
                let others = probes[probe].cells[usize::from(cell)] - Candidates(1 << fixed);
                for value in others.iter() {
                    planes[(usize::from(cell) * values + usize::from(value - 1)) * width + at] &=
                        !(1 << (copy % GROUP));
                }
            }
        }
        self.board.after_load(V::all());
    }

    /// Runs singles to their fixpoint in the first `count` groups, and returns the dead slots.
    fn propagate(&mut self, count: usize) -> V {
        let mut used = V::zeroed();
        cast_slice_mut::<u32, u16>(used.lanes_mut())[..count].fill(!0);
        pass!({
            let mut dead = V::none();
            loop {
                let effect = self.board.rounds();
                dead |= effect.dead;
                if (effect.changed & used & !dead).is_empty() {
                    self.board.update_cells(used);
                    return dead;
                }
            }
        })
    }

    fn unload(&mut self, groups: &[Group], dead: V, probes: &mut [Probe<'_>]) {
        let (cells, packed) = (&self.board.cells, &mut self.packed);
        pass!(for (cell, planes) in
            packed.iter_mut().zip(cells.candidates.chunks_exact(cells.values))
        {
            *cell = V::none();
            for (value, &plane) in planes.iter().enumerate() {
                *cell |= (plane & V::splat(1 | 1 << GROUP)) << value as u32;
            }
        });
        let (packed, dead): (&[u16], &[u16]) = (cast_slice(&self.packed), cast_slice(dead.lanes()));
        for (at, &(probe, first)) in groups.iter().enumerate() {
            let probe = &mut probes[probe];
            probe.dead |= u128::from(dead[at]) << first;
            if first == 0 && dead[at] & 1 == 0 {
                for (words, cell) in packed.chunks_exact(V::SLOTS / GROUP).zip(&mut *probe.cells) {
                    *cell = Candidates(words[at].into());
                }
            }
        }
    }
}
