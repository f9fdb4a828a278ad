//! From the best reading of a head to the schema of the whole input.

use model::{Error, Grid, Layout, Message, Result, Variant};

use super::context::{Context, Sniffer};
use super::proposal::Proposal;
use super::sample::{Record, Sample};
use super::size::{CLASSIC, Size};
use super::{columns, misread};
use crate::input::meter::Meter;
use crate::input::options::ReadOptions;
use crate::input::roles::{Ignored, Roles};
use crate::input::schema::{Columns, Schema, Wanted};
use crate::input::shape::{IsUnique, WITNESSES, Witnesses};

/// Finds the columns of the puzzles, the solutions and the regions. `None` if there is no puzzle.
pub(in crate::input) fn choose_columns(
    proposal: &Proposal,
    context: Context<'_>,
) -> Result<Option<Columns>, Message> {
    let sample = &proposal.sample;
    let must_be_read =
        !sample.records.is_empty() && (context.is_forced() || proposal.evidence.has_puzzles());
    let mut columns = match columns::choose(sample, proposal.size, context.options)? {
        Some(columns) => columns,
        // The first column stands in, so that each record is reported as invalid.
        None if must_be_read => Columns {
            names: sample.names.clone(),
            puzzle: (sample.width() > 0).then_some(0),
            ..Columns::default()
        },
        None => return Ok(None),
    };
    columns::describe(sample, &mut columns);
    Ok(Some(columns))
}

/// The columns of `sample`, for a syntax that finds each puzzle by itself.
pub(in crate::input) fn describe_columns(sample: &Sample) -> Columns {
    let mut columns = Columns::default();
    columns::describe(sample, &mut columns);
    columns
}

/// The schema of an input that is read as `proposal` reads it, with these `columns`.
pub(in crate::input) fn schema(
    proposal: &Proposal,
    columns: Columns,
    context: Context<'_>,
) -> Result<Schema, Message> {
    schema_of_sample(&proposal.sample, proposal.size, columns, context)
}

/// The schema of an input that has no records.
pub(in crate::input) fn empty(options: &ReadOptions, is_unique: IsUnique) -> Result<Schema> {
    let sniffer = Sniffer::new(options, is_unique)?;
    let context = sniffer.context_without_text();
    let size = context.sizer.given.unwrap_or(CLASSIC);
    schema_of_sample(&Sample::default(), size, Columns::default(), context).map_err(Error::Invalid)
}

fn schema_of_sample(
    sample: &Sample,
    size: Size,
    columns: Columns,
    context: Context<'_>,
) -> Result<Schema, Message> {
    let Context { options, sizer, .. } = context;
    let first = first_puzzles(sample, &columns, size);
    if sizer.given.is_none() {
        misread::check_are_puzzles(&first, size)?;
    }
    let roles = roles(&columns, size, options);
    if options.puzzle_column.is_none() {
        misread::check_are_not_solutions(sample, &columns, &roles, size)?;
    }
    let layout = common_layout(&columns, size, options)?;
    let witnesses =
        layout.as_ref().map(|layout| Witnesses::new(first, layout, options, sizer.is_unique));
    let decoder = sample.decoder(columns.puzzle, size, sizer)?;
    let has_solutions = !columns.solutions.is_empty();
    Ok(Schema {
        decoder,
        columns,
        roles,
        layout,
        jigsaw_variants: allows_jigsaws(options).then(|| options.variants.clone()),
        full_grid_fault: has_solutions.then_some("a solution with no puzzle beside it"),
        wanted: Wanted { whole_records: options.whole_records, ..Wanted::default() },
        is_strict: options.strict,
        witnesses,
        meter: Meter::default(),
    })
}

fn roles(columns: &Columns, (cells, values): Size, options: &ReadOptions) -> Roles {
    // Where the syntax finds the puzzle, any column may be a cell of it, and none has a name.
    let width = if columns.puzzle.is_some() { columns.types.len() } else { 0 };
    let names = Vec::from_iter(
        (0..columns.types.len())
            .map(|column| if column < width { columns.name(column) } else { String::new() }),
    );
    let mut others = Vec::from_iter(names.iter().map(|name| Some(name.as_str())));
    for (column, name) in others.iter_mut().enumerate() {
        if columns.holds_grids(column) {
            *name = None;
        }
    }
    Roles::new(&others, cells, values, Ignored(options.ignore_columns.clone()))
}

/// Whether a puzzle may bring its own regions.
fn allows_jigsaws(options: &ReadOptions) -> bool {
    options.layout.is_none() && !options.variants.contains(&Variant::Latin)
}

/// The layout of every puzzle. `None` if each brings its own regions.
fn common_layout(
    columns: &Columns,
    (_, side): Size,
    options: &ReadOptions,
) -> Result<Option<Layout>, Message> {
    match columns.regions {
        None => Ok(Some(options.layout_for(side)?)),
        Some(_) if allows_jigsaws(options) => Ok(None),
        Some(column) => Err(format!(
            "{:?} holds a region map for each puzzle, which conflicts with the layout that was given",
            columns.name(column)
        ).into()),
    }
}

/// The first few puzzles that have both clues and blanks.
fn first_puzzles(sample: &Sample, columns: &Columns, size: Size) -> Vec<Grid> {
    let (cells, _) = size;
    let puzzle = |record: &Record| {
        let in_column = columns.puzzle.and_then(|column| record.columns.get(column));
        in_column.into_iter().chain(&record.loose).find_map(|text| text.grid(size).cloned())
    };
    let grids = sample.records.iter().filter_map(puzzle);
    grids.filter(|grid| (1..cells).contains(&grid.filled())).take(WITNESSES).collect()
}
