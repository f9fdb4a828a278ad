//! Users' text in CSV and JSON, where it must stay text.

use std::borrow::Cow;

use wide::u8x16;

use crate::records::real;

/// One CSV row with its line break. A field that a spreadsheet would run as a formula gets an
/// apostrophe before it; plain numbers stay as they are.
pub fn csv_row(fields: impl IntoIterator<Item: AsRef<str>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let defused = |field: &[u8]| [&b"'"[..usize::from(is_formula(field))], field].concat();
    let fields = fields.into_iter().map(|field| defused(field.as_ref().as_bytes()));
    writer.write_record(fields).expect("writing to memory cannot fail");
    writer.into_inner().expect("writing to memory cannot fail")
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
    let needs = |byte: u8| {
        u8::from((byte == delimiter) | (byte == b'\n') | (byte == b'\r'))
            | u8::from(byte == b'"') << 1
    };
    match field.iter().fold(0, |all, &byte| all | needs(byte)) {
        _ if is_formula(field) => Quoting::Rewriting,
        0 => Quoting::None,
        1 => Quoting::Around,
        _ => Quoting::Rewriting,
    }
}

/// One field of a row that has others. Setting up the `csv` crate's writer costs more than a row.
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

/// The same with a comma after it, for the first `length` bytes of `text`, unless they need rewriting.
#[inline(always)]
pub(super) fn short_csv_field(text: &[u8; 32], length: usize, out: &mut Vec<u8>) -> Option<()> {
    let (mut commas, mut others) = (0, 0);
    for (&half, shift) in text.as_chunks::<16>().0.iter().zip([0, 16]) {
        let (half, is) = (u8x16::from(half), u8x16::splat);
        commas |= half.simd_eq(is(b',')).to_bitmask() << shift;
        others |=
            (half.simd_eq(is(b'"')) | half.simd_eq(half.min(is(b'\r')))).to_bitmask() << shift;
    }
    let own = (1 << length) - 1;
    if others & own != 0 || !text[0].is_ascii_alphanumeric() {
        return None;
    }
    let (start, quotes) = (out.len(), usize::from(commas & own != 0));
    out.extend_from_slice(&[b'"'; 36]);
    let room = &mut out[start..][..36];
    room[quotes..][..32].copy_from_slice(text);
    room[quotes + length] = b'"';
    room[2 * quotes + length] = b',';
    out.truncate(start + 2 * quotes + length + 1);
    Some(())
}

fn rewrite_csv_field(field: &[u8], delimiter: u8, out: &mut Vec<u8>) {
    let quote =
        field.iter().any(|byte| [delimiter, b'"', b'\r', b'\n'].contains(byte)).then_some(b'"');
    out.extend(quote.into_iter().chain(is_formula(field).then_some(b'\'')));
    for part in field.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(part);
        out.extend(part.last().filter(|&&byte| byte == b'"'));
    }
    out.extend(quote);
}

/// Python writes `NaN` and `Infinity`, which are no JSON. They become `null`, and a number that
/// parsers round to infinity.
#[inline]
pub fn strict_json(json: &[u8]) -> Cow<'_, [u8]> {
    if !json.iter().any(|byte| matches!(byte, b'N' | b'I')) {
        return json.into();
    }
    let (mut strict, mut rest, mut is_in_string) = (Vec::new(), json, false);
    while let [first, ..] = rest {
        let (length, text): (usize, &[u8]) = match rest {
            [b'\\', _, ..] => (2, &rest[..2]),
            _ if !is_in_string && rest.starts_with(b"NaN") => (3, b"null"),
            _ if !is_in_string && rest.starts_with(b"Infinity") => (8, b"1e999"),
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

#[inline]
fn is_formula(field: &[u8]) -> bool {
    let could_run = || {
        let text = String::from_utf8_lossy(field);
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
    };
    // A lone dash, our name for standard input, is no formula.
    !field.first().is_none_or(u8::is_ascii_alphanumeric)
        && field != b"-"
        && could_run()
        && !real(field).is_some_and(f64::is_finite)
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
            let (mut padded, mut short) = (*b"7,\"".repeat(11).first_chunk().unwrap(), Vec::new());
            padded[..field.len()].copy_from_slice(field.as_bytes());
            if short_csv_field(&padded, field.len(), &mut short).is_some() {
                assert_eq!(short, [&row[..], b","].concat());
            }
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
