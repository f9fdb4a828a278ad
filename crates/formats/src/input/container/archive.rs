//! Zip archives: one file of any format, or NumPy's `.npz`.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use zip::{CompressionMethod, ZipArchive};

use super::streams::{self, Stream, counted, refusal};
use crate::files::Slice;

/// What an archive that can be read holds.
pub(super) enum Archive {
    OneFile(Entry),
    /// Each NumPy array with its name.
    Arrays(Vec<(String, Slice)>),
}

/// A file in a zip archive. The `zip` crate's own readers borrow the archive, so cannot be kept.
pub(super) struct Entry {
    name: String,
    /// As it is stored.
    data: Slice,
    is_deflated: bool,
    checksum: u32,
}

pub(super) fn open(file: &Slice) -> io::Result<Archive> {
    let mut entries = entries(file)?;
    if !entries.is_empty() && entries.iter().all(|entry| entry.name.ends_with(".npy")) {
        let arrays = entries.into_iter().map(Entry::into_array).collect::<io::Result<_>>()?;
        return Ok(Archive::Arrays(arrays));
    }
    if entries.len() == 1 {
        return Ok(Archive::OneFile(entries.remove(0)));
    }
    if entries.iter().any(|entry| entry.name.starts_with("xl/")) {
        return Err(refusal("an .xlsx workbook; save it as CSV"));
    }
    Err(refusal(&format!("a zip archive of {} files, not one; unpack it first", entries.len())))
}

/// The files of an archive, without those that macOS adds.
fn entries(file: &Slice) -> io::Result<Vec<Entry>> {
    let corrupt = |error| io::Error::other(format!("the zip data is cut or corrupt: {error}"));
    let mut archive = ZipArchive::new(file.clone()).map_err(corrupt)?;
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(corrupt)?;
        let name = entry.name().map_err(corrupt)?.into_owned();
        if entry.is_dir() || name.starts_with("__MACOSX/") || name.ends_with(".DS_Store") {
            continue;
        }
        let is_deflated = entry.compression() == CompressionMethod::DEFLATE;
        let is_stored = entry.compression() == CompressionMethod::STORE;
        if entry.encrypted() || !(is_deflated || is_stored) {
            return Err(refusal(
                "a zip archive that is encrypted, or not deflated; unpack it first",
            ));
        }
        let data = file.part(entry.data_start().unwrap_or(0), entry.compressed_size())?;
        entries.push(Entry { name, data, is_deflated, checksum: entry.crc32() });
    }
    Ok(entries)
}

impl Entry {
    /// Its content. The stored bytes are added to `count` as they are read.
    pub fn into_counted_stream(self, count: &Arc<AtomicU64>) -> Stream {
        self.unpack(counted(Box::new(self.data.clone()), count))
    }

    /// Its content, from a stream of its `stored` bytes.
    fn unpack(&self, stored: Stream) -> Stream {
        let content = if self.is_deflated { streams::inflate(stored) } else { stored };
        streams::zip_checked(content, self.checksum)
    }

    /// The name of the array, and its bytes.
    fn into_array(self) -> io::Result<(String, Slice)> {
        let name = self.name.trim_end_matches(".npy").to_owned();
        let mut content = self.unpack(Box::new(self.data.clone()));
        if self.is_deflated {
            return Ok((name, Slice::spool(content)?));
        }
        // It can be used where it lies, and is read through only for its checksum.
        io::copy(&mut content, &mut io::sink())?;
        Ok((name, self.data))
    }
}
