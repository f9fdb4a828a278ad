//! The header of a `.npy` file: a Python dictionary with the array's type, order and shape.

use std::io;

use arrow_schema::DataType;
use serde::Deserialize;

use crate::files::Slice;

const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
const MAX_HEADER_BYTES: u32 = 10_000;
/// NumPy pads its header so that the data is aligned.
const ALIGNMENT: usize = 64;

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
    /// Also returns the data after it.
    pub fn read(file: &Slice) -> io::Result<(Self, Slice)> {
        let corrupt =
            |cause| io::Error::other(format!("the NumPy header is cut or corrupt: {cause}"));
        let (start, length) = match file.bytes(0, 12).map_err(corrupt)?.strip_prefix(MAGIC) {
            Some(&[1, 0, low, high, ..]) => (10, u16::from_le_bytes([low, high]).into()),
            Some(&[2 | 3, 0, a, b, c, d]) => (12, u32::from_le_bytes([a, b, c, d])),
            _ => return Err(corrupt(io::Error::other("it is of no known version"))),
        };
        if length > MAX_HEADER_BYTES {
            return Err(io::Error::other("the NumPy header is past the limit of 10,000 bytes"));
        }
        let text = file.bytes(start, length as usize).map_err(corrupt)?;
        let text = String::from_iter(String::from_utf8_lossy(&text).split_whitespace());
        if text.contains("[(") {
            return Err(io::Error::other("the array is structured; save each field as an array"));
        }
        // With no structure in it, the dictionary differs from JSON only in spelling.
        let spellings = [("'", "\""), (",)", ")"), (",}", "}"), ("(", "["), (")", "]")];
        let spellings = spellings.into_iter().chain([("True", "true"), ("False", "false")]);
        let json = spellings.fold(text, |text, (python, json)| text.replace(python, json));
        let header = serde_json::from_str(&json).map_err(|cause| corrupt(cause.into()))?;
        let end = start + u64::from(length);
        Ok((header, file.part(end, file.len() - end)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let shape = Vec::from_iter(self.shape.iter().map(|length| format!("{length},"))).join(" ");
        let (item, order) = (&self.item.0, if self.fortran_order { "True" } else { "False" });
        let text = format!("{{'descr': '{item}', 'fortran_order': {order}, 'shape': ({shape}), }}");
        let before = MAGIC.len() + 4;
        let length = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before;
        let padded = format!("{text:0$}\n", length - 1);
        [MAGIC, &[1, 0], &(length as u16).to_le_bytes(), padded.as_bytes()].concat()
    }
}

impl ItemType {
    /// That of numbers or truths.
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

    /// 0 for objects, which have no size.
    pub fn bytes(&self) -> usize {
        let size = self.0.get(2..).and_then(|digits| digits.parse::<usize>().ok()).unwrap_or(0);
        size.saturating_mul(if self.is_wide() { 4 } else { 1 })
    }

    /// `None` for the types that are not read.
    pub fn data_type(&self) -> Option<DataType> {
        use DataType::*;
        let by_size = match self.kind() {
            b'i' => [Some(Int8), Some(Int16), Some(Int32), Some(Int64)],
            b'u' => [Some(UInt8), Some(UInt16), Some(UInt32), Some(UInt64)],
            b'f' => [None, Some(Float16), Some(Float32), Some(Float64)],
            b'b' => [Some(Boolean), None, None, None],
            _ => return self.is_text().then_some(Utf8),
        };
        by_size.into_iter().zip([1, 2, 4, 8]).find(|&(_, size)| size == self.bytes())?.0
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
