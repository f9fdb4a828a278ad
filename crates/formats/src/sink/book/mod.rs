//! A book to print, as one page of HTML that needs no other file.
//!
//! The encoder here draws each puzzle and its solution with `drawing`. The sink in `pages` numbers them
//! and lays them out.

mod drawing;
mod pages;

use std::fmt::Write;

use model::{Error, Geometry, Grid, Puzzle, Result, Status, Symbols, Variant};

use self::drawing::Drawing;
use self::pages::{END_OF_FIGURE, Pages};
use super::encoder::{Encoder, Format, Piece, Rows, Sink};
use super::table::{Content, Table};
use crate::files::Chores;
use crate::records::{Value, Values};
use crate::writing::value_text;

/// How many puzzles a page has, unless the user says otherwise.
pub const PUZZLES_PER_PAGE: usize = 4;
/// The job's first columns are the puzzle, the solution and the status.
const DRAWN_COLUMNS: usize = 3;

pub(super) const FORMAT: Format =
    Format { extensions: &["html", "htm"], has_columns: true, is_binary: false, encoder };

struct Book {
    per_page: usize,
    symbols: Symbols,
    /// The name of each column that goes under the puzzles, and where its values are.
    captions: Vec<(String, Source)>,
}

#[derive(Clone, Copy)]
enum Source {
    /// This one of the job's own columns.
    Own(usize),
    /// This one of a record's fields.
    Field(usize),
}

fn encoder(table: &mut Table<'_, '_>) -> Result<Box<dyn Encoder>> {
    let Some(per_page @ 1..) = table.per_page else {
        let cause = ".html files cannot be written here; solve, filter and generate make books";
        return Err(Error::invalid(cause));
    };
    table.take_late_members();
    let mut captions = Vec::new();
    let mut own = 0;
    for column in table.columns.clone() {
        match column.content {
            Content::Own { .. } => {
                if own >= DRAWN_COLUMNS {
                    captions.push((column.name, Source::Own(own)));
                }
                own += 1;
            }
            Content::Input(index) if table.request().holds_grids(index) => {}
            Content::Input(index) => {
                captions.push((column.name, Source::Field(table.request().carry(index))))
            }
        }
    }
    Ok(Box::new(Book { per_page, symbols: table.symbols.clone(), captions }))
}

impl Encoder for Book {
    /// For each readable record, the two figures that [`Pages`] takes.
    fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()> {
        let mut html = String::new();
        for (at, &record) in rows.records.iter().enumerate() {
            let value = |source| match source {
                Source::Own(column) => rows.own[column].0.get(rows.own[column].1[at] as usize),
                Source::Field(field) => Values::Fields(rows.input(), field).get(record as usize),
            };
            let puzzle = match value(Source::Own(0)) {
                Value::Puzzle(puzzle) => puzzle.clone(),
                Value::Grid(clues) => {
                    Puzzle::from_grid(rows.input().list.layout(record as usize), Grid::new(clues))
                }
                _ => continue,
            };
            let Some(geometry) = puzzle.layout().geometry() else {
                return Err(Error::invalid(
                    "a book can draw only square grids, and not a layout from a file",
                ));
            };
            let drawing = Drawing { puzzle: &puzzle, geometry, symbols: &self.symbols };

            drawing.write(None, &mut html);
            let captions =
                self.captions.iter().map(|(name, source)| (name, self.text(value(*source))));
            let filled = captions.filter(|(_, text)| !text.is_empty());
            let named = filled.map(|(name, text)| format!("{name}: {text}"));
            let (before_solving, at_the_back) = remarks(&self.text(value(Source::Own(2)))).unzip();
            write_caption(named.chain(rules(geometry)).chain(before_solving), &mut html);

            let solution =
                if let Value::Grid(grid) = value(Source::Own(1)) { Some(grid) } else { None };
            drawing.write(solution, &mut html);
            write_caption(at_the_back.into_iter(), &mut html);
        }
        piece.text.extend_from_slice(html.as_bytes());
        Ok(())
    }

    fn sink(&self, _: &Chores) -> Result<Box<dyn Sink>> {
        Ok(Box::new(Pages::new(self.per_page).map_err(Error::Write)?))
    }
}

impl Book {
    fn text(&self, value: Value<'_>) -> String {
        match value {
            Value::Text(_) | Value::Json(_) => {
                String::from_utf8_lossy(value.input_text()).into_owned()
            }
            Value::Real(real) => ((100.0 * real).round() / 100.0).to_string(),
            _ => value_text(value, &self.symbols),
        }
    }
}

/// Ends a figure with these lines of text under it.
fn write_caption(lines: impl Iterator<Item = String>, html: &mut String) {
    *html += "<figcaption>";
    for line in lines {
        let plain = line.replace(char::is_control, " ");
        let _ = write!(html, "<span>{}</span> ", quick_xml::escape::escape(plain));
    }
    *html += "</figcaption>";
    html.push(END_OF_FIGURE.into());
}

/// What a reader must know besides the usual rules.
fn rules(geometry: &Geometry) -> impl Iterator<Item = String> {
    geometry.variants.iter().map(|variant| {
        String::from(match variant {
            Variant::Diagonal => "Each diagonal has every value once.",
            Variant::Windoku => "Each shaded window has every value once.",
            Variant::AntiKnight => "Cells a knight's move apart differ.",
            Variant::AntiKing => "Cells a king's move apart differ.",
            Variant::NonConsecutive => "Cells that share an edge are not consecutive.",
            Variant::Latin => "There are no boxes.",
            Variant::DisjointGroups => "Cells in the same place of each box differ.",
        })
    })
}

/// What to say under a puzzle with this status, and under its solution.
fn remarks(status: &str) -> Option<(String, String)> {
    let (puzzle, solution) = match status.parse().ok()? {
        Status::Multiple => ("It has several solutions.", "One of several solutions."),
        Status::Unsolvable => ("It cannot be solved.", "It has no solution."),
        Status::GaveUp => ("It may not have exactly one solution.", "The search gave up."),
        _ => return None,
    };
    Some((puzzle.into(), solution.into()))
}
