//! Texts in which a row or a cell could be lost or gained unnoticed, and their harmless neighbors.

use crate::samples::Game::{self, Akari, Amado, Flood, Tangram};

/// Each text gives no puzzle, and a message that names the line and the cause.
#[track_caller]
fn assert_refused(cases: &[(Game, &str, usize, &str)]) {
    let misses = cases.iter().filter_map(|&(game, text, line, cause)| {
        let read = game.read(text);
        let is_named = |fault: &str| {
            fault.split([',', ':']).next() == Some(&format!("line {line}")) && fault.contains(cause)
        };
        let is_refused =
            read.iter().all(Result::is_err) && read[0].as_ref().is_err_and(|fault| is_named(fault));
        (!is_refused).then(|| format!("{text:?} as {read:?}"))
    });
    let misses: Vec<String> = misses.collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
#[rustfmt::skip]
fn empty_fields_at_the_edges_are_not_lost() {
    let cause = "a field is empty";
    assert_refused(&[
        (Akari, ",,,,\n,,,,\n,,4,,\n,,,,\n,,,,\n", 1, cause),
        (Akari, ",,,\n,0,W,\n,W,0,\n,,,\n", 1, cause),
        (Akari, ",,,,\n,1,,,\n,,,,\n,,,2,\n,,,,\n", 1, cause),
        (Akari, ";;;\n;1;2;\n;W;0;\n;;;\n", 1, cause),
        (Akari, "W\t1\n\t\n", 2, cause),
        (Akari, "| | | |\n|-|-|-|\n| |1| |\n", 2, cause),
        (Amado, "cursor,0,1\nstart,,\n,r,y\n,b,b\ngoal,,\n,y,y\n,b,r\n", 3, cause),
        (Amado, "cursor,1,0\nstart,\n,\nr,y\nb,b\ngoal,\n,\ny,y\nb,r\n", 3, cause),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_row_is_not_taken_for_a_comment() {
    let cause = "may be a comment or a row";
    assert_refused(&[
        (Amado, "cursor 0 1\nstart\n#ry\nbby\ngoal\n#yy\nrbr\n", 3, cause),
        (Amado, "cursor 0 1\nstart\nb b y\n\n# r y\ngoal\nr b r\n\n# y y\n", 5, cause),
        (Amado, "cursor 0 1\nstart\n#ry\ngoal\n#yy\n", 2, "no rows follow"),
        (Flood, "#1201\n12012\n20120\n", 1, cause),
        (Flood, "1 2 0\n# 1 2\n2 0 1\n", 2, cause),
        (Flood, "12012\n\n20120\n\n01122\n\n#1201\n", 7, cause),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_row_with_a_label_is_not_taken_for_a_title() {
    let cause = "a row with a label";
    assert_refused(&[
        (Flood, "01201 # top\n12012\n20120\n01122\n", 1, cause),
        (Flood, "Board: 01201\n12012\n20120\n01122\n", 1, cause),
        (Flood, "Board:01251\n12012\n20120\n", 1, cause),
        (Flood, "0 1 2 # top\n1 2 0\n2 0 1\n", 1, cause),
        (Flood, "First: rgbyr\ngbrrg\nbrgyb\n", 1, cause),
        (Akari, "Puzzle: _____\n__2W_\n11___\n", 1, cause),
        (Akari, "_____\n__2W_\n11___ last line\n", 3, cause),
        (Akari, "#.... top\n..2#.\n11...\n", 1, cause),
        (Tangram, "Board: #####\n#####\n#####\n", 1, cause),
        (Tangram, "#####\n#####\n##### last\n", 3, cause),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_ruled_line_is_not_taken_for_a_row() {
    let cause = "may be a ruled line";
    assert_refused(&[
        (Akari, "My puzzle\n-----\n_____\n__2W_\n11___\n", 2, cause),
        (Akari, "|_|_|_|\n|-|-|-|\n|_|1|_|\n|_|_|_|\n", 2, cause),
        (Akari, "|-|1|-|\n|-|-|-|\n|-|-|W|\n", 2, cause),
        (Akari, "_____\n.....\n..2#.\n", 1, cause),
        (Akari, "..2#.\n11...\n*****\n", 3, cause),
        (Tangram, "|#|#|#|#|#|\n|-|-|-|-|-|\n|#|#|#|#|#|\n", 2, cause),
        (Tangram, "#####.\n------\n.#####\n", 2, cause),
    ]);
}

#[test]
#[rustfmt::skip]
fn spaces_for_white_cells_are_not_guessed() {
    let (row, cells) = ("a blank line or an empty row", "part the cells or be empty");
    assert_refused(&[
        (Akari, "W   W\n  1\n\n 2\nW   W\n", 3, row),
        (Akari, "W   W\n  1  \n\n 2   \nW   W\n", 3, row),
        (Akari, "W   W\n\n  1\n\nW   W\n", 2, row),
        (Akari, "\nW   W\n  1\n 2\nW   W\n", 1, row),
        (Akari, "W 1 W\n     \n2 W 1\n     \nW 1 W\n", 1, cells),
        (Akari, "W 1 W\n\n2 W 1\n\nW 1 W\n", 1, cells),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_wrapped_link_is_not_another_board() {
    let cause = "the link ends early";
    assert_refused(&[
        (Akari, "https://puzz.link/p?akari/5/3/m2.\ng1bg", 1, cause),
        (Akari, "https://puzz.link/p?akari/5/3/\nm2.\ng1bg", 1, cause),
        (Akari, "https://puzz.link/p?akari/5/1\n0/m2.g1bg", 1, cause),
        (Akari, "> try (https://puzz.link/p?akari/5/3/m2.\n> g1bg) today", 1, cause),
        (Akari, "https://puzz.link/p?akari/5/3/m2. g1bg", 1, cause),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_only_looks_doubtful_is_read() {
    let (link, short) = ("https://puzz.link/p?akari/5/3/m2.", "_____\n__2W_\n_____");
    for (game, text, clean) in [
        (Akari, &*format!("{link}/\nthanks"), short),
        (Akari, &format!("{link}\nhave a go"), short),
        (Akari, &format!("{link}\n{link}"), &*format!("{short}\n\n{short}")),
        (Akari, &format!("{link}g1bg\nthanks"), "_____\n__2W_\n11___"),
        (Akari, &format!("My puzzle\n---------\n\n{short}"), short),
        (Akari, "-----\n--2W-\n-----", short),
        (Akari, "# Puzzle 12340\n_____\n__2W_\n_____", short),
        (Akari, "W  1\n 2\n  W\n1\n\n  1\nW\n 1", "W__1\n_2__\n__W_\n1___\n\n__1\nW__\n_1_"),
        (Flood, "Level 12\n# 01201\n12012\n20120", "12012\n20120"),
        (Amado, "cursor 0 0\nstart\n# bb\nry\ngoal\n# easy\nrb", "cursor 0 0\nstart\nry\ngoal\nrb"),
    ] {
        assert!(game.read(clean).iter().all(Result::is_ok), "{clean}");
        assert_eq!(game.read(text), game.read(clean), "{text}");
    }
}
