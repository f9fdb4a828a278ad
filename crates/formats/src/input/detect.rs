//! Settling how to read an input of text. `docs/input.md` states the rules for users.
//!
//! Each syntax proposes readings of the head. The one with the best evidence is frozen, and nothing
//! is guessed after that.

use std::cmp::Reverse;

use model::{Error, MAX_VALUES, Message, Result, Setting};

use super::feed::Feed;
use super::form::Envelope;
use super::frame::Window;
use super::options::ReadOptions;
use super::schema::Schema;
use super::shape::IsUnique;
use super::sniff::{Context, Encoding, Sniffer};
use super::syntax::{self, Candidate, Dialect, Framing, SkippedLines};
use super::text::{self, MAX_RECORD_BYTES};

/// The head grows from this size until it has enough puzzles, or is as long as a record may be.
const FIRST_HEAD_BYTES: usize = 1 << 14;
const ENOUGH_PUZZLES: usize = 8;
/// Readings of different sizes whose evidence is within this many percent are a near tie.
const NEAR_TIE_PERCENT: usize = 5;

/// What the head of an input has shown.
pub(super) struct Detected {
    pub dialect: Dialect,
    /// `None` if the whole input has no puzzle.
    pub schema: Option<Schema>,
    pub envelope: Envelope,
}

/// Looks at the head of `feed`, and takes nothing from it.
pub(super) fn detect(
    feed: &mut Feed,
    name: &str,
    encoding: Encoding,
    options: &ReadOptions,
    is_unique: IsUnique,
) -> Result<Detected> {
    let options = &ReadOptions { line_buffered: feed.is_by_line(), ..options.clone() };
    let sniffer = Sniffer::new(options, is_unique)?;
    let mut size = if options.line_buffered { MAX_RECORD_BYTES } else { FIRST_HEAD_BYTES };
    loop {
        let (text, is_end) = feed.window(size, true).map_err(|cause| Error::read(name, cause))?;
        let unmarked = text.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(text);
        let context = sniffer.context(Window { text: unmarked, is_end }, encoding);

        let mut candidates = syntax::propose(context)?;
        candidates.sort_by_cached_key(|candidate| Reverse(candidate.proposal.evidence));
        let best = candidates.iter().position(|candidate| candidate.syntax.is_allowed(options));
        let proposal = best.map(|best| &candidates[best].proposal);
        let support = proposal.map_or(0, |proposal| proposal.support());
        if support == 0 && options.format.is_none() && text.contains(&0) {
            return Err(Error::in_file(name, "this is a binary file, not text"));
        }

        let has_records = proposal.is_some_and(|proposal| !proposal.sample.records.is_empty());
        let is_enough = support >= ENOUGH_PUZZLES || (options.line_buffered && has_records);
        if is_enough || is_end || text.len() == MAX_RECORD_BYTES {
            let mut detected = decide(name, candidates, best, context)?;
            detected.restore_mark(&text[..text.len() - unmarked.len()]);
            return Ok(detected);
        }
        size = (4 * size).min(MAX_RECORD_BYTES);
    }
}

impl Detected {
    /// Accounts for a byte order `mark` before the head.
    fn restore_mark(&mut self, mark: &[u8]) {
        self.dialect.data_start += mark.len();
        if self.schema.is_some() {
            self.envelope.head.splice(..0, mark.iter().copied());
        }
    }
}

/// Freezes the `best` of the ranked `candidates`, or else says why there is no puzzle.
fn decide(
    name: &str,
    candidates: Vec<Candidate>,
    best: Option<usize>,
    context: Context<'_>,
) -> Result<Detected> {
    let complaint = why_no_puzzle(name, &candidates, context.head);
    if let Some(best) = best {
        let frozen = freeze(candidates, best, context);
        if let Some(detected) = frozen.map_err(|cause| Error::in_file(name, cause))? {
            return Ok(detected);
        }
    }
    if let Some(error) = complaint {
        return Err(error);
    }
    let dialect = syntax::without_records(context.head.text.len());
    Ok(Detected { dialect, schema: None, envelope: Envelope::default() })
}

