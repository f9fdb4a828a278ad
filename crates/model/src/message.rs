//! Messages that name settings.
//!
//! One setting is a field in Rust, a flag of the program, and a keyword argument in Python. So a
//! message keeps its settings apart from its words, and whoever shows it spells them.

use std::fmt;

/// An option that a message may advise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Answers,
    BoxShape,
    Columns,
    Encoding,
    IgnoreColumn,
    InputFormat,
    Keep,
    Limit,
    PuzzleColumn,
    Regions,
    Shuffles,
    SolutionColumn,
    Variant,
}

impl Setting {
    /// This setting with a value, as in `--variant latin`.
    pub fn set_to(self, value: impl ToString) -> Message {
        Message(vec![Part::Setting(self, Some(value.to_string()))])
    }

    /// The field that sets it in Rust.
    pub fn field(self) -> &'static str {
        match self {
            Self::Answers => "answers",
            Self::BoxShape => "box_shape",
            Self::Columns => "columns",
            Self::Encoding => "encoding",
            Self::IgnoreColumn => "ignore_columns",
            Self::InputFormat => "format",
            Self::Keep => "keep",
            Self::Limit => "limit",
            Self::PuzzleColumn => "puzzle_column",
            Self::Regions => "layout",
            Self::Shuffles => "shuffles",
            Self::SolutionColumn => "solution_column",
            Self::Variant => "variants",
        }
    }
}

/// The text of an error or a warning. It displays with its settings as Rust's fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Words(String),
    /// With the value to give it, if one is advised.
    Setting(Setting, Option<String>),
}

impl Message {
    /// A message that begins with words or with a [`Setting`].
    pub fn new(start: impl Into<Self>) -> Self {
        start.into()
    }

    /// This message, and then `more`.
    #[must_use]
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// The text, with each setting and any value of it as `spell` writes them.
    pub fn spelt(&self, spell: fn(Setting, Option<&str>) -> String) -> String {
        let mut text = String::new();
        for part in &self.0 {
            match part {
                Part::Words(words) => text += words,
                Part::Setting(setting, value) => text += &spell(*setting, value.as_deref()),
            }
        }
        text
    }
}

impl From<String> for Message {
    fn from(words: String) -> Self {
        Self(vec![Part::Words(words)])
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Self {
        words.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting, None)])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(|setting, value| match value {
            Some(value) => format!("`{}` {value}", setting.field()),
            None => format!("`{}`", setting.field()),
        }))
    }
}

impl std::error::Error for Message {}
