//! The released verbs, flags, JSON fields and exit statuses. Add to this file; change nothing in it.

use serde_json::{Value, json};

use crate::program::{Folder, Printed};

const NUMBER: &str = "<number>";
const STRING: &str = "<string>";

/// Each example, and a file that it solves at once.
pub(crate) const PUZZLES: [(&str, &str); 5] = [
    ("kami", "graph.json"),
    ("color_flood", "flood.txt"),
    ("tangram", "board.txt"),
    ("akari", "akari.txt"),
    ("amado", "level.txt"),
];

pub(crate) fn folder() -> Folder {
    Folder::with(&[
        (
            "graph.json",
            r#"{"colors": [0, 1, 0], "edges": [[0, 1], [1, 2]]}"#,
        ),
        ("flood.txt", "123\n231\n"),
        ("board.txt", "#####\n#####\n#####\n"),
        ("row.txt", "#####\n"),
        ("strip.txt", "outline 0,0 8,0 8,1 0,1\n"),
        (
            "bars.txt",
            "piece a 0,0 2,0 2,1 0,1\npiece b 0,0 3,0 3,1 0,1\n",
        ),
        ("akari.txt", "_____\n__2W_\n11___\n"),
        ("mistaken.txt", "b____\n__2W_\n11___\n"),
        ("open.txt", "__\n__\n"),
        ("dark.txt", "_4\n__\n"),
        ("level.txt", "cursor 0 0\nstart\nry\ngoal\nrb\n"),
        ("stuck.txt", "cursor 0 0\nstart\nrr\ngoal\nrb\n"),
        ("empty.txt", ""),
    ])
}

#[test]
fn every_example_solves_with_the_common_flags_and_fields() {
    let folder = folder();
    for (name, file) in PUZZLES {
        assert!(folder.run(name, 0).out.contains("cargo run"));
        let flags = "--time-limit 60.5 --node-limit 1000000 --memory-limit 64 --seed 3 --threads 1";
        let fields = json!({
            "file": file, "index": 1, "status": "solved", "warnings": [], "out": "steps.svg",
            "read_ms": NUMBER, "solve_ms": NUMBER,
            "expanded": NUMBER, "generated": NUMBER, "stopped_by": null,
        });
        folder.json(
            &format!("{name} solve {file} {flags} --out steps.svg"),
            0,
            &fields,
        );
        folder.json(
            &format!("{name} {flags} --out steps.svg solve {file}"),
            0,
            &fields,
        );
        assert!(folder.read("steps.svg").starts_with("<svg"));

        folder.run(&format!("{name} solve {file} --out {name}"), 0);
        let stem = file.split('.').next().unwrap();
        assert!(folder.read(&format!("{name}/{stem}-1.png")).contains("PNG"));

        let mut piped = folder.command(&format!("{name} solve - --json"));
        piped.stdin(std::fs::File::open(folder.path(file)).unwrap());
        assert_eq!(Printed::by(&mut piped, 0).objects()[0]["file"], "-");
    }
}

#[test]
fn bad_input_exits_with_2_and_the_rest_is_still_solved() {
    let folder = folder();
    for (name, file) in PUZZLES {
        let error = json!({"file": STRING, "index": 1, "status": "error", "error": STRING});
        folder.json(&format!("{name} solve empty.txt missing.txt"), 2, &error);
        let both = folder.json(&format!("{name} solve empty.txt {file}"), 2, &json!({}));
        assert_eq!(
            [&both[0]["status"], &both[1]["status"]],
            ["error", "solved"]
        );
        for misuse in [
            "solve",
            "solve --algorithm none",
            "--no-such-flag",
            "solve --out a.gif",
        ] {
            let file = if misuse == "solve" { "" } else { file };
            assert_ne!(folder.run(&format!("{name} {misuse} {file}"), 2).err, "");
        }
    }
}

