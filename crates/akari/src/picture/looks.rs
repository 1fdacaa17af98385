//! Grouping a board's cells by their color, whatever light falls on them.

use vision::Grid;
use vision::ndarray::Slice;

/// Cells whose shades are nearer than this look alike.
const ALIKE: f32 = 0.22;
/// The light on a cell is judged from the cells within this many rows and columns.
const REACH: usize = 2;
/// The least share of the brightest light that is taken to fall anywhere.
const DEEPEST_SHADOW: f32 = 0.5;

/// Cells of one color.
pub(super) struct Look {
    /// Red, green and blue as shares of the light. Their square roots, which spread out dark colors.
    shade: [f32; 3],
    /// Their indices, row by row.
    pub(super) cells: Vec<usize>,
}

impl Look {
    pub(super) fn is_dark(&self) -> bool {
        self.shade.iter().all(|&level| level < 0.72)
    }

    pub(super) fn is_yellow(&self) -> bool {
        let [red, green, blue] = self.shade;
        !self.is_dark() && blue < 0.85 * red.min(green)
    }

    fn distance_to(&self, shade: [f32; 3]) -> f32 {
        let gaps = self.shade.iter().zip(shade).map(|(a, b)| (a - b) * (a - b));
        gaps.sum::<f32>().sqrt()
    }
}

pub(super) fn find_looks(grid: &Grid) -> Vec<Look> {
    let faces = grid.faces();
    let values = faces.map(|face| face.color().into_iter().max().unwrap_or(0));
    let brightest = f32::from(values.fold(1, |most, &value| most.max(value)));
    let mut looks: Vec<Look> = Vec::new();
    for (index, ((row, column), face)) in faces.indexed_iter().enumerate() {
        let around = values.slice_each_axis(|along| {
            let at = [row, column][along.axis.index()];
            Slice::from(at.saturating_sub(REACH)..along.len.min(at + REACH + 1))
        });
        let light = f32::from(around.fold(0, |most, &value| most.max(value)));
        // Far from any bright cell, a dark one is not in shadow.
        let light = if light < DEEPEST_SHADOW * brightest { brightest } else { light };
        let shade = face.color().map(|level| (f32::from(level) / light).sqrt());

        let nearest = (looks.iter_mut()).min_by(|a, b| a.distance_to(shade).total_cmp(&b.distance_to(shade)));
        match nearest.filter(|look| look.distance_to(shade) < ALIKE) {
            Some(look) => {
                look.cells.push(index);
                for (mean, level) in look.shade.iter_mut().zip(shade) {
                    *mean += (level - *mean) / look.cells.len() as f32;
                }
            }
            None => looks.push(Look { shade, cells: vec![index] }),
        }
    }
    looks
}
