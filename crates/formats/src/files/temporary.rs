//! Scratch files.

use std::fs::File;
use std::io::{self, Seek, Write};

/// A file with no name. Its errors name its folder, since a user would not think to look there.
pub(crate) struct Temporary(File);

fn with_folder(cause: io::Error) -> io::Error {
    let folder = std::env::temp_dir();
    let text = format!(
        "a temporary file in {}: {cause}; set TMPDIR to use another folder",
        folder.display()
    );
    io::Error::other(text)
}

impl Temporary {
    pub fn new() -> io::Result<Self> {
        tempfile::tempfile().map(Self).map_err(with_folder)
    }

    /// The file, to be read from its start.
    pub fn rewound(mut self) -> io::Result<File> {
        self.0.rewind().map_err(with_folder)?;
        Ok(self.0)
    }
}

impl Write for Temporary {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(with_folder)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
