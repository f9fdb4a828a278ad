//! Judging one record against another. Answers and guesses are exact; time is an interval.

use super::record::{Corpus, Record};
use super::timing::{self, Ratio};
use crate::exit::Exit;

#[derive(Clone, Copy)]
pub struct Rules {
    /// The share by which time may grow.
    pub threshold: f64,
    pub allow_more_guesses: bool,
    /// Whether the two records' samples were taken in turns, so that they pair up.
    pub is_interleaved: bool,
}

/// One measure on one corpus.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The old record's best nanoseconds per puzzle.
    pub best_before: f64,
    /// `None` if the samples do not allow one.
    pub ratio: Option<Ratio>,
}

#[derive(Debug, Default)]
pub struct Verdict {
    /// For each new corpus that the old record has too, a change for each of its measures.
    pub changes: Vec<Option<Vec<Change>>>,
    pub is_interleaved: bool,
    pub regressions: Vec<String>,
    /// The corpora that only one of the records has.
    pub unchecked: Vec<String>,
    /// Those whose time is neither surely within the threshold nor surely past it.
    pub unclear: Vec<String>,
    /// Why time could not be judged, and what to do about it.
    pub doubt: Option<String>,
    pub more_samples_may_help: bool,
}

impl Verdict {
    pub fn exit(&self) -> Exit {
        match (self.regressions.is_empty(), &self.doubt) {
            (false, _) => Exit::Findings,
            (true, Some(_)) => Exit::Inconclusive,
            (true, None) => Exit::Success,
        }
    }
}

pub fn judge(old: &Record, new: &Record, rules: Rules) -> Verdict {
    let gone =
        old.corpora.iter().filter(|corpus| new.corpus_like(&corpus.name, &corpus.audit).is_none());
    let unchecked = gone.map(|corpus| format!("{}, which only the baseline has", corpus.name));
    let mut verdict = Verdict {
        unchecked: unchecked.collect(),
        is_interleaved: rules.is_interleaved,
        ..Verdict::default()
    };
    let mismatch = mismatch(old, new, rules);
    let quiet = timing::quiet_probe(old).min(timing::quiet_probe(new));
    let bound = 1.0 + rules.threshold;
    let mut is_old_noisy = false;

    for corpus in &new.corpora {
        let name = &corpus.name;
        let Some(before) = old.corpus_like(name, &corpus.audit) else {
            verdict.unchecked.push(format!("{name}, which the older record lacks"));
            verdict.changes.push(None);
            continue;
        };
        verdict.regressions.extend(
            exact_faults(before, corpus, rules).into_iter().filter(|_| new.command.is_none()),
        );
        is_old_noisy |= !rules.is_interleaved && timing::error(before, quiet).is_none();
        let changes = new.measures().iter().map(|&measure| {
            let (best_before, best) = (before.best(measure), corpus.best(measure));
            let ratio = match mismatch {
                Some(_) => None,
                None if rules.is_interleaved => timing::paired(before, corpus, measure),
                None => timing::unpaired(before, corpus, measure, quiet),
            };
            match ratio {
                // An alarm must also show in the best times, which are printed beside it.
                Some(ratio) if ratio.low > bound && best > bound * best_before => {
                    let (what, percent) = (measure.name(), 100.0 * (ratio.estimate - 1.0));
                    verdict.regressions.push(format!("{name}: {what} is {percent:.1}% slower"));
                }
                Some(ratio) if ratio.high <= bound => {}
                _ if verdict.unclear.contains(name) => {}
                _ => verdict.unclear.push(name.clone()),
            }
            let is_belied = |ratio: &Ratio| ratio.low > bound && best <= bound * best_before;
            Change { best_before, ratio: ratio.filter(|ratio| !is_belied(ratio)) }
        });
        verdict.changes.push(Some(changes.collect()));
    }

    let is_unclear = !verdict.unclear.is_empty();
    verdict.more_samples_may_help =
        is_unclear && verdict.regressions.is_empty() && mismatch.is_none() && !is_old_noisy;
    let advice = match (is_old_noisy, rules.is_interleaved) {
        (true, _) => {
            "the machine was busier when the baseline was saved; save it again, or use --against"
        }
        (_, false) => {
            "the machine is too noisy, or the change is close to the threshold; raise --seconds, or use --against"
        }
        (_, true) => {
            "the change is too close to the threshold for this machine's noise; raise --seconds or --threshold"
        }
    };
    verdict.doubt = mismatch.or(is_unclear.then(|| advice.to_owned()));
    verdict
}

