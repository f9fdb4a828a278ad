//! The name and type of each column of an input, and which hold grids.

use crate::input::row::Groups;
use crate::records::FieldType;

#[derive(Clone, Debug, Default)]
pub(in crate::input) struct Columns {
    /// Empty without a header.
    pub names: Vec<String>,
    /// The columns that make up a record: no nested members, and no groups.
    pub own: Vec<usize>,
    pub types: Vec<FieldType>,
    /// In a table with a column for each cell, the columns that make up each grid.
    pub groups: Groups,
    /// The column of the puzzles. `None` where the syntax finds the puzzle.
    pub puzzle: Option<usize>,
    /// Whether the puzzles of the head have blanks.
    pub has_blanks: bool,
    /// Whether the puzzles stand among words.
    pub is_prose: bool,
    /// The column that stands for a solution on the lines below its puzzle.
    pub below: Option<usize>,
    /// The columns of stored solutions. The first is the one to check.
    pub solutions: Vec<usize>,
    /// The column of a jigsaw's region maps.
    pub regions: Option<usize>,
}

impl Columns {
    /// Whether the puzzle's name is like `p0.grid` or `grid.0`, and so one of many in a map.
    pub fn is_keyed(&self) -> bool {
        let Some(column) = self.puzzle else { return false };
        let name = self.name(column);
        name.contains('.') && name.contains(|character: char| character.is_ascii_digit())
    }

    /// Whether `column` holds the puzzles, their solutions or their regions, or a cell of those.
    pub fn holds_grids(&self, column: usize) -> bool {
        let mut groups = self.groups.columns.iter();
        let column = match groups.position(|group| group.contains(&column)) {
            Some(group) => self.groups.width + group,
            None => column,
        };
        [self.puzzle, self.regions, self.below].contains(&Some(column))
            || self.solutions.contains(&column)
    }

    /// Adds a last column for the solution below each puzzle.
    pub fn add_below(&mut self) {
        let column = self.types.len();
        self.below = Some(column);
        self.own.push(column);
        self.types.push(FieldType::Grid);
    }

    /// The name of `column`, or one made up for it.
    pub fn name(&self, column: usize) -> String {
        if let Some(cells) = self.groups.at(column) {
            return format!("{}..{}", self.name(cells.start), self.name(cells.end - 1));
        }
        match self.names.get(column) {
            Some(name) if !name.is_empty() => name.clone(),
            _ if self.below == Some(column) => "solution".to_owned(),
            _ => format!("column{}", column + 1),
        }
    }
}
