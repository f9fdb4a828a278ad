//! Layouts as TOML. `docs/shapes.md` describes the format.

use std::ops::Range;
use std::path::Path;

use model::{Error, Layout, LayoutBuilder, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::MOST_MEBIBYTES;
use crate::input::{read_text, text};

const VERSION: i64 = 1;

/// Read first, so that a later format is named as such rather than faulted for its new keys.
#[derive(Deserialize)]
struct Versioned {
    version: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct LayoutFile {
    #[serde(rename = "version")]
    _version: i64,
    values: Spanned<usize>,
    cells: Spanned<Vec<String>>,
    #[serde(default)]
    all_different: Vec<Spanned<Vec<String>>>,
    #[serde(default)]
    different: Vec<Spanned<Vec<String>>>,
    #[serde(default)]
    not_consecutive: Vec<Spanned<Vec<String>>>,
}

/// Reads a layout from a TOML file.
///
/// # Errors
/// If the file cannot be read or has a mistake, which is named with its line.
pub fn load_layout(path: impl AsRef<Path>) -> Result<Layout> {
    let name = path.as_ref().to_string_lossy();
    let document = Document { name: &name, toml: &read_text(path.as_ref(), MOST_MEBIBYTES)? };
    document.check_version()?;
    document.build(&document.parse()?)
}

/// The text of a layout file, for placing its mistakes.
struct Document<'a> {
    name: &'a str,
    toml: &'a str,
}

impl Document<'_> {
    fn error_at(&self, span: Range<usize>, cause: &str) -> Error {
        let before = &self.toml.as_bytes()[..span.start.min(self.toml.len())];
        Error::at_line(self.name, 1 + text::count_breaks(before), cause)
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(self.toml)
            .map_err(|error| self.error_at(error.span().unwrap_or(0..0), error.message()))
    }

    fn check_version(&self) -> Result<()> {
        let Versioned { version } = self.parse()?;
        if *version.get_ref() != VERSION {
            let cause = format!("layout version {version}; this release reads version {VERSION}");
            return Err(self.error_at(version.span(), &cause));
        }
        Ok(())
    }

    fn build(&self, file: &LayoutFile) -> Result<Layout> {
        let values = *file.values.get_ref();
        // With one sound cell, any mistake is in the number of values.
        self.check(&Layout::builder(values, ["any"]), file.values.span())?;
        let mut builder = Layout::builder(values, file.cells.get_ref());
        self.check(&builder, file.cells.span())?;
        for group in &file.all_different {
            builder = builder.all_different(group.get_ref());
            self.check(&builder, group.span())?;
        }
        for pair in &file.different {
            let (a, b) = self.cells_of(pair)?;
            builder = builder.different(a, b);
            self.check(&builder, pair.span())?;
        }
        for pair in &file.not_consecutive {
            let (a, b) = self.cells_of(pair)?;
            builder = builder.not_consecutive(a, b);
            self.check(&builder, pair.span())?;
        }
        builder.build()
    }

    /// Blames any mistake in `builder` on what it was last given, which is written at `span`.
    fn check(&self, builder: &LayoutBuilder, span: Range<usize>) -> Result<()> {
        match builder.mistake() {
            Some(cause) => Err(self.error_at(span, cause)),
            None => Ok(()),
        }
    }

    fn cells_of<'a>(&self, pair: &'a Spanned<Vec<String>>) -> Result<(&'a str, &'a str)> {
        match &pair.get_ref()[..] {
            [a, b] => Ok((a, b)),
            cells => Err(self.error_at(pair.span(), &format!("{cells:?} is not a pair of cells"))),
        }
    }
}
