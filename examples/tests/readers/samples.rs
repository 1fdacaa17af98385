//! One way to call every text reader, and a valid text in each of their formats.

use puzzle_io::reader::Read;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Game {
    Kami,
    Flood,
    Tangram,
    Akari,
    Amado,
}

impl Game {
    /// Each puzzle as it prints, with its warnings, or its fault.
    pub(crate) fn parse(self, bytes: impl AsRef<[u8]>) -> Vec<Read<String>> {
        fn printed<P>(all: Vec<Read<P>>, print: fn(&P) -> String) -> Vec<Read<String>> {
            let print = |one: Read<P>| Ok(one?.map(|puzzle| print(&puzzle)));
            all.into_iter().map(print).collect()
        }
        let text = match puzzle_io::to_text(bytes.as_ref()) {
            Ok(text) => text,
            Err(error) => return vec![Err(error)],
        };
        match self {
            Self::Kami => printed(kami::text::read(&text), ToString::to_string),
            Self::Flood => printed(color_flood::text::read(&text), ToString::to_string),
            Self::Tangram => printed(tangram::text::read(&text), ToString::to_string),
            Self::Akari => printed(akari::text::read(&text), |one| one.puzzle().to_string()),
            Self::Amado => printed(amado::text::read(&text), ToString::to_string),
        }
    }

    /// Each puzzle as it prints, or its fault.
    pub(crate) fn read(self, bytes: impl AsRef<[u8]>) -> Vec<Result<String, String>> {
        let plain =
            |one: Read<String>| one.map(|one| one.puzzle).map_err(|error| error.to_string());
        self.parse(bytes).into_iter().map(plain).collect()
    }

    /// Every warning and fault.
    pub(crate) fn messages(self, bytes: impl AsRef<[u8]>) -> Vec<String> {
        let messages = |one: Read<String>| match one {
            Ok(parsed) => parsed.warnings.iter().map(ToString::to_string).collect(),
            Err(error) => vec![error.to_string()],
        };
        self.parse(bytes).into_iter().flat_map(messages).collect()
    }

    /// The message of the first fault.
    #[track_caller]
    pub(crate) fn fault(self, bytes: impl AsRef<[u8]>) -> String {
        let all = self.read(&bytes);
        let fault = all.iter().find_map(|one| one.clone().err());
        fault.unwrap_or_else(|| panic!("{self:?} read {all:?}"))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) game: Game,
    /// Single spaces stand wherever a spreadsheet would part two fields.
    pub(crate) text: String,
    pub(crate) has_fields: bool,
    pub(crate) ignores_case: bool,
}

pub(crate) fn samples() -> Vec<Sample> {
    use Game::{Akari, Amado, Flood, Kami, Tangram};
    let kami_grid = format!(
        "moves 4\npalette #c42d48 #7cc080\n{}",
        "0 0 1 1 . a a 1 0 0\n".repeat(29)
    );
    let graph = "{\"colors\": [0, 1, 0], \"edges\": [[0, 1], [1, 2]], \"move_limit\": 1}\n";
    let compact = format!("{}\n{}\n", "1234".repeat(16), "4123".repeat(16));
    let save = akari::text::write(
        &"b_2\n+W_".parse().unwrap(),
        akari::text::Format::TathamSave,
    );
    // The text, whether it has fields, and whether it ignores case.
    #[rustfmt::skip]
    let table = [
        (Kami, &*kami_grid, true, true),
        (Kami, &graph.repeat(2), false, true),
        (Flood, "1 2 3 1\n2 3 1 1\n3 3 2 1\n1 2 2 3\n", true, true),
        (Flood, "1231\n2311\n3321\n1223\n", true, true),
        (Flood, "123123\n231123\n332112\n\n321321\n112233\n221133\n132132\n", true, true),
        (Flood, "start 1 2\nmoves 5\npalette 1=#aa0000\n1 2 3\n2 3 1\n3 3 2\n", true, true),
        (Flood, "r g b\ng b r\nb b g\n", true, false),
        (Flood, &compact, true, true),
        (Flood, "3x2c3m1:012120,4\n3x2:210120,3\n", true, true),
        (Flood, "3 4\n2 1\n1 2 3 1\n2 3 1 1\n3 3 2 1\n", true, true),
        (Flood, "3 3 3\n1 2 3 2 3 1 3 3 2\n4\n", true, true),
        (Tangram, "# # # .\n# # # #\n. # # #\n", true, true),
        (Tangram, "xxxxx\nxxxxx\nxxxxx\n\n####.\n###..\n###..\n", true, true),
        (Tangram, "mode any\nflips no\narea 8\noutline 0,0 4,0 4,4 0,4\nhole 1,1 1,2.5 2,2\n", true, true),
        (Tangram, "piece 1 0,0 1,0 0,1\npiece 2 0,0 1,0 1,1 0,1\noutline 0,0 2,0 1,1 0,1\n", true, true),
        (Akari, "# Start\n3 5\n_____\n__2W_\n11___\n# End\n", true, true),
        (Akari, "_ _ _ _ _\n_ _ 2 w _\n1 1 _ _ _\n", true, true),
        (Akari, ".....\n..2#.\n11...\n\n#..\n.1.\n...\n", true, true),
        (Akari, "3 5\n- - o - -\n- - 2 x -\n1 1 - - -\n", true, true),
        (Akari, "pzprv3\nlightup\n3\n5\n. . # . .\n# . 2 - +\n1 1 . . .\n", true, true),
        (Akari, "3\n5\n. . + . .\n. . 2 5 .\n1 1 . . .\n", true, true),
        (Akari, "5\n3\n3 2 2\n4 2 5\n1 3 1\n2 3 1\n", true, true),
        (Akari, "5x3:g2Ba11c\nhttps://puzz.link/p?akari/5/3/m2.g1bg\n", true, false),
        (Akari, &save, false, false),
        (Amado, "cursor 0 1\nstart\n. r y\nb b y\ngoal\n. y y\nr b r\n", true, true),
        (Amado, "cursor 0 0\nstart\nry\nbb\ngoal\nyy\nrb\n\ncursor 0 0\nstart\nry\ngoal\nrb\n", true, true),
    ];
    let sample = |(game, text, has_fields, ignores_case): (Game, &str, bool, bool)| Sample {
        game,
        text: text.to_owned(),
        has_fields,
        ignores_case,
    };
    table.map(sample).into()
}
