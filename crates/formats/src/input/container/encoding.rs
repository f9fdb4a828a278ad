//! Text that is not UTF-8.

use std::io;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::streams::Stream;

/// The encoding that the user's `label` names, or else UTF-16 if `head` shows that.
pub(super) fn detect(head: &[u8], label: Option<&str>) -> io::Result<Option<&'static Encoding>> {
    if let Some(label) = label {
        return match Encoding::for_label(label.as_bytes()) {
            Some(encoding) => Ok(Some(encoding)),
            None => Err(io::Error::other(format!(
                "unknown encoding {label:?}; try latin1, windows-1251 or shift_jis"
            ))),
        };
    }
    // UTF-16 has a byte-order mark, or else a zero byte beside each ASCII character.
    Ok(match head {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    })
}

/// What users are told that it is.
pub(super) fn name(encoding: &'static Encoding) -> &'static str {
    if encoding == UTF_16LE || encoding == UTF_16BE { "UTF-16" } else { encoding.name() }
}

pub(super) fn to_utf8(stream: Stream, encoding: &'static Encoding) -> Stream {
    Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(stream))
}
