use akari::{
    Algorithm, Cell, Mark, Move, Order, Outcome, Position, Puzzle, Solution, Solver, Status, Tile,
};
use puzzle_io::Rgb;
use serde_json::{Value, json};

use super::{Akari, differs_at};
use crate::adapter::{Input, Verdict};
use crate::cli::Command;
use crate::cli::terminal::{grid, tile};
use crate::words::milliseconds;

const WALL: Rgb = Rgb::hex(0x30_3030);
const DARK: Rgb = Rgb::hex(0xD8_D8D8);
const LIT: Rgb = Rgb::hex(0xFF_E873);
const SINGLED_OUT: Rgb = Rgb::hex(0x56_B4E9);

impl Command for Akari {
    const NAME: &str = "akari";
    const SUGGESTIONS: &[&str] = &[
        "solve 'https://puzz.link/p?akari/5/3/m2.g1bg'",
        "hint fixtures/akari/medium-10.txt --steps 5",
        "generate --size 14 --grade hard --out new.png",
    ];
    const BASELINE: Option<&str> = Some(Algorithm::Learning.name());

    fn node_limit(algorithm: &str) -> Option<u64> {
        (Some(algorithm) != Self::BASELINE).then_some(akari::solve::TEXTBOOK_NODE_LIMIT)
    }

    fn show(position: &Position, moves: &[Move]) -> String {
        board(
            position,
            &moves.iter().map(|step| step.cell).collect::<Vec<_>>(),
        )
    }

    fn show_answer(puzzle: &Puzzle, solution: &Solution) -> String {
        let lit = solution.position(puzzle);
        lit.map(|lit| board(&lit, differs_at(solution).as_slice()))
            .unwrap_or_default()
    }

    fn puzzle_fields(puzzle: &Puzzle) -> Value {
        json!({"grid": rows_json(&Position::new(puzzle))})
    }

    fn played_fields(input: &Input<Self>) -> Value {
        let bulbs = input.moves.iter().filter(|step| step.mark == Mark::Bulb);
        json!({"bulbs": bulbs.map(|step| cell_json(step.cell)).collect::<Value>()})
    }

    fn answer_fields(input: &Input<Self>, solution: Option<&Solution>) -> Value {
        let lit = solution.and_then(|solution| solution.position(&input.puzzle).ok());
        json!({"solution": lit.as_ref().map(rows_json)})
    }

    fn move_field(_: &Input<Self>, step: &Move) -> Value {
        move_json(step)
    }

    fn variants(&self, puzzle: &Puzzle, method: &str, solver: Solver) -> Vec<(Value, Solver)> {
        let size = format!("{}x{}", puzzle.rows(), puzzle.columns());
        let labels = |order: Option<&str>| json!({"size": size, "walls": puzzle.walls(), "method": method, "ordering": order});
        if Some(method) == Self::BASELINE {
            return vec![(labels(None), solver)];
        }
        let is_wanted = |order: &&Order| self.ordering.is_none_or(|chosen| chosen == **order);
        let variant = |&order: &Order| (labels(Some(order.name())), solver.clone().ordering(order));
        Order::ALL.iter().filter(is_wanted).map(variant).collect()
    }

    fn row(outcome: &Outcome<Solution, ()>, _: &Verdict) -> Value {
        let stats = outcome.stats();
        json!({
            "solved": match outcome.status() {
                Status::Solved => "yes".to_owned(),
                Status::Unsolvable => "unsolvable".to_owned(),
                Status::Stopped(stop) => format!("no: {stop}"),
            },
            "nodes": stats.expanded,
            "generated": stats.generated,
            "ms": milliseconds(stats.elapsed),
        })
    }
}

/// The board under numbered columns. Without color, `O` is a bulb, `*` a lit cell, `.` a dark one,
/// `x` a cross and `#` a wall; brackets single a cell out.
pub fn board(position: &Position, singled_out: &[Cell]) -> String {
    let puzzle = position.puzzle();
    grid(puzzle.rows(), puzzle.columns(), 1, |cell| {
        let light = if position.is_lit(cell) { LIT } else { DARK };
        let (ground, symbol) = match (puzzle.tile_at(cell), position.mark_at(cell)) {
            (Some(Tile::Wall), _) => (WALL, '#'),
            (Some(Tile::Clue(number)), _) => (WALL, char::from(b'0' + number)),
            (_, Mark::Bulb) => (light, 'O'),
            (_, Mark::Cross) => (light, 'x'),
            (_, Mark::Blank) => (light, if light == LIT { '*' } else { '.' }),
        };
        let is_singled_out = singled_out.contains(&cell);
        let ground = if is_singled_out { SINGLED_OUT } else { ground };
        tile(ground, symbol, is_singled_out)
    })
}

/// A string for each row.
pub fn rows_json(position: &Position) -> Value {
    position.to_string().lines().collect()
}

/// `[row, column]`, from 0.
pub fn cell_json(cell: Cell) -> Value {
    json!([cell.row, cell.column])
}

/// A list of [`cell_json`].
pub fn cells_json(cells: &[Cell]) -> Value {
    cells.iter().copied().map(cell_json).collect()
}

pub(super) fn move_json(step: &Move) -> Value {
    json!({"cell": cell_json(step.cell), "mark": step.mark.name()})
}
