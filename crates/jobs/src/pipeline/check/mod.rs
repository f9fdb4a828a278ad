//! Finding the puzzles that are not unique, and scoring stored solutions.

mod findings;

use std::path::Path;
use std::slice;

use engine::SolveOptions;
pub use findings::Audit;
use formats::companion::{Accompanied, Answer, Companion, Content};
use formats::files::Output;
use formats::input::{ReadOptions, Request, Source};
use formats::records::{Batch, FieldType, StoredSolution, Value, Values};
use formats::sink::{
    self, Encoding, OutputFormat, Piece, Rows, Sheet, Table, Writer, begin_records,
};
use model::{Error, Message, Result, Setting, those};

use self::findings::{Findings, Offender, Standard};
use super::columns::own_column;
use crate::batch::{Aim, process};
use crate::corpus::{Corpus, is_quickly_unique};
use crate::measures::{ChosenColumn, Column, MeasureOptions, Measurer, Plan, RowSet, Subject};

/// The columns that say which record a row of scores is about.
const SCORED_RECORD: [Subject; 3] =
    [Subject::Ours(Column::File), Subject::Ours(Column::Line), Subject::Ours(Column::Puzzle)];
const SCORES: [(&str, FieldType); 3] =
    [("verdict", FieldType::Text), ("mistake", FieldType::Text), ("share", FieldType::Real)];

/// The columns of the offending records.
const COLUMNS: [(&str, FieldType); 5] = [
    ("file", FieldType::Text),
    ("line", FieldType::Integer),
    ("puzzle", FieldType::Grid),
    ("problem", FieldType::Text),
    ("note", FieldType::Text),
];

/// Lists each record whose puzzle is not unique or whose stored solution is wrong, as CSV or as
/// the output's name asks.
#[derive(Debug)]
pub struct Check<'a> {
    /// Also scores stored solutions for each value of this column, ours or the input's.
    pub by: Option<String>,
    /// Settings of the optional columns.
    pub measures: MeasureOptions,
    /// They take the place of the stored solutions.
    answers: Option<Companion>,
    options: SolveOptions,
    out: Sheet<'a>,
    clean: Option<Writer<'a>>,
    scores: Option<(Writer<'a>, OutputFormat)>,
    audit: Audit,
}

/// How the optional outputs encode the rows of one input.
struct Encodings {
    clean: Option<Encoding<'static>>,
    scores: Option<Encoding<'static>>,
}

impl<'a> Check<'a> {
    /// A job that lists offending records in `out`, and copies the others to `clean`. It goes on
    /// after a closed pipe, so that its verdict is right.
    ///
    /// # Errors
    /// If the limit is 1, which cannot tell whether a puzzle is unique.
    pub fn new(out: Output<'a>, clean: Option<Output<'a>>, options: &SolveOptions) -> Result<Self> {
        if options.limit == 1 {
            let cause = Setting::Limit.set_to(1).and(" cannot tell whether a puzzle is unique");
            return Err(Error::invalid(cause));
        }
        Ok(Self {
            by: None,
            measures: MeasureOptions::default(),
            answers: None,
            options: options.clone(),
            out: Sheet::named(out.outliving_reader(), &COLUMNS)?,
            clean: clean.map(|clean| Writer::new(clean.outliving_reader())),
            scores: None,
            audit: Audit::default(),
        })
    }

    /// Takes the solutions from this file, in place of the stored ones: matched by puzzle if it has
    /// puzzles, and otherwise by order.
    ///
    /// # Errors
    /// As for [`Corpus::open`].
    pub fn load_answers(&mut self, path: &Path, options: &ReadOptions) -> Result<()> {
        self.answers = Some(Companion::open(path, Content::Answers, options, is_quickly_unique)?);
        Ok(())
    }

    /// Also writes the verdict, the mistake and the share of each record to `out`, as CSV or as its
    /// name asks. Every record then needs a solution.
    ///
    /// # Errors
    /// If the name is that of a format that cannot be written.
    pub fn write_scores(&mut self, out: Output<'a>) -> Result<()> {
        let format = OutputFormat::of(&out)?.unwrap_or(OutputFormat::Csv);
        self.scores = Some((Writer::new(out.outliving_reader()), format));
        Ok(())
    }

    /// Checks one input on the current rayon pool.
    ///
    /// # Errors
    /// If it has no column [`by`](Self::by), reading or writing fails, or the run is cancelled.
    pub fn run(&mut self, corpus: &mut Corpus) -> Result<()> {
        let mut request = Request::new(&corpus.input);
        request.keep_whole_records();
        let grouping =
            self.by.as_deref().map(|name| ChosenColumn::new(name, &mut request)).transpose()?;
        let by = grouping.as_ref().and_then(|grouping| grouping.subject.ours());
        let columns = Vec::from_iter([Column::Solution].into_iter().chain(by));
        let needs_solutions = self.answers.is_some()
            || self.scores.is_some()
            || corpus.input.has_place_for_solutions();
        let standard = Standard { grouping, needs_solutions };
        let plan = Plan::new(&columns, &[], &self.options, &self.measures, Some(&mut request))?;
        let encodings = self.begin(&mut request)?;
        let wanted = request.finish();

        let found = self.read(&mut corpus.input.read(wanted), &plan, &standard, &encodings)?;

        let Audit { records, offending, full_grids, .. } = found.audit;
        if records > 0 && full_grids == records {
            let text = "it holds only full grids, which were checked as puzzles; to check them as the solutions of another file, give ";
            corpus.input.warn(Message::new(text).and(Setting::Answers));
        } else if 2 * offending > records {
            corpus.suggest_shape();
        }
        self.audit.merge(found.audit);
        let names = Request::new(&corpus.input);
        for (column, is_checked) in found.columns {
            let name = column.map(|column| names.name(column));
            if is_checked {
                self.audit.checked_columns.extend(name);
            } else {
                self.audit
                    .unchecked_columns
                    .insert(name.unwrap_or_else(|| "a further grid".into()));
            }
        }
        Ok(())
    }

