//! The format `grid`: each puzzle drawn beside its solution.
//!
//! Drawings of one layout differ only in their cells. So the walls are drawn once, as a *stencil*,
//! and each record is a copy of that with its symbols put in.

use model::{Grid, Layout, OutcomeList, Symbols};

use super::draw::{draw, draw_cells};
use crate::records::Batch;

/// What marks the cells of the left and of the right grid while a stencil is made.
const LEFT_CELL: u8 = 1;
const RIGHT_CELL: u8 = 2;

/// Writes drawings, and keeps the stencils of the last layout.
#[derive(Default)]
pub struct SideBySide {
    puzzle_alone: Option<Stencil>,
    with_solution: Option<Stencil>,
    /// A buffer for the symbols of one grid.
    spelt: Vec<u8>,
}

struct Stencil {
    layout: Layout,
    text: Vec<u8>,
    /// For each grid, where its cells are in the text.
    offsets: [Vec<usize>; 2],
}

impl SideBySide {
    /// Draws the record in `row`, whose outcome is in `result`, under a line that says where it is from.
    pub fn write(
        &mut self,
        (batch, row): (&Batch, usize),
        (outcomes, result): (&OutcomeList, usize),
        symbols: &Symbols,
        out: &mut Vec<u8>,
    ) {
        let fault = batch.fault(row);
        let line = batch.record(row).line();
        let status = outcomes.statuses[result].name();
        for part in [batch.file(), ":", itoa::Buffer::new().format(line), ": ", status] {
            out.extend_from_slice(part.as_bytes());
        }
        if let Some(note) = fault.or(outcomes.notes.get(&result).map(|note| &**note)) {
            out.extend_from_slice(format!(" ({note})").as_bytes());
        }
        out.push(b'\n');
        if fault.is_none() {
            let clues = batch.list.clues.get(row);
            self.draw(batch.list.layout(row), clues, outcomes.solution(result), symbols, out);
        }
        out.push(b'\n');
    }

    /// Draws a puzzle, and beside it any solution.
    pub fn draw(
        &mut self,
        layout: &Layout,
        clues: &[u8],
        solution: Option<&[u8]>,
        symbols: &Symbols,
        out: &mut Vec<u8>,
    ) {
        // Numbers vary in width, and the names of a custom layout's cells may hold a placeholder.
        if symbols.alphabet().is_empty() || layout.geometry().is_none() {
            out.extend(draw_plainly(layout, clues, solution, symbols));
            return;
        }
        let stencil =
            if solution.is_some() { &mut self.with_solution } else { &mut self.puzzle_alone };
        stencil.take_if(|known| !known.layout.is_same(layout));
        let stencil = stencil.get_or_insert_with(|| Stencil::new(layout, solution.is_some()));

        let start = out.len();
        out.extend_from_slice(&stencil.text);
        let drawing = &mut out[start..];
        self.spelt.resize(clues.len(), 0);
        for (values, offsets) in [clues].into_iter().chain(solution).zip(&stencil.offsets) {
            symbols.spell(values, &mut self.spelt);
            for (&offset, &symbol) in offsets.iter().zip(&self.spelt) {
                drawing[offset] = symbol;
            }
        }
    }
}

impl Stencil {
    fn new(layout: &Layout, has_solution: bool) -> Self {
        let left = draw_cells(layout, |_| char::from(LEFT_CELL).to_string());
        let right = if has_solution {
            left.replace(char::from(LEFT_CELL), &char::from(RIGHT_CELL).to_string())
        } else {
            String::new()
        };
        let text = joined(&left, &right);
        let offsets =
            [LEFT_CELL, RIGHT_CELL].map(|mark| memchr::memchr_iter(mark, &text).collect());
        Self { layout: layout.clone(), text, offsets }
    }
}

fn draw_plainly(
    layout: &Layout,
    clues: &[u8],
    solution: Option<&[u8]>,
    symbols: &Symbols,
) -> Vec<u8> {
    let drawn = |values| draw(layout, &Grid::new(values), symbols);
    joined(&drawn(clues), &solution.map(drawn).unwrap_or_default())
}

/// Each line of `left`, followed by the same line of `right`.
fn joined(left: &str, right: &str) -> Vec<u8> {
    let mut text = Vec::new();
    let mut right = right.lines();
    for line in left.lines() {
        for part in [line, "   ", right.next().unwrap_or_default()] {
            text.extend_from_slice(part.as_bytes());
        }
        text.truncate(text.trim_ascii_end().len());
        text.push(b'\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use model::Random;

    use super::*;

    #[test]
    fn stencils_give_the_plain_drawings() {
        let layouts = [
            Layout::sudoku(3, 3, &[]).unwrap(),
            Layout::sudoku(3, 4, &[]).unwrap(),
            Layout::jigsaw(b"aaabacbbcccbdddd", &[]).unwrap(),
            Layout::jigsaw(b"aaaabbccbbccdddd", &[]).unwrap(),
        ];
        let mut writer = SideBySide::default();
        let mut random = Random::new(1, 0);
        for _ in 0..100 {
            let layout = &layouts[random.below(layouts.len())];
            let symbols = Symbols::standard(layout.values());
            let [clues, solution] = [(); 2].map(|()| {
                Vec::from_iter((0..layout.cells()).map(|_| random.below(layout.values() + 1) as u8))
            });
            let solution = (random.below(3) > 0).then_some(&solution[..]);
            let mut drawn = Vec::new();
            writer.draw(layout, &clues, solution, &symbols, &mut drawn);
            assert_eq!(drawn, draw_plainly(layout, &clues, solution, &symbols));
        }
    }
}
