//! Proving that a board has no tiling, by coloring it like a checkerboard.

use crate::{Board, Cell, Polyomino};

/// A proof that there is no tiling: however the pieces lie, they cannot cover so many cells of each color.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "colored like a checkerboard, the board has {dark} dark and {light} light cells, and the pieces cannot cover those numbers"
)]
#[non_exhaustive]
pub struct Checkerboard {
    /// The cells of the top left's color.
    pub dark: usize,
    /// The others.
    pub light: usize,
}

impl Board {
    /// Tests whether some of the `pieces` could cover all but so many `gaps` of the cells, going by their
    /// colors alone. Passing does not mean that there is a tiling.
    ///
    /// ```
    /// use geometry::{Board, Mask, Polyomino};
    ///
    /// // The T covers three cells of one color, and the other four tetrominoes two.
    /// let tetrominoes = Polyomino::all_of_size(4).unwrap();
    /// let board = |columns, rows| Board::new(&Mask::from_fn(columns, rows, |_, _| true)).unwrap();
    /// assert_eq!(board(5, 4).checkerboard_test(&tetrominoes, 0).unwrap_err().dark, 10);
    /// assert!(board(7, 3).checkerboard_test(&tetrominoes, 1).is_ok());
    /// ```
    ///
    /// # Errors
    /// If they could not.
    pub fn checkerboard_test<'a>(
        &self,
        pieces: impl IntoIterator<Item = &'a Polyomino>,
        gaps: usize,
    ) -> Result<(), Checkerboard> {
        let (dark, light) = colors(self.cells());
        // Whether the pieces so far can cover so many dark cells, and so many light.
        let mut covers = vec![vec![false; light + 1]; dark + 1];
        covers[0][0] = true;
        for piece in pieces.into_iter().filter(|piece| !piece.cells().is_empty()) {
            let (one, other) = colors(piece.cells());
            // From the most down, so that the piece is used once.
            for before in (0..=dark).rev() {
                let without = covers[before].clone();
                for (more_dark, more_light) in [(one, other), (other, one)] {
                    let with = covers
                        .get_mut(before + more_dark)
                        .and_then(|row| row.get_mut(more_light..));
                    for (with, &without) in with.unwrap_or_default().iter_mut().zip(&without) {
                        *with |= without;
                    }
                }
            }
        }
        let can_leave = |dark_gaps: usize| {
            light
                .checked_sub(gaps - dark_gaps)
                .is_some_and(|light| covers[dark - dark_gaps][light])
        };
        (0..=gaps.min(dark))
            .any(can_leave)
            .then_some(())
            .ok_or(Checkerboard { dark, light })
    }
}

/// How many of the cells are dark, and how many light.
fn colors(cells: &[Cell]) -> (usize, usize) {
    let dark = cells.iter().filter(|&&(x, y)| (x + y) % 2 == 0).count();
    (dark, cells.len() - dark)
}