    fn begin(&mut self, request: &mut Request<'_>) -> Result<Encodings> {
        if let Some(answers) = &mut self.answers {
            answers.begin(request.input)?;
        }
        let clean = self.clean.as_mut().map(|clean| begin_records(clean, request)).transpose()?;
        let mut scores = None;
        if let Some((writer, format)) = &mut self.scores {
            let mut columns = SCORED_RECORD.map(own_column).to_vec();
            columns.extend(SCORES.map(|(name, field_type)| sink::Column::own(name, field_type)));
            let mut table = Table::about(request, columns);
            scores = Some(writer.begin(format.encoder(&mut table)?, &table)?);
        }
        Ok(Encodings { clean, scores })
    }

    /// Writes the offenders and the sound records of a source, and returns the rest of what it holds.
    fn read(
        &mut self,
        source: &mut dyn Source<'static>,
        plan: &Plan,
        standard: &Standard,
        Encodings { clean, scores }: &Encodings,
    ) -> Result<Findings> {
        let file = source.origin().file.clone();
        let route = plan.route(source.layout())?;
        let examine = |measurer: &mut Measurer<'_>, batch: &Batch| {
            let mut findings = Findings::default();
            let set = measurer.measure(batch)?;
            if let Some(grouping) = &standard.grouping {
                grouping.check_one_meaning(set, plan.solve.limit)?;
            }
            let sound = those(set.rows, |row| findings.add(set, row, standard));
            let sound = Rows::of_records(batch, &sound);
            findings.clean =
                clean.as_ref().map(|encoding| encoding.piece_of(&sound)).transpose()?;
            findings.scores =
                scores.as_ref().map(|encoding| score_rows(set, encoding)).transpose()?;
            Ok(findings)
        };
        let mut total = Findings::default();
        let write = |findings: Findings| {
            for Offender { line, puzzle, problem, note } in &findings.offenders {
                let [file, puzzle, problem, note] =
                    [&file, puzzle, *problem, note].map(Value::text);
                self.out.push([file, Value::Count(*line), puzzle, problem, note])?;
            }
            total.audit.merge(findings.audit);
            total.columns.extend(findings.columns);
            if let (Some((writer, _)), Some(piece), Some(encoding)) =
                (&mut self.scores, findings.scores, scores)
            {
                writer.put(piece, encoding)?;
            }
            match (&mut self.clean, findings.clean, clean) {
                (Some(writer), Some(piece), Some(encoding)) => writer.put(piece, encoding),
                _ => Ok(()),
            }
        };
        let mut accompanied;
        let source: &mut dyn Source<'static> = match &mut self.answers {
            Some(answers) => {
                accompanied = Accompanied::new(source, slice::from_mut(answers), attach);
                &mut accompanied
            }
            None => source,
        };
        process(
            source,
            (route, Aim::Speed),
            || Measurer::new(plan),
            |measurer, batch, _| examine(measurer, batch),
            write,
        )?;
        Ok(total)
    }

    /// Ends the outputs, and puts them in place.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<Audit> {
        let (audit, outputs) = self.close()?;
        Output::finish_all(outputs)?;
        Ok(audit)
    }

    /// Ends the outputs, for a caller that puts them in place together with its own.
    ///
    /// # Errors
    /// If writing fails.
    pub fn close(mut self) -> Result<(Audit, Vec<Output<'a>>)> {
        if let Some(answers) = &mut self.answers {
            self.audit.mismatch = answers.mismatch(&self.audit.unanswered)?;
        }
        self.out.has_header = self.audit.offending > 0;
        let mut outputs = vec![self.out.close()?];
        for writer in self.clean.into_iter().chain(self.scores.map(|(writer, _)| writer)) {
            outputs.push(writer.close()?);
        }
        Ok((self.audit, outputs))
    }
}

fn score_rows(set: RowSet<'_>, encoding: &Encoding<'_>) -> Result<Piece> {
    let scores = findings::scores(set);
    let mut own = SCORED_RECORD.map(|subject| set.column(subject)).to_vec();
    for column in [&scores.verdict, &scores.mistake, &scores.share] {
        own.push((Values::Owned(column), set.rows));
    }
    encoding.piece_of(&Rows { own: &own, ..Rows::of_records(set.batch, set.rows) })
}

/// Makes each record's answer its one stored solution.
fn attach(batch: &mut Batch, answers: Vec<Option<Answer>>) {
    let cells = batch.list.clues.cells();
    batch.solutions.clear();
    for (place, answer) in batch.places.iter_mut().zip(answers) {
        let first = batch.solutions.len();
        if let Some(Answer { mut grid, .. }) = answer {
            if grid.as_ref().is_ok_and(|grid| grid.values().len() != cells) {
                grid = Err("it is of another size".into());
            }
            batch.solutions.push(StoredSolution {
                grid,
                span: 0..0,
                column: None,
                is_checked: true,
            });
        }
        place.solutions = first..batch.solutions.len();
    }
}
