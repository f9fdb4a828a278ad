//! Puzzles in memory.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;

use formats::input::{
    InputFormat, ReadOptions, WITNESSES, Witnesses, layout_from_region_map, parse_puzzle,
    parse_reply, read_classic,
};
use formats::records::Batch;
use model::{Error, Grid, Layout, Puzzle, Result, Symbols, check_plain_grids};

use crate::{Corpus, is_quickly_unique};

/// What stands for the input in messages and reports.
pub(super) const NAME: &str = "puzzles";
/// The rows that the size and the symbols are settled from.
const HEAD_ROWS: usize = 64;

/// The rows themselves.
#[derive(Clone, Copy, Debug)]
pub enum Items<'a> {
    /// A value for each cell.
    Values {
        /// Those of all rows, end to end.
        values: &'a [u8],
        /// The length of a row.
        cells: usize,
    },
    /// A line of text for each.
    Texts(&'a [&'a str]),
}

/// Rows, with what they share settled from the first ones.
#[derive(Debug)]
pub struct Input<'a> {
    items: Items<'a>,
    options: ReadOptions,
    /// A region map for each row, or none.
    regions: &'a [String],
    pub(super) layout: Layout,
    pub(super) symbols: Symbols,
    /// Rows that the caller could not convert, each with the cause.
    pub faults: BTreeMap<usize, String>,
    /// Whether an unreadable row is marked as invalid, rather than being an error.
    pub marks_faults: bool,
}

impl<'a> Input<'a> {
    /// `regions` has no map, one for all rows, or one for each.
    ///
    /// # Errors
    /// If the rows cannot be meant as puzzles of the shape that the options describe.
    pub fn new(items: Items<'a>, regions: &'a [String], options: &ReadOptions) -> Result<Self> {
        let of_first_row = match regions.first() {
            Some(map) => options.with_region_map(map)?,
            None => options.clone(),
        };
        let (layout, symbols) = match items {
            Items::Values { values, cells } => shape_of_values(values, cells, &of_first_row)?,
            Items::Texts(texts) if are_classic(texts, &of_first_row) => {
                (Layout::classic().clone(), Symbols::standard(9))
            }
            Items::Texts(texts) => shape_of_texts(texts, of_first_row)?,
        };
        let input = Self {
            items,
            options: options.clone(),
            // A single map is part of the shared layout.
            regions: if regions.len() > 1 { regions } else { &[] },
            layout,
            symbols,
            faults: BTreeMap::new(),
            marks_faults: false,
        };
        let maps = regions.len();
        let rows = input.rows();
        if maps > 1 && maps != rows {
            return Err(Error::invalid(format!("{maps} region maps for {rows} puzzles")));
        }
        Ok(input)
    }

    /// Other rows of the same shape, such as solutions.
    ///
    /// # Errors
    /// If there are more or fewer of them, or of their cells.
    pub fn beside(&self, items: Items<'a>) -> Result<Self> {
        let other = Self {
            items,
            options: self.options.clone(),
            regions: self.regions,
            layout: self.layout.clone(),
            symbols: self.symbols.clone(),
            faults: BTreeMap::new(),
            marks_faults: self.marks_faults,
        };
        if let Items::Values { values, cells } = items {
            // A poor prediction may hold any value, so its values are not checked. Rows with no 1 at
            // all are another matter: they are probably a model's tokens, in which 1 is the blank.
            if cells != self.cells() || !head(values, cells).any(|row| row.contains(&1)) {
                check_encoding(values, cells)?;
            }
            check_cells(cells, &self.layout)?;
        }
        let solutions = other.rows();
        let puzzles = self.rows();
        if solutions != puzzles {
            return Err(Error::invalid(format!("{solutions} solutions for {puzzles} puzzles")));
        }
        Ok(other)
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        match self.items {
            Items::Values { values, cells } => values.len() / cells.max(1),
            Items::Texts(texts) => texts.len(),
        }
    }

