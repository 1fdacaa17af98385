//! Thin light lines on a dark ground, such as those between the buttons of a toolbar.

use image::RgbImage;

use crate::regions::run_length;
use crate::{Rect, luma, simd};

/// The ground beside a line is darker than this.
const DARK: u8 = 85;
/// A line is at least this much lighter than its ground.
const CONTRAST: u8 = 30;

/// Finds the upright lines that are lighter than a dark ground on both sides, at least `shortest`
/// pixels long and at most about `thickest` wide, from left to right. A line may be interrupted
/// where another crosses it.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
///
/// let bar = RgbImage::from_fn(60, 40, |x, y| Rgb([if x == 20 && y >= 10 { 250 } else { 20 }; 3]));
/// let lines = vision::find_dividers(&bar, 15, 3);
/// assert_eq!(lines, [vision::Rect { left: 20, top: 10, right: 21, bottom: 40 }]);
/// ```
pub fn find_dividers(picture: &RgbImage, shortest: u32, thickest: u32) -> Vec<Rect> {
    let (width, reach) = (picture.width() as usize, thickest as usize);
    if width <= 2 * reach {
        return Vec::new();
    }
    let longest_gap = (3 * thickest).max(shortest / 2);
    let mut open = vec![Run::default(); width - 2 * reach];
    let mut runs = Vec::new();
    let mut lumas = vec![0; width];
    let mut lit = vec![false; open.len()];

    for (y, row) in (0..picture.height()).zip(picture.as_chunks().0.chunks(width)) {
        simd::map(row, &mut lumas, luma);
        let triples = lumas.iter().zip(&lumas[reach..]).zip(&lumas[2 * reach..]);
        for (lit, ((&left, &middle), &right)) in lit.iter_mut().zip(triples) {
            let ground = left.max(right);
            *lit = (ground < DARK) & (middle.saturating_sub(ground) >= CONTRAST);
        }
        for index in (run_length(&lit, false)..lit.len()).filter(|&index| lit[index]) {
            let run = &mut open[index];
            if run.lit == 0 || y > run.bottom + longest_gap {
                runs.push(*run);
                *run = Run {
                    x: (index + reach) as u32,
                    top: y,
                    bottom: y,
                    lit: 0,
                };
            }
            run.bottom = y + 1;
            run.lit += 1;
        }
    }
    runs.extend(open);
    runs.retain(|run| run.lit >= shortest.max(1) && 4 * run.lit >= 3 * (run.bottom - run.top));
    runs.sort_by_key(|run| (run.x, run.top));
    side_by_side_as_one(&runs)
}

/// Part of one column, of which `lit` pixels look like a line.
#[derive(Clone, Copy, Default)]
struct Run {
    x: u32,
    top: u32,
    bottom: u32,
    lit: u32,
}

fn side_by_side_as_one(runs: &[Run]) -> Vec<Rect> {
    let mut lines: Vec<Rect> = Vec::new();
    let mut passed = 0;
    for run in runs {
        passed += lines[passed..]
            .iter()
            .take_while(|line| line.right < run.x)
            .count();
        let rect = Rect {
            left: run.x,
            top: run.top,
            right: run.x + 1,
            bottom: run.bottom,
        };
        let is_beside =
            |line: &&mut Rect| line.right >= run.x && line.intersection(rect).height() > 0;
        match lines[passed..].iter_mut().find(is_beside) {
            Some(line) => *line = line.union(rect),
            None => lines.push(rect),
        }
    }
    lines
}
