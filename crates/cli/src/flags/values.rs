//! Values that flags of several commands take.

use std::fmt::Display;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use formats::sink::OutputFormat;

/// Parses one of the library's named values, and lists them in help and completions.
pub fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + FromStr<Err = model::Error> + Send + Sync,
{
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(|text| text.parse())
}

/// What is written for a blank cell.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Blank {
    #[value(name = ".")]
    Dot,
    #[value(name = "0")]
    Zero,
}

/// Parses `--format` for a command that has only some of the formats.
pub fn format_among(
    is_offered: fn(OutputFormat) -> bool,
) -> impl TypedValueParser<Value = OutputFormat> {
    let offered = OutputFormat::ALL.iter().filter(|&&format| is_offered(format));
    PossibleValuesParser::new(offered.map(|format| format.name())).try_map(|name| name.parse())
}
