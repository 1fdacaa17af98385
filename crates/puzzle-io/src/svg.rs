//! A canvas that writes SVG.

use std::fmt::{self, Display, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::Rgb;

/// The most cells of a board, or regions and edges of a graph, that are worth drawing: 256 by 256.
///
/// Up to this size, a puzzle's drawings take modest time and memory, also to turn into pixels. No
/// drawing function enforces it, so check it first if the puzzle comes from a stranger.
pub const MAX_DRAWN_CELLS: usize = 1 << 16;

// The memory that resvg needs for each element, for each element that is text, and for each byte of
// a document, rounded up from measurements.
const BYTES_PER_ELEMENT: usize = 1000;
const BYTES_PER_TEXT: usize = 4000;
const BYTES_PER_BYTE: usize = 8;

/// A place on a canvas: x to the right, y downward.
pub type Point = [f64; 2];

/// How a shape is filled and outlined.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Style {
    fill: Option<Rgb>,
    stroke: Option<(Rgb, f64)>,
    opacity: f64,
}

impl Style {
    /// Filled, with no outline.
    pub fn fill(color: Rgb) -> Self {
        Self {
            fill: Some(color),
            stroke: None,
            opacity: 1.0,
        }
    }

    /// Outlined, and not filled.
    pub fn stroke(color: Rgb, width: f64) -> Self {
        Self {
            fill: None,
            stroke: Some((color, width)),
            opacity: 1.0,
        }
    }

    /// Adds an outline.
    pub fn outlined(mut self, color: Rgb, width: f64) -> Self {
        self.stroke = Some((color, width));
        self
    }

    /// Lets what lies beneath show through: 0 is clear and 1 solid.
    pub fn opacity(mut self, opacity: f64) -> Self {
        self.opacity = opacity;
        self
    }
}

impl Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fill {
            Some(color) => write!(f, r#"fill="{color}""#)?,
            None => f.write_str(r#"fill="none""#)?,
        }
        if let Some((color, width)) = self.stroke {
            write!(f, r#" stroke="{color}" stroke-width="{}""#, Short(width))?;
        }
        if self.opacity < 1.0 {
            write!(f, r#" opacity="{}""#, Short(self.opacity))?;
        }
        Ok(())
    }
}

/// How text is set. It is centered on its point unless told otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Label {
    size: f64,
    color: Rgb,
    bold: bool,
    centered: bool,
}

impl Label {
    /// Text of this height and color.
    pub fn new(size: f64, color: Rgb) -> Self {
        Self {
            size,
            color,
            bold: false,
            centered: true,
        }
    }

    /// In bold type.
    pub fn bold(mut self) -> Self {
        self.bold = true;
        self
    }

    /// Starting at its point.
    pub fn left_aligned(mut self) -> Self {
        self.centered = false;
        self
    }

    /// A generous guess at the width of `text`; the viewer chooses the font.
    pub(crate) fn width(self, text: &str) -> f64 {
        text.chars().count() as f64 * self.size * if self.bold { 0.66 } else { 0.58 }
    }
}

/// A drawing. It prints as an SVG document, in which all text is escaped.
///
/// ```
/// use puzzle_io::{Label, Rgb, Style, Svg};
///
/// let mut svg = Svg::new(40.0, 40.0);
/// svg.circle([20.0, 20.0], 18.0, Style::fill(Rgb::palette(0)));
/// svg.text([20.0, 20.0], "<3", Label::new(16.0, Rgb::BLACK));
/// assert!(svg.to_string().contains("&lt;3"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Svg {
    width: f64,
    height: f64,
    body: String,
    elements: usize,
    texts: usize,
    left_out: Option<String>,
}

impl Svg {
    /// An empty, transparent canvas.
    pub fn new(width: f64, height: f64) -> Self {
        Self {
            width,
            height,
            body: String::new(),
            elements: 0,
            texts: 0,
            left_out: None,
        }
    }

    /// The width and the height.
    pub fn size(&self) -> [f64; 2] {
        [self.width, self.height]
    }

    /// What was left out to keep the drawing small, in a sentence or two for its reader. `None` if
    /// the drawing is whole. See [`Sheet::steps`](crate::Sheet::steps).
    pub fn left_out(&self) -> Option<&str> {
        self.left_out.as_deref()
    }

    /// Adds a sentence to [`left_out`](Self::left_out), unless it is there already.
    #[doc(hidden)]
    pub fn note_left_out(&mut self, sentence: &str) {
        match &mut self.left_out {
            Some(known) if known.contains(sentence) => {}
            Some(known) => append(known, format_args!(" {sentence}")),
            None => self.left_out = Some(sentence.to_owned()),
        }
    }

