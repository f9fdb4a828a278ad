//! The syntaxes that a head could be in. Each makes a proposal.

use std::collections::HashMap;

use model::{MAX_VALUES, Result};

use super::cell_columns::possible_groups;
use super::proposal::{Context, Proposal};
use super::sample::Sample;
use super::size::CLASSIC;
use crate::input::decoder::SMALLEST_SIDE;
use crate::input::options::InputFormat;
use crate::input::syntax::grids::Style;
use crate::input::syntax::json::Depth;
use crate::input::syntax::lines::RecordSpan;
use crate::input::syntax::{Syntax, Window, grids};
use crate::input::text;

const DELIMITERS: &[u8] = b",;\t|: ";
/// Among so many one-line puzzles and nothing else, no drawn grid is worth looking for.
const CONVINCING_RECORDS: usize = 64;
/// How many of the commonest lengths of lines are tried as rows.
const ROW_WIDTHS: usize = 3;

pub(super) fn propose(head: Window<'_>, context: Context<'_>) -> Result<Vec<Proposal>> {
    let Context { sizer, options, .. } = context;
    let of = |syntax: Syntax| {
        let sample = Sample::of_text(&syntax, head, sizer);
        Proposal::new(syntax, sample, context)
    };
    let allows =
        |format, is_likely: bool| options.format.map_or(is_likely, |given| given == format);
    let content = without_leading_comments(head.text);
    let mut syntaxes = Vec::new();
    syntaxes.extend(allows(InputFormat::Xml, content.starts_with(b"<")).then_some(Syntax::Xml));
    let is_json_lines = allows(InputFormat::Jsonl, is_json_lines(content, options.line_buffered));
    syntaxes.extend(is_json_lines.then_some(Syntax::JsonLines));
    if allows(InputFormat::Json, !is_json_lines && matches!(content, [b'[' | b'{', ..])) {
        let depths = if content.starts_with(b"[") {
            [Depth::InArray, Depth::Top]
        } else {
            [Depth::Top, Depth::InMembers]
        };
        syntaxes.extend(
            [false, true]
                .into_iter()
                .flat_map(|has_items| depths.map(|depth| Syntax::Json { depth, has_items })),
        );
    }
    let mut proposals = syntaxes.into_iter().map(of).collect::<Result<Vec<_>>>()?;
    let is_by_line = matches!(options.format, None | Some(InputFormat::Lines | InputFormat::Csv));
    if proposals.iter().any(|proposal| proposal.evidence.is_declared) {
        return Ok(proposals);
    } else if is_by_line {
        proposals.push(of(Syntax::Lines { delimiter: b' ', span: RecordSpan::OneLine })?);
        for delimiter in delimiters(head.text) {
            let (syntax, sample) = (
                Syntax::Table { delimiter },
                Sample::of_text(&Syntax::Table { delimiter }, head, sizer),
            );
            let grouped = Vec::from_iter(
                possible_groups(&sample, sizer)
                    .into_iter()
                    .map(|groups| sample.with_groups(groups, sizer)),
            );
            for sample in [sample].into_iter().chain(grouped) {
                proposals.push(Proposal::new(syntax.clone(), sample, context)?);
            }
        }
    }
    let is_convincing = |proposal: &Proposal| {
        let is_flawless =
            proposal.evidence.damaged_records.0 == 0 && proposal.data_start < proposal.size.0;
        let is_sound =
            10 * proposal.evidence.open_cells >= 9 * proposal.support() * proposal.size.0;
        proposal.evidence.is_declared
            || (is_flawless
                && is_sound
                && (proposal.support() >= CONVINCING_RECORDS || proposal.size.0 > MAX_VALUES))
    };
    if allows(
        InputFormat::Grid,
        !options.line_buffered
            && !proposals.iter().any(|proposal| proposal.support() > 0 && is_convincing(proposal)),
    ) {
        let lines =
            text::lines(head.text).filter(|(line, _)| !is_sentence(&head.text[line.clone()]));
        let drawn =
            Vec::from_iter(lines.flat_map(|(line, next)| &head.text[line.start..next]).copied());
        for style in styles(&drawn, context) {
            let mut proposal = of(Syntax::Grids(style.clone()))?;
            let frames = Vec::from_iter(proposal.sample.records.iter().map(|record| &record.frame));
            let apart = frames.windows(2).filter(|pair| pair[0].next < pair[1].body.start).count();
            if 2 * apart + 1 >= frames.len() {
                proposal = of(Syntax::Grids(Style { is_set_apart: true, ..style }))?;
            }
            // The end of the head may have cut the last grid short.
            let is_flawless = proposal.evidence.damaged_records.0 <= usize::from(!head.is_end)
                && proposal.evidence.open_cells == proposal.support().max(1) * proposal.size.0;
            proposals.push(proposal);
            if is_flawless {
                break;
            }
        }
    }
    Ok(proposals)
}

