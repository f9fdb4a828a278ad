//! Singles, locked candidates and locked subsets with one puzzle in each *bit*.
//!
//! Each of the 729 candidates gets a whole vector, its *plane*, so a round needs no shifts and
//! costs several times less per puzzle than in `lanes`, which explains the method. But a round
//! costs the same however few puzzles are busy, and the positions must be transposed in and out.
//!
//! The slot `group * LANES + lane` is bit `group` of lane `lane`.

use super::board::{store_words, words_of};
use super::count::{Count, Seen};
use super::position::{Position, WORDS, bit_of};
use super::vector::{MAX_LANES, Vector, nine, three};
use super::{Slot, Verdicts};
use crate::model::ones;

/// The slots that share a lane.
pub(super) const GROUPS: usize = 32;

/// The shares of puzzles still changing at which locked subsets join the rounds, and at which the
/// rounds stop. They affect speed alone: a puzzle that is cut short goes on in the next step.
const SUBSETS_FROM_PERCENT: u32 = 50;
const STOP_AT_PERCENT: u32 = 40;

/// A set of slots, laid out like a plane.
pub(super) type SlotSet = [u32; MAX_LANES];

pub(super) struct Planes<V> {
    /// By a position's word, then by that word's bit. The odd length spreads them over the cache.
    candidates: [[V; GROUPS + 1]; WORDS],
    /// By band and cell: it has two candidates or more.
    open: [[V; 27]; 3],
    /// By word and row: the digit has two places or more.
    spread: [[V; 3]; WORDS],
    /// By word and column: the digit has a place in that mini-column.
    mini_columns: [[V; 9]; WORDS],
    /// The puzzles that the last round may have changed.
    changing: V,
    dead: V,
}

impl<V: Vector> Planes<V> {
    pub fn new() -> Box<Self> {
        let zero = V::zero();
        Box::new(Self {
            candidates: [[zero; GROUPS + 1]; WORDS],
            open: [[zero; 27]; 3],
            spread: [[zero; 3]; WORDS],
            mini_columns: [[zero; 9]; WORDS],
            changing: zero,
            dead: zero,
        })
    }

    /// Applies rounds to every slot, until most of the `busy` ones have stopped changing.
    #[inline(always)]
    pub fn propagate(
        &mut self,
        tops: &mut [Position],
        busy: &SlotSet,
        locked_subsets: bool,
        verdicts: &mut Verdicts,
    ) {
        let busy = V::load(busy);
        V::with_features(
            #[inline(always)]
            || self.slice(tops),
        );
        // Subsets seldom fire, so they join in only when the other rules are nearly done.
        let share = |percent| size(busy) * percent / 100;
        let (early, late) = (share(SUBSETS_FROM_PERCENT), share(STOP_AT_PERCENT));
        self.rounds::<false>(busy, if locked_subsets { early } else { late });
        if locked_subsets {
            self.rounds::<true>(busy, late);
        }
        V::with_features(
            #[inline(always)]
            || self.unslice(tops),
        );

        let mut open = V::zero();
        for &cell in self.open.as_flattened() {
            open = open | cell;
        }
        let still = busy & !self.dead & !self.changing;
        list::<V>(&(busy & self.dead).to_words(), &mut verdicts.dead);
        list::<V>(&(still & !open).to_words(), &mut verdicts.solved);
        list::<V>(&(still & open).to_words(), &mut verdicts.stalled);
    }

    #[inline(always)]
    fn slice(&mut self, tops: &[Position]) {
        for (group, positions) in tops[..GROUPS * V::LANES].chunks_exact(V::LANES).enumerate() {
            let words = words_of::<V>(
                #[inline(always)]
                |lane| &positions[lane],
            );
            for word in 0..WORDS {
                self.candidates[word][group] = words[word];
            }
        }
        for word in &mut self.candidates {
            transpose_bits(word);
        }
        // Until a round has seen a band, these must rule out nothing.
        self.spread = [[V::splat(!0); 3]; WORDS];
        self.mini_columns = [[V::splat(!0); 9]; WORDS];
        self.dead = V::zero();
    }

