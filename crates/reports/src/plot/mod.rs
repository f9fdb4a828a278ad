//! Plots as SVG.

mod axis;
mod style;

use plotters::coord::Shift;
use plotters::prelude::*;

pub use self::axis::Axis;
use self::style::{marker, stroke};
use super::markup;

const WIDTH: u32 = 700;
const HEIGHT: u32 = 400;
const FONT: (&str, u32) = ("sans-serif", 17);
/// Roughly the width of a character, and the height of a line of the legend.
const CHARACTER: u32 = 8;
const LINE: u32 = 22;
const MARKERS_ON_CURVE: usize = 4;

/// A named set of points.
#[derive(Debug)]
pub struct Series<T> {
    /// Its name in the legend.
    pub name: String,
    /// Its points.
    pub values: Vec<T>,
}

/// A whole SVG document, and its size.
#[derive(Debug)]
pub struct Plot {
    /// The document.
    pub svg: String,
    size: (u32, u32),
}

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

fn width_of<'a>(texts: impl Iterator<Item = &'a String>) -> u32 {
    CHARACTER * texts.map(|text| text.chars().count() as u32).max().unwrap_or(0)
}

/// A chart with its legend beside it, where that hides nothing.
fn plot<T>(
    series: &[Series<T>],
    size: (u32, u32),
    chart: impl FnOnce(&Canvas<'_>) -> Drawn,
) -> Plot {
    let legend_width = 60 + width_of(series.iter().map(|series| &series.name));
    let whole = (size.0 + legend_width, size.1.max(30 + LINE * series.len() as u32));
    let mut svg = String::new();
    let draw = || -> Drawn {
        let canvas = SVGBackend::with_string(&mut svg, whole).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (left, right) = canvas.split_horizontally(size.0);
        chart(&left)?;
        let mut legend = ChartBuilder::on(&right).build_cartesian_2d(0..1, 0..1)?;
        for (index, series) in series.iter().enumerate() {
            let entry = legend.draw_series(std::iter::empty::<Circle<_, i32>>())?;
            entry
                .label(markup::plain(&series.name))
                .legend(move |(x, y)| marker(index, (x + 10, y)));
        }
        let mut labels = legend.configure_series_labels();
        labels.position(SeriesLabelPosition::UpperLeft).label_font(FONT).draw()?;
        canvas.present()
    };
    draw().expect("drawing in memory cannot fail");
    Plot { svg, size: whole }
}

/// A line through each series, or a marker for a series of one point.
pub fn curves(series: &[Series<(f64, f64)>], x_axis: Axis<'_>, y_axis: Axis<'_>) -> Plot {
    let points = || series.iter().flat_map(|series| &series.values);
    let across = x_axis.covering(points().map(|point| point.0));
    let up = y_axis.covering(points().map(|point| point.1));
    plot(series, (WIDTH, HEIGHT), |canvas| {
        let mut builder = ChartBuilder::on(canvas);
        builder.margin(12).x_label_area_size(48).y_label_area_size(70);
        let mut chart = builder.build_cartesian_2d(across.clone(), up.clone())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(x_axis.title)
            .y_desc(y_axis.title)
            .label_style(FONT)
            .max_light_lines(0)
            .draw()?;
        for (index, own) in series.iter().enumerate() {
            // Of thousands of points, most would fall on the same pixel as the last.
            let pixel = |&(x, y): &(f64, f64)| chart.backend_coord(&(x, y));
            let mut points = own.values.clone();
            points.dedup_by_key(|point| pixel(point));
            // Each series has its markers at other places along the way.
            let along = |&(x, y): &(f64, f64)| across.share(x) - up.share(y);
            let Some((first, last)) = points.first().map(along).zip(points.last().map(along))
            else {
                continue;
            };
            let phase = (index as f64 + 0.5) / series.len() as f64;
            let marked = (0..MARKERS_ON_CURVE).filter_map(|number| {
                let wanted =
                    first + (last - first) * (number as f64 + phase) / MARKERS_ON_CURVE as f64;
                points.iter().find(|point| along(point) >= wanted)
            });
            chart.draw_series(marked.map(|&point| marker(index, point)))?;
            chart.draw_series(LineSeries::new(points, stroke(index)))?;
        }
        Ok(())
    })
}

/// A row for each label, with a marker for each series that has a value there.
pub fn dot_rows(labels: &[String], series: &[Series<Option<f64>>], axis: Axis<'_>) -> Plot {
    let across =
        axis.covering(series.iter().flat_map(|series| series.values.iter().flatten().copied()));
    // Within a row each series has a line of its own, so that no marker hides another.
    let (row_height, rows) = (16 + 10 * series.len() as i32, labels.len().max(1) as i32);
    let label_width = 24 + width_of(labels.iter());
    plot(series, (WIDTH - 70 + label_width, 72 + (rows * row_height) as u32), |canvas| {
        let middles = Vec::from_iter((0..rows).map(|row| -row * row_height - row_height / 2));
        let down = (-rows * row_height..0).with_key_points(middles);
        let mut builder = ChartBuilder::on(canvas);
        builder.margin(12).x_label_area_size(48).y_label_area_size(label_width);
        let mut chart = builder.build_cartesian_2d(across.clone(), down)?;
        let label = |y: &i32| {
            labels.get((-y / row_height) as usize).map_or(String::new(), |own| markup::plain(own))
        };
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(axis.title).y_label_formatter(&label).disable_y_mesh();
        mesh.label_style(FONT).max_light_lines(0).draw()?;
        let ends = across.range();
        chart.draw_series((1..rows).step_by(2).map(|row| {
            let corners = [(ends.start, -row * row_height), (ends.end, -(row + 1) * row_height)];
            Rectangle::new(corners, BLACK.mix(0.05).filled())
        }))?;
        for (index, own) in series.iter().enumerate() {
            let place = |(row, value): (i32, &Option<f64>)| {
                Some(((*value)?, -row * row_height - 13 - 10 * index as i32))
            };
            chart.draw_series(
                (0..).zip(&own.values).filter_map(place).map(|at| marker(index, at)),
            )?;
        }
        Ok(())
    })
}

/// Plots one below another, each under its title.
pub fn stack(plots: impl Iterator<Item = (String, Plot)>) -> String {
    let (mut width, mut height, mut parts) = (0, 0, String::new());
    for (title, Plot { svg, size }) in plots {
        let title = markup::html(&title);
        parts += &format!(
            "<text x=\"12\" y=\"{}\" font-family=\"sans-serif\" font-size=\"16\">{title}</text>\n\
             <g transform=\"translate(0 {})\">\n{svg}</g>\n",
            height + LINE,
            height + LINE + 6,
        );
        (width, height) = (size.0.max(width), height + LINE + 6 + size.1);
    }
    format!(
        "<svg width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         xmlns=\"http://www.w3.org/2000/svg\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{parts}</svg>\n"
    )
}
