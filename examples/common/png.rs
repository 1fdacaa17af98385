//! Rendering a drawing as a PNG file.

use anyhow::{Context, Result};
use puzzle_io::Svg;
use resvg::{tiny_skia, usvg};

/// A PNG is drawn at twice the SVG's size, unless that takes more pixels than this.
const MAX_PIXELS: f32 = 12e6;

/// The bytes of a PNG file of `drawing`.
///
/// # Errors
/// If the drawing is empty.
pub fn png(drawing: &Svg) -> Result<Vec<u8>> {
    // An embedded font gives the same picture on every machine, even one with no fonts.
    let fonts = usvg::FontdbResolver::new(|| {
        let mut database = usvg::fontdb::Database::new();
        for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
            database.load_font_data(font.to_vec());
        }
        database
    });
    let resolvers = usvg::Resolvers {
        font: &fonts,
        ..usvg::Resolvers::default()
    };
    let tree = usvg::Tree::from_str(&drawing.to_string(), &usvg::Options::default(), &resolvers)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (MAX_PIXELS / (width * height)).sqrt().min(2.0);
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let mut canvas =
        tiny_skia::Pixmap::new(pixels(width), pixels(height)).context("the drawing is empty")?;
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut canvas.as_mut());
    Ok(canvas.encode_png()?)
}

#[cfg(test)]
mod tests {
    use puzzle_io::{Label, Rgb};

    use super::*;

    #[test]
    fn text_shows_in_a_png() {
        let blank = Svg::new(40.0, 20.0);
        let mut labeled = blank.clone();
        labeled.text([20.0, 10.0], 7, Label::new(12.0, Rgb::BLACK));
        assert_ne!(png(&blank).unwrap(), png(&labeled).unwrap());
    }
}
