//! What each line of a drawing is, judged by itself, and the cells of those that are rows.

use model::Symbols;

use crate::input::decoder::{BLANK_WORDS, SMALLEST_SIDE};
use crate::input::recover::titles;
use crate::input::text;

/// Digits and letters. Larger grids may mix cases in one row.
const MOST_SYMBOLS_OF_ONE_CASE: usize = 36;
/// For rows and columns, and what R puts before a column's number.
const LABEL_PREFIXES: [char; 6] = ['r', 'R', 'c', 'C', 'V', 'X'];

/// How a file draws its grids.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::input) struct Style {
    pub side: usize,
    /// Whether letters can be cells.
    pub letters: bool,
    /// Whether `---------` or `,,,,,,,,` is a row of blanks rather than a rule.
    pub blank_rows: bool,
    /// Whether a row has a label before its cells, and a label or a last comma after them.
    pub margins: [bool; 2],
    /// The line that labels the columns.
    pub labels: Option<Vec<u8>>,
    /// Whether a title, a rule or an empty line stands between grids.
    pub is_set_apart: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Kind {
    Row,
    /// A row of the wrong length.
    Misfit,
    /// A count, a date, a title that is about as long as a row, or a row in unknown symbols.
    /// Its place decides.
    Doubtful,
    /// A whole puzzle on one line.
    OneLine,
    Title,
    Labels,
    Comment,
    Rule,
    Empty,
}

impl Style {
    pub fn plain(side: usize) -> Self {
        Self {
            side,
            letters: side > 9,
            blank_rows: true,
            margins: [false; 2],
            labels: None,
            is_set_apart: false,
        }
    }

    /// The cells of a row with its margins.
    pub fn width(&self) -> usize {
        self.side + self.margins.iter().filter(|&&has| has).count()
    }

    pub fn details(&self) -> Option<String> {
        let mut details = Vec::from_iter(
            self.labels.as_ref().map(|line| format!("labels {:?}", text::decode(line))),
        );
        details.extend(self.margins[0].then(|| "a label before each row".into()));
        details.extend(self.margins[1].then(|| "a field after each row".into()));
        details.extend((!self.blank_rows).then(|| "rules as long as a row".into()));
        (!details.is_empty()).then(|| details.join(", "))
    }

