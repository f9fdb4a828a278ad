//! Numbering the figures of a book, and laying them out on pages that fit both A4 and Letter.

use std::io::{self, BufWriter, Write};

use model::{Error, Result};

use crate::files::{Output, Temporary};
use crate::sink::encoder::{Piece, Sink};

/// Ends each figure in a piece. Captions have no control characters.
pub(super) const END_OF_FIGURE: u8 = 0x1e;

/// In millimetres: the room for figures within A4's width and Letter's height.
const WIDTH: f64 = 184.0;
const HEIGHT: f64 = 238.0;
/// The gap between two grids, and the room for a number above a grid and for a caption below it.
const GAP: f64 = 7.0;
const TEXT_HEIGHT: f64 = 17.0;
/// Solutions are smaller than their puzzles, up to so many on a page.
const MOST_SMALL_SOLUTIONS: usize = 12;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Sudoku</title>
<style>
@page { margin: 12mm }
body { margin: 0; font: 9pt/1.25 sans-serif; color: #000; background: #fff }
section { width: 184mm; margin: 0 auto; font-size: 0; break-after: page }
section:last-of-type { break-after: auto }
@media screen { section { padding: 10mm 0 } }
h2 { margin: 0; height: 9mm; font-size: 13pt; text-align: center }
figure { display: inline-block; box-sizing: border-box; margin: 0; vertical-align: top; font-size: 9pt; break-inside: avoid }
figure > * { display: block; margin: 0 auto }
figure > b { height: 5mm; font-size: 11pt }
figcaption { padding-top: 1mm; overflow-wrap: anywhere }
figcaption span:not(:last-child) { margin-right: .8em }
text { font-size: 24px; text-anchor: middle; dominant-baseline: central }
.solutions text { font-weight: bold }
text.found { font-weight: normal; fill: #444 }
.thin { fill: none; stroke: #555; stroke-width: .8 }
.thick { fill: none; stroke: #000; stroke-width: 3.2; stroke-linecap: square }
.solutions .thick { stroke-width: 4 }
.diagonal { stroke: #aaa; stroke-width: 2 }
.window { fill-opacity: .13 }
"#;

pub(super) struct Pages {
    puzzles: Part,
    solutions: Part,
    /// The pages of solutions wait here, so that memory stays bounded.
    back: BufWriter<Temporary>,
    figures: usize,
}

/// The front or the back of the book.
struct Part {
    class: &'static str,
    heading: &'static str,
    per_page: usize,
}

impl Pages {
    pub fn new(per_page: usize) -> io::Result<Self> {
        let small = if per_page == 1 { 4 } else { (3 * per_page).min(MOST_SMALL_SOLUTIONS) };
        Ok(Self {
            puzzles: Part { class: "puzzles", heading: "Puzzles", per_page },
            solutions: Part {
                class: "solutions",
                heading: "Solutions",
                per_page: small.max(per_page),
            },
            back: BufWriter::new(Temporary::new()?),
            figures: 0,
        })
    }
}

impl Part {
    /// The style of its figures, in the number of columns that makes the grids largest.
    fn style(&self) -> String {
        let room = |columns: usize| {
            (WIDTH / columns as f64, HEIGHT / self.per_page.div_ceil(columns) as f64)
        };
        let grid = |(width, height): (f64, f64)| (width - GAP).min(height - TEXT_HEIGHT);
        let rooms = (1..=self.per_page).map(room);
        let best = rooms.max_by(|&a, &b| grid(a).total_cmp(&grid(b))).expect("a page has a puzzle");
        // A little is left over, so that rounding pushes no figure onto the next line.
        let (width, height) = (best.0 - 0.1, best.1 - 0.1);
        format!(
            ".{0} figure {{ width: {width:.1}mm; min-height: {height:.1}mm }}\n.{0} figure > * {{ width: {1:.1}mm }}\n",
            self.class,
            grid(best)
        )
    }

    /// Writes the figure that has this `index`, from 0, on a new page if the last is full.
    fn write(&self, index: usize, figure: &[u8], out: &mut impl Write) -> io::Result<()> {
        if index.is_multiple_of(self.per_page) {
            if index > 0 {
                out.write_all(b"</section>\n")?;
            }
            writeln!(out, r#"<section class="{}"><h2>{}</h2>"#, self.class, self.heading)?;
        }
        write!(out, "<figure><b>{}</b>", index + 1)?;
        out.write_all(figure)?;
        out.write_all(b"</figure>\n")
    }
}

impl Sink for Pages {
    fn begin(&mut self, out: &mut Output<'_>) -> Result<()> {
        out.put(
            format!("{HEAD}{}{}</style>\n", self.puzzles.style(), self.solutions.style())
                .as_bytes(),
        )
    }

    fn put(&mut self, piece: &mut Piece, out: &mut Output<'_>) -> Result<()> {
        let mut figures = piece.text.split(|&byte| byte == END_OF_FIGURE);
        while let (Some(puzzle), Some(solution)) = (figures.next(), figures.next()) {
            self.puzzles.write(self.figures, puzzle, out).map_err(Error::Write)?;
            self.solutions.write(self.figures, solution, &mut self.back).map_err(Error::Write)?;
            self.figures += 1;
        }
        Ok(())
    }

    fn end(self: Box<Self>, out: &mut Output<'_>) -> Result<()> {
        if self.figures > 0 {
            out.put(b"</section>\n")?;
            let back =
                self.back.into_inner().map_err(|failed| Error::Write(failed.into_error()))?;
            back.rewound().and_then(|mut back| io::copy(&mut back, out)).map_err(Error::Write)?;
            out.put(b"</section>\n")?;
        }
        out.put(b"</html>\n")
    }
}
