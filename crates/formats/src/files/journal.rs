//! The record of how far an unfinished output has got, from which a later run can go on.
//!
//! Two hidden files lie beside the output until it is whole: the *part* has the rows so far, and the
//! *journal* has a line of JSON for each checkpoint. A checkpoint is added only after its rows are in
//! the part, so whenever the run is killed, the journal's last whole line holds. The run that has
//! locked the journal owns both files.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::identity::Identity;

const BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(200);
/// A run that was not told to resume keeps its work once it has lasted this long.
const WORTH_KEEPING: Duration = Duration::from_secs(10);
/// A run that was just killed may hold its lock for a moment.
const TIME_TO_DIE: Duration = Duration::from_millis(500);
/// The journal starts over at this size.
const MOST_BYTES: u64 = 1 << 20;
/// File systems allow 255 bytes for a name.
const LONGEST_NAME: usize = 200;
/// A run that starts afresh uses the other name, so that earlier work stays until its own is worth keeping.
const PART_ENDINGS: [&str; 2] = ["part", "new.part"];

/// How a run treats the work of an interrupted one.
#[derive(Clone, Debug)]
pub struct Resumption {
    pub identity: Identity,
    /// Whether it goes on from that work, and keeps its own from the start.
    pub is_asked_for: bool,
}

/// A place at which the output is whole rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Which input is being read, from 0.
    pub input: usize,
    /// Where its next record is, as [`Input::skip_to`](crate::input::Input::skip_to) takes it.
    pub position: u64,
    pub rows: u64,
    /// The job's totals so far, as JSON.
    pub totals: String,
}

#[derive(Serialize, Deserialize)]
struct Line {
    identity: Identity,
    /// Which of [`PART_ENDINGS`] the part has.
    part: usize,
    /// The part's length.
    length: u64,
    checkpoint: Checkpoint,
}

/// The files of an unfinished output, and whether they should outlast the run. A signal handler may ask.
#[derive(Debug)]
pub struct Unfinished {
    pub part: PathBuf,
    pub journal: PathBuf,
    /// Whether the journal had work in it when this run began, which it does not go on from.
    pub has_earlier_work: bool,
    has_checkpoint: AtomicBool,
    kept_from: Instant,
}

impl Unfinished {
    /// Whether the work stays if the run ends now. If not, the part goes, and so does the journal
    /// unless it [has earlier work](Self::has_earlier_work).
    pub fn is_kept(&self) -> bool {
        self.has_checkpoint.load(Ordering::Relaxed) && Instant::now() >= self.kept_from
    }
}

pub(super) struct Journal {
    file: File,
    pub unfinished: Arc<Unfinished>,
    pub is_asked_for: bool,
    /// Where this run goes on from.
    pub resumed: Option<Checkpoint>,
    identity: Identity,
    part: usize,
    other_part: PathBuf,
    start: Instant,
    last_checkpoint: Instant,
    /// How long the file is.
    bytes: u64,
    is_cleared: bool,
}

