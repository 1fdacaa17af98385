//! The text formats, the rules' errors, and the drawings.

use kami::text::read_all;
use kami::{Generator, Move, MoveError, Position, Puzzle, Rgb};
use proptest::prelude::*;

const GRAPH: &str = r#"{"colors": [0, 1], "edges": [[0, 1]]}"#;

fn board() -> Puzzle {
    let puzzle = Generator::new().blanks(true).generate().unwrap();
    puzzle.with_palette((4..8).map(Rgb::palette))
}

fn error(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().to_string()
}

#[test]
fn both_formats_round_trip() {
    let graph = Puzzle::new([7, 300, 7], [[2, 1], [0, 1]])
        .unwrap()
        .with_move_limit(1);
    for puzzle in [board(), graph] {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}

#[test]
fn a_grid_is_read_however_it_was_saved() {
    let text = board().to_string();
    let (heading, rows) = text.split_at(text.len() - 29 * 20);
    for saved in [
        format!("\u{FEFF}{}", text.replace('\n', " \r\n\r\n")),
        format!("Level 54, from my phone\n\n{}", text.trim_end()),
        format!("# a remark\n{heading}# another\n{}", rows.replace(' ', "")),
        text.replace(' ', ";").to_uppercase(),
        text.replace(' ', "\t").replace('.', "-"),
    ] {
        assert_eq!(saved.parse(), Ok(board()), "{saved}");
    }
    assert_eq!(
        read_all(&[&text, &text, rows].concat())
            .into_iter()
            .flatten()
            .count(),
        3
    );
}

#[test]
fn a_faulty_grid_is_blamed_where_it_is_wrong() {
    let rows = |count| "0 0 0 0 0 1 1 1 1 1\n".repeat(count);
    for (text, message) in [
        (
            rows(28),
            "line 1: the grid that starts here has 28 rows, not 29",
        ),
        (
            rows(30),
            "line 1: the grid that starts here has 30 rows, not 29",
        ),
        (
            rows(3) + "0 0 1\n" + &rows(25),
            "line 4, column 6: this row has 3 cells",
        ),
        (
            rows(28) + "0 0 ? 0 0 1 1 1 1 1",
            "line 29, column 5: `?` is not a cell",
        ),
        (
            "moves six\n".to_owned() + &rows(29),
            "line 1: `moves` takes one whole number",
        ),
        (
            "palette red\n".to_owned() + &rows(29),
            "line 1: `red` is not a color",
        ),
        (rows(29) + "moves 3", "line 30: no grid follows this line"),
        (
            "..........\n".repeat(29),
            "line 1: the puzzle has no regions",
        ),
        ("Dear Sir or Madam".to_owned(), "there is no puzzle here"),
    ] {
        assert!(error(&text).starts_with(message), "{}", error(&text));
    }
}

#[test]
fn graphs_come_in_lines_or_arrays() {
    let pretty =
        "{\n \"colours\": [0, 1],\n \"name\": {\"a\": 1},\n \"edges\": [[1, 0], [0, 1], [1, 1]]\n}";
    for text in [
        format!("My levels\n{GRAPH}\n\n# next\n{pretty}"),
        format!("[{GRAPH},{pretty}]"),
        format!("[\n  {pretty},\n  {GRAPH}\n]\n"),
    ] {
        assert_eq!(read_all(&text), [GRAPH.parse(), GRAPH.parse()], "{text}");
    }
}

#[test]
fn a_faulty_graph_is_named_and_the_next_is_still_read() {
    for (text, message) in [
        (
            r#"{"colors": [0], "edges": [[0, 5]]}"#,
            "line 2: edge [0, 5] names a region that does not exist",
        ),
        (
            r#"{"colors": [], "edges": []}"#,
            "line 2: the puzzle has no regions",
        ),
        (
            r#"{"colors": [0]}"#,
            "line 2, column 15: missing field `edges`",
        ),
        (
            r#"{"colors": [-1], "edges": []}"#,
            "line 2, column 14: invalid value: integer `-1`, expected a whole",
        ),
        (
            r#"{"colors": [0; 1]}"#,
            "line 2, column 14: this is not valid JSON",
        ),
    ] {
        let puzzles = read_all(&format!("{GRAPH}\n{text}\n{GRAPH}"));
        let error = puzzles[1].as_ref().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_eq!(
            puzzles.iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false, true]
        );
    }
    assert!(error(&GRAPH[..20]).ends_with("the JSON is cut short"));
    assert!(error(&format!("[{GRAPH}")).ends_with("cut short"));
}

proptest! {
    #[test]
    fn damaged_text_gives_a_puzzle_or_an_error(cut in 0..700_usize, junk in "[ -~é\n]{0,6}", is_grid: bool) {
        let mut text = if is_grid { "0 1 2 . 0 1 2 . a B\n".repeat(29) } else { format!("[{GRAPH},\n{GRAPH}]") };
        text.insert_str(cut % text.len(), &junk);
        let puzzles = read_all(&text);
        prop_assert!(!puzzles.is_empty());
        for puzzle in puzzles.into_iter().flatten() {
            prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
        }
    }
}

#[test]
fn the_rules_refuse_what_is_not_a_move() {
    let puzzle: Puzzle = GRAPH.parse().unwrap();
    let check = |region, color| {
        puzzle
            .check(&[Move { region, color }])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(check(2, 0), "there is no region 2");
    assert_eq!(check(0, 2), "there is no color 2");
    assert_eq!(check(0, 0), "region 0 already has color 0");
    assert_eq!(puzzle.check(&[]), Err(MoveError::Unfinished { colors: 2 }));
}

#[test]
fn the_place_to_tap_is_in_its_region_and_each_step_is_drawn() {
    let puzzle = board();
    for region in 0..puzzle.colors().len() {
        assert_eq!(
            puzzle.region_at(kami::draw::tap_cell(&puzzle, region).unwrap()),
            Some(region)
        );
    }
    let moves = kami::solve(&puzzle).into_solution().unwrap();
    let graph = Puzzle::new(puzzle.colors().to_vec(), puzzle.edges()).unwrap();
    for puzzle in [puzzle, graph] {
        let sheet = kami::draw::steps(&puzzle, &moves, "a <title>")
            .unwrap()
            .to_string();
        assert_eq!(sheet.matches(">paint ").count(), moves.len());
        assert!(sheet.contains("a &lt;title&gt;") && !sheet.contains("NaN"));
    }
}

#[test]
fn undoing_every_move_restores_the_start() {
    let mut position = Position::new(&board());
    for step in kami::solve(&board()).into_solution().unwrap() {
        position.apply(step).unwrap();
    }
    while position.undo().is_some() {}
    assert_eq!(position, Position::new(&board()));
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips_and_validates() {
    let json = serde_json::to_string(&board()).unwrap();
    assert_eq!(serde_json::from_str::<Puzzle>(&json).unwrap(), board());
    assert!(serde_json::from_str::<Puzzle>(r#"{"colors": [0], "edges": [[0, 1]]}"#).is_err());
    let outcome = kami::solve(&board());
    let json = serde_json::to_string(&outcome).unwrap();
    assert_eq!(
        serde_json::from_str::<kami::Outcome<Vec<Move>>>(&json).unwrap(),
        outcome
    );
}
