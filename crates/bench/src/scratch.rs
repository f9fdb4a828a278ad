//! A temporary folder that not even a signal leaves behind.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::host::Host;

pub struct Scratch {
    folder: TempDir,
    remove_on_signal: fn(&Path),
    /// The standard output of the last command.
    pub printed: PathBuf,
    /// The file that commands get for `{out}`.
    pub written: PathBuf,
    /// The standard error of the last command.
    pub errors: PathBuf,
}

impl Scratch {
    pub fn new(host: &Host) -> Result<Self> {
        let remove_on_signal = host.remove_on_signal;
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        remove_on_signal(folder.path());
        let printed = folder.path().join("printed");
        let written = folder.path().join("written");
        let errors = folder.path().join("errors");
        for path in [&printed, &written, &errors] {
            remove_on_signal(path);
        }
        Ok(Self { folder, remove_on_signal, printed, written, errors })
    }

    /// The path for another file in the folder.
    pub fn file(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        (self.remove_on_signal)(&path);
        path
    }
}
