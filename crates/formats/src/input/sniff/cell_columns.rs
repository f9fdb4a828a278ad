//! Tables with a column for each cell.

use std::ops::Range;

use super::sample::{Sample, Text};
use super::size::Sizer;
use crate::input::decoder::SMALLEST_SIDE;
use crate::input::row::Groups;

/// Next to the cells' columns, this many others may look like cells too, as an id or a rating does.
const MOST_SMALL_COLUMNS: usize = 3;

/// The ways in which a table's columns could be a column for each cell of one or two grids.
pub(super) fn possible_groups(sample: &Sample, sizer: &Sizer<'_>) -> Vec<Groups> {
    let width = median_width(sample);
    let runs = runs_of_cell_columns(sample, width);
    // Reversed, so that the leftmost wins a tie.
    let Some(longest) = runs.iter().rev().max_by_key(|run| run.len()) else { return Vec::new() };
    let mut found = Vec::new();
    for grids in [1, 2] {
        let cells = match sizer.given {
            Some((cells, _)) => cells,
            None => (longest.len() / grids).isqrt().pow(2),
        };
        let Some(spare) = longest.len().checked_sub(grids * cells) else { continue };
        if spare > MOST_SMALL_COLUMNS || cells < SMALLEST_SIDE.pow(2) {
            continue;
        }
        // An id comes first more often than last.
        for skipped in (0..=spare).rev() {
            let start = longest.start + skipped;
            let own = (0..grids).map(|index| start + index * cells..start + (index + 1) * cells);
            let others = runs.iter().filter(|run| *run != longest && run.len() == cells).cloned();
            found.push(Groups { columns: own.chain(others).collect(), width });
        }
    }
    found
}

fn median_width(sample: &Sample) -> usize {
    let mut widths = Vec::from_iter(sample.records.iter().map(|record| record.columns.len()));
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

/// The runs of adjacent columns in which most fields could be one cell.
fn runs_of_cell_columns(sample: &Sample, width: usize) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for column in 0..width {
        let cells = sample.column(column).filter(|text| could_be_cell(text)).count();
        if 2 * cells < sample.column(column).count() {
            continue;
        }
        match runs.last_mut() {
            Some(run) if run.end == column => run.end += 1,
            _ => runs.push(column..column + 1),
        }
    }
    runs
}

fn could_be_cell(text: &Text) -> bool {
    let field = text.bytes.trim_ascii();
    field.len() <= 2 || field.ends_with(b".0") || field == b"null"
}

/// Cells are read in the order of their columns, so names like `c0` to `c80` must bear that out.
pub(super) fn check_names(names: &[String]) -> Result<(), String> {
    let Some(middle) = names.get(names.len() / 2) else { return Ok(()) };
    let stem = middle.trim_end_matches(|last: char| last.is_ascii_digit());
    let number = |name: &String| name.strip_prefix(stem)?.parse::<usize>().ok();
    let numbered = Vec::from_iter(names.iter().filter_map(|name| Some((name, number(name)?))));

    let mut numbers = Vec::from_iter(numbered.iter().map(|&(_, number)| number));
    numbers.sort_unstable();
    numbers.dedup();
    let span = numbers.last().zip(numbers.first()).map_or(0, |(last, first)| last - first);
    // Small columns beside the cells may have taken the places of a few.
    let are_cell_numbers = numbers.len() + MOST_SMALL_COLUMNS >= names.len()
        && span < names.len() + MOST_SMALL_COLUMNS;
    if !are_cell_numbers {
        return Ok(());
    }

    for [(name, number), (next, next_number)] in numbered.array_windows() {
        if number > next_number {
            return Err(format!(
                "column {name:?} comes before {next:?}; put the cells' columns in order"
            ));
        }
    }
    if let Some(stray) = names.iter().find(|name| number(name).is_none()) {
        return Err(format!(
            "{} columns are named as cells, expected {}; {stray:?} is not one",
            numbers.len(),
            names.len()
        ));
    }
    Ok(())
}
