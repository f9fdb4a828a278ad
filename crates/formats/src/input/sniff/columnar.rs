//! Sniffing a table whose rows are already split into named columns.

use model::Message;

use super::columns;
use super::context::Sniffer;
use super::proposal::Hints;
use super::sample::Sample;
use super::settle::schema;
use super::weigh::{groupings, weigh};
use crate::input::frame::Frame;
use crate::input::options::ReadOptions;
use crate::input::row::Row;
use crate::input::schema::Schema;
use crate::input::shape::IsUnique;

/// The schema of a Parquet or NumPy file, from the `count` rows that `read` gives.
pub(in crate::input) fn of_table(
    names: Vec<String>,
    count: usize,
    read: impl Fn(&mut Row<'_>, usize),
    options: &ReadOptions,
    is_unique: IsUnique,
) -> Result<Option<Schema>, Message> {
    let sniffer = Sniffer::new(options, is_unique)?;
    let context = sniffer.context_without_text();
    let mut table = Sample { names, ..Sample::default() };
    let mut row = Row::default();
    for index in 0..count {
        read(&mut row, index);
        table.push(&row, Frame::default(), context);
    }

    let mut proposals = Vec::new();
    for sample in groupings(table, context) {
        // Remains are weighed by their length in the text, and here there is none.
        let proposal = weigh(sample, Hints::default(), |_| false, context);
        proposals.push(proposal?);
    }
    // Of equals, the first wins.
    let best = proposals.iter().rev().max_by_key(|proposal| proposal.evidence);
    let best = best.expect("the table as it is comes first");
    let Some(mut columns) = columns::choose(&best.sample, best.size, options)? else {
        return Ok(None);
    };
    columns::describe(&best.sample, &mut columns);
    schema(best, columns, context).map(Some)
}