#[test]
fn no_answer_exits_with_1() {
    let folder = folder();
    for line in [
        "kami solve fixtures/kami/boards.txt --algorithm astar",
        "color_flood solve fixtures/color-flood/large.txt --algorithm astar",
        "tangram solve --sample rectangle",
        "akari solve fixtures/akari/hard-25.txt --algorithm backtracking",
        "amado solve fixtures/amado/large.txt --algorithm bfs",
    ] {
        let stopped = json!({"status": "stopped", "stopped_by": STRING});
        folder.json(&format!("{line} --node-limit 2"), 1, &stopped);
    }
    for (line, mut fields) in [
        (
            "color_flood solve flood.txt --within 2",
            json!({"lower_bound": 3, "moves": null}),
        ),
        (
            "tangram solve strip.txt",
            json!({"reason": STRING, "iou": NUMBER, "stopped_by": null}),
        ),
        (
            "akari solve dark.txt",
            json!({"solutions": "0", "solution": null}),
        ),
        (
            "akari check dark.txt",
            json!({"solutions": "0", "conflicting": [[0, 1]]}),
        ),
        ("akari hint dark.txt", json!({"hints": []})),
        (
            "amado solve stuck.txt",
            json!({"reason": STRING, "moves": null}),
        ),
        (
            "amado hint stuck.txt",
            json!({"reason": STRING, "move": null}),
        ),
    ] {
        fields["status"] = "unsolvable".into();
        folder.json(line, 1, &fields);
    }
    let mistakes = json!({"status": "solved", "mistakes": [{"cell": [0, 0], "reason": STRING}]});
    folder.json("akari check mistaken.txt", 1, &mistakes);
}

#[test]
fn every_algorithm_keeps_its_name() {
    let folder = folder();
    let names = [
        "blobs dfs uniform-cost astar",
        "layered greedy beam astar",
        "exact-cover dfs",
        "learning backtracking forward-checking",
        "optimal bfs dfs iterative-deepening greedy astar weighted-astar idastar quick construction",
    ];
    for ((name, file), algorithms) in PUZZLES.into_iter().zip(names) {
        for algorithm in algorithms.split(' ') {
            folder.run(&format!("{name} solve {file} --algorithm {algorithm}"), 0);
        }
    }
    for flags in [
        "corners --sample cat",
        "annealing --sample heart",
        "beam --sample heart",
    ] {
        folder.run(
            &format!("tangram solve --node-limit 50000 --algorithm {flags}"),
            0,
        );
    }
}

#[test]
fn compare_keeps_its_columns() {
    let folder = folder();
    let headers = [
        "algorithm,heuristic,ordering,ties,outcome,moves,expanded,generated,ms",
        "algorithm,outcome,moves,expanded,generated,ms",
        "algorithm,outcome,pieces,iou,expanded,generated,ms",
        "size,walls,method,ordering,solved,nodes,generated,ms",
        "algorithm,outcome,moves,expanded,generated,ms",
    ];
    let first_rows = [
        "blobs,-,-,-,optimal,1,",
        "layered,optimal,3,",
        "exact-cover,solved,3,1.000,",
        "3x5,4,learning,,yes,",
        "optimal,optimal,1,",
    ];
    for (((name, file), header), row) in PUZZLES.into_iter().zip(headers).zip(first_rows) {
        let csv = folder.run(&format!("{name} compare {file} --csv"), 0).out;
        assert!(
            csv.starts_with(&format!("file,index,{header}\n{file},1,{row}")),
            "{csv}"
        );
        let report = folder.json(&format!("{name} compare {file}"), 0, &json!({"file": file}));
        let rows = report[0]["rows"].as_array().unwrap();
        assert_eq!(rows.len() + 1, csv.lines().count());
        assert!(
            header
                .split(',')
                .all(|column| rows[0].get(column).is_some())
        );
    }
}

