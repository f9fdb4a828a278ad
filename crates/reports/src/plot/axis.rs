//! Logarithmic axes, since guesses and times span powers of ten.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::figures::figure;

/// How to draw one axis.
#[derive(Clone, Copy, Debug)]
pub struct Axis<'a> {
    /// What it measures.
    pub title: &'a str,
    /// Whether its values are counts, which may be 0. It is then linear near 0.
    pub has_zero: bool,
}

/// An axis that has been fitted to its values.
#[derive(Clone)]
pub(super) struct Scale {
    /// What is added to a value before its logarithm is taken: 1 for counts, and otherwise 0.
    offset: f64,
    range: Range<f64>,
}

impl Axis<'_> {
    /// A scale that holds all the values, with a margin at each end.
    pub(super) fn covering(self, values: impl Iterator<Item = f64>) -> Scale {
        let offset = if self.has_zero { 1.0 } else { 0.0 };
        let mut scale = Scale { offset, range: 1.0..10.0 };
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for value in values {
            low = low.min(scale.logarithm(value));
            high = high.max(scale.logarithm(value));
        }
        let has_values = low <= high;
        if has_values {
            let margin = 0.04 + 0.04 * (high - low);
            scale.range = scale.value_at(low - margin)..scale.value_at(high + margin);
        }
        scale
    }
}

impl Scale {
    fn logarithm(&self, value: f64) -> f64 {
        (value + self.offset).max(1e-9).log10()
    }

    fn value_at(&self, logarithm: f64) -> f64 {
        10_f64.powf(logarithm) - self.offset
    }

    /// Where a value lies, from 0 at the start of the axis to 1 at its end.
    pub fn share(&self, value: f64) -> f64 {
        let start = self.logarithm(self.range.start);
        let end = self.logarithm(self.range.end);
        (self.logarithm(value) - start) / (end - start)
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (f64::from(end - start) * self.share(*value)).round() as i32
    }

    /// The values to label. Round ones are tried, the roundest first, and kept if there is room.
    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        const STEPS: [f64; 14] =
            [1.0, 3.0, 2.0, 5.0, 7.0, 1.5, 4.0, 6.0, 8.0, 9.0, 1.2, 2.5, 1.1, 3.5];
        const LEAST_GAP: f64 = 0.09;
        let round =
            STEPS.iter().flat_map(|step| (-9..15).map(move |power| step * 10_f64.powi(power)));
        let mut marks = Vec::new();
        for value in [0.0].into_iter().chain(round).filter(|value| self.range.contains(value)) {
            let is_clear = |&mark: &f64| (self.share(mark) - self.share(value)).abs() > LEAST_GAP;
            let is_fraction_of_count =
                self.offset > 0.0 && value.fract() > 0.0 && self.range.end > 5.0;
            if marks.iter().all(is_clear)
                && !is_fraction_of_count
                && marks.len() < hint.max_num_points()
            {
                marks.push(value);
            }
        }
        marks
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format(value: &f64) -> String {
        figure(*value, 9)
    }
}
