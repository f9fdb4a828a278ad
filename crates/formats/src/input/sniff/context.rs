//! What readings of a head are made from.

use model::Result;

use super::size::Sizer;
use crate::input::frame::Window;
use crate::input::options::{InputFormat, ReadOptions};
use crate::input::shape::IsUnique;

/// The options, checked once for all the heads that are tried.
pub(in crate::input) struct Sniffer<'a> {
    options: &'a ReadOptions,
    sizer: Sizer<'a>,
}

/// Whether the text is still in the encoding that it was stored in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Encoding {
    AsStored,
    ConvertedToUtf8,
}

#[derive(Clone, Copy)]
pub(in crate::input) struct Context<'a> {
    /// The start of the text, after any byte order mark. A Parquet or NumPy file has none.
    pub head: Window<'a>,
    pub encoding: Encoding,
    pub options: &'a ReadOptions,
    pub(super) sizer: &'a Sizer<'a>,
}

impl<'a> Sniffer<'a> {
    pub fn new(options: &'a ReadOptions, is_unique: IsUnique) -> Result<Self> {
        Ok(Self { options, sizer: Sizer::new(options, is_unique)? })
    }

    pub fn context<'b>(&'b self, head: Window<'b>, encoding: Encoding) -> Context<'b> {
        Context { head, encoding, options: self.options, sizer: &self.sizer }
    }

    pub(super) fn context_without_text(&self) -> Context<'_> {
        self.context(Window::default(), Encoding::AsStored)
    }
}

impl Context<'_> {
    /// Whether to try `format`: the user asked for it, or asked for none and it `is_likely`.
    pub fn should_try(&self, format: InputFormat, is_likely: bool) -> bool {
        self.options.format.map_or(is_likely, |given| given == format)
    }

    /// Whether lines are records even if none holds a puzzle.
    pub fn is_forced(&self) -> bool {
        self.options.format.is_some() || self.options.line_buffered
    }

    /// Whether what stands above the data is read as records too, as `strict` asks.
    pub fn reads_titles(&self) -> bool {
        self.options.strict && !self.head.text.starts_with(b"sep=")
    }

    /// How many cells a puzzle has, if the options settle that.
    pub fn given_cells(&self) -> Option<usize> {
        self.sizer.given.map(|(cells, _)| cells)
    }
}
