//! Puzzles as text. A text may hold several, under [the reader's rules](puzzle_io::reader).
//!
//! **A grid** has `#` for a cell and `.` for none; `X`, `O`, `*` and `1`, and `_`, `-` and `0`, do
//! as well.
//!
//! ```
//! let board: tangram::Puzzle = "###.\n####\n.###".parse()?;
//! assert_eq!(board.grid().map(|grid| (grid.rows(), grid.columns())), Some((3, 4)));
//! # Ok::<(), tangram::ParseError>(())
//! ```
//!
//! **An outline** is a line of corners for each part, `outline X,Y X,Y …`, and one that starts with
//! `hole` for each hole. Any scale and either direction will do.
//!
//! Before either may come lines that set the [`Rules`]: `mode any`, `area 8`, `flips no`,
//! `turns no` and `gaps yes`. A set of your own has `piece NAME X,Y X,Y …` for each piece, and a line
//! such as `pieces pentominoes` for each [usual set](PieceSet::named) in it.
//!
//! ```
//! let text = "mode any\nflips no\noutline 0,0 4,0 4,4 0,4\nhole 1,1 1,2 2,2\n";
//! assert_eq!(text.parse::<tangram::Puzzle>()?.silhouette().area(), 15.5);
//! # Ok::<(), tangram::ParseError>(())
//! ```

mod figure;
mod letters;

use std::fmt;
use std::str::FromStr;

use geometry::{Mask, Point, Region};
use puzzle_io::reader::{self, Cursor};
pub use puzzle_io::reader::{Parsed, Warning};
#[expect(deprecated)]
pub use puzzle_io::{MAX_FILE_BYTES, ParseError, decode, to_text};

use self::figure::Figures;
use crate::rules::Source;
use crate::{PieceSet, Puzzle, Rules};

/// Every puzzle in `text` with the doubts about its reading, or what is wrong with it. A bad puzzle
/// does not spoil the others.
///
/// Use [`to_text`] to get the text of a file.
///
/// ```
/// let read = tangram::text::read("no flips\n#####\n#####").remove(0)?;
/// assert!(read.warnings[0].message().contains("a setting must start with `flips`"));
/// # Ok::<(), tangram::ParseError>(())
/// ```
pub fn read(text: &str) -> Vec<Result<Parsed<Puzzle>, ParseError>> {
    Reader::new().read(text)
}

/// As [`read`], without the warnings.
///
/// ```
/// let puzzles = tangram::text::read_all("#####\n\n###");
/// assert!(puzzles[0].is_ok());
/// assert_eq!(
///     puzzles[1].as_ref().unwrap_err().to_string(),
///     "line 3: the board has 3 cells, and no set of the pieces has that area",
/// );
/// ```
pub fn read_all(text: &str) -> Vec<Result<Puzzle, ParseError>> {
    Reader::new().read_all(text)
}

/// Reads texts, with settings that override what they say.
///
/// ```
/// use tangram::Mode;
///
/// let puzzles = tangram::text::Reader::new().rules(Mode::Any).read_all("###\n#..");
/// assert_eq!(puzzles[0].as_ref().unwrap().mode(), Mode::Any);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    rules: Rules,
}

impl Reader {
    /// A reader that takes everything from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the [`Mode`](crate::Mode), or fuller [`Rules`].
    pub fn rules(mut self, rules: impl Into<Rules>) -> Self {
        self.rules = rules.into();
        self
    }

    /// As [`read`], with these settings.
    pub fn read(&self, text: &str) -> Vec<Result<Parsed<Puzzle>, ParseError>> {
        reader::read(&Figures(&self.rules), text)
    }

    /// As [`read_all`], with these settings.
    pub fn read_all(&self, text: &str) -> Vec<Result<Puzzle, ParseError>> {
        reader::without_warnings(self.read(text))
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    /// Reads a text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        puzzle_io::only(read_all(text))
    }
}

impl FromStr for PieceSet {
    type Err = ParseError;

