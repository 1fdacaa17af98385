//! Links to puzz.link, pzv.jp, or any other host of the pzprjs editor.

use puzzle_io::ParseError;

use super::Entry;
use super::grid::{Size, Span};
use crate::{Puzzle, Tile};

/// The most white cells that one letter stands for, and that a clue's digit can carry.
const LONGEST_GAP: usize = 20;
const CARRIED_BY_CLUE: usize = 2;

/// A link in a sentence or in Markdown may have a bracket after it.
const ENDINGS: [char; 5] = [')', '>', ']', '&', '#'];

/// `None` if the word is not a link. `next` is the word after it, on whatever line.
pub(super) fn read(word: Span<'_>, next: Option<Span<'_>>) -> Option<Entry> {
    let (address, query) = word.text.split_once('?')?;
    let is_link = address.contains("://") || (query.contains('/') && address.contains('/'));
    let next = next.filter(|_| !query.contains(ENDINGS));
    let query = query.split(ENDINGS).next()?;
    is_link.then(|| read_query(word.part(query), next))
}

fn read_query(query: Span<'_>, next_word: Option<Span<'_>>) -> Entry {
    let mut parts = query.text.split('/').filter(|part| !part.starts_with("v:"));
    let mut next = || parts.next().map_or(query.end(), |part| query.part(part));
    let name = next();
    let kind = name
        .text
        .trim_end_matches("_edit")
        .trim_end_matches("_play");
    if !["akari", "lightup"]
        .iter()
        .any(|known| kind.eq_ignore_ascii_case(known))
    {
        return Err(name.error(format_args!(
            "this is a link to `{kind}`, not to an Akari puzzle"
        )));
    }
    let (columns, rows) = (next(), next());
    let size = Size::read(rows, columns)?;
    let body = next();
    let mut tiles = read_body(body, size)?;
    let missing = size.area().saturating_sub(tiles.len());
    let is_open = query.text.ends_with(body.text);
    if let Some(rest) = next_word.filter(|&word| is_open && missing > 0 && may_go_on(word, missing))
    {
        return Err(query.end().error(format_args!(
            "the link ends early, and seems to go on with `{:.20}` on line {}: join the two, or end the link with `/`",
            rest.text,
            rest.line.number()
        )));
    }
    tiles.resize(size.area(), Tile::White);
    size.board(tiles)
}

/// Whether a word may be the rest of a link that lacks `missing` cells: it has a link's characters,
/// and is alone on its line or has just so many cells.
fn may_go_on(word: Span<'_>, missing: usize) -> bool {
    let rest = word
        .text
        .trim_start_matches('>')
        .split(ENDINGS)
        .next()
        .unwrap_or_default();
    let is_code = |c| matches!(c, '0'..='9' | 'a'..='e' | 'g'..='z' | '.' | '/');
    let is_alone =
        || word.line.text().trim_start_matches(['>', ' ']) == word.text.trim_start_matches('>');
    let room = Size {
        rows: 1,
        columns: missing,
    };
    let fills = || {
        read_body(word.part(rest.trim_end_matches('/')), room)
            .is_ok_and(|tiles| tiles.len() >= missing)
    };
    !rest.is_empty() && rest.chars().all(is_code) && (is_alone() || fills())
}

fn read_body(body: Span<'_>, size: Size) -> Result<Vec<Tile>, ParseError> {
    let mut tiles = Vec::new();
    for (c, at) in body.chars() {
        let (wall, whites) = match (c, c.to_digit(36)) {
            ('.', _) => (Some(Tile::Wall), 0),
            ('0'..='9' | 'a'..='e', Some(code)) => (Some(Tile::Clue(code as u8 % 5)), code / 5),
            ('g'..='z', Some(code)) => (None, code - 15),
            _ => {
                let shown = c.escape_debug();
                return Err(at.error(format_args!("`{shown}` has no meaning in an Akari link")));
            }
        };
        // Only the white cells that a clue carries may run off the end.
        let needed = if wall.is_some() { 1 } else { whites as usize };
        if tiles.len() + needed > size.area() {
            let area = size.area();
            return Err(at.error(format_args!(
                "the link has more than the {area} cells of its size"
            )));
        }
        tiles.extend(wall.into_iter().chain((0..whites).map(|_| Tile::White)));
    }
    Ok(tiles)
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    let mut link = format!(
        "https://puzz.link/p?akari/{}/{}/",
        puzzle.columns(),
        puzzle.rows()
    );
    let tiles = puzzle.tiles();
    // The editor counts cells beyond the end as white when it writes a clue.
    let whites = |places: std::ops::Range<usize>| {
        (places.take_while(|&place| tiles.get(place).is_none_or(|&t| t == Tile::White))).count()
    };
    let mut place = 0;
    while let Some(&tile) = tiles.get(place) {
        let (code, covered) = match tile {
            Tile::Wall => (None, 1),
            Tile::Clue(number) => {
                let carried = whites(place + 1..place + 1 + CARRIED_BY_CLUE);
                (Some(usize::from(number) + 5 * carried), 1 + carried)
            }
            Tile::White => {
                let gap = whites(place..tiles.len().min(place + LONGEST_GAP));
                (Some(15 + gap), gap)
            }
        };
        link.push(
            code.and_then(|code| char::from_digit(code as u32, 36))
                .unwrap_or('.'),
        );
        place += covered;
    }
    // Mail and chat programs take a final dot for the end of the sentence.
    if link.ends_with('.') {
        link.push('/');
    }
    link + "\n"
}
