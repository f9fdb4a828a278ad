//! `ninefold dedupe`.

use std::collections::hash_map::{Entry, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Result;
use ninefold::{Batch, Corpus, Early, Puzzle, ReadOptions, SolveOptions, Solver, csv_row};

use super::Exit;
use super::canon::{form_of, require_classic};
use super::flags::{Files, InputFlags, OutputFlag, RunFlags};
use super::messages::{Unreadable, counted, detected};
use super::output::{Output, Outputs};
use super::progress::Progress;
use super::records::{RecordFile, Texts};

const EXAMPLES: &str = "\
Examples:
  ninefold dedupe puzzles.txt -o distinct.txt
  ninefold dedupe test.csv --exclude train.csv --dropped leaks.csv -o unseen.csv";

/// Keep the first of each class of equivalent classic 9x9 puzzles, with its record as it was.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    output: OutputFlag,
    /// Also drop the puzzles that are equivalent to one in TRAIN; may be repeated
    #[arg(long, value_name = "TRAIN")]
    exclude: Vec<PathBuf>,
    /// Write a CSV row for each dropped record, with the record that it matched, to FILE
    #[arg(long, value_name = "FILE")]
    dropped: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    run: RunFlags,
}

/// A whole canonical form, so that no two classes can collide: 81 digits, two to a byte.
type Class = [u8; 41];

/// The records of one batch.
#[derive(Default)]
struct Classified {
    /// Each one's line, and its class or why it has none.
    classes: Vec<(u64, Result<Class, String>)>,
    texts: Texts,
    unreadable: Unreadable,
}

struct Sieve {
    /// The first record of each class: its input, as an index into `names`, and its line.
    firsts: HashMap<Class, (u32, u64)>,
    names: Vec<String>,
    /// The inputs before this index are only excluded.
    first_kept_input: usize,
    kept: RecordFile,
    dropped: Option<Output>,
    counts: Counts,
    unreadable: Unreadable,
}

#[derive(Default)]
struct Counts {
    kept: u64,
    duplicates: u64,
    excluded: u64,
    invalid: u64,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (mut read, files) = (self.input.options()?, self.files.checked()?);
        let mut outputs = Outputs::reading(files.iter().chain(&self.exclude), &self.input.shape);
        let out = outputs.open(self.output.output.as_deref())?;
        let progress = Progress::new(&self.run, Some(&out));
        let mut dropped = outputs.open_if_named(self.dropped.as_deref())?;
        let header = ["file", "line", "reason", "matched_file", "matched_line", "note"];
        dropped.as_mut().map(|out| out.put(&csv_row(header))).transpose()?;
        self.run.start_threads()?;

        let (firsts, names, counts, unreadable) = Default::default();
        let first_kept_input = self.exclude.len();
        let mut sieve = Sieve {
            firsts,
            names,
            first_kept_input,
            kept: RecordFile::new(out),
            dropped,
            counts,
            unreadable,
        };
        for (index, path) in self.exclude.iter().chain(files).enumerate() {
            read.whole_records = index >= first_kept_input;
            self.run.say(sieve.read(path, &read, progress)?);
        }
        let Sieve { kept, dropped, counts, unreadable, .. } = sieve;
        dropped.map(Output::finish).transpose()?;
        kept.finish()?;

        unreadable.warn(&self.run);
        self.run.say(format!(
            "kept {}; dropped {}, {} excluded and {} invalid",
            counted(counts.kept, "record"),
            counted(counts.duplicates, "duplicate"),
            counts.excluded,
            counts.invalid
        ));
        Ok(Exit::findings_if(unreadable.count > 0))
    }
}

impl Sieve {
    /// Reads one input, and says what it was.
    fn read(&mut self, path: &Path, options: &ReadOptions, progress: Progress) -> Result<String> {
        let mut corpus = if options.whole_records {
            Corpus::open(path, options)?
        } else {
            open_excluded(path, options)?
        };
        require_classic(&corpus)?;
        if options.whole_records {
            self.kept.begin(&corpus)?;
        }
        self.names.push(corpus.name().to_owned());
        progress.reading(&mut corpus, |corpus| {
            corpus.process(&SolveOptions::default(), classify, |batch| self.sift(batch))
        })?;
        Ok(detected(&corpus))
    }

    fn sift(&mut self, batch: Classified) -> ninefold::Result<()> {
        let input = self.names.len() - 1;
        let is_kept_input = input >= self.first_kept_input;
        self.unreadable.merge(batch.unreadable);
        for ((line, class), text) in batch.classes.into_iter().zip(batch.texts.iter()) {
            let (reason, matched, note) = match class.map(|class| self.firsts.entry(class)) {
                Ok(Entry::Vacant(entry)) => {
                    entry.insert((input as u32, line));
                    if is_kept_input {
                        self.counts.kept += 1;
                        self.kept.write(text)?;
                    }
                    continue;
                }
                _ if !is_kept_input => continue,
                Ok(Entry::Occupied(first)) if (first.get().0 as usize) < self.first_kept_input => {
                    self.counts.excluded += 1;
                    ("excluded", Some(*first.get()), String::new())
                }
                Ok(Entry::Occupied(first)) => {
                    self.counts.duplicates += 1;
                    ("duplicate", Some(*first.get()), String::new())
                }
                Err(cause) => {
                    self.counts.invalid += 1;
                    ("invalid", None, cause)
                }
            };
            if let Some(dropped) = &mut self.dropped {
                let (file, first_line) = matched.map_or(("", String::new()), |(input, line)| {
                    (&self.names[input as usize], line.to_string())
                });
                dropped.put(&csv_row([
                    &self.names[input],
                    &line.to_string(),
                    reason,
                    file,
                    &first_line,
                    &note,
                ]))?;
            }
        }
        Ok(())
    }
}

/// An excluded file may have other columns than the input, for which `--puzzle-column` was given.
/// So a name counts only if the file has it, and a number only if the file is ambiguous.
fn open_excluded(path: &Path, options: &ReadOptions) -> ninefold::Result<Corpus> {
    let Some(column) = options.puzzle_column.as_ref().filter(|_| path.is_file()) else {
        return Corpus::open(path, options);
    };
    let mut detecting = options.clone();
    detecting.puzzle_column = None;
    let [first, second] =
        if column.parse::<usize>().is_ok() { [&detecting, options] } else { [options, &detecting] };
    Corpus::open(path, first).or_else(|_| Corpus::open(path, second))
}

fn classify(
    _: &mut Solver,
    batch: &Batch,
    _: &Early<'_, Classified>,
) -> ninefold::Result<Classified> {
    let mut classified = Classified::default();
    for record in batch.records() {
        let class = form_of(record).map(|form| packed(&form));
        if let Err(cause) = &class {
            classified.unreadable.add(batch, record.line(), cause);
        }
        classified.classes.push((record.line(), class));
        classified.texts.push(record.text());
    }
    Ok(classified)
}

fn packed(form: &Puzzle) -> Class {
    let mut class = [0; 41];
    for (byte, digits) in class.iter_mut().zip(form.clues().values().chunks(2)) {
        *byte = digits.iter().fold(0, |byte, digit| byte << 4 | digit);
    }
    class
}
