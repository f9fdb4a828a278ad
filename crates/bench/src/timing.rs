//! From noisy samples to a ratio of times, with an interval.

use crate::record::{Corpus, Measure, Record, Sample};

/// The *probe* is a fixed task that is timed around each sample. A sample is *quiet* if its probe
/// was within this factor of the fastest probe in either record.
const QUIET: f64 = 1.08;
/// A probe is too short to be descheduled as often as a sample is. So a sample is also left out if
/// it spent this share of its time off the CPU, or took this many times as long as the best.
const MOST_DESCHEDULED: f64 = 0.02;
const MOST_OVER_BEST: f64 = 1.75;
/// With fewer rounds than this, their spread says too little.
const FEWEST_ROUNDS: usize = 5;
/// How far an interval reaches down and up, in standard errors. An alarm needs the firmer proof:
/// a run looks many times at many measures, and any one of them could raise it.
const ERRORS_BELOW: f64 = 3.0;
const ERRORS_ABOVE: f64 = 1.5;
/// The standard error at which a record makes a good baseline, and past which it makes none.
pub const STEADY: f64 = 0.005;
pub const USABLE: f64 = 0.02;
/// What an alarm allows for, since separate runs of one build differ although each looks steady.
const DRIFT: f64 = 0.02;

/// New time over old time, with an interval.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// The median of some noisy values.
struct Estimate {
    median: f64,
    standard_error: f64,
}

/// Whether every time in `record` is known to within this standard error.
pub fn is_within(record: &Record, most: f64) -> bool {
    let quiet = quiet_probe(record);
    let is_precise = |corpus| standard_error(corpus, quiet).is_some_and(|error| error <= most);
    record.corpora.iter().all(is_precise)
}

/// The larger standard error of the two measures, if both have enough quiet rounds.
pub fn standard_error(corpus: &Corpus, quiet: f64) -> Option<f64> {
    let solving = estimate(quiet_bests(corpus, Measure::Solving, quiet))?;
    let end_to_end = estimate(quiet_bests(corpus, Measure::EndToEnd, quiet))?;
    Some(solving.standard_error.max(end_to_end.standard_error))
}

/// The slowest probe that counts as quiet.
pub fn quiet_probe(record: &Record) -> f64 {
    let samples = record.corpora.iter().flat_map(|corpus| corpus.rounds.iter().flatten());
    samples.map(|sample| sample.probe as f64 * QUIET).fold(f64::INFINITY, f64::min)
}

/// Tells whether a sample had the CPU to itself.
fn undisturbed(corpus: &Corpus, measure: Measure) -> impl Fn(&Sample) -> bool {
    let longest = MOST_OVER_BEST * corpus.best(measure) * corpus.sampled as f64;
    move |sample| {
        let time = measure.of(sample);
        time <= longest && measure.descheduled(sample) <= MOST_DESCHEDULED * time
    }
}

/// Nanoseconds per puzzle in one run: the median of each round's best. Its interval is as wide as an
/// alarm would need, to either side. With too few rounds it has none.
pub fn level(corpus: &Corpus, measure: Measure) -> Option<(f64, Option<(f64, f64)>)> {
    let best = |round: &Vec<Sample>| round.iter().map(|sample| measure.of(sample)).reduce(f64::min);
    let bests = corpus.rounds.iter().filter_map(best);
    let logarithms = Vec::from_iter(bests.map(|best| (best / corpus.sampled as f64).ln()));
    let middle = median(logarithms.clone())?;
    let reach = estimate(logarithms).map(|own| ERRORS_BELOW * own.standard_error + DRIFT / 2.0);
    Some((middle.exp(), reach.map(|reach| ((middle - reach).exp(), (middle + reach).exp()))))
}

/// The ratio for samples that were taken in turns. Neighbours meet the same noise, which cancels.
pub fn paired(old: &Corpus, new: &Corpus, measure: Measure) -> Option<Ratio> {
    let is_old_undisturbed = undisturbed(old, measure);
    let is_new_undisturbed = undisturbed(new, measure);
    let mut round_medians = Vec::new();
    for (old_round, new_round) in old.rounds.iter().zip(&new.rounds) {
        let log_ratios = old_round
            .iter()
            .zip(new_round)
            .filter(|(old, new)| is_old_undisturbed(old) && is_new_undisturbed(new))
            .map(|(old, new)| (measure.of(new) / measure.of(old)).ln());
        round_medians.extend(median(log_ratios.collect()));
    }
    let log_ratio = estimate(round_medians)?;
    Some(Ratio::around(log_ratio.median, log_ratio.standard_error, 0.0))
}

/// The ratio for separate runs. It uses only the samples for which the machine was quiet.
pub fn unpaired(old: &Corpus, new: &Corpus, measure: Measure, quiet: f64) -> Option<Ratio> {
    let old = estimate(quiet_bests(old, measure, quiet))?;
    let new = estimate(quiet_bests(new, measure, quiet))?;
    let error = old.standard_error.hypot(new.standard_error);
    Some(Ratio::around(new.median - old.median, error, DRIFT))
}

/// The logarithm of the best quiet time per puzzle, in each round that has one. Times are divided
/// by the probe's, which takes out changes of clock speed.
fn quiet_bests(corpus: &Corpus, measure: Measure, quiet: f64) -> Vec<f64> {
    let is_undisturbed = undisturbed(corpus, measure);
    let bests = corpus.rounds.iter().filter_map(|round| {
        let samples =
            round.iter().filter(|sample| sample.probe as f64 <= quiet && is_undisturbed(sample));
        let best_probe = samples.clone().map(|sample| sample.probe).min()?.max(1);
        let best_time = samples.map(|sample| measure.of(sample)).reduce(f64::min)?;
        Some(best_time / best_probe as f64)
    });
    bests.map(|best| (best / corpus.sampled as f64).ln()).collect()
}

/// Takes the standard error from the median absolute deviation, which outliers do not move.
fn estimate(values: Vec<f64>) -> Option<Estimate> {
    /// For normal noise, the standard deviation is 1.483 times the median absolute deviation, and
    /// a median varies 1.253 times as much as a mean.
    const ERROR_PER_DEVIATION: f64 = 1.483 * 1.253;
    if values.len() < FEWEST_ROUNDS {
        return None;
    }
    let centre = median(values.clone())?;
    let deviation = median(values.iter().map(|value| (value - centre).abs()).collect())?;
    let standard_error = ERROR_PER_DEVIATION * deviation / (values.len() as f64).sqrt();
    Some(Estimate { median: centre, standard_error })
}

/// The middle value, or the mean of the middle two.
pub fn median(mut values: Vec<f64>) -> Option<f64> {
    if values.is_empty() {
        return None;
    }
    values.sort_unstable_by(f64::total_cmp);
    Some((values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0)
}

impl Ratio {
    fn around(logarithm: f64, error: f64, drift: f64) -> Self {
        Self {
            estimate: logarithm.exp(),
            low: (logarithm - ERRORS_BELOW * error - drift).exp(),
            high: (logarithm + ERRORS_ABOVE * error).exp(),
        }
    }
}
