//! Erosion, dilation, opening and closing of masks by a square.
//!
//! The square reaches `radius` pixels each way, and pixels beyond the edge play no part.
//!
//! ```
//! use vision::morphology;
//! use vision::ndarray::{Array2, s};
//!
//! let mut block = Array2::from_elem((9, 9), false);
//! block.slice_mut(s![2..6, 2..6]).fill(true);
//! let mut specked = block.clone();
//! specked[[7, 7]] = true;
//! assert_eq!(morphology::open(&specked, 1), block);
//! ```

use image::GrayImage;
use imageproc::morphology::{Mask, grayscale_dilate};
use ndarray::{Array2, ArrayRef2, Axis, Slice, Zip};

/// Sets every pixel within `radius` of one that is set.
pub fn dilate(mask: &ArrayRef2<bool>, radius: u8) -> Array2<bool> {
    spread(mask, radius, true)
}

/// Clears every pixel within `radius` of one that is clear.
pub fn erode(mask: &ArrayRef2<bool>, radius: u8) -> Array2<bool> {
    spread(mask, radius, false)
}

/// Erodes and then dilates, which removes specks and thin bridges.
pub fn open(mask: &ArrayRef2<bool>, radius: u8) -> Array2<bool> {
    dilate(&erode(mask, radius), radius)
}

/// Dilates and then erodes, which fills pinholes and thin cracks.
pub fn close(mask: &ArrayRef2<bool>, radius: u8) -> Array2<bool> {
    erode(&dilate(mask, radius), radius)
}

/// Erodes all the labels of a label image at once: a pixel keeps its label if it is more than
/// `radius` pixels from the rim of its area. Specks vanish, and so do contacts at a corner.
///
/// ```
/// let labels = vision::ndarray::array![[1, 1, 1, 1, 2, 2, 2]];
/// let cores = vision::morphology::cores(&labels, 1);
/// assert_eq!(cores.row(0).to_vec(), [Some(1), Some(1), None, None, None, None, Some(2)]);
/// ```
pub fn cores<L: Copy + Eq>(labels: &ArrayRef2<L>, radius: u8) -> Array2<Option<L>> {
    let mut rims = Array2::from_elem(labels.dim(), false);
    for axis in [Axis(0), Axis(1)]
        .into_iter()
        .filter(|&axis| labels.len_of(axis) > 1)
    {
        let (before, after) = (Slice::from(..-1), Slice::from(1..));
        for side in [before, after] {
            Zip::from(rims.slice_axis_mut(axis, side))
                .and(labels.slice_axis(axis, before))
                .and(labels.slice_axis(axis, after))
                .for_each(|rim, a, b| *rim |= a != b);
        }
    }
    let near_rim = dilate(&rims, radius);
    Zip::from(&near_rim)
        .and(labels)
        .map_collect(|&near, &label| (!near).then_some(label))
}

/// imageproc's binary `dilate` fills a small mask that is empty; its grayscale one does not.
fn spread(mask: &ArrayRef2<bool>, radius: u8, value: bool) -> Array2<bool> {
    if mask.is_empty() || radius == 0 {
        return mask.to_owned();
    }
    let (height, width) = mask.dim();
    let mut gray = GrayImage::new(width as u32, height as u32);
    for (level, &set) in gray.iter_mut().zip(mask) {
        *level = u8::from(set == value);
    }
    let spread = grayscale_dilate(&gray, &Mask::square(radius)).into_raw();
    Array2::from_shape_fn((height, width), |(y, x)| {
        (spread[y * width + x] != 0) == value
    })
}
