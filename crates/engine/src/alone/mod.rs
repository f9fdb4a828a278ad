//! One search on classic 9x9, in vector registers.
//!
//! A vector has a lane for each of the nine boxes, and a lane is a set of digits. So nine vectors
//! hold the grid: one for the top left cell of every box, and so on. Six more hold the digits of the
//! *mini-lines*, the rows and columns of a box.
//!
//! ```text
//!      the lanes of a vector            the vectors of a position
//!
//!       box 0  box 1  box 2             cells[0]  cells[1]  cells[2]    rows[0]
//!       box 3  box 4  box 5             cells[3]  cells[4]  cells[5]    rows[1]
//!       box 6  box 7  box 8             cells[6]  cells[7]  cells[8]    rows[2]
//!                                      columns[0] columns[1] columns[2]
//! ```
//!
//! A rule about one box is then plain logic on those vectors, and runs in all boxes at once. Only
//! the mini-lines ever look at another box, by a shuffle. A round of all the rules has no branch:
//!
//! ```text
//!     mini-lines -> mini-lines    locked candidates, between the boxes of a band or a stack
//!     mini-lines -> cells         hidden singles and hidden subsets
//!     cells -> mini-lines         naked singles and naked subsets
//! ```
//!
//! This file has the rules and the search. `branching` chooses a guess, `naked_pairs` is one more
//! rule for the time before the first guess, and `grids` converts puzzles and solutions.
//!
//! All is generic over [`Boxes`] and `#[inline(always)]`. It gets its instruction set by being
//! inlined into a [`pass!`]. A closure might not be inlined, so [`each!`] builds the arrays.

// Indices mirror the geometry, and iterator adaptors might not be inlined.
#![allow(clippy::needless_range_loop)]

mod branching;
mod grids;
mod naked_pairs;
mod narrow;

use model::BuiltInRule::RootNakedPairs;
use model::{Branch, Layout, Order, Outcome, Puzzle, Strategy};
use vector::{Backend, Boxes, Generic, Vector, any, each, pass};
use wide::u16x16;

pub use self::narrow::narrow;
use crate::plan::{Choice, Plan};
use crate::tally::{End, Limits, OnSolution, Tally};

const ALL_DIGITS: u16 = 0b1_1111_1111;
/// Nearly every position needs more rounds than these, which have no subsets and no checks, and so
/// cost half as much.
const QUICK_ROUNDS: usize = 2;

/// Three mini-lines that lie side by side in each box.
type Lines<V> = [V; 3];

#[derive(Clone, Copy)]
struct Position<V> {
    cells: [V; 9],
    /// A cell may still list a digit that its mini-row or its mini-column has lost.
    rows: Lines<V>,
    columns: Lines<V>,
}

/// What the rules make of a position.
#[derive(PartialEq)]
enum State {
    Open,
    Solved,
    Dead,
}

/// The other side of a guess, which waits for its turn. It is plain lanes, so that one buffer serves
/// every back end.
pub(crate) struct Waiting {
    position: Position<u16x16>,
    fixed_before: u64,
}

/// A search to be run on some back end.
pub(super) struct Search<'a, 'e> {
    pub puzzle: &'a Puzzle,
    pub plan: &'a Plan<'a>,
    pub limits: &'a Limits<'a>,
    pub on_solution: Option<OnSolution<'e>>,
    /// It gets all but a time and a note.
    pub outcome: &'a mut Outcome,
    /// A buffer.
    pub stack: &'a mut Vec<Waiting>,
}

/// Whether this engine can search `layout` with `strategy`.
pub(super) fn fits(strategy: &Strategy, layout: &Layout) -> bool {
    let methods = [Strategy::default().method, Strategy::default_without_pairs().method];
    layout.is_classic()
        && strategy.is_built_in()
        && methods.contains(&strategy.method)
        && strategy.order == Order::Smallest
}

impl Search<'_, '_> {
    pub fn run_on(self, backend: Backend) {
        vector::run(backend, self).expect("the route checked the back end");
    }
}

impl Generic for Search<'_, '_> {
    type Output = ();

    fn run<V: Vector>(self) {
        search::<V::Boxes>(self);
    }
}

