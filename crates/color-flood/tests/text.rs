//! Every format, and the errors of each.

use color_flood::text::{Format, Reader, read_all};
use color_flood::{Cell, Puzzle, Start};
use proptest::prelude::*;

fn parse(text: &str) -> Puzzle {
    text.parse()
        .unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[test]
fn every_format_gives_the_same_board() {
    let cells = [1, 2, 3, 2, 3, 1, 3, 3, 2];
    for (text, start, limit) in [
        ("123231332", (0, 0), None),
        ("123\r\n231\r\n332", (0, 0), None),
        ("1 2 3\n2 3 1\n3 3 2\n", (0, 0), None),
        (
            "# a note\nstart 1 2\nmoves 5\n1,2,3\n2,3,1\n3,3,2\n",
            (1, 2),
            Some(5),
        ),
        ("3x3:123231332,6", (0, 0), Some(6)),
        ("3c4m2:123231332,6", (0, 0), Some(6)),
        ("3 3\n2 1\n1 2 3\n2 3 1\n3 3 2\n", (2, 1), None),
        ("# a note\n3 3 3\n1 2 3 2 3 1 3 3 2\n4\n", (0, 0), Some(4)),
        ("3 3 3\n1 2 3 2 3 1 3 3 2\n0\n", (0, 0), None),
    ] {
        let puzzle = parse(text);
        assert_eq!(
            (puzzle.colors(), puzzle.columns()),
            (&cells[..], 3),
            "{text:?}"
        );
        assert_eq!(
            (puzzle.start(), puzzle.move_limit()),
            (Cell::new(start.0, start.1), limit),
            "{text:?}"
        );
        assert_eq!(parse(&puzzle.to_string()), puzzle);
    }
}

#[test]
fn colors_keep_their_characters_and_names() {
    let letters = parse("RG\nBR");
    assert_eq!(letters.spell(letters.colors()), "RGBR");
    assert_eq!(letters.color_name(letters.colors()[1]), "green");
    assert_eq!(parse(&letters.to_string()), letters);
    let words = parse("2 3\n0 0\nsea sand sea\nmoss sea sand");
    assert_eq!(
        (words.rows(), words.color_name(words.colors()[3])),
        (2, "moss")
    );
}

#[test]
fn a_game_id_gives_the_width_first() {
    let puzzle = parse("3x2:012120,4");
    assert_eq!((puzzle.rows(), puzzle.columns()), (2, 3));
}

#[test]
fn only_a_bare_code_golf_grid_starts_in_the_center() {
    let grid = "1234561234561234561\n".repeat(19);
    let puzzles = read_all(&format!("{grid}\n{grid}"));
    assert_eq!(puzzles[1].as_ref().unwrap().start(), Cell::new(9, 9));
    assert_eq!(parse(&grid.replace('\n', "")).start(), Cell::new(0, 0));
    assert_eq!(
        parse(&format!("start top-left\n{grid}")).start(),
        Cell::new(0, 0)
    );
}

#[test]
fn lines_that_may_be_rows_or_boards_are_not_guessed() {
    let text = format!("{}\n", "12345".repeat(5)).repeat(3);
    assert!(
        read_all(&text)[0]
            .as_ref()
            .unwrap_err()
            .message()
            .contains("name the format")
    );
    assert_eq!(
        Reader::new().format(Format::Compact).read_all(&text).len(),
        3
    );
    assert_eq!(
        Reader::new().format(Format::Grid).read_all(&text)[0]
            .as_ref()
            .unwrap()
            .rows(),
        3
    );
}

#[test]
fn errors_name_their_line() {
    let compact = "12".repeat(32);
    for (text, line, cause) in [
        ("123\n231\n33", 3, "this row has 2 cells"),
        ("123\n2?1", 2, "`?` is not a cell"),
        ("{\"grid\": 1}\n{}", 1, "holds no puzzle"),
        (&format!("{compact}\n{compact}1"), 2, "must be square"),
        ("moves 3\nstart 2 0\n12\n21", 2, "outside the board"),
        ("2 3\n0 3\na b c\nb c a", 2, "outside the board"),
        ("2 3\n0 0\na b c\nb c", 4, "found 5 cells"),
        ("2 3 2\n1 2 1 2 3 1\n0", 2, "`3` is not a color"),
        ("3x2:01212,4", 1, "5 cells"),
        ("3x2:012120,many", 1, "expected a move limit"),
        ("12x12c6m5#1234", 1, "random seed"),
    ] {
        let error = read_all(text)
            .into_iter()
            .find_map(Result::err)
            .expect(text);
        assert_eq!(error.line(), Some(line), "{text:?}: {error}");
        assert!(error.message().contains(cause), "{text:?}: {error}");
    }
    let puzzles = Reader::new()
        .start(Start::At(Cell::new(2, 2)))
        .read_all("123231332\n\n1221");
    assert_eq!(
        (puzzles[0].is_ok(), puzzles[1].as_ref().unwrap_err().line()),
        (true, Some(3))
    );
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_a_puzzle_and_checks_it() {
    let puzzle = parse("start 1 0\nmoves 3\nRG\nBR");
    let json = serde_json::to_string(&puzzle).unwrap();
    assert_eq!(serde_json::from_str::<Puzzle>(&json).unwrap(), puzzle);
    assert!(serde_json::from_str::<Puzzle>(r#"{"rows": [[0, 1], [0]]}"#).is_err());
}

#[test]
fn a_written_row_that_looks_like_a_word_is_a_row() {
    for line in ["Rx00", "00Rx", "Red000000"] {
        let puzzle = parse(line);
        assert_eq!(parse(&puzzle.to_string()), puzzle, "{line}");
    }
    let read = color_flood::text::read("moves 9\nEasy\n0123\n1230").remove(0);
    assert!(
        read.unwrap().warnings[0]
            .message()
            .contains("a title or a row")
    );
}

proptest! {
    #[test]
    fn whatever_is_read_can_be_written_and_read_again(text in "(start |moves |[0-3]|[0-3] |[aR#:x,]|\n){0,30}") {
        for puzzle in read_all(&text).into_iter().flatten() {
            let again = parse(&puzzle.to_string());
            prop_assert_eq!(again.spell(again.colors()), puzzle.spell(puzzle.colors()));
        }
    }
}
