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
    offset: f64,
    range: Range<f64>,
}

impl Axis<'_> {
    pub(super) fn covering(self, values: impl Iterator<Item = f64>) -> Scale {
        let mut scale = Scale { offset: f64::from(u8::from(self.has_zero)), range: 1.0..10.0 };
        let places = values.map(|value| scale.place(value));
        if let Some((low, high)) =
            places.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        {
            let margin = 0.04 + 0.04 * (high - low);
            let [low, high] =
                [low - margin, high + margin].map(|at| 10_f64.powf(at) - scale.offset);
            scale.range = low..high;
        }
        scale
    }
}

impl Scale {
    fn place(&self, value: f64) -> f64 {
        (value + self.offset).max(1e-9).log10()
    }

    /// From 0 at the start of the axis to 1 at its end.
    pub fn share(&self, value: f64) -> f64 {
        let [start, end] = [self.range.start, self.range.end].map(|end| self.place(end));
        (self.place(value) - start) / (end - start)
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (f64::from(end - start) * self.share(*value)).round() as i32
    }

    /// Round values, the roundest first, each as long as there is room for its label.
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
