//! What the formats of text write, read back by other parsers.

use std::collections::BTreeMap;
use std::path::Path;

use formats::files::Output;
use formats::input::{ReadOptions, Request, Source};
use formats::records::{FieldType, Value};
use formats::sink::{Column, Content, OutputFormat, Rows, Sheet, Table, Writer};
use model::{Puzzle, Result, Symbols};
use serde_json::json;

use crate::support::open;

/// The texts of a row, by the names of their columns.
type Fields = BTreeMap<String, String>;

const PUZZLE: &str = "1.....2..3.....4";
const DELIMITED: [OutputFormat; 2] = [OutputFormat::Csv, OutputFormat::Tsv];
const WITH_COLUMNS: [OutputFormat; 4] =
    [OutputFormat::Csv, OutputFormat::Tsv, OutputFormat::Jsonl, OutputFormat::Json];

/// Text that every format must give back as it is.
const AWKWARD: [&str; 16] = [
    "plain",
    "",
    "a\tb",
    "a,b",
    ",",
    "\"",
    "a \"b\" c",
    "a\nb",
    "a\r\nb",
    "a\r",
    " padded ",
    "back\\slash",
    "é Рим \u{1}",
    "-1.5",
    "a=b",
    "a text that is too long for the fast path, with \"quotes\",\ta tab and\na break",
];

/// Text that a spreadsheet would run. Delimited formats put an apostrophe before it.
const FORMULAS: [&str; 6] = ["=1+1", "+cmd", "-2+3", "@x", "\tx", "=A(\"a,b\",\n1)"];

/// The rows of a file whose columns are all text.
fn read_back(format: OutputFormat, file: &[u8]) -> Vec<Fields> {
    let delimited = |delimiter| {
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(file);
        reader.deserialize().map(|row| row.unwrap()).collect()
    };
    match format {
        OutputFormat::Csv => delimited(b','),
        OutputFormat::Tsv => delimited(b'\t'),
        OutputFormat::Json => serde_json::from_slice(file).unwrap(),
        OutputFormat::Jsonl => {
            let lines = str::from_utf8(file).unwrap().lines();
            lines.map(|line| serde_json::from_str(line).unwrap()).collect()
        }
        _ => panic!("{format} has no parser here"),
    }
}

/// A file with these columns of text.
fn sheet(format: OutputFormat, names: &[&str], rows: &[Vec<&str>]) -> Vec<u8> {
    let columns = Vec::from_iter(names.iter().map(|&name| (name, FieldType::Text)));
    let mut file = Vec::new();
    let mut sheet = Sheet::new(Output::to_writer(&mut file), format, &columns).unwrap();
    for row in rows {
        sheet.push(row.iter().map(|text| Value::Text(text.as_bytes()))).unwrap();
    }
    sheet.finish().unwrap();
    file
}

/// One file with every column of these inputs, as a job would write it.
fn copied(format: OutputFormat, inputs: &[&str]) -> Result<Vec<u8>> {
    let options = ReadOptions { allow_empty: true, ..ReadOptions::default() };
    let mut file = Vec::new();
    let mut writer = Writer::new(Output::to_writer(&mut file));
    for text in inputs {
        let mut input = open(text, &options)?;
        let mut request = Request::new(&input);
        let column = |(number, name)| Column { name, content: Content::Input(number) };
        let columns = request.all_columns().into_iter().map(column).collect();
        let mut table = Table::about(&mut request, columns);
        let encoding = writer.begin(format.encoder(&mut table)?, &table)?;
        let wanted = request.finish();
        let mut source = input.read(wanted);
        while let Some(batch) = source.read_batch()? {
            let records = Vec::from_iter(0..batch.len() as u32);
            writer.put(encoding.piece_of(&Rows::of_records(&batch, &records))?, &encoding)?;
        }
    }
    writer.finish()?;
    Ok(file)
}

fn column<'a>(rows: &'a [Fields], name: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

#[test]
fn no_format_of_text_is_left_out_here() {
    // A book cannot be read back, and has tests of its own.
    let is_table = |format: &&OutputFormat| !format.is_binary() && **format != OutputFormat::Html;
    for format in OutputFormat::ALL.iter().filter(is_table) {
        let has_one_column = [OutputFormat::Lines, OutputFormat::Grid].contains(format);
        assert_eq!(WITH_COLUMNS.contains(format), format.has_columns(), "{format}");
        assert_eq!(has_one_column, !format.has_columns(), "{format}");
    }
}

#[test]
fn awkward_text_reads_back_the_same_in_any_column() {
    // These are more rows than a sheet passes on at once.
    let texts = AWKWARD.repeat(70);
    for format in WITH_COLUMNS {
        for names in [&["only"][..], &["first", "a, \"b\"\tc\nd", "last"]] {
            let rows = Vec::from_iter(texts.iter().map(|&text| vec![text; names.len()]));
            let read = read_back(format, &sheet(format, names, &rows));
            for name in names {
                assert_eq!(column(&read, name), texts, "{format}, column {name:?}");
            }
        }
    }
}

