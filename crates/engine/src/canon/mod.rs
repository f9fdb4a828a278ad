//! The canonical form of a classic 9x9 puzzle.
//!
//! The form is built a row at a time, keeping every arrangement that ties for smallest so far.
//! Sparse puzzles would tie in thousands of ways, so columns that are alike so far, and stacks
//! that are all blank, are left unordered until a row tells them apart.

mod arrangement;
mod full_rows;

use model::{Error, Puzzle, Result};

use self::arrangement::{Arrangement, Rows, Stack};

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
/// The orders that move only the first so many of three.
const ORDERS_OF_FIRST: [&[[usize; 3]]; 4] =
    [&[ORDERS[0]], &[ORDERS[0]], &[ORDERS[0], ORDERS[2]], &ORDERS];

/// The smallest equivalent puzzle in reading order, with blanks before digits (*minlex*).
///
/// Two puzzles are equivalent if one becomes the other by relabelling digits, transposing, and
/// reordering bands, stacks, and the lines within them. The number of solutions plays no part.
///
/// ```
/// # mod ninefold { pub use model::*; pub use ninefold_engine::*; }
/// let puzzle = format!("7{}", ".".repeat(80)).parse()?;
/// assert_eq!(ninefold::canon(&puzzle)?.to_string(), format!("{}1", ".".repeat(80)));
/// # Ok::<(), ninefold::Error>(())
/// ```
///
/// # Errors
/// Unless it is a classic 9x9 puzzle of plain clues.
pub fn canon(puzzle: &Puzzle) -> Result<Puzzle> {
    let clues = puzzle.as_classic().filter(|_| !puzzle.has_pencilmarks());
    let clues = clues.ok_or_else(|| {
        Error::invalid("only a classic 9x9 puzzle of plain clues has a canonical form")
    })?;
    let views: [Rows; 2] = [(9, 1), (1, 9)].map(|(down, across)| {
        std::array::from_fn(|row| std::array::from_fn(|column| clues[row * down + column * across]))
    });

    let mut form = [0; 81];
    let (mut ties, done) = match full_rows::first_two(&views, &mut form) {
        Some(ties) => (ties, 2),
        None => (vec![Arrangement::new(0), Arrangement::new(1)], 0),
    };
    let mut contenders = Vec::with_capacity(32);
    let mut next = NextRow { smallest: [u16::MAX; 3], ties: Vec::with_capacity(32) };
    for cells in form.chunks_exact_mut(9).skip(done) {
        next.smallest = [u16::MAX; 3];
        // Most rows are ruled out by where their first digit must stand, which is quick to find.
        let mut most_blanks = 0;
        for arrangement in &ties {
            for row in arrangement.possible_rows() {
                let digits = &views[usize::from(arrangement.view)][row];
                let blanks = arrangement.leading_blanks(digits);
                if blanks > most_blanks {
                    contenders.clear();
                    most_blanks = blanks;
                }
                if blanks == most_blanks {
                    contenders.push((
                        Arrangement { rows: arrangement.rows | 1 << row, ..*arrangement },
                        digits,
                    ));
                }
            }
        }
        contenders.drain(..).for_each(|(longer, digits)| next.extend(longer, digits, 0));
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = (next.smallest[column / 3] >> (8 - 4 * (column % 3)) & 15) as u8;
        }
        std::mem::swap(&mut ties, &mut next.ties);
        // Only the set of rows taken matters from here on, not their order.
        if ties.len() > 8 {
            ties.sort_unstable();
            ties.dedup();
        }
    }
    Ok(Puzzle::classic(form))
}

/// The search for the smallest next row.
struct NextRow {
    /// Its three stacks so far, each as three labels of four bits.
    smallest: [u16; 3],
    ties: Vec<Arrangement>,
}

impl NextRow {
    /// Tries each way to fill the stacks from `place` on with the digits of `row`.
    fn extend(&mut self, arrangement: Arrangement, row: &[u8; 9], place: usize) {
        if place == 3 {
            return self.ties.push(arrangement);
        }
        let digit = |column: u8| row[usize::from(column)];
        // Stacks that are blank so far come first, and any of them may take this place.
        let choices =
            arrangement.stacks[place..].iter().take_while(|stack| stack.is_blank).count().max(1);
        let stays_blank = |&choice: &usize| {
            arrangement.stacks[choice].columns.iter().all(|&column| digit(column) == 0)
        };
        let forced = (place..place + choices).find(stays_blank);
        for choice in forced.map_or(place..place + choices, |choice| choice..choice + 1) {
            let stack = arrangement.stacks[choice];
            let alike = &stack.columns[..usize::from(stack.alike)];
            let stay_alike = alike.iter().all(|&column| digit(column) == digit(alike[0]));
            for order in ORDERS_OF_FIRST[if stay_alike { 0 } else { usize::from(stack.alike) }] {
                let columns = order.map(|index| stack.columns[index]);
                let digits = columns.map(digit);
                // Columns that stay blank go first, and of their orders one stands for all.
                let unordered = &digits[..alike.len()];
                let blank = unordered.iter().take_while(|&&digit| digit == 0).count();
                if unordered[blank..].contains(&0) || !order[..blank].is_sorted() {
                    continue;
                }
                let mut longer = arrangement;
                let key = digits.iter().fold(0, |key, &digit| key << 4 | longer.label(digit));
                if key > self.smallest[place] {
                    continue;
                } else if key < self.smallest[place] {
                    self.smallest[place] = key;
                    self.smallest[place + 1..].fill(u16::MAX);
                    self.ties.clear();
                }
                longer.stacks[choice] = longer.stacks[place];
                longer.stacks[place] = Stack {
                    columns,
                    alike: if stay_alike { stack.alike } else { blank as u8 },
                    is_blank: stack.is_blank && blank == 3,
                };
                self.extend(longer, row, place + 1);
            }
        }
    }
}
