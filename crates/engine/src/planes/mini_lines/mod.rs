//! The one special case: singles and the three locked rules on plain 9x9 and 16x16, a box at a time.
//!
//! A *mini-line* is where a row or a column crosses a box. These rules only ever take a digit out
//! of a whole mini-line, or out of a cell that another digit claims. So they keep a plane for each
//! digit of each mini-line, and only read the cells' planes. A digit is a candidate in a cell if
//!
//! ```text
//!               columns[0]  [1]  [2]
//!     rows[0]        .       .    .       the cell's own plane has it,
//!     rows[1]        .       x    .       its mini-row and its mini-column have it,
//!     rows[2]        .       .    .       and no other digit has its only place there.
//! ```
//!
//! `round` applies the rules, with the help of `chute` and `subsets`. `short_round` is a cheaper one.
//! Boxes are `B` cells wide, and there are `N` digits, which is `B * B`.

mod chute;
mod lines;
mod round;
mod short_round;
mod subsets;

pub(super) use self::lines::{BoxLines, ClassicLines, MiniLines};
