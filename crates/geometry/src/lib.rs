//! Masks, outlines, rigid pieces and polyominoes, and how well they fit.
//!
//! ```
//! use geometry::{Mask, Point, Pose, Region, Shape};
//!
//! let triangle = Shape::new([[0.0, 0.0], [60.0, 0.0], [0.0, 60.0]])?;
//! let body = triangle.at(Pose::at(Point::new(50.0, 50.0)).turned(0.3));
//! let mask = Mask::from_rings(100, 100, [body.corners()]);
//!
//! let outline = Region::fit(&mask, 1.5, 5.0);
//! assert_eq!(outline.corners().count(), 3);
//! assert!(mask.fit(&Mask::from_rings(100, 100, outline.rings())).iou > 0.99);
//! # Ok::<(), geometry::ShapeError>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | combine sets of pixels, and find their parts, distances and outlines | [`Mask`] |
//! | compare two masks by IoU and mismatch depth | [`Mask::fit`] |
//! | find a mask's straight edges and corners | [`Region::fit`], [`Edge`], [`Corner`] |
//! | convert to and from geo polygons | [`Region`], [`Shape::from_geo`], [`Body::to_geo`] |
//! | place rigid pieces, and measure their overlap | [`Shape`], [`Pose`], [`Body`] |
//! | measure how much of a polygon lies on a mask, millions of times | [`Coverage`] |
//! | push pieces apart, or into exact contact | [`separate`], [`snap`] |
//! | list, turn and place polyominoes | [`Polyomino`], [`Board`] |
//! | prove that a board has no tiling | [`Board::checkerboard_test`] |
//!
//! Pixel `(x, y)` spans `x..x + 1` and `y..y + 1`; arrays are indexed `[y, x]`. Angles are in
//! radians from the x axis toward the y axis: clockwise on a screen. An outline runs that way round
//! its inside, and a hole the other way. [`geo`] and [`ndarray`] are re-exported.
//!
//! # Features
//!
//! `serde`: `Serialize` and `Deserialize` for points, poses and fits.

mod board;
mod body;
mod checkerboard;
mod contact;
mod coverage;
mod mask;
mod outline;
mod point;
mod polyomino;
mod shape;

pub use board::Board;
pub use body::Body;
pub use checkerboard::Checkerboard;
pub use contact::{separate, snap};
pub use coverage::Coverage;
pub use mask::{Fit, Mask};
pub use outline::{Corner, Edge, Region};
pub use point::{Point, Pose};
pub use polyomino::{Cell, Polyomino};
pub use shape::{Shape, ShapeError};
pub use {geo, ndarray};
