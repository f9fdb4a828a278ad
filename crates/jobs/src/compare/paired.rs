//! The ratio of two strategies' guesses on the same puzzles, and its confidence interval.
//!
//! The standard error of the ratio's logarithm comes from the delta method. Where the tail is heavy,
//! that error rests on a few puzzles and is itself uncertain. So it is multiplied by a quantile of
//! Student's t, with degrees of freedom for the number of puzzles that effectively carry it.

use super::comparison::Versus;

/// The smallest effective sample size for which an interval is given.
const FEWEST_CARRIERS: f64 = 3.0;

/// Sums over pairs of the first strategy's guesses, x, and this one's, y.
#[derive(Clone, Default)]
pub(super) struct Paired {
    /// The sums of x and y. Like the two below, they saturate.
    first: [u128; 2],
    /// The sums of x², xy and y².
    second: [u128; 3],
    /// The sums of x⁴, x³y, x²y², xy³ and y⁴.
    fourth: [u128; 5],
    wins: u64,
    ties: u64,
    losses: u64,
}

impl Paired {
    pub fn add(&mut self, x: u64, y: u64) {
        add_each(&mut self.first, products(x, y));
        add_each(&mut self.second, products(x, y));
        add_each(&mut self.fourth, products(x, y));
        self.wins += u64::from(y < x);
        self.ties += u64::from(y == x);
        self.losses += u64::from(y > x);
    }

    pub fn merge(&mut self, other: &Self) {
        add_each(&mut self.first, other.first);
        add_each(&mut self.second, other.second);
        add_each(&mut self.fourth, other.fourth);
        self.wins += other.wins;
        self.ties += other.ties;
        self.losses += other.losses;
    }

    pub fn versus(&self) -> Versus {
        let Self { wins, ties, losses, .. } = *self;
        let mut versus = Versus { ratio: None, interval: None, wins, ties, losses };
        let [x, y] = self.first.map(|sum| sum as f64);
        if x == 0.0 {
            return versus;
        }
        let ratio = y / x;
        versus.ratio = Some(ratio);
        if y > 0.0
            && let Some(margin) = self.margin()
        {
            let factor = margin.exp();
            versus.interval = Some((ratio / factor, ratio * factor));
        }
        versus
    }

    /// Half the width of the interval around the ratio's logarithm, if it can be trusted.
    fn margin(&self) -> Option<f64> {
        // Where all pairs tie, the sample gives no hint of how large a difference could be.
        if self.wins + self.losses == 0 {
            return None;
        }
        let has_saturated = self.fourth.contains(&u128::MAX);
        if has_saturated {
            return None;
        }
        let pairs = (self.wins + self.ties + self.losses) as f64;
        let squares = self.residual_power(&self.second, &[1.0, -2.0, 1.0]);
        let fourth_powers = self.residual_power(&self.fourth, &[1.0, -4.0, 6.0, -4.0, 1.0]);
        let carriers = (squares * squares / fourth_powers).min(pairs);
        if carriers < FEWEST_CARRIERS {
            return None;
        }
        let standard_error = (squares.max(0.0) * pairs / (pairs - 1.0)).sqrt();
        Some(student_95((carriers / 2.0) as usize) * standard_error)
    }

    /// The sum of a power of the residuals. A puzzle's residual is its share of all y less its
    /// share of all x, so the binomial theorem gives the power from the `sums` of that degree.
    fn residual_power(&self, sums: &[u128], binomials: &[f64]) -> f64 {
        let [x, y] = self.first.map(|sum| sum as f64);
        let degree = sums.len() as i32 - 1;
        let mut total = 0.0;
        for (power_of_y, (&sum, binomial)) in (0..).zip(sums.iter().zip(binomials)) {
            total += binomial * sum as f64 / x.powi(degree - power_of_y) / y.powi(power_of_y);
        }
        total
    }
}

/// Every product of `COUNT - 1` factors that are each x or y, from all x to all y.
fn products<const COUNT: usize>(x: u64, y: u64) -> [u128; COUNT] {
    std::array::from_fn(|power_of_y| {
        let factors = (1..COUNT).map(|at| if at <= power_of_y { y } else { x });
        factors.map(u128::from).fold(1, u128::saturating_mul)
    })
}

fn add_each<const COUNT: usize>(sums: &mut [u128; COUNT], terms: [u128; COUNT]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = sum.saturating_add(term);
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
