//! Plots as SVG text.

use std::ops::Range;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::messages::figure;

/// Okabe and Ito's colours, which people with any colour vision can tell apart.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(150, 150, 150),
];
const WIDTH: u32 = 760;
const FONT: (&str, u32) = ("sans-serif", 16);

/// A named set of points or bars.
pub struct Series<T> {
    pub name: String,
    pub values: Vec<T>,
}

/// An axis's title, and whether its values are counts, which may be 0.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub title: &'a str,
    pub has_zero: bool,
}

impl Axis<'_> {
    /// Every axis is logarithmic, since guesses and times span powers of ten. One with 0 is
    /// linear near it.
    fn place(self, value: f64) -> f64 {
        if self.has_zero { (1.0 + value).log10() } else { value.max(1e-9).log10() }
    }

    /// The places that cover `values` with a margin, and round values to mark.
    fn span(self, values: impl Iterator<Item = f64>) -> (Range<f64>, Vec<f64>) {
        let places = values.map(|value| self.place(value));
        let (low, high) = places
            .fold((f64::MAX, f64::MIN), |(low, high), place| (low.min(place), high.max(place)));
        let (low, high) = if low > high { (0.0, 1.0) } else { (low, high) };
        let margin = 0.12 + 0.03 * (high - low);
        let range = if self.has_zero { 0.0 } else { low - margin }..high + margin;
        let steps: &[f64] = if range.end - range.start > 3.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
        let powers = if self.has_zero { 0..15 } else { -9..15 };
        let round =
            powers.flat_map(|power| steps.iter().map(move |step| step * 10_f64.powi(power)));
        let marks = self.has_zero.then_some(0.0).into_iter().chain(round);
        (range.clone(), marks.filter(|&value| range.contains(&self.place(value))).collect())
    }
}

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

fn svg(height: u32, draw: impl FnOnce(&Canvas<'_>) -> Result<()>) -> Result<String> {
    let mut text = String::new();
    {
        let canvas = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
        canvas.fill(&WHITE)?;
        draw(&canvas)?;
        canvas.present()?;
    }
    Ok(text)
}

fn anchored(horizontal: HPos, vertical: VPos) -> TextStyle<'static> {
    TextStyle::from(FONT).pos(Pos::new(horizontal, vertical))
}

/// The plotting area of a canvas, in pixels.
struct Frame {
    left: i32,
    top: i32,
    bottom: i32,
}

impl Frame {
    const RIGHT: i32 = WIDTH as i32 - 20;

    /// Draws a legend, which wraps, and the x axis. Returns the frame and the pixel of an x value.
    fn draw<T>(
        canvas: &Canvas<'_>,
        left: i32,
        series: &[Series<T>],
        axis: Axis<'_>,
        values: impl Iterator<Item = f64>,
    ) -> Result<(Self, impl Fn(f64) -> i32)> {
        let (mut x, mut y) = (left, 16);
        for (series, colour) in series.iter().zip(COLOURS.iter().cycle()) {
            let width = 36 + 7 * series.name.chars().count() as i32;
            if x > left && x + width > Self::RIGHT {
                (x, y) = (left, y + 20);
            }
            canvas.draw(&Rectangle::new([(x, y - 6), (x + 12, y + 6)], colour.filled()))?;
            canvas.draw_text(&series.name, &anchored(HPos::Left, VPos::Center), (x + 18, y))?;
            x += width;
        }
        let frame = Self { left, top: y + 20, bottom: canvas.dim_in_pixel().1 as i32 - 50 };
        let (range, marks) = axis.span(values);
        let pixel = move |value: f64| {
            left + (f64::from(Self::RIGHT - left) * share(axis.place(value), &range)) as i32
        };
        for mark in marks {
            canvas.draw(&PathElement::new(
                [(pixel(mark), frame.top), (pixel(mark), frame.bottom)],
                BLACK.mix(0.12),
            ))?;
            canvas.draw_text(
                &figure(mark, 9),
                &anchored(HPos::Center, VPos::Top),
                (pixel(mark), frame.bottom + 6),
            )?;
        }
        canvas.draw(&PathElement::new(
            [(left, frame.top), (left, frame.bottom), (Self::RIGHT, frame.bottom)],
            BLACK,
        ))?;
        canvas.draw_text(
            axis.title,
            &anchored(HPos::Center, VPos::Top),
            ((left + Self::RIGHT) / 2, frame.bottom + 28),
        )?;
        Ok((frame, pixel))
    }
}

fn share(place: f64, range: &Range<f64>) -> f64 {
    ((place - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
}

/// A line through each series, or a dot for a series of one point.
pub fn curves(series: &[Series<(f64, f64)>], x_axis: Axis<'_>, y_axis: Axis<'_>) -> Result<String> {
    let points = || series.iter().flat_map(|series| &series.values);
    svg(400, |canvas| {
        let (frame, x_pixel) =
            Frame::draw(canvas, 80, series, x_axis, points().map(|point| point.0))?;
        let (range, marks) = y_axis.span(points().map(|point| point.1));
        let y_pixel = |value: f64| {
            frame.bottom
                - (f64::from(frame.bottom - frame.top) * share(y_axis.place(value), &range)) as i32
        };
        for mark in marks {
            canvas.draw(&PathElement::new(
                [(frame.left, y_pixel(mark)), (Frame::RIGHT, y_pixel(mark))],
                BLACK.mix(0.12),
            ))?;
            canvas.draw_text(
                &figure(mark, 9),
                &anchored(HPos::Right, VPos::Center),
                (frame.left - 6, y_pixel(mark)),
            )?;
        }
        let upright = anchored(HPos::Center, VPos::Center).transform(FontTransform::Rotate270);
        canvas.draw_text(y_axis.title, &upright, (14, (frame.top + frame.bottom) / 2))?;
        for (series, colour) in series.iter().zip(COLOURS.iter().cycle()) {
            let mut pixels: Vec<(i32, i32)> =
                series.values.iter().map(|&(x, y)| (x_pixel(x), y_pixel(y))).collect();
            pixels.dedup();
            match pixels[..] {
                [dot] => canvas.draw(&Circle::new(dot, 6, colour.filled()))?,
                _ => canvas.draw(&PathElement::new(pixels, colour.stroke_width(2)))?,
            }
        }
        Ok(())
    })
}

/// A row for each label, with a dot for each series that has a value there.
pub fn rows(labels: &[String], series: &[Series<Option<f64>>], axis: Axis<'_>) -> Result<String> {
    let left =
        16 + 8 * labels.iter().map(|label| label.chars().count().min(40)).max().unwrap_or(0) as i32;
    svg(110 + 30 * labels.len() as u32, |canvas| {
        let values = series.iter().flat_map(|series| series.values.iter().flatten().copied());
        let (frame, x_pixel) = Frame::draw(canvas, left, series, axis, values)?;
        for (row, label) in labels.iter().enumerate() {
            let y = frame.top
                + (frame.bottom - frame.top) * (2 * row as i32 + 1) / (2 * labels.len() as i32);
            canvas.draw_text(label, &anchored(HPos::Right, VPos::Center), (left - 8, y))?;
            canvas.draw(&PathElement::new([(left, y), (Frame::RIGHT, y)], BLACK.mix(0.12)))?;
            for (series, colour) in series.iter().zip(COLOURS.iter().cycle()) {
                if let Some(&Some(value)) = series.values.get(row) {
                    canvas.draw(&Circle::new((x_pixel(value), y), 6, colour.mix(0.85).filled()))?;
                }
            }
        }
        Ok(())
    })
}
