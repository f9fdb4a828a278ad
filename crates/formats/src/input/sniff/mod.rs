//! Settling how to read an input, from its head. `docs/input.md` states the rules for users.
//!
//! Each of the `syntaxes` reads a `sample` of the head and makes a `proposal`. The one with the
//! best evidence is frozen, and nothing is guessed after that.

mod cell_columns;
mod columns;
mod header;
mod proposal;
mod sample;
mod size;
mod syntaxes;
mod unread;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use model::{Error, Grid, MAX_VALUES, Result, Variant};

#[cfg(feature = "parquet")]
pub(super) use self::columns::is_telling_name;
pub(super) use self::columns::{find as find_column, is_puzzle_name};
use self::proposal::{Context, Proposal};
use self::sample::{Record, Sample};
use self::size::{CLASSIC, Size, Sizer};
use super::decoder::{extends, is_nearly};
use super::feed::Feed;
use super::form::Envelope;
use super::options::{InputFormat, ReadOptions};
use super::row::Row;
use super::schema::{Columns, Schema, Wanted};
use super::shape::{IsUnique, WITNESSES, Witnesses};
use super::syntax::json::Depth;
use super::syntax::lines::{self, Anchor, RecordSpan};
use super::syntax::{Dialect, Syntax, Window, xml};
use super::text::{self, MAX_RECORD_BYTES};

pub(super) const GRIDS_HAVE_NO_COLUMNS: &str = "grids have no columns to choose or keep";

/// The head grows from this size until it has enough puzzles, or is as long as a record may be.
const FIRST_HEAD_BYTES: usize = 1 << 14;
const ENOUGH_PUZZLES: usize = 8;
/// Readings of different sizes whose evidence is within this many percent are a near tie.
const NEAR_TIE_PERCENT: usize = 5;

/// The schema is `None` if the whole input has no puzzle.
pub(super) fn of_text(
    source: &mut Feed,
    name: &str,
    options: &ReadOptions,
    is_unique: IsUnique,
) -> Result<(Dialect, Option<Schema>, Envelope)> {
    let options = &ReadOptions { line_buffered: source.is_by_line(), ..options.clone() };
    let (sizer, mut size) = (
        Sizer::new(options, is_unique)?,
        if options.line_buffered { MAX_RECORD_BYTES } else { FIRST_HEAD_BYTES },
    );
    loop {
        let (text, is_end) = source.window(size, true).map_err(|cause| Error::read(name, cause))?;
        let mark =
            if text.starts_with(text::BYTE_ORDER_MARK) { text::BYTE_ORDER_MARK.len() } else { 0 };
        let head = Window { text: &text[mark..], is_end };
        let is_forced = options.format.is_some() || options.line_buffered;
        let context = Context { head: head.text, sizer: &sizer, options, is_forced };
        let mut proposals = syntaxes::propose(head, context)?;
        proposals.sort_by_key(|proposal| Reverse(proposal.evidence));
        let best = proposals.iter().position(|proposal| is_allowed(proposal, options));
        let (support, records) =
            best.map_or((0, 0), |at| (proposals[at].support(), proposals[at].sample.records.len()));
        if support == 0 && options.format.is_none() && text.contains(&0) {
            return Err(Error::in_file(name, "this is a binary file, not text"));
        }
        let is_enough = support >= ENOUGH_PUZZLES || (options.line_buffered && records > 0);
        if !(is_enough || is_end || text.len() == MAX_RECORD_BYTES) {
            size = (4 * size).min(MAX_RECORD_BYTES);
            continue;
        }
        let frozen = best.map(|at| freeze(&proposals, at, context)).transpose();
        return match frozen.map_err(|cause| Error::in_file(name, cause))?.flatten() {
            Some((mut dialect, schema, mut envelope)) => {
                dialect.data_start += mark;
                envelope.head.splice(..0, text[..mark].iter().copied());
                Ok((dialect, Some(schema), envelope))
            }
            None => {
                check_is_empty(name, &proposals, head)?;
                let syntax = Syntax::Lines { delimiter: b' ', span: RecordSpan::OneLine };
                Ok((
                    Dialect { data_start: text.len(), ..Dialect::of(syntax) },
                    None,
                    Envelope::default(),
                ))
            }
        };
    }
}

