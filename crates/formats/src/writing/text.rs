//! Users' text in CSV and JSON, where it must stay text.

use std::borrow::Cow;

use wide::u8x16;

use crate::records::real;

/// One CSV row with its line break. A field that a spreadsheet would run as a formula gets an
/// apostrophe before it; plain numbers stay as they are.
pub fn csv_row(fields: impl IntoIterator<Item: AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let fields = fields.into_iter().map(|field| defused(field.as_ref().as_bytes()));
    writer.write_record(fields).expect("writing to memory cannot fail");
    writer.into_inner().expect("writing to memory cannot fail")
}

fn defused(field: &[u8]) -> Vec<u8> {
    if is_formula(field) { [b"'", field].concat() } else { field.to_vec() }
}

/// What a field needs in CSV.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quoting {
    None,
    /// Quotes around it, and no more.
    Around,
    /// Doubled quotes inside, or an apostrophe.
    Rewriting,
}

#[inline]
fn quoting(field: &[u8], delimiter: u8) -> Quoting {
    let (has_separator, has_quote) = special_bytes(field, delimiter);
    if has_quote || is_formula(field) {
        Quoting::Rewriting
    } else if has_separator {
        Quoting::Around
    } else {
        Quoting::None
    }
}

/// Whether `field` has a delimiter or a line break, and whether it has a quote.
#[inline]
fn special_bytes(field: &[u8], delimiter: u8) -> (bool, bool) {
    let Some(last) = field.last_chunk::<16>() else {
        let is_separator = |&byte: &u8| byte == delimiter || byte == b'\n' || byte == b'\r';
        return (field.iter().any(is_separator), field.contains(&b'"'));
    };
    let mut separators = u8x16::ZERO;
    let mut quotes = u8x16::ZERO;
    // The last chunk overlaps the one before it, so no tail is left to take byte by byte.
    for &chunk in field.as_chunks::<16>().0.iter().chain([last]) {
        let is = |byte| u8x16::from(chunk).simd_eq(u8x16::splat(byte));
        separators |= is(delimiter) | is(b'\n') | is(b'\r');
        quotes |= is(b'"');
    }
    (separators.any(), quotes.any())
}

/// Writes one field of a row that has others. The `csv` crate is not used, since setting up its
/// writer costs more than a row.
#[inline]
pub(super) fn write_csv_field(field: &[u8], delimiter: u8, out: &mut Vec<u8>) {
    match quoting(field, delimiter) {
        Quoting::None => out.extend_from_slice(field),
        Quoting::Around => {
            out.push(b'"');
            out.extend_from_slice(field);
            out.push(b'"');
        }
        Quoting::Rewriting => rewrite_csv_field(field, delimiter, out),
    }
}

/// Writes the first `length` bytes of `text` as a CSV field, and a comma. If they may need more than
/// quotes around them, it writes nothing and returns `false`.
#[inline(always)]
pub(super) fn write_short_csv_field(text: &[u8; 32], length: usize, out: &mut Vec<u8>) -> bool {
    // A bit for each byte. The special ones are quotes, and control characters up to CR.
    let mut commas = 0;
    let mut specials = 0;
    for (&half, shift) in text.as_chunks::<16>().0.iter().zip([0, 16]) {
        let half = u8x16::from(half);
        let is_quote = half.simd_eq(u8x16::splat(b'"'));
        let is_control = half.simd_eq(half.min(u8x16::splat(b'\r')));
        commas |= half.simd_eq(u8x16::splat(b',')).to_bitmask() << shift;
        specials |= (is_quote | is_control).to_bitmask() << shift;
    }
    let in_field = (1 << length) - 1;
    if specials & in_field != 0 || !text[0].is_ascii_alphanumeric() {
        return false;
    }
    // Which fields have a comma is unpredictable, so both quotes are always written. If `quotes` is
    // 0, the text overwrites the first and the comma the second.
    let quotes = usize::from(commas & in_field != 0);
    let start = out.len();
    out.extend_from_slice(&[b'"'; 36]);
    let room = &mut out[start..][..36];
    room[quotes..][..32].copy_from_slice(text);
    room[quotes + length] = b'"';
    room[2 * quotes + length] = b',';
    out.truncate(start + 2 * quotes + length + 1);
    true
}

fn rewrite_csv_field(field: &[u8], delimiter: u8, out: &mut Vec<u8>) {
    let needs_quotes = field.iter().any(|byte| [delimiter, b'"', b'\r', b'\n'].contains(byte));
    if needs_quotes {
        out.push(b'"');
    }
    if is_formula(field) {
        out.push(b'\'');
    }
    for part in field.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(part);
        if part.ends_with(b"\"") {
            out.push(b'"');
        }
    }
    if needs_quotes {
        out.push(b'"');
    }
}

