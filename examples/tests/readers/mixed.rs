//! Any puzzles, in any formats, with anything between them, read back as themselves or give a message.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::fuzz_text::config;
use crate::samples::Game;

/// A puzzle in some format, and in the clean one.
type Written = (String, String);

const TITLES: &[&str] = &[
    "Puzzle 7",
    "Monday",
    "Screenshot",
    "The next one, which is harder",
    "Level 12 (easy)",
    "7x7: hard",
    "From https://example.com/p?id=3",
    "Rätsel für Montag",
    "星期一的第一个谜题之二",
    "My puzzles\n==========",
    "# from the paper",
    "# Start with the corners",
];
/// Lines that could be taken for cells, or that part nothing.
const TRAPS: &[&str] = &[
    "",
    "",
    " ",
    "12",
    "3 5",
    "2",
    "#2",
    "# 3",
    "box",
    "bob",
    "test",
    "Solution",
    "-----",
    "***",
    "2024-05-06",
    "[1]",
    "a)",
    "Go",
    "no. 1",
    "# b",
    "1.",
    "no flips",
    "Start",
];

fn rows(
    symbols: &'static str,
    sides: std::ops::Range<usize>,
) -> impl Strategy<Value = Vec<String>> {
    let symbols: Vec<char> = symbols.chars().collect();
    (sides.clone(), sides).prop_flat_map(move |(rows, columns)| {
        let row = vec(select(symbols.clone()), columns);
        vec(row.prop_map(String::from_iter), rows)
    })
}

/// The rows, with `between` their cells.
fn joined(rows: &[String], between: &str) -> String {
    let line = |row: &String| {
        row.chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(between)
    };
    rows.iter().map(|row| line(row) + "\n").collect()
}

/// One of `forms`, of which the first is the clean one.
fn any_of(forms: Vec<String>) -> impl Strategy<Value = Written> {
    let clean = Just(forms[0].clone());
    (select(forms), clean)
}

fn akari(least: usize) -> impl Strategy<Value = Written> {
    rows("______W012", least..7).prop_flat_map(|mut rows| {
        rows[0].replace_range(..1, "_");
        let (height, width, cells) = (rows.len(), rows[0].len(), joined(&rows, ""));
        let position = format!("# Start\n{height} {width}\n{cells}")
            .parse()
            .unwrap();
        let written = akari::text::Format::ALL
            .iter()
            .map(|&format| akari::text::write(&position, format));
        let mut forms: Vec<String> = written.collect();
        let janko = joined(&rows, " ").replace('_', "-").replace('W', "x");
        let kanpen = joined(&rows, " ")
            .replace('_', ".")
            .replace('W', "5")
            .replace('\n', " \n");
        let frame = "+-".repeat(width) + "+\n";
        let copied = joined(&rows, "|").replace('_', " ").replace('W', "#");
        let copied: String = copied
            .lines()
            .flat_map(|row| ["|", row, "|\n", &frame])
            .collect();
        forms.extend([
            format!(
                "[begin]\nrows {height}\ncols {width}\n[problem]\n{janko}[solution]\n{janko}[end]\n"
            ),
            format!("{height}\n{width}\n{kanpen}"),
            format!("{frame}{copied}"),
            joined(&rows, ","),
            format!("{}\n", json!({"grid": rows})),
        ]);
        any_of(forms)
    })
}

fn flood(least: usize) -> impl Strategy<Value = Written> {
    (rows("1234", least.max(2)..7), 1..30).prop_flat_map(|(rows, moves)| {
        let (height, width, cells) = (rows.len(), rows[0].len(), rows.concat());
        let (plain, spaced) = (joined(&rows, ""), joined(&rows, " "));
        let id = (format!("{width}x{height}c5m0"), format!("{cells},{moves}"));
        prop_oneof![
            any_of(vec![
                format!("start 0 0\n{plain}"),
                plain.clone(),
                spaced.clone(),
                joined(&rows, ","),
                format!("{height} {width}\n0 0\n{spaced}"),
                format!("{}\n", json!(rows)),
            ]),
            any_of(vec![
                format!("moves {moves}\n{plain}"),
                format!("{}:{}\n", id.0, id.1),
                format!("<https://example.org/flood.html#{}:{}>\n", id.0, id.1),
                puzzle_io::reader::tatham::write_save("Flood", &id.0, &id.1, &[]),
                format!("{height} {width} 4\n{}{moves}\n", joined(&[cells], " ")),
                format!(
                    "{}\n",
                    json!({"grid": rows, "start": [0, 0], "move_limit": moves})
                ),
            ]),
        ]
    })
}

