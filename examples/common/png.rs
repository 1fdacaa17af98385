//! Rendering a drawing as a PNG file.

use anyhow::{Context, Result, ensure};
use puzzle_io::Svg;
use resvg::{tiny_skia, usvg};

/// A PNG is drawn at twice the SVG's size, unless that takes more pixels than this.
const MAX_PIXELS: f32 = 12e6;
/// Many programs cannot open a picture with a longer side.
const MAX_SIDE: f32 = 32_000.0;
/// The most [`Svg::render_bytes`]. A sheet for a usual board of 256 by 256 needs under half of it.
const MAX_RENDER_BYTES: usize = 256 << 20;

/// The bytes of a PNG file of `drawing`.
///
/// # Errors
/// If the drawing is empty, or has so much detail that rendering it would take over 256 MB.
pub fn png(drawing: &Svg) -> Result<Vec<u8>> {
    ensure!(
        drawing.render_bytes() <= MAX_RENDER_BYTES,
        "the drawing is too detailed for a PNG: it would take about {} MB of memory, and the limit \
         is {} MB; save it as .svg instead",
        drawing.render_bytes().div_ceil(1 << 20),
        MAX_RENDER_BYTES >> 20
    );
    let canvas = render(drawing)?;

    // `Pixmap::encode_png` would copy all the pixels first, which doubles the memory.
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width(), canvas.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.take_demultiplied())?;
    writer.finish()?;
    Ok(file)
}

fn render(drawing: &Svg) -> Result<tiny_skia::Pixmap> {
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
    let scale = (MAX_PIXELS / (width * height))
        .sqrt()
        .min(MAX_SIDE / width.max(height))
        .min(2.0);
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let mut canvas =
        tiny_skia::Pixmap::new(pixels(width), pixels(height)).context("the drawing is empty")?;
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut canvas.as_mut());
    Ok(canvas)
}
