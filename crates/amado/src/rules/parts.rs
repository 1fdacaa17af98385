//! Colors, directions and places.

use std::fmt;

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

    /// The other way.
    #[must_use]
    pub fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }
}

/// A place on the board, which may or may not hold a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Counted from 0, from the top.
    pub row: usize,
    /// Counted from 0, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell at this place.
    pub fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The next cell that way, unless it would be above the top or left of the left edge.
    pub fn toward(self, direction: Direction) -> Option<Self> {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][direction as usize];
        Some(Self::new(
            self.row.checked_add_signed(down)?,
            self.column.checked_add_signed(right)?,
        ))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}
