//! Changing cells by clicking.

use akari::{Mark, Move, Position, Puzzle, Tile, draw};
use anyhow::Result;
use puzzle_io::Rgb;

use crate::adapter::{Overlay, Swatch, Target};

/// What a cell can be made. The browser keeps indexes into this, so add only at the end.
const CONTENTS: [(Tile, Mark); 8] = [
    (Tile::White, Mark::Blank),
    (Tile::Wall, Mark::Blank),
    (Tile::Clue(0), Mark::Blank),
    (Tile::Clue(1), Mark::Blank),
    (Tile::Clue(2), Mark::Blank),
    (Tile::Clue(3), Mark::Blank),
    (Tile::Clue(4), Mark::Blank),
    (Tile::White, Mark::Bulb),
];

pub(super) fn editor(position: &Position) -> Overlay {
    let (puzzle, wall) = (position.puzzle(), Rgb::hex(0x22_2222));
    let swatch = |content| match content {
        (Tile::Clue(number), _) => Swatch::new(format_args!("the clue {number}"), number, wall),
        (Tile::Wall, _) => Swatch::new("a wall", '#', wall),
        (_, Mark::Bulb) => super::swatch(Mark::Bulb),
        _ => Swatch::new("white", '·', Rgb::WHITE),
    };
    let content = |(cell, &tile)| {
        CONTENTS
            .iter()
            .position(|&own| own == (tile, position.mark_at(cell)))
            .unwrap_or(0)
    };
    Overlay {
        targets: puzzle
            .cells()
            .map(|cell| Target::new(cell, draw::cell_corners(cell)))
            .collect(),
        colors: puzzle.cells().zip(puzzle.tiles()).map(content).collect(),
        swatches: CONTENTS.map(swatch).into(),
        ..Overlay::default()
    }
}

/// One of a file's other boards may lack a corrected cell, so such a one is passed over.
pub(super) fn corrected(position: Position, corrections: &[(usize, usize)]) -> Result<Position> {
    if corrections.is_empty() {
        return Ok(position);
    }
    let puzzle = position.puzzle();
    let content = |(cell, &tile)| (tile, position.mark_at(cell));
    let mut cells: Vec<_> = puzzle.cells().zip(puzzle.tiles()).map(content).collect();
    for &(index, content) in corrections {
        if let (Some(cell), Some(&content)) = (cells.get_mut(index), CONTENTS.get(content)) {
            *cell = content;
        }
    }
    let puzzle = Puzzle::new(
        puzzle.rows(),
        puzzle.columns(),
        cells.iter().map(|&(tile, _)| tile),
    )?;
    let marks = puzzle
        .cells()
        .zip(cells)
        .map(|(cell, (_, mark))| Move { cell, mark });
    Ok(Position::with_moves(
        &puzzle,
        marks.filter(|step| step.mark != Mark::Blank),
    )?)
}