    #[inline(always)]
    fn unslice(&mut self, tops: &mut [Position]) {
        for word in &mut self.candidates {
            transpose_bits(word);
        }
        for (group, positions) in tops[..GROUPS * V::LANES].chunks_exact_mut(V::LANES).enumerate() {
            store_words(
                #[inline(always)]
                |word| self.candidates[word][group],
                positions,
                #[inline(always)]
                |lane| lane,
            );
        }
    }

    /// Runs rounds until no more than `tolerated` of the busy puzzles are still changing.
    #[inline(always)]
    fn rounds<const SUBSETS: bool>(&mut self, busy: V, tolerated: u32) {
        loop {
            V::with_features(
                #[inline(always)]
                || {
                    self.changing = V::zero();
                    // A band's planes fit the first-level cache, and each band builds on the last.
                    for band in 0..3 {
                        self.claim(band);
                        let full = if SUBSETS { Some(self.full_mini_lines(band)) } else { None };
                        for digit in 0..9 {
                            self.confine(band, digit, full.as_ref());
                        }
                    }
                },
            );
            if size(busy & self.changing & !self.dead) <= tolerated {
                return;
            }
        }
    }

    /// A digit with one place in a row claims that cell.
    #[inline(always)]
    fn claim(&mut self, band: usize) {
        let (mut changing, mut dead) = (self.changing, self.dead);
        for row in 0..3 {
            let spread = nine!(|digit| self.spread[9 * band + digit][row]);
            for column in 0..9 {
                let (cell, bit) = (9 * row + column, bit_of(9 * row) + column);
                let before = nine!(|digit| self.candidates[9 * band + digit][bit]);
                let mut claimed = V::zero();
                for digit in 0..9 {
                    claimed = claimed | (before[digit] & !spread[digit]);
                }
                let after = nine!(|digit| before[digit] & !(claimed & spread[digit]));
                for digit in 0..9 {
                    self.candidates[9 * band + digit][bit] = after[digit];
                }
                let seen = Seen::among_nine(&after);
                changing = changing | (claimed & self.open[band][cell]);
                dead = dead | !seen.once | (claimed & seen.twice);
                self.open[band][cell] = seen.twice;
            }
        }
        (self.changing, self.dead) = (changing, dead);
    }

    #[inline(always)]
    fn full_mini_lines(&mut self, band: usize) -> Full<V> {
        let (words, mini_columns) =
            (&self.candidates[9 * band..][..9], &self.mini_columns[9 * band..][..9]);
        let (mut rows, mut columns) = ([V::zero(); 9], [V::zero(); 9]);
        let mut enough = V::splat(!0);
        for line in 0..9 {
            let first = bit_of(3 * line);
            let in_row = Count::of(&nine!(|digit| any(three!(|i| words[digit][first + i]))));
            let in_column = Count::of(&nine!(|digit| mini_columns[digit][line]));
            enough = enough & in_row.at_least_three() & in_column.at_least_three();
            (rows[line], columns[line]) = (!in_row.at_least_four(), !in_column.at_least_four());
        }
        self.dead = self.dead | !enough;
        Full { rows, columns }
    }

