//! Outputs. A file appears whole or not at all, and never replaces an input.

use std::fmt;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use model::{Error, Result};

use super::backlog::Chores;
use super::compression::{Compressor, is_compressed};
use super::journal::{Checkpoint, Journal, Resumption, Unfinished};
use super::names;
use super::target::{self, Replacement};

const BUFFER_BYTES: usize = 1 << 16;
pub(crate) const CANNOT_RESUME: &str = "--resume needs -o with a file of uncompressed rows of text; \
    for other outputs, split the run with --shard I/N, and repeat the shards that did not finish";

/// Opens the outputs of one run, and refuses any that is an input or another output.
#[derive(Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    targets: Vec<PathBuf>,
}

/// Where a job writes. A file takes its name only at [`finish`](Self::finish), and dropping the
/// output instead removes what was written. Names that end in `.gz` or `.zst` are compressed.
pub struct Output<'a> {
    path: Option<PathBuf>,
    /// The name of the format that it was told to have, whatever its own name says.
    pub(crate) format: Option<&'static str>,
    compressor: Option<Compressor>,
    writer: BufWriter<Destination<'a>>,
    is_terminal: bool,
    chores: Chores,
}

struct Destination<'a> {
    /// What errors call it. A caller's own writer has no name.
    name: Option<String>,
    kind: Kind<'a>,
    /// Whether writing goes on, into nothing, once a pipe is closed.
    outlives_reader: bool,
}

enum Kind<'a> {
    Direct(Box<dyn Write + Send + 'a>),
    Replacing(Box<Replacement>),
}

/// An error of the system, with the output that it is about.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {source}")]
struct Named {
    name: String,
    source: io::Error,
}

fn named(name: &str, source: io::Error) -> io::Error {
    io::Error::new(source.kind(), Named { name: name.to_owned(), source })
}

impl Outputs {
    /// For a run that reads these paths. `-` is standard input.
    pub fn sparing(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let inputs = inputs.into_iter().map(|path| path.as_ref().to_owned());
        Self { inputs: inputs.collect(), targets: Vec::new() }
    }

    /// The file at `path`, or standard output for none or `-`.
    ///
    /// # Errors
    /// If it is an input, another output, a directory or read-only, or cannot be made.
    pub fn open(&mut self, path: Option<&Path>) -> Result<Output<'static>> {
        self.open_with(path, None)
    }

    /// As [`open`](Self::open), for a job that can go on from where it was interrupted. Only a regular
    /// file that is not compressed can keep its work.
    ///
    /// # Errors
    /// Also if the run is to resume and cannot. The earlier work is then intact.
    pub fn open_resumable(
        &mut self,
        path: Option<&Path>,
        resumption: Resumption,
    ) -> Result<Output<'static>> {
        let is_asked_for = resumption.is_asked_for;
        let is_plain = !path.is_some_and(is_compressed);
        let output = self.open_with(path, Some(resumption).filter(|_| is_plain))?;
        if is_asked_for && output.journal().is_none() {
            return Err(Error::invalid(CANNOT_RESUME));
        }
        Ok(output)
    }

    fn open_with(
        &mut self,
        path: Option<&Path>,
        resumption: Option<Resumption>,
    ) -> Result<Output<'static>> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let existing = path.and_then(|path| fs::metadata(path).ok());
        if target::is_among(path, &self.inputs) {
            return Err(Error::invalid(format!("{name}: the output is also an input")));
        }
        if let Some(path) = path {
            names::check_compression(path)?;
        }
        let chores = Chores::default();
        let opened = match path {
            Some(path) => self.create(path, existing.as_ref(), resumption, &chores),
            None => Ok((Kind::Direct(Box::new(io::stdout())), io::stdout().is_terminal())),
        };
        let (kind, is_terminal) = opened.map_err(|cause| Error::Write(named(&name, cause)))?;
        let destination = Destination { name: Some(name), kind, outlives_reader: false };
        Ok(Output {
            path: path.map(Path::to_owned),
            format: None,
            compressor: path.and_then(|path| Compressor::for_name(path, &chores)),
            writer: BufWriter::with_capacity(BUFFER_BYTES, destination),
            is_terminal,
            chores,
        })
    }

    /// Opens `path` for writing, and says whether it is a terminal.
    fn create(
        &mut self,
        path: &Path,
        existing: Option<&Metadata>,
        resumption: Option<Resumption>,
        chores: &Chores,
    ) -> io::Result<(Kind<'static>, bool)> {
        let Some(target) = target::replaceable(path, existing)? else {
            let file = File::options().append(true).open(path)?;
            let is_terminal = file.is_terminal();
            return Ok((Kind::Direct(Box::new(file)), is_terminal));
        };
        if self.targets.contains(&target) {
            return Err(io::Error::other("two outputs have this name"));
        }
        self.targets.push(target.clone());
        Ok((
            Kind::Replacing(Box::new(Replacement::new(target, existing, resumption, chores)?)),
            false,
        ))
    }
}

impl<'a> Output<'a> {
    /// An output that goes to `writer` as it is.
    pub fn to_writer(writer: impl Write + Send + 'a) -> Self {
        let kind = Kind::Direct(Box::new(writer));
        let destination = Destination { name: None, kind, outlives_reader: false };
        Self {
            path: None,
            format: None,
            compressor: None,
            writer: BufWriter::with_capacity(BUFFER_BYTES, destination),
            is_terminal: false,
            chores: Chores::default(),
        }
    }

