//! Grids for people to look at.

use std::iter::repeat_n;

use model::{Boxes, Geometry, Grid, Layout, Symbols};

/// A grid as lines of text, with walls around its boxes or regions.
///
/// ```
/// # mod ninefold { pub use model::*; pub use ninefold_formats::writing::*; }
/// let puzzle: ninefold::Puzzle = "1.....2..3.....4".parse()?;
/// let drawn = ninefold::draw(puzzle.layout(), puzzle.clues(), &ninefold::Symbols::standard(4));
/// assert!(drawn.starts_with("+-----+-----+\n| 1 . | . . |\n| . . | 2 . |\n"));
/// # Ok::<(), ninefold::Error>(())
/// ```
pub fn draw(layout: &Layout, grid: &Grid, symbols: &Symbols) -> String {
    draw_cells(layout, |cell| symbols.value_text(grid.values().get(cell).copied().unwrap_or(0)))
}

/// Like [`draw`], with any text in each cell. A layout that is no square is a list of its cells.
pub fn draw_cells(layout: &Layout, text: impl Fn(usize) -> String) -> String {
    let cells: Vec<String> = (0..layout.cells()).map(text).collect();
    match layout.geometry() {
        Some(square) => draw_square(square, &cells),
        None => {
            let named = |(cell, text)| format!("{}={text}", layout.cell_name(cell));
            Vec::from_iter(cells.iter().enumerate().map(named)).join(" ") + "\n"
        }
    }
}

fn draw_square(square: &Geometry, cells: &[String]) -> String {
    let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(1);
    let walls = Walls(square);
    let mut drawing = String::new();
    for (row, cells) in cells.chunks(square.side).enumerate() {
        if walls.has_gap_above(row) {
            drawing += &walls.rule_above(row, width);
        }
        for (column, cell) in cells.iter().enumerate() {
            if walls.has_gap_before(column) {
                drawing += if walls.is_before(row, column) { "| " } else { "  " };
            }
            drawing.extend(repeat_n(' ', width - cell.chars().count()));
            drawing += cell;
            drawing.push(' ');
        }
        drawing += "|\n";
    }
    drawing + &walls.rule_above(square.side, width)
}

/// Where walls run. Indices go one past the last cell, for the outer wall.
struct Walls<'a>(&'a Geometry);

impl Walls<'_> {
    fn is_above(&self, row: usize, column: usize) -> bool {
        let square = self.0;
        row == 0
            || row == square.side
            || square.box_of(row - 1, column) != square.box_of(row, column)
    }

    fn is_before(&self, row: usize, column: usize) -> bool {
        let square = self.0;
        column == 0
            || column == square.side
            || square.box_of(row, column - 1) != square.box_of(row, column)
    }

    /// A jigsaw leaves room for a wall everywhere, which keeps its cells evenly spaced.
    fn has_gap_above(&self, row: usize) -> bool {
        matches!(self.0.boxes, Boxes::Regions(_)) || self.is_above(row, 0)
    }

    fn has_gap_before(&self, column: usize) -> bool {
        matches!(self.0.boxes, Boxes::Regions(_)) || self.is_before(0, column)
    }

    /// The line above `row`, with its line break, for cells of this `width`.
    fn rule_above(&self, row: usize, width: usize) -> String {
        let mut rule = String::new();
        for column in 0..self.0.side {
            let stroke = if self.is_above(row, column) { '-' } else { ' ' };
            if self.has_gap_before(column) {
                rule.extend(['+', stroke]);
            }
            rule.extend(repeat_n(stroke, width + 1));
        }
        rule + "+\n"
    }
}
