//! From a picture of colored areas to its colors, regions and graph.
//!
//! ```
//! # #[cfg(feature = "image")] {
//! use vision::image::{Rgb, RgbImage};
//!
//! // Or `vision::open("picture.png")?`.
//! let target = RgbImage::from_fn(120, 120, |x, y| match x.abs_diff(60).max(y.abs_diff(60)) {
//!     20..40 => Rgb([240, 230, 200]),
//!     _ => Rgb([190, 40, 50]),
//! });
//! let found = vision::segment(&target)?;
//! assert_eq!(found.quantized().palette().len(), 2);
//! assert_eq!(found.regions().edges().collect::<Vec<_>>(), [(0, 1), (1, 2)]);
//! # }
//! # Ok::<(), vision::ClusterError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | go from a picture to its region graph | [`segment`], [`Segmenter`] |
//! | decode a file that may be anything | [`open`], [`decode`], [`is_picture`] |
//! | smooth texture and keep edges | [`Bilateral`] |
//! | cluster colors, or any points | [`ColorKMeans`], [`KMeans`], [`ColorSpace`] |
//! | tell a figure from its ground | [`silhouette()`], [`Silhouetter`] |
//! | find every figure in a screenshot, a page or a photo | [`find_figures`], [`FigureFinder`] |
//! | clean a mask or a label image | [`morphology`] |
//! | find the regions of labels or cells | [`RegionGraph`] |
//! | find grids in a page or a photo, and read their cells | [`find_grids`], [`Grid`] |
//! | read a printed digit, and let rules settle the doubts | [`read_symbol`], [`Glyph`], [`likeliest`] |
//! | fit a lattice, or tell its kind | [`EdgeProfile`], [`Ruling`] |
//! | find boards of colored cells, and their buttons | [`CellGrid`], [`Perspective`], [`Buttons`], [`find_buttons`] |
//! | read a game's toolbar | [`find_dividers`], [`find_swatches`], [`read_number`] |
//! | save a picture | [`encode_png`] |
//!
//! Pictures are addressed by `(x, y)` and arrays by `[y, x]`, from the top left. The crates whose
//! types appear here are re-exported: [`image`], [`ndarray`] and [`petgraph`].
//!
//! # Features
//!
//! `image`, on by default, brings in everything that takes a picture, and [`morphology`]. Without
//! it there are [`KMeans`], [`RegionGraph`], colors and [`is_picture`].
#![cfg_attr(not(feature = "image"), allow(rustdoc::broken_intra_doc_links))]

#[cfg(feature = "image")]
mod bilateral;
#[cfg(feature = "image")]
mod board;
#[cfg(feature = "image")]
mod buttons;
#[cfg(feature = "image")]
mod codec;
mod color;
#[cfg(feature = "image")]
mod crop;
#[cfg(feature = "image")]
mod digits;
#[cfg(feature = "image")]
mod dividers;
#[cfg(feature = "image")]
mod figures;
mod format;
#[cfg(feature = "image")]
mod grid;
#[cfg(feature = "image")]
mod homography;
mod kmeans;
#[cfg(feature = "image")]
mod lattice;
#[cfg(feature = "image")]
pub mod morphology;
mod order;
#[cfg(feature = "image")]
mod patches;
mod rect;
#[cfg(feature = "image")]
mod reduce;
mod regions;
#[cfg(feature = "image")]
mod ruling;
#[cfg(feature = "image")]
mod segment;
#[cfg(feature = "image")]
mod silhouette;
#[cfg(feature = "image")]
mod simd;
#[cfg(feature = "image")]
mod swatches;
#[cfg(feature = "image")]
mod symbols;

pub use color::{Color, ColorSpace, luma, median_color, rgb_distance};
pub use format::is_picture;
pub use kmeans::{ClusterError, Clusters, KMeans};
pub use order::sort_by_number;
pub use rect::{Rect, sort_in_reading_order};
pub use regions::{Border, Region, RegionGraph, Tiling};
pub use {ndarray, petgraph};

#[cfg(feature = "image")]
pub use {
    bilateral::Bilateral,
    board::{CellGrid, CellSample, EdgeDoubt, Perspective, Side},
    buttons::{Buttons, find_buttons},
    codec::{DecodeError, MAX_FILE_BYTES, MAX_PIXELS, decode, encode_png, open, preview},
    crop::{CropError, crop},
    digits::{draw_number, read_number},
    dividers::find_dividers,
    figures::{Figure, FigureFinder, Layout, Surface, find_figures},
    grid::{Face, Grid, find_grids, read_symbol},
    image,
    kmeans::{ColorKMeans, Quantized},
    lattice::EdgeProfile,
    ruling::Ruling,
    segment::{SegmentWarning, Segmentation, Segmenter, segment},
    silhouette::{Ink, SilhouetteError, Silhouetter, silhouette},
    swatches::{area_color, find_swatches},
    symbols::{Choice, Glyph, Symbol, likeliest},
};
