//! The lines of one puzzle.

use geometry::{Mask, Point, Region};
use puzzle_io::{CharGrid, Line, ParseError, check_spacing, lines, undo_double_spacing};

use super::is_hole;
use crate::{Piece, PieceSet, Puzzle, Rules, Silhouette};

pub(super) const NO_FIGURE: &str =
    "there is no puzzle here: expected a picture, a grid of `#` and `.`, or `outline X,Y X,Y …`";

const MAX_SIDE: usize = 1000;
/// On one line.
const MAX_CORNERS: usize = 100_000;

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
            // A hole is no figure by itself, so it belongs to the last one.
            if kind == Kind::Ring && block.lines.is_empty() && keyword(line) == "hole" {
                block = blocks.pop().unwrap_or_default();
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
        let mut lines: Vec<Line<'a>> = lines(text).collect();
        undo_double_spacing(&mut lines, is_clean_row);
        let kinds = (0..lines.len()).map(|place| (kind_of(&lines, place), lines[place]));
        Self {
            lines: kinds.collect(),
        }
    }

    fn of_kind(&self, wanted: Kind) -> impl Iterator<Item = Line<'a>> + Clone + '_ {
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
            let value = words(line).nth(1).unwrap_or_default();
            match keyword(line).as_str() {
                "mode" => rules.mode = Some(value.parse().map_err(|error| line.error(error))?),
                "area" => match numbers(line, 1)?[..] {
                    [area] => rules.area = Some(area),
                    _ => return Err(line.error("expected one number, such as `area 7.5`")),
                },
                "flips" | "flip" => match value.to_lowercase().as_str() {
                    "yes" | "true" => rules.flips = Some(true),
                    "no" | "false" => rules.flips = Some(false),
                    _ => return Err(line.error("expected `flips yes` or `flips no`")),
                },
                "piece" => {
                    pieces.push(
                        Piece::new(value, corners(line, 2)?).map_err(|error| line.error(error))?,
                    );
                    rules.pieces =
                        Some(PieceSet::new(pieces.clone()).map_err(|error| line.error(error))?);
                }
                _ => {
                    return Err(
                        line.error("expected `outline`, `hole` or `piece` before the corners")
                    );
                }
            }
        }
        Ok(rules)
    }

    fn cells(&self) -> Result<Mask, ParseError> {
        let rows = self.of_kind(Kind::Row);
        let is_too_far = |&(row, line): &(usize, Line<'_>)| {
            row == MAX_SIDE || line.cells().nth(MAX_SIDE).is_some()
        };
        if let Some((_, line)) = rows.clone().enumerate().find(is_too_far) {
            return Err(line.error(format!(
                "a grid may have at most {MAX_SIDE} rows and columns"
            )));
        }
        if rows
            .clone()
            .flat_map(Line::cells)
            .all(|(_, symbol)| cell(symbol) == Some(true))
        {
            check_spacing(rows.clone())?;
        }
        let is_decimal = |row: &Line<'_>| row.words().filter(|&word| word == "1.0").count() > 1;
        if let Some(row) = rows.clone().find(is_decimal) {
            return Err(row.error("`1.0` is not a cell: write it as `1`"));
        }
        if let Some(row) = ruled_line(rows.clone()) {
            return Err(row.error(
                "this may be a ruled line or a row: take it out, or write `.` for every empty cell",
            ));
        }
        let grid = CharGrid::parse(rows, cell, "`#` or `.`")?;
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
        '#' | 'X' | 'x' | 'O' | 'o' | '*' | '1' | '█' | '■' | '⬛' => Some(true),
        '.' | '_' | '-' | '0' | '·' | '□' | '⬜' => Some(false),
        _ => None,
    }
}

/// A setting's name may have `:` or `=` after it, and a corner may be in brackets.
fn words(line: Line<'_>) -> impl Iterator<Item = &str> + Clone {
    let parts = line
        .words()
        .flat_map(|word| word.split([':', '=', '(', ')', '[', ']']));
    parts.filter(|word| !word.is_empty())
}

fn keyword(line: Line<'_>) -> String {
    let word = words(line)
        .next()
        .filter(|word| word.len() <= "outline".len());
    word.unwrap_or_default().to_lowercase()
}

fn is_clean_row(line: Line<'_>) -> bool {
    line.cells().all(|(_, symbol)| cell(symbol).is_some())
}

