//! The stretches of a line that could each be a grid.

use model::MAX_VALUES;

use crate::input::decoder::BLANK_WORDS;
use crate::input::text::{self, Span};

/// Runs are cut in three ways: where fields tend to end, there but not at commas, and nowhere.
const STOPS: [&[u8]; 3] = [b",;:|\t", b";:|\t\"", b""];

/// Each token of `line`, and then each run of tokens of one length.
pub(in crate::input) fn pieces(line: &[u8]) -> Vec<Span> {
    let tokens = Vec::from_iter(text::tokens(line));
    // A number of two digits is one cell, as a single character is.
    let length = |token: &Span| match line[token.clone()] {
        [b'0'..=b'9' | b'-' | b'.', b'0'..=b'9' | b'.'] => 1,
        _ => token.len(),
    };
    // A run of `null` ends at the next digit, so it is only a part of a grid.
    let is_long_blank =
        |token: &Span| length(token) > 1 && BLANK_WORDS.contains(&&line[token.clone()]);
    let mut runs = Vec::new();
    for stops in STOPS {
        // A token that is longer than any row of a grid stands alone.
        let continues = |a: &Span, b: &Span| {
            length(a) == length(b)
                && a.len() <= MAX_VALUES
                && !line[a.end..b.start].iter().any(|byte| stops.contains(byte))
        };
        for run in tokens.chunk_by(continues) {
            if let [first, .., last] = run
                && !run.iter().all(is_long_blank)
            {
                runs.push(first.start..last.end);
            }
        }
    }
    runs.sort_unstable_by_key(|run| (run.start, run.end));
    runs.dedup();
    [tokens, runs].concat()
}
