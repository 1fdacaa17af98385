//! Puchert's bound, for a batch of states at once.
//!
//! The bound plays *blind moves*, each of which adds the neighbors of every reached region,
//! whatever its color, and counts them until the board is flooded. The batch is bit-sliced: each
//! region has a column with a bit, or *lane*, for each state. A blind move in all the states is
//! then one OR for each edge of the graph.
//!
//! Regions are numbered by their distance from the start, so at any time only a window of them can
//! change, and the others are skipped.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use search_core::bits::{BitSet, Counters, Lanes, Sliced};
use search_core::{Alarm, Meter, Stop};

use super::{Graph, Setup};

/// On a large board, the deadline is checked after this many blind moves.
const MOVES_PER_ALARM_CHECK: u32 = 16;

/// A region and four of its neighbors. A region with more has several rows, and one with fewer
/// repeats its last neighbor, so that the inner loop has no branch.
#[derive(Clone)]
struct Row {
    region: u32,
    neighbors: [u32; 4],
}

/// A color's last move, which is free. Both lists start with the region farthest from the start,
/// which is the likeliest not to be reached.
#[derive(Clone)]
struct LastMove {
    /// The regions of the color. The move can be made once all are reached.
    needs: Vec<u32>,
    /// Their neighbors, which the move adds.
    reaches: Vec<u32>,
    /// The states that have made the move.
    made: Lanes,
}

/// Counts the color-blind moves that states need, with a bit for each state.
#[derive(Clone)]
pub(super) struct BlindMoves {
    level: Level,
    rows: Vec<Row>,
    /// Where each region's rows begin, and where the last one's end.
    first_rows: Vec<usize>,
    /// The regions numbered below `n` touch only those below `horizons[n]`. So one blind move takes
    /// the end of the window from `n` to there at most.
    horizons: Vec<usize>,
    last_moves: Vec<LastMove>,
    /// The states of the batch.
    reached: Sliced,
    /// A second set of columns. A blind move reads one set and writes the other.
    spare: Vec<Lanes>,
    /// The deadline, kept only for a large board, where one batch can take seconds.
    alarm: Option<Alarm>,
    /// Present while a beam ranks states by their distances.
    pub(super) distances: Option<Distances>,
}

/// For each state, the sum of the squared distances to the regions, in blind moves.
///
/// A region at distance `d` is not reached before moves 1 to `d`, and the first `d` odd numbers add up
/// to its square. So the regions that are not reached before move `k` count `2k - 1` each.
#[derive(Clone, Default)]
pub(super) struct Distances {
    /// The regions of the window that are reached before each move, summed over the moves.
    reached: Counters,
    /// That sum after each move, summed again: it has each move's count once for every move since.
    running: Counters,
    moves: u64,
    /// The weighted count of the regions that are in the window or beyond it.
    in_doubt: u64,
    /// The result for each state of the last batch.
    pub(super) squared: Vec<i64>,
}

impl Distances {
    #[inline(always)]
    fn before_move(&mut self, window: &[Lanes], beyond: usize) {
        self.moves += 1;
        self.in_doubt += (2 * self.moves - 1) * (window.len() + beyond) as u64;
        self.reached.count(window);
        self.running.add(&self.reached);
    }

    fn finish(&mut self, states: usize) {
        let (moves, in_doubt) = (
            std::mem::take(&mut self.moves),
            std::mem::take(&mut self.in_doubt),
        );
        let sums = self.reached.take().zip(self.running.take()).take(states);
        let squared =
            |(reached, running): (u64, u64)| in_doubt + 2 * running - (2 * moves + 1) * reached;
        self.squared.extend(sums.map(|sums| squared(sums) as i64));
    }
}

impl BlindMoves {
    /// The memory for each region, roughly: its two columns, and its share of the tables.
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
            distances: None,
        })
    }

    /// Writes for each state a lower bound on its paid moves, capped at `left + 1`. The states must
    /// have made their free moves, and none may be a goal.
    pub(super) fn count<B: BitSet>(&mut self, states: &[B], left: u32, bounds: &mut [u32]) {
        if let Some(distances) = &mut self.distances {
            distances.squared.clear();
        }
        for (states, bounds) in states
            .chunks(Lanes::COUNT)
            .zip(bounds.chunks_mut(Lanes::COUNT))
        {
            self.reached.load(states);
            self.count_loaded(left, bounds);
        }
    }

    /// Kept apart from [`count`](Self::count), so that it is not compiled for each kind of set.
    #[inline(never)]
    fn count_loaded(&mut self, left: u32, bounds: &mut [u32]) {
        dispatch!(self.level, simd => self.count_with(simd, left, bounds));
        if let Some(distances) = &mut self.distances {
            distances.finish(bounds.len());
        }
    }

    #[inline(always)]
    fn count_with<S: Simd>(&mut self, simd: S, left: u32, bounds: &mut [u32]) {
        let regions = self.spare.len();
        let mut now = &mut self.reached.columns_mut()[..regions];
        let mut next = &mut self.spare[..];
        // The states that have not flooded the board yet.
        let mut open = load(simd, &Lanes::first(bounds.len()));
        bounds.fill(left + 1);
        for last_move in &mut self.last_moves {
            last_move.made = Lanes::default();
        }
        next.copy_from_slice(now);
        // The window is `near..far`. Every open state has reached all the regions before it, and no
        // state has reached any after it.
        let mut near = 0;
        let mut far = now
            .iter()
            .rposition(|column| !is_empty(load(simd, column)))
            .map_or(0, |last| last + 1);

        for count in 1..=left {
            if count % MOVES_PER_ALARM_CHECK == 0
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
            if let Some(distances) = &mut self.distances {
                distances.before_move(&now[near..far], regions - far);
            }
            far = self.horizons[far];
            // A region is reached next if a neighbor is now. One that is reached already has a
            // reached neighbor, so its own column in `now` need not be read.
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

/// Makes every free move that an open state can, and returns the states that have now finished all
/// the colors. A free move may reach any region, so it opens the window to the end.
#[inline(always)]
fn make_free_moves<S: Simd>(
    simd: S,
    last_moves: &mut [LastMove],
    reached: &mut [Lanes],
    (near, far): (usize, &mut usize),
    open: u64x8<S>,
) -> u64x8<S> {
    let colors = last_moves.len();
    // One free move can allow another, so go round the colors until a whole round changes nothing.
    let (mut color, mut colors_unchanged) = (0, 0);
    while colors_unchanged < colors {
        let last_move = &mut last_moves[color];
        color = if color + 1 == colors { 0 } else { color + 1 };
        colors_unchanged += 1;
        // The states that have yet to make this move, narrowed to those that have all it needs.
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
        (*far, colors_unchanged) = (reached.len(), 1);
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
    lanes.simd_eq(u64x8::splat(lanes.simd, 0)).to_bitmask() == 0xFF
}
