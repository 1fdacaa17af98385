//! One puzzle's lines: its settings, and its grid or its outline.

use geometry::{Mask, Point, Region};
use puzzle_io::reader::{Cursor, Grammar, Grid, Parsed, Read, Setting, Syntax};
use puzzle_io::{Line, ParseError};

use super::is_hole;
use crate::{Piece, PieceSet, Puzzle, PuzzleError, Rules, Silhouette};

const KEYWORDS: &[&str] = &[
    "outline", "hole", "mode", "area", "flips", "flip", "piece", "pieces", "turns", "gaps",
    "copies",
];
const RINGS: &[&str] = KEYWORDS.split_at(2).0;
pub(super) const RULES: &[&str] = KEYWORDS.split_at(2).1;
/// A title may start with one of these too. So they count only in lower case, with a space and one word
/// after them.
const ALSO_TITLES: &[&str] = KEYWORDS.split_at(7).1;
const EMPTY: &str = "._-0·□⬜";

const MAX_SIDE: usize = 1000;
/// On one line.
const MAX_CORNERS: usize = 100_000;

/// Holds the rules that override a text's own.
pub(super) struct Figures<'a>(pub(super) &'a Rules);

impl Figures<'_> {
    fn puzzle(
        &self,
        silhouette: Result<Silhouette, PuzzleError>,
        settings: &[Setting<'_>],
        first: Line<'_>,
    ) -> Read<Puzzle> {
        let (rules, doubts) = rules(settings)?;
        let puzzle = silhouette.and_then(|silhouette| Puzzle::new(silhouette, self.0.or(rules)));
        let mut parsed = Parsed::from(puzzle.map_err(|error| first.error(error))?);
        parsed
            .warnings
            .extend(doubts.into_iter().map(|(line, doubt)| line.warning(doubt)));
        Ok(parsed)
    }
}

impl Syntax for Figures<'_> {
    type Puzzle = Puzzle;

    fn grammar(&self) -> Grammar {
        Grammar::new(|symbol| cell(symbol).is_some(), "`#` or `.`")
            .empty(EMPTY)
            .cropped()
            .comments_end_grids()
            .keywords(KEYWORDS)
            .formats("a picture, a grid of `#` and `.`, or `outline X,Y X,Y …`")
    }

    fn grid(&self, grid: &Grid<'_>) -> Read<Puzzle> {
        self.puzzle(
            Silhouette::from_cells(mask(grid)?),
            grid.settings(),
            grid.line(),
        )
    }

    fn named(&self, cursor: &mut Cursor<'_>) -> Option<Read<Puzzle>> {
        let first = cursor.take_setting(RINGS)?;
        let mut rings = vec![first];
        // A hole is no figure by itself, so a blank line or a comment above it means nothing.
        while let Some(ring) = cursor.take_setting(if cursor.paragraph().next() == cursor.peek() {
            RINGS
        } else {
            &["hole"]
        }) {
            rings.push(ring);
        }
        let settings = cursor.take_settings();
        let next = cursor.paragraph().next();
        if let Err(error) = refuse_stray_corners(next) {
            cursor.skip_paragraph();
            return Some(Err(error));
        }
        let outline = rings.into_iter().map(ring).collect::<Result<Vec<_>, _>>();
        Some(outline.and_then(|rings| {
            self.puzzle(
                Silhouette::from_outline(Region::from_rings(rings)),
                &settings,
                first.value().line(),
            )
        }))
    }

    fn is_setting(&self, setting: Setting<'_>) -> bool {
        // A longer line is plainly a title. A short one gets a warning if it turns out to be.
        !ALSO_TITLES.contains(&setting.keyword()) || setting.words().nth(2).is_none()
    }

    fn heap_bytes(puzzle: &Puzzle) -> usize {
        let mask = &puzzle.silhouette().mask;
        mask.width() * mask.height()
    }
}

/// To pass over a line whose keyword is misspelled would lose a part of the figure, or a piece.
pub(super) fn refuse_stray_corners(line: Option<Line<'_>>) -> Result<(), ParseError> {
    let is_stray = |line: &Line<'_>| {
        let is_known = |word: &str| {
            KEYWORDS[..KEYWORDS.len() - ALSO_TITLES.len()]
                .iter()
                .any(|keyword| word.eq_ignore_ascii_case(keyword))
        };
        let numbers = words(line.text()).filter(|word| word.parse::<f64>().is_ok());
        line.text().starts_with(char::is_alphanumeric)
            && !words(line.text()).take(1).any(is_known)
            && numbers.count() >= 6
    };
    line.filter(is_stray).map_or(Ok(()), |line| {
        Err(line.error("expected `outline`, `hole` or `piece` before the corners"))
    })
}

/// A line that was taken for a title, and why.
type Doubt<'a> = (Line<'a>, String);

