//! Outputs. A file appears whole or not at all, and never replaces an input.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

use super::flags::ShapeFlags;
use super::signals;

/// Opens the outputs of one run.
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<Metadata>,
    targets: Vec<PathBuf>,
}

pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
    is_terminal: bool,
    /// The file being written, and the name that it takes when it is whole.
    pending: Option<(TempPath, PathBuf)>,
}

impl Outputs {
    pub fn sparing(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let metadata = |path: &Path| {
            fs::metadata(if path == Path::new("-") { Path::new("/dev/stdin") } else { path })
        };
        let inputs = inputs.into_iter().filter_map(|path| metadata(path.as_ref()).ok());
        Self { inputs: inputs.filter(Metadata::is_file).collect(), targets: Vec::new() }
    }

    /// For a run that reads `files` with these flags.
    pub fn reading<'a>(
        files: impl IntoIterator<Item = &'a PathBuf>,
        shape: &'a ShapeFlags,
    ) -> Self {
        Self::sparing(files.into_iter().map(PathBuf::as_path).chain(shape.paths()))
    }

    /// The file at `path`, or standard output for none or `-`.
    pub fn open(&mut self, path: Option<&Path>) -> Result<Output> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let existing = fs::metadata(path.unwrap_or(Path::new("/dev/stdout"))).ok();
        if existing
            .as_ref()
            .is_some_and(|file| self.inputs.iter().any(|input| is_same_file(input, file)))
        {
            bail!("{name}: the output is also an input");
        }
        let opened = match path {
            None => Ok((
                Box::new(io::stdout()) as Box<dyn Write + Send>,
                io::stdout().is_terminal(),
                None,
            )),
            Some(path) => self.create(path, existing).map(|(file, pending)| {
                let is_terminal = file.is_terminal();
                (Box::new(file) as _, is_terminal, pending)
            }),
        };
        let (writer, is_terminal, pending) = opened.context(name.clone())?;
        Ok(Output { name, writer: BufWriter::with_capacity(1 << 16, writer), is_terminal, pending })
    }

    pub fn open_if_named(&mut self, path: Option<&Path>) -> Result<Option<Output>> {
        path.map(|path| self.open(Some(path))).transpose()
    }

    fn create(
        &mut self,
        path: &Path,
        existing: Option<Metadata>,
    ) -> Result<(File, Option<(TempPath, PathBuf)>)> {
        // Devices and pipes cannot be replaced, nor can a file that the shell already has open.
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|name| path.starts_with(name));
        if is_descriptor || existing.as_ref().is_some_and(|file| !file.is_file()) {
            return Ok((File::options().append(true).open(path)?, None));
        }
        if existing.as_ref().is_some_and(|file| file.permissions().readonly()) {
            bail!("the file is read-only");
        }
        let target = resolved(path)?;
        if self.targets.contains(&target) {
            bail!("two outputs have this name");
        }
        self.targets.push(target.clone());
        let folder = target.parent().unwrap_or(Path::new("."));
        // Made like any new file, so that the umask decides who may read it.
        let temporary = tempfile::Builder::new()
            .prefix(".ninefold-")
            .suffix(".part")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = temporary.into_parts();
        signals::remove_on_signal(&temporary);
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok((file, Some((temporary, target))))
    }
}

/// Where a file at `path` would really lie, so that a link is written through and not replaced.
fn resolved(path: &Path) -> Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let folder = folder.canonicalize()?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    bail!("this does not name a file")
}

#[cfg(unix)]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

#[cfg(not(unix))]
fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    a.len() == b.len()
        && a.created().ok() == b.created().ok()
        && a.modified().ok() == b.modified().ok()
}

impl Output {
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Puts the file in place. Dropping an output instead removes what was written of it.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        drop(self.writer);
        self.pending
            .map_or(Ok(()), |(temporary, target)| {
                temporary.persist(target).map_err(|failed| failed.error)
            })
            .context(self.name)
    }

    /// Writes all of an output at once.
    pub fn finish_with(mut self, content: impl AsRef<[u8]>) -> Result<()> {
        self.write_all(content.as_ref())?;
        self.finish()
    }

    /// `write_all` for the library's callbacks.
    pub fn put(&mut self, bytes: &[u8]) -> ninefold::Result<()> {
        self.write_all(bytes).map_err(ninefold::Error::Write)
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

/// Writes `text` to standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    Outputs::default().open(None)?.finish_with(text)
}
