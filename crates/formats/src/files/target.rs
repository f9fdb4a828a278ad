//! Where an output really goes, and the temporary file that stands in until it is whole.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;
use tempfile::TempPath;

use super::backlog::Chores;
use super::journal::{Journal, Resumption};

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
    }
    if existing.is_some_and(|file| !file.is_file()) {
        return Ok(None);
    }
    let mut path = std::path::absolute(path)?;
    // On Windows, the absolute path of `NUL` is `\\.\NUL`, and every device or pipe begins so.
    if cfg!(windows) && path.as_os_str().as_encoded_bytes().starts_with(br"\\.\") {
        return Ok(None);
    }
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

/// A temporary file beside its target. Dropping it removes it, unless its journal keeps it.
pub(super) struct Replacement {
    file: Arc<File>,
    pub temporary: TempPath,
    pub journal: Option<Journal>,
    target: PathBuf,
    pub has_older_file: bool,
    chores: Chores,
    pub written: u64,
    written_back: u64,
}

impl Replacement {
    pub fn new(
        target: PathBuf,
        existing: Option<&Metadata>,
        resumption: Option<Resumption>,
        chores: &Chores,
    ) -> io::Result<Self> {
        if existing.is_some_and(|file| file.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let journaled = resumption.map(|own| Journal::open(&target, own)).transpose()?.flatten();
        let (mut file, temporary, journal) = match journaled {
            Some((journal, file)) => {
                let mut temporary = TempPath::try_from_path(&journal.unfinished.part)?;
                temporary.disable_cleanup(true);
                (file, temporary, Some(journal))
            }
            None => {
                // Made like any new file, so that the umask decides who may read it.
                let (file, temporary) = tempfile::Builder::new()
                    .prefix(".ninefold-")
                    .suffix(".part")
                    .make_in(target.with_file_name(""), |path| File::create_new(path))?
                    .into_parts();
                (file, temporary, None)
            }
        };
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        let written = file.stream_position()?;
        Ok(Self {
            file: Arc::new(file),
            temporary,
            journal,
            target,
            has_older_file: existing.is_some(),
            chores: chores.clone(),
            written,
            written_back: written,
        })
    }

    /// Without this first, a power cut could leave an empty file where the older one was.
    pub fn sync(&self) -> io::Result<()> {
        sync(&self.file)
    }

    /// Gives the file its target's name.
    pub fn put_in_place(self) -> io::Result<()> {
        self.temporary.persist(self.target).map_err(|failed| failed.error)?;
        if let Some(journal) = self.journal {
            journal.clear();
        }
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = (&*self.file).write(bytes)?;
        self.written += length as u64;
        if self.written - self.written_back >= WRITEBACK_BYTES {
            let file = Arc::clone(&self.file);
            let range = self.written_back..self.written;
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

/// Syncs `file` to its disk. It is no error if the file system cannot, as SMB shares on macOS cannot.
fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    const REFUSALS: [i32; 5] = {
        use rustix::io::Errno;
        [
            Errno::NOTSUP.raw_os_error(),
            Errno::OPNOTSUPP.raw_os_error(),
            Errno::NOSYS.raw_os_error(),
            Errno::INVAL.raw_os_error(),
            Errno::NOTTY.raw_os_error(),
        ]
    };
    /// `ERROR_INVALID_FUNCTION`, `ERROR_NOT_SUPPORTED` and `ERROR_CALL_NOT_IMPLEMENTED`.
    #[cfg(not(unix))]
    const REFUSALS: [i32; 3] = [1, 50, 120];
    match file.sync_all() {
        Err(error) if error.raw_os_error().is_some_and(|code| REFUSALS.contains(&code)) => Ok(()),
        synced => synced,
    }
}

/// Whether `output`, or else standard output, is a regular file that is also one of `inputs`.
pub(super) fn is_among(output: Option<&Path>, inputs: &[PathBuf]) -> bool {
    let output = match output {
        Some(path) => open_if_regular(path),
        None => Handle::stdout().ok().filter(is_regular),
    };
    let Some(output) = output else { return false };
    let open_input =
        |path: &PathBuf| if path == "-" { Handle::stdin().ok() } else { open_if_regular(path) };
    inputs.iter().filter_map(open_input).any(|input| input == output)
}

/// Opening anything else, such as a named pipe, could wait for ever.
fn open_if_regular(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

fn is_regular(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|file| file.is_file())
}
