//! The lines of one puzzle.

use geometry::{Mask, Point, Region};
use puzzle_io::{CharGrid, Line, ParseError, lines};

use super::is_hole;
use crate::{Piece, PieceSet, Puzzle, Rules, Silhouette};

pub(super) const NO_FIGURE: &str =
    "there is no puzzle here: expected a picture, a grid of `#` and `.`, or `outline X,Y X,Y …`";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Prose,
    Setting,
    Ring,
    Row,
}

#[derive(Default)]
pub(super) struct Block<'a> {
    lines: Vec<(Kind, Line<'a>)>,
}

impl<'a> Block<'a> {
    /// A puzzle ends with its figure: at the first blank line, title or setting after that.
    pub(super) fn split(text: &'a str) -> Vec<Self> {
        let (mut blocks, mut block, mut has_figure) = (Vec::new(), Self::default(), false);
        for (kind, line) in Self::whole(text).lines {
            let is_figure = matches!(kind, Kind::Ring | Kind::Row);
            if has_figure && !is_figure {
                blocks.push(std::mem::take(&mut block));
            }
            has_figure = is_figure;
            if !matches!(kind, Kind::Blank | Kind::Prose) {
                block.lines.push((kind, line));
            }
        }
        blocks.extend((!block.lines.is_empty()).then_some(block));
        blocks
    }

    pub(super) fn whole(text: &'a str) -> Self {
        Self {
            lines: lines(text).map(|line| (kind_of(line), line)).collect(),
        }
    }

    fn of_kind(&self, wanted: Kind) -> impl Iterator<Item = Line<'a>> + '_ {
        self.lines
            .iter()
            .filter(move |(kind, _)| *kind == wanted)
            .map(|&(_, line)| line)
    }

    pub(super) fn puzzle(&self, overrides: &Rules) -> Result<Puzzle, ParseError> {
        let rules = overrides.or(self.rules()?);
        let (first, silhouette) = match (
            self.of_kind(Kind::Row).next(),
            self.of_kind(Kind::Ring).next(),
        ) {
            (Some(row), None) => (row, Silhouette::from_cells(self.cells()?)),
            (None, Some(ring)) => (ring, Silhouette::from_outline(self.outline()?)),
            (Some(row), Some(_)) => {
                return Err(row.error("a puzzle has a grid or an outline, not both"));
            }
            (None, None) => return Err(self.lines[0].1.error(NO_FIGURE)),
        };
        (silhouette.and_then(|silhouette| Puzzle::new(silhouette, rules)))
            .map_err(|error| first.error(error))
    }

    pub(super) fn rules(&self) -> Result<Rules, ParseError> {
        let (mut rules, mut pieces) = (Rules::new(), Vec::new());
        for line in self.of_kind(Kind::Setting) {
            let value = line.words().nth(1).unwrap_or_default();
            match keyword(line).as_str() {
                "mode" => rules.mode = Some(value.parse().map_err(|error| line.error(error))?),
                "area" => match numbers(line, 1)?[..] {
                    [area] => rules.area = Some(area),
                    _ => return Err(line.error("expected one number, such as `area 7.5`")),
                },
                "flips" => match value.to_lowercase().as_str() {
                    "yes" | "true" => rules.flips = Some(true),
                    "no" | "false" => rules.flips = Some(false),
                    _ => return Err(line.error("expected `flips yes` or `flips no`")),
                },
                _ => {
                    pieces.push(
                        Piece::new(value, corners(line, 2)?).map_err(|error| line.error(error))?,
                    );
                    rules.pieces =
                        Some(PieceSet::new(pieces.clone()).map_err(|error| line.error(error))?);
                }
            }
        }
        Ok(rules)
    }

    fn cells(&self) -> Result<Mask, ParseError> {
        let grid = CharGrid::parse(self.of_kind(Kind::Row), cell, "`#` or `.`")?;
        let columns = grid.columns();
        Ok(Mask::from_fn(columns, grid.rows(), |x, y| {
            grid.cells()[y * columns + x]
        }))
    }

    fn outline(&self) -> Result<Region, ParseError> {
        let ring = |line| {
            let mut ring = corners(line, 1)?;
            if is_hole(&ring) != (keyword(line) == "hole") {
                ring.reverse();
            }
            Ok(ring)
        };
        let rings: Result<Vec<_>, ParseError> = self.of_kind(Kind::Ring).map(ring).collect();
        rings.map(Region::from_rings)
    }
}

fn cell(symbol: char) -> Option<bool> {
    match symbol {
        '#' | 'X' | 'x' | 'O' | 'o' | '*' | '1' | '█' | '■' => Some(true),
        '.' | '_' | '-' | '0' | '·' | '□' => Some(false),
        _ => None,
    }
}

fn keyword(line: Line<'_>) -> String {
    line.words()
        .next()
        .unwrap_or_default()
        .trim_end_matches(':')
        .to_lowercase()
}

/// A line with a few letters that are no cells is prose; one with a slip or two is a bad row.
fn kind_of(line: Line<'_>) -> Kind {
    let letters = line
        .cells()
        .filter(|&(_, symbol)| symbol.is_alphabetic() && cell(symbol).is_none());
    match keyword(line).as_str() {
        _ if line.is_blank() => Kind::Blank,
        "mode" | "area" | "flips" | "piece" => Kind::Setting,
        "outline" | "hole" => Kind::Ring,
        _ if letters.count() >= 3 => Kind::Prose,
        _ => Kind::Row,
    }
}

fn numbers(line: Line<'_>, skipped: usize) -> Result<Vec<f64>, ParseError> {
    let number = |word: &str| {
        let number = word
            .replace('−', "-")
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| line.error(format!("`{word}` is not a number")))
    };
    line.words().skip(skipped).map(number).collect()
}

fn corners(line: Line<'_>, skipped: usize) -> Result<Vec<Point>, ParseError> {
    match numbers(line, skipped)?.as_chunks() {
        (pairs, []) if pairs.len() >= 3 => Ok(pairs.iter().map(|&pair| pair.into()).collect()),
        _ => Err(line.error("expected three or more corners, each as X,Y")),
    }
}
