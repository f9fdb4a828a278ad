//! Words for people, on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use jobs::{Corpus, Summary};
use model::Status;
use reports::figures::counted;

/// How the library's messages name an option, and the flag that sets it here.
///
/// The library knows nothing of flags. Where an option would help, its message names the field in
/// backticks. An option that a message names needs a row here, and a phrase must stand above any
/// name that it contains.
const FLAG_OF_OPTION: &[(&str, &str)] = &[
    ("`answers`", "--answers"),
    ("`box_shape`", "--box"),
    ("`columns`", "--columns"),
    ("`encoding`", "--encoding"),
    ("`format`", "--input-format"),
    ("`keep`", "--keep"),
    ("`layout`", "--regions"),
    ("`limit`", "--limit"),
    ("`puzzle_column`", "--puzzle-column"),
    ("`shuffles`", "--shuffles"),
    ("`solution_column`", "--solution-column"),
    ("latin among the `variants`", "--variant latin"),
    ("`variants`", "--variant"),
];

/// A message of the library, with its options spelt as flags. Only [`say_error`] and
/// [`Console::pass_on_warnings`] need this, and nothing else in the program reads a message's text.
fn with_flags(message: &str) -> String {
    let mut message = message.to_owned();
    for (option, flag) in FLAG_OF_OPTION {
        message = message.replace(option, flag);
    }
    message
}

/// Prints a line even under `--quiet`. Unlike `eprintln!`, it does not panic if standard error is
/// closed.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints the error that ends a run.
pub fn say_error(error: &anyhow::Error) {
    say(format!("ninefold: {}", with_flags(&with_causes(error))));
}

/// "context: context: cause".
fn with_causes(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        parts.push(cause.to_string());
        // The messages of these types already end with their own causes.
        if cause.is::<model::Error>() || cause.is::<io::Error>() {
            break;
        }
    }
    parts.join(": ")
}

/// Prints the warnings and summaries that `--quiet` turns off.
#[derive(Clone, Copy, Default)]
pub struct Console {
    pub is_quiet: bool,
}

impl Console {
    pub fn say(self, message: impl Display) {
        if !self.is_quiet {
            say(message);
        }
    }

    pub fn warn(self, warning: impl Display) {
        self.say(format!("warning: {warning}"));
    }

    /// Prints warnings that the library collected.
    pub fn pass_on_warnings(self, warnings: &[String]) {
        for warning in warnings {
            self.warn(with_flags(warning));
        }
    }

    /// Prints the warnings of an input that has been read, and what format it was found to have.
    pub fn describe_input(self, corpus: &Corpus) {
        self.pass_on_warnings(&corpus.warnings());
        let skipped = counted(corpus.as_ref().meter().skipped_lines(), "line");
        self.say(format!("{}: {corpus}; {skipped} skipped", corpus.name()));
    }

    /// Describes the first few records that could not be read, and counts the rest.
    pub fn warn_of_unreadable(self, summary: &Summary) {
        for record in &summary.first_invalid {
            self.warn(record);
        }
        let more = summary.count(Status::Invalid) - summary.first_invalid.len() as u64;
        if more > 0 {
            self.warn(counted(more, "more invalid record"));
        }
    }

    /// Counts the records for which `--where` could not be decided. They are the hardest ones, so a
    /// search for hard puzzles must not lose them in silence.
    pub fn warn_of_undecided(self, count: u64) {
        if count > 0 {
            self.warn(format!(
                "{} left out because a budget ran out before --where could be decided; \
                 raise --rating-budget or --max-guesses",
                counted(count, "record")
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_become_flags_and_other_quoted_words_stay() {
        assert_eq!(
            with_flags("give `layout`, or latin among the `variants`, as `ninefold solve` does"),
            "give --regions, or --variant latin, as `ninefold solve` does"
        );
    }

    #[test]
    fn each_cause_is_given_once() {
        let error = model::Error::read("a.txt", io::Error::other("gone"));
        let error = anyhow::Error::new(error).context("--regions");
        assert_eq!(with_causes(&error), "--regions: a.txt: gone");
    }
}
