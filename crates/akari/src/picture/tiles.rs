//! Which cells are walls, and which clues they have. The rules settle the doubts.

use vision::{Glyph, Grid, Symbol, likeliest};

use super::looks::Look;
use super::{ReadError, Warning};
use crate::{Budget, Cell, Puzzle, Solution, Solver, Tile};

/// For each reading that is tried. Published puzzles need far fewer.
const NODE_LIMIT: u64 = 20_000;
/// Unlit and lit cells, bulbs, and a mistake or a cursor.
const MOST_FLOOR_COLORS: usize = 4;

pub(super) fn read_puzzle(
    grid: &Grid,
    looks: &[Look],
    warnings: &mut Vec<Warning>,
) -> Result<Puzzle, ReadError> {
    let (rows, columns) = grid.faces().dim();
    let glyphs: Vec<&Glyph> = grid.faces().iter().map(vision::Face::glyph).collect();
    let digits: Vec<Option<u8>> = glyphs.iter().map(|glyph| plain_digit(glyph)).collect();
    let clues = digits.iter().flatten().filter(|&&digit| digit <= 4).count();
    // An app's bulb may pass for a digit, but not for several.
    if (5..=9)
        .filter(|&digit| digits.contains(&Some(digit)))
        .count()
        > 2
    {
        return Err(ReadError::LargeDigits);
    }

    let roles: Vec<_> = looks
        .iter()
        .map(|look| wall_guesses(look, &digits, clues))
        .collect();
    let floors = roles.iter().filter(|guesses| !guesses[0].0).count();
    if clues == 0 && floors > MOST_FLOOR_COLORS {
        return Err(ReadError::ManyColors);
    }
    if floors == 0 || floors == looks.len() {
        return Err(ReadError::NoWalls);
    }

    let is_unique = |tiles: &[Tile]| {
        let solver = Solver::new().budget(Budget::default().nodes(NODE_LIMIT));
        let puzzle = Puzzle::new(rows, columns, tiles.iter().copied());
        puzzle.is_ok_and(|puzzle| {
            solver
                .solve(&puzzle)
                .solution()
                .is_some_and(Solution::is_unique)
        })
    };
    let guesses_with = |are_walls: &[bool]| {
        let mut guesses = vec![Vec::new(); glyphs.len()];
        for (look, &is_wall) in looks.iter().zip(are_walls) {
            for &cell in &look.cells {
                guesses[cell] = tile_guesses(glyphs[cell], is_wall);
            }
        }
        guesses
    };
    let at_first_sight = |are_walls: &[bool]| likeliest(&guesses_with(are_walls), |_| true).values;
    let walls = likeliest(&roles, |are_walls| is_unique(&at_first_sight(are_walls)));
    let tiles = likeliest(&guesses_with(&walls.values), is_unique);

    let doubtful_walls = walls.doubtful.iter().map(|&look| looks[look].cells[0]);
    let doubtful = doubtful_walls.chain(tiles.doubtful);
    warnings.extend(
        doubtful.map(|index| Warning::Doubtful(Cell::new(index / columns, index % columns))),
    );
    warnings.extend((!tiles.is_sound).then_some(Warning::NotUnique));
    Ok(Puzzle::new(rows, columns, tiles.values)?)
}

/// A digit that is beyond doubt. A 0 may be a bulb, so it does not count.
fn plain_digit(glyph: &Glyph) -> Option<u8> {
    match glyph.symbol() {
        (Symbol::Digit(digit @ 1..), 0.9..) => Some(digit),
        _ => None,
    }
}

/// Whether the cells of one color are walls, the likelier answer first. Walls are dark or have
/// clues, but a dark theme has dark floors too, and some apps have gray walls.
fn wall_guesses(look: &Look, digits: &[Option<u8>], clues: usize) -> Vec<(bool, f32)> {
    let own_clues = look.cells.iter().filter_map(|&cell| digits[cell]).count();
    if own_clues > 0 && (look.is_dark() || 8 * own_clues >= look.cells.len()) {
        return vec![(true, 1.0)];
    }
    // With no clue to check it by, the first guess stands.
    if clues == 0 {
        return vec![(look.is_dark(), 1.0)];
    }
    let is_rare = 2 * look.cells.len() < digits.len();
    match (look.is_dark(), is_rare && !look.is_yellow()) {
        (true, _) => vec![(is_rare, 0.7), (!is_rare, 0.3)],
        (false, true) => vec![(false, 0.95), (true, 0.05)],
        (false, false) => vec![(false, 1.0)],
    }
}

fn tile_guesses(glyph: &Glyph, is_wall: bool) -> Vec<(Tile, f32)> {
    if is_wall {
        return glyph.guesses(|symbol| match symbol {
            Symbol::Blank => Some(Tile::Wall),
            Symbol::Digit(number @ 0..=4) => Some(Tile::Clue(number)),
            _ => None,
        });
    }
    match plain_digit(glyph) {
        Some(number @ 0..=4) => vec![(Tile::White, 0.7), (Tile::Clue(number), 0.3)],
        _ => vec![(Tile::White, 1.0)],
    }
}
