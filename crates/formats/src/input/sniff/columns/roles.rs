//! Finding the columns of the puzzles, their solutions and their regions.

use model::{Message, Setting};

use super::census::Census;
use super::claim::{Claim, solves_any};
use super::names::{
    find, is_label_name, is_prediction_name, is_puzzle_name, is_region_name, is_solution_name,
    is_sure_puzzle_name, name_of,
};
use crate::input::options::ReadOptions;
use crate::input::roles::{Ignored, RuleField};
use crate::input::schema::Columns;
use crate::input::sniff::cell_columns;
use crate::input::sniff::sample::Sample;
use crate::input::sniff::size::Size;

/// The role of each column. `None` if no column holds puzzles, and no record is just a puzzle.
pub(in crate::input::sniff) fn choose(
    sample: &Sample,
    size: Size,
    options: &ReadOptions,
) -> Result<Option<Columns>, Message> {
    let survey = Survey::new(sample, size, options)?;
    let regions = survey.region_column();
    let grids = survey.grid_columns(regions);
    let (solutions, unsolved): (Vec<usize>, Vec<usize>) =
        grids.iter().partition(|&&column| survey.holds_solutions(column, &grids));
    let finalists = survey.with_best_claim(unsolved, &grids);

    let mut columns = Columns {
        names: sample.names.clone(),
        groups: sample.groups.clone(),
        regions,
        ..Columns::default()
    };
    survey.check_no_tie(&finalists, &columns)?;
    columns.puzzle = survey.puzzle_column(&finalists, &solutions);

    let of_puzzles = match columns.puzzle {
        Some(column) => {
            survey.check_puzzle_column(column)?;
            survey.census[column]
        }
        None => Census::of(sample.records.iter().flat_map(|record| &record.loose), size),
    };
    if columns.puzzle.is_none() && of_puzzles.total() == 0 {
        return Ok(None);
    }
    columns.is_prose = columns.puzzle.is_some_and(|column| sample.prose.contains(&column));
    columns.has_blanks = of_puzzles.puzzles > 0 && of_puzzles.puzzles >= of_puzzles.full;
    columns.solutions = survey.solution_columns(solutions, &grids, columns.puzzle);
    Ok(Some(columns))
}

/// What is known of each column before any has a role.
struct Survey<'a> {
    sample: &'a Sample,
    size: Size,
    /// For each column.
    census: Vec<Census>,
    /// For each column. An ignored one has no name and no grids.
    are_ignored: Vec<bool>,
    /// The most grids that any column has, and at least 1.
    most_grids: usize,
    /// The columns that the user named.
    chosen_puzzle: Option<usize>,
    chosen_solution: Option<usize>,
}

impl<'a> Survey<'a> {
    fn new(sample: &'a Sample, size: Size, options: &ReadOptions) -> Result<Self, String> {
        let chosen_puzzle = chosen_column(sample, options.puzzle_column.as_deref())?;
        let chosen_solution = chosen_column(sample, options.solution_column.as_deref())?;
        let ignored = Ignored(options.ignore_columns.clone());
        let is_ignored = |column| {
            ![chosen_puzzle, chosen_solution].contains(&Some(column))
                && !sample.prose.contains(&column)
                && ignored.has_column(column, name_of(&sample.names, column))
        };
        let are_ignored = Vec::from_iter((0..sample.width()).map(is_ignored));
        let census_of = |column: usize| {
            if are_ignored[column] {
                Census::default()
            } else {
                Census::of(sample.column(column), size)
            }
        };
        let census = Vec::from_iter((0..sample.width()).map(census_of));
        let most_grids = census.iter().map(|census| census.total()).max().unwrap_or(0).max(1);
        Ok(Self { sample, size, census, are_ignored, most_grids, chosen_puzzle, chosen_solution })
    }

    fn columns(&self) -> std::ops::Range<usize> {
        0..self.census.len()
    }

    fn name(&self, column: usize) -> &str {
        if self.are_ignored[column] { "" } else { name_of(&self.sample.names, column) }
    }

    /// Whether its name, or the user, says that `column` holds solutions.
    fn is_meant_for_solutions(&self, column: usize) -> bool {
        let name = self.name(column);
        is_solution_name(name) || is_prediction_name(name) || Some(column) == self.chosen_solution
    }

    fn has_grids_besides(&self, column: usize) -> bool {
        let has_grids = |other: usize| 2 * self.census[other].total() >= self.most_grids;
        self.columns().any(|other| other != column && has_grids(other))
    }

    /// The column of region maps, by its name or else by what it holds.
    fn region_column(&self) -> Option<usize> {
        let (cells, _) = self.size;
        // A column of short names, such as "Europe", is no map.
        let has_short_names = |column| {
            let last = self.sample.column(column).last();
            last.is_some_and(|text| (1..cells / 2).contains(&text.bytes.len()))
        };
        let by_name = self.columns().find(|&column| {
            is_region_name(self.name(column))
                && (self.census[column].total() > 0 || !has_short_names(column))
        });
        // A map of cages looks like one of regions.
        let has_clues = |column| RuleField::named(self.name(column)) == Some(RuleField::Clues);
        let by_content = self.columns().find(|&column| {
            2 * self.census[column].maps > self.most_grids
                && self.has_grids_besides(column)
                && !has_clues(column)
        });
        by_name.or(by_content).filter(|&column| Some(column) != self.chosen_puzzle)
    }

