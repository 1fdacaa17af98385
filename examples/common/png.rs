//! Rendering a drawing as a PNG file.

use anyhow::{Context, Result, ensure};
use puzzle_io::Svg;
use resvg::{tiny_skia, usvg};

/// A PNG is drawn at twice the SVG's size, unless that takes more pixels than this.
const MAX_PIXELS: f32 = 12e6;
/// Many programs cannot open a picture with a longer side.
const MAX_SIDE: f32 = 32_000.0;
/// An SVG file whose sides are shorter than this has too few pixels to be read at its own size.
const ICON_SIDE: f32 = 200.0;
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
    encode(render(&drawing.to_string(), |_| 2.0)?)
}

/// The bytes of a PNG file of a user's SVG file. It has the SVG's own size, unless that is an icon's.
pub(crate) fn png_of_svg(bytes: &[u8]) -> Result<Vec<u8>> {
    let scale = |side: f32| if side < ICON_SIDE { 1000.0 / side } else { 1.0 };
    encode(render(&puzzle_io::to_text(bytes)?, scale).context("the SVG file cannot be drawn")?)
}

fn encode(canvas: tiny_skia::Pixmap) -> Result<Vec<u8>> {
    // `Pixmap::encode_png` would copy all the pixels first, which doubles the memory.
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width(), canvas.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.take_demultiplied())?;
    writer.finish()?;
    Ok(file)
}

/// `scale` gives the scale that is wanted, from the longer side.
fn render(svg: &str, scale: impl Fn(f32) -> f32) -> Result<tiny_skia::Pixmap> {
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
        // A user's SVG file must not make us open other files.
        image_href: usvg::ImageHrefResolver {
            resolve_string: Box::new(|_, _, _| None),
            ..usvg::ImageHrefResolver::default()
        },
    };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (MAX_PIXELS / (width * height))
        .sqrt()
        .min(MAX_SIDE / width.max(height))
        .min(scale(width.max(height)));
    let pixels = |length: f32| (length * scale).ceil() as u32;
    let mut canvas =
        tiny_skia::Pixmap::new(pixels(width), pixels(height)).context("the drawing is empty")?;
    let transform = tiny_skia::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut canvas.as_mut());
    Ok(canvas)
}
