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
const SUBSETS_FROM_PERCENT: u32 = 70;
const STOP_AT_PERCENT: u32 = 35;

/// A set of slots, laid out like a plane.
pub(super) type SlotSet = [u32; MAX_LANES];

type Matrix<V> = [[V; 3]; 3];

pub(super) struct Planes<V> {
    /// By a position's word, then by that word's bit. The odd length spreads them over the cache.
    candidates: [[V; GROUPS + 1]; WORDS],
    /// By band and cell: it has two candidates or more.
    open: [[V; 27]; 3],
    /// By word and row: the digit has two places or more.
    spread: [[V; 3]; WORDS],
    /// By band, row and box: the mini-row holds just three digits.
    full_rows: [Matrix<V>; 3],
    /// By stack, band and column: the same for mini-columns.
    full_columns: [Matrix<V>; 3],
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
            full_rows: [[[zero; 3]; 3]; 3],
            full_columns: [[[zero; 3]; 3]; 3],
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
        for band in 0..3 {
            for cell in 0..27 {
                self.open[band][cell] = Seen::among_nine(&self.cell(band, cell)).twice;
            }
        }
        self.spread = [[V::splat(!0); 3]; WORDS];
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
                    if SUBSETS {
                        self.find_full_mini_lines();
                    }
                    for digit in 0..9 {
                        self.confine::<SUBSETS>(digit);
                    }
                    self.claim();
                },
            );
            if size(busy & self.changing & !self.dead) <= tolerated {
                return;
            }
        }
    }

    #[inline(always)]
    fn cell(&self, band: usize, cell: usize) -> [V; 9] {
        nine!(|digit| self.candidates[9 * band + digit][bit_of(cell)])
    }

    #[inline(always)]
    fn find_full_mini_lines(&mut self) {
        let mut enough = V::splat(!0);
        for band in 0..3 {
            for stack in 0..3 {
                let words = &self.candidates[9 * band..][..9];
                let corner = 3 * stack;
                for line in 0..3 {
                    let row = three!(|i| corner + bit_of(9 * line + i));
                    let column = three!(|i| corner + bit_of(9 * i) + line);
                    let [in_row, in_column] = [digits_in(words, row), digits_in(words, column)];
                    enough = enough & in_row.at_least_three() & in_column.at_least_three();
                    self.full_rows[band][line][stack] = !in_row.at_least_four();
                    self.full_columns[stack][band][line] = !in_column.at_least_four();
                }
            }
        }
        self.dead = self.dead | !enough;
    }

    /// Everything that concerns one digit alone: it leaves the rest of a row where it is fixed,
    /// and the mini-lines that it cannot take.
    #[inline(always)]
    fn confine<const SUBSETS: bool>(&mut self, digit: usize) {
        let (mut changing, mut dead) = (self.changing, self.dead);
        let mut mini_columns = [[[V::zero(); 3]; 3]; 3];
        let mut is_fixed = [[V::zero(); 3]; 3];

        for band in 0..3 {
            let (places, open) = (&mut self.candidates[9 * band + digit], &self.open[band]);
            let rows = three!(|row| {
                let mut fixed = V::zero();
                for cell in 9 * row..9 * row + 9 {
                    fixed = fixed | (places[bit_of(cell)] & !open[cell]);
                }
                is_fixed[band][row] = fixed;
                changing = changing | (fixed & self.spread[9 * band + digit][row]);
                nine!(|column| places[bit_of(9 * row) + column] & !(fixed & open[9 * row + column]))
            });
            let mini_rows = three!(|row| three!(|stack| any(three!(|i| rows[row][3 * stack + i]))));
            let allowed = survivors::<V, SUBSETS>(&mini_rows, &self.full_rows[band], &mut changing);
            for column in 0..9 {
                let cells = three!(|row| rows[row][column] & allowed[row][column / 3]);
                for row in 0..3 {
                    places[bit_of(9 * row) + column] = cells[row];
                }
                mini_columns[column / 3][band][column % 3] = any(cells);
            }
        }

        let allowed = three!(|stack| {
            survivors::<V, SUBSETS>(&mini_columns[stack], &self.full_columns[stack], &mut changing)
        });
        for band in 0..3 {
            for row in 0..3 {
                let places = &mut self.candidates[9 * band + digit][bit_of(9 * row)..][..9];
                let cells = nine!(|column| places[column] & allowed[column / 3][band][column % 3]);
                places.copy_from_slice(&cells);
                let seen = Seen::among_nine(&cells);
                self.spread[9 * band + digit][row] = seen.twice;
                // Only fixed cells are left in a row that has one, so two places are a clash.
                dead = dead | !seen.once | (seen.twice & is_fixed[band][row]);
            }
        }
        (self.changing, self.dead) = (changing, dead);
    }

    /// A digit with one place in a row claims that cell.
    #[inline(always)]
    fn claim(&mut self) {
        let (mut changing, mut dead) = (self.changing, self.dead);
        for band in 0..3 {
            for row in 0..3 {
                let spread = nine!(|digit| self.spread[9 * band + digit][row]);
                for cell in 9 * row..9 * row + 9 {
                    let before = self.cell(band, cell);
                    let mut claimed = V::zero();
                    for digit in 0..9 {
                        claimed = claimed | (before[digit] & !spread[digit]);
                    }
                    let after = nine!(|digit| before[digit] & !(claimed & spread[digit]));
                    for digit in 0..9 {
                        self.candidates[9 * band + digit][bit_of(cell)] = after[digit];
                    }
                    let seen = Seen::among_nine(&after);
                    changing = changing | (claimed & self.open[band][cell]);
                    dead = dead | !seen.once | (claimed & seen.twice);
                    self.open[band][cell] = seen.twice;
                }
            }
        }
        (self.changing, self.dead) = (changing, dead);
    }
}

