//! A line for each row, under optional settings.

use std::fmt;

use puzzle_io::reader::serde_json::Value;
use puzzle_io::reader::{Grid, Json, Read, Setting, Syntax};
use puzzle_io::{ParseError, Rgb};

use super::colors::{from_symbols, from_words, palette_with};
use crate::{Color, Puzzle, Start};

pub(super) const KEYWORDS: &[&str] = &["start", "moves", "palette"];

pub(super) fn read(grid: &Grid<'_>) -> Result<Puzzle, ParseError> {
    let puzzle = if grid.cells().any(|cell| cell.chars().nth(1).is_some()) {
        from_words(
            &grid.cells().collect::<Vec<_>>(),
            grid.columns(),
            grid.line(),
        )
    } else {
        from_symbols(
            &grid.symbols().collect::<Vec<_>>(),
            grid.columns(),
            grid.line(),
        )
    };
    let mut settings = KEYWORDS.iter().filter_map(|keyword| grid.setting(keyword));
    settings.try_fold(puzzle?, with_setting)
}

/// Rows in JSON, whose fields `start`, `move_limit` and `palette` stand for the settings.
pub(super) fn read_json(json: &Json<'_>, syntax: &impl Syntax<Puzzle = Puzzle>) -> Read<Puzzle> {
    let value: Value = json.parse()?;
    let start = match &value["start"] {
        Value::Null => "top-left".to_owned(),
        place => place.to_string().replace(['[', ']'], ""),
    };
    let mut settings = vec![format!("start {start}")];
    // An answer has `moves` too, but as a string.
    let limit = Some(&value["move_limit"]).filter(|limit| !limit.is_null());
    let limit = limit.or(Some(&value["moves"]).filter(|moves| moves.is_number()));
    settings.extend(limit.map(|limit| format!("moves {limit}")));
    let entry = |(symbol, rgb): (&String, &Value)| {
        format!(" {symbol}={}", rgb.as_str().unwrap_or_default())
    };
    settings.extend(
        value["palette"]
            .as_object()
            .map(|colors| format!("palette{}", colors.iter().map(entry).collect::<String>())),
    );
    json.puzzle(syntax, &settings.join("\n"))
}

fn with_setting(puzzle: Puzzle, line: Setting<'_>) -> Result<Puzzle, ParseError> {
    let words: Vec<&str> = line.words().collect();
    match line.keyword() {
        "start" => {
            let start: Start = words
                .join(",")
                .parse()
                .map_err(|error: ParseError| line.error(error.message()))?;
            puzzle.with_start(start).map_err(|error| line.error(error))
        }
        "moves" => match words.join(" ").parse::<u32>() {
            Ok(limit) => Ok(puzzle.with_move_limit(limit)),
            Err(_) => Err(line.error("expected the moves allowed, as in `moves 22`")),
        },
        _ => {
            let (colors, mut entries) = (puzzle.distinct_colors(), Vec::<(Color, Rgb)>::new());
            for word in words {
                let entry = word
                    .split_once('=')
                    .and_then(|(symbol, rgb)| symbol.parse::<char>().ok().zip(rgb.parse().ok()));
                let (symbol, rgb) = entry
                    .ok_or_else(|| line.error(format!("`{word}` is not of the form 1=#rrggbb")))?;
                let color = (colors.iter().copied())
                    .find(|&color| puzzle.symbol(color).eq_ignore_ascii_case(&symbol));
                entries.extend(color.map(|color| (color, rgb)));
            }
            // A palette of other colors leaves those that the board's own letters name.
            if entries.is_empty() {
                return Ok(puzzle);
            }
            Ok(puzzle.with_palette(palette_with(&entries)))
        }
    }
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle) -> fmt::Result {
    writeln!(f, "start {} {}", puzzle.start().row, puzzle.start().column)?;
    if let Some(limit) = puzzle.move_limit() {
        writeln!(f, "moves {limit}")?;
    }
    if !puzzle.palette().is_empty() {
        f.write_str("palette")?;
        for color in puzzle.distinct_colors() {
            write!(f, " {}={}", puzzle.symbol(color), puzzle.rgb(color))?;
        }
        writeln!(f)?;
    }
    puzzle
        .colors()
        .chunks(puzzle.columns())
        .try_for_each(|row| writeln!(f, "{}", puzzle.spell(row)))
}
