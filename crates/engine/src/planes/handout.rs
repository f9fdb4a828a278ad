//! Handing positions out of the planes, and taking back removals or splits.
//!
//! A whole position goes out through a transposer, as a 16-bit mask for each cell. What comes back
//! is a few removals, so those are made bit by bit. A user's split can be any two sets of removals,
//! which planes could not hold: each slot has a plain stack of them beside its copies.

use model::{Candidates, Positions, Split, ones};
use vector::{Vector, pass};

use super::cells::{Cells, Effect};
use super::kernel::KernelSpec;
use super::slot_table::SlotState;
use super::slots::{Slot, SlotList, SlotSet};
use super::stack::DEPTH_BITS;
use super::transposer::Transposer;

/// The idling that handing out is worth, in percent of a step.
pub(super) fn cost(has_overhead: bool) -> u32 {
    if has_overhead { 600 } else { 100 }
}

/// Whose search each slot holds.
#[derive(Clone, Copy)]
pub(super) struct Owners<'a> {
    pub states: &'a [SlotState],
    pub lines: &'a [u64],
}

pub(super) struct Handout<V> {
    spec: KernelSpec,
    /// A record has the masks, and then a word with the depth.
    transposer: Transposer<V>,
    cells: Vec<Candidates>,
    dead: Vec<bool>,
    lines: Vec<u64>,
    depths: Vec<u64>,
    splits: Vec<Split>,
    /// For each slot, the split of each copy, stolen ones too.
    pub waiting: Vec<Vec<Split>>,
    /// The rows whose branching gave a split that the planes cannot take.
    pub refused: Vec<u32>,
}

/// The positions that are handed out together.
pub(super) struct Request<'a, V> {
    pub cells: &'a mut Cells<V>,
    pub depth: &'a [V; DEPTH_BITS],
    pub slots: V,
    pub owners: Owners<'a>,
}

#[inline(always)]
fn remove<V: Vector>(cells: &mut Cells<V>, slot: Slot, cell: usize, values: Candidates) {
    for value in ones(values.0 & ((1 << cells.values) - 1)) {
        cells.candidates[cell * cells.values + value].lanes_mut()[slot / 32] &= !(1 << (slot % 32));
    }
}

impl<V: Vector> Handout<V> {
    /// `None` if all of `spec` runs on planes.
    pub fn new(spec: &KernelSpec) -> Option<Box<Self>> {
        let (cells, dead, lines, depths, splits, refused) = Default::default();
        (!spec.outside_rules.is_empty() || spec.outside_branching.is_some()).then(|| {
            let transposer = Transposer::new(spec.layout.cells().div_ceil(2) + 1);
            let (spec, waiting) = (spec.clone(), vec![Vec::new(); V::SLOTS]);
            Box::new(Self {
                spec,
                transposer,
                cells,
                dead,
                lines,
                depths,
                splits,
                waiting,
                refused,
            })
        })
    }

    /// Fills its buffers with the positions of a request, and returns their slots.
    fn take_out<'a>(&mut self, request: &Request<'_, V>, list: &'a mut SlotList) -> &'a [u16] {
        let Request { cells, depth, slots, owners } = request;
        let (size, count) = (cells.values, self.spec.layout.cells());
        pass!({
            let mut word = [V::none(); 32];
            for (index, pair) in cells.candidates.chunks(2 * size).enumerate() {
                for (half, planes) in pair.chunks(size).enumerate() {
                    let half = if cfg!(target_endian = "little") { half } else { 1 - half };
                    word[16 * half..][..size].copy_from_slice(planes);
                }
                self.transposer.put_word(index, &word);
            }
            word = [V::none(); 32];
            word[..DEPTH_BITS].copy_from_slice(*depth);
            self.transposer.put_word(count.div_ceil(2), &word);
            self.transposer.write_records(*slots);

            let (slots, (records, stride)) =
                (SlotSet::of(*slots).list(list), self.transposer.records());
            self.cells.resize(slots.len() * count, Candidates::NONE);
            self.lines.clear();
            self.depths.clear();
            for (&slot, cells) in slots.iter().zip(self.cells.chunks_exact_mut(count)) {
                let (record, state) =
                    (&records[usize::from(slot) * stride..], &owners.states[usize::from(slot)]);
                for (cell, &mask) in cells.iter_mut().zip(masks(record, count)) {
                    *cell = Candidates(mask.into());
                }
                self.lines.push(owners.lines[state.row as usize]);
                self.depths
                    .push(u64::from(record[count.div_ceil(2)]) + u64::from(state.waiting_before));
            }
            self.dead.clear();
            self.dead.resize(slots.len(), false);
            slots
        })
    }

