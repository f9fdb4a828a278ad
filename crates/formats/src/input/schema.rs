//! What is frozen about an input's columns, and how a row becomes a record under that.

use model::{Grid, Layout, Puzzle, Variant};

use super::decoder::{Decoder, extends, is_nearly};
use super::meter::{Doubts, Meter};
use super::recover::prose;
use super::regions;
use super::row::{Field, Groups, Row};
use super::shape::Witnesses;
use super::text::{self, Span};
use crate::records::{Batch, FieldType, Notation, Place, StoredSolution};

/// Carried like a column: an object of the JSON members that the first records did not have.
pub const LATE_MEMBERS: usize = usize::MAX;

#[derive(Clone, Debug)]
pub(super) struct Schema {
    pub decoder: Decoder,
    pub columns: Columns,
    /// The layout of every puzzle, unless each brings its own regions.
    pub layout: Option<Layout>,
    /// The variants of a puzzle that brings its own regions, or `None` if it may not.
    pub jigsaw_variants: Option<Vec<Variant>>,
    /// Why a full grid is no puzzle here, where it can only be a solution that lost its place.
    pub full_grid_fault: Option<&'static str>,
    pub wanted: Wanted,
    pub is_strict: bool,
    /// Unless each puzzle has its own layout.
    pub witnesses: Option<Witnesses>,
    /// Collects the reader's warnings.
    pub meter: Meter,
}

/// What each record is to bring besides its puzzle. A [`Request`](super::Request) makes it.
#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// Its text and its stored solutions.
    pub(super) whole_records: bool,
    /// Its fields of these columns.
    pub(super) carried: Vec<usize>,
    /// Set if all are carried. Fields past the last column then count as part of it.
    pub(super) carries_all: bool,
    /// The columns of a Parquet or NumPy file that each batch passes on as arrays.
    pub(super) passed: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    /// Empty without a header.
    pub names: Vec<String>,
    /// The columns that make up a record: no nested members, and no groups.
    pub own: Vec<usize>,
    pub types: Vec<FieldType>,
    pub groups: Groups,
    /// `None` where the syntax finds the puzzle.
    pub puzzle: Option<usize>,
    /// Whether the puzzles of the head have blanks.
    pub has_blanks: bool,
    /// Whether they stand among words.
    pub is_prose: bool,
    /// The column that stands for a solution on the lines below its puzzle.
    pub below: Option<usize>,
    /// The first is the one to check.
    pub solutions: Vec<usize>,
    pub regions: Option<usize>,
}

impl Columns {
    /// Whether the puzzle's name is like `p0.grid` or `grid.0`, and so one of many in a map.
    pub fn is_keyed(&self) -> bool {
        let name = self.puzzle.map(|column| self.name(column)).unwrap_or_default();
        name.contains('.') && name.contains(|own: char| own.is_ascii_digit())
    }

    pub fn add_below(&mut self) {
        self.below = Some(self.types.len());
        self.own.extend(self.below);
        self.types.push(FieldType::Grid);
    }

    pub fn name(&self, column: usize) -> String {
        let group =
            column.checked_sub(self.groups.width).and_then(|at| self.groups.columns.get(at));
        match (self.names.get(column).filter(|name| !name.is_empty()), group) {
            (_, Some(group)) => format!("{}..{}", self.name(group.start), self.name(group.end - 1)),
            (Some(name), _) => name.clone(),
            _ if self.below == Some(column) => "solution".to_owned(),
            _ => format!("column{}", column + 1),
        }
    }
}

impl Schema {
    /// The layout of every puzzle. Where each has its own, any other of their size stands in.
    pub fn usual_layout(&self) -> Layout {
        let rows = || Layout::sudoku(1, self.decoder.values, &[]).expect("its puzzles are square");
        self.layout.clone().unwrap_or_else(rows)
    }

    /// Adds `row` to `batch`. Its spans count from `shift` in the batch's text.
    #[inline]
    pub fn add_puzzle(
        &self,
        row: &Row<'_>,
        line: u64,
        whole: Span,
        shift: usize,
        batch: &mut Batch,
    ) {
        let field = row.puzzle.as_ref().or_else(|| row.columns.get(self.columns.puzzle?));
        let (text, map) = (field.map_or(&[][..], |field| row.value(field)), self.region_map(row));
        let read = |clues: &mut [u8]| {
            self.decoder.read_bare(text, clues).filter(|&count| count < self.decoder.cells)
        };
        let is_usual = self.layout.is_some() && map.is_none() && row.fault.is_none();
        if !is_usual || batch.list.push_clues(line, 1, read) == 0 {
            let (map, last) = (map.map(|map| row.value(map)), batch.len().checked_sub(1));
            let puzzle = self.puzzle(row, field, map, last.map(|last| batch.list.layout(last)));
            batch.push(line, puzzle.as_ref().map_err(String::as_str));
        }
        if self.wanted.whole_records {
            let (first, shifted) =
                (batch.solutions.len(), |span: &Span| span.start + shift..span.end + shift);
            self.add_solutions(row, map, shifted, batch);
            let puzzle = field.map_or(0..0, |field| shifted(&field.span));
            batch.places.push(Place {
                whole: shifted(&whole),
                puzzle,
                solutions: first..batch.solutions.len(),
            });
        }
    }

