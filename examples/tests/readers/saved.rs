//! Files as people save them give the same puzzles as a clean file, or a message.

use crate::samples::Game::{Akari, Amado, Flood, Kami, Tangram};
use crate::samples::{Sample, samples};

fn variants(sample: &Sample) -> Vec<(String, Vec<u8>)> {
    let text = &sample.text;
    let each_line = |change: &dyn Fn(&str) -> String| {
        text.lines()
            .map(|line| change(line) + "\n")
            .collect::<String>()
    };
    let mut texts = vec![
        ("mark", format!("\u{FEFF}{text}")),
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("no final newline", text.trim_end().to_owned()),
        ("trailing spaces", text.replace('\n', "  \n")),
        ("trailing tab", text.replace('\n', "\t\n")),
        ("indented", each_line(&|line| format!("    {line}"))),
        ("blank lines around", format!("\n \n{text}\n\n\t\n")),
        ("double spacing", text.replace('\n', "\n\n")),
        ("fenced", format!("```text\n{text}```\n")),
        ("comment", format!("# from the paper\n{text}")),
    ];
    for title in [
        "My puzzle",
        "Level 3",
        "Challenge",
        "Rätsel für Montag, 2024-05-06",
        "星期一的第一个谜题之二",
    ] {
        texts.push((title, format!("{title}\n{text}")));
        texts.push((title, format!("{title}\n\n{text}")));
    }
    if sample.ignores_case {
        texts.extend([
            ("upper case", text.to_uppercase()),
            ("lower case", text.to_lowercase()),
        ]);
    }
    if sample.has_fields {
        let quoted = |line: &str| format!("\"{}\"", line.replace(' ', "\",\""));
        texts.extend([
            ("tabs", text.replace(' ', "\t")),
            ("commas", text.replace(' ', ",")),
            ("commas and spaces", text.replace(' ', ", ")),
            ("semicolons", format!("sep=;\n{}", text.replace(' ', ";"))),
            ("no-break spaces", text.replace(' ', "\u{A0}")),
            ("quotes", each_line(&quoted)),
            (
                "empty columns",
                each_line(&|line| format!(";{};;", line.replace(' ', ";"))),
            ),
        ]);
    }
    let mut files: Vec<_> = texts
        .into_iter()
        .map(|(name, text)| (name.to_owned(), text.into_bytes()))
        .collect();
    for mark in ["", "\u{FEFF}"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let units = mark.encode_utf16().chain(text.encode_utf16());
            files.push(("UTF-16".to_owned(), units.flat_map(bytes).collect()));
        }
    }
    files
}

