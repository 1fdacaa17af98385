//! Grouping a board's cells by their color, whatever light falls on them.

use vision::Grid;

/// Cells whose shades are nearer than this look alike.
const ALIKE: f32 = 0.15;

/// Cells of one color.
pub(super) struct Look {
    /// Red, green and blue as shares of the brightest level.
    /// They are square roots, which spread out dark colors.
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
    let colors = grid.evenly_lit_colors();
    let brightest = colors
        .iter()
        .flatten()
        .fold(1, |most, &level| most.max(level));
    let mut looks: Vec<Look> = Vec::new();
    for (index, color) in colors.iter().enumerate() {
        let shade = color.map(|level| (f32::from(level) / f32::from(brightest)).sqrt());
        let nearest =
            (looks.iter_mut()).min_by(|a, b| a.distance_to(shade).total_cmp(&b.distance_to(shade)));
        match nearest.filter(|look| look.distance_to(shade) < ALIKE) {
            Some(look) => {
                look.cells.push(index);
                for (mean, level) in look.shade.iter_mut().zip(shade) {
                    *mean += (level - *mean) / look.cells.len() as f32;
                }
            }
            None => looks.push(Look {
                shade,
                cells: vec![index],
            }),
        }
    }
    looks
}
