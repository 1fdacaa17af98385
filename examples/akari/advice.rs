//! The verbs that explain: `check` and `hint`.

use akari::{Cell, Hint, HintError, Mistake, Position, Review, Solver, Status, draw};
use common::terminal::{bold, count};
use common::{Job, Report};
use serde_json::{Value, json};

use crate::show;

pub(crate) fn check(position: &Position, job: &Job<'_>) -> Report {
    let solver = Solver::new().budget(job.budget());
    let (mistakes, review) = (solver.mistakes(position), solver.review(position.puzzle()));
    let wrong = mistakes.as_deref().unwrap_or_default();
    let mut singled_out: Vec<Cell> = wrong.iter().map(Mistake::cell).collect();
    let mistake_json =
        |m: &Mistake| json!({"cell": show::cell_json(m.cell()), "reason": m.to_string()});
    let listed = mistakes
        .is_ok()
        .then(|| wrong.iter().map(mistake_json).collect::<Value>());
    let report = job
        .report()
        .status(
            mistakes
                .as_ref()
                .map_or_else(|&stop| Status::Stopped(stop), |_| Status::Solved),
        )
        .fault(!wrong.is_empty())
        .field("mistakes", listed);

    let (report, of_puzzle) = match &review {
        Ok(Review::Unsolvable { conflicting, .. }) => {
            singled_out.extend(conflicting);
            let report = report.status(Status::Unsolvable).field("solutions", "0");
            let text = format!(
                "No solution. The clues at fault: {}",
                show::cells(conflicting)
            );
            (
                report.field("conflicting", show::cells_json(conflicting)),
                text,
            )
        }
        Ok(Review::Unique {
            grade, redundant, ..
        }) => {
            let report = report.field("solutions", "1").field("grade", grade.name());
            let spare = match redundant[..] {
                [] => "Every clue is needed.".to_owned(),
                _ => format!(
                    "Redundant clues, of which any one may go: {}",
                    show::cells(redundant)
                ),
            };
            let text = format!("One solution; the grade is {grade}. {spare}");
            (report.field("redundant", show::cells_json(redundant)), text)
        }
        Ok(Review::Several { differs_at, .. }) => (
            (report.field("solutions", "2+")).field("differs_at", show::cell_json(*differs_at)),
            format!("Several solutions: two of them differ at {differs_at}."),
        ),
        Err(stop) => (
            report.status(Status::Stopped(*stop)),
            format!("No review: {stop}."),
        ),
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
    report
        .text(|| show::board(position, &singled_out) + &of_marks + &bold(of_puzzle))
        .picture(|| Some(draw::singled_out(position, &singled_out)))
}

pub(crate) fn hint(position: &Position, job: &Job<'_>, steps: usize) -> Report {
    let (mut hints, mut error) = (Vec::new(), None);
    for hint in Solver::new()
        .budget(job.budget())
        .hints(position)
        .take(steps.max(1))
    {
        match hint {
            Ok(hint) => hints.push(hint),
            Err(cause) => error = Some(cause),
        }
    }
    let status = match error {
        Some(HintError::Stopped(stop)) if hints.is_empty() => Status::Stopped(stop),
        Some(HintError::Unsolvable) => Status::Unsolvable,
        _ => Status::Solved,
    };
    let text = || {
        let first = hints.first().map_or(&[][..], Hint::moves);
        let mut text = show::board(position, &first.iter().map(|m| m.cell).collect::<Vec<_>>());
        text.extend(
            (1..)
                .zip(&hints)
                .map(|(number, hint)| format!("{number}. {hint}\n")),
        );
        match error {
            Some(error) => text + &format!("No hint: {error}."),
            None if hints.len() < steps.max(1) => text + "The puzzle is solved.",
            None => text,
        }
    };
    (job.report()
        .status(status)
        .field("hints", hints.iter().map(hint_json).collect::<Value>()))
    .text(text)
    .picture(|| (!hints.is_empty()).then(|| draw::hints(position, &hints)))
}

fn hint_json(hint: &Hint) -> Value {
    let moves = hint.moves().iter().map(|step| {
        json!({"cell": show::cell_json(step.cell), "mark": format!("{:?}", step.mark).to_lowercase()})
    });
    json!({
        "rule": hint.rule().name(),
        "text": hint.to_string(),
        "moves": moves.collect::<Value>(),
        "cited": show::cells_json(hint.cited()),
    })
}
