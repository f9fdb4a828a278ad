//! Words for people, on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use jobs::{Corpus, Summary};
use model::{Message, Setting, Status};
use reports::figures::counted;

/// A setting that a message of the library names, as the flag that sets it here.
fn as_flag(setting: Setting, value: Option<&str>) -> String {
    let flag = match setting {
        Setting::Answers => "--answers",
        Setting::BoxShape => "--box",
        Setting::Columns => "--columns",
        Setting::Encoding => "--encoding",
        Setting::IgnoreColumn => "--ignore-column",
        Setting::InputFormat => "--input-format",
        Setting::Keep => "--keep",
        Setting::Limit => "--limit",
        Setting::PuzzleColumn => "--puzzle-column",
        Setting::Regions => "--regions",
        Setting::Shuffles => "--shuffles",
        Setting::SolutionColumn => "--solution-column",
        Setting::Variant => "--variant",
    };
    match value {
        Some(value) => format!("{flag} {}", shell_word(value)),
        None => flag.to_owned(),
    }
}

/// `text` as a shell reads it back, since a user may paste the advice.
pub fn shell_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_-./,+=".contains(character);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.to_owned();
    }
    format!("'{}'", text.replace(char::is_control, " ").replace('\'', "'\\''"))
}

/// Prints a line even under `--quiet`. Unlike `eprintln!`, it does not panic if standard error is
/// closed.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Prints the error that ends a run.
pub fn say_error(error: &anyhow::Error) {
    say(format!("ninefold: {}", with_causes(error)));
}

/// "context: context: cause".
fn with_causes(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        // The library's errors, and the system's, already end with their own causes.
        if let Some(error) = cause.downcast_ref::<model::Error>() {
            parts.push(error.message().spelt(as_flag));
            break;
        }
        parts.push(cause.to_string());
        if cause.is::<io::Error>() {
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
    pub fn pass_on_warnings(self, warnings: &[Message]) {
        for warning in warnings {
            self.warn(warning.spelt(as_flag));
        }
    }

    /// Prints the warnings of an input that has been read, and what format it was found to have.
    pub fn describe_input(self, corpus: &Corpus) {
        self.pass_on_warnings(corpus.as_ref().warnings());
        let skipped = match corpus.as_ref().skipped_lines() {
            0 => String::new(),
            lines => format!("; {} skipped", counted(lines, "line")),
        };
        self.say(format!("{}: {corpus}{skipped}", corpus.name()));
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
}

/// Counts the records for which `--where` or `--by` could not be decided, even under `--quiet`.
pub fn say_undecided(count: u64) {
    if count > 0 {
        say(format!(
            "ninefold: {} left out because a budget ran out before --where or --by could be decided; \
             raise --rating-budget or --max-guesses",
            counted(count, "record")
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_become_flags_and_a_users_text_stays() {
        let message = Message::new("no column `keep`; try ").and(Setting::Variant.set_to("latin"));
        let error = anyhow::Error::new(model::Error::at_line("a.csv", 2, message));
        assert_eq!(with_causes(&error), "a.csv:2: no column `keep`; try --variant latin");
    }

    #[test]
    fn advice_can_be_pasted_into_a_shell() {
        assert_eq!(
            as_flag(Setting::IgnoreColumn, Some("it's $(x)")),
            r"--ignore-column 'it'\''s $(x)'"
        );
    }

    #[test]
    fn each_cause_is_given_once() {
        let error = model::Error::read("a.txt", io::Error::other("gone"));
        let error = anyhow::Error::new(error).context("--regions");
        assert_eq!(with_causes(&error), "--regions: a.txt: gone");
    }
}
