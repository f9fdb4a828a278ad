//! Writing an input's records back as they were, with what goes around them.

use model::{Error, Result};

use super::encoder::{Encoder, Piece, Rows, Sink};
use super::format::OutputFormat;
use super::framed::Framed;
use super::table::{Column, Content, Table};
use super::writer::{Encoding, Writer};
use crate::files::{self, Chores, Output};
use crate::input::{Envelope, Input, Request, SharedEnding, Storage};
use crate::rewrite::write_edited;

/// [`Writer::begin`] for the records of an input. They stay in their format, unless the output's name
/// asks for another. Then each column is converted.
pub fn begin_records(
    writer: &mut Writer<'_>,
    request: &mut Request<'_>,
) -> Result<Encoding<'static>> {
    let input = request.input;
    let conversion = conversion(input, writer.output())?;
    request.rewrite();
    // Only the first input gives the output its envelope.
    let ending = (conversion.is_none() && !writer.has_begun()).then(|| request.keep_envelope());
    let mut columns = Vec::new();
    if conversion.is_some() {
        let column = |(column, name)| Column { name, content: Content::Input(column) };
        columns.extend(request.all_columns().into_iter().map(column));
    } else {
        request.keep_whole_records();
    }
    let mut table = Table { is_whole: true, ..Table::about(request, columns) };
    let encoder = match conversion {
        Some(format) => format.encoder(&mut table)?,
        None => Box::new(Verbatim::of(input, ending)),
    };
    writer.begin(encoder, &table)
}

/// The format in which the columns are written anew, unless the text of the records can be copied.
fn conversion(input: &Input, out: &Output<'_>) -> Result<Option<OutputFormat>> {
    let own = own_format(input.form().storage);
    let stays_xml = input.form().storage == Storage::Xml
        && out.path().is_some_and(|path| files::is_named(path, &["xml"]));
    let named = if stays_xml { None } else { OutputFormat::of(out)? };
    let is_binary = own.is_some_and(OutputFormat::is_binary);
    let wants_text =
        out.is_terminal() || out.path().and_then(files::extension).as_deref() == Some("txt");
    Ok(match named {
        Some(name @ (OutputFormat::Npy | OutputFormat::Npz))
            if own != named && !input.is_blank() =>
        {
            let cause = format!(
                "only records of an .{name} file can be written as one; `solve` writes arrays of any input"
            );
            return Err(Error::in_file(input.name(), cause));
        }
        // A file with a puzzle on each line, and no more, is CSV of one column.
        Some(OutputFormat::Csv | OutputFormat::Tsv) if own == Some(OutputFormat::Lines) => None,
        Some(_) if is_binary || own != named => named,
        None if is_binary && wants_text => Some(OutputFormat::Csv),
        _ if is_binary => own,
        _ => None,
    })
}

/// The format of results that records are in already, if there is one.
fn own_format(storage: Storage) -> Option<OutputFormat> {
    match storage {
        Storage::Lines => Some(OutputFormat::Lines),
        Storage::Csv => Some(OutputFormat::Csv),
        Storage::Tsv => Some(OutputFormat::Tsv),
        Storage::Json => Some(OutputFormat::Json),
        Storage::Jsonl => Some(OutputFormat::Jsonl),
        Storage::Parquet => Some(OutputFormat::Parquet),
        Storage::Npy => Some(OutputFormat::Npy),
        Storage::Npz => Some(OutputFormat::Npz),
        Storage::Drawn | Storage::Xml => None,
    }
}

/// Copies the text of each record.
struct Verbatim {
    separator: Vec<u8>,
    structure: String,
    frame: Framed,
}

impl Verbatim {
    fn of(input: &Input, ending: Option<SharedEnding>) -> Self {
        let Envelope { head, separator, tail } = input.form().envelope.clone();
        // The last grid of one file must not run into the first of the next.
        let between_inputs =
            if input.form().storage == Storage::Drawn { b"\n".into() } else { Vec::new() };
        let frame = Framed {
            head,
            stripped: separator.len(),
            between_inputs,
            tail_if_empty: tail.clone(),
            tail,
            ending: ending.map(|ending| (input.name().to_owned(), ending)),
            rows: 0,
        };
        Self { separator, structure: input.structure(), frame }
    }
}

impl Encoder for Verbatim {
    fn encode(&self, rows: &Rows<'_>, piece: &mut Piece) -> Result<()> {
        let out = &mut piece.text;
        for record in rows.each_record() {
            if !self.separator.is_empty() {
                out.extend_from_slice(&self.separator);
            }
            match rows.edits {
                [] => out.extend_from_slice(record.text()),
                edits => write_edited(record, edits, out),
            }
            if self.separator.is_empty() && !matches!(out.last(), Some(b'\n' | b'\r')) {
                out.push(b'\n');
            }
        }
        Ok(())
    }

    fn sink(&self, _: &Chores) -> Result<Box<dyn Sink>> {
        Ok(Box::new(self.frame.clone()))
    }

    fn structure(&self) -> String {
        self.structure.clone()
    }

    fn can_edit(&self) -> bool {
        true
    }
}
