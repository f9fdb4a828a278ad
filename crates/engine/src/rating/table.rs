//! Singles on a packed position.
//!
//! Placing a candidate is an AND with its row of a table. One subtraction then finds the singles
//! and the empty choices in all fields at once, since `field & (field - 1)` drops a field's lowest
//! bit, and a field that is not empty borrows nothing from the next.

use model::{Candidates, ones};
use vector::Vector;

use super::bits::{Bits, LINE};
use super::packing::{Packing, in_units};

#[derive(Clone, Copy)]
pub(super) struct Position<V, const LINES: usize> {
    /// The bits of the candidates that have not been removed.
    pub left: Bits<V, LINES>,
    /// The fields of the choices that no placement has met.
    pub open: Bits<V, LINES>,
}

impl<V: Vector, const LINES: usize> Position<V, LINES> {
    pub fn is_solved(&self) -> bool {
        self.open.words().iter().all(|&word| word == 0)
    }
}

/// What one round of singles came to.
#[derive(PartialEq, Eq)]
pub(super) enum Round {
    Dead,
    Stalled,
    Placed,
}

pub(super) struct Table<'a, V, const LINES: usize> {
    pub packing: &'a Packing<'a>,
    /// The lowest and the highest bit of each field. The highest serves as the field's flag.
    lows: Bits<V, LINES>,
    flags: Bits<V, LINES>,
    pub start: Position<V, LINES>,
    /// For each candidate, what placing it leaves.
    rows: Vec<Position<V, LINES>>,
    /// For each bit, its candidate.
    owners: Box<[[[u16; 64]; LINE]; LINES]>,
}

impl<'a, V: Vector, const LINES: usize> Table<'a, V, LINES> {
    #[inline(always)]
    pub fn new(packing: &'a Packing<'a>) -> Self {
        let (layout, none) = (packing.layout, Bits::NONE);
        let (mut lows, mut flags, mut all) = (none, none, none);
        let whole = |choice: usize| {
            let field = &packing.fields[choice];
            (field.start / 64, u64::MAX >> (64 - field.len()) << (field.start % 64))
        };
        for (choice, field) in packing.fields.iter().enumerate() {
            if !field.is_empty() {
                lows.set(field.start);
                flags.set(field.end - 1);
                all.words_mut()[whole(choice).0] |= whole(choice).1;
            }
        }

        // Each candidate's own bits, and the fields that they are in.
        let mut own = vec![Position { left: none, open: none }; packing.candidates.len()];
        let mut owners = Box::new([[[0; 64]; LINE]; LINES]);
        let mut next_bits = Vec::from_iter(packing.fields.iter().map(|field| field.start));
        for (number, &(cell, value)) in packing.candidates.iter().enumerate() {
            let mut add_to = |choice: usize| {
                owners.as_flattened_mut().as_flattened_mut()[next_bits[choice]] = number as u16;
                own[number].left.set(next_bits[choice]);
                own[number].open.words_mut()[whole(choice).0] |= whole(choice).1;
                next_bits[choice] += 1;
            };
            add_to(cell.into());
            in_units(layout, cell.into(), value.into()).for_each(add_to);
        }

        // A candidate conflicts with the others in its fields.
        let mut conflicts = vec![none; own.len()];
        for field in &packing.fields {
            let (members, mut union) = (&owners.as_flattened().as_flattened()[field.clone()], none);
            for &member in members {
                union = union | own[usize::from(member)].left;
            }
            for &member in members {
                conflicts[usize::from(member)] = conflicts[usize::from(member)] | union;
            }
        }
        if !layout.has_only_units() {
            for (conflicts, &(cell, value)) in conflicts.iter_mut().zip(&packing.candidates) {
                let (same, cell) = (Candidates(1 << value), usize::from(cell));
                let peers = layout.peers_of(cell).iter().map(|&peer| (peer, same));
                let neighbours = layout.neighbours_of(cell).iter().map(|&at| (at, same.adjacent()));
                for (other, values) in peers.chain(neighbours) {
                    for value in ones((packing.cells[usize::from(other)] & values).0) {
                        *conflicts = *conflicts | own[packing.number(other.into(), value)].left;
                    }
                }
            }
        }

        let mut rows = own;
        for (row, &conflicts) in rows.iter_mut().zip(&conflicts) {
            *row = Position { left: row.left | !conflicts, open: !row.open };
        }
        Self { packing, lows, flags, start: Position { left: all, open: all }, rows, owners }
    }

