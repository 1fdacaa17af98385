//! Making a picture smaller by a whole factor. `image`'s `thumbnail` takes many times as long.

use image::RgbImage;

use crate::Rect;
use crate::simd::vectorized;

/// The mean color of each square of `factor` by `factor` pixels of an area. A square that the area's
/// edge cuts is kept.
pub(crate) fn reduced(picture: &RgbImage, area: Rect, factor: u32) -> RgbImage {
    let [width, height] = [area.width(), area.height()].map(|side| side.div_ceil(factor));
    let mut small = RgbImage::new(width, height);
    if small.is_empty() {
        return small;
    }
    let (length, step) = (3 * area.width() as usize, factor as usize);
    let row = |y: u32| {
        let start = y as usize * picture.width() as usize + area.left as usize;
        &picture.as_raw()[3 * start..][..length]
    };
    let mut columns = vec![0_u32; 3 * step * width as usize];
    let (mut squares, mut means) = (columns.clone(), vec![0_u8; columns.len()]);
    let tops = (area.top..).step_by(step);
    for (top, out) in tops.zip(small.as_chunks_mut().0.chunks_mut(width as usize)) {
        let rows = top..area.bottom.min(top + factor);
        let share = ((rows.len() * step) as f32).recip();
        // A square is summed at every pixel, since it is faster to waste those than to skip them.
        vectorized(
            #[inline(always)]
            || {
                columns.fill(0);
                for y in rows {
                    add(&mut columns, row(y));
                }
                for beyond in length..columns.len() {
                    columns[beyond] = columns[beyond - 3];
                }
                squares.copy_from_slice(&columns);
                for offset in 1..step {
                    add(&mut squares, &columns[3 * offset..]);
                }
                for (mean, &sum) in means.iter_mut().zip(&squares) {
                    // Adding 2²³ rounds a float, and leaves the whole number in its lowest bits.
                    *mean = (sum as i32 as f32 * share + 8_388_608.0).to_bits() as u8;
                }
            },
        );
        for (pixel, means) in out.iter_mut().zip(means.as_chunks::<3>().0.chunks(step)) {
            *pixel = means[0];
        }
    }
    small
}

#[inline(always)]
fn add(sums: &mut [u32], values: &[impl Copy + Into<u32>]) {
    for (sum, &value) in sums.iter_mut().zip(values) {
        *sum = sum.wrapping_add(value.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_become_their_means() {
        let picture = RgbImage::from_fn(9, 6, |x, y| [10 * x as u8, 20 * y as u8, 255].into());
        let small = reduced(&picture, Rect::of_size((7, 4)).moved_by(1, 2), 3);
        let reds = [20, 50, 70, 20, 50, 70];
        let due = reds.into_iter().zip([60, 60, 60, 100, 100, 100]);
        assert_eq!(small.dimensions(), (3, 2));
        assert!((small.pixels().map(|pixel| pixel.0)).eq(due.map(|(r, g)| [r, g, 255])));
    }
}