/// Depth-first search with copy-on-guess.
fn search<V: Boxes>(search: Search<'_, '_>) {
    let Search { puzzle, plan, limits, mut on_solution, outcome, stack } = search;
    stack.clear();
    outcome.solution = None;
    pass!({
        let mut tally = Tally::default();
        let mut position = Position::<V>::of(puzzle);
        let mut fixed_before = puzzle.clue_count() as u64;

        let end = loop {
            match position.propagate() {
                State::Open => {
                    let is_open = each!(9, |cell| !position.cells[cell].without_lowest().is_zero());
                    let seeks_pairs =
                        tally.counters.guesses == 0 && plan.root_rules.has(RootNakedPairs);
                    if seeks_pairs && naked_pairs::apply(&mut position) {
                        continue;
                    }
                    let fixed = 81 - count_cells(is_open);
                    tally.counters.fills += fixed - fixed_before;
                    fixed_before = fixed;

                    if let Err(end) = tally.guess(stack.len() + 1, plan.patience, limits) {
                        break end;
                    }
                    let [first, second] = match plan.choice {
                        Choice::Named(Branch::Degree) => branching::on_cell(&position, is_open),
                        _ => branching::on_chute(&position, is_open),
                    };
                    stack.push(Waiting { position: second.cast(), fixed_before });
                    position = first;
                    continue;
                }
                State::Solved => {
                    tally.counters.fills += 81 - fixed_before;
                    let is_refused = position.report(&tally, outcome, &mut on_solution).is_break();
                    if !tally.solution(limits) {
                        break End::Finished;
                    } else if is_refused {
                        break End::GaveUp;
                    }
                }
                State::Dead => tally.dead_end(),
            }
            let Some(waiting) = stack.pop() else { break End::Finished };
            position = waiting.position.cast();
            fixed_before = waiting.fixed_before;
        };
        tally.record(end, limits, outcome);
    });
}

impl<V: Boxes> Position<V> {
    /// Applies the rules until they change nothing.
    #[inline(always)]
    fn propagate(&mut self) -> State {
        for _ in 0..QUICK_ROUNDS {
            let (rows, columns) = self.after_locked_candidates();
            self.narrow_cells(rows, columns, confined(rows), confined(columns));
            self.narrow_lines();
        }
        loop {
            let (rows, columns) = self.after_locked_candidates();
            let (row_only, column_only) = (confined(rows), confined(columns));
            let mut dead = (union(rows) & union(columns)) ^ V::splat(ALL_DIGITS);
            let before = sum(rows) + sum(columns);

            let rows = each!(3, |at| hidden_subset(rows[at], row_only[at], &mut dead));
            let columns = each!(3, |at| hidden_subset(columns[at], column_only[at], &mut dead));
            self.narrow_cells(rows, columns, row_only, column_only);
            let fixed = self.narrow_lines_by_subsets(&mut dead);
            // A digit that has one place and is not fixed shares its cell with another such digit.
            dead |= union(row_only) & union(column_only) & !fixed;

            if !dead.is_empty() {
                return State::Dead;
            }
            if (fixed ^ V::splat(ALL_DIGITS)).is_empty() {
                return if self.has_whole_lines() { State::Solved } else { State::Dead };
            }
            // The sets only shrink, so their sum says whether any did.
            if (before - sum(self.rows) - sum(self.columns)).is_empty() {
                return State::Open;
            }
        }
    }

    #[inline(always)]
    fn after_locked_candidates(&self) -> (Lines<V>, Lines<V>) {
        (locked_candidates(self.rows, Chute::Band), locked_candidates(self.columns, Chute::Stack))
    }

    /// Brings the cells into line with these mini-lines, and with the digits confined to each.
    #[inline(always)]
    fn narrow_cells(
        &mut self,
        rows: Lines<V>,
        columns: Lines<V>,
        row_only: Lines<V>,
        column_only: Lines<V>,
    ) {
        for cell in 0..9 {
            let (row, column) = (cell / 3, cell % 3);
            let hidden_single = row_only[row] & column_only[column];
            self.cells[cell] &=
                rows[row] & columns[column] & (hidden_single | hidden_single.is_zero());
        }
    }

    /// Works out the mini-lines from the cells. Each needs the digits of its fixed cells.
    #[inline(always)]
    fn narrow_lines(&mut self) {
        let (cells, singles) = (self.cells, self.singles());
        self.rows = without_needs(by_row(cells), by_row(singles));
        self.columns = without_needs(by_column(cells), by_column(singles));
    }

    /// The same with naked subsets. Returns the digits that are fixed.
    #[inline(always)]
    fn narrow_lines_by_subsets(&mut self, dead: &mut V) -> V {
        let (cells, singles) = (self.cells, self.singles());
        let mut least = cells[0];
        for cell in 1..9 {
            least = least.min(cells[cell]);
        }
        self.rows = naked_subsets(by_row(cells), by_row(singles), &mut least);
        self.columns = naked_subsets(by_column(cells), by_column(singles), &mut least);
        *dead |= least.is_zero();
        union(by_row(singles))
    }

