//! Game IDs and save files of Simon Tatham's puzzles, which all have the same form.
//!
//! ```
//! use puzzle_io::reader::tatham::GameId;
//!
//! let line = puzzle_io::lines("https://example.org/flood.html#3x2c4m1:012120,4").next().unwrap();
//! let id = GameId::find(line.span().words().next().unwrap(), "flood").unwrap()?;
//! assert_eq!((id.width, id.height, id.board.text()), (3, 2, "012120"));
//! assert_eq!(id.extra.unwrap().text(), "4");
//! # Ok::<(), puzzle_io::ParseError>(())
//! ```

use std::fmt::Write;

use super::{Cursor, Span};
use crate::{Line, ParseError};

/// A board as `PARAMETERS:DESCRIPTION`, whose parameters start with its size.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GameId<'a> {
    /// The columns. A lone number is the side of a square.
    pub width: usize,
    /// The rows.
    pub height: usize,
    /// The parameters, to blame for the size.
    pub parameters: Span<'a>,
    /// The description, up to its first comma.
    pub board: Span<'a>,
    /// What follows that comma, such as Flood's move limit.
    pub extra: Option<Span<'a>>,
}

/// The width and the height in parameters such as `7x7b20s4d0`, and whether both are written.
fn size(parameters: &str) -> Option<(usize, usize, bool)> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text[..text.len() - rest.len()];
        (!digits.is_empty()).then(|| (digits.parse().unwrap_or(usize::MAX), rest))
    }
    let (width, rest) = number(parameters)?;
    let height = rest.strip_prefix(['x', 'X']).and_then(number);
    let options = height.map_or(rest, |(_, options)| options);
    let are_options = options.bytes().all(|byte| byte.is_ascii_alphanumeric());
    are_options.then_some((
        width,
        height.map_or(width, |(height, _)| height),
        height.is_some(),
    ))
}

pub(super) fn starts_like_id(word: &str) -> bool {
    let parameters = word
        .split_once(':')
        .and_then(|(parameters, _)| size(parameters));
    parameters.is_some_and(|(.., has_height)| has_height)
}

/// Splits `text` at a sign, which a link may have in its percent-encoded form.
fn split<'a>(text: &'a str, sign: &str, encoded: [&str; 2]) -> Option<(&'a str, &'a str)> {
    [sign, encoded[0], encoded[1]]
        .iter()
        .find_map(|sign| text.split_once(sign))
}

impl<'a> GameId<'a> {
    /// The game ID that `word` is, or that it links to. `page` is the game's, as in `page.html`.
    ///
    /// An error is a link to another game, or a random seed, which holds no board.
    pub fn find(word: Span<'a>, page: &str) -> Option<Result<Self, ParseError>> {
        let (address, id) = word
            .text()
            .split_once(".html#")
            .unwrap_or(("", word.text()));
        let (id, is_link) = (id.trim_end_matches('.'), !address.is_empty());
        // A bare `12:30` is an ID only if it is all that its line has.
        let is_whole_line =
            word.line().words().nth(2).is_none() && word.line().text().starts_with(id);
        let is_size = |parameters: &str| {
            size(parameters).is_some_and(|(side, _, has_height)| {
                has_height || is_link || is_whole_line && id.len() >= side.saturating_mul(side)
            })
        };
        let Some((parameters, description)) = split(id, ":", ["%3A", "%3a"]) else {
            let (parameters, seed) = split(id, "#", ["%23"; 2])?;
            let is_seed = is_link
                || seed.len() > 1
                    && word.part(seed).is_digits()
                    && parameters.contains(char::is_alphabetic);
            let message = "this is a random seed, not a board: copy the game ID, which has a colon, from Game, Specific";
            return (is_seed && is_size(parameters))
                .then(|| Err(word.part(&id[parameters.len()..]).error(message)));
        };
        // A title may start alike, as `7x7: hard` does.
        if !is_size(parameters)
            || description.is_empty()
                && word
                    .after()
                    .words()
                    .next()
                    .is_some_and(|next| !starts_like_id(next.text()))
        {
            return None;
        }
        let game = address.rsplit('/').next().unwrap_or_default();
        if is_link && game != "index" && !game.to_lowercase().contains(page) {
            return Some(Err(word
                .part(game)
                .error(format_args!("this is a link to `{game}`, not to `{page}`"))));
        }
        Some(Self::new(word.part(parameters), word.part(description)))
    }

