//! From noisy samples to a ratio of times, with an interval.

use super::record::{Corpus, Measure, Record, Sample};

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

/// New time over old time.
#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// Whether every time in `record` is known to within this standard error.
pub fn is_within(record: &Record, most: f64) -> bool {
    let quiet = quiet_probe(record);
    record.corpora.iter().all(|corpus| error(corpus, quiet).is_some_and(|error| error <= most))
}

/// The larger standard error of the two measures, if both have enough quiet rounds.
pub fn error(corpus: &Corpus, quiet: f64) -> Option<f64> {
    let [first, second] =
        Measure::BOTH.map(|measure| estimate(quiet_bests(corpus, measure, quiet)));
    Some(first?.1.max(second?.1))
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
        let (time, away) = (measure.of(sample), sample.descheduled[measure as usize] as f64);
        time <= longest && away <= MOST_DESCHEDULED * time
    }
}

/// Neighbouring samples meet the same noise, so their ratio is free of it.
pub fn paired(old: &Corpus, new: &Corpus, measure: Measure) -> Option<Ratio> {
    let (is_old_whole, is_new_whole) = (undisturbed(old, measure), undisturbed(new, measure));
    let rounds = old.rounds.iter().zip(&new.rounds).filter_map(|(old, new)| {
        let pairs = old.iter().zip(new).filter(|(old, new)| is_old_whole(old) && is_new_whole(new));
        median(pairs.map(|(old, new)| (measure.of(new) / measure.of(old)).ln()).collect())
    });
    let (centre, error) = estimate(rounds.collect())?;
    Some(Ratio::around(centre, error, 0.0))
}

/// Runs at different times can be compared only where the machine was as quiet in both.
pub fn unpaired(old: &Corpus, new: &Corpus, measure: Measure, quiet: f64) -> Option<Ratio> {
    let (old, old_error) = estimate(quiet_bests(old, measure, quiet))?;
    let (new, new_error) = estimate(quiet_bests(new, measure, quiet))?;
    Some(Ratio::around(new - old, old_error.hypot(new_error), DRIFT))
}

/// The logarithm of the best quiet time per puzzle, in each round that has one. Times are in
/// probes, which takes out changes of clock speed.
fn quiet_bests(corpus: &Corpus, measure: Measure, quiet: f64) -> Vec<f64> {
    let is_whole = undisturbed(corpus, measure);
    let bests = corpus.rounds.iter().filter_map(|round| {
        let samples =
            round.iter().filter(|sample| sample.probe as f64 <= quiet && is_whole(sample));
        let probe = samples.clone().map(|sample| sample.probe).min()?.max(1);
        Some(samples.map(|sample| measure.of(sample)).reduce(f64::min)? / probe as f64)
    });
    bests.map(|best| (best / corpus.sampled as f64).ln()).collect()
}

/// The median and its standard error, by way of the median deviation, which outliers do not move.
fn estimate(values: Vec<f64>) -> Option<(f64, f64)> {
    /// For normal noise, 1.483 makes it a standard deviation, and a median varies 1.253 times as much as a mean.
    const ERROR_PER_DEVIATION: f64 = 1.483 * 1.253;
    let count = Some(values.len()).filter(|&count| count >= FEWEST_ROUNDS)?;
    let centre = median(values.clone())?;
    let deviation = median(values.iter().map(|value| (value - centre).abs()).collect())?;
    Some((centre, ERROR_PER_DEVIATION * deviation / (count as f64).sqrt()))
}

pub fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len().checked_sub(1)? / 2)? + values[values.len() / 2]) / 2.0)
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
