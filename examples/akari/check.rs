//! The verb `check`.

use akari::{Cell, Mistake, Position, Review, Solver, Status, draw};
use anyhow::Result;
use common::cli::Report;
use common::cli::terminal::bold;
use common::puzzles::akari::{Study, board, cell_json, cells_json, rows_json};
use common::words::count;
use puzzle_io::Sheet;
use serde_json::{Value, json};

use crate::Job;

pub(crate) fn check(job: &Job<'_>) -> Result<Report> {
    let position = &job.input.position()?;
    let solver = Solver::new().budget(job.budget.clone());
    let (mistakes, study) = (
        solver.mistakes(position),
        Study::new(position.puzzle(), &solver),
    );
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

    let of_puzzle = match &study {
        Ok(study) => {
            singled_out.extend(study.conflicting());
            if matches!(study.review, Review::Unsolvable { .. }) {
                status = Status::Unsolvable;
            }
            let (headline, detail) = study.words();
            open_part(position, study) + &bold(format_args!("{headline}. {detail}"))
        }
        Err(stop) => {
            status = Status::Stopped(*stop);
            bold(format_args!("No review: {stop}."))
        }
    };
    let [link, id] = Study::addresses(position.puzzle());
    let has_marks = position.marks().next().is_some();
    let of_marks = match &mistakes {
        _ if !has_marks || status == Status::Unsolvable => String::new(),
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
        .fields(|| study.as_ref().map_or(Value::Null, fields))
        .fields(|| json!({"link": link, "game_id": id}))
        .text(|| {
            format!(
                "{}{of_marks}{of_puzzle}\nLink: {link}\nGame ID: {id}",
                board(position, &singled_out)
            )
        })
        .picture(|| {
            let marked = draw::singled_out(position, &singled_out);
            let Some(study) = study
                .as_ref()
                .ok()
                .filter(|study| !study.solutions.is_empty())
            else {
                return Ok(marked);
            };
            let mut sheet = Sheet::new("Several solutions");
            sheet.panel("the puzzle", marked);
            sheet.panel("what they agree on", study.draw(position.puzzle()));
            for ((lit, own), caption) in study.differences().zip(["one solution", "another"]) {
                sheet.panel(caption, draw::singled_out(lit, &own));
            }
            Ok(sheet.to_svg())
        }))
}

fn fields(study: &Study) -> Value {
    match &study.review {
        Review::Unsolvable { conflicting, .. } => {
            json!({"solutions": "0", "conflicting": cells_json(conflicting)})
        }
        Review::Unique {
            grade, redundant, ..
        } => json!({"solutions": "1", "grade": grade.name(), "redundant": cells_json(redundant)}),
        Review::Several { differs_at, .. } => json!({
            "solutions": "2+",
            "differs_at": cell_json(*differs_at),
            "open": study.agreement.as_ref().map(|agreement| cells_json(&agreement.open)),
            "two_solutions": study.solutions.iter().map(rows_json).collect::<Value>(),
        }),
    }
}

/// Two solutions side by side, and beside them what all agree on: `b` for a bulb, and `?` for an open cell.
fn open_part(position: &Position, study: &Study) -> String {
    let mut boards: Vec<String> = study.solutions.iter().map(Position::to_string).collect();
    if let (Some(agreement), Some(first)) = (&study.agreement, boards.first()) {
        let mut symbols: Vec<char> = first.chars().collect();
        for cell in &agreement.open {
            symbols[cell.row * (position.puzzle().columns() + 1) + cell.column] = '?';
        }
        boards.push(symbols.into_iter().collect());
    }
    let rows = (0..position.puzzle().rows()).filter(|_| !boards.is_empty());
    let row = |row| {
        let parts: Vec<&str> = boards
            .iter()
            .filter_map(|board| board.lines().nth(row))
            .collect();
        format!("\n  {}", parts.join("   "))
    };
    match rows.map(row).collect::<String>() {
        rows if rows.is_empty() => rows,
        rows => format!("One solution, another, and what all agree on:{rows}\n"),
    }
}
