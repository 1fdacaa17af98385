//! The numbers that drawings give to colors and regions.

/// How drawings number colors and regions. The functions of [`draw`](super) count from 0, as the API does;
/// these methods are the same, and can count as players do.
///
/// ```
/// use kami::draw::Numbering;
///
/// let puzzle = kami::Puzzle::new([0], [])?.with_palette([kami::Rgb([200, 40, 60])]);
/// assert_eq!(Numbering::FromOne.color_name(&puzzle, 0), "red (1)");
/// # Ok::<(), kami::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    /// The first is 0.
    #[default]
    FromZero,
    /// The first is 1.
    FromOne,
}

impl Numbering {
    /// The number that is shown for `index`.
    pub fn of(self, index: usize) -> usize {
        index.saturating_add(usize::from(self == Self::FromOne))
    }
}