pub(super) fn rules<'a>(settings: &[Setting<'a>]) -> Result<(Rules, Vec<Doubt<'a>>), ParseError> {
    let (mut rules, mut pieces, mut doubts) = (Rules::new(), Vec::new(), Vec::new());
    for &line in settings {
        let value = words(line.value().text()).next().unwrap_or_default();
        let keyword = line.keyword();
        let is_exact = line
            .value()
            .line()
            .text()
            .split_whitespace()
            .eq([keyword, value]);
        let set = (keyword == "pieces")
            .then(|| PieceSet::named(value))
            .flatten();
        let is_known =
            set.is_some() || matches!(keyword, "turns" | "gaps") && choice(value).is_some();
        if ALSO_TITLES.contains(&keyword) && !(is_exact && is_known) {
            let usage = match keyword {
                "pieces" | "copies" => format!(
                    "`pieces NAME` for each copy of a set, with one of {}",
                    PieceSet::NAMES.join(", ")
                ),
                _ => format!("`{keyword} yes` or `{keyword} no`"),
            };
            doubts.push((
                line.value().line(),
                format!("this is no setting: write {usage}"),
            ));
            continue;
        }
        match (keyword, choice(value)) {
            ("mode", _) => rules.mode = Some(value.parse().map_err(|error| line.error(error))?),
            ("area", _) => match numbers(line, 0)?[..] {
                [area] => rules.area = Some(area),
                _ => return Err(line.error("expected one number, such as `area 7.5`")),
            },
            ("piece", _) => pieces
                .push(Piece::new(value, corners(line, 1)?).map_err(|error| line.error(error))?),
            ("pieces", _) => pieces.extend_from_slice(set.as_deref().unwrap_or_default()),
            ("turns", turns) => rules.turns = turns,
            ("gaps", gaps) => rules.gaps = gaps,
            (_, None) => return Err(line.error("expected `flips yes` or `flips no`")),
            (_, flips) => rules.flips = flips,
        }
        if pieces.len() > PieceSet::MAX_PIECES {
            return Err(line.error(PuzzleError::PieceCount(pieces.len())));
        }
    }
    rules.pieces = PieceSet::new(pieces).ok();
    Ok((rules, doubts))
}

fn choice(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "yes" | "true" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}

fn mask(grid: &Grid<'_>) -> Result<Mask, ParseError> {
    let (line, columns) = (grid.line(), grid.columns());
    if grid.rows().max(columns) > MAX_SIDE {
        return Err(line.error(format!(
            "a grid may have at most {MAX_SIDE} rows and columns"
        )));
    }
    // Each character of `1.0` is a cell by itself.
    if line
        .words()
        .filter(|word| matches!(*word, "1.0" | "0.0"))
        .count()
        > 1
    {
        return Err(line.error("`1.0` is not a cell: write it as `1`"));
    }
    let cells: Vec<bool> = grid.symbols().filter_map(cell).collect();
    Ok(Mask::from_fn(columns, grid.rows(), |x, y| {
        cells[y * columns + x]
    }))
}

fn ring(line: Setting<'_>) -> Result<Vec<Point>, ParseError> {
    let mut ring = corners(line, 0)?;
    if is_hole(&ring) != (line.keyword() == "hole") {
        ring.reverse();
    }
    Ok(ring)
}

fn cell(symbol: char) -> Option<bool> {
    let is_filled = "#XxOo*1█■⬛".contains(symbol);
    (is_filled || EMPTY.contains(symbol)).then_some(is_filled)
}

/// A corner may be in brackets.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = text.split(|c: char| c.is_whitespace() || ",;|\":=()[]".contains(c));
    parts.filter(|word| !word.is_empty())
}

/// Whether commas join some of the numbers, but neither all of them nor each pair.
fn has_decimal_commas(line: Setting<'_>, skipped: usize) -> bool {
    let (text, first) = (line.value().text(), words(line.value().text()).nth(skipped));
    let numbers = first.map_or("", |first| {
        &text[first.as_ptr().addr() - text.as_ptr().addr()..]
    });
    let groups = numbers.split(|c: char| c.is_whitespace() || ";|\"()[]".contains(c));
    let sizes = groups.map(|group| group.split(',').filter(|word| !word.is_empty()).count());
    let sizes: Vec<usize> = sizes.filter(|&size| size > 0).collect();
    sizes.len() > 1 && sizes.iter().any(|&size| size != sizes[0] || size > 2)
}

fn numbers(line: Setting<'_>, skipped: usize) -> Result<Vec<f64>, ParseError> {
    let number = |word: &str| {
        let number = word
            .replace('−', "-")
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| line.error(format!("`{word}` is not a number")))
    };
    let numbers = words(line.value().text())
        .skip(skipped)
        .take(2 * MAX_CORNERS + 1)
        .map(number);
    let numbers: Vec<f64> = numbers.collect::<Result<_, _>>()?;
    if numbers.len() > 2 * MAX_CORNERS {
        return Err(line.error(format!("a line may have at most {MAX_CORNERS} corners")));
    }
    Ok(numbers)
}

fn corners(line: Setting<'_>, skipped: usize) -> Result<Vec<Point>, ParseError> {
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
