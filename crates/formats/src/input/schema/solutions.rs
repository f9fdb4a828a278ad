//! Finding the solutions that a row stores beside its puzzle.
//!
//! Whatever stands in a solution's place is one, readable or not. So is any other field that looks
//! like one.

use model::Grid;

use super::Schema;
use crate::input::decoder::{extends, is_nearly};
use crate::input::recover::prose;
use crate::input::row::{Field, Row};
use crate::input::text::shifted;
use crate::records::{Batch, Notation, StoredSolution};

/// Why a field is considered as a solution.
#[derive(Clone, Copy)]
enum Standing {
    /// It is in a column of solutions, or where the syntax has them.
    InPlace,
    /// It is any other field, and counts only if it looks like one.
    Elsewhere,
}

impl Schema {
    /// Adds the solutions of `row`, which is the last record of `batch`. `map` is its region map.
    pub(super) fn add_solutions(
        &self,
        row: &Row<'_>,
        map: Option<&Field>,
        shift: usize,
        batch: &mut Batch,
    ) {
        let known = &self.columns.solutions;
        let last = batch.len() - 1;
        let clues = batch.fault(last).is_none().then(|| Grid::new(batch.list.clues.get(last)));
        let first = batch.solutions.len();

        let from_syntax = row.solution.iter().map(|field| (None, field, Standing::InPlace));
        let is_map = |field: &Field| map.is_some_and(|map| std::ptr::eq(map, field));
        let others = self.other_fields(row).filter(|(_, field)| !is_map(field));
        let others = others.map(|(column, field)| match column {
            Some(at) if known.contains(&at) => (column, field, Standing::InPlace),
            _ => (column, field, Standing::Elsewhere),
        });
        for (column, field, standing) in from_syntax.chain(others) {
            let text = row.value(field).trim_ascii();
            let is_object = field.notation == Notation::Json && text.starts_with(b"{");
            if is_object || matches!(text, [] | b"null") {
                continue;
            }
            let found = match standing {
                Standing::InPlace => Some(self.solution_in_place(text, field.notation)),
                Standing::Elsewhere => self.solution_elsewhere(text, clues.as_ref()),
            };
            let Some(grid) = found else { continue };
            // With no column of solutions, the first that is found is the one to check.
            let is_checked = match known.first() {
                Some(&checked) => column == Some(checked),
                None => batch.solutions.len() == first,
            };
            batch.solutions.push(StoredSolution {
                grid: grid.map_err(Into::into),
                span: shifted(&field.span, shift),
                column,
                is_checked,
            });
        }
    }

    /// The grid in a solution's place. It may stand among words, unless the job would write over those.
    #[inline]
    fn solution_in_place(&self, text: &[u8], notation: Notation) -> Result<Grid, String> {
        if self.wanted.moves_cells {
            self.decoder.grid(text)
        } else {
            prose::answer(text, notation, &self.decoder)
        }
    }

    /// `None` unless `text` is a full grid, an attempt at solving `clues`, or a damaged full grid.
    #[inline]
    fn solution_elsewhere(
        &self,
        text: &[u8],
        clues: Option<&Grid>,
    ) -> Option<Result<Grid, String>> {
        let cells = self.decoder.cells;
        let has_about_the_length = is_nearly(text.len(), cells);
        if text.len() < cells && !has_about_the_length {
            return None;
        }
        let is_clue = |&byte: &u8| self.decoder.is_cell(byte) && !self.decoder.is_blank(byte);
        let grid = self.decoder.grid(text);
        let is_solution = match &grid {
            Ok(grid) => grid.is_full() || clues.is_some_and(|clues| extends(grid, clues)),
            Err(_) => has_about_the_length && text.iter().all(is_clue),
        };
        is_solution.then_some(grid)
    }
}
