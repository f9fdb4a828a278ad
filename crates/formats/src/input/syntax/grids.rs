//! Grids drawn over several lines. `drawing` finds them, in a style that is chosen here.

use model::{MAX_VALUES, Message, Result};

use super::interface::{Candidate, Description, Framer, Framing, Rank, Syntax};
use super::{grid_styles, head};
use crate::input::decoder::find_scientific;
use crate::input::drawing::{Checks, GridFinder, Style, is_letter};
use crate::input::form::Storage;
use crate::input::options::InputFormat;
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::input::sniff::{
    self, Context, DamagedRecord, GRIDS_HAVE_NO_COLUMNS, Hints, Preference, Proposal, Sample,
};
use crate::input::text::{self, Span};
use crate::records::Rewriting;

/// Among so many one-line puzzles and nothing else, no drawn grid is worth looking for.
const CONVINCING_RECORDS: usize = 64;

pub(super) struct Grids(Style);

impl Syntax for Grids {
    fn propose(context: Context<'_>, earlier: &[Candidate]) -> Result<Vec<Candidate>> {
        let is_possible = !context.options.line_buffered && !earlier.iter().any(is_convincing);
        if !context.should_try(InputFormat::Grid, is_possible) {
            return Ok(Vec::new());
        }
        let stretches = grid_styles::stretches(context.head.text);
        let mut candidates = Vec::new();
        for style in grid_styles::likely(&stretches, context) {
            let mut candidate = head::read(Self(style.clone()), context)?;
            if are_mostly_set_apart(&candidate.proposal.sample) {
                candidate = head::read(Self(Style { is_set_apart: true, ..style }), context)?;
            }
            let is_last = is_flawless(&candidate.proposal, context);
            candidates.push(candidate);
            if is_last {
                break;
            }
        }
        Ok(candidates)
    }

    fn description(&self) -> Description {
        Description {
            details: self.0.details(),
            rewriting: Rewriting::Alone,
            ..Description::new("grids", Storage::Drawn)
        }
    }

    /// The frame has already given the row its grids.
    fn split(&self, _body: Span, _names: &[String], _row: &mut Row<'_>) {}

    fn rank(&self, _proposal: &Proposal, _head: &[u8]) -> Rank {
        Rank { is_declared: false, preference: Preference::Drawing }
    }

    fn framing(&self) -> Framing {
        Framing::Block
    }

    fn framer(&self) -> Framer {
        let mut finder = GridFinder::new(self.0.clone());
        Box::new(move |window, schema| {
            let Some(schema) = schema else { return finder.cut(window, Checks::default()) };
            let is_unique =
                |cells: &[u8]| schema.witnesses.as_ref()?.proves(&schema.decoder.grid(cells).ok()?);
            finder.cut(window, Checks { is_strict: schema.is_strict, is_unique: Some(&is_unique) })
        })
    }

    fn prepare(&self, _sample: &mut Sample, _context: Context<'_>) -> Result<Hints> {
        Ok(Hints { side: Some(self.0.side), ..Hints::default() })
    }

    /// What is left of a grid has half its rows, and is not mostly letters.
    fn has_remains(&self, record: &DamagedRecord<'_>) -> bool {
        let body = record.body;
        find_scientific(body).is_none()
            && text::count_breaks(body) as usize >= record.decoder.values / 2
            && 2 * body.iter().filter(|byte| is_letter(byte)).count() < body.len()
    }

    fn settle(
        &mut self,
        proposal: &Proposal,
        _rivals: &[Candidate],
        context: Context<'_>,
    ) -> Result<Option<Schema>, Message> {
        if context.options.chooses_column() {
            return Err(GRIDS_HAVE_NO_COLUMNS.into());
        }
        let mut columns = sniff::describe_columns(&proposal.sample);
        if proposal.sample.records.iter().any(|record| record.frame.grids.len() > 1) {
            columns.add_below();
        }
        sniff::schema(proposal, columns, context).map(Some)
    }
}

/// Whether another syntax reads the head so well that no drawing could do better.
fn is_convincing(candidate: &Candidate) -> bool {
    if candidate.is_declared_markup() {
        return true;
    }
    let proposal = &candidate.proposal;
    let support = proposal.support();
    let cells = proposal.cells();
    let reads_all = proposal.damaged_records() == 0 && proposal.data_start < cells;
    let has_few_repeats = 10 * proposal.evidence.open_cells >= 9 * support * cells;
    // Short lines could be the rows of a large grid, unless there are many.
    let cannot_be_rows = support >= CONVINCING_RECORDS || cells > MAX_VALUES;
    support > 0
        && (proposal.evidence.is_declared || (reads_all && has_few_repeats && cannot_be_rows))
}

/// Whether some line stands between most grids and the next.
fn are_mostly_set_apart(sample: &Sample) -> bool {
    let pairs = sample.records.array_windows();
    let apart = pairs.filter(|[above, below]| above.frame.next < below.frame.body.start).count();
    2 * apart + 1 >= sample.records.len()
}

/// Whether every record is a puzzle with no repeated clue.
fn is_flawless(proposal: &Proposal, context: Context<'_>) -> bool {
    // The end of the head may have cut the last grid short.
    let excused = if context.head.is_end { 0 } else { 1 };
    proposal.damaged_records() <= excused
        && proposal.evidence.open_cells == proposal.support().max(1) * proposal.cells()
}
