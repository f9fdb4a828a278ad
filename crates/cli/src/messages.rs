//! Words for people, on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use jobs::{Corpus, Summary};
use model::Status;
pub use reports::figures::{counted, duration, figure, limit_text};

/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// What was detected in a corpus that has been read.
pub fn detected(corpus: &Corpus) -> String {
    format!(
        "{}: {corpus}; {} skipped",
        corpus.name(),
        counted(corpus.as_ref().meter().skipped_lines(), "line")
    )
}

/// Describes the first few records that could not be read, counts the rest, and says if there are any.
pub fn warn_of_unreadable(summary: &Summary, say: impl Fn(String)) -> bool {
    let count = summary.count(Status::Invalid);
    summary.first_invalid.iter().for_each(|record| say(format!("warning: {record}")));
    let more = count - summary.first_invalid.len() as u64;
    if more > 0 {
        say(format!("warning: {}", counted(more, "more invalid record")));
    }
    count > 0
}

/// What a search for the hardest puzzles would otherwise lose in silence.
pub fn warning_of_undecided(count: u64) -> Option<String> {
    (count > 0).then(|| {
        format!(
            "warning: {} left out because a budget ran out before --where could be decided; \
             raise --rating-budget or --max-guesses",
            counted(count, "record")
        )
    })
}

/// With the library's options spelt as our flags.
pub fn with_flags(text: &str) -> String {
    const FLAGS: &[(&str, &str)] = &[
        ("`answers`", "--answers"),
        ("`encoding`", "--encoding"),
        ("`columns`", "--columns"),
        ("`puzzle_column`", "--puzzle-column"),
        ("`solution_column`", "--solution-column"),
        ("`format`", "--input-format"),
        ("`box_shape`", "--box"),
        ("`layout`", "--regions"),
        ("latin among the `variants`", "--variant latin"),
        ("`variants`", "--variant"),
        ("`keep`", "--keep"),
        ("`limit`", "--limit"),
        ("`shuffles`", "--shuffles"),
        ("`budget`", "--budget"),
    ];
    FLAGS.iter().fold(text.to_owned(), |text, (option, flag)| text.replace(option, flag))
}

/// An error with its causes.
pub fn explained(error: &anyhow::Error) -> String {
    let mut text = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    with_flags(&text)
}
