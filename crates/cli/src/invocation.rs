//! How the program was started.

use std::ffi::OsString;
use std::path::PathBuf;

/// What a front end tells [`main`](crate::main).
pub struct Invocation {
    /// How to start the program again.
    pub program: PathBuf,
    /// The file with its machine code. Under Python, that is not the program.
    pub code: PathBuf,
    /// The arguments after the program's name.
    pub arguments: Vec<OsString>,
}

impl Invocation {
    /// The command line, as a user could paste it.
    pub(crate) fn command(&self) -> String {
        let words =
            self.arguments.iter().map(|word| crate::messages::shell_word(&word.to_string_lossy()));
        Vec::from_iter(["ninefold".to_owned()].into_iter().chain(words)).join(" ")
    }
}
