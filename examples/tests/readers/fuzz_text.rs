//! Valid texts and stored puzzles, damaged at random, give a puzzle or an error.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::samples::{Game, samples};

/// Words that mean something in some format, and numbers at the edges of their types.
const TOKENS: &[&str] = &[
    "",
    " ",
    "  ",
    "\n",
    "\n\n",
    "\t",
    ",",
    ";",
    "\"",
    "#",
    ".",
    ":",
    "/",
    "?",
    "=",
    "x",
    "é",
    "İ",
    "🟥",
    "\u{FEFF}",
    "[",
    "]",
    "{",
    "}",
    "0",
    "1",
    "2",
    "5",
    "37",
    "-1",
    "0.001",
    "255",
    "256",
    "1001",
    "4294967296",
    "18446744073709551615",
    "1e40",
    "1e-40",
    "1e308",
    "nan",
    "start",
    "goal",
    "cursor",
    "moves",
    "palette",
    "outline",
    "hole",
    "piece",
    "area",
    "mode thirteen",
    "mode any",
    "# Start",
    "pzprv3",
    "RESTART :1:a",
    "Title",
];

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override the number of cases and the seed.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    }
}

/// What an edit takes as one piece.
#[derive(Clone, Copy, Debug)]
enum Unit {
    Character,
    Word,
    Line,
}

#[derive(Clone, Debug)]
enum Change {
    Replace(&'static str),
    Insert(&'static str),
    Repeat(usize),
    CopyFrom(Index),
    CutOff,
}

fn edits() -> impl Strategy<Value = Vec<(Unit, Index, Change)>> {
    let change = prop_oneof![
        4 => select(TOKENS).prop_map(Change::Replace),
        2 => select(TOKENS).prop_map(Change::Insert),
        2 => (0..4_usize).prop_map(Change::Repeat),
        3 => any::<Index>().prop_map(Change::CopyFrom),
        1 => Just(Change::CutOff),
    ];
    let unit = select(&[Unit::Character, Unit::Word, Unit::Line][..]);
    prop::collection::vec((unit, any::<Index>(), change), 1..5)
}

fn edited(text: &str, (unit, place, change): &(Unit, Index, Change)) -> String {
    let chars: Vec<char> = text.chars().collect();
    let pieces = chars.chunk_by(|a, b| match unit {
        Unit::Character => false,
        Unit::Word => a.is_alphanumeric() && b.is_alphanumeric(),
        Unit::Line => *a != '\n',
    });
    let mut pieces: Vec<String> = pieces
        .map(String::from_iter)
        .chain([String::new()])
        .collect();
    let place = place.index(pieces.len());
    match change {
        Change::Replace(token) => (*token).clone_into(&mut pieces[place]),
        Change::Insert(token) => pieces[place].insert_str(0, token),
        Change::Repeat(times) => pieces[place] = pieces[place].repeat(*times),
        Change::CopyFrom(other) => {
            let copy = other.get(&pieces).clone();
            pieces[place] = copy;
        }
        Change::CutOff => pieces.truncate(place),
    }
    pieces.concat()
}

/// Replaces, doubles or drops the value at the end of a path.
fn damage(value: &mut Value, path: &[Index], change: &Change) {
    let child = match (path.first(), &mut *value) {
        (Some(step), Value::Array(items)) if !items.is_empty() => Some(step.get_mut(items)),
        (Some(step), Value::Object(fields)) if !fields.is_empty() => {
            let place = step.index(fields.len());
            fields.values_mut().nth(place)
        }
        _ => None,
    };
    if let Some(child) = child {
        return damage(child, &path[1..], change);
    }
    match (value, change) {
        (Value::String(text), _) => {
            *text = path.iter().fold(text.clone(), |text, &place| {
                edited(&text, &(Unit::Word, place, change.clone()))
            });
        }
        (Value::Array(items), Change::Repeat(times)) => {
            *items = vec![items.clone(); *times].concat();
        }
        (Value::Array(items), Change::CopyFrom(length)) => {
            items.truncate(length.index(items.len() + 1));
        }
        (value, Change::Replace(token) | Change::Insert(token)) => {
            *value = serde_json::from_str(token).unwrap_or_else(|_| json!(token));
        }
        (value, Change::Repeat(number)) => *value = json!(number),
        (value, _) => *value = Value::Null,
    }
}

/// Stores a puzzle, damages it, and prints and draws whatever loads.
macro_rules! load_damaged {
    ($type:ty, $puzzle:expr, $damages:expr, $draw:expr) => {{
        let mut stored = serde_json::to_value::<$type>($puzzle).unwrap();
        for (path, change) in $damages {
            damage(&mut stored, path, change);
        }
        if let Ok(loaded) = serde_json::from_value::<$type>(stored) {
            prop_assert!(!loaded.to_string().is_empty() && !$draw(&loaded).to_string().is_empty());
            let again = serde_json::from_value::<$type>(serde_json::to_value(&loaded).unwrap());
            prop_assert_eq!(again.ok(), Some(loaded));
        }
    }};
}

fn first<P>(all: Vec<Result<P, puzzle_io::ParseError>>) -> P {
    all.into_iter().flatten().next().unwrap()
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn what_is_read_prints_as_a_text_of_the_same_puzzle(sample in select(samples()), edits in edits()) {
        let text = edits.iter().fold(sample.text, |text, edit| edited(&text, edit));
        let all = sample.game.read(&text);
        prop_assert!(!all.is_empty(), "{:?}", text);
        for printed in all.into_iter().flatten() {
            prop_assert_eq!(sample.game.read(&printed), [Ok(printed)], "{:?}", text);
        }
    }

    #[test]
    fn what_serde_loads_is_a_whole_puzzle(
        sample in select(samples()),
        paths in prop::collection::vec(prop::collection::vec(any::<Index>(), 1..7), 4),
        edits in edits(),
        as_pixels: bool,
    ) {
        let (text, damages) = (&sample.text, paths.iter().zip(edits.iter().map(|edit| &edit.2)));
        match sample.game {
            Game::Kami => load_damaged!(kami::Puzzle, first(kami::text::read_all(text)), damages, kami::draw::board),
            Game::Flood => load_damaged!(color_flood::Puzzle, first(color_flood::text::read_all(text)), damages, color_flood::draw::board),
            Game::Akari => load_damaged!(akari::Position, first(akari::text::read_positions(text)), damages, |position: &akari::Position| akari::draw::board(position.puzzle())),
            Game::Amado => load_damaged!(amado::Puzzle, first(amado::text::read_all(text)), damages, amado::draw::board),
            Game::Tangram => {
                let mut puzzle = first(tangram::text::read_all(text));
                if as_pixels {
                    let mask = tangram::geometry::Mask::from_fn(40, 24, |_, _| true);
                    puzzle = tangram::Puzzle::new(tangram::Silhouette::from_mask(mask).unwrap(), puzzle.mode()).unwrap();
                }
                load_damaged!(tangram::Puzzle, puzzle, damages, tangram::draw::board);
            }
        }
    }
}