    /// What `line` is. It leaves the line's cells in `cells`.
    #[inline]
    pub(super) fn classify<'a>(&self, line: &'a [u8], cells: &mut Vec<&'a [u8]>) -> Kind {
        self.classify_plain(line, cells)
            .or_else(|| self.classify_marked(line, cells))
            .unwrap_or_else(|| self.classify_any(line, cells))
    }

    /// The fast path: a rule with a `+`, or digits and dots that stand alone or in even groups.
    #[inline]
    fn classify_plain<'a>(&self, line: &'a [u8], cells: &mut Vec<&'a [u8]>) -> Option<Kind> {
        cells.clear();
        let (mut run, mut lengths, mut has_commas) = (0_u32, 0_u64, false);
        for cell in line.chunks(1).filter(|_| self.labels.is_none()) {
            match cell[0] {
                b'0'..=b'9' | b'.' => {
                    cells.push(cell);
                    run += 1;
                    continue;
                }
                b' ' | b'|' => {}
                b',' | b'[' | b']' => has_commas = true,
                _ => {
                    return (line.contains(&b'+')
                        && line.iter().all(|byte| b"-+| ".contains(byte)))
                    .then_some(Kind::Rule);
                }
            }
            lengths |= 1 << std::mem::take(&mut run).min(63);
        }
        let lengths = (lengths | 1 << run.min(63)) >> 1;
        let is_even = lengths == 1 || lengths.is_power_of_two() && lengths > 2 && !has_commas;
        (cells.len() == self.side && self.width() == self.side && is_even).then_some(Kind::Row)
    }

    /// A row of candidates in which some cells are marked, as `*2348` or `u3`.
    fn classify_marked<'a>(&self, line: &'a [u8], cells: &mut Vec<&'a [u8]>) -> Option<Kind> {
        let bare = |word: &'a [u8]| {
            let is_mark = |byte: &&u8| b"*#-+@^%u".contains(byte);
            let word = &word[word.iter().take(2).take_while(is_mark).count()..];
            &word[..word.len() - word.iter().rev().take(2).take_while(is_mark).count()]
        };
        let words = || line.split(|byte| b" \t|:".contains(byte)).filter(|word| !word.is_empty());
        cells.clear();
        cells.extend(
            words()
                .map(bare)
                .take_while(|cell| self.side <= 9 && !cell.is_empty() && is_marks(cell)),
        );
        let is_row =
            cells.len() == self.side && self.width() == self.side && words().count() == self.side;
        let is_marked = || words().zip(&*cells).any(|(word, cell)| word.len() > cell.len());
        (is_row && is_marked() && (cells.iter().any(|cell| cell.len() > 1) || line.contains(&b'u')))
            .then_some(Kind::Row)
    }

    fn classify_any<'a>(&self, line: &'a [u8], cells: &mut Vec<&'a [u8]>) -> Kind {
        let content = without_assignment(text::without_comment(line));
        self.split(content, cells);
        let (count, side) = (cells.len(), self.side);
        let fits = count == side || count == self.width();
        // Where rows have labels of their own, none is just the columns' labels, even cut short.
        let is_labels = |labels: &[u8]| {
            let is_cut = fits && labels.starts_with(line.trim_ascii_end());
            labels == line.trim_ascii_end()
                || (self.margins[0] && (is_cut || text::words(labels).eq(text::words(line))))
        };
        if self.labels.as_deref().is_some_and(is_labels) {
            return Kind::Labels;
        } else if content.trim_ascii().is_empty() && !fits {
            return if text::without_comment(line).len() < line.len() {
                Kind::Comment
            } else {
                Kind::Empty
            };
        }
        let has_strokes = content.iter().any(|byte| b"-_*=+".contains(byte));

        if !content.iter().any(u8::is_ascii_alphanumeric)
            && (has_strokes || !content.iter().any(|byte| b".?".contains(byte)))
        {
            return if self.blank_rows && fits && !content.contains(&b'+') {
                Kind::Row
            } else {
                Kind::Rule
            };
        }
        let is_symbol = |byte: &u8| {
            byte.is_ascii_digit()
                || Symbols::BLANKS.contains(byte)
                || (self.letters && byte.is_ascii_alphabetic())
        };
        let symbols = cells
            .iter()
            .filter(|cell| cell.iter().all(is_symbol) || BLANK_WORDS.contains(cell))
            .count();
        let is_word = |word: &[u8]| match self.letters {
            true => word.iter().all(u8::is_ascii_lowercase),
            false => word.iter().all(is_letter),
        };
        let is_prose = count.abs_diff(side) > 1
            && content.windows(3).any(is_word)
            && (self.letters
                || text::words(content)
                    .all(|word| word.len() != side && word.len() < side * side / 2));
        let has_letters = content.iter().any(is_letter);
        let is_named =
            has_letters && !(content.contains(&b'.') && text::words(content).count() == 1);
        match () {
            () if is_prose || 3 * symbols < 2 * count => {
                if fits {
                    Kind::Doubtful
                } else {
                    Kind::Title
                }
            }
            () if fits && has_letters && self.has_word(content) => Kind::Doubtful,
            () if fits => Kind::Row,
            () if 2 * symbols >= side * side => Kind::OneLine,
            () if 2 * count < side && is_named => Kind::Title,
            () if 2 * count < side || count < SMALLEST_SIDE || titles::is_numbers(content) => {
                Kind::Doubtful
            }
            () if has_letters => Kind::Doubtful,
            () => Kind::Misfit,
        }
    }

    /// Whether two letters side by side cannot both be cells. One could be a slip, or a label.
    fn has_word(&self, line: &[u8]) -> bool {
        let starts_word = |&[first, second]: &[u8; 2]| match self.letters {
            true if self.side > MOST_SYMBOLS_OF_ONE_CASE => false,
            true => first.is_ascii_uppercase() && second.is_ascii_lowercase() && second != b'x',
            false => is_letter(&first) && second.is_ascii_alphabetic(),
        };
        text::words(line)
            .any(|word| !BLANK_WORDS.contains(&word) && word.array_windows().any(starts_word))
    }

    /// The cells of a row, with its margins if it has them.
    fn split<'a>(&self, line: &'a [u8], cells: &mut Vec<&'a [u8]>) {
        let (side, width) = (self.side, self.width());
        // Some programs draw walls with `!`, and put clues in angle brackets.
        let tokens = || {
            text::words(line)
                .flat_map(|word| word.split(|byte| b"!<>".contains(byte)))
                .filter(|token| !token.is_empty())
        };
        cells.clear();
        cells.extend(tokens());
        let count = cells.len();
        let with_gaps = |wanted: usize| {
            let spans = (count < wanted).then(|| text::delimited_cells(line, wanted))??;
            Some(
                spans
                    .into_iter()
                    .map(|cell| text::words(&line[cell]).next().unwrap_or(b""))
                    .collect(),
            )
        };
        let is_cell = |token: &&[u8]| {
            token.len() <= 2
                || (count >= side && (token.ends_with(b".0") || BLANK_WORDS.contains(token)))
        };
        let is_pencilled = (side..=width).contains(&count)
            && cells.iter().filter(|cell| is_marks(cell)).count() >= side;
        let is_set_apart = (cells.iter().all(is_cell) && 4 * count > 3 * side) || is_pencilled;
        if let Some(found) = with_gaps(width).or_else(|| with_gaps(side)) {
            *cells = found;
        } else if !is_set_apart {
            // The later bytes of a UTF-8 character are 10xxxxxx.
            let continues = |before: &u8, byte: &u8| !before.is_ascii() && byte >> 6 == 0b10;
            cells.clear();
            cells.extend(tokens().flat_map(|token| token.chunk_by(continues)));
        }
        if cells.len() < side
            && let Some(found) = between_walls(line, side)
        {
            *cells = found;
        }
        for cell in cells.iter_mut().filter(|cell| cell.is_empty() || **cell == "·".as_bytes()) {
            *cell = b".";
        }
    }
}

