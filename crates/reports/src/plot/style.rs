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

/// The outline of a marker: a regular polygon, or a star.
struct Shape {
    corners: u32,
    /// How far it is turned, as a share of a full circle.
    turn: f64,
    /// In pixels.
    radius: f64,
    /// The share of the radius that every other corner has. Under 1, that makes a star.
    inner_share: f64,
}

/// A circle, a square, a triangle, a diamond, a triangle upside down, and three stars.
const SHAPES: [Shape; 8] = [
    Shape { corners: 12, turn: 0.0, radius: 5.5, inner_share: 1.0 },
    Shape { corners: 4, turn: 0.125, radius: 7.0, inner_share: 1.0 },
    Shape { corners: 3, turn: 0.0, radius: 7.0, inner_share: 1.0 },
    Shape { corners: 4, turn: 0.0, radius: 7.0, inner_share: 1.0 },
    Shape { corners: 3, turn: 0.5, radius: 7.0, inner_share: 1.0 },
    Shape { corners: 8, turn: 0.125, radius: 7.0, inner_share: 0.3 },
    Shape { corners: 8, turn: 0.0, radius: 7.0, inner_share: 0.3 },
    Shape { corners: 10, turn: 0.0, radius: 7.0, inner_share: 0.45 },
];

type Pixel = (i32, i32);

impl Shape {
    /// A corner's offset from the centre. Indices past the last start again.
    fn corner(&self, index: u32) -> Pixel {
        let index = index % self.corners;
        let radius = if index % 2 == 1 { self.radius * self.inner_share } else { self.radius };
        let angle = TAU * (self.turn + f64::from(index) / f64::from(self.corners));
        let (across, up) = angle.sin_cos();
        ((radius * across).round() as i32, (-radius * up).round() as i32)
    }
}

/// The line of the series with this index.
pub(super) fn stroke(series: usize) -> ShapeStyle {
    COLOURS[series % COLOURS.len()].stroke_width(2)
}

/// The marker of the series with this index. It is hollow, so that markers in one place all show.
pub(super) fn marker<Place, Backend: DrawingBackend>(
    series: usize,
    place: Place,
) -> ComposedElement<Place, Backend, EmptyElement<Pixel, Backend>, PathElement<Pixel>> {
    let shape = &SHAPES[series % SHAPES.len()];
    // The first side is drawn twice, so that the outline has no gap where it closes.
    let corners = Vec::from_iter((0..shape.corners + 2).map(|index| shape.corner(index)));
    let outline = PathElement::new(corners, stroke(series));
    EmptyElement::at(place) + EmptyElement::at((0, 0)) + outline
}
