//! How a file draws its grids.

use crate::input::text;

#[derive(Clone)]
pub(in crate::input) struct Style {
    pub side: usize,
    /// Whether letters can be cells.
    pub letters: bool,
    /// Whether `---------` or `,,,,,,,,` is a row of blanks rather than a rule.
    pub blank_rows: bool,
    pub margins: Margins,
    /// The line that labels the columns.
    pub labels: Option<Vec<u8>>,
    /// Whether a title, a rule or an empty line stands between grids.
    pub is_set_apart: bool,
}

/// What a row has beside its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) struct Margins {
    /// A label before them.
    pub before: bool,
    /// A label or a last comma after them.
    pub after: bool,
}

impl Margins {
    pub const NONE: Self = Self { before: false, after: false };
    /// Plainest first.
    pub const ALL: [Self; 4] = [
        Self::NONE,
        Self { before: true, after: false },
        Self { before: false, after: true },
        Self { before: true, after: true },
    ];

    pub fn count(self) -> usize {
        usize::from(self.before) + usize::from(self.after)
    }
}

impl Style {
    pub fn plain(side: usize) -> Self {
        Self {
            side,
            letters: side > 9,
            blank_rows: true,
            margins: Margins::NONE,
            labels: None,
            is_set_apart: false,
        }
    }

    /// The cells of a row with its margins.
    pub fn width(&self) -> usize {
        self.side + self.margins.count()
    }

    /// Whether a line of `count` cells is as long as a row, with or without its margins.
    pub fn fits(&self, count: usize) -> bool {
        count == self.side || count == self.width()
    }

    /// How it differs from the plain style, in words.
    pub fn details(&self) -> Option<String> {
        let mut details = Vec::new();
        if let Some(line) = &self.labels {
            details.push(format!("labels {:?}", text::decode(line)));
        }
        if self.margins.before {
            details.push("a label before each row".into());
        }
        if self.margins.after {
            details.push("a field after each row".into());
        }
        if !self.blank_rows {
            details.push("rules as long as a row".into());
        }
        if details.is_empty() { None } else { Some(details.join(", ")) }
    }
}
