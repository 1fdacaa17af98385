//! The verb `check`.

use akari::{Cell, Mistake, Review, Solver, Status, draw};
use anyhow::Result;
use common::cli::Report;
use common::cli::terminal::bold;
use common::puzzles::akari::{board, cell_json, cells_json};
use common::words::count;
use serde_json::{Value, json};

use crate::Job;

pub(crate) fn check(job: &Job<'_>) -> Result<Report> {
    let position = &job.input.position()?;
    let solver = Solver::new().budget(job.budget.clone());
    let (mistakes, review) = (solver.mistakes(position), solver.review(position.puzzle()));
    let wrong = mistakes.as_deref().unwrap_or_default();
    let mut singled_out: Vec<Cell> = wrong.iter().map(Mistake::cell).collect();
    let mistake_json = |m: &Mistake| json!({"cell": cell_json(m.cell()), "reason": m.to_string()});
    let listed: Option<Value> = mistakes
        .is_ok()
        .then(|| wrong.iter().map(mistake_json).collect());
    let mut status = mistakes
        .as_ref()
        .err()
        .map_or(Status::Solved, |&stop| Status::Stopped(stop));

    let (fields, of_puzzle) = match &review {
        Ok(Review::Unsolvable { conflicting, .. }) => {
            singled_out.extend(conflicting);
            status = Status::Unsolvable;
            let fields = json!({"solutions": "0", "conflicting": cells_json(conflicting)});
            (
                fields,
                format!("No solution. The clues at fault: {}", names(conflicting)),
            )
        }
        Ok(Review::Unique {
            grade, redundant, ..
        }) => {
            let spare = match names(redundant).as_str() {
                "" => "Every clue is needed.".to_owned(),
                clues => format!("Redundant clues, of which any one may go: {clues}"),
            };
            (
                json!({"solutions": "1", "grade": grade.name(), "redundant": cells_json(redundant)}),
                format!("One solution; the grade is {grade}. {spare}"),
            )
        }
        Ok(Review::Several { differs_at, .. }) => (
            json!({"solutions": "2+", "differs_at": cell_json(*differs_at)}),
            format!("Several solutions: two of them differ at {differs_at}."),
        ),
        Err(stop) => {
            status = Status::Stopped(*stop);
            (Value::Null, format!("No review: {stop}."))
        }
    };
    let has_marks = position.marks().next().is_some();
    let of_marks = match &mistakes {
        _ if !has_marks || matches!(review, Ok(Review::Unsolvable { .. })) => String::new(),
        Err(stop) => format!("The bulbs were not checked: {stop}.\n"),
        Ok(_) if position.is_solved() => "The bulbs solve the puzzle.\n".to_owned(),
        Ok(_) if wrong.is_empty() => "No mistake so far.\n".to_owned(),
        Ok(_) => {
            let reasons: Vec<_> = wrong
                .iter()
                .map(|mistake| format!("  {mistake}\n"))
                .collect();
            format!("{}:\n{}", count(wrong.len(), "mistake"), reasons.concat())
        }
    };
    Ok((job.report().status(status).fault(!wrong.is_empty()))
        .field("mistakes", listed)
        .fields(|| fields)
        .text(|| board(position, &singled_out) + &of_marks + &bold(of_puzzle))
        .picture(|| Ok(draw::singled_out(position, &singled_out))))
}

fn names(cells: &[Cell]) -> String {
    let names: Vec<_> = cells.iter().map(Cell::to_string).collect();
    names.join(" ")
}
