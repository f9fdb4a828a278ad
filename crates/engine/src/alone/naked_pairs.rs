//! If two cells of a unit have the same two candidates, those leave the rest of the unit.

use vector::{Boxes, any, any_other, each};

use super::{Chute, Position};

/// Applies the rule once to every unit, and says whether that changed anything. If the position is
/// dead, some cells are left empty.
#[inline(always)]
pub(super) fn apply<V: Boxes>(position: &mut Position<V>) -> bool {
    let before = position.cells;
    // A fixed cell passes for a pair, which is harmless: at a fixpoint it has no twin.
    let pairs =
        each!(9, |cell| before[cell] & before[cell].without_lowest().without_lowest().is_zero());

    let mut has_twin = [V::none(); 9];
    for cell in 0..9 {
        for other in 0..cell {
            let are_twins = pairs[cell].equals(pairs[other]);
            has_twin[cell] |= are_twins;
            has_twin[other] |= are_twins;
        }
    }
    let twins = each!(9, |cell| pairs[cell] & has_twin[cell]);
    let in_box = Twins::among(twins);
    for cell in 0..9 {
        position.cells[cell] &= in_box.allow(twins[cell]);
    }
    for line in 0..3 {
        apply_to_line(position, &pairs, Chute::Band, [3 * line, 3 * line + 1, 3 * line + 2]);
        apply_to_line(position, &pairs, Chute::Stack, [line, line + 3, line + 6]);
    }
    !any!(9, |cell| before[cell] ^ position.cells[cell]).is_empty()
}

/// `cells` are the mini-line that the line has in each box.
#[inline(always)]
fn apply_to_line<V: Boxes>(
    position: &mut Position<V>,
    pairs: &[V; 9],
    chute: Chute,
    cells: [usize; 3],
) {
    let own = each!(3, |at| pairs[cells[at]]);
    let [[a, b], [c, d], [e, f]] =
        [chute.others(own[0]), chute.others(own[1]), chute.others(own[2])];
    let line = [own[0], own[1], own[2], a, b, c, d, e, f];
    let twins = each!(3, |at| own[at] & any_other!(9, at, |other| own[at].equals(line[other])));
    let in_line = Twins::among(twins).throughout(chute);
    for at in 0..3 {
        position.cells[cells[at]] &= in_line.allow(twins[at]);
    }
}

/// The candidates of the cells that have a twin in some unit.
struct Twins<V> {
    union: V,
    /// The same sets, added up as numbers.
    sum: V,
}

impl<V: Boxes> Twins<V> {
    #[inline(always)]
    fn among<const N: usize>(twins: [V; N]) -> Self {
        let mut total = Self { union: V::none(), sum: V::none() };
        for at in 0..N {
            total = Self { union: total.union | twins[at], sum: total.sum + twins[at] };
        }
        total
    }

    /// With those of the chute's other boxes.
    #[inline(always)]
    fn throughout(self, chute: Chute) -> Self {
        let (unions, sums) = (chute.others(self.union), chute.others(self.sum));
        Self { union: self.union | unions[0] | unions[1], sum: self.sum + sums[0] + sums[1] }
    }

    /// The digits that a cell may keep, given its `own` pair if it has a twin.
    #[inline(always)]
    fn allow(&self, own: V) -> V {
        // Each digit is in just two of the cells, unless pairs overlap. Then the unit is dead.
        let is_alive = self.sum.equals(self.union + self.union);
        is_alive & (own | !self.union)
    }
}
