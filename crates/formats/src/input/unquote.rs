//! The value of a quoted field of a table.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// Keeps its parser and its buffer from field to field.
#[derive(Debug, Default)]
pub(super) struct Unquoter {
    /// A delimiter and the parser for it. It is made on first use, since most chunks need none.
    reader: Option<(u8, Box<Reader>)>,
    buffer: Vec<u8>,
}

pub(super) struct Unquoted<'a> {
    pub value: &'a [u8],
    /// The length of the field up to and with its closing quote.
    pub quoted_length: usize,
    /// Its length up to the delimiter.
    pub length: usize,
}

impl Unquoter {
    /// Reads the quoted field that `input` starts with. `None` if its quotes are stray ones.
    pub fn read(&mut self, input: &[u8], delimiter: u8) -> Option<Unquoted<'_>> {
        self.reader.take_if(|(known, _)| *known != delimiter);
        let build = || (delimiter, Box::new(ReaderBuilder::new().delimiter(delimiter).build()));
        let (_, reader) = self.reader.get_or_insert_with(build);
        reader.reset();
        self.buffer.resize(self.buffer.len().max(input.len()), 0);
        let (result, read, written) = reader.read_field(input, &mut self.buffer);

        let has_delimiter = matches!(result, ReadFieldResult::Field { .. });
        let length = read - usize::from(has_delimiter);
        let quoted = input[..length].trim_ascii_end();
        let quotes = memchr::memchr_iter(b'"', quoted).count();
        if !quoted.ends_with(b"\"") || !quotes.is_multiple_of(2) {
            return None;
        }
        let padding = length - quoted.len();
        let value = self.buffer.get(..written.checked_sub(padding)?)?;
        Some(Unquoted { value, quoted_length: quoted.len(), length })
    }
}
