//! The words of a field's name, and of its value.

/// The words of `name` in lower case: `isAntiKnight` and `is_anti_knight` have the same three.
pub(super) fn of_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for character in name.chars() {
        if character.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphabetic() { character.to_ascii_lowercase() } else { ' ' });
        previous = character;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Of a nested name such as `meta.variant`, the member's own.
pub(super) fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// The runs of ASCII letters and digits in `value`.
pub(super) fn of_value(value: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    value.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `word` is one of the `known` ones, which have spaces between them.
pub(super) fn is_among(word: impl AsRef<[u8]>, known: &str) -> bool {
    known.split(' ').any(|known| known.as_bytes().eq_ignore_ascii_case(word.as_ref()))
}

/// The number that `word` is, if it is plain digits.
pub(super) fn whole_number(word: &[u8]) -> Option<usize> {
    if !word.iter().all(u8::is_ascii_digit) {
        return None;
    }
    str::from_utf8(word).ok()?.parse().ok()
}
