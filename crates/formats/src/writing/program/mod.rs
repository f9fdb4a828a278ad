//! Any list of columns as CSV or JSON Lines, written a column at a time.
//!
//! The columns are compiled to a few *steps*, each a literal and then a field. A step is a plain loop
//! over a block of rows, so nothing is decided row by row, and no row waits for another:
//!
//! ```text
//!     step     "a.txt," counts   "" grids      ",unique,1," grids
//!     row 0    a.txt,7,          ..3.2.6..     ,unique,1,483921657      room that is left over
//!     row 1    a.txt,8,          9..3.5..1     ,unique,1,967345821
//! ```
//!
//! Each row has room to spare, so a step copies a fixed size and then advances by less. At the end
//! the rows are moved together.

use std::ops::Range;

use model::{GridList, Status, Symbols, spell_digits};
use vector::{prefetch, text_pass};

use super::decimal;
use super::rows::Syntax;
use super::text::short_csv_field;
use crate::records::{Fields, Value, Values};

/// So few rows stay in the first-level cache.
const BLOCK_ROWS: usize = 64;
/// The size in which short texts are copied.
const PIECE: usize = 32;
/// Offsets in a block are `u16`, so that with this much after them no copy needs a bounds check.
type Block = [u8; (1 << 16) + 128];

/// A column, and where each row is in it.
type Column<'a> = (Values<'a>, &'a [u32]);

struct Step<'a> {
    literal: Piece,
    field: Field<'a>,
    rows: &'a [u32],
}