    /// All that concerns one digit in one band. It leaves the rest of a row where it is fixed, the
    /// columns that the other bands need, and the mini-rows that it cannot take.
    #[inline(always)]
    fn confine(&mut self, band: usize, digit: usize, full: Option<&Full<V>>) {
        let word = 9 * band + digit;
        let (mut changing, mut dead) = (self.changing, self.dead);
        let [own, next, last] = three!(|i| &self.mini_columns[9 * ((band + i) % 3) + digit]);
        let allowed = three!(|stack| {
            let [own, next, last] = [part(own, stack), part(next, stack), part(last, stack)];
            let mut allowed = diagonals(next, last);
            if let Some(full) = full {
                allowed = unless_held_beside(allowed, own, part(&full.columns, stack));
            }
            for column in 0..3 {
                changing = changing | (own[column] & !allowed[column]);
            }
            allowed
        });

        let (places, open) = (&mut self.candidates[word], &self.open[band]);
        let mut is_fixed = [V::zero(); 3];
        let rows = three!(|row| {
            let cells = nine!(|column| places[bit_of(9 * row) + column]);
            for column in 0..9 {
                is_fixed[row] = is_fixed[row] | (cells[column] & !open[9 * row + column]);
            }
            changing = changing | (is_fixed[row] & self.spread[word][row]);
            nine!(|at| cells[at] & allowed[at / 3][at % 3] & !(is_fixed[row] & open[9 * row + at]))
        });

        let before = three!(|row| three!(|stack| any(part(&rows[row], stack))));
        let mut minis = before;
        if let Some(full) = full {
            minis =
                three!(|row| unless_held_beside(before[row], before[row], part(&full.rows, row)));
        }
        let mut mini_columns = [V::zero(); 9];
        for row in 0..3 {
            let mut allowed = diagonals(minis[(row + 1) % 3], minis[(row + 2) % 3]);
            for stack in 0..3 {
                if full.is_some() {
                    allowed[stack] = allowed[stack] & minis[row][stack];
                }
                changing = changing | (before[row][stack] & !allowed[stack]);
            }
            let cells = nine!(|column| rows[row][column] & allowed[column / 3]);
            places[bit_of(9 * row)..][..9].copy_from_slice(&cells);
            mini_columns = nine!(|column| mini_columns[column] | cells[column]);
            let seen = Seen::among_nine(&cells);
            self.spread[word][row] = seen.twice;
            // Only fixed cells are left in a row that has one, so two places are a clash.
            dead = dead | !seen.once | (seen.twice & is_fixed[row]);
        }
        self.mini_columns[word] = mini_columns;
        (self.changing, self.dead) = (changing, dead);
    }
}

/// The mini-lines of one band that hold just three digits.
struct Full<V> {
    /// By row, then by box.
    rows: [V; 9],
    columns: [V; 9],
}

#[inline(always)]
fn any<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
fn part<V: Vector>(nine: &[V; 9], third: usize) -> [V; 3] {
    three!(|i| nine[3 * third + i])
}

/// Given two rows of a 3x3 matrix, the entries of the other whose minor has a diagonal.
#[inline(always)]
fn diagonals<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    three!(|i| (a[(i + 1) % 3] & b[(i + 2) % 3]) | (a[(i + 2) % 3] & b[(i + 1) % 3]))
}

/// A full mini-line that has the digit must use it, which rules out the two others in its unit.
/// Locked candidates then do the rest.
#[inline(always)]
fn unless_held_beside<V: Vector>(allowed: [V; 3], minis: [V; 3], full: [V; 3]) -> [V; 3] {
    let held = three!(|i| minis[i] & full[i]);
    three!(|i| allowed[i] & !(held[(i + 1) % 3] | held[(i + 2) % 3]))
}

/// In every lane, transposes the 32x32 matrix of bits that the first 32 vectors form.
///
/// Five rounds of block swaps do it. Two sweeps keep each round's operands in registers.
#[inline(always)]
fn transpose_bits<V: Vector>(rows: &mut [V; GROUPS + 1]) {
    for eight in rows.chunks_exact_mut(8) {
        let mut block = [V::zero(); 8];
        block.copy_from_slice(eight);
        swap_blocks(&mut block, 1, 1);
        swap_blocks(&mut block, 2, 2);
        swap_blocks(&mut block, 4, 4);
        eight.copy_from_slice(&block);
    }
    for first in 0..8 {
        let mut block = [rows[first], rows[first + 8], rows[first + 16], rows[first + 24]];
        swap_blocks(&mut block, 1, 8);
        swap_blocks(&mut block, 2, 16);
        [rows[first], rows[first + 8], rows[first + 16], rows[first + 24]] = block;
    }
}

#[inline(always)]
fn swap_blocks<V: Vector, const N: usize>(rows: &mut [V; N], apart: usize, width: u32) {
    for first in 0..N {
        if first & apart == 0 {
            [rows[first], rows[first + apart]] =
                V::swap_halves(rows[first], rows[first + apart], width);
        }
    }
}

#[inline(always)]
fn size<V: Vector>(puzzles: V) -> u32 {
    puzzles.count_ones().to_words().iter().sum()
}

/// Appends the slots of a set.
#[inline(always)]
pub(super) fn list<V: Vector>(set: &SlotSet, slots: &mut Vec<Slot>) {
    for lane in 0..V::LANES {
        slots.extend(ones(set[lane].into()).map(|group| (group * V::LANES + lane) as Slot));
    }
}