    /// The digit of each fixed cell, and nothing for the others.
    #[inline(always)]
    fn singles(&self) -> [V; 9] {
        each!(9, |cell| self.cells[cell] & self.cells[cell].without_lowest().is_zero())
    }

    /// Whether every row and column of the grid has every digit.
    #[inline(always)]
    fn has_whole_lines(&self) -> bool {
        let lacking = any!(3, |line| {
            let in_row = union(Chute::Band.whole(self.rows[line]));
            let in_column = union(Chute::Stack.whole(self.columns[line]));
            (in_row & in_column) ^ V::splat(ALL_DIGITS)
        });
        lacking.is_empty()
    }
}

/// Three boxes in a line: a band has them side by side, and a stack one above another.
#[derive(Clone, Copy)]
enum Chute {
    Band,
    Stack,
}

impl Chute {
    /// What the two other boxes of the chute have in place of `own`.
    #[inline(always)]
    fn others<V: Boxes>(self, own: V) -> [V; 2] {
        match self {
            Self::Band => [own.next_in_band(), own.next_in_band().next_in_band()],
            Self::Stack => [own.next_in_stack(), own.next_in_stack().next_in_stack()],
        }
    }

    /// What all three boxes have.
    #[inline(always)]
    fn whole<V: Boxes>(self, own: V) -> [V; 3] {
        let [second, third] = self.others(own);
        [own, second, third]
    }
}

/// A digit takes one mini-line in each box of a chute, each on another line. So it keeps a mini-line
/// only if the two other boxes can share the two other lines between them.
#[inline(always)]
fn locked_candidates<V: Boxes>(lines: Lines<V>, chute: Chute) -> Lines<V> {
    let others = [chute.others(lines[0]), chute.others(lines[1]), chute.others(lines[2])];
    each!(3, |line| {
        let (second, third) = (others[(line + 1) % 3], others[(line + 2) % 3]);
        lines[line] & ((second[0] & third[1]) | (second[1] & third[0]))
    })
}

/// The digits that each mini-line has and the two beside it lack.
#[inline(always)]
fn confined<V: Boxes>(lines: Lines<V>) -> Lines<V> {
    without_needs(lines, lines)
}

/// Each mini-line without the digits that the two beside it need.
#[inline(always)]
fn without_needs<V: Boxes>(lines: Lines<V>, needed: Lines<V>) -> Lines<V> {
    each!(3, |line| lines[line] & !(needed[(line + 1) % 3] | needed[(line + 2) % 3]))
}

/// Three digits that are confined to a mini-line leave no room for others, and four are too many.
#[inline(always)]
fn hidden_subset<V: Boxes>(line: V, confined: V, dead: &mut V) -> V {
    let past_two = confined.without_lowest().without_lowest();
    *dead |= past_two.without_lowest();
    confined | (line & past_two.is_zero())
}

/// A mini-line needs the digits of its fixed cells, and all its digits if it has just three.
/// If it has fewer than three, `least` becomes zero.
#[inline(always)]
fn naked_subsets<V: Boxes>(lines: Lines<V>, singles: Lines<V>, least: &mut V) -> Lines<V> {
    let needed = each!(3, |line| {
        let past_two = lines[line].without_lowest().without_lowest();
        *least = least.min(past_two);
        singles[line] | (lines[line] & past_two.without_lowest().is_zero())
    });
    without_needs(lines, needed)
}

#[inline(always)]
fn by_row<V: Boxes>(cells: [V; 9]) -> Lines<V> {
    each!(3, |row| any!(3, |column| cells[3 * row + column]))
}

#[inline(always)]
fn by_column<V: Boxes>(cells: [V; 9]) -> Lines<V> {
    each!(3, |column| any!(3, |row| cells[3 * row + column]))
}

#[inline(always)]
fn union<V: Boxes>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
fn sum<V: Boxes>([a, b, c]: [V; 3]) -> V {
    a + b + c
}

/// How many cells of the grid have their mask set.
#[inline(always)]
fn count_cells<V: Boxes>(masks: [V; 9]) -> u64 {
    let mut count = V::none();
    for cell in 0..9 {
        // A mask that is set is minus one.
        count = count - masks[cell];
    }
    sum(Chute::Stack.whole(sum(Chute::Band.whole(count)))).get(0).into()
}
