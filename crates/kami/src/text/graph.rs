//! Graphs in JSON.

use std::fmt;

use puzzle_io::reader::{Json, Read};
use serde_json::Value;

use crate::{Cell, Grid, Puzzle};

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(expecting = "an object with `colors` and `edges`")]
struct Graph {
    #[serde(alias = "colours", alias = "Colors", alias = "COLORS")]
    colors: Vec<usize>,
    #[serde(alias = "Edges", alias = "EDGES")]
    edges: Vec<[usize; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(
        alias = "moveLimit",
        alias = "move-limit",
        alias = "Move_limit",
        alias = "Move_Limit",
        alias = "MoveLimit",
        alias = "MOVE_LIMIT"
    )]
    move_limit: Option<u32>,
}

pub(super) fn read(json: &Json<'_>) -> Read<Puzzle> {
    let value: Value = json.parse()?;
    if value.is_array() || value["grid"].is_array() || value["text"].is_string() {
        let moves = value["move_limit"]
            .as_u64()
            .map(|limit| format!("moves {limit}"));
        return json.puzzle(&super::Levels, &moves.unwrap_or_default());
    }
    let graph: Graph = json.parse()?;
    let puzzle = Puzzle::new(graph.colors, graph.edges).map_err(|error| json.error(error))?;
    let puzzle = on_grid(&puzzle, &value).unwrap_or(puzzle);
    Ok(puzzle.with_move_limit(graph.move_limit).into())
}

/// The same puzzle with its picture, if `value` has the `cells` that the example's `--json` prints.
fn on_grid(graph: &Puzzle, value: &Value) -> Option<Puzzle> {
    let rows = value["cells"].as_array()?;
    let region = |cell: Cell| rows.get(cell.row())?[cell.column()].as_u64();
    let color = |cell| graph.colors().get(region(cell)? as usize).copied();
    let puzzle = Puzzle::from_grid(&Grid::from_fn(color)).ok()?;
    let palette = value["palette"].as_array().into_iter().flatten();
    let palette = palette.map_while(|rgb| rgb.as_str()?.parse().ok());
    (puzzle.colors() == graph.colors() && puzzle.edges().eq(graph.edges()))
        .then(|| puzzle.with_palette(palette))
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle) -> fmt::Result {
    let graph = Graph {
        colors: puzzle.colors().to_vec(),
        edges: puzzle.edges().collect(),
        move_limit: puzzle.move_limit(),
    };
    writeln!(
        f,
        "{}",
        serde_json::to_string(&graph).map_err(|_| fmt::Error)?
    )
}
