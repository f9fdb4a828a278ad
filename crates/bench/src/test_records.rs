//! Records for tests, made from real samples.

use crate::record::{Record, Sample};

/// Real samples from a shared machine, noisy stretches and all.
pub fn recorded() -> Record {
    Record::from_json(include_str!("../fixtures/baseline-v1.json")).unwrap()
}

/// The real record, with each round replaced by what `change` makes of its index and samples.
pub fn with_rounds(change: impl Fn(usize, &[Sample]) -> Vec<Sample>) -> Record {
    let mut record = recorded();
    for corpus in &mut record.corpora {
        for (index, round) in corpus.rounds.iter_mut().enumerate() {
            *round = change(index, round);
        }
    }
    record
}

/// The solver takes `factor` times as long, and the probe `probe_factor` times.
pub fn slowed(sample: &Sample, factor: f64, probe_factor: f64) -> Sample {
    let times = |nanos: u64, factor: f64| (nanos as f64 * factor) as u64;
    Sample {
        solving: times(sample.solving, factor),
        end_to_end: times(sample.end_to_end, factor),
        probe: times(sample.probe, probe_factor),
        ..*sample
    }
}

/// Every other round, as if from a run of its own.
pub fn run(half: usize, factor: f64, probe_factor: f64) -> Record {
    with_rounds(|index, round| {
        if index % 2 != half {
            return Vec::new();
        }
        round.iter().map(|sample| slowed(sample, factor, probe_factor)).collect()
    })
}

/// Every other sample, as if two builds had taken turns.
pub fn turns(half: usize, factor: f64) -> Record {
    with_rounds(|_, round| {
        round.iter().skip(half).step_by(2).map(|sample| slowed(sample, factor, 1.0)).collect()
    })
}
