//! What is around a chart: its document, its legend and its title.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::style::marker;
use crate::markup;

/// The usual width of a chart without its legend. All sizes are in pixels.
pub(super) const WIDTH: u32 = 700;
pub(super) const FONT: (&str, u32) = ("sans-serif", 17);
/// The room around a chart, and that for the labels of its axes.
pub(super) const MARGIN: u32 = 12;
pub(super) const X_LABEL_HEIGHT: u32 = 48;
pub(super) const Y_LABEL_WIDTH: u32 = 70;
/// Rough sizes of text in that font.
const CHARACTER_WIDTH: u32 = 8;
const LINE_HEIGHT: u32 = 22;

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
    width: u32,
    height: u32,
}

pub(super) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// About how wide the longest of some texts is.
pub(super) fn width_of<'a>(texts: impl Iterator<Item = &'a String>) -> u32 {
    CHARACTER_WIDTH * texts.map(|text| text.chars().count() as u32).max().unwrap_or(0)
}

/// A chart of this size, with its legend to the right, where that hides nothing.
pub(super) fn with_legend<T>(
    series: &[Series<T>],
    chart_width: u32,
    chart_height: u32,
    draw_chart: impl FnOnce(&Canvas<'_>) -> Drawn,
) -> Plot {
    let legend_width = 60 + width_of(series.iter().map(|series| &series.name));
    let legend_height = 30 + LINE_HEIGHT * series.len() as u32;
    let width = chart_width + legend_width;
    let height = chart_height.max(legend_height);
    let mut svg = String::new();
    let draw = || -> Drawn {
        let canvas = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (left, right) = canvas.split_horizontally(chart_width);
        draw_chart(&left)?;
        draw_legend(&right, series)?;
        canvas.present()
    };
    draw().expect("drawing in memory cannot fail");
    Plot { svg, width, height }
}

/// `plotters` draws a legend only inside a chart, so this one gets an empty chart of its own.
fn draw_legend<T>(canvas: &Canvas<'_>, series: &[Series<T>]) -> Drawn {
    let mut chart = ChartBuilder::on(canvas).build_cartesian_2d(0..1, 0..1)?;
    for (index, series) in series.iter().enumerate() {
        let entry = chart.draw_series(std::iter::empty::<Circle<_, i32>>())?;
        entry.label(markup::plain(&series.name)).legend(move |(x, y)| marker(index, (x + 10, y)));
    }
    let mut labels = chart.configure_series_labels();
    labels.position(SeriesLabelPosition::UpperLeft).label_font(FONT).draw()
}

/// One SVG document with the plots one below another, each under its title.
pub fn stack(plots: impl Iterator<Item = (String, Plot)>) -> String {
    let mut width = 0;
    let mut height = 0;
    let mut parts = String::new();
    for (title, plot) in plots {
        let title = markup::html(&title);
        let baseline = height + LINE_HEIGHT;
        let top = baseline + 6;
        parts += &format!(
            "<text x=\"12\" y=\"{baseline}\" font-family=\"sans-serif\" font-size=\"16\">{title}</text>\n\
             <g transform=\"translate(0 {top})\">\n{}</g>\n",
            plot.svg
        );
        width = width.max(plot.width);
        height = top + plot.height;
    }
    format!(
        "<svg width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         xmlns=\"http://www.w3.org/2000/svg\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{parts}</svg>\n"
    )
}
