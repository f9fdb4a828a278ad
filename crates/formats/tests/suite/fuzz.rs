//! The readers on mangled input. `NINEFOLD_FUZZ_CASES` makes it run longer.

use std::cell::RefCell;
use std::sync::LazyLock;

use formats::input::{Input, InputFormat, ReadOptions};
use formats::writing::draw;
use memchr::memmem;
use model::{Puzzle, Result, Symbols};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::samples::{layouts, records};
use crate::support::*;

const SPLICES: [&[u8]; 30] = [
    b"\n",
    b"\r",
    b"\r\n",
    b"\"",
    b"'",
    b",",
    b";",
    b"\t",
    b" ",
    b"|",
    b"[",
    b"]",
    b"{",
    b"}",
    b"<",
    b">",
    b":",
    b"\\",
    b"#",
    b"=",
    b"+",
    b"0",
    b"G",
    b"-1",
    b"\0",
    b"\xff",
    b"\xe2\x94",
    b"\xef\xbb\xbf",
    b"<game data='",
    b"4.3E+78",
];

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(samples);

/// A sound input.
struct Sample {
    name: &'static str,
    text: String,
    framing: Framing,
    /// Each puzzle, with the lines from its own first one up to the next record's.
    records: Vec<(Puzzle, String)>,
}

/// What sets the records apart, which decides how far damage may reach.
#[derive(Clone, Copy, PartialEq)]
enum Framing {
    Lines,
    /// A lost row can leave it open where the grids beside it begin.
    Grids,
    /// JSON or XML, which is refused if its brackets or tags do not match.
    Document,
}

fn samples() -> Vec<Sample> {
    let mut samples = Vec::new();
    let classic = Vec::from_iter(records().iter().map(|(puzzle, _)| puzzle.parse().unwrap()));
    for (name, _, text) in layouts() {
        samples.push(Sample::new(name, text, &classic));
    }
    let first_lines = |corpus: &'static str, count| Vec::from_iter(corpus.lines().take(count));
    let parsed = |lines: &[&str]| Vec::from_iter(lines.iter().map(|line| line.parse().unwrap()));
    for (name, corpus) in [("4x4", corpora::SIDE_4), ("16x16", corpora::SIDE_16)] {
        let lines = first_lines(corpus, 6);
        samples.push(Sample::new(name, lines.join("\n"), &parsed(&lines)));
    }
    let lines = first_lines(corpora::JIGSAW, 6);
    let jigsaws = Vec::from_iter(lines[1..].iter().map(|line| line[..81].parse().unwrap()));
    samples.push(Sample::new("jigsaw", lines.join("\n"), &jigsaws));

    let large = parsed(&first_lines(corpora::SIDE_12, 2));
    let drawn =
        |puzzle: &Puzzle| draw(puzzle.layout(), puzzle.clues(), &Symbols::standard(12)) + "\n";
    samples.push(Sample::new("drawn 12x12", large.iter().map(drawn).collect(), &large));
    samples
}

impl Sample {
    /// Checks that `text` has the clues of these puzzles, and finds their lines.
    fn new(name: &'static str, text: String, expected: &[Puzzle]) -> Self {
        let mut input = open(&text, &ReadOptions::default()).unwrap();
        let mut found = Vec::new();
        read_checked(&mut input, text.as_bytes(), false, &mut found).unwrap();
        let clues = found.iter().map(|(_, puzzle)| puzzle.clues());
        assert!(clues.eq(expected.iter().map(Puzzle::clues)), "{name}");

        let lines = Vec::from_iter(text.split_inclusive('\n'));
        let mut records = Vec::new();
        for (first, puzzle) in &found {
            let next = found.iter().find(|(line, _)| line > first);
            let end = next.map_or(lines.len(), |(line, _)| line - 1);
            records.push((puzzle.clone(), lines[first - 1..end].concat()));
        }
        let framing = match input.to_string().split(',').next() {
            Some("grids") => Framing::Grids,
            Some("JSON" | "OpenSudoku XML") => Framing::Document,
            _ => Framing::Lines,
        };
        Self { name, text, framing, records }
    }

    /// The indices of the records whose lines are all still in `mangled`, whole and together.
    fn untouched(&self, mangled: &[u8]) -> Vec<usize> {
        let framed = [b"\n", mangled, b"\n"].concat();
        let is_untouched = |&index: &usize| {
            let lines = &self.records[index].1;
            let lines = format!("\n{}\n", lines.strip_suffix('\n').unwrap_or(lines));
            memmem::find(&framed, lines.as_bytes()).is_some()
        };
        (0..self.records.len()).filter(is_untouched).collect()
    }

    /// Whether the record at `index` may be lost for the sake of a damaged neighbour.
    fn is_in_doubt(&self, index: usize, untouched: &[usize]) -> bool {
        let mut nearby = index.saturating_sub(1)..self.records.len().min(index + 2);
        self.framing == Framing::Grids && nearby.any(|other| !untouched.contains(&other))
    }
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    DropEnd,
    DropStart,
    DropSpan,
    DoubleSpan,
    InsertMany,
    ReplaceEverywhere,
    InsertOne,
}

#[derive(Clone, Copy, Debug)]
struct Edit {
    kind: Kind,
    at: Index,
    length: usize,
    splice: &'static [u8],
}

