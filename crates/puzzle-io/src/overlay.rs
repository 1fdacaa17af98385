//! Marks over a picture, which show how it was read.

use std::fmt::Display;

use crate::{Label, Point, Rgb, Style, Svg};

const ALERT: Rgb = Rgb::hex(0xFF_00FF);

/// A picture with marks that show on any color. Places are in the picture's pixels.
///
/// ```
/// use puzzle_io::{Overlay, Rgb};
///
/// # let png = b"";
/// let mut overlay = Overlay::new([200, 100], png, 100.0);
/// overlay.borders([[[100.0, 0.0], [100.0, 100.0]]]);
/// overlay.tag([50.0, 50.0], 1, Rgb::palette(1));
/// assert_eq!(overlay.into_svg().size(), [200.0, 100.0]);
/// ```
#[derive(Clone, Debug)]
pub struct Overlay {
    svg: Svg,
    cell: f64,
}

impl Overlay {
    /// The bytes of a PNG or JPEG file, stretched to `size`. Marks are sized to suit cells whose
    /// side is `cell`.
    pub fn new(size: impl Into<[u32; 2]>, file: &[u8], cell: f64) -> Self {
        let size = size.into().map(f64::from);
        let mut svg = Svg::new(size[0], size[1]);
        svg.image([0.0, 0.0], size, file);
        Self { svg, cell }
    }

    /// Draws lines in white, edged with black.
    pub fn borders(&mut self, lines: impl IntoIterator<Item: IntoIterator<Item = Point>>) {
        let lines: Vec<Vec<Point>> = lines.into_iter().map(Vec::from_iter).collect();
        for (color, width) in [(Rgb::BLACK, 0.07), (Rgb::WHITE, 0.03)] {
            let lines = lines.iter().map(|line| line.iter().copied());
            (self.svg).lines(lines, Style::stroke(color, width * self.cell));
        }
    }

    /// Draws a disc of a color, with a number or a letter on it.
    pub fn tag(&mut self, at: Point, text: impl Display, color: Rgb) {
        let style = Style::fill(color).outlined(color.ink(), 0.015 * self.cell);
        self.svg.circle(at, 0.15 * self.cell, style);
        (self.svg).text(at, text, Label::new(0.2 * self.cell, color.ink()));
    }

    /// Rings the shapes that are in doubt, in magenta.
    pub fn doubts(&mut self, shapes: impl IntoIterator<Item: IntoIterator<Item = Point>>) {
        (self.svg).polygons(shapes, Style::stroke(ALERT, 0.09 * self.cell));
    }

    /// The drawing.
    pub fn into_svg(self) -> Svg {
        self.svg
    }
}
