//! What all the examples do alike.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::program::{Folder, Printed};
use crate::released::{PUZZLES, folder};

#[test]
fn compare_has_the_status_of_the_algorithm_that_knows_most() {
    let folder = folder();
    for line in [
        "akari compare dark.txt",
        "amado compare stuck.txt",
        "tangram compare strip.txt",
    ] {
        folder.json(
            &format!("{line} --node-limit 200000"),
            1,
            &json!({"status": "unsolvable"}),
        );
    }
    for line in [
        "akari compare fixtures/akari/hard-100.txt",
        "color_flood compare fixtures/color-flood/large.txt --algorithm astar",
    ] {
        folder.json(
            &format!("{line} --node-limit 0"),
            1,
            &json!({"status": "stopped"}),
        );
    }
    // Only the construction has an answer so soon.
    let line = "amado compare fixtures/amado/large.txt --node-limit 1";
    folder.json(line, 0, &json!({"status": "solved"}));
}

#[test]
fn a_node_limit_has_no_clock_behind_it() {
    #[derive(clap::Parser)]
    struct Flags {
        #[command(flatten)]
        options: common::cli::Options,
    }
    let seconds = |flags: &str| {
        let flags: Flags = clap::Parser::parse_from(flags.split(' '));
        let budget = flags.options.budget(common::adapter::DEFAULT_TIME_LIMIT);
        budget.time_limit().map(|limit| limit.as_secs())
    };
    assert_eq!(seconds("example"), Some(10));
    assert_eq!(seconds("example --node-limit 5"), None);
    assert_eq!(seconds("example --node-limit 5 --time-limit 3"), Some(3));
    // Annealing paces itself by the clock, if there is one.
    let line = "tangram solve --sample heart --node-limit 300000";
    let [first, second] = [(); 2].map(|()| folder().json(line, 0, &json!({})).remove(0));
    assert_eq!(first["pieces"], second["pieces"]);
}

#[test]
fn generate_keeps_what_it_made_and_names_the_seed_that_failed() {
    let folder = folder();
    let line = "color_flood generate --size 14 --count 1000 --node-limit 1500";
    let printed = folder.run(line, 2);
    let made = printed.out.matches("start").count();
    assert!(
        made > 0 && printed.err.starts_with(&format!("error: seed {made}: ")),
        "{}",
        printed.err
    );
    folder.run(&format!("{line} --out made.txt"), 2);
    assert_eq!(folder.read("made.txt"), printed.out);

    // With nothing made, the file is left as it was.
    folder.run("color_flood generate --colors 0 --out made.txt", 2);
    assert_eq!(folder.read("made.txt"), printed.out);
}

/// Starts `command`, and waits for its first line.
fn started(mut command: Command) -> (Child, String, impl BufRead) {
    let mut child = (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()).unwrap();
    let (mut out, mut first) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut first).unwrap();
    (child, first, out)
}

#[test]
fn generate_ends_when_no_one_reads() {
    for (name, _) in PUZZLES {
        let command = folder().command(&format!("{name} generate --count 1000000000000"));
        let (mut child, first, out) = started(in_place(command));
        drop(out);
        assert!(!first.is_empty() && child.wait().unwrap().success());
    }
}

