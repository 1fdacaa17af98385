//! Places where a grid may be: a boxy blob with a like one beside it, and another above or below.

use ndarray::{Array2, Axis};

use super::pyramid::{Level, Point, distance, dot};
use crate::regions::{NO_REGION, extents, number_regions};
use crate::{Color, Rect, Tiling, luma, simd, sort_by_number};

/// The sides of the blobs that are looked for. Larger ones are found in a smaller picture.
const SIDES: std::ops::RangeInclusive<u32> = 5..=40;
/// The side of the square of pixels that one is compared with.
const WINDOW: usize = 5;

/// The middle of a cell, and the steps to the next column and the next row.
#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub(super) center: Point,
    pub(super) steps: [Point; 2],
}

impl Seed {
    /// The width and the height of a cell.
    pub(super) fn pitch(&self) -> [f32; 2] {
        self.steps.map(|step| distance(step, [0.0; 2]))
    }
}

#[derive(Clone, Copy)]
struct Blob {
    bounds: Rect,
    area: u32,
}

impl Blob {
    fn sides(self) -> [u32; 2] {
        [self.bounds.width(), self.bounds.height()]
    }

    fn center(self) -> Point {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = self.bounds;
        [left + right, top + bottom].map(|twice| twice as f32 / 2.0)
    }

    /// A square fills half of its bounds even when it is turned, or has a digit in it.
    fn is_boxy(self) -> bool {
        let [width, height] = self.sides();
        SIDES.contains(&width.max(height))
            && 2 * width.min(height) >= width.max(height)
            && 2 * self.area >= width * height
    }

    /// How much the sides differ, as a share of the longer ones.
    fn unlikeness(self, other: Self) -> f32 {
        let gaps = self.sides().into_iter().zip(other.sides());
        gaps.map(|(a, b)| a.abs_diff(b) as f32 / a.max(b) as f32)
            .sum()
    }
}

/// The seeds in one size of the picture, the most regular first.
pub(super) fn find_seeds(level: Level<'_>) -> Vec<Seed> {
    let (numbers, blobs) = find_blobs(level);
    // The step to the next like blob along an axis, or else from the one before.
    let neighbor = |number: usize, axis: usize| {
        let (blob, at) = (blobs[number], blobs[number].center().map(|at| at as usize));
        let line = numbers.index_axis(Axis(axis), at[1 - axis]);
        [1, -1].into_iter().find_map(|sign| {
            let reach = 1..2 * blob.sides()[axis] as isize;
            let ray = reach.map_while(|step| line.get(at[axis].checked_add_signed(sign * step)?));
            let other = ray
                .filter(|&&other| other != NO_REGION && other as usize != number)
                .map(|&other| blobs[other as usize])
                .find(|other| other.is_boxy() && other.unlikeness(blob) < 0.4)?;
            let step = [0, 1].map(|i| (other.center()[i] - blob.center()[i]) * sign as f32);
            Some((step, other.unlikeness(blob)))
        })
    };
    let seed = |(number, blob): (usize, &Blob)| {
        let neighbors = [neighbor(number, 0)?, neighbor(number, 1)?];
        let in_pixels = |point: Point| point.map(|at| at * level.scale);
        let (center, steps) = (
            in_pixels(blob.center()),
            neighbors.map(|(step, _)| in_pixels(step)),
        );
        let seed = Seed { center, steps };
        let [width, height] = seed.pitch();
        let skew = dot(steps[0], steps[1]).abs() / (width * height);
        let flaw = skew + neighbors[0].1 + neighbors[1].1;
        let is_upright = steps[0][0] > steps[0][1].abs() && steps[1][1] > steps[1][0].abs();
        (is_upright && skew < 0.3 && width.max(height) < 2.0 * width.min(height))
            .then_some((flaw, seed))
    };
    let boxy = blobs.iter().enumerate().filter(|(_, blob)| blob.is_boxy());
    let mut seeds: Vec<(f32, Seed)> = boxy.filter_map(seed).collect();
    sort_by_number(&mut seeds, |seed| seed.0);
    seeds.into_iter().map(|(_, seed)| seed).collect()
}

/// Each pixel's blob, and the blobs.
fn find_blobs(level: Level<'_>) -> (Array2<u32>, Vec<Blob>) {
    // Yellow is as bright as white, so blue counts too. It is the noisier.
    let open = open_pixels(level, luma, 2) & open_pixels(level, |[.., blue]| blue, 16);
    // Beside a black cell a gray line is not dark, and leaves a narrow leak.
    let open = eroded(&open);
    let (numbers, labels) = number_regions(&open, Tiling::Squares, |open| open.then_some(()));
    let blobs = extents(&numbers, labels.len()).into_iter();
    (
        numbers,
        blobs.map(|(bounds, area)| Blob { bounds, area }).collect(),
    )
}

/// Without the pixels that touch a closed one. The rim is closed already.
fn eroded(open: &Array2<bool>) -> Array2<bool> {
    let mut kept = open.clone();
    for reach in [1, open.ncols()] {
        let before = kept.clone();
        let (before, after) = (
            before.as_slice().unwrap_or_default(),
            kept.as_slice_mut().unwrap_or_default(),
        );
        let neighbors = before.iter().zip(before.iter().skip(2 * reach));
        for (pixel, (one, other)) in after.iter_mut().skip(reach).zip(neighbors) {
            *pixel &= one & other;
        }
    }
    kept
}

/// The pixels that are at most a `margin` darker than those around them: an adaptive threshold. A
/// light line is closed too, by the pixels on its flanks.
fn open_pixels(level: Level<'_>, gray: impl Fn(Color) -> u8, margin: u16) -> Array2<bool> {
    let (width, height) = (
        level.picture.width() as usize,
        level.picture.height() as usize,
    );
    let mut grays = vec![0; width * height];
    simd::map(level.picture.as_chunks().0, &mut grays, gray);
    let mut open = Array2::from_elem((height, width), false);
    let mut columns = vec![0_u16; width];
    for y in 0..(height + 1).saturating_sub(WINDOW) {
        columns.fill(0);
        for row in grays[y * width..].chunks_exact(width).take(WINDOW) {
            for (sum, &gray) in columns.iter_mut().zip(row) {
                *sum += u16::from(gray);
            }
        }
        let middle = (y + WINDOW / 2) * width + WINDOW / 2;
        let out = &mut open.as_slice_mut().unwrap_or_default()[middle..];
        for ((open, &gray), sums) in
            (out.iter_mut().zip(&grays[middle..])).zip(columns.windows(WINDOW))
        {
            *open = (u16::from(gray) + margin) * (WINDOW * WINDOW) as u16 >= sums.iter().sum();
        }
    }
    open
}
