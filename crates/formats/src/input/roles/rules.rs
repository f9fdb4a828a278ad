//! Fields that hold rules beyond those in force.

use model::{Boxes, Geometry, Layout, Variant};

use super::variant_names::{Label, is_kind_of_clue};
use super::words::{self, is_among};
use crate::records::{Conflict, real};

/// A longer text is prose, in which a variant may be named only to rule it out.
const LONGEST_LABEL: usize = 48;

/// What a field's name says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum RuleField {
    /// `cages`, `thermos`: clues of a kind that cannot be applied.
    Clues,
    /// `sums`, `areas`: such clues if the value is a list or a code, and else anything.
    MaybeClues,
    /// `variant`, `rules`: the name of a variant, or its rules in words or as data.
    Rules,
    /// `type`, `category`: the name of a variant, or of anything else.
    Kind,
    /// `anti_knight`: whether this variant applies.
    Flag(Variant),
    /// `box`: the height and width of a box.
    Box,
    BoxHeight,
    BoxWidth,
    /// `description`, `prompt`: words that may be about rules.
    Remark,
}

impl RuleField {
    /// What a field of this name holds, if that could be a rule.
    pub fn named(name: &str) -> Option<Self> {
        let all = words::of_name(name);
        let own = words::of_name(words::last_part(name));
        // These words are about how the clues lie, or about the file.
        if all.iter().any(|word| word.starts_with("symmetr") || is_among(word, "pattern schema")) {
            return None;
        }
        let has = |known: &str| all.iter().any(|word| is_among(word, known));
        let is_filler = |word: &&String| is_among(word, "is has use sudoku puzzle game grid board");
        let own = Vec::from_iter(own.iter().filter(|word| !is_filler(word)).map(String::as_str));

        if let Some(field) = Self::of_box(&own).or_else(|| Self::flag(&own)) {
            Some(field)
        } else if all.iter().any(|word| is_kind_of_clue(word.as_bytes())) {
            Some(Self::Clues)
        } else if has("variant variants variation rule rules ruleset constraint constraints") {
            Some(Self::Rules)
        } else if has("area areas sum sums dots even odd parity") {
            Some(Self::MaybeClues)
        } else {
            match own[..] {
                ["type" | "kind" | "mode" | "category" | "genre" | "style"] => Some(Self::Kind),
                [word]
                    if is_among(
                        word,
                        "comment description instruction instructions note notes prompt title",
                    ) =>
                {
                    Some(Self::Remark)
                }
                _ => None,
            }
        }
    }

    fn of_box(words: &[&str]) -> Option<Self> {
        let ["box" | "boxes" | "block" | "subgrid", rest @ ..] = words else { return None };
        match rest {
            [] | ["size" | "shape" | "dims" | "dimensions"] => Some(Self::Box),
            ["height" | "h" | "rows"] => Some(Self::BoxHeight),
            ["width" | "w" | "cols" | "columns"] => Some(Self::BoxWidth),
            _ => None,
        }
    }

    fn flag(words: &[&str]) -> Option<Self> {
        let joined = words.concat();
        let is_named = |variant: &Variant| variant.name().replace('-', "") == joined;
        Variant::ALL.iter().copied().find(is_named).map(Self::Flag)
    }

    /// Whether no symmetry of the puzzle changes such a value, though it may be a list of numbers.
    pub fn is_invariant(self) -> bool {
        self == Self::Box
    }

    /// How `value` conflicts with the rules of `layout`, if it does.
    pub fn conflict(self, value: &[u8], layout: &Layout) -> Option<Conflict> {
        let value = value.trim_ascii();
        if is_empty(value) {
            return None;
        }
        match self {
            Self::Clues if is_no(value) => None,
            Self::Clues if is_data(value, layout) || is_yes(value) => Some(Conflict::Clues),
            Self::MaybeClues | Self::Rules if is_data(value, layout) => Some(Conflict::Clues),
            Self::Clues => Some(Conflict::Possible),
            Self::MaybeClues => None,
            Self::Rules if is_no(value) => None,
            Self::Rules => rules_conflict(value, layout),
            Self::Kind => kind_conflict(value, layout),
            Self::Flag(variant) => flag_conflict(variant, value, layout.geometry()?),
            Self::Box | Self::BoxHeight | Self::BoxWidth => self.box_conflict(value, layout),
            Self::Remark => Label::read(value).names_a_variant().then_some(Conflict::Possible),
        }
    }

