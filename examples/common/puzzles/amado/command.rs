use amado::text::letters;
use amado::{Direction, Position, Puzzle};
use serde_json::{Value, json};

use super::{Amado, show};
use crate::adapter::Input;
use crate::cli::Command;

impl Command for Amado {
    const NAME: &str = "amado";
    const SUGGESTIONS: &[&str] = &[
        "play",
        "generate --size 3 --out level.txt",
        "compare level.txt",
    ];

    fn show(position: &Position, moves: &[Direction]) -> String {
        show::boards(position.current()) + &show::steps(moves)
    }

    fn puzzle_fields(puzzle: &Puzzle) -> Value {
        json!({"level": puzzle.to_string()})
    }

    fn answer_fields(input: &Input<Self>, moves: Option<&Vec<Direction>>) -> Value {
        json!({
            "moves": moves.map(|moves| letters(moves)),
            "reason": amado::obstacle(&input.puzzle).map(|why| why.to_string()),
        })
    }

    fn move_field(_: &Input<Self>, &step: &Direction) -> Value {
        letters(&[step]).into()
    }
}
