//! Puchert's bound, for a batch of states at once.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use search_core::bits::{BitSet, Lanes, Sliced};
use search_core::{Alarm, Meter, Stop};

use super::{Graph, Setup};

/// A region and four of its neighbors. One with more has several rows, and one with fewer repeats
/// itself, so that the inner loop has no branch.
struct Row {
    region: u32,
    neighbors: [u32; 4],
}

/// What a color's last move needs and does. Both lists start with the farthest region.
struct LastMove {
    needs: Vec<u32>,
    reaches: Vec<u32>,
    /// The states that have made the move.
    made: Lanes,
}

/// Counts the color-blind moves that states need, with a bit for each state.
pub(super) struct BlindMoves {
    level: Level,
    rows: Vec<Row>,
    /// Where each region's rows begin, and where the last one's end.
    first_rows: Vec<usize>,
    /// For each `n`, the regions below `n` touch only those below `horizons[n]`.
    horizons: Vec<usize>,
    last_moves: Vec<LastMove>,
    reached: Sliced,
    spare: Vec<Lanes>,
    /// On a large board, where one batch can take seconds.
    alarm: Option<Alarm>,
}

impl BlindMoves {
    /// The memory for each region, roughly.
    pub(super) const BYTES_PER_REGION: usize = 2 * size_of::<Lanes>() + 64;

    pub(super) fn new(graph: &Graph, meter: &mut Meter) -> Result<Self, Stop> {
        let alarm = meter.alarm();
        let mut setup = Setup::new(graph.cells, meter);
        let (mut rows, mut first_rows, mut horizons) = (Vec::new(), vec![0], vec![0]);
        let mut touching_colors = Vec::with_capacity(graph.len());
        for region in 0..graph.len() {
            setup.step(region, || 0)?;
            let around = graph.neighbors(region);
            rows.extend(around.chunks(4).map(|some| Row {
                region: region as u32,
                neighbors: std::array::from_fn(|slot| some[slot.min(some.len() - 1)]),
            }));
            first_rows.push(rows.len());
            let farthest = around.iter().max().map_or(0, |&next| next as usize);
            horizons.push(horizons[region].max(farthest + 1));
            let colors = around.iter().map(|&next| graph.colors[next as usize]);
            touching_colors.push(colors.fold(0_u64, |set, color| set | 1 << color));
        }
        let last_move = |&color: &u8| {
            setup.poll().map(|()| LastMove {
                needs: graph
                    .regions_of(color)
                    .rev()
                    .map(|region| region as u32)
                    .collect(),
                reaches: (0..graph.len() as u32)
                    .rev()
                    .filter(|&region| touching_colors[region as usize] >> color & 1 == 1)
                    .collect(),
                made: Lanes::default(),
            })
        };
        Ok(Self {
            level: Level::new(),
            rows,
            first_rows,
            horizons,
            last_moves: graph
                .palette
                .iter()
                .map(last_move)
                .collect::<Result<_, _>>()?,
            reached: Sliced::new(graph.len()),
            spare: setup.filled(Lanes::default(), graph.len(), 0)?,
            alarm: setup.is_metered().then_some(alarm),
        })
    }

    /// Writes the paid moves that each state needs at least, or `left + 1` if that is fewer. The
    /// states must have made their free moves, and none may be a goal.
    pub(super) fn count<B: BitSet>(&mut self, states: &[B], left: u32, bounds: &mut [u32]) {
        for (states, bounds) in states
            .chunks(Lanes::COUNT)
            .zip(bounds.chunks_mut(Lanes::COUNT))
        {
            self.reached.load(states);
            dispatch!(self.level, simd => self.count_loaded(simd, left, bounds));
        }
    }

    #[inline(always)]
    fn count_loaded<S: Simd>(&mut self, simd: S, left: u32, bounds: &mut [u32]) {
        let regions = self.spare.len();
        let mut now = &mut self.reached.columns_mut()[..regions];
        let mut next = &mut self.spare[..];
        let mut open = load(simd, &Lanes::first(bounds.len()));
        bounds.fill(left + 1);
        for last_move in &mut self.last_moves {
            last_move.made = Lanes::default();
        }
        next.copy_from_slice(now);
        // Every open state has all the regions before `near`, and none has any from `far` on.
        let mut near = 0;
        let mut far = now
            .iter()
            .rposition(|column| !is_empty(load(simd, column)))
            .map_or(0, |last| last + 1);

        for count in 1..=left {
            if count % 16 == 0
                && self
                    .alarm
                    .as_ref()
                    .is_some_and(|alarm| alarm.check().is_err())
            {
                // The states that are still open need at least this many.
                Lanes(open.into())
                    .iter()
                    .for_each(|lane| bounds[lane] = count);
                return;
            }
            while near < far && is_empty(open & !load(simd, &now[near])) {
                next[near] = now[near];
                near += 1;
            }
            far = self.horizons[far];
            // A reached region has a reached neighbor, so its own column need not be read.
            for row in &self.rows[self.first_rows[near]..self.first_rows[far]] {
                let mut column = load(simd, &next[row.region as usize]);
                for neighbor in row.neighbors {
                    column |= load(simd, &now[neighbor as usize]);
                }
                next[row.region as usize].0 = column.into();
            }
            std::mem::swap(&mut now, &mut next);

            let finished = make_free_moves(simd, &mut self.last_moves, now, (near, &mut far), open);
            for lane in Lanes(finished.into()).iter() {
                bounds[lane] = count;
            }
            open &= !finished;
            if is_empty(open) {
                break;
            }
        }
    }
}

/// Plays every color that an open state can finish. Returns the states that have finished all.
#[inline(always)]
fn make_free_moves<S: Simd>(
    simd: S,
    last_moves: &mut [LastMove],
    reached: &mut [Lanes],
    (near, far): (usize, &mut usize),
    open: u64x8<S>,
) -> u64x8<S> {
    let colors = last_moves.len();
    let (mut color, mut idle) = (0, 0);
    while idle < colors {
        let last_move = &mut last_moves[color];
        color = if color + 1 == colors { 0 } else { color + 1 };
        idle += 1;
        let mut able = open & !load(simd, &last_move.made);
        for regions in last_move.needs.chunks(4) {
            for &region in regions {
                able &= load(simd, &reached[region as usize]);
            }
            if is_empty(able) || (regions[0] as usize) < near {
                break;
            }
        }
        if is_empty(able) {
            continue;
        }
        last_move.made.0 = (load(simd, &last_move.made) | able).into();
        for &region in &last_move.reaches {
            if (region as usize) < near {
                break;
            }
            reached[region as usize].0 = (load(simd, &reached[region as usize]) | able).into();
        }
        (*far, idle) = (reached.len(), 1);
    }
    let mut finished = open;
    for last_move in last_moves {
        finished &= load(simd, &last_move.made);
    }
    finished
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> u64x8<S> {
    u64x8::simd_from(simd, lanes.0)
}

#[inline(always)]
fn is_empty<S: Simd>(lanes: u64x8<S>) -> bool {
    lanes.simd_eq(u64x8::splat(lanes.simd, 0)).all_true()
}