/// `json` without the `NaN` and `Infinity` that Python writes, which are no JSON. `NaN` becomes
/// `null`. No number stands for infinity in every parser, so that becomes a string, as in Spark.
#[inline]
pub fn strict_json(json: &[u8]) -> Cow<'_, [u8]> {
    if !json.iter().any(|byte| matches!(byte, b'N' | b'I')) {
        return json.into();
    }
    let mut strict = Vec::new();
    let mut rest = json;
    let mut is_in_string = false;
    while let [first, ..] = rest {
        let (length, text): (usize, &[u8]) = match rest {
            [b'\\', _, ..] => (2, &rest[..2]),
            _ if !is_in_string && rest.starts_with(b"NaN") => (3, b"null"),
            _ if !is_in_string && rest.starts_with(b"Infinity") => (8, b"\"Infinity\""),
            _ if !is_in_string && rest.starts_with(b"-Infinity") => (9, b"\"-Infinity\""),
            _ => (1, &rest[..1]),
        };
        is_in_string ^= *first == b'"';
        strict.extend_from_slice(text);
        rest = &rest[length..];
    }
    strict.into()
}

pub(super) fn write_json_string(text: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &String::from_utf8_lossy(text))
        .expect("writing to memory cannot fail");
}

/// Whether a spreadsheet would run `field`.
#[inline]
fn is_formula(field: &[u8]) -> bool {
    let starts_plain_text = |&byte: &u8| byte.is_ascii_alphanumeric() || byte == b'.';
    // A lone dash, our name for standard input, is no formula.
    if field.first().is_none_or(starts_plain_text) || field == b"-" {
        return false;
    }
    let text = String::from_utf8_lossy(field);
    let could_run =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    could_run
        && !real(field).is_some_and(f64::is_finite)
        && !is_number_with_commas(field)
        && !is_grid(field)
}

/// Whether `field` is such as `-1,5` or `+1.000,25`.
fn is_number_with_commas(field: &[u8]) -> bool {
    let [b'-' | b'+', digits @ ..] = field else { return false };
    digits.iter().any(u8::is_ascii_digit)
        && digits.iter().all(|byte| byte.is_ascii_digit() || b".,%".contains(byte))
}

/// Whether `field` is a grid whose first cell is a dash, or -1. It can call no function.
fn is_grid(field: &[u8]) -> bool {
    const FEWEST_CELLS: usize = 16;
    let is_square = field.len().isqrt().pow(2) == field.len();
    let is_cell = |byte: &u8| {
        byte.is_ascii_digit()
            || b"-.,; \n".contains(byte)
            || (is_square && byte.is_ascii_alphabetic())
    };
    field.len() >= FEWEST_CELLS && field[0] == b'-' && field.iter().all(is_cell)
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
            write_csv_field(field.as_bytes(), b',', &mut row);
            let mut padded = *b"7,\"".repeat(11).first_chunk().unwrap();
            let mut short = Vec::new();
            padded[..field.len()].copy_from_slice(field.as_bytes());
            if write_short_csv_field(&padded, field.len(), &mut short) {
                assert_eq!(short, [&row[..], b","].concat());
            }
            row.extend_from_slice(b",end\n");
            assert_eq!(row, csv_row([&field, "end"]), "{field:?}");
        }
    }

    #[test]
    fn a_special_byte_is_found_anywhere_in_a_long_field() {
        for length in 14..50 {
            for (at, special) in (0..length).flat_map(|at| [",", "\"", "\n", "\r"].map(|s| (at, s)))
            {
                let field = format!("{}{special}{}", ".".repeat(at), "7".repeat(length - at - 1));
                let mut row = Vec::new();
                write_csv_field(field.as_bytes(), b',', &mut row);
                row.extend_from_slice(b",end\n");
                assert_eq!(row, csv_row([&field, "end"]), "{field:?}");
            }
        }
    }

    #[test]
    fn formulas_are_defused_and_numbers_are_not() {
        let row = csv_row(["=1+1", "@x", " +cmd", "-2+3", "-inf", "-1.5", "+7", "-", "a=b"]);
        assert_eq!(row, b"'=1+1,'@x,' +cmd,'-2+3,'-inf,-1.5,+7,-,a=b\n");
        assert_eq!(csv_row(["-1,5", "-2-4--1---3-4--1"]), b"\"-1,5\",-2-4--1---3-4--1\n");
        assert_eq!(
            csv_row(["-cmd|' /C calc'!A0", "-SUM(A1:A9)+1234"]),
            b"'-cmd|' /C calc'!A0,'-SUM(A1:A9)+1234\n"
        );
    }
}