/// The schema of a Parquet or NumPy file, from the `count` rows that `read` gives.
#[cfg(feature = "parquet")]
pub(super) fn of_table(
    names: Vec<String>,
    count: usize,
    read: impl Fn(&mut Row<'_>, usize),
    options: &ReadOptions,
    is_unique: IsUnique,
) -> Result<Option<Schema>, String> {
    let sizer = Sizer::new(options, is_unique).map_err(|error| error.to_string())?;
    let (mut sample, mut row) = (Sample { names, ..Sample::default() }, Row::default());
    for index in 0..count {
        read(&mut row, index);
        sample.push(&row, Default::default(), &sizer);
    }
    let grouped = cell_columns::possible_groups(&sample, &sizer)
        .into_iter()
        .map(|groups| sample.with_groups(groups, &sizer));
    let context = Context { head: &[], sizer: &sizer, options, is_forced: false };
    // Like JSON records, these rows name their own columns and have no titles above them.
    let propose = |sample| {
        Proposal::new(Syntax::JsonLines, sample, context).map_err(|error| error.to_string())
    };
    let proposals =
        [sample.clone()].into_iter().chain(grouped).map(propose).collect::<Result<Vec<_>, _>>()?;
    let best =
        proposals.iter().rev().max_by_key(|proposal| proposal.evidence).expect("there is one");
    let Some(mut columns) = columns::choose(&best.sample, best.size, options)? else {
        return Ok(None);
    };
    columns::describe(&best.sample, &mut columns);
    schema(&best.sample, best.size, columns, &sizer, options).map(Some)
}

/// The schema of an input that has no records.
pub(super) fn empty(options: &ReadOptions, is_unique: IsUnique) -> Result<Schema> {
    let sizer = Sizer::new(options, is_unique)?;
    schema(&Sample::default(), sizer.given.unwrap_or(CLASSIC), Columns::default(), &sizer, options)
        .map_err(Error::Invalid)
}

/// Options that name columns rule out plain lines, and a format rules out the others.
fn is_allowed(proposal: &Proposal, options: &ReadOptions) -> bool {
    let chooses_column = options.puzzle_column.is_some() || options.solution_column.is_some();
    let keeps_by_name = options.keep.iter().any(|wanted| wanted.parse::<usize>().is_err());
    match proposal.syntax {
        Syntax::Lines { .. } if options.format == Some(InputFormat::Lines) => !chooses_column,
        Syntax::Lines { .. } => {
            !(chooses_column || keeps_by_name || options.format == Some(InputFormat::Csv))
        }
        Syntax::Table { .. } => chooses_column || options.format != Some(InputFormat::Lines),
        _ => true,
    }
}

/// `None` if the head has no puzzle, not even a damaged one.
fn freeze(
    proposals: &[Proposal],
    best: usize,
    context: Context<'_>,
) -> Result<Option<(Dialect, Schema, Envelope)>, String> {
    let Context { head, sizer, options, is_forced } = context;
    let Proposal { sample, size, evidence, .. } = &proposals[best];
    if !(evidence.has_puzzles()
        || evidence.is_declared
        || (is_forced && !sample.records.is_empty()))
    {
        return Ok(None);
    }
    check_is_clear(&proposals[best], &proposals[best + 1..], context)?;
    let (mut syntax, mut full_grid_fault) = (proposals[best].syntax.clone(), None);
    let mut columns = Columns::default();
    match &mut syntax {
        Syntax::Grids(_)
            if options.puzzle_column.is_some() || options.solution_column.is_some() =>
        {
            return Err(GRIDS_HAVE_NO_COLUMNS.into());
        }
        Syntax::Grids(_) => {
            columns::describe(sample, &mut columns);
            if sample.records.iter().any(|record| record.frame.grids.len() > 1) {
                columns.add_below();
            }
        }
        Syntax::Lines { delimiter, span } => {
            // The best table numbers the fields, and if it reads as much, says how quotes work.
            let is_table = |other: &&Proposal| {
                matches!(other.syntax, Syntax::Table { .. })
                    && other.sample.groups.columns.is_empty()
                    && other.sample.width() > 1
                    && other.support() > 0
            };
            let table = proposals.iter().find(is_table);
            if let Some(Proposal {
                syntax: Syntax::Table { delimiter: own },
                evidence: other,
                ..
            }) = table
            {
                *delimiter = *own;
                if other.open_cells == evidence.open_cells
                    && b",;\t".contains(own)
                    && options.format.is_none()
                {
                    *span = RecordSpan::WithQuotedLines;
                }
            }
            columns::describe(table.map_or(sample, |table| &table.sample), &mut columns);
            if has_solutions_below(sample, *size) {
                (*span, columns.has_blanks) = (RecordSpan::WithNextLine, true);
                full_grid_fault = Some("a solution with no puzzle on the line above it");
                columns.add_below();
            }
        }
        _ => {
            columns = match columns::choose(sample, *size, options)? {
                Some(columns) => columns,
                None if !sample.records.is_empty() && (is_forced || evidence.has_puzzles()) => {
                    Columns {
                        names: sample.names.clone(),
                        puzzle: (sample.width() > 0).then_some(0),
                        ..columns
                    }
                }
                None => return Ok(None),
            };
            columns::describe(sample, &mut columns);
            if matches!(syntax, Syntax::Json { depth: Depth::InMembers, .. }) {
                full_grid_fault =
                    Some("a full grid in a list; save each solution beside its puzzle");
            }
        }
    }
    let mut schema = schema(sample, *size, columns, sizer, options)?;
    schema.full_grid_fault = full_grid_fault.or(schema.full_grid_fault);

    let (data_start, is_one_column) = (proposals[best].data_start, schema.columns.types.len() == 1);
    let bytes: usize = sample.records.iter().map(|record| record.frame.whole.len()).sum();
    // What stands above the data is then read too, and a header is skipped wherever it is.
    let reads_titles = options.strict && !head.starts_with(b"sep=");
    let dialect = Dialect {
        data_start: if reads_titles { 0 } else { data_start },
        anchors: if options.strict { anchors(&syntax, sample, head, &schema) } else { Vec::new() },
        header: proposals[best]
            .header
            .as_ref()
            .filter(|_| !options.strict || !sample.names.is_empty())
            .map(|header| head[header.body.clone()].to_vec()),
        has_titles: sample.names.is_empty() && !options.line_buffered && !options.strict,
        has_plain_lines: match syntax {
            Syntax::Lines { span, .. } => span != RecordSpan::WithNextLine,
            _ => syntax == Syntax::Table { delimiter: b',' } && is_one_column,
        },
        record_bytes: (bytes / sample.records.len().max(1)).max(size.0),
        syntax,
    };
    let (opening, separator, tail): (&[u8], &[u8], Vec<u8>) = match dialect.syntax {
        Syntax::Json { depth: Depth::Top, .. } => (b"", b"\n", b"\n".into()),
        Syntax::Json { .. } => (b"[\n", b",\n", b"\n]\n".into()),
        Syntax::Xml => {
            let opening =
                &head[..sample.records.first().map_or(0, |record| record.frame.body.start)];
            (opening, b"\n", xml::closing_tags(opening))
        }
        _ if reads_titles => {
            let header = proposals[best].header.as_ref().filter(|_| dialect.header.is_some());
            (header.map_or(&[], |header| &head[header.body.start..header.next]), b"", Vec::new())
        }
        _ => (&head[..data_start], b"", closing_line(&head[..data_start])),
    };
    Ok(Some((
        dialect,
        schema,
        Envelope { head: opening.into(), separator: separator.into(), tail },
    )))
}

/// Where three lines in four have their puzzle.
fn anchors(syntax: &Syntax, sample: &Sample, head: &[u8], schema: &Schema) -> Vec<Anchor> {
    let (mut votes, mut row) = (BTreeMap::new(), Row::new(head));
    for record in sample.records.iter().filter(|_| matches!(syntax, Syntax::Lines { .. })) {
        row.clear();
        if lines::find(record.frame.body.clone(), RecordSpan::OneLine, &schema.decoder, &mut row) {
            Anchor::of(record.frame.body.clone(), &row)
                .into_iter()
                .for_each(|own| *votes.entry(own).or_insert(0) += 1);
        }
    }
    let lines = votes.values().sum::<usize>() / 2;
    votes
        .into_iter()
        .filter(|(_, count)| 4 * count >= 3 * lines)
        .map(|(anchor, _)| anchor)
        .collect()
}

/// What closes the brackets that the lines above the data end with, as in `puzzles = [`.
fn closing_line(above: &[u8]) -> Vec<u8> {
    let last = text::lines(above)
        .map(|(line, _)| above[line].trim_ascii())
        .filter(|line| !line.is_empty())
        .last();
    let line = last
        .filter(|line| matches!(line, [.., b'[' | b'(' | b'{']) && !text::is_comment(line))
        .unwrap_or_default();
    let mut closers = Vec::new();
    for byte in line {
        match b"[({".iter().position(|opener| opener == byte) {
            Some(at) => closers.insert(0, b"])}"[at]),
            None if closers.first() == Some(byte) => drop(closers.remove(0)),
            None => {}
        }
    }
    let end: &[u8] = if line.ends_with(b"{") && line.contains(&b'=') { b";\n" } else { b"\n" };
    if closers.is_empty() { closers } else { [&closers, end].concat() }
}

fn schema(
    sample: &Sample,
    size: Size,
    columns: Columns,
    sizer: &Sizer<'_>,
    options: &ReadOptions,
) -> Result<Schema, String> {
    let is_latin = options.variants.contains(&Variant::Latin);
    let jigsaw_variants = (options.layout.is_none() && !is_latin).then(|| options.variants.clone());
    let layout = match columns.regions {
        None => Some(options.layout_for(size.1).map_err(|error| error.to_string())?),
        Some(_) if jigsaw_variants.is_some() => None,
        Some(column) => {
            let name = columns.name(column);
            return Err(format!(
                "{name:?} holds a region map for each puzzle, which conflicts with the layout that was given"
            ));
        }
    };
    let texts = sample.records.iter().filter_map(|record| {
        let own = columns.puzzle.and_then(|column| record.columns.get(column));
        own.into_iter().chain(&record.loose).find_map(|text| text.as_size(size)?.grid.clone())
    });
    let grids = texts.filter(|grid| (1..size.0).contains(&grid.filled())).take(WITNESSES).collect();
    let schema = Schema {
        witnesses: layout
            .as_ref()
            .map(|layout| Witnesses::new(grids, layout, options, sizer.is_unique)),
        is_strict: options.strict,
        decoder: proposal::decoder(sample, columns.puzzle, size, sizer)
            .map_err(|error| error.to_string())?,
        full_grid_fault: (!columns.solutions.is_empty())
            .then_some("a solution with no puzzle beside it"),
        columns,
        layout,
        jigsaw_variants,
        wanted: Wanted { whole_records: options.whole_records, ..Wanted::default() },
        meter: Default::default(),
    };
    unread::warn(sample, &schema, options.puzzle_column.is_some());
    Ok(schema)
}

/// Whether most puzzles have their solution on the next line.
fn has_solutions_below(lines: &Sample, size: Size) -> bool {
    let grid =
        |record: &Record| record.loose.iter().find_map(|text| text.as_size(size)?.grid.clone());
    let grids = Vec::from_iter(lines.records.iter().map(|record| (grid(record), &record.frame)));
    // A solution may be flawed by a few blanks.
    let is_puzzle = |grid: &Grid| !is_nearly(grid.filled(), size.0);
    let pairs = grids.windows(2).filter(|pair| match pair {
        [(Some(puzzle), above), (Some(solution), below)] => {
            above.next == below.body.start
                && (solution.filled() == size.0 || (is_puzzle(puzzle) && !is_puzzle(solution)))
                && extends(solution, puzzle)
        }
        _ => false,
    });
    let open = grids.iter().flat_map(|(grid, _)| grid).filter(|grid| grid.filled() < size.0);
    let (puzzles, nearly_full): (Vec<_>, Vec<_>) = open.partition(|grid| is_puzzle(grid));
    2 * pairs.count() > if puzzles.is_empty() { nearly_full.len() } else { puzzles.len() }
}

/// Asks the user where the best reading is no better than another, or is sure to be wrong.
fn check_is_clear(
    best: &Proposal,
    others: &[Proposal],
    context: Context<'_>,
) -> Result<(), String> {
    let (head, cells) = (context.head, best.evidence.open_cells);
    let lines = || text::lines(head).map(|(line, _)| head[line].trim_ascii());
    let is_near = |other: &&Proposal| {
        other.size != best.size
            && !best.evidence.is_declared
            && cells > 0
            && 100 * other.evidence.open_cells >= (100 - NEAR_TIE_PERCENT) * cells
    };
    let is_member =
        |line: &[u8]| line.starts_with(b"\"") && line.windows(2).any(|pair| pair == b"\":");
    let is_too_large =
        |word: &[u8]| text::decode(word).parse().is_ok_and(|value: usize| value > MAX_VALUES);
    if let Some(other) = others.iter().find(is_near) {
        let [a, b] = [best, other]
            .map(|proposal| format!("{0}x{0} puzzles as {1}", proposal.size.1, proposal.syntax));
        Err(format!("this could be {a} or {b}; choose with `box_shape` or `format`"))
    } else if context.options.format.is_none()
        && !best.syntax.has_members()
        && best.sample.names.is_empty()
        && lines().any(|line| line.ends_with(b"{"))
        && lines().any(is_member)
    {
        // The solutions among its members would pass for puzzles.
        Err("this looks like JSON with other text around it; remove that, or give `format`".into())
    } else if cells == 0
        && let Some(wide) = lines().find(|line| {
            text::words(line).count() > MAX_VALUES
                && text::words(line).count() != best.size.0
                && text::words(line).all(|word| word.len() <= 3)
                && text::words(line).any(is_too_large)
        })
    {
        Err(format!(
            "its rows have {} cells; the limit is {MAX_VALUES} values",
            text::words(wide).count()
        ))
    } else {
        Ok(())
    }
}

/// Says why no puzzle was found, unless the input simply has none.
fn check_is_empty(name: &str, proposals: &[Proposal], head: Window<'_>) -> Result<()> {
    let at = |offset: usize, cause: &str| {
        Err(Error::at_line(name, 1 + text::count_breaks(&head.text[..offset]), cause))
    };
    let structured =
        Vec::from_iter(proposals.iter().filter(|proposal| proposal.syntax.shares_lines()));
    let whole_lines = text::whole_lines(head.text, head.is_end);
    match structured.first().and_then(|proposal| proposal.sample.fatal.as_ref()) {
        Some((offset, cause))
            if structured.iter().all(|proposal| proposal.sample.fatal.is_some()) =>
        {
            at(*offset, cause)
        }
        _ if head.text.len() - whole_lines > MAX_RECORD_BYTES / 2 => {
            at(whole_lines, text::TOO_LONG)
        }
        _ if head.is_end => Ok(()),
        _ => Err(Error::in_file(
            name,
            "no puzzle found in the first 1 MiB; give `format` to read on",
        )),
    }
}
