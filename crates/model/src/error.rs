//! The library's one error type.

use std::io;

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call could not be done. One damaged record is no error: it becomes an `invalid` row.
///
/// Where an option would help, the message names its field in backticks, such as `puzzle_column`.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An input could not be opened or read.
    #[error("{file}: {cause}")]
    Read {
        /// The input's name.
        file: String,
        /// What the system or the decompressor said.
        #[source]
        cause: io::Error,
    },
    /// An input's content makes the whole file unusable.
    #[error("{file}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    Content {
        /// The input's name.
        file: String,
        /// The line at fault, from 1, if there is one.
        line: Option<u64>,
        /// What is wrong.
        cause: String,
    },
    /// The output could not be written.
    #[error("{0}")]
    Write(#[source] io::Error),
    /// An argument is malformed, or asks for what cannot be done.
    #[error("{0}")]
    Invalid(String),
    /// The run's [`Cancel`](crate::Cancel) flag was set.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub fn read(file: &str, cause: io::Error) -> Self {
        Self::Read { file: file.to_owned(), cause }
    }

    pub fn in_file(file: &str, cause: impl ToString) -> Self {
        Self::Content { file: file.to_owned(), line: None, cause: cause.to_string() }
    }

    pub fn at_line(file: &str, line: u64, cause: impl ToString) -> Self {
        Self::Content { file: file.to_owned(), line: Some(line), cause: cause.to_string() }
    }

    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::Invalid(cause.into())
    }
}
