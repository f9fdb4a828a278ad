//! The fields that records carry from their input.

use super::value::Value;

/// Short fields are copied as this many bytes, since a copy of a fixed size needs no call.
const PADDED_BYTES: usize = 32;

/// How an input wrote a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Absent,
    Text,
    Json,
}

/// Fields end to end in one buffer, so that carrying one costs a copy and no allocation.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    bytes: Vec<u8>,
    ends: Vec<(usize, Notation)>,
}

impl Fields {
    /// Adds a field. `text` must be UTF-8.
    #[inline]
    pub fn push(&mut self, text: &[u8], notation: Notation) {
        self.bytes.extend_from_slice(text);
        self.ends.push((self.bytes.len(), notation));
    }

    /// Adds the first `length` bytes of `text` as a field of text. The bytes after them serve as
    /// padding, which makes a short field quicker to copy.
    #[inline(always)]
    pub(crate) fn push_start(&mut self, text: &[u8], length: usize) {
        if length <= PADDED_BYTES
            && let Some(padded) = text.first_chunk::<PADDED_BYTES>()
        {
            let end = self.bytes.len() + length;
            self.bytes.extend_from_slice(padded);
            self.bytes.truncate(end);
            self.ends.push((end, Notation::Text));
        } else {
            self.push(&text[..length], Notation::Text);
        }
    }

    /// A short field of text, padded with the bytes that follow it, and its length.
    #[inline(always)]
    pub(crate) fn padded_text(&self, index: usize) -> Option<(&[u8; PADDED_BYTES], usize)> {
        let start = self.start(index);
        let (end, notation) = self.ends[index];
        let length = end - start;
        if notation != Notation::Text || length >= PADDED_BYTES {
            return None;
        }
        Some((self.bytes[start..].first_chunk()?, length))
    }

    #[inline]
    pub fn get(&self, index: usize) -> Value<'_> {
        let start = self.start(index);
        match self.ends[index] {
            (_, Notation::Absent) => Value::Absent,
            (end, Notation::Text) => Value::Text(&self.bytes[start..end]),
            (end, Notation::Json) => Value::Json(&self.bytes[start..end]),
        }
    }

    #[inline(always)]
    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before].0)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }
}
