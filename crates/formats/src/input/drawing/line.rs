//! What each line of a drawing is, judged by itself.

use model::Symbols;

use super::cells::{self, is_marks};
use super::style::Style;
use crate::input::decoder::{BLANK_WORDS, SMALLEST_SIDE};
use crate::input::numbers::is_numbers;
use crate::input::text;

/// Digits and letters. Larger grids may mix cases in one row.
const MOST_SYMBOLS_OF_ONE_CASE: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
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

/// What `line` is. It leaves the line's cells in `cells`.
#[inline]
pub(super) fn classify<'a>(line: &'a [u8], style: &Style, cells: &mut Vec<&'a [u8]>) -> Kind {
    if let Some(kind) = classify_plain(line, style, cells) {
        kind
    } else if is_marked_row(line, style, cells) {
        Kind::Row
    } else {
        classify_any(line, style, cells)
    }
}

/// Whether `line` is a row with all its margins. `cells` is only a buffer.
pub(in crate::input) fn is_full_row<'a>(
    line: &'a [u8],
    style: &Style,
    cells: &mut Vec<&'a [u8]>,
) -> bool {
    classify(line, style, cells) == Kind::Row && cells.len() == style.width()
}

/// The fast path: a rule with a `+`, or digits and dots that stand alone or in even groups.
#[inline]
fn classify_plain<'a>(line: &'a [u8], style: &Style, cells: &mut Vec<&'a [u8]>) -> Option<Kind> {
    if style.labels.is_some() {
        return None;
    }
    cells.clear();
    let mut run = 0_u32;
    // Bit n is set once there has been a run of n cells.
    let mut run_lengths = 0_u64;
    let mut has_commas = false;
    for cell in line.chunks(1) {
        match cell[0] {
            b'0'..=b'9' | b'.' => {
                cells.push(cell);
                run += 1;
                continue;
            }
            b' ' | b'|' => {}
            b',' | b'[' | b']' => has_commas = true,
            _ if line.contains(&b'+') && line.iter().all(|byte| b"-+| ".contains(byte)) => {
                return Some(Kind::Rule);
            }
            _ => return None,
        }
        run_lengths |= 1 << run.min(63);
        run = 0;
    }
    run_lengths |= 1 << run.min(63);
    // Empty runs do not count, and runs of two could be numbers.
    run_lengths &= !1;
    let stand_alone = run_lengths == 1 << 1;
    let are_even_groups = run_lengths.is_power_of_two() && run_lengths > 1 << 2 && !has_commas;
    let fits = cells.len() == style.side && style.margins.count() == 0;
    (fits && (stand_alone || are_even_groups)).then_some(Kind::Row)
}

/// Whether `line` is a row of candidates in which some cells are marked, as `*2348` or `u3`.
fn is_marked_row<'a>(line: &'a [u8], style: &Style, cells: &mut Vec<&'a [u8]>) -> bool {
    if style.side > 9 || style.margins.count() > 0 {
        return false;
    }
    let words = || line.split(|byte| b" \t|:".contains(byte)).filter(|word| !word.is_empty());
    cells.clear();
    cells.extend(words().map(unmarked).take_while(|cell| !cell.is_empty() && is_marks(cell)));
    if cells.len() != style.side || words().count() != style.side {
        return false;
    }
    let is_marked = words().zip(&*cells).any(|(word, cell)| word.len() > cell.len());
    is_marked && (cells.iter().any(|cell| cell.len() > 1) || line.contains(&b'u'))
}

/// `word` without up to two marks at each end.
fn unmarked(word: &[u8]) -> &[u8] {
    let is_mark = |byte: &&u8| b"*#-+@^%u".contains(byte);
    let word = &word[word.iter().take(2).take_while(is_mark).count()..];
    &word[..word.len() - word.iter().rev().take(2).take_while(is_mark).count()]
}

fn classify_any<'a>(line: &'a [u8], style: &Style, cells: &mut Vec<&'a [u8]>) -> Kind {
    let uncommented = text::without_comment(line);
    let content = without_assignment(uncommented);
    cells::split(content, style, cells);
    let fits = style.fits(cells.len());
    if is_label_line(line, style, fits) {
        return Kind::Labels;
    }
    if content.trim_ascii().is_empty() && !fits {
        return if uncommented.len() < line.len() { Kind::Comment } else { Kind::Empty };
    }
    if is_only_strokes(content) {
        let is_blank_row = style.blank_rows && fits && !content.contains(&b'+');
        return if is_blank_row { Kind::Row } else { Kind::Rule };
    }
    classify_by_symbols(content, cells, style)
}