/// For a command that outlives its folder.
fn in_place(mut command: Command) -> Command {
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

#[cfg(unix)]
fn send(signal: &str, child: &Child) {
    let kill = format!("kill -s {signal} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_puzzles_that_are_finished() {
    let folder = folder();
    let endless = "akari generate --to tatham --json --count 1000000000000 --out made.txt";
    let (mut child, mut printed, mut out) = started(folder.command(endless));
    send("INT", &child);
    out.read_to_string(&mut printed).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let solved = folder.json("akari solve made.txt", 0, &json!({"solutions": "1"}));
    assert_eq!(solved.len(), printed.lines().count());
}

#[cfg(unix)]
#[test]
fn a_batch_outlives_a_hang_up_under_nohup() {
    // More output than a pipe holds, so the batch cannot end before the signal.
    let folder = Folder::with(&[("many.txt", &"5x3:g2Ba11c\n".repeat(20_000))]);
    let example = folder.command("akari solve many.txt --json");
    let mut nohup = Command::new("nohup");
    nohup.arg(example.get_program()).args(example.get_args());
    nohup.current_dir(folder.path("")).stdin(Stdio::null());
    let (mut child, _, out) = started(nohup);
    send("HUP", &child);
    assert_eq!(out.lines().count(), 19_999);
    assert!(child.wait().unwrap().success());
}

#[test]
fn more_threads_than_cores_are_not_started() {
    folder().run("akari solve akari.txt --threads 100000", 0);
}

#[test]
fn a_sheet_is_bounded_and_a_huge_board_is_refused() {
    let path = json!({
        "colors": (0..2000).map(|region| region % 3).collect::<Vec<_>>(),
        "edges": (1..2000).map(|region| [region - 1, region]).collect::<Vec<_>>(),
    });
    let huge = ("12".repeat(500) + "\n").repeat(1000);
    let folder = Folder::with(&[("path.json", &path.to_string()), ("huge.txt", &huge)]);
    let printed = folder.run("kami solve path.json --node-limit 0 --out steps.svg", 0);
    assert!(printed.err.contains("warning: Only"), "{}", printed.err);
    assert!(folder.read("steps.svg").len() < 10 << 20);

    let printed = folder.run(
        "color_flood solve huge.txt --algorithm greedy --json --out a.png",
        2,
    );
    assert_eq!(printed.objects()[0]["status"], "solved");
    assert!(printed.err.contains("this has 1000000") && !folder.path("a.png").exists());
}

#[test]
fn a_file_name_is_no_formula() {
    let folder = Folder::with(&[("=1+1,2.txt", "12\n21\n")]);
    let csv = folder.run("color_flood compare =1+1,2.txt --csv", 0).out;
    assert!(
        csv.lines()
            .nth(1)
            .unwrap()
            .starts_with("\"'=1+1,2.txt\",1,layered"),
        "{csv}"
    );
}

#[cfg(unix)]
#[test]
fn a_file_name_gives_the_terminal_no_orders() {
    let name = "a\u{1b}]0;title\u{7}\u{9b}.txt";
    let folder = Folder::with(&[(name, "12\n21\n")]);
    for verb in ["solve --out pictures", "compare --csv"] {
        let mut command = folder.command(&format!("color_flood {verb} {name} missing{name}"));
        let Printed { out, err } = Printed::by(command.env("CLICOLOR_FORCE", "1"), 2);
        for text in [out, err] {
            assert!(text.contains(r"a\u{1b}]0;title"), "{text}");
            assert!(!text.contains("\u{1b}]") && !text.contains(['\u{7}', '\u{9b}']));
        }
    }
}

#[test]
fn no_input_is_overwritten() {
    let folder = Folder::with(&[
        ("in.svg", "#####\n"),
        ("set.svg", "piece a 0,0 5,0 5,1 0,1\n"),
    ]);
    let before = ["in.svg", "set.svg"].map(|name| folder.read(name));
    for line in [
        "tangram solve in.svg --out ./in.svg",
        "tangram solve - --out in.svg",
        "tangram solve in.svg --pieces set.svg --out set.svg",
        "tangram generate --mode thirteen --pieces set.svg --out set.svg",
    ] {
        let mut command = folder.command(line);
        command.stdin(File::open(folder.path("in.svg")).unwrap());
        assert!(
            Printed::by(&mut command, 2).err.contains("not overwritten"),
            "{line}"
        );
        assert_eq!(["in.svg", "set.svg"].map(|name| folder.read(name)), before);
    }
}

#[test]
fn every_puzzle_gets_a_picture_of_its_own() {
    let folder = Folder::with(&[
        ("level.txt", "12\n21\n"),
        ("level.csv", "1,2\n2,1\n"),
        ("other.txt", "21\n12\n"),
    ]);
    let line = "color_flood solve level.txt level.csv other.txt --out steps.svg";
    let saved: Vec<_> = (folder.json(line, 0, &json!({})).iter())
        .map(|report| report["out"].clone())
        .collect();
    assert_eq!(
        saved,
        [
            "steps-level(1)-1.svg",
            "steps-level(2)-1.svg",
            "steps-other-1.svg"
        ]
    );
}

#[test]
fn colors_are_24_bit_only_where_the_terminal_says_so() {
    let folder = folder();
    let printed = |variables: &[(&str, &str)]| {
        let mut command = folder.command("color_flood solve flood.txt");
        Printed::by(command.envs(variables.iter().copied()), 0).out
    };
    let usual = printed(&[("CLICOLOR_FORCE", "1")]);
    assert!(usual.contains("[48;5;") && !usual.contains("[48;2;"));
    assert!(printed(&[("CLICOLOR_FORCE", "1"), ("COLORTERM", "truecolor")]).contains("[48;2;"));
    assert!(!printed(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).contains('\u{1b}'));
}

#[test]
fn what_read_prints_or_saves_is_the_same_puzzle() {
    let folder = folder();
    for (name, file) in PUZZLES {
        let text = folder.run(&format!("{name} read {file}"), 0).out;
        folder.run(&format!("{name} read {file} --out again.txt"), 0);
        assert_eq!(folder.run(&format!("{name} read again.txt"), 0).out, text);
    }
}

#[test]
fn every_example_reads_its_own_json() {
    for example in ["kami", "color_flood", "tangram", "akari", "amado"] {
        let empty = Folder::with(&[]);
        let [text, json] = ["", " --json"].map(|flag| {
            empty
                .run(&format!("{example} generate --count 2{flag}"), 0)
                .out
        });
        let solved = Folder::with(&[("new.txt", &text)])
            .run(
                &format!("{example} solve new.txt --node-limit 100000 --json"),
                0,
            )
            .out;
        let read = |text: &str| {
            Folder::with(&[("new", text)])
                .run(&format!("{example} read new"), 0)
                .out
        };
        // KAMI's JSON spells out the palette that a text leaves to the default.
        let board = |text: &str| {
            read(text)
                .lines()
                .filter(|line| !line.starts_with("palette"))
                .collect::<String>()
        };
        assert_eq!(board(&json), board(&text), "{example}");
        assert_eq!(board(&solved), board(&text), "{example}");
    }
}

#[test]
fn a_game_id_stands_in_place_of_a_file_and_a_doubt_is_told() {
    let folder = Folder::with(&[("cut.txt", "12312\n23121\n\n33211\n12321\n")]);
    folder.json(
        "color_flood solve 3x2:012120,4",
        0,
        &json!({"grid": ["012", "120"], "warnings": []}),
    );
    assert!(
        folder
            .run("color_flood solve cut.txt", 0)
            .err
            .contains("warning: line 4")
    );
    assert!(
        folder
            .run("akari convert 3x1:a1a --to tatham", 0)
            .err
            .contains("Light Up refuses")
    );
}
