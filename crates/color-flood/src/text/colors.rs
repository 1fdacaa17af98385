//! From the characters or words of a text to colors.

use std::collections::BTreeSet;

use puzzle_io::{Line, ParseError, Rgb};

use crate::{Color, Puzzle};

/// The board with a character for each cell. `line` takes the blame.
pub(super) fn from_symbols(
    symbols: &[char],
    columns: usize,
    line: Line<'_>,
) -> Result<Puzzle, ParseError> {
    let usual = |symbol: &char| symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase());
    let cells: Option<Vec<Color>> = symbols
        .iter()
        .map(|symbol| Some(usual(symbol)? as Color))
        .collect();
    match cells {
        Some(cells) => {
            let puzzle = Puzzle::new(cells.chunks(columns)).map_err(|error| line.error(error))?;
            let label = |color| puzzle.symbol(color).to_string();
            let palette = named_palette(
                puzzle
                    .distinct_colors()
                    .into_iter()
                    .map(|color| (color, label(color))),
            );
            Ok(puzzle.with_palette(palette))
        }
        None => from_labels(symbols, columns, line),
    }
}

/// The board with a word for each cell.
pub(super) fn from_words(
    words: &[&str],
    columns: usize,
    line: Line<'_>,
) -> Result<Puzzle, ParseError> {
    match words
        .iter()
        .map(|word| word.parse().ok())
        .collect::<Option<Vec<char>>>()
    {
        Some(symbols) => match symbols.iter().find(|&&symbol| !is_symbol(symbol)) {
            Some(sign) => Err(line.error(format!(
                "the board has a cell `{}`; expected a digit, a letter or a word",
                sign.escape_debug()
            ))),
            None => from_symbols(&symbols, columns, line),
        },
        None => from_labels(words, columns, line),
    }
}

fn from_labels<L: Ord + ToString>(
    cells: &[L],
    columns: usize,
    line: Line<'_>,
) -> Result<Puzzle, ParseError> {
    let mut labels = BTreeSet::new();
    labels.extend(cells);
    let labels: Vec<&L> = labels.into_iter().collect();
    if labels.len() > Puzzle::MAX_COLORS {
        return Err(line.error(format!(
            "the board has {} colors, and the most is 36",
            labels.len()
        )));
    }
    let cells: Vec<Color> = cells
        .iter()
        .map(|cell| labels.partition_point(|&label| label < cell) as Color)
        .collect();
    let labels: Vec<String> = labels.into_iter().map(L::to_string).collect();
    for (place, label) in labels.iter().enumerate() {
        if let Some(twin) = labels[..place]
            .iter()
            .find(|other| other.eq_ignore_ascii_case(label))
        {
            return Err(line.error(format!(
                "the board has both `{twin}` and `{label}`: write one color one way, and give two colors different names"
            )));
        }
    }
    let puzzle = Puzzle::new(cells.chunks(columns)).map_err(|error| line.error(error))?;
    Ok(puzzle
        .with_palette(named_palette((0..).zip(labels.clone())))
        .with_labels(labels))
}

/// The colors that the labels name, if each names a different one; otherwise none.
fn named_palette(labels: impl Iterator<Item = (Color, String)>) -> Vec<Rgb> {
    let mut named: Vec<(Color, Rgb)> = Vec::new();
    for (color, label) in labels {
        match Rgb::named(&label) {
            Some(rgb) if named.iter().all(|&(_, other)| other != rgb) => named.push((color, rgb)),
            _ => return Vec::new(),
        }
    }
    palette_with(&named)
}

/// A palette with these entries, and the usual colors in its gaps.
pub(super) fn palette_with(entries: &[(Color, Rgb)]) -> Vec<Rgb> {
    let length = entries
        .iter()
        .map(|&(color, _)| usize::from(color) + 1)
        .max()
        .unwrap_or(0);
    let mut palette: Vec<Rgb> = (0..length).map(Rgb::palette).collect();
    for &(color, rgb) in entries {
        palette[usize::from(color)] = rgb;
    }
    palette
}

/// Letters and digits, and signs such as colored squares.
pub(super) fn is_symbol(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol >= '\u{2500}'
}

/// Whether a word of several characters is one cell: a color's name, or its number.
pub(super) fn is_name(word: &str) -> bool {
    let is_number = |number| (10..=Puzzle::MAX_COLORS).contains(&number) && word.len() == 2;
    Rgb::named(word).is_some() || word.parse().is_ok_and(is_number)
}