    fn new(parameters: Span<'a>, description: Span<'a>) -> Result<Self, ParseError> {
        let (width, height, _) = size(parameters.text())
            .ok_or_else(|| parameters.error("expected a size such as 7x7"))?;
        // A comma ends a word, and a spreadsheet may have put another delimiter in its place.
        let rest = description.after();
        let delimited = rest
            .text()
            .trim_start_matches('"')
            .strip_prefix([',', ';', '\t']);
        let next = delimited.and_then(|text| {
            let word = rest.part(text).words().next()?.text();
            let word = word.trim_end_matches(|c: char| !c.is_alphanumeric());
            // In a sentence, the comma is the sentence's.
            let is_prose = text.starts_with(' ') && word.contains(char::is_alphabetic);
            (!is_prose && !starts_like_id(word)).then_some(word)
        });
        let (board, extra) = match split(description.text(), ",", ["%2C", "%2c"]) {
            Some((board, extra)) => (board, Some(extra)),
            None => (description.text(), next),
        };
        Ok(Self {
            width,
            height,
            parameters,
            board: description.part(board),
            extra: extra.map(|extra| description.part(extra)),
        })
    }
}

/// A game in progress.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Save<'a> {
    /// The board at the start.
    pub id: GameId<'a>,
    /// The moves since the last restart that were not undone, as the game writes them.
    pub moves: Vec<Span<'a>>,
}

/// The key and the value of a `KEY     :length:value` line.
fn field(line: Line<'_>) -> Option<(&str, Span<'_>)> {
    let (key, rest) = line.text().split_once(':')?;
    let (length, value) = rest.split_once(':')?;
    let is_field =
        key.starts_with(|c: char| c.is_ascii_uppercase()) && length.parse::<usize>().is_ok();
    is_field.then(|| (key.trim_end(), line.span().part(value)))
}

impl<'a> Save<'a> {
    /// Takes the save file that starts at the cursor, if one does. It is an error if its game is
    /// not called `name`.
    pub fn take(cursor: &mut Cursor<'a>, name: &str) -> Option<Result<Self, ParseError>> {
        let is_start = |line| field(line).is_some_and(|(key, _)| key == "SAVEFILE");
        let first = cursor.take_if(is_start)?;
        let lines =
            std::iter::from_fn(|| cursor.take_if(|line| field(line).is_some() && !is_start(line)));
        Some(Self::of(
            first,
            &lines.filter_map(field).collect::<Vec<_>>(),
            name,
        ))
    }

    fn of(first: Line<'a>, fields: &[(&str, Span<'a>)], name: &str) -> Result<Self, ParseError> {
        let find = |wanted: &str| {
            let value = fields
                .iter()
                .find_map(|&(key, value)| (key == wanted).then_some(value));
            value.ok_or_else(|| first.error(format_args!("the save file has no {wanted} line")))
        };
        let game = find("GAME")?;
        if game.text() != name {
            return Err(game.error(format_args!(
                "this is a game of {}, not of {name}",
                game.text()
            )));
        }
        // PARAMS is for the player's next game, and may have another size.
        let id = GameId::new(find("CPARAMS").or_else(|_| find("PARAMS"))?, find("DESC")?)?;

        // The states after STATEPOS were undone.
        let states = find("STATEPOS").map_or(Ok(usize::MAX), |value| value.number("a number"))?;
        let changes = fields
            .iter()
            .filter(|(key, _)| matches!(*key, "MOVE" | "SOLVE" | "RESTART"));
        let changes: Vec<_> = changes.take(states.saturating_sub(1)).collect();
        let since_restart = changes.rsplit(|(key, _)| *key == "RESTART").next();
        let moves = since_restart
            .unwrap_or_default()
            .iter()
            .map(|&&(_, value)| value);
        Ok(Self {
            id,
            moves: moves.collect(),
        })
    }
}

/// The save file of a game called `name`, with these moves made.
pub fn write_save(name: &str, parameters: &str, description: &str, moves: &[String]) -> String {
    let states = (moves.len() + 1).to_string();
    let fields = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("VERSION", "1"),
        ("GAME", name),
        ("PARAMS", parameters),
        ("CPARAMS", parameters),
        ("DESC", description),
        ("NSTATES", &states),
        ("STATEPOS", &states),
    ];
    let mut text = String::new();
    for (key, value) in fields
        .into_iter()
        .chain(moves.iter().map(|step| ("MOVE", step.as_str())))
    {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{key:8}:{}:{value}", value.len());
    }
    text
}
