//! Numbers, as fields and conditions spell them.

use std::cmp::Ordering;

use formats::records::{Value, real};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Whole(i128),
    Real(f64),
}

/// The two ways to read a number's text. Only for text such as `1,000` do they differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Readings {
    /// With a decimal comma.
    pub decimal: Number,
    /// With a comma between thousands.
    pub grouped: Number,
}

impl Readings {
    /// For a number that can be read in only one way.
    #[inline(always)]
    pub fn only(number: Number) -> Self {
        Self { decimal: number, grouped: number }
    }

    /// The number that `text` spells. `true` and `false`, in any case, are 1 and 0.
    pub fn of(text: &[u8]) -> Option<Self> {
        // Longer digits are a grid or a hash, which rounding would confuse with its neighbours.
        const LONGEST: usize = 38;
        if text.len() > LONGEST {
            return None;
        }
        let text = str::from_utf8(text).ok()?;
        if let Some(number) = Number::plain(text).or_else(|| Number::truth(text)) {
            return Some(Self::only(number));
        }
        if !text.contains(',') {
            return None;
        }
        match (Number::with_marks(text, '.', ','), Number::with_marks(text, ',', '.')) {
            (Some(decimal), Some(grouped)) => Some(Self { decimal, grouped }),
            (Some(number), None) | (None, Some(number)) => Some(Self::only(number)),
            (None, None) => None,
        }
    }
}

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

    fn plain(text: &str) -> Option<Self> {
        match text.parse() {
            Ok(whole) => Some(Self::Whole(whole)),
            Err(_) => real(text.as_bytes()).map(Self::Real),
        }
    }

    fn truth(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("true") {
            Some(Self::Whole(1))
        } else if text.eq_ignore_ascii_case("false") {
            Some(Self::Whole(0))
        } else {
            None
        }
    }

    /// Reads `text` with `mark` between thousands, if they are marked, and `point` before a fraction.
    fn with_marks(text: &str, mark: char, point: char) -> Option<Self> {
        let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
        if fraction.contains(mark) {
            return None;
        }
        if let Some((first, rest)) = whole.trim_start_matches(['-', '+']).split_once(mark) {
            let are_thousands = (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.split(mark).all(|group| group.len() == 3);
            if !are_thousands {
                return None;
            }
        }
        Self::plain(&text.replace(mark, "").replace(point, "."))
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Whole(whole) => Self::Whole(whole.saturating_neg()),
            Self::Real(real) => Self::Real(-real),
        }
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
    use super::Readings;

    #[test]
    fn commas_are_read_every_way_that_makes_a_number() {
        let read = |text: &str| {
            Readings::of(text.as_bytes()).map(|both| [both.decimal.real(), both.grouped.real()])
        };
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
