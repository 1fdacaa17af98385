//! Pieces drawn in letters.

use std::collections::BTreeMap;

use geometry::{Cell, Polyomino, ShapeError};
use puzzle_io::{Line, ParseError};

use crate::{Piece, PieceSet, PuzzleError};

const EMPTY: &str = " ._-·";
/// Far more than a board has.
const MOST_CELLS: usize = 20_000;

/// Each letter that was drawn, and its line, by row and column.
type Drawing<'a> = BTreeMap<(usize, usize), (char, Line<'a>)>;

/// A piece for each group of like letters that touch by their sides, in reading order.
pub(super) fn pieces(text: &str) -> Result<PieceSet, ParseError> {
    let drawing = drawing(text)?;
    let (mut left, mut pieces) = (drawing.clone(), Vec::<Piece>::new());
    while let Some((first, (letter, line))) = left.pop_first() {
        let mut cells = vec![first];
        for done in 0.. {
            let Some(&(row, column)) = cells.get(done) else {
                break;
            };
            // Both are counted from 1.
            for next in [
                (row, column + 1),
                (row + 1, column),
                (row, column - 1),
                (row - 1, column),
            ] {
                if left.get(&next).is_some_and(|&(other, _)| other == letter) {
                    left.remove(&next);
                    cells.push(next);
                }
            }
        }
        let error = |message: String| line.error_at(first.1, message);
        if let Some(doubt) = doubt(&drawing, &cells, &pieces) {
            return Err(error(format!("`{letter}` {doubt}")));
        }
        let shape = Polyomino::new(cells.iter().map(|&(row, column)| (column, row)));
        if shape.cells().iter().any(|&(x, y)| x.max(y) >= 128) {
            return Err(error(format!("`{letter}` is over 128 cells long")));
        }
        let piece = Piece::from_cells(&letter.to_string(), &shape);
        pieces.push(piece.map_err(|cause| match cause {
            PuzzleError::BadPiece(_, ShapeError::NotSimple) => {
                error(format!("`{letter}` has a hole"))
            }
            cause => error(cause.to_string()),
        })?);
        if pieces.len() > PieceSet::MAX_PIECES {
            return Err(error(format!(
                "a set has at most {} pieces",
                PieceSet::MAX_PIECES
            )));
        }
    }
    PieceSet::new(pieces).map_err(|_| {
        ParseError::new(
            "there is no line of the form `piece NAME X,Y X,Y …`, and no piece drawn in letters",
        )
    })
}

fn drawing(text: &str) -> Result<Drawing<'_>, ParseError> {
    let mut drawing = Drawing::new();
    let is_comment =
        |line: &Line<'_>| line.is_comment() && line.text().contains(char::is_alphanumeric);
    for (row, line) in (1..)
        .zip(puzzle_io::lines(text))
        .filter(|(_, line)| !is_comment(line))
    {
        let symbols = (1..).zip(line.raw().trim_end().chars());
        for (column, letter) in symbols.filter(|&(_, symbol)| !EMPTY.contains(symbol)) {
            if !letter.is_alphabetic() {
                let expected = "expected a line `piece NAME X,Y X,Y …`, or each piece drawn in a letter of its own";
                return Err(line.error_at(column, format!("{letter:?} is no letter: {expected}")));
            }
            drawing.insert((row, column), (letter, line));
            if drawing.len() > MOST_CELLS {
                return Err(line.error(format!("the pieces have over {MOST_CELLS} cells")));
            }
        }
    }
    Ok(drawing)
}

/// Why some `cells` may not be the piece that they seem, given the `earlier` pieces.
fn doubt(drawing: &Drawing<'_>, cells: &[Cell], earlier: &[Piece]) -> Option<&'static str> {
    let (letter, _) = drawing[&cells[0]];
    let is_spaced = |&(row, column): &Cell| {
        let (_, line) = drawing[&(row, column)];
        !cells.contains(&(row, column + 2))
            && drawing
                .get(&(row, column + 2))
                .is_some_and(|&(other, _)| other == letter)
            && line.raw().chars().nth(column) == Some(' ')
    };
    let is_in_word = |&(row, column): &Cell| {
        [column - 1, column + 1]
            .iter()
            .any(|&beside| drawing.contains_key(&(row, beside)))
    };
    let differs = |piece: &Piece| {
        piece.name().starts_with(letter) && piece.shape().area().round() as usize != cells.len()
    };
    if cells.len() == 1 && is_in_word(&cells[0]) {
        Some(
            "is one cell among other letters: start a title with `#`, and draw a piece of one cell apart",
        )
    } else if cells.iter().any(is_spaced) {
        Some(
            "comes again after one space: leave none between a piece's cells, and put `.` between pieces",
        )
    } else {
        (earlier.iter().any(differs))
            .then_some("is drawn in two sizes: a piece's cells must touch by their sides")
    }
}
