//! The way into the planes and out of them. Only clues, solutions and counters take it, and whole
//! positions for pencilmarks and for copies that move to another slot.

use vector::{Vector, any, each, pass};

use super::board::Board;
use super::branchings::Removal;
use super::cells::{Cells, sized_pass};
use super::record::{Format, counter};
use super::transposer::{Transposer, Word};

pub(super) struct SlotIo<V> {
    format: Format,
    pub grids: Transposer<V>,
    pub positions: Transposer<V>,
    /// The solution that each slot kept, as the planes of a grid record.
    solutions: Vec<Word<V>>,
}

impl<V: Vector> SlotIo<V> {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            grids: Transposer::new(format.grid_words() + counter::WORDS),
            positions: Transposer::new(format.position_words() + 1),
            solutions: vec![[V::zeroed(); 32]; format.grid_words()],
        }
    }

    /// Keeps the solutions of `slots`, so that their searches can go on.
    pub fn keep_solutions(&mut self, board: &Board<V>, slots: V) {
        sized_pass!(self.format.values, |size| {
            let format = Format { values: size, ..self.format };
            let planes = self.solutions.as_flattened_mut();
            let bits = if size < 16 { 4 } else { 5 };
            board.for_each_solved(
                size,
                #[inline(always)]
                |cell, has| {
                    let value = &mut planes[format.first_bit(cell)..][..bits];
                    for bit in 0..bits {
                        let is_set =
                            any!(size, |index| has[index] & V::all_if((index + 1) >> bit & 1 == 1));
                        value[bit] = slots.blend(is_set, value[bit]);
                    }
                },
            );
        });
    }

    /// Writes the grid records of `slots`.
    pub fn report(&mut self, counters: &[Word<V>], slots: V, has_grids: bool) {
        pass!({
            let skipped = if has_grids { 0 } else { self.solutions.len() };
            for (index, word) in self.solutions.iter().chain(counters).enumerate().skip(skipped) {
                self.grids.put_word(index, word);
            }
            self.grids.write_records(slots);
        });
    }

    /// Reads the grid records of `slots`, and returns their limits. The `fresh` ones get new clues.
    pub fn load_grids(&mut self, cells: &mut Cells<V>, slots: V, fresh: V) -> &Word<V> {
        pass!(self.grids.read_records(slots));
        if !fresh.is_empty() {
            self.load_clues(cells, fresh);
        }
        pass!(self.grids.take_word(self.format.grid_words()))
    }

    fn load_clues(&mut self, cells: &mut Cells<V>, slots: V) {
        sized_pass!(self.format.values, |size| {
            let (format, candidates) =
                (Format { values: size, ..self.format }, &mut cells.candidates[..]);
            for index in 0..format.grid_words() {
                let word = self.grids.take_word(index);
                for byte in 4 * index..format.grid_bytes().min(4 * index + 4) {
                    for half in 0..format.cells_per_byte() {
                        let (cell, first) = format.locate(byte, half);
                        let [b0, b1, b2, b3] = each!(4, |bit| word[first + bit]);
                        let b4 = if size < 16 { V::none() } else { word[first + 4] };
                        // The clue's remainder by four, and its quotient.
                        let low = [!b0 & !b1, b0 & !b1, !b0 & b1, b0 & b1];
                        let high = [!b2 & !b3 & !b4, b2 & !b3, !b2 & b3, b2 & b3, b4];
                        let values = &mut candidates[cell * size..][..size];
                        for value in 1..=size {
                            let is_candidate =
                                (low[0] & high[0]) | (low[value % 4] & high[value / 4]);
                            values[value - 1] = slots.blend(is_candidate, values[value - 1]);
                        }
                    }
                }
            }
        });
    }

    /// Reads the position records of `slots`.
    pub fn load_positions(&mut self, cells: &mut Cells<V>, slots: V) {
        pass!({
            self.positions.read_records(slots);
            for (index, candidates) in cells.candidates.chunks_mut(32).enumerate() {
                super::number::copy(candidates, self.positions.take_word(index), slots);
            }
        });
    }

    /// Writes the position records of `slots`: a `copy` after a `removal`, with `fixed` cells fixed.
    pub fn write_positions(
        &mut self,
        board: &Board<V>,
        (copy, removal, fixed): (&[V], &Removal<V>, &[V]),
        slots: V,
    ) {
        pass!({
            let (mut word, mut index) = ([V::none(); 32], 0);
            for cell in 0..self.format.cells {
                for value in 0..self.format.values {
                    word[index % 32] = board.candidate_of_copy(copy, removal, cell, value);
                    index += 1;
                    if index % 32 == 0 || index == board.cells.candidates.len() {
                        self.positions.put_word((index - 1) / 32, &word);
                    }
                }
            }
            let fixed = each!(32, |bit| if bit < fixed.len() { fixed[bit] } else { V::none() });
            self.positions.put_word(self.format.position_words(), &fixed);
            self.positions.write_records(slots);
        });
    }
}