    /// The columns of puzzles or solutions. One with a usual name needs only one grid.
    fn grid_columns(&self, regions: Option<usize>) -> Vec<usize> {
        let holds_grids = |&column: &usize| {
            let census = self.census[column];
            // With no other grids in the table, what looks like maps must be the puzzles.
            let maps = if self.has_grids_besides(column) { census.maps } else { 0 };
            let grids = census.total() - maps;
            let is_named = is_puzzle_name(self.name(column)) || self.is_meant_for_solutions(column);
            2 * grids >= self.most_grids || (grids > 0 && is_named)
        };
        self.columns().filter(|&column| Some(column) != regions).filter(holds_grids).collect()
    }

    fn holds_solutions(&self, column: usize, grid_columns: &[usize]) -> bool {
        let census = self.census[column];
        census.full > census.puzzles
            || self.is_meant_for_solutions(column)
            || solves_any(self.sample, column, grid_columns)
    }

    /// Those `candidates` that share the best claim. A readable puzzle outweighs any name.
    fn with_best_claim(&self, mut candidates: Vec<usize>, grid_columns: &[usize]) -> Vec<usize> {
        let strength = |&column: &usize| {
            (self.census[column].puzzles > 0, Claim::of(self.sample, column, grid_columns))
        };
        let best = candidates.iter().map(strength).max();
        candidates.retain(|column| Some(strength(column)) == best);
        candidates
    }

    /// Leaves the choice to the user where several columns of puzzles have the best claim.
    fn check_no_tie(&self, finalists: &[usize], columns: &Columns) -> Result<(), Message> {
        let is_tie = finalists.len() > 1 && self.census[finalists[0]].puzzles > 0;
        if !is_tie || self.chosen_puzzle.is_some() {
            return Ok(());
        }
        let label = |&column: &usize| {
            if columns.names.is_empty() {
                (column + 1).to_string()
            } else {
                format!("{:?}", columns.name(column))
            }
        };
        let labels = Vec::from_iter(finalists.iter().take(3).map(label)).join(" and ");
        let cause = format!("columns {labels} each hold puzzles; choose one with ");
        Err(Message::new(cause).and(Setting::PuzzleColumn))
    }

    /// The user's choice; or the best claim; or a column with the name but with no readable
    /// puzzle; or, failing all those, one of full grids.
    fn puzzle_column(&self, finalists: &[usize], solutions: &[usize]) -> Option<usize> {
        let is_named = |&column: &usize| {
            let name = self.name(column);
            is_sure_puzzle_name(name)
                || (is_puzzle_name(name) && (solutions.is_empty() || self.has_bad_symbols(column)))
        };
        self.chosen_puzzle
            .or(finalists.first().copied())
            .or_else(|| self.columns().find(is_named))
            .or(solutions.first().copied())
    }

    /// Whether a field of `column` has the cells for a grid, but symbols that no such grid has.
    fn has_bad_symbols(&self, column: usize) -> bool {
        let mut readings = self.sample.column(column).filter_map(|text| text.reading.as_ref());
        readings.any(|reading| reading.grid.is_none() && reading.size == self.size)
    }

    fn check_puzzle_column(&self, column: usize) -> Result<(), Message> {
        if self.chosen_solution == Some(column) {
            return Err(
                Message::new(Setting::SolutionColumn).and(" names the column of the puzzles")
            );
        }
        if let Some(cells) = self.sample.groups.at(column) {
            cell_columns::check_names(self.sample.names.get(cells).unwrap_or_default())?;
        }
        Ok(())
    }

    /// Completes the columns in which solutions were `found`, and puts the one to check first.
    fn solution_columns(
        &self,
        found: Vec<usize>,
        grid_columns: &[usize],
        puzzle: Option<usize>,
    ) -> Vec<usize> {
        let is_empty = |column| {
            self.sample.column(column).all(|text| matches!(text.bytes.trim_ascii(), b"" | b"null"))
        };
        let (cells, _) = self.size;
        let is_large =
            |column| self.sample.column(column).any(|text| 2 * text.bytes.len() >= cells.max(32));
        let is_one = |&column: &usize| {
            let census = self.census[column];
            // What is left of grids that a spreadsheet or a cut has spoilt.
            let is_spoilt = grid_columns.contains(&column) && census.damaged == census.total();
            // A column with a solution's name is one even if the head has none in it.
            let awaits_them = self.is_meant_for_solutions(column) && is_empty(column);
            let is_unreadable = (self.is_meant_for_solutions(column) && is_large(column))
                || (is_label_name(self.name(column)) && is_spoilt);
            awaits_them || is_unreadable || Some(column) == self.chosen_solution
        };
        let without_grids =
            Vec::from_iter(self.columns().filter(|column| !found.contains(column)).filter(is_one));
        let mut solutions = found;
        solutions.extend(without_grids);
        solutions.retain(|&column| Some(column) != puzzle);
        solutions.sort_unstable_by_key(|&column| (self.solution_rank(column), column));
        solutions
    }

    /// The column of solutions with the lowest rank is the one that gets checked.
    fn solution_rank(&self, column: usize) -> u8 {
        let name = self.name(column);
        if Some(column) == self.chosen_solution {
            0
        } else if is_solution_name(name) {
            1
        } else if is_prediction_name(name) {
            3
        } else {
            2
        }
    }
}

/// The column that an option names, if it is set. A cell's column stands for its whole group.
fn chosen_column(sample: &Sample, wanted: Option<&str>) -> Result<Option<usize>, String> {
    let Some(wanted) = wanted else { return Ok(None) };
    let column = find(wanted, &sample.names, sample.width())?;
    let groups = &sample.groups;
    match groups.columns.iter().position(|group| group.contains(&column)) {
        Some(group) => Ok(Some(groups.width + group)),
        None => Ok(Some(column)),
    }
}
