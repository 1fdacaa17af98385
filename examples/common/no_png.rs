//! Stands in for `png.rs` in WebAssembly, where a renderer and its fonts would double the download.
//! The page has the browser do this work.

use anyhow::{Result, bail};
use puzzle_io::Svg;

/// Always fails.
pub fn png(_: &Svg) -> Result<Vec<u8>> {
    bail!("this build makes no PNG files")
}

pub(crate) fn png_of_svg(_: &[u8]) -> Result<Vec<u8>> {
    bail!("this SVG file cannot be drawn: save it as a PNG")
}
