//! Links to puzz.link, pzv.jp, or any other host of the pzprjs editor.

use percent_encoding::percent_decode_str;
use puzzle_io::ParseError;
use puzzle_io::reader::{Parsed, Read, Record, Span};

use super::grid::Size;
use super::{is_our_name, pzprv3};
use crate::{Position, Puzzle, Tile};

/// The most white cells that one letter stands for, and that a clue's digit can carry.
const LONGEST_GAP: usize = 20;
const CARRIED_BY_CLUE: usize = 2;

/// `None` if the word is not a link to a puzzle.
pub(super) fn read(Record { word, next, .. }: Record<'_>) -> Option<Read<Position>> {
    let parts = word.text().split_once('?');
    let Some((_, query)) = parts.filter(|(address, _)| address.contains('/')) else {
        return read_without_address(word).map(Ok);
    };
    if ["akari%2F", "lightup%2F"]
        .iter()
        .any(|name| query.contains(name))
    {
        return Some(Err(word.error(
            "this link only leads to the puzzle's: open it, and copy the address from the browser",
        )));
    }
    // Beside the puzzle there may be settings, as in `type=player&`.
    let mut fields = query.split(['&', '#']).filter(|field| !field.contains('='));
    let puzzle = fields.find(|field| field.contains('/') || field.starts_with("akari"))?;
    if pzprv3::starts(puzzle) {
        let file = percent_decode_str(puzzle).decode_utf8_lossy();
        let blame = |(_, error): (usize, ParseError)| {
            word.error(format_args!("in this link, {}", error.message()))
        };
        return Some(pzprv3::read_slashed(&file).map_err(blame));
    }
    Some(read_query(
        word.part(puzzle),
        next.filter(|_| query.ends_with(puzzle)),
    ))
}

/// Reads `akari/5/3/m2.g1bg`, but only if it is flawless, since a file's path may look much like it.
fn read_without_address(word: Span<'_>) -> Option<Parsed<Position>> {
    (word.text().split_once('/')).filter(|(name, _)| is_our_name(name))?;
    (read_query(word, None).ok()).filter(|read| read.warnings.is_empty())
}

fn read_query(query: Span<'_>, next_word: Option<Span<'_>>) -> Read<Position> {
    let is_variant = |part: &&str| part.starts_with("v:");
    let mut parts = query.text().split('/').filter(|part| !is_variant(part));
    let mut next = || parts.next().map_or(query.end(), |part| query.part(part));
    let name = next();
    let kind = name
        .text()
        .trim_end_matches("_edit")
        .trim_end_matches("_play");
    if !is_our_name(kind) {
        return Err(name.error(format_args!(
            "this is a link to `{kind}`, not to an Akari puzzle"
        )));
    }
    let (columns, rows) = (next(), next());
    let size = Size::read(rows, columns)?;
    let body = next();
    let mut tiles = read_body(body, size)?;
    let (found, missing) = (tiles.len(), size.area().saturating_sub(tiles.len()));
    let is_open = query.text().ends_with(body.text());
    if let Some(rest) = next_word.filter(|&word| is_open && missing > 0 && may_go_on(word, missing))
    {
        return Err(query.end().error(format_args!(
            "the link ends early, and seems to go on with `{:.20}` on line {}: join the two, or end the link with `/`",
            rest.text(),
            rest.line().number()
        )));
    }
    tiles.resize(size.area(), Tile::White);
    let is_short = format!(
        "the link ends after {found} of its {} cells; the rest were taken as white",
        size.area()
    );
    let has_other_rules =
        "the link is marked `v:`, for a variant with other rules; it was taken as plain Akari";
    Ok(Parsed::from(size.board(tiles)?)
        .warned((missing > 0).then(|| query.line().warning(is_short)))
        .warned(
            query
                .text()
                .split('/')
                .find(is_variant)
                .map(|_| query.line().warning(has_other_rules)),
        ))
}

/// Whether a word may be the rest of a link that lacks `missing` cells: it has a link's characters,
/// and is alone on its line or has just so many cells.
fn may_go_on(word: Span<'_>, missing: usize) -> bool {
    let is_code = |c| matches!(c, '0'..='9' | 'a'..='e' | 'g'..='z' | '.' | '/');
    let is_alone = word.line().text().trim_start_matches(['>', ' ']) == word.text();
    let room = Size {
        rows: 1,
        columns: missing,
    };
    let fills = || {
        read_body(word.part(word.text().trim_end_matches('/')), room)
            .is_ok_and(|tiles| tiles.len() >= missing)
    };
    word.text().chars().all(is_code) && (is_alone || fills())
}

fn read_body(body: Span<'_>, size: Size) -> Result<Vec<Tile>, ParseError> {
    let mut tiles = Vec::new();
    for (c, at) in body.chars() {
        let (wall, whites) = match (c, c.to_digit(36)) {
            // The full stop of a sentence.
            ('.', _) if tiles.len() >= size.area() && body.text().ends_with(at.text()) => continue,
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
