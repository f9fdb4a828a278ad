//! A temporary folder that not even a signal leaves behind.

use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::cli::signals;

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        signals::remove_on_signal(folder.path());
        Ok(Self(folder))
    }

    /// The path for a file in it.
    pub fn file(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        signals::remove_on_signal(&path);
        path
    }
}
