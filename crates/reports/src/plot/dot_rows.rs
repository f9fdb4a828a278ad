//! A plot with labelled rows, and markers along each.

use plotters::prelude::*;

use super::axis::Axis;
use super::frame::{
    FONT, MARGIN, Plot, Series, WIDTH, X_LABEL_HEIGHT, Y_LABEL_WIDTH, width_of, with_legend,
};
use super::style::marker;
use crate::markup;

/// Within a row each series has a line of its own, so that no marker hides another.
const LINE_SPACING: i32 = 10;
/// The room above a row's first line, and below its last.
const ROW_PADDING: i32 = 8;

/// A row for each label, with a marker for each series that has a value there.
pub fn dot_rows(labels: &[String], series: &[Series<Option<f64>>], axis: Axis<'_>) -> Plot {
    let values = series.iter().flat_map(|series| series.values.iter().flatten().copied());
    let x_scale = axis.covering(values);
    let rows = labels.len().max(1) as i32;
    let row_height = 2 * ROW_PADDING + LINE_SPACING * series.len() as i32;
    // The y axis is in pixels, with 0 at the top and negative values below.
    let top_of = |row: i32| -row * row_height;
    let label_at = |y: &i32| match labels.get((-y / row_height) as usize) {
        Some(label) => markup::plain(label),
        None => String::new(),
    };
    let label_width = 24 + width_of(labels.iter());
    let width = WIDTH - Y_LABEL_WIDTH + label_width;
    let height = 2 * MARGIN + X_LABEL_HEIGHT + (rows * row_height) as u32;

    with_legend(series, width, height, |canvas| {
        let middles = Vec::from_iter((0..rows).map(|row| top_of(row) - row_height / 2));
        let mut chart = ChartBuilder::on(canvas)
            .margin(MARGIN)
            .x_label_area_size(X_LABEL_HEIGHT)
            .y_label_area_size(label_width)
            .build_cartesian_2d(x_scale.clone(), (top_of(rows)..0).with_key_points(middles))?;
        chart
            .configure_mesh()
            .x_desc(axis.title)
            .y_label_formatter(&label_at)
            .disable_y_mesh()
            .label_style(FONT)
            .max_light_lines(0)
            .draw()?;

        let x_range = x_scale.range();
        let shaded_rows = (1..rows).step_by(2).map(|row| {
            let corners = [(x_range.start, top_of(row)), (x_range.end, top_of(row + 1))];
            Rectangle::new(corners, BLACK.mix(0.05).filled())
        });
        chart.draw_series(shaded_rows)?;

        for (index, Series { values, .. }) in series.iter().enumerate() {
            let below_top = ROW_PADDING + LINE_SPACING * index as i32 + LINE_SPACING / 2;
            let markers = (0..)
                .zip(values)
                .filter_map(|(row, &value)| Some(marker(index, (value?, top_of(row) - below_top))));
            chart.draw_series(markers)?;
        }
        Ok(())
    })
}
