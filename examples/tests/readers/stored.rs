//! What serde has stored must always load. Add to these texts, and change none.

use search_core::{Outcome, Pair, Path, Status, Stop};
use serde_json::{Value, json};

/// Loads a stored value, and checks that storing it again loses nothing.
macro_rules! load {
    ($type:ty, $stored:expr) => {{
        let stored: Value = $stored;
        let loaded: $type = serde_json::from_value(stored.clone()).unwrap();
        assert_eq!(serde_json::to_value(&loaded).unwrap(), stored);
        loaded
    }};
}

fn outcome(answer: &Value, lower_bound: impl Into<Value>) -> Value {
    let elapsed = json!({"secs": 0, "nanos": 500});
    let stats = json!({"expanded": 1, "generated": 2, "peak_bytes": 900, "elapsed": elapsed});
    json!({"answer": answer, "lower_bound": lower_bound.into(), "stats": stats})
}

fn solved(solution: &Value, cost: impl Into<Value>) -> Value {
    let cost = cost.into();
    outcome(
        &json!({"solved": {"solution": solution, "cost": cost, "stop": null}}),
        cost,
    )
}

#[test]
fn outcomes_and_paths() {
    type Walk = Path<u8, char, u32>;
    let path = json!({"states": [0, 1], "moves": ["r"], "cost": 2});
    assert!(load!(Outcome<Walk>, solved(&path, 2)).is_optimal());
    let none = load!(Outcome<Walk>, outcome(&json!("unsolvable"), 0));
    assert_eq!(none.status(), load!(Status, json!("unsolvable")));
    assert_eq!(load!(Status, json!("solved")), Status::Solved);
    for (name, stop) in [
        ("time-limit", Stop::TimeLimit),
        ("node-limit", Stop::NodeLimit),
        ("memory-limit", Stop::MemoryLimit),
        ("canceled", Stop::Canceled),
        ("cost-limit", Stop::CostLimit),
        ("incomplete", Stop::Incomplete),
    ] {
        let answer = json!({"stopped": {"stop": name, "partial": path}});
        let stopped = load!(Outcome<Walk>, outcome(&answer, 3));
        assert_eq!(stopped.stop(), Some(stop));
        assert_eq!(stopped.status(), load!(Status, json!({"stopped": name})));
    }
    let broken = json!({"states": [], "moves": ["r"], "cost": 2});
    assert!(serde_json::from_value::<Walk>(broken).is_err());
}

#[test]
fn an_infinite_bound_and_a_nearest_path() {
    let stopped = json!({"stopped": {"stop": "cost-limit", "partial": null}});
    let mut stored = outcome(&stopped, 0);
    stored["lower_bound"] = Value::Null;
    assert!(
        load!(Outcome<(), f32>, stored.clone())
            .lower_bound()
            .is_infinite()
    );
    load!(Outcome<(), ()>, stored.clone()).lower_bound();
    assert!(serde_json::from_value::<Outcome<(), u32>>(stored.clone()).is_err());
    stored["lower_bound"] = json!([7, null]);
    assert_eq!(
        load!(Outcome<(), Pair<u8, f64>>, stored).lower_bound(),
        Pair(7, f64::INFINITY)
    );

    let near = load!(
        Outcome<char>,
        outcome(&json!({"unreachable": {"nearest": "a"}}), 0)
    );
    assert_eq!(
        (near.status(), near.partial()),
        (Status::Unsolvable, Some(&'a'))
    );
}

/// Three upright stripes, with these edges.
fn kami_stripes(edges: &Value, row: [Option<usize>; 10]) -> Value {
    let palette = ["#c42d48", "#7cc080"];
    json!({"colors": [0, 1, 0], "edges": edges, "move_limit": 2, "palette": palette, "cells": vec![row; 29]})
}

#[test]
fn kami() {
    let row = [0, 0, 0, 1, 1, 1, 2, 2, 2, 2].map(Some);
    let puzzle = load!(kami::Puzzle, kami_stripes(&json!([[0, 1], [1, 2]]), row));
    let step = json!({"region": 1, "color": 0});
    let answer = load!(Outcome<Vec<kami::Move>>, solved(&json!([step]), 1));
    puzzle.check(answer.solution().unwrap()).unwrap();
    load!(
        kami::Hint,
        json!({"step": step, "fuses": 2, "moves_left": 1, "is_optimal": true})
    );

    let mut position = kami::Position::new(&puzzle);
    position.apply(answer.solution().unwrap()[0]).unwrap();
    let unfused = load!(kami::Puzzle, json!(position.current()));
    assert_eq!(unfused.colors(), [0, 0, 0]);
}

#[test]
fn kami_cells_must_agree_with_the_graph() {
    let fault = |edges, row| {
        let loaded = serde_json::from_value::<kami::Puzzle>(kami_stripes(&edges, row));
        loaded.unwrap_err().to_string()
    };
    let stripes = [0, 0, 0, 1, 1, 1, 2, 2, 2, 2].map(Some);
    assert!(fault(json!([]), stripes).starts_with("`edges` is not"));
    let split = [0, 0, 1, 1, 2, 2, 2, 1, 1, 1].map(Some);
    for row in [[None; 10], [Some(7); 10], split] {
        assert!(fault(json!([[0, 1], [1, 2]]), row).starts_with("`cells` does not"));
    }
}