enum Field<'a> {
    None,
    Counts(&'a [u64]),
    Statuses(&'a [Status], Vec<Piece>),
    Grids(&'a GridList),
    /// The column of this number, which has no loop of its own.
    Other(usize),
}

#[derive(Clone, Copy)]
struct Piece([u8; PIECE], usize);

impl Piece {
    fn of(text: &[u8]) -> Self {
        let mut bytes = [0; PIECE];
        bytes[..text.len()].copy_from_slice(text);
        Self(bytes, text.len())
    }

    #[inline(always)]
    fn write(&self, room: &mut [u8]) -> usize {
        room[..PIECE].copy_from_slice(&self.0);
        self.1
    }
}

/// Buffers that are worth keeping from call to call.
#[derive(Default)]
pub struct Scratch {
    block: Vec<u8>,
    /// The fields of the other columns in one block, column by column, and where each ends.
    texts: Vec<u8>,
    text_ends: Vec<usize>,
}

/// Some columns of as many rows, and how to write them.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    pub columns: &'a [Column<'a>],
    pub syntax: &'a Syntax,
    pub symbols: &'a Symbols,
}

impl<'a> Program<'a> {
    /// Appends the first `count` rows to `out`.
    pub fn write(self, count: usize, scratch: &mut Scratch, out: &mut Vec<u8>) {
        scratch.block.resize(size_of::<Block>(), 0);
        text_pass(
            #[inline(always)]
            || {
                let steps = self.compile();
                let room = PIECE + steps.iter().map(Step::most_bytes).sum::<usize>();
                for first in (0..count).step_by(BLOCK_ROWS) {
                    let rows = first..count.min(first + BLOCK_ROWS);
                    if self.write_block(&steps, room, rows.clone(), scratch, out).is_none() {
                        self.write_plainly(rows, out);
                    }
                }
            },
        );
    }

    /// For rows too long for a block.
    fn write_plainly(self, rows: Range<usize>, out: &mut Vec<u8>) {
        for at in rows {
            let start = out.len();
            out.extend(self.syntax.opening());
            for (column, (values, rows)) in self.columns.iter().enumerate() {
                self.syntax.write_field(column, values.get(rows[at] as usize), self.symbols, out);
            }
            let (kept, (ending, length)) = self.syntax.ending(out.len() - start);
            out.truncate(start + kept);
            out.extend(&ending[..length]);
        }
    }

    #[inline(always)]
    fn compile(self) -> Vec<Step<'a>> {
        let Self { syntax, symbols, .. } = self;
        let (mut steps, mut literal) = (Vec::new(), syntax.opening().to_vec());
        let mut add = |literal: &mut Vec<u8>, field, rows| {
            let last = Piece::of(&literal.split_off(literal.len().saturating_sub(PIECE)));
            let pieces = literal.chunks(PIECE).map(Piece::of);
            steps.extend(pieces.map(|literal| Step { literal, field: Field::None, rows }));
            steps.push(Step { literal: last, field, rows });
            literal.clear();
        };
        for (column, &(values, rows)) in self.columns.iter().enumerate() {
            if let Some(value) = values.constant(rows) {
                syntax.write_field(column, value, symbols, &mut literal);
                continue;
            }
            let key = syntax.key(column);
            match (values, values.grids(rows)) {
                (Values::Counts(counts), _) => {
                    literal.extend(key);
                    add(&mut literal, Field::Counts(counts), rows);
                }
                (Values::Statuses(statuses), _) => {
                    literal.extend(key);
                    add(&mut literal, Field::Statuses(statuses, self.statuses()), rows);
                }
                (_, Some(grids)) if !symbols.alphabet().is_empty() => {
                    literal.extend(key.iter().chain(syntax.quote()));
                    add(&mut literal, Field::Grids(grids), rows);
                    literal.extend(syntax.quote().iter().chain(&[syntax.separator()]));
                }
                _ => add(&mut literal, Field::Other(column), rows),
            }
        }
        if !literal.is_empty() {
            add(&mut literal, Field::None, &[]);
        }
        steps
    }

    fn statuses(self) -> Vec<Piece> {
        let field = |status: &Status| {
            let mut text = Vec::new();
            self.syntax.write_value(Value::Name(status.name()), self.symbols, &mut text);
            Piece::of(&text)
        };
        Status::ALL.iter().map(field).collect()
    }

    /// Each row needs `room` besides its other columns. `None` if they do not fit a block.
    #[inline(always)]
    fn write_block(
        self,
        steps: &[Step<'_>],
        room: usize,
        rows: Range<usize>,
        scratch: &mut Scratch,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let mut rooms = [room; BLOCK_ROWS];
        self.write_other_columns(steps, rows.clone(), scratch, &mut rooms);
        let (mut starts, mut total) = ([0; BLOCK_ROWS], 0);
        for (start, room) in starts.iter_mut().zip(&rooms[..rows.len()]) {
            (*start, total) = (total as u16, total + room);
        }
        u16::try_from(total).ok()?;

        let (mut ends, bytes) = (starts, scratch.block.first_chunk_mut()?);
        let (ends, symbols) = (&mut ends[..rows.len()], self.symbols);
        let (mut others, mut next) = (scratch.text_ends.chunks(rows.len()), 0);
        for step in steps {
            let mut block = Rows { bytes, ends, literal: step.literal };
            let rows = step.rows.get(rows.clone()).unwrap_or_default();
            match step.field {
                Field::None => block.append(0.., |_, _| 0),
                Field::Counts(counts) => {
                    block.append_counts(counts, rows);
                    block.replace_commas(self.syntax.separator());
                }
                Field::Statuses(statuses, ref names) => block
                    .append(rows, |&row, room| names[statuses[row as usize] as usize].write(room)),
                // As a constant, the size lets the loop over cells unroll.
                Field::Grids(grids) if grids.cells() == 81 && symbols.has_only_digits() => {
                    let (grids, blank) = (grids.values().as_chunks::<81>().0, symbols.blank());
                    block.append(
                        rows,
                        #[inline(always)]
                        |&row, room| {
                            let ahead = 81 * (row as usize + BLOCK_ROWS);
                            prefetch(grids.as_flattened(), ahead);
                            prefetch(grids.as_flattened(), ahead + 40);
                            spell_digits(&grids[row as usize], &mut room[..81], blank);
                            81
                        },
                    );
                }
                Field::Grids(grids) => block.append(
                    rows,
                    #[inline(always)]
                    |&row, room| {
                        symbols.spell(grids.get(row as usize), &mut room[..grids.cells()]);
                        grids.cells()
                    },
                ),
                Field::Other(_) => block.append(others.next()?, |&end, room| {
                    let (text, length) = (&scratch.texts[next..], end - next);
                    room[..PIECE].copy_from_slice(&text[..PIECE]);
                    if length > PIECE {
                        room[..length].copy_from_slice(&text[..length]);
                    }
                    next = end;
                    length
                }),
            }
        }
        match self.syntax {
            // With a constant syntax, the loop has no choice to make.
            Syntax::Delimited(_) => end_rows(&Syntax::CSV, bytes, &starts, ends),
            syntax => end_rows(syntax, bytes, &starts, ends),
        }
        for (&end, &start) in ends.iter().zip(&starts) {
            out.extend_from_slice(&bytes[start.into()..end.into()]);
        }
        Some(())
    }

    /// Writes their fields to `scratch`, and adds the lengths to `rooms`.
    #[inline(always)]
    fn write_other_columns(
        self,
        steps: &[Step<'_>],
        range: Range<usize>,
        Scratch { texts, text_ends, .. }: &mut Scratch,
        rooms: &mut [usize],
    ) {
        texts.clear();
        text_ends.clear();
        for step in steps {
            let Field::Other(column) = step.field else { continue };
            let (values, rows) = self.columns[column];
            for (&row, room) in rows[range.clone()].iter().zip(&mut *rooms) {
                let before = texts.len();
                if !matches!((self.syntax, values), (Syntax::Delimited(b','), Values::Fields(batch, field))
                    if write_short(&batch.fields, row as usize * batch.origin.carried + field, texts))
                {
                    self.write_field(column, values, row, texts);
                }
                text_ends.push(texts.len());
                *room += texts.len() - before;
            }
        }
        texts.extend([0; PIECE]);
    }

    #[inline(never)]
    fn write_field(self, column: usize, values: Values<'_>, row: u32, out: &mut Vec<u8>) {
        self.syntax.write_field(column, values.get(row as usize), self.symbols, out);
    }
}

/// Writes an input's field as CSV, if it is short and needs no more than quotes.
#[inline(always)]
fn write_short(fields: &Fields, index: usize, out: &mut Vec<u8>) -> bool {
    fields
        .padded_text(index)
        .and_then(|(text, length)| short_csv_field(text, length, out))
        .is_some()
}

#[inline(always)]
fn end_rows(syntax: &Syntax, bytes: &mut Block, starts: &[u16], ends: &mut [u16]) {
    for (end, &start) in ends.iter_mut().zip(starts) {
        let (kept, (ending, length)) = syntax.ending((*end - start).into());
        let at = start + kept as u16;
        bytes[at.into()..][..4].copy_from_slice(ending);
        *end = at + length as u16;
    }
}

impl Step<'_> {
    fn most_bytes(&self) -> usize {
        self.literal.1
            + match &self.field {
                Field::None | Field::Other(_) => 0,
                Field::Counts(_) => decimal::MOST_BYTES,
                Field::Statuses(_, names) => names.iter().map(|name| name.1).max().unwrap_or(0),
                Field::Grids(grids) => grids.cells(),
            }
    }
}

/// The rows of one block, where each ends so far, and the literal of the step in hand.
struct Rows<'a> {
    bytes: &'a mut Block,
    ends: &'a mut [u16],
    literal: Piece,
}

