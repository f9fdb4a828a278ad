//! Reading the puzzle of a row, or finding out why it has none.

use model::{Layout, Puzzle};

use super::Schema;
use crate::input::decoder::extends;
use crate::input::recover::prose;
use crate::input::regions;
use crate::input::roles::RuleField;
use crate::input::row::{Field, Row};
use crate::input::text::{Span, shifted};
use crate::records::{Batch, Notation, Place};

impl Schema {
    /// Adds `row` to `batch` as a record. `whole` is where it stands in the row's text, and that
    /// text begins at `shift` in the batch's.
    #[inline]
    pub fn add_puzzle(
        &self,
        row: &Row<'_>,
        line: u64,
        whole: Span,
        shift: usize,
        batch: &mut Batch,
    ) {
        let field = self.puzzle_field(row);
        let text = field.map_or(&[][..], |field| row.value(field));
        let map = self.region_map(row);

        // The usual case goes straight into the batch. A full grid needs the checks of the other.
        let read_bare = |clues: &mut [u8]| {
            self.decoder.read_bare(text, clues).filter(|&count| count < self.decoder.cells)
        };
        let is_usual = self.layout.is_some() && map.is_none() && row.fault.is_none();
        let is_added = is_usual && batch.list.push_clues(line, 1, read_bare) != 0;
        if !is_added {
            let last_layout = batch.len().checked_sub(1).map(|last| batch.list.layout(last));
            let puzzle = self.puzzle(row, field, map.map(|map| row.value(map)), last_layout);
            batch.push(line, puzzle.as_ref().map_err(String::as_str));
        }

        if self.wanted.whole_records {
            let first_solution = batch.solutions.len();
            self.add_solutions(row, map, shift, batch);
            batch.places.push(Place {
                whole: shifted(&whole, shift),
                puzzle: field.map_or(0..0, |field| shifted(&field.span, shift)),
                solutions: first_solution..batch.solutions.len(),
            });
        }
    }

    #[inline]
    pub(super) fn puzzle_field<'a>(&self, row: &'a Row<'_>) -> Option<&'a Field> {
        row.puzzle.as_ref().or_else(|| row.columns.get(self.columns.puzzle?))
    }

    /// The row's region map. It counts wherever it stands, also in a column that had none in the head.
    #[inline]
    pub(super) fn region_map<'a>(&'a self, row: &'a Row<'_>) -> Option<&'a Field> {
        if let Some(column) = self.columns.regions {
            return row.columns.get(column);
        }
        let named =
            self.late_members(row).find(|member| member.name.eq_ignore_ascii_case("regions"));
        if let Some(member) = named {
            return Some(&member.field);
        }
        let is_map = |field: &&Field| regions::is_map(row.value(field), self.decoder.cells);
        let mut maps = self.other_fields(row).filter(|(_, field)| is_map(field));
        maps.find(|&(column, field)| !self.names_clues(row, column, field)).map(|(_, field)| field)
    }

    /// Whether the name of `field` says that it holds cages or the like, whose map looks like one of regions.
    #[cold]
    fn names_clues(&self, row: &Row<'_>, column: Option<usize>, field: &Field) -> bool {
        let name = match column {
            Some(column) => self.columns.names.get(column),
            None => {
                row.late.iter().find(|late| late.field.span == field.span).map(|late| &late.name)
            }
        };
        name.is_some_and(|name| RuleField::named(name) == Some(RuleField::Clues))
    }

    /// The puzzle in `field`, however it is written, or why the record is unreadable.
    fn puzzle(
        &self,
        row: &Row<'_>,
        field: Option<&Field>,
        map: Option<&[u8]>,
        last_layout: Option<&Layout>,
    ) -> Result<Puzzle, String> {
        if let Some(fault) = &row.fault {
            return Err(fault.clone());
        }
        let field = field.filter(|field| field.notation != Notation::Absent);
        let text = match (field, self.columns.puzzle) {
            (Some(field), _) => row.value(field),
            (None, Some(column)) => {
                return Err(format!("the record has no {:?}", self.columns.name(column)));
            }
            (None, None) => &[],
        };
        if text == b"null" {
            return Err("the puzzle is null".into());
        }
        let puzzle = match (map, &self.layout) {
            (None, Some(layout)) => self.puzzle_in_layout(text, field, layout)?,
            _ => self.decoder.puzzle(text, &self.jigsaw(map.unwrap_or_default(), last_layout)?)?,
        };
        if puzzle.clue_count() == self.decoder.cells && self.columns.has_blanks {
            self.check_full_grid(row, &puzzle)?;
        }
        Ok(puzzle)
    }

    /// Reads `text`, the value of `field`, as a puzzle, or else as words with a puzzle among them.
    fn puzzle_in_layout(
        &self,
        text: &[u8],
        field: Option<&Field>,
        layout: &Layout,
    ) -> Result<Puzzle, String> {
        let puzzle = self.decoder.puzzle(text, layout);
        if puzzle.is_err()
            && self.columns.is_prose
            && let Some(field) = field
        {
            let clues = prose::puzzle(text, field.notation, &self.decoder)?;
            return Ok(Puzzle::from_grid(layout, clues));
        }
        puzzle
    }

    /// The layout that a region `map` describes. It is the last puzzle's if the regions are equal.
    fn jigsaw(&self, map: &[u8], last_layout: Option<&Layout>) -> Result<Layout, String> {
        let Some(variants) = &self.jigsaw_variants else {
            return Err("a region map beside a puzzle whose layout was given".into());
        };
        let labels = regions::labels(map);
        let cells = self.decoder.cells;
        if labels.len() != cells {
            return Err(format!("region map: {} cells, expected {cells}", labels.len()));
        }
        match last_layout {
            Some(layout) if layout.has_regions(&labels) => Ok(layout.clone()),
            _ => Layout::jigsaw(&labels, variants).map_err(|error| error.to_string()),
        }
    }

    /// Refuses a `full` grid among puzzles if it is really a solution in the wrong place.
    fn check_full_grid(&self, row: &Row<'_>, full: &Puzzle) -> Result<(), String> {
        let is_its_puzzle = |field: &Field| {
            self.decoder.grid(row.value(field)).is_ok_and(|grid| extends(full.clues(), &grid))
        };
        if self.other_fields(row).any(|(_, field)| is_its_puzzle(field)) {
            return Err("the puzzle and its solution have changed places".into());
        }
        let has_solution =
            self.columns.solutions.iter().any(|&column| !row.column(column).is_empty());
        match self.full_grid_fault {
            Some(fault) if !has_solution => Err(fault.into()),
            _ => Ok(()),
        }
    }
}
