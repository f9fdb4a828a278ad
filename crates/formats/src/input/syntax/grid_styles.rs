//! The styles in which the grids of a head could be drawn.

use std::cmp::Reverse;
use std::collections::HashMap;

use model::MAX_VALUES;

use crate::input::decoder::SMALLEST_SIDE;
use crate::input::drawing::{self, Margins, Style};
use crate::input::sniff::Context;
use crate::input::text;

/// How many of the commonest widths of lines are tried as rows.
const ROW_WIDTHS: usize = 3;
const CLASSIC_SIDE: usize = 9;

/// The stretches of `head` between its sentences, if they have the lines for half a grid.
pub(super) fn stretches(head: &[u8]) -> Vec<&[u8]> {
    let mut stretches = Vec::new();
    let mut start = 0;
    let mut lines = 0;
    for (line, next) in text::lines(head) {
        if is_sentence(&head[line.clone()]) {
            if lines > SMALLEST_SIDE / 2 {
                stretches.push(&head[start..line.start]);
            }
            start = next;
            lines = 0;
        } else if !head[line].trim_ascii().is_empty() {
            lines += 1;
        }
    }
    stretches.push(&head[start..]);
    stretches
}

/// Whether a line has words of so many lengths that it is no row, even of a grid of letters.
fn is_sentence(line: &[u8]) -> bool {
    let mut lengths_seen = 0_u64;
    for word in text::without_comment(line).split(|&byte| byte == b' ') {
        if word.len() >= 2 && word.iter().all(u8::is_ascii_alphabetic) {
            lengths_seen |= 1 << word.len().min(63);
        }
    }
    lengths_seen.count_ones() >= 3
}

/// The styles that enough lines of a stretch fit, plainest first. Each is tested only when asked for.
pub(super) fn likely<'a>(
    stretches: &'a [&[u8]],
    context: Context<'_>,
) -> impl Iterator<Item = Style> + 'a {
    let is_forced = context.options.format.is_some();
    let head = stretches.concat();
    let shapes = shapes(&head, context).into_iter();
    let styles = shapes.flat_map(move |(side, margins)| styles_of_shape(&head, side, margins));
    let fits = |style: &Style| stretches.iter().any(|stretch| has_rows(stretch, style));
    styles
        .enumerate()
        .filter(move |(index, style)| (is_forced && *index == 0) || fits(style))
        .map(|(_, style)| style)
}

/// The sides and margins to try: the usual side, and then any that explains a common width.
fn shapes(head: &[u8], context: Context<'_>) -> Vec<(usize, Margins)> {
    let given = context.given_cells().map(usize::isqrt);
    let usual = given.unwrap_or(CLASSIC_SIDE);
    let mut shapes = Vec::from_iter(Margins::ALL.map(|margins| (usual, margins)));
    if given.is_none() {
        for width in common_widths(head) {
            for margins in Margins::ALL {
                let side = width - margins.count();
                let is_new = !shapes.contains(&(side, margins));
                if is_new && (SMALLEST_SIDE..=MAX_VALUES).contains(&side) {
                    shapes.push((side, margins));
                }
            }
        }
    }
    shapes.retain(|&(side, _)| side >= 2);
    shapes
}

/// The widths that enough lines have to make half a grid, those with the most cells first.
fn common_widths(head: &[u8]) -> impl Iterator<Item = usize> {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    for (line, _) in text::lines(head) {
        for width in possible_widths(text::without_comment(&head[line])) {
            *counts.entry(width).or_default() += 1;
        }
    }
    let mut widths = Vec::from_iter(counts);
    widths.retain(|&(width, count)| 2 * count >= width && width >= SMALLEST_SIDE);
    widths.sort_unstable_by_key(|&(width, count)| (Reverse(count * width), width));
    widths.into_iter().take(ROW_WIDTHS).map(|(width, _)| width)
}

/// How many cells `line` has, in each way of writing a row.
fn possible_widths(line: &[u8]) -> [usize; 5] {
    let words = text::words(line).count();
    let characters = text::words(line).map(<[u8]>::len).sum();
    let fields = line.split(|byte| b",;\t".contains(byte)).count();
    let walls = line.iter().filter(|&&byte| byte == b'|').count();
    // As in `|53 | 7 |`, and as in `| 5 3   |   7   |`.
    let walled = if walls >= 2 { line.trim_ascii().len().saturating_sub(walls) } else { 0 };
    let walled_and_spaced = walled.saturating_sub(walls.saturating_sub(1)) / 2;
    [words, characters, fields, walled, walled_and_spaced]
}

fn styles_of_shape(head: &[u8], side: usize, margins: Margins) -> Vec<Style> {
    let label_choices = match drawing::label_line(head, side) {
        Some(line) => vec![Some(line), None],
        None => vec![None],
    };
    let letter_choices: &[bool] = if side <= 9 { &[false, true] } else { &[true] };
    let mut styles = Vec::new();
    for labels in label_choices {
        for &letters in letter_choices {
            for blank_rows in [true, false] {
                let labels = labels.clone();
                styles.push(Style { letters, blank_rows, margins, labels, ..Style::plain(side) });
            }
        }
    }
    styles
}

/// Whether enough lines of `head` are rows in this style to make half a grid.
fn has_rows(head: &[u8], style: &Style) -> bool {
    if text::count_breaks(head) < style.side as u64 / 2 {
        return false;
    }
    let mut cells = Vec::new();
    let lines = text::lines(head).map(|(line, _)| &head[line]);
    lines.filter(|line| drawing::is_full_row(line, style, &mut cells)).nth(style.side / 2).is_some()
}
