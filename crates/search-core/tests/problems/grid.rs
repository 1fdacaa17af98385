//! Paths on a grid with eight neighbors and no cutting of corners, as in the Moving AI benchmarks.

use search_core::{Guarantee, Heuristic, Problem};

/// The two costs are in the ratio 1 to √2, to seven places.
pub(crate) const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

/// A column and a row.
pub(crate) type Spot = (u16, u16);

const DIRECTIONS: [(i16, i16); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
];

pub(crate) struct Map {
    width: usize,
    /// For each spot, a bit for each direction that is open.
    exits: Vec<u8>,
}

impl Map {
    /// Reads a map: four lines of header, then rows in which `.` is open.
    pub(crate) fn parse(text: &str) -> Self {
        let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
        let width = rows[0].len();
        let is_open = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)) == Some(&b'.');
        let exits = |place: usize| {
            let (x, y) = (place % width, place / width);
            let is_exit = |(dx, dy): (i16, i16)| {
                let (to_x, to_y) = (
                    x.wrapping_add_signed(dx.into()),
                    y.wrapping_add_signed(dy.into()),
                );
                is_open(to_x, to_y) && is_open(to_x, y) && is_open(x, to_y)
            };
            DIRECTIONS.iter().rev().fold(0, |bits, &direction| {
                bits << 1 | u8::from(is_exit(direction))
            })
        };
        Self {
            width,
            exits: (0..width * rows.len()).map(exits).collect(),
        }
    }

    #[inline]
    fn place(&self, (x, y): Spot) -> usize {
        usize::from(y) * self.width + usize::from(x)
    }

    #[inline]
    pub(crate) fn steps(&self, (x, y): Spot) -> impl Iterator<Item = (Spot, u32)> + use<> {
        let mut exits = self.exits[self.place((x, y))];
        std::iter::from_fn(move || {
            let direction = exits.trailing_zeros() as usize;
            let &(dx, dy) = DIRECTIONS.get(direction)?;
            exits &= exits - 1;
            let next = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            Some((next, if direction < 4 { STRAIGHT } else { DIAGONAL }))
        })
    }
}

/// The cost between two spots if nothing is in the way.
#[inline]
pub(crate) fn octile(from: Spot, to: Spot) -> u32 {
    let (across, down) = (
        u32::from(from.0.abs_diff(to.0)),
        u32::from(from.1.abs_diff(to.1)),
    );
    STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down)
}

/// One query. It is its own heuristic.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'a> {
    pub(crate) map: &'a Map,
    pub(crate) start: Spot,
    pub(crate) goal: Spot,
}

/// The queries of a scenario file, each with its optimal length.
pub(crate) fn trips<'a>(map: &'a Map, text: &str) -> Vec<(Trip<'a>, f64)> {
    let query = |line: &str| {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let spot = |at: usize| {
            Some((
                fields.get(at)?.parse().ok()?,
                fields.get(at + 1)?.parse().ok()?,
            ))
        };
        let (start, goal) = (spot(4)?, spot(6)?);
        Some((Trip { map, start, goal }, fields.get(8)?.parse().ok()?))
    };
    text.lines().filter_map(query).collect()
}

impl Problem for Trip<'_> {
    type State = Spot;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Spot> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, &spot: &Spot) -> bool {
        spot == self.goal
    }

    #[inline]
    fn successors(&self, &spot: &Spot, mut emit: impl FnMut((), Spot, u32)) {
        for (next, cost) in self.map.steps(spot) {
            emit((), next, cost);
        }
    }

    #[inline]
    fn index(&self, &spot: &Spot) -> Option<usize> {
        Some(self.map.place(spot))
    }
}

impl Heuristic<Spot> for Trip<'_> {
    #[inline]
    fn estimate(&self, &spot: &Spot) -> u32 {
        octile(spot, self.goal)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
