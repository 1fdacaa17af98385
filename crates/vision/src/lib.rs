//! From a picture of colored areas to its colors, regions and graph.

#[cfg(feature = "image")]
mod bilateral;
#[cfg(feature = "image")]
mod codec;
mod color;
#[cfg(feature = "image")]
mod digits;
#[cfg(feature = "image")]
mod dividers;
mod format;
mod kmeans;
#[cfg(feature = "image")]
mod lattice;
#[cfg(feature = "image")]
pub mod morphology;
mod rect;
mod regions;
#[cfg(feature = "image")]
mod segment;
#[cfg(feature = "image")]
mod swatches;

pub use color::{Color, ColorSpace, luma, median_color};
pub use format::is_picture;
pub use kmeans::{ClusterError, Clusters, KMeans};
pub use rect::Rect;
pub use regions::{Border, Region, RegionGraph, Tiling};
pub use {ndarray, petgraph};

#[cfg(feature = "image")]
pub use {
    bilateral::Bilateral,
    codec::{DecodeError, decode, encode_png, open},
    digits::{draw_number, read_number},
    dividers::find_dividers,
    image,
    kmeans::{ColorKMeans, Quantized},
    lattice::EdgeProfile,
    segment::{Segmentation, Segmenter, segment},
    swatches::{area_color, find_swatches},
};
