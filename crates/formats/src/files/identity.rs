//! What makes a later run the same as an interrupted one: its options, its inputs and its build.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Files are summed once a run has lasted a second for each so many of their bytes. That then takes
/// about a hundredth of its time.
const BYTES_PER_SECOND: f64 = 50e6;

/// All that decides the rows of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Identity {
    /// How the run was started, to show to a user.
    command: String,
    /// The options that change the rows, in any form that is equal for equal options.
    options: String,
    /// The program, and then the inputs.
    files: Vec<Watched>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Watched {
    #[serde(skip)]
    path: PathBuf,
    length: u64,
    /// When it last changed, by the file system.
    stamp: String,
    /// The CRC-32 of its content, which holds even if the file is copied or touched.
    sum: Option<u32>,
}

impl Identity {
    /// `program` is the file with the running code, and `inputs` must be regular files.
    pub fn new(
        command: String,
        options: String,
        program: &Path,
        inputs: &[&Path],
    ) -> io::Result<Self> {
        let files = [program].into_iter().chain(inputs.iter().copied()).map(Watched::of);
        Ok(Self { command, options, files: files.collect::<io::Result<_>>()? })
    }

    /// Sums the files, if a run that has lasted this long can afford that.
    pub(super) fn deepen(&mut self, elapsed: Duration) -> io::Result<()> {
        let bytes: u64 = self.files.iter().map(|file| file.length).sum();
        if elapsed.as_secs_f64() * BYTES_PER_SECOND >= bytes as f64 {
            for file in self.files.iter_mut().filter(|file| file.sum.is_none()) {
                file.sum = Some(file.read_sum()?);
            }
        }
        Ok(())
    }

    /// What sets this run apart from an `earlier` one, if anything.
    pub(super) fn difference(&mut self, earlier: &Self) -> io::Result<Option<String>> {
        for (index, (file, before)) in self.files.iter_mut().zip(&earlier.files).enumerate() {
            if index > 0 && self.options != earlier.options {
                break;
            }
            if !file.is_same(before)? {
                return Ok(Some(match index {
                    0 => "it was begun by another build of ninefold".into(),
                    _ => {
                        format!("the input {} has changed since it was begun", file.path.display())
                    }
                }));
            }
            file.sum = before.sum;
        }
        if self.options != earlier.options {
            return Ok(Some(format!(
                "it was begun with other inputs or options, as `{}`",
                earlier.command
            )));
        }
        Ok(None)
    }
}

impl Watched {
    fn of(path: &Path) -> io::Result<Self> {
        let metadata = fs::metadata(path)?;
        let stamp = format!("{:?}", metadata.modified()?);
        // A program can set the time of modification back, but not this one.
        #[cfg(unix)]
        let stamp = {
            use std::os::unix::fs::MetadataExt;
            format!("{stamp} {}.{}", metadata.ctime(), metadata.ctime_nsec())
        };
        Ok(Self { path: path.to_owned(), length: metadata.len(), stamp, sum: None })
    }

    fn is_same(&self, before: &Self) -> io::Result<bool> {
        if self.length != before.length {
            return Ok(false);
        }
        Ok(self.stamp == before.stamp
            || (before.sum.is_some() && before.sum == Some(self.read_sum()?)))
    }

    fn read_sum(&self) -> io::Result<u32> {
        let mut reader = BufReader::with_capacity(1 << 17, File::open(&self.path)?);
        let mut sum = flate2::Crc::new();
        while let block @ [_, ..] = reader.fill_buf()? {
            sum.update(block);
            let length = block.len();
            reader.consume(length);
        }
        Ok(sum.sum())
    }
}
