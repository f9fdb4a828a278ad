//! The ratio of two strategies' guesses on the same puzzles, and its confidence interval.
//!
//! The standard error of the ratio's logarithm comes from the delta method. Where the tail is heavy,
//! that error rests on a few puzzles and is itself uncertain. So it is multiplied by a quantile of
//! Student's t, with degrees of freedom for the number of puzzles that effectively carry it.

use std::cmp::Ordering;

use super::comparison::Versus;

/// The smallest effective sample size for which an interval is given.
const FEWEST_CARRIERS: f64 = 3.0;

/// Sums over pairs of the first strategy's guesses, x, and this one's, y.
#[derive(Clone, Default)]
pub(super) struct Paired {
    /// Of x and y; of x², xy and y²; and of x⁴, x³y and so on. The sums saturate.
    first: [u128; 2],
    second: [u128; 3],
    fourth: [u128; 5],
    /// Wins, ties and losses.
    record: [u64; 3],
}

fn products<const COUNT: usize>(x: u64, y: u64) -> [u128; COUNT] {
    std::array::from_fn(|of_y| {
        let factors = (1..COUNT).map(|at| if at <= of_y { y } else { x });
        factors.map(u128::from).fold(1, u128::saturating_mul)
    })
}

impl Paired {
    pub fn add(&mut self, x: u64, y: u64) {
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        let record = orders.map(|order| u64::from(y.cmp(&x) == order));
        self.merge(&Self {
            first: products(x, y),
            second: products(x, y),
            fourth: products(x, y),
            record,
        });
    }

    pub fn merge(&mut self, other: &Self) {
        let ours = self.first.iter_mut().chain(&mut self.second).chain(&mut self.fourth);
        let theirs = other.first.iter().chain(&other.second).chain(&other.fourth);
        ours.zip(theirs).for_each(|(ours, &theirs)| *ours = ours.saturating_add(theirs));
        self.record.iter_mut().zip(other.record).for_each(|(ours, theirs)| *ours += theirs);
    }

    pub fn versus(&self) -> Versus {
        let ([x, y], [wins, ties, losses]) = (self.first.map(|sum| sum as f64), self.record);
        let ratio = (x > 0.0).then_some(y / x);
        let factor = ratio.filter(|_| y > 0.0).and_then(|_| self.margin()).map(f64::exp);
        let interval = ratio.zip(factor).map(|(ratio, factor)| (ratio / factor, ratio * factor));
        Versus { ratio, interval, wins, ties, losses }
    }

    /// Half the width of the interval around the ratio's logarithm.
    fn margin(&self) -> Option<f64> {
        let pairs = self.record.iter().sum::<u64>() as f64;
        let (squares, fourth_powers) = self.residual_powers();
        let carriers = (squares * squares / fourth_powers).min(pairs);
        // Where all pairs tie, the sample gives no hint of how large a difference could be.
        let is_known = self.record[1] < pairs as u64 && !self.fourth.contains(&u128::MAX);
        (is_known && carriers >= FEWEST_CARRIERS).then(|| {
            student_95((carriers / 2.0) as usize)
                * (squares.max(0.0) * pairs / (pairs - 1.0)).sqrt()
        })
    }

    /// The sums of the second and fourth powers of each puzzle's share of y less its share of x.
    fn residual_powers(&self) -> (f64, f64) {
        let [x, y] = self.first.map(|sum| sum as f64);
        let expanded = |sums: &[u128], binomials: &[f64]| {
            let terms = sums.iter().zip(binomials).zip(0..);
            let degree = sums.len() as i32 - 1;
            let term = |((&sum, binomial), of_y)| {
                binomial * sum as f64 / x.powi(degree - of_y) / y.powi(of_y)
            };
            terms.map(term).sum()
        };
        (
            expanded(&self.second, &[1.0, -2.0, 1.0]),
            expanded(&self.fourth, &[1.0, -4.0, 6.0, -4.0, 1.0]),
        )
    }
}

/// The quantile of Student's t for an interval of 95%, with at least two degrees of freedom.
fn student_95(degrees: usize) -> f64 {
    const FROM_TWO: [f64; 8] = [4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26];
    FROM_TWO.get(degrees.saturating_sub(2)).copied().unwrap_or(1.96 + 2.7 / degrees as f64)
}

#[cfg(test)]
mod tests {
    use engine::SolveOptions;
    use model::Random;

    use super::*;

    /// Of 600 samples, how many give an interval, and how many give one that misses.
    fn given_and_missed(corpus: &str, strategies: [&str; 2], size: usize) -> (usize, usize) {
        let lines = corpus.lines().cycle().take(10_000).zip(0..);
        let shuffled = |(line, stream): (&str, u64)| {
            line.parse::<model::Puzzle>().unwrap().shuffled(None, 1, stream).0
        };
        let puzzles = Vec::from_iter(lines.map(shuffled));
        let [x, y] = strategies.map(|name| {
            let options =
                SolveOptions { strategy: name.parse().unwrap(), ..SolveOptions::default() };
            let outcomes = engine::solve_batch(&puzzles, &options).unwrap();
            Vec::from_iter(outcomes.iter().map(|one| one.counters.guesses))
        });
        let truth = y.iter().sum::<u64>() as f64 / x.iter().sum::<u64>() as f64;
        let mut random = Random::new(1, 0);
        let intervals = Vec::from_iter((0..600).filter_map(|_| {
            let mut paired = Paired::default();
            (0..size).map(|_| random.below(x.len())).for_each(|at| paired.add(x[at], y[at]));
            paired.versus().interval
        }));
        (
            intervals.len(),
            intervals.iter().filter(|(low, high)| !(*low..*high).contains(&truth)).count(),
        )
    }

    #[test]
    fn the_interval_rarely_misses_under_a_heavy_tail() {
        // Here the normal quantile alone misses about one time in ten.
        let sparse = corpora::SPARSE;
        let (given, missed) = given_and_missed(sparse, ["locked", "singles"], 100);
        assert!(given > 300 && missed <= 30, "{missed} of {given}");
    }

    #[test]
    fn under_a_light_tail_it_is_given_and_not_too_wide() {
        let hard = corpora::HARD;
        let (given, missed) = given_and_missed(hard, ["locked", "singles"], 1000);
        assert!(given >= 570 && (6..=48).contains(&missed), "{missed} of {given}");
    }

    #[test]
    fn an_outlier_or_an_overflow_gives_no_interval() {
        for outlier in [10_000, u64::MAX] {
            let mut paired = Paired::default();
            (0..500).for_each(|at| paired.add(at % 7, at % 11));
            assert!(paired.versus().interval.is_some());
            paired.add(1, outlier);
            assert!(paired.versus().interval.is_none() && paired.versus().ratio.is_some());
        }
    }
}