    /// How many cells each has.
    pub fn cells(&self) -> usize {
        self.layout.cells()
    }

    /// The most characters that a full grid takes as text.
    pub fn grid_width(&self) -> usize {
        let is_spaced = self.symbols.value_text(self.layout.values() as u8).len() > 1;
        self.cells() * if is_spaced { 3 } else { 1 }
    }

    /// The most characters that one of these puzzles takes as text. It may list candidates.
    pub fn puzzle_width(&self) -> usize {
        self.grid_width() * if self.has_pencilmarks() { self.layout.values() } else { 1 }
    }

    /// Whether any row lists candidates, which an array of values cannot hold.
    pub fn has_pencilmarks(&self) -> bool {
        let Items::Texts(texts) = self.items else { return false };
        let is_long = |row: &usize| texts[*row].len() >= self.cells() * self.layout.values();
        (0..texts.len())
            .filter(is_long)
            .any(|row| self.read(row).is_ok_and(|own| own.has_pencilmarks()))
    }

    /// The line that row 0 counts as in a comparison. A record's symmetries depend on its line, so this
    /// is the line that it would have in a file: 2 if the file needs a header for a column of regions.
    pub fn first_line_in_comparison(&self) -> u64 {
        if self.regions.is_empty() { 1 } else { 2 }
    }

    /// Fails if the rows are plainly of another box or variant, and so have other symmetries.
    pub(super) fn check_shape(&self) -> Result<()> {
        let Some(layout) = self.shared_layout() else { return Ok(()) };
        let puzzles = (0..self.rows().min(HEAD_ROWS)).filter_map(|row| self.read(row).ok());
        let open = puzzles.filter(|puzzle| {
            !puzzle.has_pencilmarks() && (1..self.cells()).contains(&puzzle.clue_count())
        });
        let grids = open.map(|puzzle| puzzle.clues().clone()).take(WITNESSES).collect();
        Witnesses::new(grids, layout, &self.options, is_quickly_unique)
            .check_shape()
            .map_err(Error::Invalid)
    }

    /// The layout of every row, unless each has its own.
    pub(super) fn shared_layout(&self) -> Option<&Layout> {
        if self.regions.is_empty() { Some(&self.layout) } else { None }
    }

    /// The puzzle in a row, or why there is none.
    #[inline]
    pub(super) fn read(&self, row: usize) -> Result<Puzzle, String> {
        if let Some(cause) = self.faults.get(&row) {
            return Err(cause.clone());
        }
        self.parse(row).map_err(|error| error.to_string())
    }

    #[inline]
    fn parse(&self, row: usize) -> Result<Puzzle> {
        let own_layout = match self.regions.get(row) {
            Some(map) => Some(layout_from_region_map(map, &self.options.variants)?),
            None => None,
        };
        let layout = own_layout.as_ref().unwrap_or(&self.layout);
        match self.items {
            Items::Values { values, cells } => Puzzle::new(layout, &values[row * cells..][..cells]),
            Items::Texts(texts) => parse_puzzle(texts[row], layout, &self.symbols),
        }
    }

    /// A row as an answer, which may stand in a reply. Its values need not fit the layout.
    pub(super) fn answer(&self, row: usize) -> Option<Grid> {
        match self.items {
            Items::Values { values, cells } => Some(Grid::new(&values[row * cells..][..cells])),
            Items::Texts(texts) => parse_reply(texts[row], &self.layout, &self.symbols),
        }
    }

    /// Passes on a row's result. A fault becomes `None` if faults are marked, and else an error.
    #[inline]
    pub(super) fn allow<T>(
        &self,
        row: usize,
        result: Result<T, impl ToString>,
    ) -> Result<Option<T>> {
        match result {
            Ok(item) => Ok(Some(item)),
            Err(_) if self.marks_faults => Ok(None),
            Err(cause) => Err(Error::invalid(format!("row {row}: {}", cause.to_string()))),
        }
    }