    /// Reads a `piece NAME X,Y X,Y …` line for each piece, or `pieces NAME` for a usual set.
    ///
    /// A text with no such line has its pieces drawn in letters: like ones that touch by their
    /// sides are a piece of that name. `.` or a space is no cell, and `#` starts a comment.
    ///
    /// ```
    /// let pieces: tangram::PieceSet = "LLL.TTT\nL....T.\n\nLLL\nL".parse()?;
    /// let names: Vec<_> = pieces.iter().map(|piece| piece.name()).collect();
    /// assert_eq!(names, ["L", "T", "L"]);
    /// # Ok::<(), tangram::ParseError>(())
    /// ```
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut cursor = Cursor::new(&Figures(&Rules::new()), text);
        let (mut settings, mut others) = (Vec::new(), Vec::new());
        while cursor.peek().is_some() {
            match cursor.take_setting(figure::RULES) {
                Some(setting) => settings.push(setting),
                None => others.extend(cursor.take()),
            }
        }
        let stray = (others.iter()).try_for_each(|&line| figure::refuse_stray_corners(Some(line)));
        let (rules, doubts) = figure::rules(&settings)?;
        if rules.turns.or(rules.gaps).is_some() {
            return Err(ParseError::new(
                "`turns` and `gaps` belong above a puzzle, and not in a set of pieces",
            ));
        }
        let doubt = doubts.first().map(|(line, doubt)| line.error(doubt));
        let Some(pieces) = rules.pieces else {
            return letters::pieces(text).map_err(|error| stray.err().or(doubt).unwrap_or(error));
        };
        stray?;
        // Among lines of corners, anything else is a title. Beside a set's name, it may be meant as more.
        let names_a_set = pieces.len()
            > settings
                .iter()
                .filter(|setting| setting.keyword() == "piece")
                .count();
        let other = others.iter().find(|line| !line.is_comment());
        let other = other.map(|line| {
            line.error("expected `pieces NAME`, `piece NAME X,Y X,Y …`, or `#` before a title")
        });
        doubt
            .or(other)
            .filter(|_| names_a_set)
            .map_or(Ok(pieces), Err)
    }
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.iter())
            .try_for_each(|piece| write_ring(f, &format!("piece {}", piece.name()), &piece.corners))
    }
}

impl fmt::Display for Puzzle {
    /// Writes the rules and the figure. A picture is written as its grid if it has one, and
    /// otherwise as its outline.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "mode {}", self.mode())?;
        if let Some(area) = self.given_area {
            writeln!(f, "area {area}")?;
        }
        if !self.allows_turns() {
            writeln!(f, "turns no")?;
        } else if !self.allows_flips() {
            writeln!(f, "flips no")?;
        }
        if self.allows_gaps() {
            writeln!(f, "gaps yes")?;
        }
        if *self.pieces() != PieceSet::default_for(self.mode()) {
            self.pieces().fmt(f)?;
        }
        let rows = match (&self.silhouette().source, self.grid()) {
            (Source::Cells(cells), _) => rows_of(cells),
            (_, Some(grid)) => rows_of(&grid.mask()),
            (_, None) => {
                return self
                    .silhouette()
                    .outline()
                    .rings()
                    .iter()
                    .try_for_each(|ring| {
                        write_ring(f, if is_hole(ring) { "hole" } else { "outline" }, ring)
                    });
            }
        };
        rows.iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

pub(crate) fn rows_of(mask: &Mask) -> Vec<String> {
    let row = |y| {
        (0..mask.width())
            .map(|x| if mask.get(x, y) { '#' } else { '.' })
            .collect()
    };
    (0..mask.height()).map(row).collect()
}

fn is_hole(ring: &[Point]) -> bool {
    Region::from_rings([ring.to_vec()]).area() < 0.0
}

fn write_ring(f: &mut fmt::Formatter<'_>, label: &str, ring: &[Point]) -> fmt::Result {
    f.write_str(label)?;
    for Point { x, y } in ring {
        write!(f, " {x},{y}")?;
    }
    writeln!(f)
}
