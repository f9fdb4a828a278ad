//! A plot of estimates in sequence, each with its interval.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;
use super::frame::{FONT, MARGIN, Plot, Series, WIDTH, Y_LABEL_WIDTH, width_of, with_legend};
use super::style::{marker, stroke};
use crate::markup;

const HEIGHT: u32 = 260;
/// The least room for each label, in pixels.
const STEP: u32 = 22;

/// A figure that was measured.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    /// Its low and high end, if those are known.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        let interval = self.interval.map(|(low, high)| (low * factor, high * factor));
        Self { value: self.value * factor, interval }
    }

    fn ends(self) -> [f64; 2] {
        self.interval.map_or([self.value; 2], <[f64; 2]>::from)
    }
}

/// A column for each label. A line joins the estimates of each series, and a bar shows each interval.
pub fn trend(labels: &[String], series: &[Series<Option<Estimate>>], axis: Axis<'_>) -> Plot {
    let estimates = series.iter().flat_map(|series| series.values.iter().flatten());
    let scale = axis.covering(estimates.flat_map(|estimate| estimate.ends()));
    let width = WIDTH.max(Y_LABEL_WIDTH + STEP * labels.len() as u32);
    let label_height = 16 + width_of(labels.iter());
    // The columns are at the odd numbers, which leaves a margin at both ends.
    let place = |index: usize| 2 * index as i32 + 1;

    with_legend(series, width, HEIGHT + label_height, |canvas| {
        let places = Vec::from_iter((0..labels.len()).map(place));
        let mut chart = ChartBuilder::on(canvas)
            .margin(MARGIN)
            .x_label_area_size(label_height)
            .y_label_area_size(Y_LABEL_WIDTH)
            .build_cartesian_2d(
                (0..2 * labels.len() as i32).with_key_points(places),
                scale.clone(),
            )?;
        chart
            .configure_mesh()
            .y_desc(axis.title)
            .x_label_formatter(&|_| String::new())
            .label_style(FONT)
            .disable_x_mesh()
            .max_light_lines(0)
            .draw()?;
        // The mesh would centre upright labels on the axis, so they are drawn here.
        let upright = TextStyle::from(FONT.into_font().transform(FontTransform::Rotate90))
            .pos(Pos::new(HPos::Left, VPos::Center));
        let bottom = chart.y_range().start;
        chart.draw_series(labels.iter().enumerate().map(|(index, label)| {
            EmptyElement::at((place(index), bottom))
                + Text::new(markup::plain(label), (0, 10), upright.clone())
        }))?;
        for (index, Series { values, .. }) in series.iter().enumerate() {
            let known =
                || values.iter().enumerate().filter_map(|(at, own)| Some((place(at), (*own)?)));
            let points = || known().map(|(x, estimate)| (x, estimate.value));
            let bar = |(x, estimate): (i32, Estimate)| estimate.ends().map(|end| (x, end));
            let line = Vec::from_iter(points());
            let paths = known().map(|own| bar(own).to_vec()).chain([line]);
            chart.draw_series(paths.map(|path| PathElement::new(path, stroke(index))))?;
            chart.draw_series(points().map(|point| marker(index, point)))?;
        }
        Ok(())
    })
}
