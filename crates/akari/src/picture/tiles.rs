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
    let has_clues = digits.iter().flatten().any(|&digit| digit <= 4);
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
        .map(|look| wall_guesses(look, &digits, has_clues))
        .collect();
    let floors = roles.iter().filter(|guesses| !guesses[0].0).count();
    if !has_clues && floors > MOST_FLOOR_COLORS {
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
        let cells = || {
            let roles = looks.iter().zip(are_walls);
            roles.flat_map(|(look, &is_wall)| look.cells.iter().map(move |&cell| (cell, is_wall)))
        };
        let walls_have_clues = cells().any(|(cell, is_wall)| is_wall && digits[cell].is_some());
        for (cell, is_wall) in cells() {
            guesses[cell] = if is_wall {
                on_wall(glyphs[cell])
            } else {
                on_floor(digits[cell], walls_have_clues)
            };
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

/// A digit that is beyond doubt.
fn plain_digit(glyph: &Glyph) -> Option<u8> {
    match glyph.symbol() {
        (Symbol::Digit(digit), 0.9..) => Some(digit),
        _ => None,
    }
}

/// Whether the cells of one color are walls, the likelier answer first. Walls are dark or have
/// clues, but a dark theme has dark floors too, and some apps have gray walls.
fn wall_guesses(look: &Look, digits: &[Option<u8>], has_clues: bool) -> Vec<(bool, f32)> {
    let is_rare = 2 * look.cells.len() < digits.len();
    let own_clues = look.cells.iter().filter_map(|&cell| digits[cell]).count();
    let is_mostly_clues = is_rare && 8 * own_clues >= look.cells.len();
    if own_clues > 0 && look.is_dark() || is_mostly_clues {
        return vec![(true, 1.0)];
    }
    // With no clue to check it by, the first guess stands.
    if !has_clues {
        return vec![(look.is_dark(), 1.0)];
    }
    match (look.is_dark(), is_rare && !look.is_yellow()) {
        (true, _) => vec![(is_rare, 0.7), (!is_rare, 0.3)],
        (false, true) => vec![(false, 0.85), (true, 0.15)],
        (false, false) => vec![(false, 1.0)],
    }
}

fn on_wall(glyph: &Glyph) -> Vec<(Tile, f32)> {
    let mut guesses = glyph.guesses(|symbol| match symbol {
        Symbol::Blank | Symbol::Cross => Some(Tile::Wall),
        Symbol::Digit(number @ 0..=4) => Some(Tile::Clue(number)),
        _ => None,
    });
    // What is plainly no digit is more likely a wall's ornament than any one clue.
    if let Some(wall) = guesses.iter_mut().find(|guess| guess.0 == Tile::Wall) {
        wall.1 += 0.05 * glyph.chance_of(Symbol::Other);
    }
    guesses
}

/// A digit on the floor is the app's own note if walls have clues, and else a clue printed on white.
fn on_floor(digit: Option<u8>, walls_have_clues: bool) -> Vec<(Tile, f32)> {
    match digit {
        Some(number @ 0..=4) if walls_have_clues => {
            vec![(Tile::White, 0.7), (Tile::Clue(number), 0.3)]
        }
        Some(number @ 0..=4) => vec![(Tile::Clue(number), 1.0)],
        _ => vec![(Tile::White, 1.0)],
    }
}