    pub fn apply(&mut self, rule: usize, request: Request<'_, V>) -> Effect<V> {
        let mut list = [0; _];
        let slots = self.take_out(&request, &mut list);
        let Self { spec, cells, dead, lines, depths, transposer, .. } = self;
        let (layout, order) = (&spec.layout, spec.order);
        spec.outside_rules[rule].apply(Positions { layout, cells, dead, lines, depths, order });
        pass!({
            let (mut changed, mut ended) = (SlotSet::default(), SlotSet::default());
            let (records, stride) = transposer.records();
            for ((&slot, left), &is_dead) in
                slots.iter().zip(cells.chunks_exact(layout.cells())).zip(&*dead)
            {
                let slot = usize::from(slot);
                let before = masks(&records[slot * stride..], left.len()).iter().zip(left);
                let lost = before.map(|(&before, left)| u64::from(before) & !left.0);
                if is_dead {
                    ended.insert(slot);
                } else if lost.clone().fold(0, |any, lost| any | lost) != 0 {
                    changed.insert(slot);
                    lost.enumerate().for_each(|(cell, lost)| {
                        remove(request.cells, slot, cell, Candidates(lost))
                    });
                }
            }
            Effect { changed: changed.to_plane(), dead: ended.to_plane() }
        })
    }

    /// Asks the branching for a split in each slot, and returns the slots that got none to take.
    pub fn choose(&mut self, request: Request<'_, V>) -> SlotSet {
        let (mut list, mut refused) = ([0; _], SlotSet::default());
        let slots = self.take_out(&request, &mut list);
        let Self { spec, cells, dead, lines, depths, splits, .. } = self;
        let (layout, order) = (&spec.layout, spec.order);
        let branching =
            spec.outside_branching.as_ref().expect("the driver asks only if there is one");
        branching.split(Positions { layout, cells, dead, lines, depths, order }, splits);
        let mut splits = splits.drain(..);
        for ((&slot, cells), &depth) in
            slots.iter().zip(cells.chunks_exact(layout.cells())).zip(&*depths)
        {
            let (slot, state) = (usize::from(slot), &request.owners.states[usize::from(slot)]);
            // Splits that fix no cell can go deeper than the stack counts.
            match splits.next().filter(|split| split.divides(cells) && depth + 1 < 1 << DEPTH_BITS)
            {
                Some(split) => {
                    self.waiting[slot].truncate(depth as usize - usize::from(state.waiting_before));
                    self.waiting[slot].push(split);
                }
                None => {
                    refused.insert(slot);
                    self.refused.push(state.row);
                }
            }
        }
        refused
    }

    /// The slots in `first` take that side of their newest split, and those in `second` the other.
    pub fn take_sides(&mut self, cells: &mut Cells<V>, first: SlotSet, second: SlotSet) {
        let mut list = [0; _];
        for (side, slots) in [first, second].iter().enumerate() {
            for slot in slots.list(&mut list).iter().map(|&slot| usize::from(slot)) {
                let waiting = &mut self.waiting[slot];
                for &(cell, values) in waiting[waiting.len() - 1].sides()[side] {
                    remove(cells, slot, cell, values);
                }
                waiting.truncate(waiting.len() - side);
            }
        }
    }
}

#[inline(always)]
fn masks(record: &[u32], count: usize) -> &[u16] {
    &bytemuck::cast_slice(record)[..count]
}