    /// Roughly the memory, in bytes, that a renderer needs for this drawing, not counting pixels.
    pub fn render_bytes(&self) -> usize {
        let parts = [
            (self.elements, BYTES_PER_ELEMENT),
            (self.texts, BYTES_PER_TEXT),
            (self.body.len(), BYTES_PER_BYTE),
        ];
        parts.iter().fold(0, |sum, &(count, each)| {
            sum.saturating_add(count.saturating_mul(each))
        })
    }

    /// Draws a rectangle from its top left corner.
    pub fn rect(&mut self, corner: Point, size: [f64; 2], style: Style) {
        let ([x, y], [width, height]) = (corner.map(Short), size.map(Short));
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {style}/>"#
        ));
    }

    /// Draws a circle.
    pub fn circle(&mut self, center: Point, radius: f64, style: Style) {
        let ([x, y], radius) = (center.map(Short), Short(radius));
        self.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" {style}/>"#
        ));
    }

    /// Draws many discs of one color, with an outline of some color and width. They take a renderer
    /// far less memory than a [`circle`](Self::circle) for each.
    #[doc(hidden)]
    pub fn discs(
        &mut self,
        centers: impl Iterator<Item = Point> + Clone,
        radius: f64,
        fill: Rgb,
        (outline, width): (Rgb, f64),
    ) {
        // A line of no length is a disc, since lines have round ends.
        let dots = centers.map(|center| [center; 2]);
        self.lines(dots.clone(), Style::stroke(outline, 2.0 * radius + width));
        self.lines(dots, Style::stroke(fill, 2.0 * radius - width));
    }

    /// Draws closed shapes as one, so that no seam shows where they meet.
    pub fn polygons<P>(&mut self, polygons: impl IntoIterator<Item = P>, style: Style)
    where
        P: IntoIterator<Item = Point>,
    {
        self.path(polygons, "Z", style);
    }

    /// Draws open lines, each through its points.
    pub fn lines<P>(&mut self, lines: impl IntoIterator<Item = P>, style: Style)
    where
        P: IntoIterator<Item = Point>,
    {
        self.path(lines, "", style);
    }

    fn path<P>(&mut self, parts: impl IntoIterator<Item = P>, ending: &str, style: Style)
    where
        P: IntoIterator<Item = Point>,
    {
        let mut data = String::new();
        for part in parts {
            let mut command = 'M';
            for [x, y] in part {
                append(
                    &mut data,
                    format_args!("{command}{} {}", Short(x), Short(y)),
                );
                command = 'L';
            }
            if command == 'L' {
                data.push_str(ending);
            }
        }
        if !data.is_empty() {
            self.add(format_args!(r#"<path d="{data}" {style}/>"#));
        }
    }

    /// Writes a line of text, centered vertically on `at`.
    pub fn text(&mut self, at: Point, text: impl Display, label: Label) {
        // Viewers disagree on `dominant-baseline`, so the baseline is placed by hand.
        let (x, y) = (Short(at[0]), Short(at[1] + 0.36 * label.size));
        let (size, color) = (Short(label.size), label.color);
        let anchor = if label.centered {
            r#" text-anchor="middle""#
        } else {
            ""
        };
        let weight = if label.bold {
            r#" font-weight="bold""#
        } else {
            ""
        };
        let text = Escaped(&text.to_string());
        self.texts += 1;
        self.add(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{color}"{anchor}{weight}>{text}</text>"#
        ));
    }

    /// Embeds the bytes of a PNG or JPEG file, stretched over a rectangle.
    pub fn image(&mut self, corner: Point, size: [f64; 2], file: &[u8]) {
        let ([x, y], [width, height]) = (corner.map(Short), size.map(Short));
        let format = if file.starts_with(b"\xFF\xD8") {
            "jpeg"
        } else {
            "png"
        };
        let data = STANDARD.encode(file);
        self.add(format_args!(
            r#"<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" href="data:image/{format};base64,{data}"/>"#
        ));
    }

    /// Draws another drawing, with its top left corner at `corner`.
    pub fn place(&mut self, corner: Point, drawing: &Self) {
        let [x, y] = corner.map(Short);
        self.add(format_args!(
            "<g transform=\"translate({x} {y})\">\n{}</g>",
            drawing.body
        ));
        self.elements += drawing.elements;
        self.texts += drawing.texts;
        if let Some(sentence) = drawing.left_out() {
            self.note_left_out(sentence);
        }
    }

    fn add(&mut self, element: fmt::Arguments<'_>) {
        self.elements += 1;
        append(&mut self.body, format_args!("{element}\n"));
    }
}

fn append(text: &mut String, more: fmt::Arguments<'_>) {
    // Writing to a string cannot fail.
    let _ = text.write_fmt(more);
}

impl Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size().map(Short);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" stroke-linejoin="round" stroke-linecap="round">"#
        )?;
        writeln!(f, "{}</svg>", self.body)
    }
}

/// A number to two decimal places at most.
struct Short(f64);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 100.0).round() / 100.0)
    }
}

struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..='\x1F' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(' '),
            _ => f.write_char(c),
        })
    }
}
