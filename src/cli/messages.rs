//! Words for people, on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::HumanCount;
use ninefold::{Batch, Corpus};

use super::flags::RunFlags;

/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// "1 line", "2,000 lines".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// A figure with no more than `decimals` decimals, and no zeros at its end.
pub fn figure(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// A time to three digits, in the unit that suits it.
pub fn duration(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| nanos >= *size).unwrap_or((1.0, "ns"));
    format!("{} {unit}", three_digits(nanos / size))
}

/// 0.123, 1.23, 12.3, 123, 1234.
pub fn three_digits(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// What was detected in a corpus that has been read.
pub fn detected(corpus: &Corpus) -> String {
    format!(
        "{}: {corpus}; {} skipped",
        corpus.name(),
        counted(corpus.meter().skipped_lines(), "line")
    )
}

/// The records that could not be read. All are counted, but only a few are described.
#[derive(Default)]
pub struct Unreadable {
    pub count: u64,
    first: Vec<String>,
}

impl Unreadable {
    const DESCRIBED: usize = 5;

    pub fn of(summary: &ninefold::Summary) -> Self {
        Self {
            count: summary.count(ninefold::Status::Invalid),
            first: summary.first_invalid.clone(),
        }
    }

    pub fn add(&mut self, batch: &Batch, line: u64, cause: impl Display) {
        self.count += 1;
        if self.first.len() < Self::DESCRIBED {
            self.first.push(format!("{}:{line}: {cause}", batch.file()));
        }
    }

    pub fn merge(&mut self, later: Self) {
        self.count += later.count;
        self.first.extend(later.first);
        self.first.truncate(Self::DESCRIBED);
    }

    pub fn warn(&self, run: &RunFlags) {
        self.first.iter().for_each(|record| run.say(format!("warning: {record}")));
        let more = self.count - self.first.len() as u64;
        if more > 0 {
            run.say(format!("warning: {}", counted(more, "more invalid record")));
        }
    }
}