#[test]
fn every_way_of_saving_gives_the_same_puzzles() {
    let mut misses = Vec::new();
    for sample in samples() {
        let clean = sample.game.read(&sample.text);
        assert!(clean.iter().all(Result::is_ok), "{sample:?}: {clean:?}");
        for (name, bytes) in variants(&sample) {
            let read = sample.game.read(bytes);
            if read != clean {
                misses.push(format!("{name}: {:.60?} as {read:?}", sample.text));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
#[rustfmt::skip]
fn other_spellings_give_the_same_puzzles() {
    let level = "cursor 0 0\nstart\nry\ngoal\nrb\n";
    let grid = "0000011111\n".repeat(29);
    for (game, text, clean) in [
        (Kami, &*format!("Moves=4\n{grid}"), &*format!("moves 4\n{grid}")),
        (Flood, "start: 1, 1\n\nmoves=3\n\n12\n21", "start 1 1\nmoves 3\n12\n21"),
        (Flood, "First\n123\n231\n\nSecond one\n12\n21", "123\n231\n\n12\n21"),
        (Flood, "Puzzle\n123123\n321321", "123123\n321321"),
        (Flood, "1,2,3,2,3,1,3,3,2", "123231332"),
        (Flood, "１，2\n2,１", "12\n21"),
        (Flood, "Test\n\n1231\n2311", "1231\n2311"),
        (Flood, "palette 1=#aa0000\nrg\ngr", "rg\ngr"),
        (Flood, "3x2:012120;4", "3x2:012120,4"),
        (Flood, "https://example.org/flood.html#3x2:012120,4", "3x2:012120,4"),
        (Tangram, "Fox\n#####\n#####", "#####\n#####"),
        (Tangram, "mode=any\nflip: no\noutline (0, 0), (4, 0), (0, 4)", "mode any\nflips no\noutline 0,0 4,0 0,4"),
        (Akari, "5X3:g2Ba11c", "5x3:g2Ba11c"),
        (Akari, "   \n 2 \n1  ", "___\n_2_\n1__"),
        (Akari, "  1\n\n 2 \n\n1  ", "__1\n_2_\n1__"),
        (Amado, &format!("Cursor games\n{level}The next\n{level}The end"), &level.repeat(2)),
    ] {
        assert!(game.read(clean).iter().all(Result::is_ok), "{clean}");
        assert_eq!(game.read(text), game.read(clean), "{text}");
    }
}

#[test]
#[rustfmt::skip]
fn what_could_be_read_two_ways_is_refused_by_name() {
    let square = format!("{}\n", "1234".repeat(16)).repeat(64);
    let mut misses = Vec::new();
    for (game, text, cause) in [
        (Kami, "\"colors\": [0], \"edges\": []}\n{\"colors\": [0], \"edges\": []}", "line 1"),
        (Flood, "1,,2\n2,1,", "line 1, column 3: a field is empty"),
        (Flood, ",0,1\n0,1,2\n1,2,1", "line 1, column 1: a field is empty"),
        (Flood, "123\n321\nend", "line 3: this may be a title"),
        (Flood, "NaN,2,3\n2,3,1\n3,1,2", "line 1, column 1: `NaN` is not a cell"),
        (Flood, "#DIV/0!,2,3\n2,3,1\n3,1,2", "line 1, column 1: `#DIV/0!` is not a cell"),
        (Flood, "about 1 2 3\n2 3 1\n3 1 2", "line 1"),
        (Tangram, "NaN,1,1,1,1\n1,1,1,1,1", "line 1, column 1: `NaN` is not a cell"),
        (Tangram, "1.0 1.0 0.0\n1.0 1.0 1.0", "line 1: `1.0` is not a cell"),
        (Akari, "none,_,W\nW,_,2", "line 1, column 1: `none` is not a cell"),
        (Akari, "_____\n__2W_\n\n11___", "line 4: the blank line above"),
        (Akari, "W  1\n \n  2W", "line 2: this may be a blank line"),
        (Flood, "2 3\n0 0\n1 2 3\n2 # 1", "the board has a cell `#`"),
        (Flood, "Rgb\ngbr", "both `R` and `r`"),
        (Flood, "12312\n23121\n\n33211\n12321\n11223", "line 4: the blank line above"),
        (Flood, "1231\n\n2311\n\n3321", "name the format"),
        (Flood, &square, "name the format"),
        (Tangram, "X,X,X,X,X,\n,X,X,X,X,X", "line 2, column 1: a field is empty"),
        (Tangram, "#####\n #####", "line 2, column 1: the spaces are uneven"),
        (Tangram, "### ##\n### ##", "line 1, column 4: the spaces are uneven"),
        (Tangram, "#####\n#####\nabc##", "line 3, column 1: `a` is not a cell"),
        (Tangram, "outline 0,0 4,0 4,4 0,4\nholes 1,1 1,2 2,2", "line 2: expected `outline`"),
        (Tangram, "outline;0;0;4,5;0;4,5;4;0;4", "write a fraction as 1.5"),
        (Akari, "1,,W\nW,_,2", "line 1, column 3: a field is empty"),
        (Akari, "1,,W\nW,,2", "line 1, column 3: a field is empty"),
        (Akari, "W  1 \n  2W \n1  W \nW  W ", "this column is all spaces"),
        (Amado, "cursor 0 0\nstart\nry\n ry\ngoal\nrb\n rb", "line 4, column 1: the spaces are uneven"),
        (Amado, "cursor 0 0\nstart\nr,,y\ngoal\nr,,b", "line 3, column 3: a field is empty"),
    ] {
        let read = game.read(text);
        if !read.iter().any(|one| one.as_ref().is_err_and(|fault| fault.contains(cause))) {
            misses.push(format!("{text:.60?} as {read:?}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn a_path_may_hold_anything() {
    let folder = tempfile::tempdir().unwrap();
    let mut names = vec![std::ffi::OsString::from("my уровень 谜题 🧩.txt")];
    #[cfg(target_os = "linux")]
    names.push(std::os::unix::ffi::OsStringExt::from_vec(
        b"caf\xE9".to_vec(),
    ));
    for name in names {
        let path = folder.path().join(name);
        std::fs::write(
            &path,
            include_bytes!("../../../fixtures/kami/screenshot.jpg"),
        )
        .unwrap();
        assert!(kami::picture::is_picture(
            &common::cli::Source::file(&path).bytes().unwrap()
        ));
        assert!(kami::picture::read(&path).is_ok());
    }
}
