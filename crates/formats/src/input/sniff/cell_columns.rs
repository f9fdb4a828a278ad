//! Tables with a column for each cell.

use super::sample::{Sample, Text};
use super::size::Sizer;
use crate::input::decoder::SMALLEST_SIDE;
use crate::input::row::Groups;

/// Beside a column for each cell, so many more may hold numbers as small: an id, a rating.
const MOST_SMALL_COLUMNS: usize = 3;

/// The ways in which a table's columns could be a column for each cell of one or two grids.
pub(super) fn possible_groups(sample: &Sample, sizer: &Sizer<'_>) -> Vec<Groups> {
    let mut widths = Vec::from_iter(sample.records.iter().map(|record| record.columns.len()));
    widths.sort_unstable();
    let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
    let holds_cells = |column: usize| {
        let is_cell = |text: &&Text| {
            matches!(text.bytes.trim_ascii(), [] | [_] | [_, _] | [.., b'.', b'0'] | b"null")
        };
        2 * sample.column(column).filter(is_cell).count() >= sample.column(column).count()
    };
    let columns = Vec::from_iter((0..width).map(|column| (column, holds_cells(column))));
    let runs = columns
        .chunk_by(|a, b| a.1 == b.1)
        .filter(|run| run[0].1)
        .map(|run| run[0].0..run[0].0 + run.len());
    let runs = Vec::from_iter(runs);
    let Some(longest) = runs.iter().rev().max_by_key(|run| run.len()) else { return Vec::new() };
    let mut found = Vec::new();
    for count in [1, 2] {
        let cells = sizer.given.map_or((longest.len() / count).isqrt().pow(2), |(cells, _)| cells);
        let extra = longest
            .len()
            .checked_sub(count * cells)
            .filter(|&extra| extra <= MOST_SMALL_COLUMNS && cells >= SMALLEST_SIDE.pow(2));
        // An id comes first more often than last.
        for start in extra
            .into_iter()
            .flat_map(|extra| (0..=extra).rev())
            .map(|skipped| longest.start + skipped)
        {
            let own = (0..count).map(|index| start + index * cells..start + (index + 1) * cells);
            let others = runs.iter().filter(|run| *run != longest && run.len() == cells).cloned();
            found.push(Groups { columns: own.chain(others).collect(), width });
        }
    }
    found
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
        Ok(())
    } else if let Some([(a, _), (b, _)]) = numbered.array_windows().find(|[a, b]| a.1 > b.1) {
        Err(format!("column {a:?} comes before {b:?}; put the cells' columns in order"))
    } else if let Some(stray) = names.iter().find(|name| number(name).is_none()) {
        let (found, cells) = (numbers.len(), names.len());
        Err(format!("{found} columns are named as cells, expected {cells}; {stray:?} is not one"))
    } else {
        Ok(())
    }
}
