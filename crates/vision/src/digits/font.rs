//! The digits as pen strokes, in their common sans-serif forms.

/// A place in a digit's box, from `[0, 0]` at the top left to `[1, 1]`.
pub(super) type Point = [f32; 2];

/// A digit's box is this wide for its height.
pub(super) const ASPECT: f32 = 0.62;

enum Stroke {
    Line(&'static [Point]),
    /// Part of an ellipse: center, radii, and first and last angle in degrees, counterclockwise
    /// from the right.
    Arc(Point, Point, f32, f32),
}
use Stroke::{Arc, Line};

/// One way to write a digit.
pub(super) struct Form {
    pub(super) digit: u32,
    /// The number of closed loops.
    pub(super) holes: usize,
    strokes: &'static [Stroke],
}

const fn form(digit: u32, holes: usize, strokes: &'static [Stroke]) -> Form {
    Form {
        digit,
        holes,
        strokes,
    }
}

const LOWER_LOOP: Stroke = Arc([0.5, 0.69], [0.5, 0.31], 0.0, 360.0);
const UPPER_LOOP: Stroke = Arc([0.5, 0.31], [0.5, 0.31], 0.0, 360.0);
const LOWER_BOWL: Stroke = Arc([0.48, 0.73], [0.52, 0.27], 100.0, -155.0);

/// The first ten are the digits in order, and the rest are other forms of them.
#[rustfmt::skip]
pub(super) const FORMS: &[Form] = &[
    form(0, 1, &[Arc([0.5, 0.5], [0.5, 0.5], 0.0, 360.0)]),
    form(1, 0, &[Line(&[[0.25, 0.2], [0.7, 0.0], [0.7, 1.0]])]),
    form(2, 0, &[Arc([0.5, 0.25], [0.47, 0.25], 165.0, -35.0), Line(&[[0.88, 0.39], [0.0, 1.0], [1.0, 1.0]])]),
    form(3, 0, &[Arc([0.48, 0.23], [0.45, 0.23], 155.0, -100.0), LOWER_BOWL]),
    form(4, 1, &[Line(&[[0.76, 1.0], [0.76, 0.0], [0.0, 0.73], [1.0, 0.73]])]),
    form(5, 0, &[Line(&[[0.92, 0.0], [0.14, 0.0], [0.11, 0.45]]), Arc([0.46, 0.69], [0.54, 0.31], 130.0, -150.0)]),
    form(6, 1, &[LOWER_LOOP, Line(&[[0.66, 0.0], [0.07, 0.53]])]),
    form(7, 0, &[Line(&[[0.0, 0.0], [1.0, 0.0], [0.26, 1.0]])]),
    form(8, 2, &[Arc([0.5, 0.23], [0.43, 0.23], 0.0, 360.0), Arc([0.5, 0.73], [0.5, 0.27], 0.0, 360.0)]),
    form(9, 1, &[UPPER_LOOP, Line(&[[0.34, 1.0], [0.93, 0.47]])]),
    form(1, 0, &[Line(&[[0.0, 0.1], [0.5, 0.0], [0.5, 1.0]]), Line(&[[0.0, 1.0], [1.0, 1.0]])]),
    form(1, 0, &[Line(&[[0.0, 0.2], [1.0, 0.0], [1.0, 1.0]])]),
    form(3, 0, &[Line(&[[0.05, 0.0], [0.92, 0.0], [0.4, 0.45]]), LOWER_BOWL]),
    form(6, 1, &[LOWER_LOOP, Arc([0.62, 0.55], [0.62, 0.55], 62.0, 195.0)]),
    form(9, 1, &[UPPER_LOOP, Arc([0.38, 0.45], [0.62, 0.55], 242.0, 375.0)]),
];

impl Form {
    /// Points along the strokes, at most `spacing` apart, in a box of height 1 and width [`ASPECT`].
    pub(super) fn points(&self, spacing: f32) -> Vec<Point> {
        let shares = |length: f32| {
            let steps = (length / spacing).ceil() as usize;
            (0..=steps).map(move |step| step as f32 / steps as f32)
        };
        let mut points = Vec::new();
        for stroke in self.strokes {
            match *stroke {
                Line(corners) => {
                    for (&[x0, y0], &[x1, y1]) in corners.iter().zip(&corners[1..]) {
                        let at = |share: f32| {
                            [(x0 + (x1 - x0) * share) * ASPECT, y0 + (y1 - y0) * share]
                        };
                        points.extend(shares(libm::hypotf((x1 - x0) * ASPECT, y1 - y0)).map(at));
                    }
                }
                Arc([x, y], [rx, ry], from, to) => {
                    let at = |share: f32| {
                        let (sin, cos) = libm::sincosf((from + (to - from) * share).to_radians());
                        [(x + rx * cos) * ASPECT, y - ry * sin]
                    };
                    points.extend(
                        shares((to - from).abs().to_radians() * ry.max(rx * ASPECT)).map(at),
                    );
                }
            }
        }
        points
    }
}