    /// Adds the fields that `row` carries.
    #[inline]
    pub fn add_fields(&self, row: &Row<'_>, line: u64, batch: &mut Batch, doubts: &mut Doubts) {
        if self.wanted.carries_all && row.solution.is_some() && self.columns.below.is_none() {
            doubts.add("below", line, || "the first puzzles have no solution below them, so there is no column for this one".into());
        }
        self.wanted.carried.iter().for_each(|&column| self.carry(row, line, column, batch, doubts));
    }

    /// The fields that are not the puzzle, each with its column if it has one.
    #[inline]
    fn others<'a>(&self, row: &'a Row<'_>) -> impl Iterator<Item = (Option<usize>, &'a Field)> {
        let (puzzle, columns) =
            (self.columns.puzzle, if row.puzzle.is_some() { &[] } else { &row.columns[..] });
        let columns = columns.iter().enumerate().map(|(column, field)| (Some(column), field));
        let unplaced = row.loose.iter().chain(row.late.iter().map(|member| &member.field));
        columns
            .filter(move |(column, _)| *column != puzzle)
            .chain(unplaced.map(|field| (None, field)))
    }

    /// A map counts wherever it stands, also in a column that had none in the head.
    #[inline]
    fn region_map<'a>(&self, row: &'a Row<'_>) -> Option<&'a Field> {
        if let Some(column) = self.columns.regions {
            return row.columns.get(column);
        }
        let named = row.late.iter().find(|member| member.name.eq_ignore_ascii_case("regions"));
        let is_map = |field: &&Field| regions::is_map(row.value(field), self.decoder.cells);
        named
            .map(|member| &member.field)
            .or_else(|| self.others(row).map(|(_, field)| field).find(is_map))
    }

    /// A jigsaw shares the layout of the `last` puzzle if it has the same regions.
    fn puzzle(
        &self,
        row: &Row<'_>,
        field: Option<&Field>,
        map: Option<&[u8]>,
        last: Option<&Layout>,
    ) -> Result<Puzzle, String> {
        if let Some(fault) = &row.fault {
            return Err(fault.clone());
        }
        let field = field.filter(|field| field.notation != Notation::Absent);
        let text = match (field.map(|field| row.value(field)), self.columns.puzzle) {
            (Some(b"null"), _) => return Err("the puzzle is null".into()),
            (None, Some(column)) => {
                return Err(format!("the record has no {:?}", self.columns.name(column)));
            }
            (text, _) => text.unwrap_or_default(),
        };
        let puzzle = match (map, &self.layout) {
            (None, Some(layout)) => match (self.decoder.puzzle(text, layout), field) {
                (Err(_), Some(field)) if self.columns.is_prose => {
                    Puzzle::from_grid(layout, prose::puzzle(text, field.notation, &self.decoder)?)
                }
                (puzzle, _) => puzzle?,
            },
            _ => self.decoder.puzzle(text, &self.jigsaw(map.unwrap_or_default(), last)?)?,
        };
        if puzzle.clue_count() == self.decoder.cells && self.columns.has_blanks {
            let is_its_puzzle = |(_, field)| {
                self.decoder.grid(row.value(field)).is_ok_and(|grid| extends(puzzle.clues(), &grid))
            };
            let has_solution =
                self.columns.solutions.iter().any(|&column| !row.column(column).is_empty());
            if self.others(row).any(is_its_puzzle) {
                return Err("the puzzle and its solution have changed places".into());
            } else if let Some(fault) = self.full_grid_fault.filter(|_| !has_solution) {
                return Err(fault.into());
            }
        }
        Ok(puzzle)
    }

    fn jigsaw(&self, map: &[u8], last: Option<&Layout>) -> Result<Layout, String> {
        let variants = self.jigsaw_variants.as_ref();
        let variants = variants.ok_or("a region map beside a puzzle whose layout was given")?;
        let (labels, cells) = (regions::labels(map), self.decoder.cells);
        if labels.len() != cells {
            return Err(format!("region map: {} cells, expected {cells}", labels.len()));
        }
        match last.filter(|last| last.has_regions(&labels)) {
            Some(last) => Ok(last.clone()),
            None => Layout::jigsaw(&labels, variants).map_err(|error| error.to_string()),
        }
    }

    /// Whatever stands in a solution's place is one, readable or not. So is any other field that
    /// looks like one, and it is checked if the input has no such place.
    fn add_solutions(
        &self,
        row: &Row<'_>,
        map: Option<&Field>,
        shifted: impl Fn(&Span) -> Span,
        batch: &mut Batch,
    ) {
        let (known, cells) = (&self.columns.solutions, self.decoder.cells);
        let last = batch.len() - 1;
        let clues = batch.fault(last).is_none().then(|| Grid::new(batch.list.clues.get(last)));
        let mut needs_one = known.is_empty();
        let placed = row.solution.iter().map(|field| (None, field, true));
        let others =
            self.others(row).filter(|(_, field)| !map.is_some_and(|map| std::ptr::eq(map, *field)));
        let others = others
            .map(|(column, field)| (column, field, column.is_some_and(|at| known.contains(&at))));
        for (column, field, is_placed) in placed.chain(others) {
            let text = row.value(field).trim_ascii();
            let is_short = text.len() < cells && !is_nearly(text.len(), cells);
            if matches!(text, [] | b"null" | [b'{', ..]) || (is_short && !is_placed) {
                continue;
            }
            let in_prose = || {
                (is_placed && self.columns.is_prose)
                    .then(|| prose::solution(text, field.notation, &self.decoder))?
            };
            let grid = self.decoder.grid(text).or_else(|cause| in_prose().ok_or(cause));
            let looks_solved = |grid: &Grid| {
                grid.filled() == cells || clues.as_ref().is_some_and(|clues| extends(grid, clues))
            };
            let is_clue = |&byte: &u8| self.decoder.is_cell(byte) && !self.decoder.is_blank(byte);
            let is_damaged = || is_nearly(text.len(), cells) && text.iter().all(is_clue);
            if is_placed || grid.as_ref().map_or_else(|_| is_damaged(), looks_solved) {
                let is_checked = std::mem::take(&mut needs_one)
                    || (column.is_some() && column == known.first().copied());
                let (grid, span) = (grid.map_err(Into::into), shifted(&field.span));
                batch.solutions.push(StoredSolution { grid, span, column, is_checked });
            }
        }
    }

    #[inline]
    fn carry(
        &self,
        row: &Row<'_>,
        line: u64,
        column: usize,
        batch: &mut Batch,
        doubts: &mut Doubts,
    ) {
        let late;
        let has_surplus = || {
            self.columns.groups.columns.is_empty()
                && column + 1 == self.columns.below.unwrap_or(self.columns.types.len())
                && (column + 1..row.columns.len()).any(|extra| !row.column(extra).is_empty())
        };
        let (value, notation) = match (row.columns.get(column), &row.puzzle) {
            _ if self.columns.below == Some(column) => row
                .solution
                .as_ref()
                .map_or((&[][..], Notation::Absent), |field| (row.value(field), field.notation)),
            (Some(field), _) if self.wanted.carries_all && has_surplus() => {
                doubts.add("surplus", line, || {
                    format!("the record has more fields than the first ones; those past {:?} were joined to it", self.columns.name(column))
                });
                (
                    &row.text[field.span.start..row.columns[row.columns.len() - 1].span.end],
                    Notation::Text,
                )
            }
            (Some(field), _) => (row.value(field), field.notation),
            // A record that is only a puzzle has it in the puzzle's column.
            (None, Some(field)) if column == self.columns.puzzle.unwrap_or(0) => {
                (row.value(field), field.notation)
            }
            _ if column == LATE_MEMBERS && row.late.iter().any(|member| !member.is_nested) => {
                late = late_members(row);
                (&late[..], Notation::Json)
            }
            _ => (&[][..], Notation::Absent),
        };
        if value.is_ascii() {
            return batch.fields.push(value, notation);
        }
        let text = text::decode(value);
        batch.fields.push(text.as_bytes(), notation);
        if text.as_bytes() != value {
            let cause = "text that is not UTF-8 was written with \u{fffd} in it; name its `encoding`, such as latin1";
            doubts.add("lossy", line, || cause.into());
        }
    }
}

fn late_members(row: &Row<'_>) -> Vec<u8> {
    let string = |text: &[u8]| serde_json::Value::from(text::decode(text)).to_string().into_bytes();
    let members = row.late.iter().filter(|member| !member.is_nested).map(|member| {
        let value = row.value(&member.field);
        let value =
            if member.field.notation == Notation::Text { string(value) } else { value.to_vec() };
        [string(member.name.as_bytes()), value].join(&b':')
    });
    [b"{", &Vec::from_iter(members).join(&b',')[..], b"}"].concat()
}
