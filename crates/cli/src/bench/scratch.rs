//! A temporary folder that not even a signal leaves behind.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::signals;

pub struct Scratch {
    folder: TempDir,
    /// For what a command prints, writes and complains of.
    pub streams: [PathBuf; 3],
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        signals::remove_on_signal(folder.path());
        let scratch = Self { folder, streams: Default::default() };
        Ok(Self {
            streams: ["printed", "written", "errors"].map(|name| scratch.file(name)),
            ..scratch
        })
    }

    /// The path for a file in it.
    pub fn file(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        signals::remove_on_signal(&path);
        path
    }
}
