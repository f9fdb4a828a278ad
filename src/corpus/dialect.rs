//! Everything that was settled about one input, and how a record's fields become a puzzle.

use std::borrow::Cow;

use super::decoder::Decoder;
use super::syntax::Syntax;
use super::text::{self, Span};
use crate::model::{Extras, Layout, Puzzle, Rewriting, Variant};

pub(super) const SOLUTION_NAMES: [&str; 5] =
    ["solution", "solutions", "answer", "answers", "solved"];

#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub syntax: Syntax,
    pub decoder: Decoder,
    pub columns: Columns,
    /// The layout of every puzzle, unless each brings its own regions.
    pub layout: Option<Layout>,
    /// The variants of a puzzle that brings its own regions, or `None` if it may not.
    pub jigsaw_variants: Option<Vec<Variant>>,
    /// Where the records begin, after any titles and header.
    pub data_start: usize,
    /// The header line, which is skipped wherever it stands, as it does in joined files.
    pub header: Option<Vec<u8>>,
    pub whole_records: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    /// Empty without a header.
    pub names: Vec<String>,
    pub puzzle: usize,
    pub solution: Option<usize>,
    pub regions: Option<usize>,
    pub keep: Vec<usize>,
}

/// A field: where it stands in a chunk, and its text with quoting undone.
#[derive(Clone, Debug, Default)]
pub(super) struct Field<'a> {
    pub span: Span,
    pub text: Cow<'a, [u8]>,
}

impl<'a> Field<'a> {
    pub fn at(text: &'a [u8], span: Span) -> Self {
        Self { text: Cow::Borrowed(&text[span.clone()]), span }
    }
}

/// The fields of one record that matter.
#[derive(Debug, Default)]
pub(super) struct Parts<'a> {
    pub puzzle: Field<'a>,
    pub solution: Option<Field<'a>>,
    pub regions: Option<Field<'a>>,
    pub kept: Vec<String>,
    /// Set if the record is damaged beyond its puzzle's text.
    pub fault: Option<String>,
}

impl Columns {
    pub fn pick<'a>(&self, fields: &[Field<'a>]) -> Parts<'a> {
        let field = |column: usize| fields.get(column).cloned();
        Parts {
            puzzle: field(self.puzzle).unwrap_or_default(),
            solution: self.solution.and_then(field).filter(|field| !field.text.is_empty()),
            regions: self.regions.map(|column| field(column).unwrap_or_default()),
            kept: self.kept(fields),
            fault: None,
        }
    }

    pub fn kept(&self, fields: &[Field<'_>]) -> Vec<String> {
        let text = |&column: &usize| fields.get(column).map(|field| text::to_string(&field.text));
        self.keep.iter().map(|column| text(column).unwrap_or_default()).collect()
    }

    pub fn name(&self, column: usize) -> String {
        let name = self.names.get(column).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("column{}", column + 1))
    }
}

impl Dialect {
    /// Whether records need more than their puzzle.
    pub fn has_extras(&self) -> bool {
        self.whole_records || !self.columns.keep.is_empty()
    }

    /// Whether a record that is 81 digits and dots needs no second look.
    pub fn is_plain_classic(&self) -> bool {
        self.decoder.is_classic()
            && self.layout.as_ref().is_some_and(Layout::is_classic)
            && !self.has_extras()
    }

