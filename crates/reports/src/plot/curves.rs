//! A plot of lines through points.

use plotters::prelude::*;

use super::axis::{Axis, Scale};
use super::frame::{FONT, MARGIN, Plot, Series, WIDTH, X_LABEL_HEIGHT, Y_LABEL_WIDTH, with_legend};
use super::style::{marker, stroke};

const HEIGHT: u32 = 400;
const MARKERS_ON_CURVE: usize = 4;

type Point = (f64, f64);

/// A line through each series, or a marker for a series of one point.
pub fn curves(series: &[Series<Point>], x_axis: Axis<'_>, y_axis: Axis<'_>) -> Plot {
    let all_points = || series.iter().flat_map(|series| &series.values);
    let x_scale = x_axis.covering(all_points().map(|&(x, _)| x));
    let y_scale = y_axis.covering(all_points().map(|&(_, y)| y));
    with_legend(series, WIDTH, HEIGHT, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin(MARGIN)
            .x_label_area_size(X_LABEL_HEIGHT)
            .y_label_area_size(Y_LABEL_WIDTH)
            .build_cartesian_2d(x_scale.clone(), y_scale.clone())?;
        chart
            .configure_mesh()
            .x_desc(x_axis.title)
            .y_desc(y_axis.title)
            .label_style(FONT)
            .max_light_lines(0)
            .draw()?;
        for (index, Series { values, .. }) in series.iter().enumerate() {
            if values.is_empty() {
                continue;
            }
            // Of thousands of points, most would fall on the same pixel as the last.
            let mut points = values.clone();
            points.dedup_by_key(|point| chart.backend_coord(point));
            // Each series has its markers at other places, so that curves that coincide all show.
            let phase = (index as f64 + 0.5) / series.len() as f64;
            let marked = points_to_mark(&points, phase, &x_scale, &y_scale);
            chart.draw_series(marked.into_iter().map(|point| marker(index, point)))?;
            chart.draw_series(LineSeries::new(points, stroke(index)))?;
        }
        Ok(())
    })
}

/// A few points at even distances along a curve that runs right and down. `phase`, from 0 to 1, is
/// how much of that distance comes before the first.
fn points_to_mark(points: &[Point], phase: f64, x_scale: &Scale, y_scale: &Scale) -> Vec<Point> {
    let distance = |(x, y): Point| x_scale.share(x) - y_scale.share(y);
    let first = distance(points[0]);
    let last = distance(points[points.len() - 1]);
    let mut marked = Vec::new();
    for number in 0..MARKERS_ON_CURVE {
        let wanted = first + (last - first) * (number as f64 + phase) / MARKERS_ON_CURVE as f64;
        if let Some(&point) = points.iter().find(|&&point| distance(point) >= wanted) {
            marked.push(point);
        }
    }
    marked
}