fn kami(_: usize) -> impl Strategy<Value = Written> {
    let rows = vec("[01a.]{9}0", 29);
    let grid = (rows, select(&["", "moves 4\n"][..])).prop_flat_map(|(rows, moves)| {
        any_of(
            [" ", "", ","]
                .map(|between| moves.to_owned() + &joined(&rows, between))
                .into(),
        )
    });
    let graph = vec(0..3, 2..6).prop_flat_map(|colors| {
        let graph = json!({"colors": colors, "edges": [[0, 1]]});
        any_of(vec![
            format!("{graph}\n"),
            format!("{graph:#}\n"),
            format!("[{graph}]\n"),
        ])
    });
    prop_oneof![grid, graph]
}

fn tangram(least: usize) -> impl Strategy<Value = Written> {
    let board = (least..5, select(&["", "flips no\n"][..])).prop_flat_map(|(height, rule)| {
        let (rows, clean) = (vec!["#####".to_owned(); height], "#####\n".repeat(height));
        any_of(vec![
            format!("{rule}{clean}"),
            format!("{rule}{}", joined(&rows, ",").replace('#', "1")),
            format!("{rule}{}", clean.replace('#', "x")),
            format!("{}\n", json!({"puzzle": format!("{rule}{clean}")})),
        ])
    });
    let outline = (3..9).prop_flat_map(|side| {
        any_of(vec![
            format!("mode any\noutline 0,0 {side},0 0,4\n"),
            format!("mode: any\n\nOutline (0, 0) ({side}, 0) (0, 4)\n"),
        ])
    });
    prop_oneof![board, outline]
}

fn amado(least: usize) -> impl Strategy<Value = Written> {
    rows("ryb", least..5).prop_flat_map(|start| {
        let goal: Vec<String> = start.iter().map(|row| row.replace('r', "y")).collect();
        let level = |between| {
            let [start, goal] = [&start, &goal].map(|rows| joined(rows, between));
            format!("cursor 0 0\nstart\n{start}goal\n{goal}")
        };
        any_of(vec![
            level(""),
            level(" "),
            level(";"),
            format!("{}\n", json!({"level": level("")})),
        ])
    })
}

/// The text of `parts`, each under its lines, and the puzzles that it stands for.
fn assemble(game: Game, parts: &[(Vec<&str>, Written)]) -> (String, Vec<Result<String, String>>) {
    let text = parts
        .iter()
        .flat_map(|(above, (text, _))| [above.join("\n"), "\n".to_owned(), text.clone()]);
    let clean = parts.iter().flat_map(|(_, (_, clean))| game.read(clean));
    (text.collect(), clean.collect())
}

macro_rules! mixed_texts {
    ($($module:ident: $game:ident from $strategy:ident),*) => {$(
        mod $module {
            use super::*;

            proptest! {
                #![proptest_config(config(400))]

                #[test]
                fn nothing_is_misread_in_silence(parts in vec((vec(select(TITLES), 0..3), vec(select(TRAPS), 0..2), $strategy(1)), 1..5)) {
                    // A trap that touches a grid can be one of its rows, so a blank line follows it.
                    let above = |(titles, traps, written): (Vec<_>, Vec<_>, _)| {
                        let set_apart = traps.into_iter().flat_map(|trap| ["", trap, ""]);
                        (set_apart.chain(titles).collect(), written)
                    };
                    let parts: Vec<_> = parts.into_iter().map(above).collect();
                    let (text, clean) = assemble(Game::$game, &parts);
                    let read = Game::$game.read(&text);
                    prop_assert!(read == clean || !Game::$game.messages(&text).is_empty(), "{text}\nas {read:?}");
                }

                #[test]
                fn titled_puzzles_need_no_message(parts in vec((select(TITLES), $strategy(3)), 1..5)) {
                    let parts: Vec<_> = parts.into_iter().map(|(title, written)| (vec!["", title], written)).collect();
                    let (text, clean) = assemble(Game::$game, &parts);
                    prop_assert!(clean.iter().all(Result::is_ok));
                    prop_assert_eq!(Game::$game.read(&text), clean, "{}", text);
                }
            }
        }
    )*};
}

mixed_texts!(of_akari: Akari from akari, of_flood: Flood from flood, of_kami: Kami from kami, of_tangram: Tangram from tangram, of_amado: Amado from amado);
