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
use super::sides::{Side, Sight, Tally, is_covered, shows_grid, shows_line};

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
    /// Whether all four sides of each cell are seen.
    pub(super) enclosed: Array2<bool>,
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
    if !shows_grid(&sights) {
        return None;
    }
    growth.mesh = Mesh::new(seed);
    growth.learn(&sights);
    let tally = Tally::of(&sights);
    let [columns, rows] = growth.extent.clone();
    let node = |(row, column): (usize, usize)| {
        let place = [columns.start + column as i32, rows.start + row as i32];
        growth.mesh.at(place.map(|line| line as f32))
    };
    let nodes = Array2::from_shape_fn((rows.len() + 1, columns.len() + 1), node);
    let is_cut = EDGES.iter().any(|&edge| growth.goes_on(edge));
    let mut enclosed = Array2::from_elem((rows.len(), columns.len()), true);
    for (side, sight) in &sights {
        for line in [side.line - 1, side.line] {
            let mut place = [side.cell; 2];
            place[side.axis] = line;
            let at = [place[1] - rows.start, place[0] - columns.start];
            if let Some(cell) = enclosed.get_mut(at.map(|index| index as usize)) {
                *cell &= !matches!(sight, Sight::Missing | Sight::TooDark);
            }
        }
    }
    Some(Lattice {
        nodes,
        enclosed,
        support: tally.seen as isize - 2 * tally.wrong() as isize,
        is_partial: is_cut || is_covered(&sights),
    })
}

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
        if !shows_line(&far, &between) || cells.len() == LONGEST {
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
        let sides: Vec<Side> =
            (lines.flat_map(|(axis, cell)| self.sides_between(axis, cell))).collect();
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
            // Outside, samples repeat the picture's rim, so a stub shows where a line reaches that.
            if depth < 0.0 && part == MIDDLE {
                return (side, Sight::Outside);
            }
            let ends = part.map(|share| self.mesh.at(side.place(share)));
            let border = find_border(self.pyramid, ends, side.axis, pitch);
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
            if let Sight::Seen {
                coordinate,
                strength,
                ..
            } = sight
            {
                self.strengths.push(strength);
                self.mesh.observe(side.place(0.5), side.axis, coordinate);
            }
        }
        self.mesh.fit();
        let quarter = self.strengths.len() / 4;
        let (_, weak, _) = self
            .strengths
            .select_nth_unstable_by(quarter, f32::total_cmp);
        self.faintest = FAINTEST.max(FADING * *weak);
    }
}
