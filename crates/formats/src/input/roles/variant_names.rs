//! What data sets call the variants of Sudoku.

use model::Variant;

use super::words;

/// Other spellings of the variants that can be applied, without spaces or hyphens.
const SPELLINGS: [(Variant, &str); 7] = [
    (Variant::Diagonal, "diagonal"),
    (Variant::Windoku, "windoku hyper"),
    (Variant::AntiKnight, "knight"),
    (Variant::AntiKing, "antiking kingsmove touchless"),
    (Variant::NonConsecutive, "nonconsecutive"),
    (Variant::DisjointGroups, "disjoint"),
    (Variant::Latin, "latin"),
];
/// Words that begin with one of these name a kind of clue that cannot be applied.
const CLUE_STEMS: &str = "arrow betweenline cage comparison consecutive evenodd extraregion futoshiki \
    greater inequalit kenken killer kropki littlekiller oddeven palindrom quadruple regionsum renban \
    sandwich skyscraper thermo whisper xv";
/// Variants that only a layout file describes.
const OTHER_LAYOUTS: &str = "argyle asterisk centerdot girandola samurai";
const JIGSAW: &str = "jigsaw irregular squiggly";
const CLASSIC: &str = "classic standard normal regular plain vanilla traditional";

/// What a label such as `diagonal+killer` names.
#[derive(Debug, Default)]
pub(super) struct Label {
    pub variants: Vec<Variant>,
    /// A variant that no option applies.
    pub has_foreign: bool,
    pub is_jigsaw: bool,
    pub is_classic: bool,
}

impl Label {
    pub fn read(text: &[u8]) -> Self {
        let mut joined = Vec::new();
        words::of_value(text).for_each(|word| joined.extend(word.to_ascii_lowercase()));
        let joined = String::from_utf8_lossy(&joined).replace("sudoku", "");
        let mentions = |known: &str| known.split_whitespace().any(|word| joined.contains(word));

        let mut variants = Vec::new();
        for (variant, spellings) in SPELLINGS {
            if mentions(spellings) || (variant == Variant::Diagonal && joined == "x") {
                variants.push(variant);
            }
        }
        // "Non-consecutive" has the word of another variant in it.
        let has_clues =
            words::of_value(text).any(is_kind_of_clue) && variants != [Variant::NonConsecutive];
        Self {
            variants,
            has_foreign: has_clues || mentions(OTHER_LAYOUTS),
            is_jigsaw: mentions(JIGSAW),
            is_classic: words::is_among(&joined, CLASSIC),
        }
    }

    /// Whether it names anything but classic Sudoku.
    pub fn names_a_variant(&self) -> bool {
        !self.variants.is_empty() || self.has_foreign || self.is_jigsaw
    }
}

/// Whether `word` is such as `cages` or `thermometer`.
pub(super) fn is_kind_of_clue(word: &[u8]) -> bool {
    let begins_with = |stem: &str| {
        word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem.as_bytes()))
    };
    CLUE_STEMS.split_whitespace().any(begins_with)
}