#[test]
fn what_generate_makes_is_solved() {
    let folder = folder();
    for (name, flags, fields) in [
        (
            "kami",
            "--moves 3 --colors 3 --blanks",
            json!({"colors": [NUMBER], "edges": [[NUMBER]], "move_limit": 3, "palette": [STRING]}),
        ),
        (
            "color_flood",
            "--size 4x6 --colors 3 --spare-moves 1 --start center",
            json!({"grid": [STRING], "start": [NUMBER], "move_limit": NUMBER}),
        ),
        (
            "tangram",
            "--mode thirteen --difficulty easy --piece-count 3",
            json!({"puzzle": STRING}),
        ),
        (
            "akari",
            "--size 6x7 --grade easy --symmetry none --walls 25 --to tatham",
            json!({"seed": NUMBER, "grid": [STRING], "text": STRING}),
        ),
        (
            "amado",
            "--mode low --size 2x3 --shape square",
            json!({"level": STRING}),
        ),
    ] {
        let line = format!("{name} generate {flags} --count 2 --seed 7");
        assert_eq!(folder.json(&line, 0, &fields).len(), 2);
        assert_eq!(folder.run(&format!("{line} --out new.txt"), 0).out, "");
        assert_eq!(folder.run(&line, 0).out, folder.read("new.txt"));
        let solved = json!({"status": "solved"});
        assert_eq!(
            folder
                .json(&format!("{name} solve new.txt"), 0, &solved)
                .len(),
            2
        );
    }
    for name in ["kami", "color_flood", "tangram"] {
        folder.run(&format!("{name} generate --out new.png"), 0);
        folder.run(&format!("{name} solve new.png"), 0);
    }
    let text = folder.run("akari generate --out page.svg", 0).out;
    assert!(text.starts_with("# Start") && folder.read("page.svg").starts_with("<svg"));
}

/// Runs each line, which must succeed and print its fields.
fn all_print(cases: &[(&str, Value)]) {
    let folder = folder();
    for (line, fields) in cases {
        folder.json(line, 0, fields);
    }
}

#[test]
fn kami() {
    let on_screen = json!({"region": NUMBER, "color": NUMBER, "cell": [NUMBER], "tap": [NUMBER]});
    all_print(&[
        (
            "kami solve graph.json --algorithm astar --heuristic color-count --ordering none --tie-break fifo",
            json!({
                "colors": [0, 1, 0], "edges": [[0, 1], [1, 2]], "move_limit": null,
                "moves": [{"region": 1, "color": 0}], "optimal": true, "lower_bound": 1,
            }),
        ),
        (
            "kami solve fixtures/kami/screenshot.jpg",
            json!({"moves": [on_screen], "move_limit": 9, "cells": [[NUMBER]], "palette": [STRING]}),
        ),
        (
            "kami read fixtures/kami/screenshot.jpg --reader lattice --move-limit 12 --out seen.svg",
            json!({"colors": [NUMBER], "move_limit": 12, "warnings": [], "out": "seen.svg"}),
        ),
        (
            "kami read fixtures/kami/small.txt --cell 0,0=2",
            json!({"cells": [[NUMBER]]}),
        ),
        (
            "kami hint fixtures/kami/screenshot.jpg",
            json!({
                "status": "solved", "move": on_screen, "moves_left": 9, "optimal": true,
                "reason": STRING, "colors": [NUMBER],
            }),
        ),
    ]);
}

#[test]
fn color_flood() {
    all_print(&[
        (
            "color_flood solve flood.txt --format grid --move-limit 2",
            json!({
                "grid": ["123", "231"], "start": [0, 0], "move_limit": 2, "warnings": [STRING],
                "moves": "231", "optimal": true, "lower_bound": 3,
            }),
        ),
        (
            "color_flood solve flood.txt --start 1,2 --algorithm beam --width 2 --within 3",
            json!({"start": [1, 2], "moves": "321"}),
        ),
        (
            "color_flood solve fixtures/color-flood/screenshot.png --colors 6",
            json!({"taps": [[NUMBER]], "palette": {"1": STRING}}),
        ),
        (
            "color_flood read flood.txt",
            json!({"grid": ["123", "231"]}),
        ),
        (
            "color_flood hint fixtures/color-flood/screenshot.png",
            json!({
                "status": "solved", "move": STRING, "tap": [NUMBER], "moves_left": NUMBER,
                "optimal": true, "reason": STRING, "grid": [STRING],
            }),
        ),
    ]);
    let play = "color_flood play --adb ./no-adb --serial phone --dry-run --adb-timeout 1";
    folder().json(
        play,
        2,
        &json!({"status": "error", "error": STRING, "tapped": []}),
    );
}

