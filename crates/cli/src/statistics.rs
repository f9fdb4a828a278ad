//! The lines of a summary that describe guesses and ratings.

use std::io::{self, IsTerminal};

use jobs::{Rating, Ratings};
use reports::Distribution;
use reports::figures::{figure, with_commas};

/// A histogram has at most so many bars, of at most so many characters.
const MOST_BARS: usize = 12;
const LONGEST_BAR: u64 = 40;

/// `None` if no puzzle has a count of guesses.
pub fn of_guesses(guesses: &Distribution) -> Option<String> {
    Some(format!(
        "guesses: {}; {:.1}% with no guess",
        figures(guesses)?,
        100.0 * guesses.zero_share()?
    ))
}

/// A line for each rating, and on a terminal a histogram under it.
pub fn of_ratings(ratings: &Ratings) -> Vec<String> {
    let mut lines = Vec::new();
    for (column, Rating { values, empty }) in ratings.iter() {
        let names = Rating::names(column);
        let named = |(place, count): (f64, u64)| (names[place as usize].to_owned(), count);
        let bars = if names.is_empty() { bins(values) } else { values.iter().map(named).collect() };
        let mut parts = Vec::new();
        if names.is_empty() {
            parts.extend(figures(values));
        } else if !bars.is_empty() {
            parts.push(
                Vec::from_iter(
                    bars.iter().map(|(name, count)| format!("{} {name}", with_commas(*count))),
                )
                .join(", "),
            );
        }
        if *empty > 0 || parts.is_empty() {
            parts.push(format!("{} without a value", with_commas(*empty)));
        }
        lines.push(format!("{column}: {}", parts.join("; ")));
        if io::stderr().is_terminal() {
            lines.extend(histogram(&bars));
        }
    }
    lines
}

fn figures(values: &Distribution) -> Option<String> {
    Some(format!(
        "mean {}, median {}, 99th percentile {}, maximum {}",
        figure(values.mean()?, 2),
        figure(values.median()?, 2),
        values.percentile(99)?,
        values.max()?
    ))
}

/// Each value with its count, or if there are many, ranges of a round width.
fn bins(values: &Distribution) -> Vec<(String, u64)> {
    let counts = Vec::from_iter(values.iter());
    if counts.len() <= MOST_BARS {
        return counts.into_iter().map(|(value, count)| (value.to_string(), count)).collect();
    }
    let (least, most) = (counts[0].0, counts[counts.len() - 1].0);
    // The small addend keeps a value at the edge of a range from falling just below it.
    let bin_of = |value: f64, width: f64| (value / width + 1e-9) as usize;
    let mut widths =
        (-2..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let width = widths
        .find(|&width| bin_of(most, width) - bin_of(least, width) < MOST_BARS)
        .expect("widths grow for ever");
    let bin = |index: usize| {
        let inside = counts.iter().filter(|&&(value, _)| bin_of(value, width) == index);
        (format!("from {}", figure(index as f64 * width, 2)), inside.map(|(_, count)| count).sum())
    };
    (bin_of(least, width)..=bin_of(most, width)).map(bin).collect()
}

fn histogram(bars: &[(String, u64)]) -> impl Iterator<Item = String> {
    let width = bars.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let most = bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    bars.iter().map(move |(label, count)| {
        let bar = "█".repeat((LONGEST_BAR * count).div_ceil(most) as usize);
        format!("  {label:>width$} {bar} {}", with_commas(*count))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_values_fall_into_round_ranges() {
        let mut tenths = Distribution::of_sums(10);
        (12..=60).chain([60; 9]).for_each(|value| tenths.add(value));
        let lines = Vec::from_iter(histogram(&bins(&tenths)));
        assert_eq!(lines.len(), 11);
        assert_eq!(lines[0], format!("    from 1 {} 3", "█".repeat(12)));
        assert_eq!(lines[10], format!("    from 6 {} 10", "█".repeat(40)));
    }
}
