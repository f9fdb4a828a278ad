//! How series are told apart: by colour, and by the shape of their markers.

use std::f64::consts::TAU;

use plotters::element::ComposedElement;
use plotters::prelude::*;

/// Okabe and Ito's colours, which people with any colour vision can tell apart.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// The corners of each outline, how far it is turned, and the radius of every other corner.
/// They are a circle, a square, a triangle, a diamond, a triangle upside down, and three stars.
const SHAPES: [(u32, f64, f64); 8] = [
    (12, 0.0, 1.0),
    (4, 0.125, 1.0),
    (3, 0.0, 1.0),
    (4, 0.0, 1.0),
    (3, 0.5, 1.0),
    (8, 0.125, 0.3),
    (8, 0.0, 0.3),
    (10, 0.0, 0.45),
];

type Pixel = (i32, i32);

pub(super) fn stroke(series: usize) -> ShapeStyle {
    COLOURS[series % COLOURS.len()].stroke_width(2)
}

/// It is hollow, so that markers in one place all show.
pub(super) fn marker<Place, Backend: DrawingBackend>(
    series: usize,
    place: Place,
) -> ComposedElement<Place, Backend, EmptyElement<Pixel, Backend>, PathElement<Pixel>> {
    let (corners, turn, inner) = SHAPES[series % SHAPES.len()];
    let corner = |index: u32| {
        let index = index % corners;
        let radius =
            if corners > 10 { 5.5 } else { 7.0 } * if index % 2 == 1 { inner } else { 1.0 };
        let (across, up) = (TAU * (turn + f64::from(index) / f64::from(corners))).sin_cos();
        ((radius * across).round() as i32, (-radius * up).round() as i32)
    };
    let outline = PathElement::new(Vec::from_iter((0..corners + 2).map(corner)), stroke(series));
    EmptyElement::at(place) + EmptyElement::at((0, 0)) + outline
}
