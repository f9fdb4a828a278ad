//! Finding the puzzle, the stored solution and the regions among a table's columns, by content.

use super::sample::Sample;
use super::size::{Size, Sizer};
use crate::corpus::ReadOptions;
use crate::corpus::decoder::is_scientific;
use crate::corpus::dialect::{Columns, SOLUTION_NAMES, is_region_map};
use crate::model::unknown_name;

const PUZZLE_NAMES: [&str; 14] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
    "problem",
    "problems",
    "grid",
    "board",
    "sudoku",
    "givens",
    "mission",
    "data",
];

pub(super) fn is_puzzle_name(name: &str) -> bool {
    PUZZLE_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// How many of a column's fields are of each kind.
#[derive(Clone, Copy, Debug, Default)]
struct Census {
    puzzles: usize,
    full: usize,
    maps: usize,
    /// Nearly as long as a grid, or turned into a number.
    damaged: usize,
}

impl Census {
    fn of<'a>(fields: impl Iterator<Item = &'a [u8]>, sizer: &Sizer<'_>, size: Size) -> Self {
        let (mut census, cells) = (Self::default(), size.0);
        for text in fields {
            let reading = sizer.read(text).filter(|(own, _)| *own == size);
            let is_nearly = text.len().abs_diff(cells) <= cells / 8
                && text.iter().filter(|byte| byte.is_ascii_alphabetic()).count() < cells / 8;
            match reading {
                _ if is_region_map(text, cells) => census.maps += 1,
                Some((_, Some(clues))) if clues == cells => census.full += 1,
                Some((_, Some(_))) => census.puzzles += 1,
                _ => {
                    census.damaged += usize::from(
                        is_nearly || is_scientific(text) || (reading.is_some() && cells >= 81),
                    )
                }
            }
        }
        census
    }

    fn total(self) -> usize {
        self.puzzles + self.full + self.maps + self.damaged
    }
}

/// The columns by content alone, or with the help of `names` if there are any.
pub(super) fn choose(
    sample: &Sample<'_>,
    names: &[String],
    sizer: &Sizer<'_>,
    size: Size,
    chosen: Option<usize>,
) -> Result<Option<Columns>, String> {
    let census: Vec<Census> =
        (0..sample.width()).map(|at| Census::of(sample.column(at), sizer, size)).collect();
    let most = census.iter().map(|census| census.total()).max().unwrap_or(0).max(1);
    let is_named = |column: usize, known: &[&str]| {
        names
            .get(column)
            .is_some_and(|name| known.iter().any(|known| name.eq_ignore_ascii_case(known)))
    };
    let grids = || {
        (0..census.len()).filter(|&column| {
            2 * census[column].total() >= most
                || (census[column].total() > 0
                    && (is_named(column, &PUZZLE_NAMES) || is_named(column, &SOLUTION_NAMES)))
        })
    };

    let by_name = (0..names.len()).find(|&column| is_named(column, &["regions", "region_map"]));
    let by_content = (0..census.len()).find(|&column| {
        2 * census[column].maps > census[column].total() && grids().any(|other| other != column)
    });
    // A column of short names, such as "Europe", is no map.
    let regions = by_name
        .filter(|&column| {
            sample.column(column).last().is_none_or(|text| !(1..size.0 / 2).contains(&text.len()))
                || census[column].total() > 0
        })
        .or(by_content)
        .filter(|&column| Some(column) != chosen);
    let (full, mut open): (Vec<usize>, Vec<usize>) =
        grids().filter(|&column| Some(column) != regions).partition(|&column| {
            census[column].full > census[column].puzzles || is_named(column, &SOLUTION_NAMES)
        });

    let narrowings: [&dyn Fn(&usize) -> bool; 2] =
        [&|&column| census[column].puzzles > 0, &|&column| is_named(column, &["puzzle"])];
    for keeps in narrowings {
        if open.iter().any(keeps) {
            open.retain(keeps);
        }
    }
    if chosen.is_none() && open.len() > 1 && census[open[0]].puzzles > 0 {
        let label = |&column: &usize| {
            names.get(column).map_or((column + 1).to_string(), |name| format!("{name:?}"))
        };
        let labels: Vec<String> = open.iter().take(3).map(label).collect();
        return Err(format!(
            "columns {} each hold puzzles; choose one with --puzzle-column",
            labels.join(" and ")
        ));
    }
    let named_puzzle = || {
        (0..names.len()).find(|&column| {
            is_named(column, &PUZZLE_NAMES)
                && (full.is_empty() || is_named(column, &PUZZLE_NAMES[..4]))
        })
    };
    let Some(puzzle) =
        chosen.or(open.first().copied()).or_else(named_puzzle).or(full.first().copied())
    else {
        return Ok(None);
    };
    let others = || full.iter().copied().filter(|&column| column != puzzle);
    let solution =
        others().find(|&column| is_named(column, &SOLUTION_NAMES)).or_else(|| others().next());
    Ok(Some(Columns { names: names.to_vec(), puzzle, solution, regions, keep: Vec::new() }))
}

/// The column that a user named or numbered.
pub(super) fn find(wanted: &str, names: &[String], width: usize) -> Result<usize, String> {
    let by_name = names.iter().position(|name| name == wanted);
    let by_name =
        by_name.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
    match (by_name, wanted.parse::<usize>()) {
        (Some(column), _) => Ok(column),
        (None, Ok(number)) if (1..=width.max(names.len())).contains(&number) => Ok(number - 1),
        (None, Ok(number)) => {
            Err(format!("there is no column {number}: they go from 1 to {width}"))
        }
        (None, Err(_)) if names.is_empty() => {
            Err(format!("no header names a column {wanted:?}; give its number, from 1"))
        }
        (None, Err(_)) => {
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            Err(unknown_name("column", wanted, &names).to_string())
        }
    }
}

pub(super) fn kept(
    options: &ReadOptions,
    names: &[String],
    width: usize,
) -> Result<Vec<usize>, String> {
    options.keep.iter().map(|wanted| find(wanted, names, width)).collect()
}
