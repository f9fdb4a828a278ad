//! Numbers, as fields and conditions spell them.

use std::cmp::Ordering;

use formats::records::{Value, real};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Whole(i128),
    Real(f64),
}

/// A number with a decimal comma, and with a comma between thousands. Only for text such as
/// `1,000` do the two differ.
pub(super) type Readings = [Number; 2];

impl Number {
    /// One of our own values, if it is a number.
    #[inline(always)]
    pub fn of(value: Value<'_>) -> Option<Self> {
        match value {
            Value::Count(count) => Some(Self::Whole(count.into())),
            Value::Real(number) => Some(Self::Real(number)),
            Value::Tenths(tenths) => Some(Self::Real(f64::from(tenths) / 10.0)),
            _ => None,
        }
    }

    /// `true` and `false`, in any case, are 1 and 0.
    pub fn read(text: &[u8]) -> Option<Readings> {
        // Longer digits are a grid or a hash, which rounding would confuse with its neighbours.
        const LONGEST: usize = 38;
        let text = str::from_utf8(text).ok().filter(|text| text.len() <= LONGEST)?;
        let truth = || ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(text));
        if let Some(number) = Self::plain(text).or_else(|| Some(Self::Whole(truth()? as i128))) {
            return Some([number; 2]);
        }
        let (decimal, grouped) = (Self::grouped(text, '.', ','), Self::grouped(text, ',', '.'));
        Some([decimal.or(grouped)?, grouped.or(decimal)?])
    }

    fn plain(text: &str) -> Option<Self> {
        text.parse().ok().map(Self::Whole).or_else(|| real(text.as_bytes()).map(Self::Real))
    }

    /// With `mark` between thousands, if they are marked, and `point` before a fraction.
    fn grouped(text: &str, mark: char, point: char) -> Option<Self> {
        let whole = text.split(point).next()?.trim_start_matches(['-', '+']);
        let is_sound = whole.split_once(mark).is_none_or(|(first, rest)| {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.split(mark).all(|group| group.len() == 3)
        });
        let marks_fraction = text.split_once(point).is_some_and(|(_, rest)| rest.contains(mark));
        let is_number = is_sound && !marks_fraction && text.contains(',');
        is_number.then(|| Self::plain(&text.replace(mark, "").replace(point, ".")))?
    }

    pub fn real(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    #[inline(always)]
    pub fn compare(self, other: Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Some(a.cmp(&b)),
            _ => self.real().partial_cmp(&other.real()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Number;

    #[test]
    fn commas_are_read_every_way_that_makes_a_number() {
        let read = |text: &str| Number::read(text.as_bytes()).map(|both| both.map(Number::real));
        for (text, number) in [
            ("7,5", 7.5),
            ("-0,125", -0.125),
            ("1234,567", 1234.567),
            ("1,000,000", 1e6),
            ("1,000.5", 1000.5),
            ("1.000,5", 1000.5),
            ("1.000", 1.0),
            ("TRUE", 1.0),
        ] {
            assert_eq!(read(text), Some([number; 2]), "{text}");
        }
        assert_eq!(read("1,250"), Some([1.25, 1250.0]));
        for text in ["1,2,3", "1.2.3", "1.000.000", "1,5.0", ",", "a,b"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