pub(super) fn without_leading_comments(text: &[u8]) -> &[u8] {
    let is_content = |line: &[u8]| !line.trim_ascii().is_empty() && !text::is_comment(line);
    let first = text::lines(text).find(|(line, _)| is_content(&text[line.clone()]));
    first.map_or(&[], |(line, _)| text[line.start..].trim_ascii_start())
}

fn is_json_lines(text: &[u8], is_only_first_line: bool) -> bool {
    let lines = || {
        text::lines(text)
            .map(|(line, _)| text[line].trim_ascii())
            .filter(|line| !text::is_ignored(line))
    };
    let is_object = |line: &&[u8]| {
        // Python's dictionaries have other quotes, and are read as plain lines.
        let has_key =
            line.strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii().starts_with(b"\""));
        has_key && line.ends_with(b"}") && line.contains(&b':')
    };
    let (objects, count) = (lines().filter(is_object).count(), lines().count());
    !text.starts_with(b"[")
        && objects > 0
        && (count > 1 || is_only_first_line)
        && 2 * objects >= count
}

/// The delimiter that Excel's `sep=` line names, or else the comma and any other that occurs.
fn delimiters(head: &[u8]) -> Vec<u8> {
    match head[..text::line_end(head, 0).0].trim_ascii() {
        [b's', b'e', b'p', b'=', delimiter] | [b'"', b's', b'e', b'p', b'=', delimiter, b'"']
            if !b"\"".contains(delimiter) && delimiter.is_ascii() =>
        {
            vec![*delimiter]
        }
        _ => DELIMITERS
            .iter()
            .copied()
            .filter(|delimiter| *delimiter == b',' || head.contains(delimiter))
            .collect(),
    }
}

/// Whether a line has words of so many lengths that it is no row, even of a grid of letters.
fn is_sentence(line: &[u8]) -> bool {
    let words = text::without_comment(line)
        .split(|&byte| byte == b' ')
        .filter(|word| word.iter().all(u8::is_ascii_alphabetic));
    let lengths = words.fold(0_u64, |lengths, word| lengths | 1 << word.len().min(63));
    (lengths >> 2).count_ones() >= 3
}

/// The ways of drawing grids that enough lines fit, plainest first.
fn styles(head: &[u8], context: Context<'_>) -> impl Iterator<Item = Style> {
    let mut counts: HashMap<usize, usize> = HashMap::new();
    for (line, _) in text::lines(head) {
        let line = text::without_comment(&head[line]);
        let lengths = || text::words(line).map(<[u8]>::len);
        let fields = line.split(|byte| b",;\t".contains(byte)).count();
        let rooms = line.split(|&byte| byte == b'|').count();
        let walled = line.trim_ascii().len().saturating_sub(rooms - 1) * usize::from(rooms > 2);
        for width in [
            lengths().count(),
            lengths().sum(),
            fields,
            walled,
            walled.saturating_sub(rooms.saturating_sub(2)) / 2,
        ] {
            *counts.entry(width).or_default() += 1;
        }
    }
    let mut widths = Vec::from_iter(
        counts.into_iter().filter(|&(width, count)| 2 * count >= width && width >= SMALLEST_SIDE),
    );
    widths.sort_by_key(|&(width, count)| (std::cmp::Reverse(count * width), width));
    let usual = context.sizer.given.map_or(CLASSIC.1, |(cells, _)| cells.isqrt());
    let margins = [[false, false], [true, false], [false, true], [true, true]];
    let mut shapes = Vec::from_iter(margins.map(|margins| (usual, margins)));
    for (width, _) in widths.into_iter().take(ROW_WIDTHS).filter(|_| context.sizer.given.is_none())
    {
        let own =
            margins.map(|margins| (width - margins.iter().filter(|&&has| has).count(), margins));
        shapes.extend(Vec::from_iter(own.into_iter().filter(|shape| {
            (SMALLEST_SIDE..=MAX_VALUES).contains(&shape.0) && !shapes.contains(shape)
        })));
    }
    shapes.retain(|&(side, _)| side >= 2);
    let is_forced = context.options.format.is_some();
    let styles = shapes.into_iter().flat_map(move |(side, margins)| {
        let labels = grids::label_line(head, side).map(Some).into_iter().chain([None]);
        let choices = [(false, true), (false, false), (true, true), (true, false)];
        let choices = choices.into_iter().filter(move |(letters, _)| *letters || side <= 9);
        labels.flat_map(move |labels| {
            choices.clone().map(move |(letters, blank_rows)| Style {
                side,
                letters,
                blank_rows,
                margins,
                labels: labels.clone(),
                is_set_apart: false,
            })
        })
    });
    styles
        .enumerate()
        .filter(move |(at, style)| (is_forced && *at == 0) || grids::has_rows(head, style))
        .map(|(_, style)| style)
}
