//! Following a mask's boundary.

use super::Mask;
use crate::{Point, Region};

impl Mask {
    /// The exact boundary, along the sides of the pixels. For straight edges, use [`Region::fit`].
    pub fn outline(&self) -> Region {
        Region::from_rings(self.boundaries()).simplified(0.25)
    }

    /// Each closed boundary, with a point at every pixel corner on it.
    pub(crate) fn boundaries(&self) -> Vec<Vec<Point>> {
        let is_set = |x: isize, y: isize| self.get(x as usize, y as usize);
        // Every boundary climbs the left side of some run.
        let mut climbed = vec![false; self.pixels.len()];
        let mut rings = Vec::new();
        for (row, run) in self.runs() {
            if climbed[row * self.width + run.start] {
                continue;
            }
            let start = ((run.start as isize, row as isize + 1), (0, -1));
            let ((mut x, mut y), (mut dx, mut dy)) = start;
            let mut ring = Vec::new();
            while ring.is_empty() || ((x, y), (dx, dy)) != start {
                ring.push(Point::new(x as f64, y as f64));
                (x, y) = (x + dx, y + dy);
                if dy < 0 {
                    climbed[y as usize * self.width + x as usize] = true;
                }
                let ahead = |side: isize| {
                    is_set(x + (dx - side * dy - 1) / 2, y + (dy + side * dx - 1) / 2)
                };
                (dx, dy) = match (ahead(1), ahead(-1)) {
                    (false, _) => (-dy, dx),
                    (true, true) => (dy, -dx),
                    (true, false) => (dx, dy),
                };
            }
            rings.push(ring);
        }
        rings
    }
}