impl Rows<'_> {
    /// `write` gets each row's item and the room after the literal, and says how much of that it used.
    #[inline(always)]
    fn append<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(T, &mut [u8]) -> usize,
    ) {
        let (bytes, literal) = (&mut *self.bytes, self.literal);
        for (end, item) in self.ends.iter_mut().zip(items) {
            let at = *end + literal.write(&mut bytes[usize::from(*end)..]) as u16;
            *end = at + write(item, &mut bytes[at.into()..]) as u16;
        }
    }

    /// Numbers come from tables that have a comma after each.
    #[inline(always)]
    fn replace_commas(&mut self, separator: u8) {
        if separator != b',' {
            self.ends.iter().for_each(|&end| self.bytes[usize::from(end) - 1] = separator);
        }
    }

    /// Most counts are small, and the line numbers of a block mostly share their thousands.
    #[inline(always)]
    fn append_counts(&mut self, counts: &[u64], rows: &[u32]) {
        let Some(row) = rows.first().map(|&row| row as usize) else { return };
        (0..BLOCK_ROWS / 8).for_each(|line| prefetch(counts, row + BLOCK_ROWS + 8 * line));
        let first = counts[row] / 1000;
        if first == 0 {
            self.append(
                rows,
                #[inline(always)]
                |&row, room| decimal::write(counts[row as usize], room),
            );
            return;
        }
        let (thousands, length) = decimal::thousands(first);
        self.append(
            rows,
            #[inline(always)]
            |&row, room| {
                let count = counts[row as usize];
                let Some(rest) =
                    decimal::padded(count.wrapping_sub(1000 * first)).filter(|_| count >= 1000)
                else {
                    return decimal::write(count, room);
                };
                room[..thousands.len()].copy_from_slice(&thousands);
                room[length % 32..][..4].copy_from_slice(rest);
                length + 4
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use model::{OutcomeList, Random};

    use super::*;
    use crate::records::Measured;
    use crate::writing::Objects;

    #[test]
    fn steps_write_what_the_plain_path_writes() {
        let mut random = Random::new(1, 0);
        for case in 0..300 {
            let (count, side) = (1 + random.below(150), [3, 4, 6, 9, 16, 36][case % 6]);
            let mut outcomes = OutcomeList::new();
            outcomes.reset(count, side * side, true);
            let kinds = 1 + random.below(3) * random.below(3);
            for row in 0..count {
                outcomes.statuses[row] = Status::ALL[random.below(kinds)];
                outcomes.solutions[row] = 1 - u64::from(random.below(kinds) == 4);
                outcomes.fills[row] = (random.below(1000) as u64) << (13 * random.below(kinds));
                outcomes.grids.get_mut(row).fill_with(|| random.below(side + 1) as u8);
                if random.below(kinds) == 2 {
                    outcomes.add_note(row, &"=\"a,".repeat(random.below(1 + case * 2)));
                }
            }
            let absent = vec![Measured::Absent; count];
            let all = [
                Values::Same(Value::Text(b"a name, and more than one piece long")),
                Values::Counts(&outcomes.fills),
                Values::Statuses(&outcomes.statuses),
                Values::Solutions(&outcomes),
                Values::Answers(&outcomes),
                Values::Notes(&outcomes),
                Values::Measured(&absent),
            ];
            let rows = Vec::from_iter((0..count as u32).step_by(1 + random.below(2)));
            let columns = Vec::from_iter((0..case % 7).map(|_| (all[random.below(7)], &rows[..])));
            let keys = Vec::from_iter((0..7).map(|key| Syntax::json_key(&key.to_string())));
            let json = |objects| Syntax::Json { keys: keys.clone(), optional: 0, objects };
            let tsv = Syntax::Delimited(b'\t');
            for syntax in &[Syntax::CSV, tsv, json(Objects::OnLines), json(Objects::InArray)] {
                let program =
                    Program { columns: &columns, syntax, symbols: &Symbols::standard(side) };
                let (mut fast, mut plain) = (Vec::new(), Vec::new());
                program.write(rows.len(), &mut Scratch::default(), &mut fast);
                program.write_plainly(0..rows.len(), &mut plain);
                assert!(fast == plain, "case {case}");
            }
        }
    }
}
