//! One grid as SVG. Unlike the backgrounds of a table, its shading is printed whatever the browser's settings.

use std::fmt::Write;

use model::{Boxes, Geometry, Puzzle, Symbols, Variant};

/// The side of a cell, in the drawing's units. The styles in `pages` are in the same units.
const CELL: usize = 36;
/// The room for half of the outer wall.
const MARGIN: usize = 2;

pub(super) struct Drawing<'a> {
    pub puzzle: &'a Puzzle,
    pub geometry: &'a Geometry,
    pub symbols: &'a Symbols,
}

impl Drawing<'_> {
    /// Draws the puzzle, with any `solution` in its blanks. Writing to a string cannot fail.
    pub fn write(&self, solution: Option<&[u8]>, svg: &mut String) {
        let size = self.geometry.side * CELL + 2 * MARGIN;
        let _ = write!(svg, r#"<svg viewBox="-{MARGIN} -{MARGIN} {size} {size}">"#);
        self.write_marks(svg);
        self.write_lines(svg);
        for (cell, &clue) in self.puzzle.clues().values().iter().enumerate() {
            match solution {
                _ if clue != 0 => self.write_value(cell, clue, "", svg),
                Some(values) => self.write_value(cell, values[cell], r#" class="found""#, svg),
                None => self.write_pencilmarks(cell, svg),
            }
        }
        *svg += "</svg>";
    }

    /// The top left corner of a cell.
    fn corner(&self, cell: usize) -> (usize, usize) {
        (cell % self.geometry.side * CELL, cell / self.geometry.side * CELL)
    }

    /// The shading and the lines that show the variants.
    fn write_marks(&self, svg: &mut String) {
        let Geometry { side, boxes, variants } = self.geometry;
        if variants.contains(&Variant::DisjointGroups)
            && let Boxes::Rectangles { height, width } = boxes
        {
            for cell in 0..side * side {
                let group = cell / side % height * width + cell % side % width;
                let hue = 360 * group / side;
                let lightness = if group % 2 == 0 { 92 } else { 82 };
                let (x, y) = self.corner(cell);
                let _ = write!(
                    svg,
                    r#"<path d="M{x} {y}h{CELL}v{CELL}H{x}" fill="hsl({hue},70%,{lightness}%)"/>"#
                );
            }
        }
        if variants.contains(&Variant::Windoku) {
            let size = side.isqrt();
            let starts = || (0..size - 1).map(|index| (1 + index * (size + 1)) * CELL);
            let length = size * CELL;
            for (x, y) in starts().flat_map(|y| starts().map(move |x| (x, y))) {
                let _ = write!(svg, r#"<path class="window" d="M{x} {y}h{length}v{length}H{x}"/>"#);
            }
        }
        if variants.contains(&Variant::Diagonal) {
            let end = side * CELL;
            let _ = write!(svg, r#"<path class="diagonal" d="M0 0L{end} {end}M0 {end}L{end} 0"/>"#);
        }
    }

    fn write_lines(&self, svg: &mut String) {
        let side = self.geometry.side;
        let end = side * CELL;
        *svg += r#"<path class="thin" d=""#;
        for at in (1..side).map(|line| line * CELL) {
            let _ = write!(svg, "M{at} 0V{end}M0 {at}H{end}");
        }
        let _ = write!(svg, r#""/><path class="thick" d="M0 0H{end}V{end}H0Z"#);
        let region = |row, column| self.geometry.box_of(row, column);
        for line in 1..side {
            let at = line * CELL;
            for (from, to) in walls(side, |row| region(row, line - 1) != region(row, line)) {
                let _ = write!(svg, "M{at} {from}V{to}");
            }
            for (from, to) in walls(side, |column| region(line - 1, column) != region(line, column))
            {
                let _ = write!(svg, "M{from} {at}H{to}");
            }
        }
        *svg += r#""/>"#;
    }

    fn write_value(&self, cell: usize, value: u8, attributes: &str, svg: &mut String) {
        let (left, top) = self.corner(cell);
        self.write_symbol((left + CELL / 2, top + CELL / 2), value, attributes, svg);
    }

    /// The candidates of a cell, each in its own place, unless it has them all.
    fn write_pencilmarks(&self, cell: usize, svg: &mut String) {
        let candidates = self.puzzle.candidates(cell);
        if candidates == self.puzzle.layout().all_values() {
            return;
        }
        let across = (self.geometry.side - 1).isqrt() + 1;
        let attributes = format!(r#" class="found" style="font-size:{}px""#, CELL / across - 2);
        let (left, top) = self.corner(cell);
        let middle = |place: usize| (2 * place + 1) * (CELL - 2) / (2 * across) + 1;
        for value in candidates.iter() {
            let place = usize::from(value) - 1;
            let centre = (left + middle(place % across), top + middle(place / across));
            self.write_symbol(centre, value, &attributes, svg);
        }
    }

    fn write_symbol(&self, (x, y): (usize, usize), value: u8, attributes: &str, svg: &mut String) {
        let symbol = quick_xml::escape::escape(self.symbols.value_text(value));
        let _ = write!(svg, r#"<text x="{x}" y="{y}"{attributes}>{symbol}</text>"#);
    }
}

/// Where each unbroken wall starts and ends, along a line that `has_wall` beside some of its cells.
fn walls(side: usize, has_wall: impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
    let cells = Vec::from_iter((0..side).filter(|&cell| has_wall(cell)));
    let unbroken = cells.chunk_by(|&cell, &next| cell + 1 == next);
    unbroken.map(|run| (run[0] * CELL, (run[0] + run.len()) * CELL)).collect()
}
