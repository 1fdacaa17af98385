//! What a puzzle's rows are made of.

/// A puzzle's alphabet and keywords, and what is known of its boards' shape.
///
/// Sokoban's rows have any length, and a space is a cell:
///
/// ```
/// use puzzle_io::reader::{Grammar, Grid, Read, Syntax, read};
///
/// struct Sokoban;
///
/// impl Syntax for Sokoban {
///     type Puzzle = String;
///
///     fn grammar(&self) -> Grammar {
///         Grammar::new(|c| "#@+$*. ".contains(c), "one of #@+$*. or a space").ragged()
///     }
///
///     fn grid(&self, grid: &Grid<'_>) -> Read<String> {
///         let players = grid.symbols().enumerate().filter(|&(_, c)| c == '@');
///         match players.skip(1).next() {
///             Some((index, _)) => Err(grid.error_at(index, "a second player")),
///             None => Ok(grid.symbols().collect::<String>().into()),
///         }
///     }
/// }
///
/// let levels = read(&Sokoban, "; 1\n ###\n#@$.#\n####\n\n; 2\n#####\n#@ @#\n#####");
/// assert_eq!(levels[0].as_ref().unwrap().puzzle, " ### #@$.##### ");
/// assert_eq!(levels[1].as_ref().unwrap_err().to_string(), "line 8, column 4: a second player");
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Grammar {
    is_cell: fn(char) -> bool,
    pub(super) expected: &'static str,
    pub(super) is_named_cell: fn(&str) -> bool,
    pub(super) empty: &'static str,
    pub(super) keywords: &'static [&'static str],
    formats: Option<&'static str>,
    pub(super) frame: Frame,
    pub(super) one_line: OneLine,
    pub(super) has_comments_in_grids: bool,
}

/// What is known of a board's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Frame {
    Rectangle,
    UsuallySquare,
    Fixed(usize, usize),
    Ragged,
    Cropped,
}

/// Whether a line may hold a whole square board, row after row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OneLine {
    /// Lines are rows.
    Never,
    /// Lines are boards.
    Always,
    /// Lines of a square length, with no settings above them, are boards if there is only one, if
    /// they have 64 cells or more, or if they are too many to be rows. If they could be the rows of
    /// one wide board there is a warning, or an error if that is as likely.
    IfLikely,
}

impl Grammar {
    /// Rows are made of the characters for which `is_cell` is true. `expected` lists them in words,
    /// for error messages.
    pub const fn new(is_cell: fn(char) -> bool, expected: &'static str) -> Self {
        Self {
            is_cell,
            expected,
            is_named_cell: |_| false,
            empty: "",
            keywords: &[],
            formats: None,
            frame: Frame::Rectangle,
            one_line: OneLine::Never,
            has_comments_in_grids: true,
        }
    }

    /// A word for which `is_cell` is true, such as a color's name, is one cell.
    pub const fn named_cells(mut self, is_cell: fn(&str) -> bool) -> Self {
        self.is_named_cell = is_cell;
        self
    }

    /// The characters of an empty cell, the usual one first. People leave such cells out, so in a
    /// grid that has none of them, a gap is an error. If one of them is a space, the gaps are cells.
    pub const fn empty(mut self, characters: &'static str) -> Self {
        self.empty = characters;
        self
    }

    /// The words, in lower case, that start a [`Setting`](super::Setting).
    pub const fn keywords(mut self, keywords: &'static [&'static str]) -> Self {
        self.keywords = keywords;
        self
    }

    /// What a text could hold, in words, for the error about one that holds no puzzle.
    pub const fn formats(mut self, description: &'static str) -> Self {
        self.formats = Some(description);
        self
    }

    /// Every board has this size. So blank and ruled lines within one mean nothing, its cells may
    /// be in groups, and it may be written on one line.
    pub const fn size(mut self, rows: usize, columns: usize) -> Self {
        self.frame = Frame::Fixed(rows, columns);
        self
    }

    /// Most boards are square, so a blank line that cuts a square unevenly is an error.
    pub const fn usually_square(mut self) -> Self {
        self.frame = Frame::UsuallySquare;
        self
    }

    /// Every character is a cell, spaces too, and short rows are filled up with spaces.
    pub const fn ragged(mut self) -> Self {
        self.frame = Frame::Ragged;
        self
    }

    /// Empty rows and columns around a board mean nothing, so there is no doubt about them.
    pub const fn cropped(mut self) -> Self {
        self.frame = Frame::Cropped;
        self
    }

    /// A comment ends the grid above it, as a title does.
    pub const fn comments_end_grids(mut self) -> Self {
        self.has_comments_in_grids = false;
        self
    }

    /// Whether a line may hold a whole square board. By default it may not.
    pub const fn one_line(mut self, when: OneLine) -> Self {
        self.one_line = when;
        self
    }

    /// U+FFFD stands for bytes that were not understood, and so is no cell in any alphabet.
    #[inline]
    pub(super) fn is_cell(&self, c: char) -> bool {
        c != char::REPLACEMENT_CHARACTER && (self.is_cell)(c)
    }

    /// Whether any letter is a cell, so that the alphabet cannot tell a word from a row.
    pub(super) fn is_open(&self) -> bool {
        ('a'..='z').all(self.is_cell)
    }

    pub(super) fn fixed_size(&self) -> Option<(usize, usize)> {
        match self.frame {
            Frame::Fixed(rows, columns) => Some((rows, columns)),
            _ => None,
        }
    }

    /// Whether `c` is an empty cell that can be seen.
    pub(super) fn is_empty(&self, c: char) -> bool {
        c != ' ' && self.empty.contains(c)
    }

    /// The way to mend a gap.
    pub(super) fn advice(&self) -> String {
        format!("write `{:.1}` for every empty cell", self.empty)
    }

    pub(super) fn describe(&self) -> String {
        (self.formats).map_or_else(
            || format!("rows of cells, each {}", self.expected),
            Into::into,
        )
    }
}
