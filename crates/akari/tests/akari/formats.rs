use akari::text::{self, Format};
use akari::{Position, Puzzle};
use proptest::prelude::*;

use crate::support::{config, positions};

const BOARD: &str = "_____\n__2W_\n11___";
const SPELLINGS: &[&str] = &[
    "# Start\n3 5\n_____\n__2W_\n11___\n# End\n",
    "notes\r\n#Start of puzzle\r\n\r\n3 5\r\n_____\r\n# remark\r\n__2X_\r\n11___",
    "5x3b20s2d0:g2Ba11c",
    "see (http://pzv.jp/p.html?lightup_edit/5/3/m2.g1b)",
    "pzprv3.1\nlightup\n3\n5\n. . # . . \n# . 2 - + \n1 1 . . . \nhistory:{\n}",
    "pzprv3/lightup/3/5/. . . . . /. . 2 - . /1 1 . . . /",
    "3\n5\n. . + . . \n. . 2 5 . \n1 1 . . . \n",
    "3 5\n- - o - -\n- - 2 x -\n1 1 - - -",
    "5\n3\n3 2 2\n4 2 5\n1 3 1\n2 3 1",
    "My first puzzle\n.....\n..2#.\n11...",
    "-,-,-,-,-\n-,-,2,5,-\n1,1,-,-,-",
];

#[test]
fn every_spelling_is_the_same_board() {
    for text in SPELLINGS {
        assert_eq!(
            text.parse::<Puzzle>()
                .map(|p| p.to_string().trim_end().to_owned()),
            Ok(BOARD.to_owned()),
            "{text}"
        );
    }
}

#[test]
fn links_and_ids_are_written_as_their_programs_write_them() {
    let position: Position = BOARD.parse().unwrap();
    assert_eq!(
        text::write(&position, Format::Link),
        "https://puzz.link/p?akari/5/3/m2.g1bg\n"
    );
    assert_eq!(text::write(&position, Format::Tatham), "5x3:g2Ba11c\n");
    assert!(text::write(&"_W".parse().unwrap(), Format::Link).ends_with("/2/1/g./\n"));
}

#[test]
fn a_link_needs_no_address_if_it_is_whole() {
    assert_eq!("akari/5/3/m2.g1bg".parse(), BOARD.parse::<Position>());
    assert!("akari/12/25/daily".parse::<Position>().is_err());
}

#[test]
fn a_save_file_keeps_only_the_moves_that_were_not_undone() {
    let played = text::write(&"b_+".parse().unwrap(), Format::TathamSave);
    let undone: Position = played
        .replace("STATEPOS:1:3", "STATEPOS:1:2")
        .parse()
        .unwrap();
    assert_eq!(undone.to_string(), "b__\n");
}

#[test]
fn errors_name_their_place_and_spare_the_next_puzzle() {
    let (block, janko) = ("\n# Start\n1 1\n_", "\n1 1\n-");
    for (bad, good, expected) in [
        (
            "# Start\n2 3\n___\n__",
            block,
            "line 4, column 3: this row has 2 cells",
        ),
        (
            "# Start\n2 3\n_?_\n___",
            block,
            "line 3, column 2: `?` is not a cell",
        ),
        (
            "# Start\n3 3\n___\n___",
            block,
            "line 2, column 1: the size says 3 rows",
        ),
        (
            "# Start\n1 3\n___\n___",
            block,
            "line 4, column 1: the size says 1 row,",
        ),
        (
            "# Start\n1 9999\n_",
            block,
            "line 2, column 3: a board cannot have",
        ),
        (
            "2 3\n- - -\n- - - -",
            janko,
            "line 3, column 7: this row has 4 cells",
        ),
        ("3x1:b", "\n1x1:a", "line 1, column 6: the ID ends after 2"),
        (
            "3x1:bBB",
            "\n1x1:a",
            "line 1, column 7: the ID has more than",
        ),
        (
            "7x7#123",
            "\n1x1:a",
            "line 1, column 4: this is a random seed",
        ),
        (
            "http://a/p?akari/2/1/gf",
            "\n1x1:a",
            "line 1, column 23: `f` has no meaning",
        ),
        (
            "http://a/p?nurikabe/2/1/h",
            "\n1x1:a",
            "line 1, column 12: this is a link to `nurikabe`",
        ),
        (
            "pzprv3/lightup/1/2/. x",
            "\npzprv3/lightup/1/1/.",
            "line 1, column 22: `x` is not",
        ),
        (
            "___\nqrs\n___",
            "\n\n__",
            "line 2, column 1: `q` is not a cell",
        ),
        ("...\n#?.", "\n\n__", "line 2, column 2: `?` is not a cell"),
        (
            "W  1 \n  2W ",
            "\nNext\n__",
            "line 1, column 5: this column is all spaces",
        ),
        ("___\n_7_", "\n\n__", "line 2, column 2: `7` is not a cell"),
    ] {
        let read = text::read_all(&format!("{bad}{good}"));
        let message = read[0].as_ref().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
        assert!(read.len() == 2 && read[1].is_ok(), "{bad}");
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn every_format_round_trips(position in prop_oneof![positions(3, 3), positions(6, 40)]) {
        for &format in Format::ALL {
            let written = text::write(&position, format);
            let twice = text::read_positions(&format!("{written}\n# a title\n{written}"));
            prop_assert_eq!(twice.len(), 2, "{}", written);
            for read in twice.into_iter().chain([written.parse()]) {
                let read = read.unwrap();
                prop_assert_eq!(read.puzzle(), position.puzzle(), "{}", written);
                match format {
                    Format::Tatham | Format::Link => {}
                    Format::Janko => prop_assert!(read.bulbs().eq(position.bulbs())),
                    _ => prop_assert!(read.marks().eq(position.marks())),
                }
            }
        }
    }

    #[test]
    fn a_damaged_text_is_read_or_refused(
        text in prop::sample::select(SPELLINGS),
        place: prop::sample::Index,
        cut in 0..4usize,
        insert in "[ \n/:#?0-9xé_.]{0,3}",
    ) {
        let (before, after) = text.split_at(place.index(text.len()));
        let damaged = format!("{before}{insert}{}", after.get(cut..).unwrap_or(""));
        prop_assert!(!text::read_all(&damaged).is_empty());
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_validates_what_it_reads() {
    let position: Position = "b_2+".parse().unwrap();
    let json = serde_json::to_string(&position).unwrap();
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), position);
    for (good, bad) in [
        (r#""clue":2"#, r#""clue":5"#),
        (r#""rows":1"#, r#""rows":2"#),
        (r#""column":3"#, r#""column":2"#),
    ] {
        assert!(serde_json::from_str::<Position>(&json.replace(good, bad)).is_err());
    }
}