#[inline(always)]
fn any<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// How many digits three cells of a band hold between them.
#[inline(always)]
fn digits_in<V: Vector>(words: &[[V; GROUPS + 1]], bits: [usize; 3]) -> Count<V> {
    Count::of(&nine!(|digit| any(three!(|i| words[digit][bits[i]]))))
}

/// The mini-lines of one matrix that a digit can still take.
#[inline(always)]
fn survivors<V: Vector, const SUBSETS: bool>(
    minis: &Matrix<V>,
    full: &Matrix<V>,
    changing: &mut V,
) -> Matrix<V> {
    // A full mini-line that has the digit must use it, which rules out the others in its line.
    let mut left = *minis;
    if SUBSETS {
        for row in 0..3 {
            let held = three!(|column| minis[row][column] & full[row][column]);
            left[row] = three!(|at| minis[row][at] & !(held[(at + 1) % 3] | held[(at + 2) % 3]));
        }
    }
    three!(|row| three!(|column| {
        let (below, above) = (&left[(row + 1) % 3], &left[(row + 2) % 3]);
        let (right, further) = ((column + 1) % 3, (column + 2) % 3);
        let mut allowed = (below[right] & above[further]) | (below[further] & above[right]);
        if SUBSETS {
            allowed = allowed & left[row][column];
        }
        *changing = *changing | (minis[row][column] & !allowed);
        allowed
    }))
}

/// In every lane, transposes the 32x32 matrix of bits that the first 32 vectors form.
///
/// Five rounds of block swaps do it. Two sweeps keep each round's operands in registers.
#[inline(always)]
fn transpose_bits<V: Vector>(rows: &mut [V; GROUPS + 1]) {
    for eight in rows.chunks_exact_mut(8) {
        let mut block = [V::zero(); 8];
        block.copy_from_slice(eight);
        swap_blocks(&mut block, 1, 1, 0x5555_5555);
        swap_blocks(&mut block, 2, 2, 0x3333_3333);
        swap_blocks(&mut block, 4, 4, 0x0f0f_0f0f);
        eight.copy_from_slice(&block);
    }
    for first in 0..8 {
        let mut block = [rows[first], rows[first + 8], rows[first + 16], rows[first + 24]];
        swap_blocks(&mut block, 1, 8, 0x00ff_00ff);
        swap_blocks(&mut block, 2, 16, 0x0000_ffff);
        [rows[first], rows[first + 8], rows[first + 16], rows[first + 24]] = block;
    }
}

/// Between rows `apart` from each other, swaps the high `width` bits of each block of the first
/// with the `low` bits of the second.
#[inline(always)]
fn swap_blocks<V: Vector, const N: usize>(rows: &mut [V; N], apart: usize, width: u32, low: u32) {
    for first in 0..N {
        if first & apart == 0 {
            let (a, b, low) = (rows[first], rows[first + apart], V::splat(low));
            rows[first] = low.blend(a, b << width);
            rows[first + apart] = low.blend(a >> width, b);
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
