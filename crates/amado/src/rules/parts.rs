//! Colors and directions.

use super::Cell;

/// The color of a tile. The rules need exactly three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Written `r`.
    Red,
    /// Written `y`.
    Yellow,
    /// Written `b`.
    Blue,
}

search_core::names!(Color, "color", { Red => "red", Yellow => "yellow", Blue => "blue" });

impl Color {
    /// The color's letter in a level.
    pub fn letter(self) -> char {
        ['r', 'y', 'b'][self as usize]
    }

    /// What a tile of this color becomes when it is stepped onto from one of color `from`.
    ///
    /// ```
    /// use amado::Color;
    ///
    /// assert_eq!(Color::Red.entered_from(Color::Blue), Color::Yellow);
    /// assert_eq!(Color::Red.entered_from(Color::Red), Color::Red);
    /// ```
    #[must_use]
    pub fn entered_from(self, from: Self) -> Self {
        match (self, from) {
            (Self::Red, Self::Yellow) | (Self::Yellow, Self::Red) => Self::Blue,
            (Self::Red, Self::Blue) | (Self::Blue, Self::Red) => Self::Yellow,
            (Self::Yellow, Self::Blue) | (Self::Blue, Self::Yellow) => Self::Red,
            _ => self,
        }
    }
}

/// A step of the cursor: the game's only kind of move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Direction {
    /// Written `U`.
    Up,
    /// Written `D`.
    Down,
    /// Written `L`.
    Left,
    /// Written `R`.
    Right,
}

search_core::names!(Direction, "direction", { Up => "up", Down => "down", Left => "left", Right => "right" });

impl Direction {
    /// The direction's letter in a solution.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// The cell one step this way from `cell`, unless that is past the top or the left.
    pub fn step_from(self, cell: Cell) -> Option<Cell> {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize];
        cell.offset(down, right)
    }

    /// The other way.
    #[must_use]
    pub fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }
}