/// Tells rows from words, on a line that is not just strokes.
fn classify_by_symbols(content: &[u8], cells: &[&[u8]], style: &Style) -> Kind {
    let count = cells.len();
    let side = style.side;
    let symbols = cells.iter().filter(|cell| is_symbol(cell, style)).count();
    let is_words =
        (count.abs_diff(side) > 1 && is_prose(content, style)) || 3 * symbols < 2 * count;
    let has_letters = content.iter().any(is_letter);
    if style.fits(count) {
        let is_doubtful = is_words || (has_letters && has_word(content, style));
        return if is_doubtful { Kind::Doubtful } else { Kind::Row };
    }
    if is_words {
        return Kind::Title;
    }
    if 2 * symbols >= side * side {
        return Kind::OneLine;
    }
    let is_short = 2 * count < side;
    // One word with a dot in it may be the start of a row of letters.
    let may_be_cut_row = || content.contains(&b'.') && text::words(content).count() == 1;
    if is_short && has_letters && !may_be_cut_row() {
        Kind::Title
    } else if is_short || count < SMALLEST_SIDE || has_letters || is_numbers(content) {
        Kind::Doubtful
    } else {
        Kind::Misfit
    }
}

/// Whether `line` labels the columns. It `fits` if it is as long as a row.
fn is_label_line(line: &[u8], style: &Style, fits: bool) -> bool {
    let Some(labels) = &style.labels else { return false };
    let trimmed = line.trim_ascii_end();
    if labels == trimmed {
        return true;
    }
    // Where rows have labels of their own, no row looks like the columns' labels, even cut short.
    let is_cut_short = fits && labels.starts_with(trimmed);
    style.margins.before && (is_cut_short || text::words(labels).eq(text::words(line)))
}

/// Whether `content` has no letter or digit. Dots with no stroke among them are blanks instead.
fn is_only_strokes(content: &[u8]) -> bool {
    let has_any = |set: &[u8]| content.iter().any(|byte| set.contains(byte));
    !content.iter().any(u8::is_ascii_alphanumeric) && (has_any(b"-_*=+") || !has_any(b".?"))
}

fn is_symbol(cell: &[u8], style: &Style) -> bool {
    let is_allowed = |byte: &u8| {
        byte.is_ascii_digit()
            || Symbols::BLANKS.contains(byte)
            || (style.letters && byte.is_ascii_alphabetic())
    };
    cell.iter().all(is_allowed) || BLANK_WORDS.contains(&cell)
}

/// Whether `content` has three letters together that are no cells, and no row or grid beside them.
fn is_prose(content: &[u8], style: &Style) -> bool {
    if style.letters {
        return content.windows(3).any(|three| three.iter().all(u8::is_ascii_lowercase));
    }
    let could_be_cells =
        |word: &[u8]| word.len() == style.side || word.len() >= style.side * style.side / 2;
    content.windows(3).any(|three| three.iter().all(is_letter))
        && !text::words(content).any(could_be_cells)
}

/// Whether two letters side by side cannot both be cells. One could be a slip, or a label.
fn has_word(content: &[u8], style: &Style) -> bool {
    let starts_word = |&[first, second]: &[u8; 2]| {
        if !style.letters {
            return is_letter(&first) && second.is_ascii_alphabetic();
        }
        let is_capitalised =
            first.is_ascii_uppercase() && second.is_ascii_lowercase() && second != b'x';
        is_capitalised && style.side <= MOST_SYMBOLS_OF_ONE_CASE
    };
    text::words(content)
        .any(|word| !BLANK_WORDS.contains(&word) && word.array_windows().any(starts_word))
}

/// Whether `byte` is a letter other than x, which is a blank.
pub(in crate::input) fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() && !b"xX".contains(byte)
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
        let mut random = Random::new(1, 0);
        let mut found = 0;
        let parts = ["5", "0", ".", "12", "3.0", "789", " ", " ", "|", ",", "[", "]", "-", "+"];
        for _ in 0..60_000 {
            let style = Style {
                blank_rows: random.below(2) == 0,
                ..Style::plain([4, 6, 9][random.below(3)])
            };
            let line =
                String::from_iter((0..random.below(14)).map(|_| parts[random.below(parts.len())]));
            let mut fast = Vec::new();
            let mut slow = Vec::new();
            if let Some(kind) = classify_plain(line.as_bytes(), &style, &mut fast) {
                assert_eq!(kind, classify_any(line.as_bytes(), &style, &mut slow), "{line}");
                assert!(kind == Kind::Rule || fast == slow, "{line}");
                found += usize::from(kind == Kind::Row);
            }
        }
        assert!(found > 100);
    }
}