#[test]
fn tangram() {
    let piece = json!({"name": STRING, "points": [[NUMBER]]});
    all_print(&[
        (
            "tangram solve fixtures/tangram/figure.png --mode classic --ink dark --fill-holes",
            json!({"mode": "classic", "pieces": [piece], "unit": NUMBER, "iou": NUMBER, "depth": NUMBER}),
        ),
        (
            "tangram solve row.txt --pieces bars.txt --area 5 --no-flips",
            json!({"mode": "thirteen", "area": 5, "pieces": [{"flipped": false}]}),
        ),
        (
            "tangram solve --sample heart --mode any --detail 1 --node-limit 50000",
            json!({"mode": "any", "file": "heart"}),
        ),
        (
            "tangram count board.txt",
            json!({"all": 28, "distinct": 7, "area": 15}),
        ),
        (
            "tangram list board.txt",
            json!({"tilings": [[piece]], "complete": true}),
        ),
        (
            "tangram list board.txt --all --limit 8",
            json!({"complete": false}),
        ),
    ]);
    let folder = folder();
    let fields = json!({"status": "solved", "pieces": [piece], "reason": STRING, "unit": NUMBER});
    let first = folder.json("tangram hint board.txt", 0, &fields);
    std::fs::write(folder.path("placed.json"), first[0].to_string()).unwrap();
    let second = folder.json("tangram hint board.txt --placed placed.json", 0, &fields);
    assert_eq!(second[0]["pieces"].as_array().unwrap().len(), 2);
}

#[test]
fn akari() {
    let step = json!({"cell": [NUMBER], "mark": STRING});
    all_print(&[
        (
            "akari solve akari.txt 5x3:g2Ba11c https://puzz.link/p?akari/5/3/m2.g1bg akari/5/3/m2.g1bg",
            json!({"solution": ["__b__", "b_2Wb", "11b__"], "solutions": "1", "differs_at": null}),
        ),
        (
            "akari solve open.txt",
            json!({"solutions": "2+", "differs_at": [NUMBER]}),
        ),
        (
            "akari solve akari.txt --algorithm backtracking --ordering most-constrained",
            json!({"solutions": null}),
        ),
        (
            "akari count open.txt",
            json!({"solutions": "2", "solve_ms": NUMBER}),
        ),
        (
            "akari list open.txt",
            json!({"list": [[STRING]], "complete": true}),
        ),
        ("akari list open.txt --limit 1", json!({"complete": false})),
        (
            "akari check akari.txt",
            json!({"solutions": "1", "grade": STRING, "mistakes": [], "redundant": [[NUMBER]]}),
        ),
        (
            "akari check open.txt",
            json!({"solutions": "2+", "differs_at": [NUMBER]}),
        ),
        (
            "akari hint akari.txt akari.txt --steps 2",
            json!({"hints": [{"rule": STRING, "text": STRING, "moves": [step]}]}),
        ),
        (
            "akari convert akari.txt --to tatham",
            json!({"text": "5x3:g2Ba11c\n"}),
        ),
    ]);
    let folder = folder();
    folder.run(
        "akari convert akari.txt open.txt --to tatham --out ids.txt",
        0,
    );
    assert_eq!(folder.read("ids.txt"), "5x3:g2Ba11c\n2x2:d\n");
}

#[test]
fn amado() {
    all_print(&[
        (
            "amado solve level.txt",
            json!({"moves": "R", "optimal": true, "lower_bound": 1, "reason": null}),
        ),
        (
            "amado hint level.txt",
            json!({"status": "solved", "move": "R", "scores": {"R": NUMBER}, "optimal": true, "plan": "R"}),
        ),
        ("amado hint level.txt --method greedy", json!({"move": "R"})),
        (
            "amado hint level.txt --method monte-carlo",
            json!({"move": "R"}),
        ),
    ]);
    assert!(
        folder()
            .run("amado play level.txt", 2)
            .err
            .contains("terminal")
    );
}
