//! Choosing the syntax: each one that the head could be in is tried, and judged by its puzzles.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sample::Sample;
use super::size::{CLASSIC, Sizer, is_damaged_puzzle};
use crate::corpus::InputFormat;
use crate::corpus::decoder::has_scientific;
use crate::corpus::syntax::{Syntax, Window, grids};
use crate::corpus::text;
use crate::model::MAX_VALUES;

const DELIMITERS: &[u8] = b",;\t|: ";

/// The head under its best syntax. Whether plain lines are really a table is settled later.
pub(super) fn choose<'a>(
    head: Window<'a>,
    given: Option<InputFormat>,
    sizer: &Sizer<'_>,
) -> Sample<'a> {
    let sample = |syntax| Sample::new(syntax, head, sizer);
    let mut marks = without_leading_comments(head.text)
        .iter()
        .copied()
        .filter(|byte| !byte.is_ascii_whitespace());
    let opening = [marks.next(), marks.next()].map(Option::unwrap_or_default);
    match given {
        Some(InputFormat::Lines | InputFormat::Csv) => {
            return sample(Syntax::Lines { delimiter: b' ' });
        }
        Some(InputFormat::Grid) => return best_grids(head, sizer),
        Some(InputFormat::Json) => return best_json(head, sizer),
        Some(InputFormat::Jsonl) => return sample(Syntax::JsonLines),
        Some(InputFormat::Xml) => return sample(Syntax::Xml),
        None if opening[0] == b'<'
            && (opening[1].is_ascii_alphabetic() || b"?!".contains(&opening[1])) =>
        {
            let xml = sample(Syntax::Xml);
            if !xml.rows.is_empty() || opening[1] == b'?' {
                return xml;
            }
        }
        None if is_json_lines(head.text) => return sample(Syntax::JsonLines),
        None if b"[{".contains(&opening[0]) => {
            let json = best_json(head, sizer);
            let has_keys = !json.keys.concat().is_empty();
            let is_certain = matches!(&opening, b"[{" | b"[\"" | b"{\"");
            if has_keys || (json.votes.winner().is_some() && (json.is_well_formed || is_certain)) {
                return json;
            }
        }
        None => {}
    }

    let lines = sample(Syntax::Lines { delimiter: b' ' });
    let first_puzzle = lines.rows.iter().position(|row| {
        row.fields.iter().any(|field| matches!(sizer.read(&field.text), Some((_, Some(1..)))))
    });
    // Grids above the first one-line puzzle must not be skipped as titles.
    let has_room_for_grids = first_puzzle.is_some_and(|row| row >= 4);
    let has_quoted_grids = || {
        head.text.contains(&b'"')
            && sample(Syntax::Table { delimiter: b',' }).support() > lines.support()
    };
    if (lines.is_convincing() && !has_room_for_grids) || has_quoted_grids() {
        return lines;
    }
    let grids = best_grids(head, sizer);
    let first_line = first_puzzle.map_or(usize::MAX, |row| lines.rows[row].frame.body.start);
    let has_drawn_grid = |before: usize| {
        let is_drawn = |row: &&super::sample::Row<'_>| {
            head.text[row.frame.body.clone()].iter().any(|byte| b"\r\n".contains(byte))
        };
        grids
            .rows
            .iter()
            .filter(is_drawn)
            .any(|row| !row.fields.is_empty() && row.frame.body.end <= before)
    };
    if has_drawn_grid(if lines.is_convincing() { first_line } else { usize::MAX })
        && (grids.votes.winner().is_some() || lines.votes.empty_winner().is_none())
    {
        return grids;
    }
    let size = lines.votes.winner().or(lines.votes.empty_winner());
    let has_remains = sizer
        .decoder(sizer.given.unwrap_or(CLASSIC), &[])
        .is_ok_and(|decoder| lines.texts().any(|text| is_damaged_puzzle(text, &decoder)))
        || has_scientific(head.text);
    // Failing all else, most of a grid's rows make a damaged grid, unless they are words.
    let is_most_of_a_grid = |row: &super::sample::Row<'_>| {
        let body = &head.text[row.frame.body.clone()];
        let letters =
            body.iter().filter(|byte| byte.is_ascii_alphabetic() && !b"xX".contains(byte));
        text::count_breaks(body) >= 4 && 2 * letters.count() < body.len()
    };
    if size.is_none() && !has_remains && grids.rows.iter().any(is_most_of_a_grid) {
        grids
    } else {
        lines
    }
}