/// Why the two records' times cannot be compared at all.
fn mismatch(old: &Record, new: &Record, rules: Rules) -> Option<String> {
    const ADVICE: &str = "save a baseline here, or use --against";
    let is_unnamed = |record: &Record| record.build.target.split('-').next() == Some(&record.cpu);
    if !rules.is_interleaved && (is_unnamed(old) || is_unnamed(new)) {
        Some(
            "the CPU has no name here or in the baseline, so they may differ; use --against".into(),
        )
    } else if !rules.is_interleaved
        && (&old.cpu, &old.build.target) != (&new.cpu, &new.build.target)
    {
        Some(format!("the baseline is from another machine ({}); {ADVICE}", old.cpu))
    } else if old.settings.threads != new.settings.threads {
        Some(format!("the baseline was made with --threads {}; {ADVICE}", old.settings.threads))
    } else if old.build.is_debug && !new.build.is_debug {
        Some(
            "the other build is a debug build, which anything would beat; build it with --release"
                .into(),
        )
    } else {
        None
    }
}

fn exact_faults(old: &Corpus, new: &Corpus, rules: Rules) -> Vec<String> {
    let (name, old, new) = (&new.name, &old.audit, &new.audit);
    let faults = [
        (new.wrong_solutions > 0, format!("{name}: {} solutions are wrong", new.wrong_solutions)),
        (new.answers != old.answers, format!("{name}: the answers disagree")),
        (
            new.guesses > old.guesses && !rules.allow_more_guesses,
            format!(
                "{name}: {} guesses, up from {}; --allow-more-guesses accepts that",
                new.guesses, old.guesses
            ),
        ),
    ];
    faults.into_iter().filter_map(|(is_fault, fault)| is_fault.then_some(fault)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::record::Sample;
    use crate::bench::report::race_table;
    use crate::bench::timing::{STEADY, is_within, median};

    const SAVED: Rules =
        Rules { threshold: 0.05, allow_more_guesses: false, is_interleaved: false };
    const IN_TURNS: Rules = Rules { is_interleaved: true, ..SAVED };

    /// Real samples from a shared machine, noisy stretches and all.
    fn recorded() -> Record {
        Record::from_json(include_str!("../../fixtures/baseline-v1.json")).unwrap()
    }

    fn with_rounds(change: impl Fn(usize, &[Sample]) -> Vec<Sample>) -> Record {
        let mut record = recorded();
        for corpus in &mut record.corpora {
            for (index, round) in corpus.rounds.iter_mut().enumerate() {
                *round = change(index, round);
            }
        }
        record
    }

    /// The solver takes `factor` times as long, and the probe `probe_factor` times.
    fn slowed(sample: &Sample, factor: f64, probe_factor: f64) -> Sample {
        let times = |nanos: u64, factor: f64| (nanos as f64 * factor) as u64;
        Sample {
            solving: times(sample.solving, factor),
            end_to_end: times(sample.end_to_end, factor),
            probe: times(sample.probe, probe_factor),
            ..*sample
        }
    }

    /// Every other round, as if from a run of its own.
    fn run(half: usize, factor: f64, probe_factor: f64) -> Record {
        with_rounds(|index, round| {
            round
                .iter()
                .filter(|_| index % 2 == half)
                .map(|sample| slowed(sample, factor, probe_factor))
                .collect()
        })
    }

    /// Every other sample, as if two builds had taken turns.
    fn turns(half: usize, factor: f64) -> Record {
        with_rounds(|_, round| {
            round.iter().skip(half).step_by(2).map(|sample| slowed(sample, factor, 1.0)).collect()
        })
    }

    #[test]
    fn a_peer_gets_a_ratio_with_an_interval_or_the_reason_for_none() {
        let one_round = with_rounds(|index, round| round[..usize::from(index == 0)].to_vec());
        let text = race_table(&[turns(0, 1.0), turns(0, 2.0), one_round], &[]).to_text();
        for cell in ["(2.00x, 2.00 to 2.00)", "(too noisy for a ratio)"] {
            assert_eq!(text.matches(cell).count(), recorded().corpora.len(), "{text}");
        }
    }

    #[test]
    fn the_same_or_a_faster_build_passes_and_a_slower_one_is_caught() {
        for (factor, expected) in
            [(1.0, Exit::Success), (0.8, Exit::Success), (1.15, Exit::Findings)]
        {
            assert_eq!(
                judge(&run(0, 1.0, 1.0), &run(1, factor, 1.0), SAVED).exit(),
                expected,
                "{factor}"
            );
            assert_eq!(
                judge(&turns(0, 1.0), &turns(1, factor), IN_TURNS).exit(),
                expected,
                "{factor}"
            );
        }
    }

    #[test]
    fn a_slower_clock_cancels_out() {
        let ratios = judge(&run(0, 1.0, 1.0), &run(1, 1.04, 1.04), SAVED).changes;
        let changes = ratios.iter().flatten().flatten();
        let middle = median(changes.map(|change| change.ratio.unwrap().estimate).collect());
        assert!((0.99..1.01).contains(&middle.unwrap()), "{ratios:?}");
    }

    #[test]
    fn a_baseline_is_steady_only_with_enough_quiet_rounds() {
        let mostly_busy = with_rounds(|index, round| {
            let factor = if index < 4 { 1.0 } else { 1.5 };
            round.iter().map(|sample| slowed(sample, factor, factor)).collect()
        });
        assert!(is_within(&recorded(), STEADY) && !is_within(&mostly_busy, STEADY));
    }

    #[test]
    fn a_change_at_the_threshold_is_inconclusive() {
        let rules = Rules { threshold: 0.15, ..IN_TURNS };
        assert_eq!(judge(&turns(0, 1.0), &turns(1, 1.15), rules).exit(), Exit::Inconclusive);
    }

    #[test]
    fn a_busy_machine_neither_raises_an_alarm_nor_hides_a_regression() {
        let busy_now = judge(&run(0, 1.0, 1.0), &run(1, 1.6, 1.3), SAVED);
        assert!(busy_now.exit() == Exit::Inconclusive && busy_now.more_samples_may_help);
        let busy_then = judge(&run(0, 1.6, 1.3), &run(1, 1.15, 1.0), SAVED);
        assert!(busy_then.exit() == Exit::Inconclusive && !busy_then.more_samples_may_help);
        assert!(busy_then.doubt.unwrap().contains("save it again"));
    }

    /// Two runs of one build beside 20 busy processes. Their probes look quiet, but nearly all of the
    /// second's samples were descheduled, so that it seems ten times as slow.
    #[test]
    fn descheduled_samples_raise_no_alarm() {
        let lines = include_str!("../../fixtures/busy-machine.jsonl").lines();
        let runs = Vec::from_iter(lines.map(|line| Record::from_json(line).unwrap()));
        for (old, new) in [(&runs[0], &runs[1]), (&runs[1], &runs[0])] {
            assert_eq!(judge(old, new, SAVED).exit(), Exit::Inconclusive);
            assert_eq!(judge(old, new, IN_TURNS).exit(), Exit::Inconclusive);
        }
    }

    #[test]
    fn another_machine_leaves_only_the_exact_verdicts() {
        let mut elsewhere = run(1, 2.0, 1.0);
        elsewhere.cpu = "another".into();
        assert_eq!(judge(&recorded(), &elsewhere, SAVED).exit(), Exit::Inconclusive);
        elsewhere.corpora[2].audit.guesses += 1;
        assert_eq!(judge(&recorded(), &elsewhere, SAVED).exit(), Exit::Findings);
    }

    #[test]
    fn a_cpu_with_no_name_matches_no_baseline() {
        let [mut old, mut new] = [0, 1].map(|half| run(half, 1.0, 1.0));
        (old.cpu, new.cpu) = ("x86_64".into(), "x86_64".into());
        assert!(judge(&old, &new, SAVED).doubt.unwrap().contains("no name"));
    }
}
