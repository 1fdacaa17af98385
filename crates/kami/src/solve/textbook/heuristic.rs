//! The textbook algorithms' estimates of the moves left.

use search_core::{Alarm, Distances, Guarantee};

use super::patches::Patches;

/// How the textbook algorithms estimate the moves left, when `C` colors are on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// `C - 1` if some color is a single patch, and otherwise `C`.
    ///
    /// It is consistent. `C - 1` colors must go, and a move removes a color only if it repaints
    /// that color's last patch. So if no color is a single patch, the first move removes none.
    ColorCount,
    /// `C - 1`, plus the least over the colors of half the greatest distance between two patches of
    /// that color, rounded up. Patches on different islands are not compared.
    ///
    /// It is far better informed, but **not admissible**, since one move can both gather a color
    /// and remove another: on the path `a b c b a c b c a` it says 5, and 4 moves do. So no search
    /// claims a proof with it, unless the proof does not rest on the estimates.
    #[default]
    ColorDistance,
}

search_core::names!(Heuristic, "heuristic", {
    ColorCount => "color-count",
    ColorDistance => "color-distance",
});

impl Heuristic {
    pub(super) fn guarantee(self) -> Guarantee {
        match self {
            Self::ColorCount => Guarantee::Consistent,
            Self::ColorDistance => Guarantee::None,
        }
    }

    pub(super) fn estimate(self, patches: &Patches, alarm: &Alarm) -> u32 {
        let color_counts = patches.color_counts();
        let to_remove = color_counts.len() as u32 - 1;
        if to_remove == 0 || color_counts.iter().any(|&(_, count)| count == 1) {
            return to_remove;
        }
        match self {
            Self::ColorCount => to_remove + 1,
            Self::ColorDistance => to_remove + least_spread(patches, color_counts, alarm),
        }
    }
}

/// The least, over the colors, of half the greatest distance between two of its patches.
fn least_spread(patches: &Patches, mut color_counts: Vec<(u8, usize)>, alarm: &Alarm) -> u32 {
    // The rarest color is the quickest to measure, and likely to have a small spread, which lets
    // the measuring of the others stop early.
    color_counts.sort_by_key(|&(_, count)| count);
    let mut distances = Distances::new(patches.len());
    let mut least = u32::MAX;
    for (color, _) in color_counts {
        let mut spread = 0;
        for start in (0..patches.len()).filter(|&patch| patches.colors[patch] == color) {
            distances.measure([start], |patch| patches.neighbors(patch).iter().copied());
            let farthest = distances
                .nearest_first()
                .rfind(|&(patch, _)| patches.colors[patch] == color);
            spread = spread.max(farthest.map_or(0, |(_, distance)| distance.div_ceil(2)));
            if spread >= least || alarm.check().is_err() {
                break;
            }
        }
        least = least.min(spread);
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    fn on_path(heuristic: Heuristic, board: &[u8]) -> u32 {
        let path = Puzzle::new(
            board.iter().map(|&c| c.into()),
            (1..board.len()).map(|i| [i - 1, i]),
        );
        heuristic.estimate(&Patches::new(&path.unwrap(), board), &Alarm::default())
    }

    #[test]
    fn estimates_are_as_defined() {
        for (board, count, distance) in [
            (&[0, 0][..], 0, 0),
            (&[0, 1, 0], 1, 1),
            (&[0, 1, 0, 1], 2, 2),
            (&[0, 1, 2, 1, 0, 2, 1, 2, 0], 3, 5),
        ] {
            assert_eq!(on_path(Heuristic::ColorCount, board), count);
            assert_eq!(on_path(Heuristic::ColorDistance, board), distance);
        }
    }
}