fn without_leading_comments(text: &[u8]) -> &[u8] {
    let is_content = |line: &[u8]| !line.trim_ascii().is_empty() && !text::is_comment(line);
    let first = text::lines(text).find(|(line, _)| is_content(&text[line.clone()]));
    first.map_or(&[], |(line, _)| text[line.start..].trim_ascii_start())
}

/// Whether lines hold the members of JSON objects, whose solutions would pass for puzzles.
pub(super) fn has_json_members(text: &[u8]) -> bool {
    let is_member =
        |line: &[u8]| line.starts_with(b"\"") && line.windows(2).any(|pair| pair == b"\":");
    let lines = || text::lines(text).map(|(line, _)| text[line].trim_ascii());
    lines().any(|line| line.ends_with(b"{")) && lines().any(is_member)
}

fn is_json_lines(text: &[u8]) -> bool {
    let lines = || {
        text::lines(text)
            .map(|(line, _)| text[line].trim_ascii())
            .filter(|line| !text::is_ignored(line))
    };
    let is_object =
        |line: &&[u8]| line.starts_with(b"{") && line.ends_with(b"}") && line.contains(&b':');
    let objects = lines().filter(is_object).count();
    let opens_array = without_leading_comments(text).starts_with(b"[");
    !opens_array && lines().count() > 1 && 2 * objects >= lines().count()
}

fn best_json<'a>(head: Window<'a>, sizer: &Sizer<'_>) -> Sample<'a> {
    let depths =
        if without_leading_comments(head.text).starts_with(b"[") { [1, 0] } else { [0, 2] };
    let [first, second] = depths.map(|depth| Sample::new(Syntax::Json { depth }, head, sizer));
    let has_more = !first.is_convincing() || second.support() > first.support();
    if second.is_convincing() && has_more { second } else { first }
}

