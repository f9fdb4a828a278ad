//! Users' text in CSV and JSON, where it must stay text.

use std::borrow::Cow;

/// One CSV row with its line break. A field that a spreadsheet would run as a formula gets an
/// apostrophe before it; plain numbers stay as they are.
pub fn csv_row(fields: impl IntoIterator<Item: AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let fields = fields.into_iter().map(|field| defused(field.as_ref()).into_owned());
    writer.write_record(fields).expect("writing to memory cannot fail");
    writer.into_inner().expect("writing to memory cannot fail")
}

/// One field of a row that has others. Most need no quoting, and so not the `csv` crate's writer.
#[inline]
pub(super) fn write_csv_field(field: &str, out: &mut Vec<u8>) {
    if field.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r')) {
        out.extend_from_slice(&csv_row([field]));
        out.pop();
    } else {
        out.extend_from_slice(defused(field).as_bytes());
    }
}

pub(super) fn write_json_string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("writing to memory cannot fail");
}

fn defused(field: &str) -> Cow<'_, str> {
    let is_number = || field.parse::<f64>().is_ok_and(f64::is_finite);
    let could_run =
        field.starts_with(['\t', '\r']) || field.trim_start().starts_with(['=', '+', '-', '@']);
    // A lone dash, our name for standard input, is no formula.
    if could_run && field != "-" && !is_number() {
        format!("'{field}").into()
    } else {
        field.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_writes_what_the_csv_crate_writes() {
        let alphabet = ["", "a", "7", ",", "\"", "\n", "\r", " ", "=", "-", "é", "\t", "'"];
        for field in alphabet
            .iter()
            .flat_map(|a| alphabet.iter().flat_map(move |b| alphabet.map(|c| [*a, b, c].concat())))
        {
            let mut row = Vec::new();
            write_csv_field(&field, &mut row);
            row.extend_from_slice(b",end\n");
            assert_eq!(row, csv_row([&field, "end"]), "{field:?}");
        }
    }

    #[test]
    fn formulas_are_defused_and_numbers_are_not() {
        let row = csv_row(["=1+1", "@x", " +cmd", "-2+3", "-inf", "-1.5", "+7", "-", "a=b"]);
        assert_eq!(row, b"'=1+1,'@x,' +cmd,'-2+3,'-inf,-1.5,+7,-,a=b\n");
    }
}