    /// Makes a closed pipe no error: what is written after that is dropped. This is for a job that
    /// must go on, because it has other outputs or an exit code to get right.
    #[must_use]
    pub fn outliving_reader(mut self) -> Self {
        self.writer.get_mut().outlives_reader = true;
        self
    }

    /// Whether it shows on a terminal.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The temporary file, for a signal handler to remove, unless a journal decides on that.
    pub fn temporary(&self) -> Option<&Path> {
        match &self.writer.get_ref().kind {
            Kind::Replacing(replacement) if replacement.journal.is_none() => {
                Some(&replacement.temporary)
            }
            _ => None,
        }
    }

    /// The files that keep the work of a resumable output.
    pub fn unfinished(&self) -> Option<Arc<Unfinished>> {
        Some(Arc::clone(&self.journal()?.unfinished))
    }

    fn journal(&self) -> Option<&Journal> {
        match &self.writer.get_ref().kind {
            Kind::Replacing(replacement) => replacement.journal.as_ref(),
            Kind::Direct(_) => None,
        }
    }

    /// Where an earlier run stopped, if this one goes on from there.
    pub fn resumed(&self) -> Option<&Checkpoint> {
        self.journal()?.resumed.as_ref()
    }

    /// Whether it has a journal, and if so, whether the run was told to resume.
    pub(crate) fn must_resume(&self) -> Option<bool> {
        Some(self.journal()?.is_asked_for)
    }

    /// Notes in the journal that all so far is whole rows, if it is time for that.
    pub(crate) fn reach(&mut self, checkpoint: impl FnOnce() -> Checkpoint) -> Result<()> {
        if !self.journal().is_some_and(Journal::wants_checkpoint) {
            return Ok(());
        }
        self.flush().map_err(Error::Write)?;
        let Destination { name, kind, .. } = self.writer.get_mut();
        if let Kind::Replacing(replacement) = kind
            && let Some(journal) = &mut replacement.journal
        {
            let added = journal.add(checkpoint(), replacement.written);
            added
                .map_err(|cause| Error::Write(named(name.as_deref().unwrap_or_default(), cause)))?;
        }
        Ok(())
    }

    /// Removes what was written, even if it could be resumed. An older file stays.
    pub fn discard(self) {
        if let Kind::Replacing(replacement) = self.writer.into_parts().0.kind
            && let Some(journal) = replacement.journal
        {
            journal.clear();
        }
    }

    /// Flushes everything, and puts a file in place.
    ///
    /// # Errors
    /// If writing fails. An older file of that name is then intact.
    pub fn finish(self) -> Result<()> {
        Self::finish_all([self])
    }

    /// Finishes the outputs of one run. No file takes its name until all are safely written.
    ///
    /// # Errors
    /// If writing any fails. The older files of all their names are then intact.
    pub fn finish_all(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut written = Vec::new();
        for mut output in outputs {
            output.flush().map_err(Error::Write)?;
            let (Destination { name, kind, .. }, _) = output.writer.into_parts();
            if let Kind::Replacing(replacement) = kind {
                let name = name.unwrap_or_default();
                replacement.sync().map_err(|cause| Error::Write(named(&name, cause)))?;
                written.push((name, replacement));
            }
        }
        for (name, replacement) in written {
            replacement.put_in_place().map_err(|cause| Error::Write(named(&name, cause)))?;
        }
        Ok(())
    }

    /// Whether finishing it would replace an older file.
    pub fn would_replace(&self) -> bool {
        matches!(&self.writer.get_ref().kind, Kind::Replacing(replacement) if replacement.has_older_file)
    }

    /// Writes the last of it, and finishes.
    ///
    /// # Errors
    /// As for [`finish`](Self::finish).
    pub fn finish_with(mut self, content: impl AsRef<[u8]>) -> Result<()> {
        self.put(content.as_ref())?;
        self.finish()
    }

    /// `write_all` with this library's error.
    ///
    /// # Errors
    /// If writing fails.
    pub fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(Error::Write)
    }

    /// The path that it was opened with, unless it is standard output or a writer.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What the threads that feed it should do between batches.
    pub fn chores(&self) -> Chores {
        self.chores.clone()
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.compressor {
            Some(compressor) => {
                compressor.write(bytes, &mut self.writer)?;
                Ok(bytes.len())
            }
            None => self.writer.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some(compressor) = &mut self.compressor {
            compressor.flush(&mut self.writer)?;
        }
        self.writer.flush()
    }
}

impl Destination<'_> {
    /// Does `action` to the writer. An error gets the output's name, unless it is to be ignored.
    fn attempt<T>(&mut self, action: impl Fn(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.kind {
            Kind::Direct(writer) => action(writer),
            Kind::Replacing(replacement) => action(replacement),
        };
        let Err(error) = result else { return result };
        if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe {
            self.kind = Kind::Direct(Box::new(io::sink()));
            return action(&mut io::sink());
        }
        match &self.name {
            Some(name) => Err(named(name, error)),
            None => Err(error),
        }
    }
}

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|writer| writer.flush())
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output").field("path", &self.path).finish_non_exhaustive()
    }
}
