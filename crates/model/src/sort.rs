//! A stable sort for cold code. Each use of the standard one is a third of a second of the build.

use std::cmp::Ordering;

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (at, other) in swaps.into_iter().enumerate() {
        items.swap(at, other);
    }
}

/// For each place in turn, the place to swap it with. None if the items are in order.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut sources = Vec::from_iter(0..count);
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for at in 0..count {
        // An item from an earlier place has been swapped away since.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use crate::Random;

    #[test]
    fn sorts_as_the_standard_stable_sort_does() {
        for count in 0..200 {
            let mut random = Random::new(count, 0);
            let mut ours = Vec::from_iter((0..count).map(|at| (random.below(12), at)));
            let mut expected = ours.clone();
            super::sort_by_key(&mut ours, |item| item.0);
            expected.sort_by_key(|item| item.0);
            assert_eq!(ours, expected);
        }
    }
}
