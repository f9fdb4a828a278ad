//! Layouts as TOML. `docs/shapes.md` describes the format.

use std::ops::Range;
use std::path::Path;

use model::{Error, Layout, LayoutBuilder, Result};
use serde::Deserialize;
use toml::Spanned;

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
    from_toml(&name, &read_text(path.as_ref())?)
}

fn from_toml(name: &str, toml: &str) -> Result<Layout> {
    let at = |span: Range<usize>, cause: &str| {
        Error::at_line(
            name,
            1 + text::count_breaks(&toml.as_bytes()[..span.start.min(toml.len())]),
            cause,
        )
    };
    let malformed = |error: toml::de::Error| at(error.span().unwrap_or(0..0), error.message());
    let Versioned { version } = toml::from_str(toml).map_err(malformed)?;
    if *version.get_ref() != VERSION {
        return Err(at(
            version.span(),
            &format!("layout version {version}; this release reads version {VERSION}"),
        ));
    }
    let file: LayoutFile = toml::from_str(toml).map_err(malformed)?;

    let checked = |builder: LayoutBuilder, span: Range<usize>| match builder.mistake() {
        Some(cause) => Err(at(span, cause)),
        None => Ok(builder),
    };
    let values = *file.values.get_ref();
    // With one sound cell, any mistake is in the number of values.
    let _ = checked(Layout::builder(values, ["any"]), file.values.span())?;
    let mut builder = checked(Layout::builder(values, file.cells.get_ref()), file.cells.span())?;
    for group in &file.all_different {
        builder = checked(builder.all_different(group.get_ref()), group.span())?;
    }
    type AddPair = fn(LayoutBuilder, &str, &str) -> LayoutBuilder;
    let kinds: [(_, AddPair); 2] = [
        (&file.different, LayoutBuilder::different),
        (&file.not_consecutive, LayoutBuilder::not_consecutive),
    ];
    for (pairs, add) in kinds {
        for pair in pairs {
            let [a, b] = &pair.get_ref()[..] else {
                return Err(at(
                    pair.span(),
                    &format!("{:?} is not a pair of cells", pair.get_ref()),
                ));
            };
            builder = checked(add(builder, a, b), pair.span())?;
        }
    }
    builder.build()
}
