//! Finding the puzzle, the stored solutions and the regions among a table's columns.
//!
//! One rule picks the puzzle in every format: a flag; then a usual name; then the column whose grids
//! another completes; then the one whose clues clash least. Full grids come only after all that.

use std::cmp::Reverse;

use model::unknown_name;

use super::cell_columns;
use super::proposal::CLUES_PER_REPEAT;
use super::sample::{Sample, Text};
use super::size::Size;
use crate::input::decoder::{extends, is_nearly, is_scientific};
use crate::input::options::ReadOptions;
use crate::input::regions;
use crate::input::schema::Columns;
use crate::input::syntax::json::SOLUTION_NAMES;
use crate::records::{FieldType, Notation};

/// Names that mean the puzzle even where every one of them is damaged.
const SURE_PUZZLE_NAMES: [&str; 4] = ["puzzle", "puzzles", "quiz", "quizzes"];
const OTHER_PUZZLE_NAMES: [&str; 10] = [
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
const PREDICTION_NAMES: [&str; 2] = ["prediction", "predictions"];
const REGION_NAMES: [&str; 2] = ["regions", "region_map"];

fn is_among(name: &str, known: &[&str]) -> bool {
    let name = name.rsplit('.').next().unwrap_or(name);
    known.iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub(in crate::input) fn is_puzzle_name(name: &str) -> bool {
    is_among(name, &SURE_PUZZLE_NAMES) || is_among(name, &OTHER_PUZZLE_NAMES)
}

/// Whether a column of this name is meant to hold puzzles, solutions, regions or further rules.
#[cfg(feature = "parquet")]
pub(in crate::input) fn is_telling_name(name: &str) -> bool {
    is_among(name, &SURE_PUZZLE_NAMES)
        || is_among(name, &SOLUTION_NAMES)
        || is_among(name, &PREDICTION_NAMES)
        || is_among(name, &REGION_NAMES)
        || super::unread::names_rules(name)
}

/// How many of a column's fields are of each kind.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    pub puzzles: usize,
    pub full: usize,
    pub maps: usize,
    /// Nearly as long as a grid, or turned into a number.
    pub damaged: usize,
}

impl Census {
    pub fn of<'a>(texts: impl Iterator<Item = &'a Text>, size: Size) -> Self {
        let (mut census, cells) = (Self::default(), size.0);
        for text in texts {
            let letters = text.bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
            let has_the_cells =
                text.reading.as_ref().is_some_and(|reading| reading.size == size && cells >= 81);
            match text.as_size(size) {
                _ if regions::is_map(&text.bytes, cells) => census.maps += 1,
                Some(reading) if reading.is_full() => census.full += 1,
                Some(_) => census.puzzles += 1,
                None if has_the_cells || is_scientific(&text.bytes) => census.damaged += 1,
                None => {
                    census.damaged +=
                        usize::from(is_nearly(text.bytes.len(), cells) && letters < cells / 8)
                }
            }
        }
        census
    }

    pub fn total(self) -> usize {
        self.puzzles + self.full + self.maps + self.damaged
    }
}

/// So many records show which column is which.
const ENOUGH: usize = 16;
/// Only among so many columns of grids is each tried as each one's solution.
const MOST_PAIRED: usize = 32;

/// Whether most grids of one column are attempts at solving those of another.
fn solves(sample: &Sample, solution: usize, puzzle: usize) -> bool {
    let fits = Vec::from_iter(sample.records.iter().filter_map(|record| {
        let [solution, puzzle] =
            [solution, puzzle].map(|column| record.columns.get(column)?.reading.as_ref());
        let (solution, puzzle) = solution.zip(puzzle).filter(|(a, b)| a.size == b.size)?;
        Some(extends(solution.grid.as_ref()?, puzzle.grid.as_ref()?))
    }));
    2 * fits.iter().filter(|&&fits| fits).count() > fits.len()
}

/// A column's claim to hold the puzzles, by the rule above. The greatest wins.
fn claim(sample: &Sample, column: usize, others: &[usize]) -> (u8, bool, Reverse<usize>) {
    let name = sample.names.get(column).map_or("", String::as_str);
    let names: [&[&str]; 3] = [&["puzzle"], &SURE_PUZZLE_NAMES, &OTHER_PUZZLE_NAMES];
    let rank = names.iter().position(|known| is_among(name, known)).map_or(0, |at| 3 - at as u8);
    let is_completed =
        others.len() <= MOST_PAIRED && others.iter().any(|&other| solves(sample, other, column));
    (rank, is_completed, Reverse(clashes(sample, column)))
}

