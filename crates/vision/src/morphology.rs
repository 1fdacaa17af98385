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

/// Gives `value` to every pixel within `radius` of one that has it.
///
/// It is not left to imageproc, which nothing else here needs, and which with its dependencies adds
/// about a minute to a cold build.
fn spread(mask: &ArrayRef2<bool>, radius: u8, value: bool) -> Array2<bool> {
    let mut reached = mask.as_standard_layout().mapv(|set| set == value);
    // Spreading along the columns and then along the rows covers the square.
    for axis in [Axis(0), Axis(1)] {
        let before = reached.clone();
        for shift in (1..=isize::from(radius)).take(mask.len_of(axis).saturating_sub(1)) {
            let (head, tail) = (Slice::from(..-shift), Slice::from(shift..));
            for (to, from) in [(head, tail), (tail, head)] {
                Zip::from(reached.slice_axis_mut(axis, to))
                    .and(before.slice_axis(axis, from))
                    .for_each(|to, &from| *to |= from);
            }
        }
    }
    reached.mapv_into(|is_reached| is_reached == value)
}