/// Tries the commonest row lengths, with and without labels, and keeps the soundest reading.
fn best_grids<'a>(whole_head: Window<'a>, sizer: &Sizer<'_>) -> Sample<'a> {
    /// There are dozens of styles to try, and this holds several of the largest grids.
    const MOST_BYTES: usize = 1 << 16;
    let text = &whole_head.text[..whole_head.text.len().min(MOST_BYTES)];
    let is_end = whole_head.is_end && text.len() == whole_head.text.len();
    let head = Window { text, is_end, ..whole_head };
    let mut lengths: BTreeMap<usize, usize> = BTreeMap::new();
    for (line, _) in text::lines(head.text) {
        let line = text::without_comment(&head.text[line]);
        let tokens: Vec<usize> = text::tokens(line).map(|token| token.len()).collect();
        let fields = line.split(|byte| b",;\t".contains(byte)).count();
        for length in [tokens.len(), tokens.iter().sum(), fields] {
            *lengths.entry(length).or_default() +=
                usize::from(line.iter().any(u8::is_ascii_alphanumeric));
        }
    }
    let mut common: Vec<(usize, usize)> =
        lengths.into_iter().filter(|(length, _)| (4..=MAX_VALUES + 2).contains(length)).collect();
    common.sort_by_key(|&(_, count)| Reverse(count));
    let mut sides: Vec<usize> =
        common.iter().take(3).flat_map(|&(length, _)| [length, length - 1, length - 2]).collect();
    sides.retain(|side| (4..=MAX_VALUES).contains(side));
    sides.sort_unstable();
    sides.dedup();
    let usual = sizer.given.map_or(CLASSIC.1, |(cells, _)| cells.isqrt().max(2));
    if sizer.given.is_some() {
        sides.clear();
    }

    let best_of = |styles: Vec<grids::Style>| {
        let samples = styles.into_iter().filter_map(|style| {
            let side = style.side;
            let sample = Sample::new(Syntax::Grids(style), head, sizer);
            let grids: Vec<_> =
                sample.texts().filter_map(|cells| repeats_in(cells, side)).collect();
            // A wrong size can give whole grids, but ones that are full of repeats.
            let is_likely =
                side == usual || grids.iter().any(|grid| 4 * grid.repeats <= grid.clues);
            let sound = grids.iter().filter(|grid| grid.clues > 0 && grid.repeats == 0).count();
            is_likely.then_some((sample, sound * side * side))
        });
        let best = samples.min_by_key(|(sample, sound_cells)| {
            let damaged = sample.rows.iter().filter(|row| row.fields.is_empty()).count();
            let cells = sample.votes.winner().map_or(0, |(cells, _)| cells);
            let whole = sample.rows.len() - damaged;
            (Reverse(*sound_cells), whole == 0, Reverse(cells), damaged, whole)
        });
        best.map(|(sample, _)| sample)
    };
    let styles = |side: usize| {
        let options = [(false, true), (false, false), (true, true), (true, false)];
        let letters = if side > 9 { &[true][..] } else { &[false, true] };
        letters.iter().flat_map(move |&letters| {
            options.map(|(column_labels, blank_rows)| grids::Style {
                side,
                letters,
                blank_rows,
                column_labels,
            })
        })
    };
    let best = best_of([usual].into_iter().chain(sides).flat_map(styles).collect());
    let fallback = || {
        Sample::new(
            Syntax::Grids(styles(usual).next().expect("there is a style")),
            whole_head,
            sizer,
        )
    };
    // Lines of words are all letters too, but have no blanks.
    let is_grid =
        |cells: &[u8]| cells.iter().any(|cell| !cell.is_ascii_alphabetic() && *cell != b' ');
    best.filter(|sample| {
        sample.texts().any(is_grid)
            || (sample.support() > 0 && !head.text.iter().any(u8::is_ascii_lowercase))
    })
    .unwrap_or_else(fallback)
}

/// `None` if `text` is not the cells of a grid, each set apart or else one character.
fn repeats_in(text: &[u8], side: usize) -> Option<grids::Repeats> {
    let mut cells: Vec<&[u8]> = text::tokens(text).map(|token| &text[token]).collect();
    if cells.len() != side * side {
        cells = cells.iter().flat_map(|token| token.chunks(1)).collect();
    }
    let rows = cells.chunks(side).map(|row| row.iter().copied());
    (cells.len() == side * side).then(|| grids::repeats(rows, side, false))
}

/// The same head as a table, with the delimiter that sets most grids apart as whole fields.
pub(super) fn best_table<'a>(
    head: Window<'a>,
    sizer: &Sizer<'_>,
    is_grid: impl Fn(&[u8]) -> bool,
) -> Option<Sample<'a>> {
    let first_line = head.text[..text::line_end(head.text, 0).0].trim_ascii();
    let declared = match first_line
        .strip_prefix(b"\"")
        .and_then(|line| line.strip_suffix(b"\""))
        .unwrap_or(first_line)
    {
        [b's', b'e', b'p', b'=', delimiter] => Some(*delimiter),
        _ => None,
    };
    let delimiters = declared.map_or(DELIMITERS.to_vec(), |delimiter| vec![delimiter]);
    let present = delimiters.into_iter().filter(|delimiter| head.text.contains(delimiter));
    let tables = present.map(|delimiter| Sample::new(Syntax::Table { delimiter }, head, sizer));
    let scored = tables.map(|table| {
        let rows = table.rows.iter().filter(|row| row.fields.len() > 1);
        let grids: usize =
            rows.map(|row| row.fields.iter().filter(|field| is_grid(&field.text)).count()).sum();
        (grids, table)
    });
    scored
        .filter(|(grids, _)| *grids > 0)
        .min_by_key(|(grids, _)| Reverse(*grids))
        .map(|(_, table)| table)
}