impl Journal {
    /// The journal of `target` and its part, open at the end of the work so far. `None` if the run was
    /// not told to resume, and cannot have the journal to itself.
    pub fn open(target: &Path, resumption: Resumption) -> io::Result<Option<(Self, File)>> {
        let Resumption { mut identity, is_asked_for } = resumption;
        let path = beside(target, "journal");
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        match lock(&file, if is_asked_for { TIME_TO_DIE } else { Duration::ZERO }) {
            Err(_) if !is_asked_for => return Ok(None),
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::other("another run is writing it"));
            }
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }
        let parts = PART_ENDINGS.map(|ending| beside(target, ending));
        let mut text = Vec::new();
        file.read_to_end(&mut text)?;
        let earlier = last_line(&text, &parts);
        let has_earlier_work = earlier.is_some() && !is_asked_for;

        let (part, part_file, resumed) = match earlier {
            Some(earlier) if is_asked_for => {
                if let Some(difference) = identity.difference(&earlier.identity)? {
                    let advice = "repeat it as it was, or leave out --resume to start afresh";
                    return Err(io::Error::other(format!(
                        "cannot go on, since {difference}; {advice}"
                    )));
                }
                let mut part_file = File::options().write(true).open(&parts[earlier.part])?;
                part_file.set_len(earlier.length)?;
                part_file.seek(io::SeekFrom::End(0))?;
                (earlier.part, part_file, Some(earlier.checkpoint))
            }
            earlier => {
                if earlier.is_none() && !text.is_empty() {
                    file.set_len(0)?;
                }
                let part = earlier.map_or(0, |earlier| 1 - earlier.part);
                let _ = fs::remove_file(&parts[part]);
                (part, File::create_new(&parts[part])?, None)
            }
        };
        let start = Instant::now();
        let unfinished = Unfinished {
            part: parts[part].clone(),
            journal: path,
            has_earlier_work,
            has_checkpoint: resumed.is_some().into(),
            kept_from: if is_asked_for { start } else { start + WORTH_KEEPING },
        };
        let journal = Self {
            bytes: file.seek(io::SeekFrom::End(0))?,
            file,
            unfinished: Arc::new(unfinished),
            is_asked_for,
            resumed,
            identity,
            part,
            other_part: parts[1 - part].clone(),
            start,
            last_checkpoint: start,
            is_cleared: false,
        };
        Ok(Some((journal, part_file)))
    }

    pub fn wants_checkpoint(&self) -> bool {
        let now = Instant::now();
        let spares_earlier_work =
            self.unfinished.has_earlier_work && now < self.unfinished.kept_from;
        now >= self.last_checkpoint + BETWEEN_CHECKPOINTS && !spares_earlier_work
    }

    /// Notes that the first `length` bytes of the part are the rows up to `checkpoint`.
    pub fn add(&mut self, checkpoint: Checkpoint, length: u64) -> io::Result<()> {
        self.identity.deepen(self.start.elapsed())?;
        let line = Line { identity: self.identity.clone(), part: self.part, length, checkpoint };
        // The break before it ends any line that a killed run left unfinished.
        let text = format!("\n{}\n", serde_json::to_string(&line)?);
        // While the first line is written over, the last still holds.
        let starts_over = self.bytes > MOST_BYTES.max(4 * text.len() as u64);
        if starts_over {
            self.file.rewind()?;
            self.bytes = 0;
        }
        self.file.write_all(text.as_bytes())?;
        self.bytes += text.len() as u64;
        if starts_over {
            self.file.set_len(self.bytes)?;
        }
        if !self.unfinished.has_checkpoint.swap(true, Ordering::Relaxed) {
            let _ = fs::remove_file(&self.other_part);
        }
        self.last_checkpoint = Instant::now();
        Ok(())
    }

    /// Removes all unfinished work on the output, this run's or an earlier one's.
    pub fn clear(mut self) {
        self.is_cleared = true;
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let Unfinished { part, journal, has_earlier_work, .. } = &*self.unfinished;
        if !self.is_cleared && self.unfinished.is_kept() {
            return;
        }
        self.unfinished.has_checkpoint.store(false, Ordering::Relaxed);
        let _ = fs::remove_file(part);
        if self.is_cleared || !has_earlier_work {
            let _ = fs::remove_file(&self.other_part);
            let _ = fs::remove_file(journal);
        }
    }
}

fn lock(journal: &File, patience: Duration) -> Result<(), TryLockError> {
    let deadline = Instant::now() + patience;
    loop {
        match journal.try_lock() {
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => sleep(patience / 20),
            result => return result,
        }
    }
}

/// The hidden file with this `ending` that belongs to `target`.
fn beside(target: &Path, ending: &str) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let start = &name[..name.floor_char_boundary(LONGEST_NAME)];
    target.with_file_name(format!(".ninefold-{start}.{ending}"))
}

/// The last checkpoint whose rows are in its part. After a power cut, that may not be the last of all.
fn last_line(text: &[u8], parts: &[PathBuf]) -> Option<Line> {
    let mut lines = text
        .rsplit(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Line>(line).ok());
    let has_its_rows = |line: &Line| {
        let part = parts.get(line.part).and_then(|path| fs::symlink_metadata(path).ok());
        part.is_some_and(|part| part.is_file() && part.len() >= line.length)
    };
    lines.find(has_its_rows)
}
