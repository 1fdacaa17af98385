//! The choices that turn a figure into a puzzle.

use super::PieceSet;

/// What is to be done with the figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Mode {
    /// Make it exactly, from all the pieces: by default the [classic seven](PieceSet::classic).
    #[default]
    Classic,
    /// Tile its grid of cells with some of the pieces: by default the
    /// [thirteen](PieceSet::thirteen).
    Thirteen,
    /// Arrange all the pieces, by default the classic seven, for the best IoU with it.
    Any,
}

search_core::names!(Mode, "mode", { Classic => "classic", Thirteen => "thirteen", Any => "any" });

/// The mode, the pieces and the area. Whatever is not set is taken from the text being read, or
/// else has its default.
///
/// ```
/// use tangram::{Mode, Rules};
///
/// let rules = Rules::new().mode(Mode::Thirteen).flips(false);
/// let puzzles = tangram::text::Reader::new().rules(rules).read_all("#####\n#####\n#####");
/// assert!(!puzzles[0].as_ref().unwrap().allows_flips());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Rules {
    pub(crate) mode: Option<Mode>,
    pub(crate) pieces: Option<PieceSet>,
    pub(crate) area: Option<f64>,
    pub(crate) flips: Option<bool>,
    pub(crate) turns: Option<bool>,
    pub(crate) gaps: Option<bool>,
}

impl Rules {
    /// Nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the mode. The default is thirteen for a grid of cells, and otherwise classic.
    pub fn mode(mut self, mode: impl Into<Option<Mode>>) -> Self {
        self.mode = mode.into();
        self
    }

    /// Uses these pieces in place of the mode's own.
    pub fn pieces(mut self, pieces: impl Into<Option<PieceSet>>) -> Self {
        self.pieces = pieces.into();
        self
    }

    /// Fixes the scale, by giving the figure's area in the pieces' units: cells, or squares of the
    /// small triangle's leg, of which the classic set has 8.
    pub fn area(mut self, area: impl Into<Option<f64>>) -> Self {
        self.area = area.into();
        self
    }

    /// Whether pieces may be turned over. By default they may.
    pub fn flips(mut self, flips: impl Into<Option<bool>>) -> Self {
        self.flips = flips.into();
        self
    }

    /// Whether pieces may be turned on a board. By default they may. If not, each lies as it was given, and
    /// so is not flipped either.
    pub fn turns(mut self, turns: impl Into<Option<bool>>) -> Self {
        self.turns = turns.into();
        self
    }

    /// Whether a board may have empty cells. Every piece must then be used. By default it may not, and
    /// pieces may be left over.
    ///
    /// ```
    /// use tangram::{PieceSet, Rules, text::Reader};
    ///
    /// let rules = Rules::new().pieces(PieceSet::named("pentominoes")).gaps(true);
    /// let board = Reader::new().rules(rules).read_all(&"########\n".repeat(8)).remove(0)?;
    /// assert_eq!(tangram::solve(&board).solution().unwrap().placements().len(), 12);
    /// # Ok::<(), tangram::ParseError>(())
    /// ```
    pub fn gaps(mut self, gaps: impl Into<Option<bool>>) -> Self {
        self.gaps = gaps.into();
        self
    }

    /// These rules, with what they do not set taken from `other`.
    pub(crate) fn or(&self, other: Self) -> Self {
        Self {
            mode: self.mode.or(other.mode),
            pieces: self.pieces.clone().or(other.pieces),
            area: self.area.or(other.area),
            flips: self.flips.or(other.flips),
            turns: self.turns.or(other.turns),
            gaps: self.gaps.or(other.gaps),
        }
    }
}

impl From<Mode> for Rules {
    fn from(mode: Mode) -> Self {
        Self::new().mode(mode)
    }
}
