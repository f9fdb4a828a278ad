//! The first two rows of a full grid's form.
//!
//! Every row of a solution becomes `123456789` in each of 1,296 orders of the columns, so the first
//! row decides nothing. The second does: under the first row's labels, each of its cells names the
//! place of a column. Giving each such column the earliest free place leaves few choices.

use super::arrangement::{Arrangement, Rows, Stack};

const FREE: u8 = u8::MAX;

/// An order of columns in the making.
#[derive(Clone, Copy)]
struct Order {
    column_at: [u8; 9],
    place_of: [u8; 9],
    /// Where each stack went, and how many have a place.
    place_of_stack: [u8; 3],
    stacks_placed: u8,
}

impl Order {
    /// The earliest place that `column` can take.
    fn first_place(&self, column: u8) -> u8 {
        let stack = self.place_of_stack[usize::from(column / 3)].min(self.stacks_placed);
        let is_free = |place: &u8| self.column_at[usize::from(*place)] == FREE;
        let free = || {
            (3 * stack..3 * stack + 3).find(is_free).expect("a stack has a place for each column")
        };
        Some(self.place_of[usize::from(column)]).filter(|&place| place != FREE).unwrap_or_else(free)
    }

    fn put(&mut self, column: u8) -> u8 {
        let place = self.first_place(column);
        (self.column_at[usize::from(place)], self.place_of[usize::from(column)]) = (column, place);
        self.place_of_stack[usize::from(column / 3)] = place / 3;
        self.stacks_placed = self.stacks_placed.max(place / 3 + 1);
        place
    }
}

struct Search {
    /// The smallest second row so far, as places.
    smallest: [u8; 9],
    ties: Vec<Arrangement>,
}

/// Writes the first two rows of `form`, and returns the arrangements that give them. `None` unless
/// every row and column has all nine digits.
pub(super) fn first_two(views: &[Rows; 2], form: &mut [u8; 81]) -> Option<Vec<Arrangement>> {
    let has_all =
        |row: &[u8; 9]| row.iter().fold(0, |digits, digit| digits | 1 << digit) == 0b11_1111_1110;
    if !views.iter().flatten().all(has_all) {
        return None;
    }
    let mut search = Search { smallest: [FREE; 9], ties: Vec::new() };
    for (view, rows) in (0..).zip(views) {
        for (first, step) in (0..9).flat_map(|first| [(first, 1), (first, 2)]) {
            let second = first / 3 * 3 + (first + step) % 3;
            let mut column_of = [0; 10];
            (0..)
                .zip(rows[first])
                .for_each(|(column, digit)| column_of[usize::from(digit)] = column);
            let start = Arrangement {
                rows: 1 << first | 1 << second,
                labels_used: 9,
                ..Arrangement::new(view)
            };
            let order = Order {
                column_at: [FREE; 9],
                place_of: [FREE; 9],
                place_of_stack: [FREE; 3],
                stacks_placed: 0,
            };
            search.extend(
                order,
                0,
                &rows[second].map(|digit| column_of[usize::from(digit)]),
                &column_of,
                start,
            );
        }
    }
    let rows = (0..9).chain(search.smallest);
    form.iter_mut().zip(rows).for_each(|(cell, place)| *cell = place + 1);
    Some(search.ties)
}

impl Search {
    /// `named` has, for each column, the one in which the first row has its second row's digit.
    fn extend(
        &mut self,
        order: Order,
        place: usize,
        named: &[u8; 9],
        column_of: &[u8; 10],
        start: Arrangement,
    ) {
        if place == 9 {
            let stack = |first: usize| Stack {
                columns: [0, 1, 2].map(|at| order.column_at[first + at]),
                alike: 0,
                is_blank: false,
            };
            let mut labels = column_of.map(|column| order.place_of[usize::from(column)] + 1);
            labels[0] = 0;
            return self.ties.push(Arrangement { stacks: [0, 3, 6].map(stack), labels, ..start });
        }
        let taken = order.column_at[place];
        for column in if taken == FREE { 0..9 } else { taken..taken + 1 } {
            if usize::from(order.first_place(column)) != place {
                continue;
            }
            let mut longer = order;
            longer.put(column);
            let cell = longer.put(named[usize::from(column)]);
            if cell < self.smallest[place] {
                self.smallest[place] = cell;
                self.smallest[place + 1..].fill(FREE);
                self.ties.clear();
            }
            if cell == self.smallest[place] {
                self.extend(longer, place + 1, named, column_of, start);
            }
        }
    }
}
