//! Where an output really goes, and the temporary file that stands in until it is whole.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use super::backlog::Chores;

/// The disk is told to start writing after each stretch of this size, so that the last sync is short.
const WRITEBACK_BYTES: u64 = 4 << 20;

/// The file that `path` names once links are followed, or `None` if it cannot be replaced: a
/// device, a pipe, or a file that the shell already has open.
pub(super) fn replaceable(path: &Path, existing: Option<&Metadata>) -> io::Result<Option<PathBuf>> {
    const MOST_LINKS: usize = 40;
    const DESCRIPTORS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    let spelling = path.to_string_lossy();
    let names_folder =
        spelling.strip_suffix('.').unwrap_or(&spelling).ends_with(std::path::is_separator);
    if names_folder || existing.is_some_and(Metadata::is_dir) {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "this names a directory"));
    } else if existing.is_some_and(|file| !file.is_file()) {
        return Ok(None);
    }
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let real = folder.canonicalize()?.join(name);
        if DESCRIPTORS.iter().any(|prefix| real.starts_with(prefix)) {
            return Ok(None);
        }
        match fs::read_link(&real) {
            Ok(target) => path = real.with_file_name("").join(target),
            Err(_) => return Ok(Some(real)),
        }
    }
    Err(io::Error::other("this does not name a file"))
}

/// A temporary file beside its target. Dropping it removes it.
pub(super) struct Replacement {
    file: Arc<File>,
    pub temporary: TempPath,
    target: PathBuf,
    chores: Chores,
    written: u64,
    written_back: u64,
}

impl Replacement {
    pub fn new(target: PathBuf, existing: Option<&Metadata>, chores: &Chores) -> io::Result<Self> {
        if existing.is_some_and(|file| file.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // Made like any new file, so that the umask decides who may read it.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".ninefold-")
            .suffix(".part")
            .make_in(target.with_file_name(""), |path| File::create_new(path))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        let (file, chores) = (Arc::new(file), chores.clone());
        Ok(Self { file, temporary, target, chores, written: 0, written_back: 0 })
    }

    /// Without the sync, a power cut could leave an empty file where the older one was.
    pub fn put_in_place(self) -> io::Result<()> {
        self.file.sync_all()?;
        self.temporary.persist(self.target).map_err(|failed| failed.error)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = (&*self.file).write(bytes)?;
        self.written += length as u64;
        if self.written - self.written_back >= WRITEBACK_BYTES {
            let (file, range) = (Arc::clone(&self.file), self.written_back..self.written);
            self.written_back = self.written;
            self.chores.add(move || start_writeback(&file, range));
        }
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Linux starts to write out the pages that it is told are not needed. It is only advice.
#[cfg(target_os = "linux")]
fn start_writeback(file: &File, range: std::ops::Range<u64>) {
    let length = std::num::NonZero::new(range.end - range.start);
    let _ = rustix::fs::fadvise(file, range.start, length, rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
fn start_writeback(_: &File, _: std::ops::Range<u64>) {}

#[cfg(unix)]
pub(super) fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

#[cfg(not(unix))]
pub(super) fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
    a.len() == b.len()
        && a.created().ok() == b.created().ok()
        && a.modified().ok() == b.modified().ok()
}