/// 0 for a column of puzzles, and more the more of its clues repeat in a line.
fn clashes(sample: &Sample, column: usize) -> usize {
    let readings = sample.column(column).filter_map(|text| text.reading.as_ref()).take(ENOUGH);
    let (repeats, clues) = readings
        .map(|reading| reading.repeats())
        .fold((0, 0), |sum, own| (sum.0 + own.in_lines, sum.1 + own.clues));
    CLUES_PER_REPEAT * repeats / clues.max(1)
}

/// Of the columns that hold puzzles of any size, or just of `chosen`, the one with the best claim.
pub(super) fn likeliest(sample: &Sample, chosen: Option<usize>) -> Option<usize> {
    let readings = |column| {
        sample
            .column(column)
            .filter_map(|text| text.reading.as_ref())
            .filter(|own| own.grid.is_some())
    };
    let grids =
        Vec::from_iter((0..sample.width()).filter(|&column| readings(column).next().is_some()));
    let most = grids.iter().map(|&column| readings(column).count()).max()?;
    let is_open = |&column: &usize| {
        let name = sample.names.get(column).map_or("", String::as_str);
        let open = readings(column).filter(|reading| reading.is_open).count();
        chosen.is_none_or(|chosen| chosen == column)
            && (2 * open > most || open > 0 && is_puzzle_name(name))
            && clashes(sample, column) == 0
            && !is_among(name, &SOLUTION_NAMES)
    };
    grids.iter().copied().filter(is_open).rev().max_by_key(|&column| claim(sample, column, &grids))
}

/// `None` if no column holds puzzles, and no record is just a puzzle.
pub(super) fn choose(
    sample: &Sample,
    size: Size,
    options: &ReadOptions,
) -> Result<Option<Columns>, String> {
    let (names, width) = (&sample.names, sample.width());
    let find = |wanted: &Option<String>| {
        wanted.as_ref().map(|wanted| find(wanted, names, width)).transpose()
    };
    // A cell's column stands for its whole group.
    let grouped = |column: usize| {
        let group = sample.groups.columns.iter().position(|group| group.contains(&column));
        group.map_or(column, |at| sample.groups.width + at)
    };
    let (chosen, chosen_solution) =
        (find(&options.puzzle_column)?.map(grouped), find(&options.solution_column)?.map(grouped));
    let census = Vec::from_iter((0..width).map(|column| Census::of(sample.column(column), size)));
    let most = census.iter().map(|census| census.total()).max().unwrap_or(0).max(1);
    let is_named =
        |column: usize, known: &[&str]| names.get(column).is_some_and(|name| is_among(name, known));
    let names_puzzles = |column: usize| names.get(column).is_some_and(|name| is_puzzle_name(name));
    let names_solutions = |column| {
        is_named(column, &SOLUTION_NAMES)
            || is_named(column, &PREDICTION_NAMES)
            || Some(column) == chosen_solution
    };

    // A column of short names, such as "Europe", is no map.
    let has_short_names = |column| {
        sample.column(column).last().is_some_and(|text| (1..size.0 / 2).contains(&text.bytes.len()))
    };
    let by_name = (0..width).find(|&column| {
        is_named(column, &REGION_NAMES) && (census[column].total() > 0 || !has_short_names(column))
    });
    let has_other_grids =
        |column| (0..width).any(|other| other != column && 2 * census[other].total() >= most);
    let by_content =
        (0..width).find(|&column| 2 * census[column].maps > most && has_other_grids(column));
    let regions = by_name.or(by_content).filter(|&column| Some(column) != chosen);

    let holds_grids = |&column: &usize| {
        let grids =
            census[column].total() - if has_other_grids(column) { census[column].maps } else { 0 };
        Some(column) != regions
            && (2 * grids >= most
                || (grids > 0 && (names_puzzles(column) || names_solutions(column))))
    };
    let grids = Vec::from_iter((0..width).filter(holds_grids));
    let (mut solutions, mut open): (Vec<usize>, Vec<usize>) = grids.iter().partition(|&&column| {
        census[column].full > census[column].puzzles
            || names_solutions(column)
            || grids.len() <= MOST_PAIRED
                && grids.iter().any(|&other| solves(sample, column, other))
    });
    let strength = |&column: &usize| (census[column].puzzles > 0, claim(sample, column, &grids));
    let best = open.iter().map(strength).max();
    open.retain(|column| Some(strength(column)) == best);
    let mut columns = Columns {
        names: names.clone(),
        groups: sample.groups.clone(),
        regions,
        ..Columns::default()
    };
    let label = |&column: &usize| {
        if names.is_empty() {
            (column + 1).to_string()
        } else {
            format!("{:?}", columns.name(column))
        }
    };
    if chosen.is_none() && open.len() > 1 && census[open[0]].puzzles > 0 {
        let labels = Vec::from_iter(open.iter().take(3).map(label)).join(" and ");
        return Err(format!("columns {labels} each hold puzzles; choose one with `puzzle_column`"));
    }
    let is_misread = |column| {
        sample.column(column).any(|text| {
            text.reading.as_ref().is_some_and(|own| own.grid.is_none() && own.size == size)
        })
    };
    let named = (0..width).find(|&column| {
        is_named(column, &SURE_PUZZLE_NAMES)
            || (names_puzzles(column) && (solutions.is_empty() || is_misread(column)))
    });
    let loose = Census::of(sample.records.iter().flat_map(|record| &record.loose), size);
    columns.puzzle = chosen.or(open.first().copied()).or(named).or(solutions.first().copied());
    if columns.puzzle.is_none() && loose.total() == 0 {
        return Ok(None);
    } else if chosen_solution.is_some() && chosen_solution == columns.puzzle {
        return Err("`solution_column` names the column of the puzzles".into());
    }
    if let Some(group) = columns.puzzle.and_then(|column| sample.groups.at(column)) {
        cell_columns::check_names(names.get(group).unwrap_or_default())?;
    }
    let of_puzzles = columns.puzzle.map_or(loose, |column| census[column]);
    columns.is_prose = columns.puzzle.is_some_and(|column| sample.prose.contains(&column));
    columns.has_blanks = of_puzzles.puzzles > 0 && of_puzzles.puzzles >= of_puzzles.full;

    // A column with a solution's name is one even if the head has none in it.
    let is_empty =
        |column| sample.column(column).all(|text| matches!(text.bytes.trim_ascii(), b"" | b"null"));
    solutions.extend((0..width).filter(|&column| {
        !grids.contains(&column)
            && names_solutions(column)
            && (is_empty(column) || Some(column) == chosen_solution)
    }));
    solutions.retain(|&column| Some(column) != columns.puzzle);
    solutions.sort_by_key(|&column| {
        (
            Some(column) != chosen_solution,
            !is_named(column, &SOLUTION_NAMES),
            is_named(column, &PREDICTION_NAMES),
            column,
        )
    });
    Ok(Some(Columns { solutions, ..columns }))
}