    /// Adds these rows to `batch`, with the first on `line`.
    pub(super) fn fill(&self, mut rows: Range<usize>, mut line: u64, batch: &mut Batch) {
        while !rows.is_empty() {
            let mut count = self.copy_plain_rows(rows.clone(), line, batch);
            if count == 0 {
                batch.push(line, self.read(rows.start).as_ref().map_err(String::as_str));
                count = 1;
            }
            rows.start += count;
            line += count as u64;
        }
    }

    /// The fast path: writes clues straight into `batch`, up to the first row that has a fault, a
    /// layout of its own or unusual text. Returns how many rows that was.
    fn copy_plain_rows(&self, rows: Range<usize>, line: u64, batch: &mut Batch) -> usize {
        if !self.regions.is_empty() {
            return 0;
        }
        let end = self.faults.range(rows.clone()).next().map_or(rows.end, |(&row, _)| row);
        let count = end - rows.start;
        match self.items {
            Items::Values { values, cells } => {
                let most = self.layout.values();
                let mut grids = values[rows.start * cells..].chunks(cells);
                batch.list.push_clues(line, count, |clues| match cells {
                    // As a constant, the size lets the loops unroll.
                    81 => copy_clues(&grids.next()?[..81], &mut clues[..81], most),
                    _ => copy_clues(grids.next()?, clues, most),
                })
            }
            Items::Texts(texts) => {
                let mut texts = texts[rows].iter();
                batch.list.push_clues(line, count, |clues| {
                    read_classic(texts.next()?, &self.layout, &self.symbols, clues)
                })
            }
        }
    }
}

/// Returns how many clues there are, unless one is over `most`.
#[inline(always)]
fn copy_clues(values: &[u8], clues: &mut [u8], most: usize) -> Option<usize> {
    clues.copy_from_slice(values);
    let largest = values.iter().fold(0, |largest, &value| value.max(largest));
    if usize::from(largest) > most {
        return None;
    }
    // Sums of bytes are vectorised well, and that of a chunk cannot overflow.
    let count = |chunk: &[u8]| usize::from(chunk.iter().map(|&value| value.min(1)).sum::<u8>());
    Some(values.chunks(128).map(count).sum())
}

fn check_cells(cells: usize, layout: &Layout) -> Result<()> {
    let expected = layout.cells();
    if cells != expected {
        return Err(Error::invalid(format!("rows of {cells} cells, expected {expected}")));
    }
    Ok(())
}

fn head(values: &[u8], cells: usize) -> impl Iterator<Item = &[u8]> + Clone {
    values.chunks(cells.max(1)).take(HEAD_ROWS)
}

/// Refuses an array whose first rows are not plain values, with 0 for a blank.
fn check_encoding(values: &[u8], cells: usize) -> Result<()> {
    check_plain_grids(head(values, cells))
        .map_err(|cause| Error::invalid(format!("the array {cause}")))
}

fn shape_of_values(
    values: &[u8],
    cells: usize,
    options: &ReadOptions,
) -> Result<(Layout, Symbols)> {
    if options.layout.as_ref().is_none_or(|layout| layout.geometry().is_some()) {
        check_encoding(values, cells)?;
    }
    let layout = options.layout_for((cells as f64).sqrt().round() as usize)?;
    check_cells(cells, &layout)?;
    let symbols = options.symbols_for(&layout)?;
    Ok((layout, symbols))
}

