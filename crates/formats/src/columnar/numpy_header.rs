//! The header of a `.npy` file: a Python dictionary with the array's type, order and shape.

use std::fmt::Display;
use std::io;

use arrow_schema::DataType;
use serde::Deserialize;

use crate::files::Slice;

const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
const MAX_HEADER_BYTES: u32 = 10_000;
/// NumPy pads its header so that the data is aligned.
const ALIGNMENT: usize = 64;
/// Unless an array is structured, these replacements turn its dictionary into JSON.
const JSON_SPELLINGS: [(&str, &str); 7] = [
    ("'", "\""),
    (",)", ")"),
    (",}", "}"),
    ("(", "["),
    (")", "]"),
    ("True", "true"),
    ("False", "false"),
];

fn corrupt(cause: impl Display) -> io::Error {
    io::Error::other(format!("the NumPy header is cut or corrupt: {cause}"))
}

#[derive(Deserialize)]
pub(super) struct Header {
    #[serde(rename = "descr")]
    pub item: ItemType,
    pub fortran_order: bool,
    pub shape: Vec<u64>,
}

/// As NumPy spells it: a byte order, a kind and a size, such as `<i8` or `|S81`.
#[derive(Deserialize)]
pub(super) struct ItemType(pub String);

impl Header {
    /// The header of `file`, and the data after it.
    pub fn read(file: &Slice) -> io::Result<(Self, Slice)> {
        // The magic string is followed by a version, and by the length of the dictionary.
        let (start, length) = match file.bytes(0, 12).map_err(corrupt)?.strip_prefix(MAGIC) {
            Some(&[1, 0, low, high, ..]) => (10, u16::from_le_bytes([low, high]).into()),
            Some(&[2 | 3, 0, a, b, c, d]) => (12, u32::from_le_bytes([a, b, c, d])),
            _ => return Err(corrupt("it is of no known version")),
        };
        if length > MAX_HEADER_BYTES {
            return Err(io::Error::other("the NumPy header is past the limit of 10,000 bytes"));
        }
        let header = Self::parse(&file.bytes(start, length as usize).map_err(corrupt)?)?;
        let end = start + u64::from(length);
        Ok((header, file.part(end, file.len() - end)?))
    }

    fn parse(dictionary: &[u8]) -> io::Result<Self> {
        let mut text = String::from_iter(String::from_utf8_lossy(dictionary).split_whitespace());
        if text.contains("[(") {
            return Err(io::Error::other("the array is structured; save each field as an array"));
        }
        for (python, json) in JSON_SPELLINGS {
            text = text.replace(python, json);
        }
        serde_json::from_str(&text).map_err(corrupt)
    }

    /// The header in version 1 of the format.
    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = Vec::from_iter(self.shape.iter().map(|length| format!("{length},"))).join(" ");
        let item = &self.item.0;
        let order = if self.fortran_order { "True" } else { "False" };
        let text = format!("{{'descr': '{item}', 'fortran_order': {order}, 'shape': ({shape}), }}");
        // The version and the length take two bytes each.
        let before = MAGIC.len() + 4;
        let length = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before;
        let padded = format!("{text:0$}\n", length - 1);
        [MAGIC, &[1, 0], &(length as u16).to_le_bytes(), padded.as_bytes()].concat()
    }
}

impl ItemType {
    /// The NumPy type for Arrow's numbers or booleans.
    pub fn of(data_type: &DataType) -> Option<Self> {
        let names =
            ["|b1", "|i1", "<i2", "<i4", "<i8", "|u1", "<u2", "<u4", "<u8", "<f2", "<f4", "<f8"];
        names
            .into_iter()
            .map(|name| Self(name.into()))
            .find(|item| item.data_type().as_ref() == Some(data_type))
    }

    fn kind(&self) -> u8 {
        self.0.as_bytes().get(1).copied().unwrap_or(0)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind(), b'S' | b'a' | b'U')
    }

    /// Whether it is text with four bytes for each character.
    pub fn is_wide(&self) -> bool {
        self.kind() == b'U'
    }

    /// The size of one item. It is 0 for objects, which have none.
    pub fn bytes(&self) -> usize {
        let size = self.0.get(2..).and_then(|digits| digits.parse::<usize>().ok()).unwrap_or(0);
        if self.is_wide() { size.saturating_mul(4) } else { size }
    }

    /// Arrow's type for it, or `None` if it is not read.
    pub fn data_type(&self) -> Option<DataType> {
        Some(match (self.kind(), self.bytes()) {
            (b'b', 1) => DataType::Boolean,
            (b'i', 1) => DataType::Int8,
            (b'i', 2) => DataType::Int16,
            (b'i', 4) => DataType::Int32,
            (b'i', 8) => DataType::Int64,
            (b'u', 1) => DataType::UInt8,
            (b'u', 2) => DataType::UInt16,
            (b'u', 4) => DataType::UInt32,
            (b'u', 8) => DataType::UInt64,
            (b'f', 2) => DataType::Float16,
            (b'f', 4) => DataType::Float32,
            (b'f', 8) => DataType::Float64,
            _ if self.is_text() => DataType::Utf8,
            _ => return None,
        })
    }

    /// Turns items between this type's byte order and the machine's.
    pub fn swap_if_foreign(&self, items: &mut [u8]) {
        let foreign = if cfg!(target_endian = "little") { '>' } else { '<' };
        if self.0.starts_with(foreign) && (self.is_wide() || !self.is_text()) {
            let word = if self.is_wide() { 4 } else { self.bytes() };
            items.chunks_exact_mut(word).for_each(<[u8]>::reverse);
        }
    }
}