/// `None` if the head has no puzzle, not even a damaged one.
fn freeze(
    mut candidates: Vec<Candidate>,
    best: usize,
    context: Context<'_>,
) -> Result<Option<Detected>, Message> {
    let winner = candidates.remove(best);
    let evidence = winner.proposal.evidence;
    let has_forced_records = context.is_forced() && !winner.proposal.sample.records.is_empty();
    if !(evidence.has_puzzles() || evidence.is_declared || has_forced_records) {
        return Ok(None);
    }
    check_no_near_tie(&winner, &candidates[best..])?;
    check_no_stray_json(&winner, context)?;
    check_rows_are_not_too_wide(&winner, context.head.text)?;

    let Candidate { mut syntax, proposal } = winner;
    let Some(schema) = syntax.settle(&proposal, &candidates, context)? else {
        return Ok(None);
    };
    let envelope = syntax.envelope(&proposal, context);
    let dialect = Dialect {
        syntax,
        data_start: if context.reads_titles() { 0 } else { proposal.data_start },
        skipped: SkippedLines::of(&proposal, context),
        record_bytes: proposal.record_bytes(),
    };
    Ok(Some(Detected { dialect, schema: Some(schema), envelope }))
}

/// Asks the user where a reading of another size is about as good.
fn check_no_near_tie(winner: &Candidate, runners_up: &[Candidate]) -> Result<(), Message> {
    let evidence = winner.proposal.evidence;
    if evidence.is_declared || evidence.open_cells == 0 {
        return Ok(());
    }
    let is_near = |other: &&Candidate| {
        let cells = other.proposal.evidence.open_cells;
        other.proposal.size != winner.proposal.size
            && 100 * cells >= (100 - NEAR_TIE_PERCENT) * evidence.open_cells
    };
    let Some(other) = runners_up.iter().find(is_near) else { return Ok(()) };
    let [a, b] = [winner, other].map(|Candidate { syntax, proposal }| {
        format!("{0}x{0} puzzles as {1}", proposal.values(), syntax.description().name)
    });
    let cause = Message::new(format!("this could be {a} or {b}; choose with "));
    Err(cause.and(Setting::BoxShape).and(" or ").and(Setting::InputFormat))
}

/// Refuses JSON that would be read as lines, since the solutions in it would pass for puzzles.
fn check_no_stray_json(winner: &Candidate, context: Context<'_>) -> Result<(), Message> {
    let head = context.head.text;
    let is_member =
        |line: &[u8]| line.starts_with(b"\"") && line.windows(2).any(|pair| pair == b"\":");
    if context.options.format.is_none()
        && !winner.syntax.description().has_members
        && winner.proposal.sample.names.is_empty()
        && trimmed_lines(head).any(|line| line.ends_with(b"{"))
        && trimmed_lines(head).any(is_member)
    {
        let cause = "this looks like JSON with other text around it; remove that, or give ";
        return Err(Message::new(cause).and(Setting::InputFormat));
    }
    Ok(())
}

/// Refuses grids with more values than any puzzle may have.
fn check_rows_are_not_too_wide(winner: &Candidate, head: &[u8]) -> Result<(), String> {
    if winner.proposal.evidence.open_cells > 0 {
        return Ok(());
    }
    let is_too_large =
        |word: &[u8]| text::decode(word).parse().is_ok_and(|value: usize| value > MAX_VALUES);
    for line in trimmed_lines(head) {
        let width = text::words(line).count();
        if width > MAX_VALUES
            && width != winner.proposal.cells()
            && text::words(line).all(|word| word.len() <= 3)
            && text::words(line).any(is_too_large)
        {
            return Err(format!("its rows have {width} cells; the limit is {MAX_VALUES} values"));
        }
    }
    Ok(())
}

fn trimmed_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text::lines(text).map(|(line, _)| text[line].trim_ascii())
}

/// The error to give if no puzzle is found. `None` if the input would simply have none.
fn why_no_puzzle(name: &str, candidates: &[Candidate], head: Window<'_>) -> Option<Error> {
    let error_at = |offset: usize, cause: Message| {
        Error::at_line(name, 1 + text::count_breaks(&head.text[..offset]), cause)
    };
    let mut markup_faults = candidates
        .iter()
        .filter(|candidate| candidate.syntax.framing() == Framing::Markup)
        .map(|candidate| &candidate.proposal.sample.fatal);
    if let Some(Some((offset, cause))) = markup_faults.next()
        && markup_faults.all(Option::is_some)
    {
        return Some(error_at(*offset, cause.clone()));
    }
    let last_line = head.whole_lines().len();
    if head.text.len() - last_line > MAX_RECORD_BYTES / 2 {
        return Some(error_at(last_line, text::TOO_LONG.into()));
    }
    if head.is_end {
        return None;
    }
    let cause = Message::new("no puzzle found in the first 1 MiB; give ").and(Setting::InputFormat);
    Some(Error::in_file(name, cause.and(" to read on")))
}