    /// A stored solution in a column that had none in the head of the input.
    pub fn stray_solution<'a>(
        &self,
        others: impl IntoIterator<Item = Field<'a>>,
        puzzle: &Field<'_>,
    ) -> Option<Field<'a>> {
        let cells = self.decoder.cells;
        let is_solution = |field: &Field<'_>| {
            field.span != puzzle.span
                && field.text.len() >= cells
                && self.decoder.grid(&field.text).is_ok_and(|grid| grid.filled() == cells)
                && !is_region_map(&field.text, cells)
        };
        let is_wanted = self.whole_records && self.columns.solution.is_none();
        is_wanted.then(|| others.into_iter().find(is_solution))?
    }

    /// A jigsaw shares the `last` layout if it has the same regions.
    pub fn puzzle(&self, parts: &Parts<'_>, last: Option<&Layout>) -> Result<Puzzle, String> {
        if let Some(fault) = &parts.fault {
            return Err(fault.clone());
        }
        match (&parts.regions, &self.layout) {
            (Some(regions), _) => {
                self.decoder.puzzle(&parts.puzzle.text, &self.jigsaw(&regions.text, last)?)
            }
            (None, Some(layout)) => self.decoder.puzzle(&parts.puzzle.text, layout),
            (None, None) => Err("no region map".into()),
        }
    }

    fn jigsaw(&self, regions: &[u8], last: Option<&Layout>) -> Result<Layout, String> {
        let variants = self.jigsaw_variants.as_ref();
        let variants = variants.ok_or("a region map beside a puzzle whose layout was given")?;
        let labels = region_labels(regions);
        if labels.len() != self.decoder.cells {
            return Err(format!(
                "region map: {} cells, expected {}",
                labels.len(),
                self.decoder.cells
            ));
        }
        if let Some(last) = last.filter(|last| last.has_regions(&labels)) {
            return Ok(last.clone());
        }
        Layout::jigsaw(&labels, variants).map_err(|error| error.to_string())
    }

    /// `offset` is that of the record in the whole input.
    pub fn extras(&self, parts: Parts<'_>, span: Span, offset: u64) -> Option<Box<Extras>> {
        let solution = parts.solution.filter(|_| self.whole_records);
        let may_share_line = matches!(self.syntax, Syntax::Json { .. } | Syntax::Xml);
        (self.has_extras() || may_share_line).then(|| {
            Box::new(Extras {
                offset: may_share_line.then_some(offset),
                kept: parts.kept,
                stored_solution: solution
                    .as_ref()
                    .map(|field| self.decoder.grid(&field.text).map_err(Into::into)),
                span,
                puzzle_span: parts.puzzle.span,
                solution_span: solution.map_or(0..0, |field| field.span),
                rewriting: match self.syntax {
                    Syntax::Json { .. } | Syntax::JsonLines => Rewriting::InQuotes,
                    Syntax::Grids(_) => Rewriting::Alone,
                    _ => Rewriting::InPlace,
                },
            })
        })
    }
}

/// A region map's label for each cell: characters, or numbers that are set apart.
pub(super) fn region_labels(map: &[u8]) -> Vec<&[u8]> {
    let tokens: Vec<&[u8]> = text::tokens(map).map(|token| &map[token]).collect();
    let is_square = tokens.len() >= 16 && tokens.len().isqrt().pow(2) == tokens.len();
    if is_square && tokens.iter().all(|token| token.len() <= 2) {
        return tokens;
    }
    tokens.into_iter().flat_map(|token| token.chunks(1)).collect()
}

/// Whether `text` looks like a region map for `cells` cells: unlike in a puzzle or a solution, many
/// cells have the same label as the one to their right or below.
pub(super) fn is_region_map(text: &[u8], cells: usize) -> bool {
    let (labels, side) = (region_labels(text), cells.isqrt());
    // In a puzzle, the blanks lie side by side too, but they far outnumber the cells of a region.
    let is_too_common = || {
        let mut sorted = labels.clone();
        sorted.sort_unstable();
        sorted.chunk_by(|a, b| a == b).any(|same| same.len() > 2 * side)
    };
    let alike =
        |step: usize| labels.iter().zip(labels.iter().skip(step)).filter(|(a, b)| a == b).count();
    labels.len().abs_diff(cells) <= side
        && (alike(1) + alike(side)) * 4 >= cells * 3
        && !is_too_common()
}

impl Layout {
    /// A jigsaw Sudoku from a region map as text: a character or a separated number for each cell,
    /// on one line or several.
    ///
    /// # Errors
    /// As for [`Layout::jigsaw`].
    pub fn from_region_map(map: &str, variants: &[Variant]) -> crate::model::Result<Self> {
        let lines: Vec<&str> =
            map.lines().filter(|line| !text::is_ignored(line.as_bytes())).collect();
        Self::jigsaw(&region_labels(lines.join("\n").as_bytes()), variants)
    }
}