fn kind_of(lines: &[Line<'_>], place: usize) -> Kind {
    let line = lines[place];
    let has_corners = || {
        words(line)
            .filter(|word| word.parse::<f64>().is_ok())
            .nth(5)
            .is_some()
    };
    match keyword(line).as_str() {
        _ if line.is_blank() => Kind::Blank,
        "mode" | "area" | "flips" | "flip" | "piece" => Kind::Setting,
        "outline" | "hole" => Kind::Ring,
        _ if !is_prose(lines, place) => Kind::Row,
        // To pass over a misspelled keyword would lose a part of the figure.
        _ if !line.text().starts_with('#') && has_corners() => Kind::Setting,
        _ => Kind::Prose,
    }
}

/// Whether a line is a title or a remark. A row with a slip or two in it must not pass for one.
fn is_prose(lines: &[Line<'_>], place: usize) -> bool {
    let line = lines[place];
    let is_foreign = |symbol: char| symbol.is_alphabetic() && cell(symbol).is_none();
    let letters = line
        .cells()
        .filter(|&(_, symbol)| is_foreign(symbol))
        .take(3)
        .count();
    let is_like = |other: usize| {
        (lines.get(other)).is_some_and(|&other| is_clean_row(other) && line.resembles(other))
    };
    let is_labelled = || {
        let mut beside = lines[place.saturating_sub(1)..].iter().take(3);
        beside.any(|&row| is_clean_row(row) && holds_row(line, row))
    };
    let is_a_word = !line.text().contains(['#', '.']);
    match letters {
        0 => false,
        _ if is_like(place.wrapping_sub(1)) || is_labelled() => false,
        3 => !is_like(place + 1) || is_a_word && line.words().all(|word| word.len() > 1),
        _ => is_a_word && !is_like(place + 1),
    }
}

/// Whether the line has, among other words, a row of the shape of `row`.
fn holds_row(line: Line<'_>, row: Line<'_>) -> bool {
    line.holds_row(row, |word| word.chars().all(|c| cell(c).is_some()))
}

/// A row of dashes where empty cells are written otherwise, or under the head of a Markdown table.
fn ruled_line<'a>(rows: impl Iterator<Item = Line<'a>> + Clone) -> Option<Line<'a>> {
    let is_other_empty = |(_, symbol)| symbol != '-' && cell(symbol) == Some(false);
    let has_other_empty = rows.clone().flat_map(Line::cells).any(is_other_empty);
    let is_rule = |&(place, row): &(usize, Line<'_>)| {
        row.cells().all(|(_, symbol)| symbol == '-')
            && (has_other_empty || place == 1 && row.raw().contains('|'))
    };
    rows.enumerate().find(is_rule).map(|(_, row)| row)
}

/// Whether commas join some of the numbers, but neither all of them nor each pair.
fn has_decimal_commas(line: Line<'_>, skipped: usize) -> bool {
    let (text, first) = (line.text(), words(line).nth(skipped));
    let numbers = first.map_or("", |first| {
        &text[first.as_ptr().addr() - text.as_ptr().addr()..]
    });
    let groups = numbers.split(|c: char| c.is_whitespace() || ";|\"()[]".contains(c));
    let sizes = groups.map(|group| group.split(',').filter(|word| !word.is_empty()).count());
    let sizes: Vec<usize> = sizes.filter(|&size| size > 0).collect();
    sizes.len() > 1 && sizes.iter().any(|&size| size != sizes[0] || size > 2)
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
    let numbers = words(line)
        .skip(skipped)
        .take(2 * MAX_CORNERS + 1)
        .map(number);
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    if numbers.len() > 2 * MAX_CORNERS {
        return Err(line.error(format!("a line may have at most {MAX_CORNERS} corners")));
    }
    Ok(numbers)
}

fn corners(line: Line<'_>, skipped: usize) -> Result<Vec<Point>, ParseError> {
    let numbers = numbers(line, skipped)?;
    if has_decimal_commas(line, skipped) {
        return Err(
            line.error("the commas do not pair the numbers as X,Y: write a fraction as 1.5")
        );
    }
    match numbers.as_chunks() {
        (pairs, []) if pairs.len() >= 3 => Ok(pairs.iter().map(|&pair| pair.into()).collect()),
        _ => Err(line.error("expected three or more corners, each as X,Y")),
    }
}