    #[inline(always)]
    pub fn bits_of(&self, candidate: usize) -> Bits<V, LINES> {
        self.rows[candidate].left & !self.rows[candidate].open
    }

    #[inline(always)]
    pub fn place(&self, position: &mut Position<V, LINES>, candidate: usize) {
        let row = &self.rows[candidate];
        *position = Position { left: position.left & row.left, open: position.open & row.open };
    }

    #[inline(always)]
    pub fn remove(&self, position: &mut Position<V, LINES>, candidate: usize) {
        position.left = position.left & !self.bits_of(candidate);
    }

    /// Stops a candidate from counting as a single, without placing it.
    #[inline(always)]
    pub fn pass_over(&self, position: &mut Position<V, LINES>, candidate: usize) {
        position.open = position.open & self.rows[candidate].open;
    }

    /// The flags of the fields in which `bits` has a bit.
    #[inline(always)]
    pub fn occupied(&self, bits: Bits<V, LINES>) -> Bits<V, LINES> {
        (((bits | self.flags) - self.lows) | bits) & self.flags
    }

    /// The flags of the fields in which `bits` has more than two.
    #[inline(always)]
    pub fn wider_than_pairs(&self, mut bits: Bits<V, LINES>) -> Bits<V, LINES> {
        for _ in 0..2 {
            let empty = self.flags & !self.occupied(bits);
            bits = bits & ((bits | empty) - self.lows);
        }
        self.occupied(bits)
    }

    /// Whether a choice has no candidate.
    #[inline(always)]
    pub fn is_dead(&self, position: &Position<V, LINES>) -> bool {
        !((position.left - self.lows) & !position.left & self.flags).is_empty()
    }

    /// The flags of the open choices with one candidate, in a position that is not dead.
    #[inline(always)]
    pub fn singles(&self, position: &Position<V, LINES>) -> Bits<V, LINES> {
        let others = position.left & (position.left - self.lows);
        position.open & self.flags & !self.occupied(others)
    }

    /// A candidate that `bits` has in the first field that is flagged, if any is.
    #[inline(always)]
    pub fn first(&self, flagged: Bits<V, LINES>, bits: &Bits<V, LINES>) -> Option<usize> {
        let word = flagged.first_word()?;
        Some(self.under_flag(word, flagged.words()[word], bits))
    }

    /// The owner of the highest of `bits` in the lowest flagged field of one word.
    #[inline(always)]
    fn under_flag(&self, word: usize, flags: u64, bits: &Bits<V, LINES>) -> usize {
        let below = bits.words()[word] & (flags ^ flags.wrapping_sub(1));
        self.owners.as_flattened()[word][(63 ^ below.leading_zeros() as usize) % 64].into()
    }

    /// Places all the singles that there are now.
    #[inline(always)]
    pub fn round(&self, position: &mut Position<V, LINES>) -> Round {
        if self.is_dead(position) {
            return Round::Dead;
        }
        let (mut singles, before) = (self.singles(position), position.left);
        let mut round = Round::Stalled;
        for group in 0..LINES.div_ceil(LINE) {
            // One loop for both words and flags leaves one branch to mispredict.
            let mut words = singles.nonzero_words(group);
            while words != 0 {
                let word = 64 * group + words.trailing_zeros() as usize;
                let flags = &mut singles.words_mut()[word];
                self.place(position, self.under_flag(word, *flags, &before));
                *flags &= *flags - 1;
                words &= words - u64::from(*flags == 0);
                round = Round::Placed;
            }
        }
        round
    }

    /// The candidates of each cell that is still open.
    #[inline(always)]
    pub fn open_cells(&self, position: &Position<V, LINES>) -> Vec<Candidates> {
        let (packing, bits) = (self.packing, position.left & position.open);
        let of_cell = |(cell, held): (usize, &Candidates)| {
            let is_left = |value: &usize| bits.has(packing.bit_in_cell(cell, *value));
            Candidates(ones(held.0).filter(is_left).fold(0, |left, value| left | 1 << value))
        };
        packing.cells.iter().enumerate().map(of_cell).collect()
    }
}