#[test]
fn color_flood() {
    let puzzle = json!({
        "rows": [[0, 1], [1, 2]],
        "start": {"row": 1, "column": 1},
        "move_limit": 3,
        "palette": ["#ff0000", "#00ff00", "#0000ff"],
        "labels": ["r", "g", "b"],
    });
    let answer = load!(Outcome<Vec<color_flood::Color>>, solved(&json!([1, 0]), 2));
    load!(color_flood::Puzzle, puzzle)
        .check(answer.solution().unwrap())
        .unwrap();
    let hint =
        json!({"step": 1, "gains": 2, "finishes_color": true, "moves_left": 2, "is_optimal": true});
    load!(color_flood::Hint, hint);
}

#[test]
fn amado() {
    let puzzle = load!(amado::Puzzle, json!("cursor 0 0\nstart\nry\ngoal\nrb\n"));
    let answer = load!(Outcome<Vec<amado::Direction>>, solved(&json!(["right"]), 1));
    puzzle.check(answer.solution().unwrap()).unwrap();
    let steps = load!(
        Vec<amado::Direction>,
        json!(["up", "down", "left", "right"])
    );
    assert_eq!(steps, amado::Direction::ALL);
    let hint =
        json!({"step": "right", "scores": [["right", 1.0]], "plan": ["right"], "is_optimal": true});
    load!(amado::Hint, hint);
}

#[test]
fn akari() {
    let [a, b, c] = [0, 1, 2].map(|column| json!({"row": 0, "column": column}));
    let puzzle = json!({"rows": 1, "columns": 4, "tiles": ["white", "white", {"clue": 1}, "wall"]});
    let moves = ["cross", "blank", "bulb"].map(|mark| json!({"cell": b, "mark": mark}));
    assert!(load!(akari::Position, json!({"puzzle": puzzle, "moves": moves})).is_solved());

    let several = json!({"several": {"differs_at": b, "other": [a]}});
    for uniqueness in [json!("unique"), json!("unknown"), several] {
        let solution = json!({"bulbs": [b], "uniqueness": uniqueness});
        let answer = load!(Outcome<akari::Solution, ()>, solved(&solution, ()));
        assert_eq!(
            answer.solution().unwrap().is_unique(),
            uniqueness == "unique"
        );
    }
    for rule in [
        "mistake",
        "clue-needs-all",
        "clue-is-full",
        "only-light",
        "what-if",
        "chain",
        "cases",
        "choice",
    ] {
        let hint = json!({"rule": rule, "moves": [moves[2]], "cited": [c], "sentence": "Put a bulb at r1c2."});
        assert_eq!(load!(akari::Hint, hint).rule().name(), rule);
    }
    load!(
        akari::Mistake,
        json!({"placed": moves[0], "reason": "leaves r1c1 dark"})
    );
    for grade in ["easy", "medium", "hard", "expert"] {
        load!(
            akari::Review,
            json!({"unique": {"grade": grade, "redundant": [c]}})
        );
    }
    load!(akari::Review, json!({"several": {"differs_at": a}}));
    load!(akari::Review, json!({"unsolvable": {"conflicting": [c]}}));
}

#[test]
fn tangram() {
    let point = |(x, y): (f64, f64)| json!({"x": x, "y": y});
    let domino = [(0.0, 0.0), (2.0, 0.0), (2.0, 1.0), (0.0, 1.0)].map(point);
    let puzzle = |mode, figure: Value| {
        let pieces = json!([["domino", domino]]);
        let stored =
            json!({"mode": mode, "pieces": pieces, "flips": true, "area": null, "figure": figure});
        load!(tangram::Puzzle, stored)
    };
    let loose = load!(
        tangram::Puzzle,
        json!({
            "mode": "thirteen", "pieces": [["domino", domino]], "flips": false, "no_turns": true, "gaps": true,
            "area": null, "figure": {"cells": ["###"]},
        })
    );
    assert!(loose.allows_gaps() && !loose.allows_turns());
    let rows = vec!["#".repeat(40); 20];
    puzzle(
        "any",
        json!({"pixels": {"rows": rows, "origin": point((0.0, 0.0)), "pixel": 1}}),
    );

    let pose = json!({"position": point((1.0, 0.5)), "angle": 0.0, "scale": 1.0, "flipped": false});
    let placement = json!({"piece": 0, "pose": pose});
    let arrangement = json!({"placements": [placement], "fit": {"iou": 1.0, "depth": 0.0}});
    let answer = load!(Outcome<tangram::Arrangement, f64>, solved(&arrangement, 0.0));
    for (mode, figure) in [
        ("thirteen", json!({"cells": ["##"]})),
        ("classic", json!({"outline": [domino]})),
    ] {
        puzzle(mode, figure)
            .check(answer.solution().unwrap().placements())
            .unwrap();
    }
    load!(tangram::solve::Count, json!({"all": 8, "distinct": 2}));
    load!(tangram::Hint, json!({"place": placement}));
    load!(tangram::Hint, json!({"take-back": placement}));
}