/// An x is a blank.
fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() && !b"xX".contains(byte)
}

/// Whether `cell` lists candidates: digits from 1, rising.
pub(super) fn is_marks(cell: &[u8]) -> bool {
    cell.iter().all(|byte| (b'1'..=b'9').contains(byte)) && cell.is_sorted_by(|a, b| a < b)
}

/// Whether a word of the line was split into `cells`, so that a value touches the next cell.
pub(super) fn is_packed(cells: &[&[u8]]) -> bool {
    cells.array_windows().any(|[cell, next]| {
        cell.iter().all(u8::is_ascii_alphanumeric) && cell.as_ptr_range().end == next.as_ptr()
    })
}

/// The cells of a row whose blanks are spaces: `|5|3| |`, `| 5 3   |   7   |` or `|53 | 7 |`.
fn between_walls(line: &[u8], side: usize) -> Option<Vec<&[u8]>> {
    let inside = line.trim_ascii().strip_prefix(b"|")?.strip_suffix(b"|")?;
    let rooms = Vec::from_iter(inside.split(|&byte| byte == b'|'));
    let is_spaced = |room: &&[u8]| {
        room.len() / 2 * rooms.len() == side && room.iter().step_by(2).all(|&byte| byte == b' ')
    };
    let step = match () {
        () if rooms.len() == side => {
            return Some(rooms.into_iter().map(<[u8]>::trim_ascii).collect());
        }
        () if rooms.iter().all(|room| room.len() * rooms.len() == side) => 1,
        () if rooms.iter().all(is_spaced) => 2,
        () => return None,
    };
    Some(rooms.iter().flat_map(|room| room.chunks_exact(step)).map(<[u8]>::trim_ascii).collect())
}

/// Whether `cell` is the number `number`, or the letter that stands for it.
pub(super) fn is_label(cell: &[u8], number: usize) -> bool {
    let spells = |letter: u8| matches!(cell, [own] if own.eq_ignore_ascii_case(&letter));
    text::decode(cell).trim_start_matches(LABEL_PREFIXES).parse() == Ok(number)
        || ((1..=26).contains(&number) && spells(b'A' + number as u8 - 1))
        || ((10..=35).contains(&number) && spells(b'A' + number as u8 - 10))
}

/// Whether `cells` count up from 0 or 1. Letters often skip I, which looks like 1.
pub(super) fn are_labels<'a>(cells: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let is_own = |(cell, number): (&[u8], usize)| {
        is_label(cell, number)
            || (number >= 9
                && cell.iter().all(u8::is_ascii_alphabetic)
                && is_label(cell, number + 1))
    };
    (0..=1).any(|first| cells.clone().zip(first..).all(is_own))
}

/// A line without an assignment before its first bracket, as in `grid = np.array([[5, 3, ...`.
fn without_assignment(line: &[u8]) -> &[u8] {
    let rest = line.iter().position(|&byte| byte == b'=').map_or(&[][..], |at| &line[at..]);
    let find = |brackets: &[u8]| rest.iter().position(|byte| brackets.contains(byte));
    find(b"[{").or_else(|| find(b"(")).map_or(line, |at| &rest[at..])
}

#[cfg(test)]
mod tests {
    use model::Random;

    use super::*;

    #[test]
    fn the_fast_path_classifies_as_the_slow_one_does() {
        let (mut random, mut found) = (Random::new(1, 0), 0);
        let parts = ["5", "0", ".", "12", "3.0", "789", " ", " ", "|", ",", "[", "]", "-", "+"];
        for _ in 0..60_000 {
            let style = Style {
                blank_rows: random.below(2) == 0,
                ..Style::plain([4, 6, 9][random.below(3)])
            };
            let line =
                String::from_iter((0..random.below(14)).map(|_| parts[random.below(parts.len())]));
            let (mut fast, mut slow) = (Vec::new(), Vec::new());
            if let Some(kind) = style.classify_plain(line.as_bytes(), &mut fast) {
                assert_eq!(kind, style.classify_any(line.as_bytes(), &mut slow), "{line}");
                assert!(kind == Kind::Rule || fast == slow, "{line}");
                found += usize::from(kind == Kind::Row);
            }
        }
        assert!(found > 100);
    }
}