/// The type of each column, and which columns make up a record.
pub(super) fn describe(sample: &Sample, columns: &mut Columns) {
    let width = if sample.groups.columns.is_empty() { sample.width() } else { sample.groups.width };
    let type_of = |texts: Vec<&Text>| match texts.iter().any(|text| text.notation == Notation::Text)
    {
        true => FieldType::Text,
        false => FieldType::of_json(
            texts.iter().filter(|text| text.notation == Notation::Json).map(|text| &text.bytes[..]),
        ),
    };
    columns.types = (0..width).map(|column| type_of(sample.column(column).collect())).collect();
    if width == 0 {
        columns
            .types
            .push(type_of(sample.records.iter().flat_map(|record| &record.loose).collect()));
    }
    // Rows that end with a delimiter have a last field that is no column.
    let is_column = |&column: &usize| {
        column < sample.names.len().max(1)
            || sample.column(column).any(|text| !text.bytes.is_empty())
    };
    let last = (0..columns.types.len()).rfind(is_column).unwrap_or(0);
    let outer = sample
        .outer_names
        .iter()
        .filter_map(|name| sample.names.iter().position(|known| known == name));
    columns.own =
        if sample.outer_names.is_empty() { (0..=last).collect() } else { outer.collect() };
}

/// The column that a user named or numbered.
pub(in crate::input) fn find(
    wanted: &str,
    names: &[String],
    width: usize,
) -> Result<usize, String> {
    let by_name = names.iter().position(|name| name == wanted);
    let by_name =
        by_name.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
    match (by_name, wanted.parse::<usize>()) {
        (Some(column), _) => Ok(column),
        (None, Ok(number)) if (1..=width).contains(&number) => Ok(number - 1),
        (None, Ok(number)) => {
            Err(format!("there is no column {number}: they go from 1 to {width}"))
        }
        (None, Err(_)) if names.is_empty() => {
            Err(format!("no header names a column {wanted:?}; give its number, from 1"))
        }
        (None, Err(_)) => {
            Err(unknown_name("column", wanted, &Vec::from_iter(names.iter().map(String::as_str)))
                .to_string())
        }
    }
}
