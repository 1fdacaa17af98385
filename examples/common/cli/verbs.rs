//! What the common verbs do with one puzzle.

use anyhow::Result;
use puzzle_io::{Sheet, Svg};
use search_core::{Play, Status, Stop};
use serde_json::Value;

use super::report::merged;
use super::terminal::{bold, printable_lines, verdict_line};
use super::{Command, Job, Report};
use crate::adapter::{Adapter, Input, Reading, Turn, judge};
use crate::words::count;

/// The answer, step by step, and what is proven of it.
pub fn solve<C: Command>(job: &Job<'_, C>) -> Result<Report> {
    let (adapter, input, puzzle) = (job.adapter, job.input, &job.input.puzzle);
    let outcome = adapter.search(&job.solver()?, puzzle);
    let (verdict, answer) = (judge(adapter, input, &outcome)?, C::shown(&outcome));
    let mut report = job.report().outcome(&outcome).warnings(&verdict.warnings);
    if verdict.status != outcome.status() {
        report = report.status(verdict.status).field("stopped_by", ());
    }
    let board = || match answer {
        Some(answer) => C::show_answer(puzzle, answer),
        None => C::show(&Play::start(puzzle), &[]),
    };
    let picture = || match answer {
        Some(answer) => C::draw_answer(puzzle, answer, &verdict.to_string()),
        None => C::draw_input(input),
    };
    Ok(report
        .fields(|| merged(C::answer_fields(input, answer), verdict.fields.clone()))
        .text(|| input.facts().join(", "))
        .text(board)
        .text(|| verdict_line(&verdict, outcome.stats().elapsed))
        .picture(picture))
}

/// What was understood.
pub fn read<C: Command>(job: &Job<'_, C>) -> Result<Report> {
    let (input, text) = (job.input, job.adapter.text(job.input)?);
    let picture = || match &input.reading {
        Some(reading) => Ok(reading.draw()),
        None => C::draw_input(input),
    };
    let report = job.report().field("text", text.clone());
    Ok(report
        .text(|| C::colored(&input.puzzle, &text))
        .picture(picture))
}

/// The next step, and why.
pub fn hint<C: Command>(job: &Job<'_, C>) -> Result<Report> {
    let position = job.input.position()?;
    let advice = job.adapter.hint(job.input, &job.setup(None)?)?;
    let next = advice.turns.first().map_or(&[][..], |turn| &turn.moves);
    let text = || {
        // Some boards list the move below them, and it need not be said twice.
        let board = C::show(&position, next);
        let said = advice.turns.first().map(|turn| &turn.step.text);
        let said = said.filter(|&said| board.contains(said));
        let reason = said.and_then(|said| advice.text.strip_prefix(said)?.strip_prefix('.'));
        board + &printable_lines(reason.unwrap_or(&advice.text).trim_start())
    };
    Ok((job.report().status(advice.status))
        .field(
            "move",
            next.first().map(|step| C::move_field(job.input, step)),
        )
        .field("reason", advice.text.clone())
        .fields(|| advice.fields.clone())
        .text(text)
        .picture(|| match &advice.sheet {
            Some(draw) => draw(&position),
            None => draw_turns(job.input, &advice.turns),
        }))
}

fn draw_turns<A: Adapter>(input: &Input<A>, turns: &[Turn<A>]) -> Result<Svg> {
    let (mut sheet, mut position) = (Sheet::new("Hint"), input.position()?);
    sheet.steps(turns.len(), |run| {
        let first = &turns[run.start];
        let drawing = (first.draw)(&position);
        for step in turns[run].iter().flat_map(|turn| &turn.moves) {
            // A hint's moves are legal.
            let _ = position.apply(step.clone());
        }
        (first.step.swatch.label.clone(), drawing)
    });
    sheet.panel("the result", A::draw(&position, None));
    Ok(sheet.to_svg())
}

/// Adds a list of `solutions` to a report, in the JSON field `name`. `ending` is whether there are
/// more, or what stopped the search for them.
pub fn list<T>(
    report: Report,
    (name, solutions): (&str, &[T]),
    ending: Result<bool, Stop>,
    as_json: impl Fn(&T) -> Value,
    as_text: impl Fn(&T) -> String,
) -> Report {
    let why = match ending {
        Ok(true) => "there are more; raise --limit".to_owned(),
        Ok(false) => "there is no other".to_owned(),
        Err(stop) => stop.to_string(),
    };
    let status = match ending {
        Ok(false) if solutions.is_empty() => Status::Unsolvable,
        Err(stop) if solutions.is_empty() => Status::Stopped(stop),
        _ => Status::Solved,
    };
    (report.status(status).field("complete", ending == Ok(false)))
        .field(name, solutions.iter().map(as_json).collect::<Value>())
        .text(|| solutions.iter().map(|each| as_text(each) + "\n").collect())
        .text(|| bold(format!("{}; {why}", count(solutions.len(), "solution"))))
}

/// A row for each way to search. The status is the most that any of them found out.
pub fn compare<C: Command>(job: &Job<'_, C>, csv: bool) -> Result<Report> {
    let (adapter, puzzle) = (job.adapter, &job.input.puzzle);
    let mut names = job.algorithms()?;
    if let Some(baseline) = C::BASELINE.filter(|name| !names.contains(name)) {
        names.insert(0, baseline);
    }
    let (mut rows, mut statuses) = (Vec::new(), Vec::new());
    for name in names {
        let solver = adapter.solver(&job.setup(Some(name))?)?;
        for (labels, solver) in adapter.variants(puzzle, name, solver) {
            let outcome = adapter.search(&solver, puzzle);
            let verdict = judge(adapter, job.input, &outcome)?;
            rows.push(merged(labels, C::row(&outcome, &verdict)));
            statuses.push(verdict.status);
        }
    }
    statuses.sort_by_key(|&status| (status != Status::Solved, status != Status::Unsolvable));
    Ok(job.report().status(statuses[0]).table(&rows, csv))
}