    fn box_conflict(self, value: &[u8], layout: &Layout) -> Option<Conflict> {
        let side = layout.values();
        let digits = value.split(|byte| !byte.is_ascii_digit());
        let numbers =
            Vec::from_iter(digits.filter_map(words::whole_number).filter(|&number| number > 0));
        let (height, width) = match (self, &numbers[..]) {
            (Self::Box, &[height, width]) => (height, width),
            (Self::BoxHeight, &[height]) => (height, side / height),
            (Self::BoxWidth, &[width]) => (side / width, width),
            _ => return None,
        };
        let is_a_box = height.checked_mul(width) == Some(side) && height.min(width) > 1;
        if is_a_box && layout.box_shape()? != (height, width) {
            return Some(Conflict::Box { height, width });
        }
        None
    }
}

/// Whether `value` has nothing in it, as `[]`, `null` and a map of zeros have not.
fn is_empty(value: &[u8]) -> bool {
    let is_blank =
        |word: &[u8]| is_among(word, "null none nan") || word.iter().all(|&byte| byte == b'0');
    // A lone 0 is a flag that is off.
    value != b"0"
        && !value.iter().any(|byte| b"<>".contains(byte))
        && words::of_value(value).all(is_blank)
}

fn is_yes(value: &[u8]) -> bool {
    is_among(value, "true yes y 1")
}

fn is_no(value: &[u8]) -> bool {
    is_among(value, "false no n 0 n/a na")
}

/// Whether `value` is a list of numbers or a code, and neither words nor one plain number.
fn is_data(value: &[u8], layout: &Layout) -> bool {
    /// A date or an id has up to so many digits.
    const MOST_PLAIN_DIGITS: usize = 8;
    let digits = value.iter().filter(|byte| byte.is_ascii_digit()).count();
    let letters = value.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let has_a_mark_for_each_cell = value.len() >= layout.cells() && !value.contains(&b' ');
    let is_list = matches!(value, [b'[' | b'{' | b'(', ..]) && digits > 0;
    let is_code = digits > MOST_PLAIN_DIGITS && digits >= letters && real(value).is_none();
    is_list || is_code || (has_a_mark_for_each_cell && !value.starts_with(b"["))
}

fn rules_conflict(value: &[u8], layout: &Layout) -> Option<Conflict> {
    let label = Label::read(value);
    if value.len() > LONGEST_LABEL || !(label.is_classic || label.names_a_variant()) {
        return Some(Conflict::Possible);
    }
    label_conflict(&label, layout)
}

fn kind_conflict(value: &[u8], layout: &Layout) -> Option<Conflict> {
    if value.len() > LONGEST_LABEL {
        return None;
    }
    let mut label = Label::read(value);
    // Here "normal" is as likely to be a difficulty.
    label.is_classic &= words::of_value(value).any(|word| is_among(word, "classic"));
    label_conflict(&label, layout)
}

fn label_conflict(label: &Label, layout: &Layout) -> Option<Conflict> {
    // A layout file does not say which variant it is.
    let Some(square) = layout.geometry() else {
        return label.names_a_variant().then_some(Conflict::Possible);
    };
    let is_jigsaw = matches!(square.boxes, Boxes::Regions(_));
    if label.has_foreign || (label.is_jigsaw && !is_jigsaw) {
        return Some(Conflict::Clues);
    }
    if let Some(&lacking) = label.variants.iter().find(|&&variant| !applies(variant, square)) {
        return Some(Conflict::Variant(lacking));
    }
    (label.is_classic && (is_jigsaw || !square.variants.is_empty())).then_some(Conflict::FewerRules)
}

fn applies(variant: Variant, square: &Geometry) -> bool {
    match variant {
        Variant::Latin => square.boxes == Boxes::None,
        _ => square.variants.contains(&variant),
    }
}

fn flag_conflict(variant: Variant, value: &[u8], square: &Geometry) -> Option<Conflict> {
    match applies(variant, square) {
        false if is_yes(value) => Some(Conflict::Variant(variant)),
        true if is_no(value) => Some(Conflict::FewerRules),
        _ => None,
    }
}
