//! The two ways to count a board's tilings.

use search_core::constraint::BigUint;
use search_core::{Meter, Outcome, Stop};

use super::symmetry::{Symmetry, image};
use super::{Tile, Tiler, picked, tally};
use crate::solve::{BigCount, Count};

impl Tiler<'_> {
    pub(in crate::solve) fn count(&self, meter: &mut Meter) -> Outcome<BigCount, ()> {
        if self.is_textbook || !self.has_many_copies() {
            return self.count_each(meter);
        }
        let symmetries = self.symmetries();
        match self.count_symmetric(&symmetries[0], meter) {
            Ok(all) if all == BigUint::ZERO => Outcome::unsolvable(meter.stats()),
            Ok(all) => {
                let distinct = self.count_classes(&all, &symmetries, meter);
                let (stop, distinct) = (distinct.as_ref().err().copied(), distinct.ok());
                Outcome::solved(BigCount { all, distinct }, (), (), meter.stats()).cut_short(stop)
            }
            Err(stop) => Outcome::stopped(stop, Some(Count::default().into()), (), meter.stats()),
        }
    }

    /// Visits the first tiling of each class.
    fn count_each(&self, meter: &mut Meter) -> Outcome<BigCount, ()> {
        let symmetries = self.symmetries();
        let tiles = self.first_tiles(&symmetries);
        let add = |count: &mut Count, chosen: &[usize]| {
            if let Some(copies) = self.class_size(&picked(&tiles, chosen), &symmetries) {
                (count.all, count.distinct) = (count.all + copies, count.distinct + 1);
            }
        };
        let (parts, ending) = match self.cover(&tiles, meter) {
            Ok(cover) => cover.tally(meter, |chosen| self.is_viable(&tiles, chosen), add),
            Err(stop) => (Vec::new(), Err(stop)),
        };
        let count = Count {
            all: parts.iter().map(|part| part.all).sum(),
            distinct: parts.iter().map(|part| part.distinct).sum(),
        };
        tally(count.into(), count.all == 0, ending, meter)
    }

    /// By Burnside's lemma, the classes are as many as the tilings that a symmetry leaves unchanged, on
    /// average.
    fn count_classes(
        &self,
        all: &BigUint,
        symmetries: &[Symmetry],
        meter: &mut Meter,
    ) -> Result<BigUint, Stop> {
        let mut counts = vec![all.clone()];
        for (number, to) in symmetries.iter().enumerate().skip(1) {
            // One that is an earlier one on a turned board leaves as many unchanged.
            let is_alike = |earlier: &Symmetry| {
                let turns_it =
                    |by: &Symmetry| (0..to.len()).all(|cell| by[earlier[cell]] == to[by[cell]]);
                symmetries.iter().any(turns_it)
            };
            counts.push(match symmetries[..number].iter().position(is_alike) {
                Some(earlier) => counts[earlier].clone(),
                None => self.count_symmetric(to, meter)?,
            });
        }
        Ok(counts.iter().sum::<BigUint>() / symmetries.len())
    }

    /// The tilings that a symmetry leaves unchanged. In those, a tile comes with all its images.
    fn count_symmetric(&self, to: &Symmetry, meter: &mut Meter) -> Result<BigUint, Stop> {
        let with_images = |tile: &Tile| {
            let (mut cells, mut next) = (tile.cells.clone(), image(&tile.cells, to));
            while next != tile.cells {
                // The first of the images stands for them all.
                if next < tile.cells || next.iter().any(|cell| cells.contains(cell)) {
                    return None;
                }
                cells.extend(&next);
                next = image(&next, to);
            }
            Some((tile.kind, cells.len() / tile.cells.len(), cells))
        };
        self.cover_of(self.tiles.iter().filter_map(with_images), None, meter)?
            .count_memoized(meter)
    }
}
