//! A screen for multiple chains, by way of the search for short ones. In a branch's grid,
//! five times in six no fact follows from every member of a group.

use wide::u64x2;

use crate::geometry::*;

/// A bit for each item.
type Row = [u64x2; 2];
const MOST_ITEMS: usize = 8 * size_of::<Row>();

#[derive(Default)]
pub(super) struct Screen {
    /// For each item, those with a weak link to it.
    weak: Vec<Row>,
    groups: Vec<Row>,
}

impl Screen {
    /// Whether some item may be off whichever member of some group is on. That is also so if one is
    /// on. `items` are all candidates, and `if_on` gives those that one makes true.
    #[inline(always)]
    pub fn may_agree<On: Iterator<Item = usize>>(
        &mut self,
        items: &[u16],
        if_on: impl Fn(usize) -> On,
    ) -> bool {
        if items.len() > MOST_ITEMS {
            return true;
        }
        let groups_of =
            |item: u16| GRID.memberships[usize::from(item)].map(|own| usize::from(own.group));
        let union = |a: Row, b: Row| [a[0] | b[0], a[1] | b[1]];
        self.groups.clear();
        self.groups.resize(GROUPS, [u64x2::ZERO; 2]);
        let words = bytemuck::cast_slice_mut::<_, [u64; 4]>(&mut self.groups);
        for (at, &item) in items.iter().enumerate() {
            groups_of(item).iter().for_each(|&group| words[group][at / 64 % 4] |= 1 << (at % 64));
        }
        self.weak.clear();
        self.weak.extend(items.iter().map(|&item| {
            groups_of(item)
                .map(|group| self.groups[group])
                .into_iter()
                .fold([u64x2::ZERO; 2], union)
        }));
        for (at, row) in
            bytemuck::cast_slice_mut::<_, [u64; 4]>(&mut self.weak).iter_mut().enumerate()
        {
            row[at / 64 % 4] &= !(1 << (at % 64));
        }

        // From here on, each group has what all its members so far make false.
        self.groups.fill([u64x2::MAX; 2]);
        for (at, &item) in items.iter().enumerate() {
            let off = if_on(at).fold(self.weak[at], |off, on| union(off, self.weak[on]));
            for group in groups_of(item) {
                self.groups[group] =
                    [self.groups[group][0] & off[0], self.groups[group][1] & off[1]];
            }
        }
        let common = items
            .iter()
            .flat_map(|&item| groups_of(item))
            .fold([u64x2::ZERO; 2], |any, group| union(any, self.groups[group]));
        common != [u64x2::ZERO; 2]
    }
}
