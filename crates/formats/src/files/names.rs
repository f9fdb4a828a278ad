//! What the name of an output promises about its content.

use std::path::Path;

use model::{Error, Result};

use super::compression::is_compressed;

/// The extensions that name a format. Any other, such as `txt` or `out`, promises nothing.
const FORMATS: &str = "accdb arrow avro bmp bson cbor csv db dbf doc docx dta duckdb eps epub feather fst gif \
    h5 hdf hdf5 htm html ipc ipynb joblib jpeg jpg json jsonl lance mat md mdb msgpack nc ndjson npy npz ods odt \
    onnx orc parquet pb pdf pickle pkl png pq ps pt pth rda rdata rds rtf safetensors sas7bdat sav sql sqlite \
    sqlite3 svg tex tfrecord tfrecords tif tiff toml tsv webp xhtml xls xlsm xlsx xml yaml yml zarr";
const ARCHIVES: &str = "7z br bz2 lz lz4 lzma rar tar tgz xz zip";

/// The extension that says what a file holds: `csv` for `stats.CSV.gz`.
pub fn extension(path: &Path) -> Option<String> {
    let name = if is_compressed(path) { Path::new(path.file_stem()?) } else { path };
    Some(name.extension()?.to_str()?.to_ascii_lowercase())
}

/// Whether the [`extension`] of `path` is one of these.
pub fn is_named(path: &Path, extensions: &[&str]) -> bool {
    extension(path).is_some_and(|extension| extensions.contains(&&*extension))
}

/// Refuses a name that promises a format, unless it has one of the `fitting` extensions.
pub fn check_name(path: &Path, fitting: &[&str]) -> Result<()> {
    let extension = extension(path).unwrap_or_default();
    if fitting.contains(&&*extension) || !FORMATS.split(' ').any(|known| known == extension) {
        return Ok(());
    }
    let advice = match fitting {
        [] => ".txt".to_owned(),
        [only] => format!(".{only}"),
        [others @ .., last] => format!(".{} or .{last}", others.join(", .")),
    };
    Err(Error::invalid(format!(
        "{}: .{extension} files cannot be written here; name it {advice}",
        path.display()
    )))
}

/// Refuses a name that asks for a compression or an archive that we cannot write.
pub(super) fn check_compression(path: &Path) -> Result<()> {
    let extension = extension(path).unwrap_or_default();
    if ARCHIVES.split(' ').any(|known| known == extension) {
        return Err(Error::invalid(format!(
            "{}: .{extension} files cannot be written; to compress, end the name in .gz or .zst",
            path.display()
        )));
    }
    Ok(())
}
