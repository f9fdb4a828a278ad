//! Exact statistics of counts, in memory that grows only with the number of distinct counts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Counts under this are tallied in a table, since the main job adds one for every puzzle.
const SMALL: u64 = 1024;

/// How often each count occurred. Every statistic of an empty one is `None`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Distribution {
    /// How often each count under `SMALL` occurred, indexed by the count.
    small: Vec<u64>,
    /// How often each larger count occurred.
    large: BTreeMap<u64, u64>,
    /// Set when each count is a sum over this many runs, and stands for their mean.
    runs: Option<u32>,
}

impl Distribution {
    /// An empty distribution whose counts are each a sum over `runs` runs. Its statistics are of
    /// their means.
    pub fn of_sums(runs: u32) -> Self {
        Self { runs: Some(runs), ..Self::default() }
    }

    /// Adds one count.
    #[inline]
    pub fn add(&mut self, count: u64) {
        match self.small.get_mut(count as usize) {
            Some(times) => *times += 1,
            None => self.add_times(count, 1),
        }
    }

    fn add_times(&mut self, count: u64, times: u64) {
        if count < SMALL {
            self.small.resize(self.small.len().max(count as usize + 1), 0);
            self.small[count as usize] += times;
        } else {
            *self.large.entry(count).or_default() += times;
        }
    }

    /// Adds all the counts of `other`.
    pub fn merge(&mut self, other: &Self) {
        for (count, times) in other.sums() {
            self.add_times(count, times);
        }
    }

    /// Each count as it was added, rising, and how often.
    fn sums(&self) -> impl Iterator<Item = (u64, u64)> {
        let small = (0..).zip(self.small.iter().copied()).filter(|&(_, times)| times > 0);
        small.chain(self.large.iter().map(|(&count, &times)| (count, times)))
    }

    /// Each count that occurred, rising, and how often.
    pub fn iter(&self) -> impl Iterator<Item = (f64, u64)> {
        let runs = f64::from(self.runs.unwrap_or(1));
        self.sums().map(move |(count, times)| (count as f64 / runs, times))
    }

    /// How many counts there are.
    pub fn len(&self) -> u64 {
        self.sums().map(|(_, times)| times).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The share that are 0, from 0 to 1.
    pub fn zero_share(&self) -> Option<f64> {
        let zeros = self.small.first().copied().unwrap_or(0);
        self.per_count(zeros as f64)
    }

    /// The arithmetic mean.
    pub fn mean(&self) -> Option<f64> {
        let total: f64 = self.iter().map(|(count, times)| count * times as f64).sum();
        self.per_count(total)
    }

    /// `total` divided by how many counts there are.
    fn per_count(&self, total: f64) -> Option<f64> {
        if self.is_empty() { None } else { Some(total / self.len() as f64) }
    }

    /// The middle count, or the mean of the middle two.
    pub fn median(&self) -> Option<f64> {
        let lower = self.at_rank(self.len().div_ceil(2))?;
        let upper = self.at_rank(self.len() / 2 + 1)?;
        Some((lower + upper) / 2.0)
    }

    /// The smallest count that at least `percent` in a hundred do not exceed.
    pub fn percentile(&self, percent: u8) -> Option<f64> {
        self.at_rank((self.len() * u64::from(percent.min(100))).div_ceil(100))
    }

    /// The largest count.
    pub fn max(&self) -> Option<f64> {
        self.percentile(100)
    }

    /// The count at this place, from 1, in rising order.
    fn at_rank(&self, rank: u64) -> Option<f64> {
        let mut seen = 0;
        for (count, times) in self.iter() {
            seen += times;
            if seen >= rank {
                return Some(count);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_are_exact_across_small_and_large_counts() {
        let mut low = Distribution::default();
        let mut high = Distribution::default();
        (0..100).for_each(|count| low.add(count / 2));
        (0..100).for_each(|count| high.add(5000 + count));
        low.merge(&high);
        assert_eq!(low.len(), 200);
        assert_eq!(low.median(), Some((49.0 + 5000.0) / 2.0));
        assert_eq!(low.percentile(99), Some(5097.0));
        assert_eq!(low.max(), Some(5099.0));
        assert_eq!(low.mean(), Some((24.5 + 5049.5) / 2.0));
        assert_eq!(low.zero_share(), Some(0.01));
        assert_eq!(Distribution::default().median(), None);
    }
}