fn any_edit() -> impl Strategy<Value = Edit> {
    use Kind::*;
    let kinds = &[
        DropEnd,
        DropStart,
        DropSpan,
        DoubleSpan,
        InsertMany,
        ReplaceEverywhere,
        InsertOne,
        InsertOne,
        InsertOne,
    ];
    (prop::sample::select(kinds), any::<Index>(), 1..120_usize, prop::sample::select(&SPLICES))
        .prop_map(|(kind, at, length, splice)| Edit { kind, at, length, splice })
}

fn mangled(text: &[u8], Edit { kind, at, length, splice }: Edit) -> Vec<u8> {
    let (before, after) = text.split_at(at.index(text.len() + 1));
    let (span, rest) = after.split_at(length.min(after.len()));
    match kind {
        Kind::DropEnd => before.to_vec(),
        Kind::DropStart => after.to_vec(),
        Kind::DropSpan => [before, rest].concat(),
        Kind::DoubleSpan => [before, span, after].concat(),
        Kind::InsertMany => [before, &splice.repeat(length), after].concat(),
        Kind::InsertOne => [before, splice, after].concat(),
        Kind::ReplaceEverywhere => {
            Vec::from_iter(text.split(|byte| Some(byte) == after.first())).join(splice)
        }
    }
}

/// Adds each readable record's line and puzzle to `found`, and checks what holds for any input:
/// lines are in order, a fault has a cause, and a record that was kept whole can be rewritten.
fn read_checked(
    input: &mut Input,
    text: &[u8],
    whole_records: bool,
    found: &mut Vec<(usize, Puzzle)>,
) -> Result<()> {
    // The records of a JSON map are numbered in place of their lines.
    let ends: &[u8] = if input.to_string().starts_with("JSON map") { b"," } else { b"\r\n" };
    let most_lines = 1 + text.iter().filter(|byte| ends.contains(byte)).count();
    let mut line = 1;
    while let Some(batch) = input.next_batch()? {
        for record in batch.records() {
            assert!((line..=most_lines).contains(&(record.line() as usize)));
            line = record.line() as usize;
            match record.puzzle() {
                Ok(puzzle) => {
                    let stored = record.stored_solution().and_then(Result::ok);
                    let edits =
                        formats::rewrite::edits(record, puzzle, [stored.cloned()].into_iter());
                    assert_eq!(edits.is_empty(), !whole_records);
                    found.push((line, puzzle.clone()));
                }
                Err(cause) => assert!(!cause.is_empty()),
            }
        }
    }
    Ok(())
}

#[derive(Debug)]
struct Case {
    sample: usize,
    edits: Vec<Edit>,
    format: Option<InputFormat>,
    keep: Option<u8>,
}

fn any_case() -> impl Strategy<Value = Case> {
    (
        0..SAMPLES.len(),
        prop::collection::vec(any_edit(), 1..6),
        prop::option::weighted(0.3, prop::sample::select(InputFormat::ALL)),
        prop::option::weighted(0.2, 1..3_u8),
    )
        .prop_map(|(sample, edits, format, keep)| Case { sample, edits, format, keep })
}

/// Counts over the cases whose format was left to be detected.
#[derive(Debug, Default)]
struct Totals {
    cases: usize,
    read_to_the_end: usize,
    /// The untouched records of those, and how many of them were not read.
    untouched: usize,
    lost: usize,
}

fn check(case: &Case, totals: &mut Totals) {
    let sample = &SAMPLES[case.sample];
    let mut text = sample.text.clone().into_bytes();
    for &edit in &case.edits {
        text = mangled(&text, edit);
    }
    let options = ReadOptions {
        format: case.format,
        whole_records: text.len().is_multiple_of(2),
        keep: case.keep.iter().map(u8::to_string).collect(),
        ..ReadOptions::default()
    };
    let mut found = Vec::new();
    let result = open(&text, &options)
        .and_then(|mut input| read_checked(&mut input, &text, options.whole_records, &mut found));
    // A format that was chosen at random is mostly the wrong one.
    if case.format.is_some() {
        return;
    }

    totals.cases += 1;
    let untouched = sample.untouched(&text);
    // The format is detected from the records, so this needs most of them.
    let is_mostly_sound = 2 * untouched.len() > sample.records.len();
    if let Err(error) = result {
        // The input may lack the column that is to be kept.
        let may_be_refused = sample.framing == Framing::Document || case.keep.is_some();
        assert!(may_be_refused || !is_mostly_sound, "{}: {error}", sample.name);
        return;
    }
    totals.read_to_the_end += 1;
    totals.untouched += untouched.len();
    for &index in &untouched {
        if !found.iter().any(|(_, puzzle)| *puzzle == sample.records[index].0) {
            totals.lost += 1;
            let may_be_lost = sample.is_in_doubt(index, &untouched) || !is_mostly_sound;
            assert!(may_be_lost, "{}: record {index} was untouched, but not read", sample.name);
        }
    }
}

#[test]
fn mangled_input_gives_records_in_order_or_an_error() {
    let totals = RefCell::new(Totals::default());
    let result = TestRunner::new(seeded(cases(1500))).run(&any_case(), |case| {
        check(&case, &mut totals.borrow_mut());
        Ok(())
    });
    result.unwrap();
    let totals = totals.into_inner();
    assert!(3 * totals.read_to_the_end > 2 * totals.cases, "most must be read: {totals:?}");
    assert!(totals.untouched > 3 * totals.cases, "too few were checked: {totals:?}");
    assert!(100 * totals.lost < totals.untouched, "over 1% were lost: {totals:?}");
}
