//! The library's one error type.

use std::io;

use crate::message::Message;

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call could not be done. One damaged record is no error: it becomes an `invalid` row.
///
/// Where an option would help, it displays with that field in backticks, such as `puzzle_column`.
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
    #[error("{}{cause}", place(file, *line))]
    Content {
        /// The input's name.
        file: String,
        /// The line at fault, from 1, if there is one.
        line: Option<u64>,
        /// What is wrong.
        cause: Message,
    },
    /// The output could not be written.
    #[error("{0}")]
    Write(#[source] io::Error),
    /// An argument is malformed, or asks for what cannot be done.
    #[error("{0}")]
    Invalid(Message),
    /// The run's [`Cancel`](crate::Cancel) flag was set.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub fn read(file: &str, cause: io::Error) -> Self {
        Self::Read { file: file.to_owned(), cause }
    }

    pub fn in_file(file: &str, cause: impl Into<Message>) -> Self {
        Self::Content { file: file.to_owned(), line: None, cause: cause.into() }
    }

    pub fn at_line(file: &str, line: u64, cause: impl Into<Message>) -> Self {
        Self::Content { file: file.to_owned(), line: Some(line), cause: cause.into() }
    }

    pub fn invalid(cause: impl Into<Message>) -> Self {
        Self::Invalid(cause.into())
    }

    /// What it displays, for a caller that spells settings in its own way.
    pub fn message(&self) -> Message {
        match self {
            Self::Content { file, line, cause } => {
                Message::new(place(file, *line)).and(cause.clone())
            }
            Self::Invalid(cause) => cause.clone(),
            Self::Read { .. } | Self::Write(_) | Self::Cancelled => self.to_string().into(),
        }
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        error.message()
    }
}

/// What a message about a file begins with.
fn place(file: &str, line: Option<u64>) -> String {
    match line {
        Some(line) => format!("{file}:{line}: "),
        None => format!("{file}: "),
    }
}
