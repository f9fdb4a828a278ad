//! The two branchings of `default`. `general` states them plainly, and these must agree with it.
//!
//! Every lane ranks its own best guess as a number, with the order for ties in the low bits. The lane
//! with the largest number then makes the guess, so nothing leaves the vector registers.

use vector::{Boxes, any, each};

use super::{Chute, Lines, Position, union};

/// `tuned`: the two sides of a guess that settles a digit in a band or a stack.
#[inline(always)]
pub(super) fn on_chute<V: Boxes>(position: &Position<V>, is_open: [V; 9]) -> [Position<V>; 2] {
    let Position { rows, columns, .. } = *position;
    let transposed = each!(9, |cell| is_open[cell % 3 * 3 + cell / 3]);
    let in_band = best_digit(Chute::Band, rows, columns, is_open);
    let in_stack = best_digit(Chute::Stack, columns, rows, transposed);
    let best = largest(in_band.rank.max(in_stack.rank));
    let rows = split(rows, in_band.digit & in_band.rank.equals(best));
    let columns = split(columns, in_stack.digit & in_stack.rank.equals(best));
    [
        Position { rows: rows[0], columns: columns[0], ..*position },
        Position { rows: rows[1], columns: columns[1], ..*position },
    ]
}

/// The best digit of each box's chute, and its rank if the box has several mini-lines for it.
struct Choice<V> {
    digit: V,
    rank: V,
}

/// `is_open` goes by line, and then by crossing line.
#[inline(always)]
fn best_digit<V: Boxes>(
    chute: Chute,
    lines: Lines<V>,
    crossing: Lines<V>,
    is_open: [V; 9],
) -> Choice<V> {
    let undecided = add(lines)[1];
    let at_stake = each!(3, |at| {
        let [a, b, c] = each!(3, |line| lines[line] & is_open[3 * line + at]);
        undecided & crossing[at] & (a ^ b ^ c) & !(a & b)
    });
    // Each crossing line at stake scores 2, or 3 if the digit has no more than two of them.
    let [one, two] = add(at_stake);
    let is_narrow = !(crossing[0] & crossing[1] & crossing[2]);
    let score = sum_over(chute, [one & is_narrow, one | (two & is_narrow), two]);
    let has_two_arrangements = !union(chute.whole(lines[0] & lines[1] & lines[2]));

    // From the highest bit down, keep the digits that have that bit, if any do.
    let mut digits = union(chute.whole(undecided));
    let mut rank = V::splat(1);
    for bit in [has_two_arrangements, score[4], score[3], score[2], score[1], score[0]] {
        let none_has_it = (digits & bit).is_zero();
        digits &= bit | none_has_it;
        rank = rank + rank + V::splat(1) + none_has_it;
    }
    let digit = digits ^ digits.without_lowest();
    let precedence = match chute {
        Chute::Band => [17, 16, 15, 14, 13, 12, 11, 10, 9],
        Chute::Stack => [8, 5, 2, 7, 4, 1, 6, 3, 0],
    };
    let rank = (rank << 5) | V::new(precedence);
    Choice { digit, rank: rank & !(digit & undecided).is_zero() }
}

/// The first side keeps `digit` in its first mini-line alone, and the second in the others.
#[inline(always)]
fn split<V: Boxes>([a, b, c]: Lines<V>, digit: V) -> [Lines<V>; 2] {
    let first = [a, b & !(digit & a), c & !digit];
    let second = [a & !digit, b & !(digit & !a), c];
    [first, second]
}

/// `degree`: the two sides of a guess in the cell with the fewest candidates and most open peers.
#[inline(always)]
pub(super) fn on_cell<V: Boxes>(position: &Position<V>, is_open: [V; 9]) -> [Position<V>; 2] {
    let mut rest = each!(9, |cell| position.cells[cell].without_lowest());
    let has_fewest = loop {
        rest = each!(9, |cell| rest[cell].without_lowest());
        let is_used_up = each!(9, |cell| is_open[cell] & rest[cell].is_zero());
        if !any!(9, |cell| is_used_up[cell]).is_empty() {
            break is_used_up;
        }
    };

    // Peers count from bit 7 up. An open cell also counts itself, which changes no order.
    let open = each!(9, |cell| is_open[cell] & V::splat(1 << 7));
    let in_rows = each!(3, |row| open[3 * row] + open[3 * row + 1] + open[3 * row + 2]);
    let in_columns = each!(3, |column| open[column] + open[column + 3] + open[column + 6]);
    let in_box = in_rows[0] + in_rows[1] + in_rows[2];
    let ranks = each!(9, |cell| {
        let (row, column) = (cell / 3, cell % 3);
        let [a, b] = Chute::Band.others(in_rows[row]);
        let [c, d] = Chute::Stack.others(in_columns[column]);
        let precedence =
            V::new([80, 77, 74, 53, 50, 47, 26, 23, 20]) - V::splat((9 * row + column) as u16);
        has_fewest[cell] & (in_box + a + b + c + d + precedence)
    });
    let mut best = V::none();
    for cell in 0..9 {
        best = best.max(ranks[cell]);
    }
    let best = largest(best);

    let mut sides = [*position; 2];
    for cell in 0..9 {
        let is_chosen = ranks[cell].equals(best);
        let later_digits = position.cells[cell].without_lowest();
        sides[0].cells[cell] &= !(is_chosen & later_digits);
        sides[1].cells[cell] &= !is_chosen | later_digits;
    }
    sides
}

/// Adds three bits for each digit. Like all such sums here, the result has its lowest bit first.
#[inline(always)]
fn add<V: Boxes>([a, b, c]: [V; 3]) -> [V; 2] {
    [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
}

/// Adds up a number of three bits for each digit, over the boxes of a chute.
#[inline(always)]
fn sum_over<V: Boxes>(chute: Chute, bits: [V; 3]) -> [V; 5] {
    let ones = add(chute.whole(bits[0]));
    let twos = add(chute.whole(bits[1]));
    let fours = add(chute.whole(bits[2]));
    let [two, carry] = add([ones[1], twos[0], V::none()]);
    let [four, carry] = add([twos[1], fours[0], carry]);
    let [eight, sixteen] = add([fours[1], V::none(), carry]);
    [ones[0], two, four, eight, sixteen]
}

/// The largest number of any box, in every box.
#[inline(always)]
fn largest<V: Boxes>(mut numbers: V) -> V {
    for chute in [Chute::Band, Chute::Stack] {
        let [second, third] = chute.others(numbers);
        numbers = numbers.max(second).max(third);
    }
    numbers
}
