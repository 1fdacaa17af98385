//! From a seed to a whole grid, a row or a column at a time.
//!
//! A line of cells is added if the picture shows both its far side and the borders between its
//! cells. A frame has the first and not the second, and a bar of buttons has them in other places.

use std::ops::Range;

use ndarray::Array2;

use super::border::find_border;
use super::mesh::Mesh;
use super::pyramid::{Point, Pyramid, distance};
use super::seeds::Seed;

/// The most rows or columns.
const LONGEST: usize = 256;
/// The part of a side that is looked at, since other lines cross at its ends.
const MIDDLE: [f32; 2] = [0.2, 0.8];
/// Below this share of the grid's brightest color, a dark line cannot be told from its cells.
const DARK: f32 = 0.4;
/// A side needs this change of color, in levels, and this share of that of the grid's weaker sides.
const FAINTEST: f32 = 3.0;
const FADING: f32 = 0.25;
/// How far a side may be from the line that it continues, as a share of a cell.
const STRAY: f32 = 0.11;
/// The four edges of a grid: the axis on which each moves, and whether that is forward.
const EDGES: [(usize, bool); 4] = [(0, true), (1, true), (0, false), (1, false)];

/// The lines of a grid, with nothing read from its cells.
pub(super) struct Lattice {
    /// Where the lines cross.
    pub(super) nodes: Array2<Point>,
    /// The number of sides that are seen, less twice those that are missing or stray.
    pub(super) support: isize,
    pub(super) is_partial: bool,
}

/// One side of a cell: the axis that it lies across, its line, and its place along that line.
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    line: i32,
    cell: i32,
}

impl Side {
    fn place(self, share: f32) -> [f32; 2] {
        let mut place = [self.cell as f32 + share; 2];
        place[self.axis] = self.line as f32;
        place
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Seen {
        /// Of its middle, on its axis.
        coordinate: f32,
        strength: f32,
        /// Whether it is where the mesh has it.
        is_in_line: bool,
    },
    Missing,
    TooDark,
    Outside,
}

#[derive(Default)]
struct Tally {
    seen: usize,
    stray: usize,
    missing: usize,
    outside: usize,
    too_dark: usize,
}

impl Tally {
    fn of(sights: &[(Side, Sight)]) -> Self {
        let mut tally = Self::default();
        for (_, sight) in sights {
            match sight {
                Sight::Seen { is_in_line: true, .. } => tally.seen += 1,
                Sight::Seen { .. } => tally.stray += 1,
                Sight::Missing => tally.missing += 1,
                Sight::TooDark => tally.too_dark += 1,
                Sight::Outside => tally.outside += 1,
            }
        }
        tally
    }

    /// The sides that speak against a grid.
    fn wrong(&self) -> usize {
        self.stray + self.missing
    }
}

struct Growth<'a> {
    pyramid: &'a Pyramid<'a>,
    mesh: Mesh,
    /// The columns and the rows.
    extent: [Range<i32>; 2],
    brightest: f32,
    /// Of the sides that were seen.
    strengths: Vec<f32>,
    /// The strength that a side needs.
    faintest: f32,
}

/// The grid around a seed, if it has three rows and three columns.
pub(super) fn grow(pyramid: &Pyramid<'_>, seed: &Seed) -> Option<Lattice> {
    let mut growth = Growth {
        pyramid,
        mesh: Mesh::new(seed),
        extent: [0..1, 0..1],
        brightest: 0.0,
strengths: Vec::new(),
faintest: FAINTEST,
    };
    if dbg() { eprintln!("\nseed {:?} {:?}", seed.center, seed.steps); } //DBG
    let sights = growth.look_at_all();
    if Tally::of(&sights).seen < 3 {
        return None;
    }
    growth.learn(&sights);
    while EDGES.map(|edge| growth.extend(edge)).contains(&true) {}
    if growth.extent.iter().any(|cells| cells.len() < 3) {
        return None;
    }

    // Each side was found from a guess. The whole mesh is a better one.
    let sights = growth.look_at_all();
    growth.mesh = Mesh::new(seed);
    growth.learn(&sights);
    let tally = Tally::of(&sights);
    if 3 * tally.wrong() > tally.seen {
        return None;
    }
    let [columns, rows] = growth.extent.clone();
    let node = |(row, column): (usize, usize)| {
        let place = [columns.start + column as i32, rows.start + row as i32];
        growth.mesh.at(place.map(|line| line as f32))
    };
    Some(Lattice {
        nodes: Array2::from_shape_fn((rows.len() + 1, columns.len() + 1), node),
        support: tally.seen as isize - 2 * tally.wrong() as isize,
        is_partial: is_covered(&sights) || EDGES.iter().any(|&edge| growth.goes_on(edge)),
    })
}

