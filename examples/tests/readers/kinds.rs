//! The kinds of file that people have: other programs' forms, titles, numbering, and mixed formats.

use puzzle_io::reader::tatham::write_save;

use crate::samples::Game::{self, Akari, Amado, Flood, Kami, Tangram};

const LAMPS: &str = "_1__\n___W\n2___\n";
const COLORS: &str = "2131\n3312\n1223\n";
const LETTERS: &str = "G R B R\nB B R G\nR G G B\n";
const BOARD: &str = "####.\n###..\n###..\n";
const LEVEL: &str = "cursor 0 1\nstart\nryb\nbry\nyyb\ngoal\nbbb\nrry\nyrb\n";

fn paper() -> String {
    "0 0 1 1 . 2 2 1 0 0\n".repeat(29)
}

/// Each text gives the puzzles of the clean one, and these are its only messages.
#[track_caller]
fn assert_read(cases: &[(Game, &str, &str)], warning: Option<&str>) {
    let misses = cases.iter().filter_map(|&(game, text, clean)| {
        let (read, messages) = (game.read(text), game.messages(text));
        let is_told = warning.map_or(messages.is_empty(), |warning| {
            messages.iter().any(|message| message.contains(warning))
        });
        let is_right = read == game.read(clean) && read.iter().all(Result::is_ok);
        (!is_right || !is_told).then(|| format!("{text:.200?} as {read:.200?} with {messages:?}"))
    });
    let misses: Vec<String> = misses.collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
#[rustfmt::skip]
fn other_programs_forms_are_read() {
    let (problem, solution) = ("- 1 - -\n- - - x\n2 - - -\n", "o 1 - o\n- - o x\n2 o - -\n");
    let flood = format!("moves 9\n{COLORS}");
    assert_read(&[
        (Akari, &format!("[begin]\npuzzle akari\nrows 3\ncols 4\n[problem]\n{problem}[solution]\n{solution}[moves]\naa,1;\n[end]"), LAMPS),
        (Akari, "begin\npuzzle lightup\nsize 2\nproblem\n- 1\nx -\nsolution\no 1\nx -\nend", "_1\nW_"),
        (Akari, "https://puzz.link/p?type=editor&pzprv3/lightup/1/3/%23%201%20%2B%20//", "_1_"),
        (Akari, "See [this one](https://puzz.link/p?akari/4/3/gbi.cg), please.", LAMPS),
        (Akari, "Try https://puzz.link/p?akari/4/3/gbi.cg. Thanks!", LAMPS),
        (Akari, "(https://example.org/js/lightup.html#4x3:a1eB2c).", LAMPS),
        (Akari, "The ID is `4x3:a1eB2c`.", LAMPS),
        (Akari, "+-+-+-+\n| | | |\n+-+-+-+\n|L|1|x|\n+-+-+-+\n|.|#| |\n+-+-+-+\n", "___\n_1_\n_W_"),
        (Akari, "3\n4\n+ 1 * . \n. . . 5 \n2 . . . \n", LAMPS),
        (Akari, "pzprv3\nlightup\n1\n3\n. 1 . \nhttp://pzv.jp/p.html?lightup/3/1/gb", "_1_"),
        (Akari, "pzprv3.1\nlightup\n1\n3\n. 1 . \n+ . + \nhistory:{\n \"type\":\"pzpr\"\n}", "_1_"),
        (Flood, &write_save("Flood", "4x3c4m2", "213133121223,9", &[]), &flood),
        (Flood, "Play <https://example.org/js/flood.html#4x3:213133121223%2C9> now", &flood),
        (Flood, "green red blue red\nblue blue red green\nred green green blue", "green,red,blue,red\nblue,blue,red,green\nred,green,green,blue"),
        (Amado, "cursor 0 0\nstart\nred Yellow\n. blue\ngoal\nred,red\n.,blue", "cursor 0 0\nstart\nry\n.b\ngoal\nrr\n.b"),
        (Kami, &"red red blue blue . red red blue red red\n".repeat(29), &format!("palette #d62828 #1f5fd6\n{}", "0011.00100\n".repeat(29))),
    ], None);
    let played = write_save("Flood", "4x3c4m2", "213133121223,9", &["M3".to_owned()]);
    assert_read(&[(Flood, &played, "moves 8\n3131\n3312\n1223")], Some("after move 1"));
    for (game, seed) in [(Akari, "https://example.org/lightup.html#7x7b20s4d0%23512"), (Flood, "https://example.org/flood.html#9x9c6m5%23512")] {
        assert!(game.fault(seed).contains("random seed"));
    }
}

#[test]
#[rustfmt::skip]
fn rows_may_be_json() {
    assert_read(&[
        (Flood, "[[2, 1, 3, 1], [3, 3, 1, 2], [1, 2, 2, 3]]", COLORS),
        (Flood, "[\n  \"2131\",\n  \"3312\",\n  \"1223\"\n]", COLORS),
        (Flood, r##"{"grid": ["21", "12"], "start": [1, 0], "move_limit": 4, "palette": {"1": "#aa0000"}}"##, "start 1 0\nmoves 4\npalette 1=#aa0000\n21\n12"),
        (Akari, r#"["_1__", "___W", "2___"]"#, LAMPS),
        (Tangram, "[[1,1,1,1,0],[1,1,1,0,0],[1,1,1,0,0]]", BOARD),
        (Kami, &serde_json::json!(paper().lines().collect::<Vec<_>>()).to_string(), &paper()),
        (Amado, &serde_json::json!({"level": LEVEL}).to_string(), LEVEL),
    ], None);
}

#[test]
fn a_title_is_only_a_title() {
    let paper = paper();
    for (game, clean) in [
        (Akari, LAMPS),
        (Flood, COLORS),
        (Flood, LETTERS),
        (Tangram, BOARD),
        (Amado, LEVEL),
        (Kami, &paper),
    ] {
        for title in [
            "4x3: tricky",
            "From https://example.com/page?n=12",
            "# Start at the edge",
            "Photograph",
            "Today\n=====",
            "Number two",
        ] {
            let (one, two) = (format!("{title}\n{clean}"), format!("{clean}\n\n{clean}"));
            assert_read(&[(game, &one, clean)], None);
            if !title.starts_with('#') {
                assert_read(&[(game, &one.repeat(2), &two)], None);
            }
        }
        let legacy = [b"R\xE4tsel f\xFCr M\xE4rz\n", clean.as_bytes()].concat();
        assert_eq!(game.read(legacy), game.read(clean));
        let mut damaged = clean.trim_end().as_bytes().to_vec();
        *damaged.last_mut().unwrap() = 0xE4;
        assert!(game.read(damaged).iter().all(Result::is_err), "{game:?}");
    }
}

#[test]
#[rustfmt::skip]
fn formats_may_be_mixed_and_a_setting_is_for_one_puzzle() {
    let (paper, graph) = (paper(), "{\"colors\": [0, 1], \"edges\": [[0, 1]]}\n");
    for (game, first, second) in [
        (Akari, LAMPS, "https://puzz.link/p?akari/2/1/g./\n"),
        (Flood, &*format!("moves 5\n{COLORS}"), "2x2:1221,3\n"),
        (Kami, &format!("moves 3\n{paper}"), &paper),
        (Kami, &paper, graph),
        (Tangram, &format!("flips no\n{BOARD}"), "mode any\noutline 0,0 4,0 0,4\n"),
    ] {
        assert_eq!(game.read([first, second].concat()), [game.read(first), game.read(second)].concat());
        assert_eq!(game.read([second, first].concat()), [game.read(second), game.read(first)].concat());
    }
}

#[test]
#[rustfmt::skip]
fn numbered_rows_and_columns_are_skipped_or_told() {
    let numbered = paper().lines().zip(1..).map(|(row, number)| format!("{number} {row}")).collect::<Vec<_>>().join("\n");
    assert_read(&[
        (Flood, &format!("0,1,2,3\n{}", LETTERS.replace(' ', ",")), LETTERS),
        (Flood, "1 G R B R\n2 B B R G\n3 R G G B", LETTERS),
        (Flood, ",0,1,2,3\n0,2,1,3,1\n1,3,3,1,2\n2,1,2,2,3", COLORS),
        (Akari, "  A B C D\n1 _ 1 _ _\n2 _ _ _ W\n3 2 _ _ _", LAMPS),
        (Tangram, "1 ####.\n2 ###..\n3 ###..", BOARD),
        (Amado, "cursor 0 1\nstart\n0 ryb\n1 bry\n2 yyb\ngoal\n0 bbb\n1 rry\n2 yrb", LEVEL),
        (Kami, &numbered, &paper()),
        (Kami, &format!("0 1 2 3 4 5 6 7 8 9\n{}", paper()), &paper()),
    ], None);
    assert_read(&[
        (Akari, "1 2 3 4\n_ 1 _ _\n_ _ _ W", "# Start\n3 4\n1234\n_1__\n___W"),
        (Flood, "0,1,2,3\n2,1,3,1\n3,3,1,2", "4x3:012321313312"),
    ], Some("may number the columns"));
    assert_read(&[(Akari, "1 _ _\n2 _ W\n3 _ _", "1__\n2_W\n3__")], Some("may number the rows"));
}

#[test]
#[rustfmt::skip]
fn a_guess_is_kept_and_told() {
    let (golf, wide) = ("1234561234561234561\n".repeat(19), "12".repeat(32) + "\n");
    for (game, text, clean, warning) in [
        (Flood, &*golf, &*format!("start center\n{golf}"), "start in the center"),
        (Flood, &wide.repeat(3), &format!("Next\n{wide}").repeat(3), "not as the rows of one board"),
        (Flood, "21312\n33121\n\n12231\n11322", "21312\n33121\nNext\n12231\n11322", "may cut one board in two"),
        (Akari, "_1___\n___W_\n\n2____\n_____", "_1___\n___W_\nNext\n2____\n_____", "may cut one board in two"),
        (Tangram, "#####\n#####\n\n#####", "#####\n#####\nNext\n#####", "may cut one board in two"),
        (Akari, "_1__\n# the middle\n___W\n2___", LAMPS, "may part two boards"),
        (Akari, "https://puzz.link/p?akari/v:/4/3/gbi.cg", LAMPS, "other rules"),
        (Akari, "https://puzz.link/p?akari/4/3/gbi.c", LAMPS, "taken as white"),
        (Akari, "_1__\n_*_W\n2___", LAMPS, "`*` was taken as the player's bulb"),
        (Akari, "_1__\n_O_W\n2___", LAMPS, "`O` was taken as the player's bulb"),
        (Akari, &format!("12\n\n{LAMPS}"), &format!("# Start\n1 2\n12\n\n{LAMPS}"), "may be a title"),
        (Flood, "rgbr\ngrbg\nyyrggr", "rgbr\ngrbg", "may be a row"),
        (Flood, "Opyb\ngrbg\nbbrg", "grbg\nbbrg", "may be a row"),
        (Flood, "red blue green\nblue red red\nlightblue darkgreen red", "red blue green\nblue red red", "may be a row"),
        (Flood, "r g b\ng g r\n1 2 3", "rgb\nggr\n123", "may number"),
        (Flood, "3 r g\n2 g g\n1 b r", "3rg\n2gg\n1br", "may number"),
        (Flood, &format!("Move limit: 5\n{COLORS}"), COLORS, "must start with `moves`"),
        (Tangram, &format!("(No flips.)\n{BOARD}"), BOARD, "must start with `flips`"),
        (Akari, "#1 2x1:a1\n2x1:1a", "1_", "was skipped"),
        (Akari, "Mine\n####\n_1_W", "WWWW\n_1_W", "may underline the title"),
        (Akari, "Mine\n----\n-1--\n---W", "____\n_1__\n___W", "may underline the title"),
        (Tangram, &format!("without flips\n{BOARD}"), BOARD, "a setting must start with `flips`"),
        (Kami, &format!("7 moves\n{}", paper()), &paper(), "a setting must start with `moves`"),
    ] {
        assert_read(&[(game, text, clean)], Some(warning));
    }
}

#[test]
#[rustfmt::skip]
fn short_titles_and_comments_part_puzzles() {
    let (paper, outline) = (paper(), "outline 0,0 4,0 0,4\n");
    assert_read(&[
        (Tangram, &format!("house\n{BOARD}Q1\n{BOARD}# Puzzle 3\n{BOARD}"), &format!("{BOARD}\n{BOARD}\n{BOARD}")),
        (Tangram, &format!("{outline}# next\n{outline}"), &format!("{outline}\n{outline}")),
        (Kami, &format!("1.\n\n{paper}2.\n{paper}[3]\n{paper}"), &paper.repeat(3)),
        (Amado, &format!("1.\n{LEVEL}Q2\n{LEVEL}"), &LEVEL.repeat(2)),
        (Akari, &format!("EASY\n{LAMPS}{{draft}}\n{LAMPS}\"Cat\": easy\n{LAMPS}"), &format!("Next\n{LAMPS}").repeat(3)),
        (Akari, "# -, puzzle 1\n2 2\n- 1\n- -\n\n# -, puzzle 2\n2 2\n- -\n1 -", "_1\n__\n\n__\n1_"),
        (Akari, "[a](https://puzz.link/p?akari/2/1/g1)/[b](https://puzz.link/p?akari/2/1/6)", "2x1:a1 2x1:1a"),
    ], None);
    for text in ["Row 1: _1__\nRow 2: ___W\n", "https://example.com/?q=p%3Fakari%2F2%2F1%2Fg1\n"] {
        assert!(Akari.fault(format!("{text}\n{LAMPS}")).starts_with("line 1"));
    }
}
