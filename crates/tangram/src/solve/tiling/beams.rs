//! Two ways for beams to find a tiling by all the pieces. Each learns from its narrower beams.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use rand::{RngExt, SeedableRng};
use search_core::sampling::Random;
use search_core::{Meter, Stop};

use super::Tile;
use super::beam::{Beam, Child, Expanding, Keys, eighths_of_log2};
use super::stock::Stock;
use super::sweep::Sweep;

/// With more pieces than this, two beams seldom share them out so as to meet.
const MOST_PIECES_TO_MEET: usize = 26;
/// Beams that meet are this many times as wide as the one that crosses, as they gain more from width.
const MEETING_WIDTH: usize = 4;
/// How strongly a kind's score answers to its being used in the first half too often, or too seldom.
const BALANCING: f64 = 8.0;
/// The memory of the children that wait to be met, for each unit of width.
const MEETING_BYTES: usize = 1500;

pub(super) struct Beams {
    /// From the first cell, and from the last.
    sweeps: [Sweep; 2],
    keys: Keys,
    copies: Vec<u16>,
    pieces: usize,
    /// For each kind, how well it has fitted in all, and how often it was to be had.
    fits: Vec<(f64, f64)>,
    /// For each sweep, the scores with which every kind is half used up halfway.
    balances: [Vec<f64>; 2],
}

impl Beams {
    /// `None` if a piece may be left over, there are gaps, or the board is too wide.
    pub(super) fn new(stock: &Stock) -> Option<Self> {
        let kinds = &stock.kinds;
        if kinds.iter().any(|kind| kind.pieces.len() != kind.needed) {
            return None;
        }
        let mut random = Random::seed_from_u64(0);
        let mut keys = |count| (0..count).map(|_| random.random()).collect();
        Some(Self {
            sweeps: [Sweep::new(stock, false)?, Sweep::new(stock, true)?],
            keys: Keys {
                cells: keys(stock.board.cells().len()),
                kinds: keys(kinds.len()),
            },
            copies: kinds.iter().map(|kind| kind.copies as u16).collect(),
            pieces: kinds.iter().map(|kind| kind.copies).sum(),
            fits: vec![(1.0, 1.0); kinds.len()],
            balances: [vec![0.0; kinds.len()], vec![0.0; kinds.len()]],
        })
    }

    /// Looks for a tiling, with beams of about this width.
    pub(super) fn search(
        &mut self,
        width: usize,
        meter: &mut Meter,
        expanding: &mut Expanding<'_>,
    ) -> Result<Option<Vec<Tile>>, Stop> {
        let (width, may_meet) = (
            width.min(Child::MOST_PARENTS / MEETING_WIDTH),
            (4..=MOST_PIECES_TO_MEET).contains(&self.pieces),
        );
        let bytes = Beam::bytes_per_width(self.copies.len(), self.pieces);
        meter.hold(width.saturating_mul(if may_meet {
            MEETING_WIDTH * (2 * bytes + MEETING_BYTES)
        } else {
            bytes
        }))?;
        match self.cross(width, meter, expanding)? {
            None if may_meet => self.meet(MEETING_WIDTH * width, meter, expanding),
            found => Ok(found),
        }
    }

    /// One beam crosses the whole board, and keeps the pieces that fit most often for the end.
    fn cross(
        &mut self,
        width: usize,
        meter: &mut Meter,
        expanding: &mut Expanding<'_>,
    ) -> Result<Option<Vec<Tile>>, Stop> {
        let ease = self
            .fits
            .iter()
            .map(|(fit, tries)| eighths_of_log2(fit / tries));
        let mut beam = Beam::new(
            &self.sweeps[0],
            &self.keys,
            width,
            &self.copies,
            ease.collect(),
        );
        beam.expand(meter, expanding)?;
        for _ in 1..self.pieces {
            beam.advance(meter)?;
            beam.expand(meter, expanding)?;
        }
        for (all, new) in self.fits.iter_mut().zip(&beam.fits) {
            *all = (all.0 + new.0, all.1 + new.1);
        }
        Ok((beam.children.first()).map(|&last| beam.tiles_of(self.pieces - 1, last)))
    }

    /// A beam from each end goes halfway, and any state of one may complete any of the other. That is
    /// the better way if even the best pieces seldom fit.
    fn meet(
        &mut self,
        width: usize,
        meter: &mut Meter,
        expanding: &mut Expanding<'_>,
    ) -> Result<Option<Vec<Tile>>, Stop> {
        let kinds = self.keys.kinds.iter().zip(&self.copies);
        let kinds = kinds.map(|(key, &copies)| key.wrapping_mul(copies.into()));
        let whole = kinds
            .chain(self.keys.cells.iter().copied())
            .fold(0, u64::wrapping_add);
        let (mut waiting, mut first) = (
            HashMap::with_hasher(FixedState::default()),
            None::<Beam<'_>>,
        );
        let halves = [self.pieces / 2, self.pieces.div_ceil(2)];
        for ((sweep, balance), half) in self.sweeps.iter().zip(&mut self.balances).zip(halves) {
            let scores = balance.iter().map(|score| score.round() as i32).collect();
            let mut beam = Beam::new(sweep, &self.keys, width, &self.copies, scores);
            for pieces in 0..=half {
                if pieces > 0 {
                    beam.advance(meter)?;
                }
                beam.expand(meter, expanding)?;
                // They meet within one piece of the middle.
                for &child in beam.children.iter().filter(|_| pieces + 2 >= half) {
                    meter.tick()?;
                    let Some(first) = &first else {
                        waiting.insert(whole.wrapping_sub(beam.key(child)), (pieces, child));
                        continue;
                    };
                    if let Some(&(others, other)) = waiting.get(&beam.key(child)) {
                        return Ok(Some(
                            [first.tiles_of(others, other), beam.tiles_of(pieces, child)].concat(),
                        ));
                    }
                }
            }
            for ((score, left), &copies) in
                balance.iter_mut().zip(beam.mean_left()).zip(&self.copies)
            {
                *score += BALANCING * (0.5 - left / f64::from(copies));
            }
            first = Some(beam);
        }
        Ok(None)
    }
}