#[test]
fn awkward_fields_of_an_input_read_back_the_same() {
    let mut input = csv::Writer::from_writer(Vec::new());
    input.write_record(["puzzle", "remark"]).unwrap();
    for text in AWKWARD {
        input.write_record([PUZZLE, text]).unwrap();
    }
    let input = String::from_utf8(input.into_inner().unwrap()).unwrap();
    for format in WITH_COLUMNS {
        let read = read_back(format, &copied(format, &[&input]).unwrap());
        assert_eq!(column(&read, "remark"), AWKWARD, "{format}");
        assert_eq!(column(&read, "puzzle"), [PUZZLE; AWKWARD.len()], "{format}");
    }
}

#[test]
fn formulas_are_defused_only_where_a_spreadsheet_would_run_them() {
    let rows = FORMULAS.map(|formula| vec![formula]);
    for format in WITH_COLUMNS {
        let prefix = if DELIMITED.contains(&format) { "'" } else { "" };
        let expected = FORMULAS.map(|formula| format!("{prefix}{formula}"));
        let read = read_back(format, &sheet(format, &["text"], &rows));
        assert_eq!(column(&read, "text"), expected, "{format}");
    }
}

#[test]
fn lines_are_csv_of_one_column_with_no_header() {
    let rows = Vec::from_iter(AWKWARD.iter().chain(&FORMULAS).map(|&text| vec![text]));
    let csv = sheet(OutputFormat::Csv, &["text"], &rows);
    let lines = sheet(OutputFormat::Lines, &["text"], &rows);
    assert_eq!(csv.strip_prefix(b"text\n").unwrap(), lines);
}

#[test]
fn drawn_puzzles_read_back_the_same_and_text_is_refused() {
    let drawn = |values: &[Value<'_>]| -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let columns = [("puzzle", FieldType::Grid)];
        let mut sheet = Sheet::new(Output::to_writer(&mut file), OutputFormat::Grid, &columns)?;
        sheet.symbols = Symbols::standard(6);
        for &value in values {
            sheet.push([value])?;
        }
        sheet.finish()?;
        Ok(file)
    };
    let puzzles: Vec<Puzzle> =
        corpora::SIDE_6.lines().take(5).map(|line| line.parse().unwrap()).collect();
    let file = drawn(&Vec::from_iter(puzzles.iter().map(Value::Puzzle))).unwrap();
    let mut input = open(file, &ReadOptions::default()).unwrap();
    let mut read = Vec::new();
    while let Some(batch) = input.next_batch().unwrap() {
        read.extend(batch.records().map(|record| record.puzzle().unwrap().clone()));
    }
    assert_eq!(read, puzzles);
    let error = drawn(&[Value::text("a,b")]).unwrap_err().to_string();
    assert!(error.contains("takes only puzzles"), "{error}");
}

#[test]
fn a_table_with_no_rows_is_still_a_whole_file() {
    for (format, expected) in WITH_COLUMNS.into_iter().zip(["a,b\n", "a\tb\n", "", "[]\n"]) {
        assert_eq!(sheet(format, &["a", "b"], &[]), expected.as_bytes(), "{format}");
    }
    assert_eq!(copied(OutputFormat::Json, &["", ""]).unwrap(), b"[]\n");
}

#[test]
fn the_rows_of_two_inputs_share_one_array_or_one_header() {
    let first = &format!("name,puzzle\na,{PUZZLE}\nb,{PUZZLE}\n");
    let second = &format!("name,puzzle\nc,{PUZZLE}\n");
    for format in WITH_COLUMNS {
        for inputs in [&[first, second].map(String::as_str)[..], &["", first, "", second, ""]] {
            let read = read_back(format, &copied(format, inputs).unwrap());
            assert_eq!(column(&read, "name"), ["a", "b", "c"], "{format}: {inputs:?}");
        }
    }
}

#[test]
fn inputs_with_other_columns_can_share_only_json() {
    let inputs = [format!("name,puzzle\na,{PUZZLE}\n"), format!("puzzle,tag\n{PUZZLE},b\n")];
    let inputs = inputs.each_ref().map(String::as_str);
    let array = copied(OutputFormat::Json, &inputs).unwrap();
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&array).unwrap(),
        json!([{"name": "a", "puzzle": PUZZLE}, {"puzzle": PUZZLE, "tag": "b"}])
    );
    for format in DELIMITED {
        let error = copied(format, &inputs).unwrap_err().to_string();
        assert!(error.contains("cannot go in one file"), "{error}");
    }
}

#[test]
fn a_name_asks_for_the_format_of_its_extension() {
    let named = |name: &str| OutputFormat::named(Path::new(name));
    for &format in OutputFormat::ALL {
        let extensions = match format {
            OutputFormat::Lines | OutputFormat::Grid => continue,
            OutputFormat::Jsonl => vec!["jsonl", "ndjson"],
            OutputFormat::Parquet => vec!["parquet", "pq"],
            _ => vec![format.name()],
        };
        for extension in extensions {
            for name in ["a.{}", "a.{}.gz", "a.{}.zst", "b.csv/a.json.{}"] {
                let name = name.replace("{}", extension);
                assert_eq!(named(&name).unwrap(), Some(format), "{name}");
                assert_eq!(named(&name.to_uppercase()).unwrap(), Some(format), "{name}");
            }
        }
    }
    for name in ["a", "csv", "a.txt", "a.gz", "a.lines", "a.grid", "a.csv.old"] {
        assert_eq!(named(name).unwrap(), None, "{name}");
    }
    for name in ["a.xlsx", "a.feather.gz"] {
        assert!(named(name).unwrap_err().to_string().contains("cannot be written"), "{name}");
    }
}
