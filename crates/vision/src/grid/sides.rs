//! What the sides of cells, seen or missing, say about a grid.

/// One side of a cell: the axis that it lies across, its line, and its place along that line.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) axis: usize,
    pub(super) line: i32,
    pub(super) cell: i32,
}

impl Side {
    /// The `[column, row]` at a share of its length.
    pub(super) fn place(self, share: f32) -> [f32; 2] {
        let mut place = [self.cell as f32 + share; 2];
        place[self.axis] = self.line as f32;
        place
    }
}

/// What the picture shows of a side.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    Seen {
        /// Of its middle, on its axis.
        coordinate: f32,
        strength: f32,
        /// Whether it is where the mesh has it.
        is_in_line: bool,
    },
    Missing,
    /// Between two dark cells, where a dark line would not show.
    TooDark,
    Outside,
}

/// How many sides had each sight. A stray one is seen, but out of line.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) seen: usize,
    stray: usize,
    missing: usize,
    outside: usize,
    too_dark: usize,
}

impl Tally {
    pub(super) fn of(sights: &[(Side, Sight)]) -> Self {
        let mut tally = Self::default();
        for (_, sight) in sights {
            match sight {
                Sight::Seen {
                    is_in_line: true, ..
                } => tally.seen += 1,
                Sight::Seen { .. } => tally.stray += 1,
                Sight::Missing => tally.missing += 1,
                Sight::TooDark => tally.too_dark += 1,
                Sight::Outside => tally.outside += 1,
            }
        }
        tally
    }

    /// The sides that speak against a grid.
    pub(super) fn wrong(&self) -> usize {
        self.stray + self.missing
    }
}

/// Whether a line of cells is there, by its far sides and by the sides between its cells.
pub(super) fn shows_line(far: &[(Side, Sight)], between: &[(Side, Sight)]) -> bool {
    let ends = Tally::of(&[between[0], between[between.len() - 1]]);
    let (far, between) = (Tally::of(far), Tally::of(between));
    // Only the far line's place is a guess, so it may stray.
    let far_seen = far.seen + far.stray;
    let is_closed = far_seen >= far.missing && 6 * far_seen >= far.too_dark;
    // With its far line outside the picture, the rest must be plainer.
    let needed = if far.outside > far_seen { 4 } else { 2 } * between.wrong();
    // A dark bar differs from a line of dark cells in that it runs on.
    is_closed
        && between.seen >= needed.max(between.outside).max(2)
        && (between.seen >= between.too_dark || ends.seen == 2)
}

/// Whether some node has none of its four sides.
pub(super) fn is_covered(sights: &[(Side, Sight)]) -> bool {
    let missing = sights.iter().filter(|(_, sight)| *sight == Sight::Missing);
    let ends = missing.flat_map(|(side, _)| [0.0, 1.0].map(|share| side.place(share)));
    let mut nodes: Vec<[i32; 2]> = ends.map(|place| place.map(|line| line as i32)).collect();
    nodes.sort_unstable();
    nodes.chunk_by(PartialEq::eq).any(|sides| sides.len() == 4)
}

/// Whether the sides of a whole grid, by axis, bear it out. Cells of the wrong width still share
/// their rows with a true grid, so each axis must hold by itself.
pub(super) fn shows_grid(sights: &[(Side, Sight)]) -> bool {
    let mut axes = sights.chunk_by(|a, b| a.0.axis == b.0.axis).map(Tally::of);
    axes.all(|tally| 4 * tally.wrong() + 2 * tally.stray <= tally.seen)
}