fn dbg() -> bool { static D: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| std::env::var("D").is_ok()); *D } //DBG
impl Growth<'_> {
    /// Adds a line of cells at an edge, if the picture has one.
    fn extend(&mut self, (axis, is_forward): (usize, bool)) -> bool {
        let (cells, along) = (self.extent[axis].clone(), self.extent[1 - axis].clone());
        let (new, line) = if is_forward {
            (cells.end, cells.end + 1)
        } else {
            (cells.start - 1, cells.start - 1)
        };
        let far = self.look(along.map(|cell| Side { axis, line, cell }), MIDDLE);
        let between = self.look(self.sides_between(axis, new), MIDDLE);
        let is_there = shows_line(&Tally::of(&far), &Tally::of(&between));
        if dbg() { eprintln!(" <- {axis} {is_forward} {:?} {is_there}", self.extent); } //DBG
        if !is_there || cells.len() == LONGEST {
            return false;
        }
        self.extent[axis] = cells.start.min(new)..cells.end.max(new + 1);
        self.learn(&[far, between].concat());
        true
    }

    /// Whether the lines run on past an edge, as they do where a grid is cut or covered.
    fn goes_on(&mut self, (axis, is_forward): (usize, bool)) -> bool {
        let cells = &self.extent[axis];
        let (new, stub) = if is_forward {
            (cells.end, [0.15, 0.4])
        } else {
            (cells.start - 1, [0.6, 0.85])
        };
        let sights = self.look(self.sides_between(axis, new), stub);
        2 * Tally::of(&sights).seen > sights.len()
    }

    /// The sides between the cells of one line, and at its two ends.
    fn sides_between(&self, axis: usize, cell: i32) -> impl Iterator<Item = Side> + use<> {
        let axis = 1 - axis;
        let cells = &self.extent[axis];
        (cells.start..=cells.end).map(move |line| Side { axis, line, cell })
    }

    fn look_at_all(&mut self) -> Vec<(Side, Sight)> {
        let lines = |axis: usize| self.extent[axis].clone().map(move |cell| (axis, cell));
        let lines = lines(0).chain(lines(1));
        let sides: Vec<Side> = (lines.flat_map(|(axis, cell)| self.sides_between(axis, cell))).collect();
        self.look(sides.into_iter(), MIDDLE)
    }

    /// Looks at the same `part` of each side.
    fn look(&mut self, sides: impl Iterator<Item = Side>, part: [f32; 2]) -> Vec<(Side, Sight)> {
        let sight = |side: Side| {
            let mut place = side.place(f32::midpoint(part[0], part[1]));
            let middle = self.mesh.at(place);
            place[side.axis] += 1.0;
            let pitch = distance(middle, self.mesh.at(place));
            let depth = self.pyramid.depth_of(middle);
            if depth < 0.0 {
                return (side, Sight::Outside);
            }
            let ends = part.map(|share| self.mesh.at(side.place(share)));
            let border = find_border(self.pyramid, ends, side.axis, pitch);
            if dbg() { eprint!("{:.0}@{:.0} ", border.strength, 100.0*border.offset/pitch); } //DBG
            self.brightest = self.brightest.max(border.brightness);
            let sight = if border.strength > self.faintest {
                Sight::Seen {
                    coordinate: middle[side.axis] + border.offset,
                    strength: border.strength,
is_in_line: border.offset.abs() < STRAY * pitch,
                }
            } else if depth < 0.1 * pitch {
                Sight::Outside
            } else if border.brightness < DARK * self.brightest {
                Sight::TooDark
            } else {
                Sight::Missing
            };
            (side, sight)
        };
        sides.map(sight).collect()
    }

    fn learn(&mut self, sights: &[(Side, Sight)]) {
        for &(side, sight) in sights {
            if let Sight::Seen { coordinate, strength, .. } = sight {
 self.strengths.push(strength);
                self.mesh.observe(side.place(0.5), side.axis, coordinate);
            }
        }
        self.mesh.fit();
        let quarter = self.strengths.len() / 4;
        let (_, weak, _) = self.strengths.select_nth_unstable_by(quarter, f32::total_cmp);
        self.faintest = FAINTEST.max(FADING * *weak);
    }
}

/// Whether a line of cells is there, by its far sides and by the sides between its cells.
fn shows_line(far: &Tally, between: &Tally) -> bool {
    // Only the far line's place is a guess, so it may stray.
    let far_seen = far.seen + far.stray;
    let is_closed = far_seen >= far.missing && 6 * far_seen >= far.too_dark;
    // With its far line outside the picture, the rest must be plainer.
    let needed = if far.outside > far_seen { 4 } else { 2 } * between.wrong();
    is_closed && between.seen >= needed.max(between.outside).max(2) && 6 * between.seen >= between.too_dark
}

/// Whether some node has none of its four sides.
fn is_covered(sights: &[(Side, Sight)]) -> bool {
    let missing = sights.iter().filter(|(_, sight)| *sight == Sight::Missing);
    let ends = missing.flat_map(|(side, _)| [0.0, 1.0].map(|share| side.place(share)));
    let mut nodes: Vec<[i32; 2]> = ends.map(|place| place.map(|line| line as i32)).collect();
    nodes.sort_unstable();
    nodes.chunk_by(PartialEq::eq).any(|sides| sides.len() == 4)
}