/// The fast path of [`shape_of_texts`]: whether the first texts can only be classic puzzles in the
/// usual digits.
fn are_classic(texts: &[&str], options: &ReadOptions) -> bool {
    const FEWEST_CLUES: usize = 17;
    let ReadOptions { layout, box_shape, variants, symbols, .. } = options;
    if layout.is_some() || box_shape.is_some() || !variants.is_empty() || symbols.is_some() {
        return false;
    }
    let head = &texts[..texts.len().min(HEAD_ROWS)];
    let has = |symbol| head.iter().any(|text| text.contains(symbol));
    // Without a 9, or beside dots, 0 might be a value.
    let blank = if has('9') && !has('.') { b'0' } else { b'.' };
    let is_puzzle = |text: &&str| {
        let Ok(cells) = <[u8; 81]>::try_from(text.as_bytes()) else { return false };
        let values = cells.map(|cell| if cell == blank { 0 } else { cell.wrapping_sub(b'0') });
        cells.iter().all(|&cell| cell == blank || matches!(cell, b'1'..=b'9'))
            && values.iter().filter(|&&value| value > 0).count() >= FEWEST_CLUES
            && Layout::classic().first_clash(&values).is_none()
    };
    !head.is_empty() && head.iter().all(is_puzzle)
}

/// Reads the first texts as the lines of a file.
fn shape_of_texts(texts: &[&str], mut options: ReadOptions) -> Result<(Layout, Symbols)> {
    options.format = Some(InputFormat::Lines);
    options.allow_empty = true;
    let head = texts.iter().filter(|text| !text.is_empty()).take(HEAD_ROWS);
    let head = String::from_iter(head.map(|text| text.replace(['\n', '\r'], " ") + "\n"));
    let corpus = Corpus::from_reader(NAME, Cursor::new(head), &options)?;
    let Some(layout) = corpus.layout() else {
        return Err(Error::invalid("give region maps as `regions`, apart from the puzzles"));
    };
    Ok((layout.clone(), corpus.symbols().clone()))
}

#[cfg(test)]
mod tests {
    use formats::records::Origin;
    use model::Random;

    use super::*;

    #[test]
    fn filling_a_batch_agrees_with_reading_each_text() {
        let plain = Vec::from_iter(corpora::EASY.lines().take(HEAD_ROWS));
        let marks = corpora::PENCILMARKS.lines().next().unwrap();
        let odd = [".", "0", "_", "x", "é", ". "].map(|blank| plain[0].replace('.', blank));
        let mut texts = plain.clone();
        for text in odd.iter().map(String::as_str).chain(["", &plain[0][1..], marks]) {
            texts.extend([text, text, plain[1], plain[2]]);
        }
        let mut input = Input::new(Items::Texts(&texts), &[], &ReadOptions::default()).unwrap();
        input.faults.insert(5, "not a string".into());

        let mut batch = Batch::new(Origin::in_memory(NAME, &input.layout, input.symbols.clone()));
        input.fill(2..texts.len(), 3, &mut batch);
        assert_eq!(batch.len(), texts.len() - 2);
        for (row, record) in (2..).zip(batch.records()) {
            assert_eq!(record.line(), row as u64 + 1);
            assert_eq!(record.puzzle().cloned().map_err(str::to_owned), input.read(row));
        }
    }

    #[test]
    fn the_fast_path_for_classic_texts_agrees_with_the_reader() {
        let mut random = Random::new(34, 0);
        let lines =
            Vec::from_iter(corpora::SPARSE.lines().take(50).chain(corpora::EASY.lines().take(50)));
        let mut fast = 0;
        for _ in 0..400 {
            let mut texts = Vec::new();
            let changes = [(".", "0"), ("9", "0"), ("9", "."), ("1", "2"), (".", "x")];
            let changes = [(); 2].map(|()| changes.get(random.below(8)).copied());
            for _ in 0..1 + random.below(3) {
                let line = lines[random.below(lines.len())].to_owned();
                texts.push(changes.iter().flatten().fold(line, |line, (a, b)| line.replace(a, b)));
            }
            let texts = Vec::from_iter(texts.iter().map(String::as_str));
            if are_classic(&texts, &ReadOptions::default()) {
                let (layout, symbols) = shape_of_texts(&texts, ReadOptions::default()).unwrap();
                assert!(layout.is_classic() && symbols == Symbols::standard(9), "{texts:?}");
                fast += 1;
            }
        }
        assert!((100..300).contains(&fast), "{fast}");
    }
}
