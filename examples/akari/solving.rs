//! The verbs that search: `solve`, `count`, `list` and `compare`.

use akari::{
    Algorithm, Cell, Move, Order, Position, Puzzle, Solution, Solver, Status, Uniqueness, draw,
};
use anyhow::{Context, Result};
use common::terminal::{bold, count as counted, duration};
use common::{Job, Report, Table, milliseconds};
use serde_json::Value;

use crate::cli::Cli;
use crate::show;

/// The textbook searches keep their own node limit unless the flags give one.
fn solver(algorithm: Algorithm, order: Order, job: &Job<'_>) -> Solver {
    let budget = match job.budget() {
        budget if algorithm == Algorithm::Learning || budget.node_limit().is_some() => budget,
        budget => budget.nodes(akari::solve::TEXTBOOK_NODE_LIMIT),
    };
    Solver::new()
        .algorithm(algorithm)
        .ordering(order)
        .budget(budget)
}

fn checked(puzzle: &Puzzle, bulbs: &[Cell]) -> Result<Position> {
    puzzle
        .check(bulbs)
        .context("the solver's answer is wrong")?;
    Ok(Position::with_moves(
        puzzle,
        bulbs.iter().copied().map(Move::bulb),
    )?)
}

pub(crate) fn solve(puzzle: &Puzzle, job: &Job<'_>, cli: &Cli) -> Result<Report> {
    let (algorithm, order) = (
        cli.algorithm.unwrap_or_default(),
        cli.ordering.unwrap_or_default(),
    );
    let outcome = solver(algorithm, order, job).solve(puzzle);
    let solved = (outcome
        .solution()
        .map(|found| checked(puzzle, found.bulbs())))
    .transpose()?;
    let mut differs = None;
    let (solutions, verdict) = match (outcome.solution().map(Solution::uniqueness), outcome.stop())
    {
        (None, None) => (
            Some("0"),
            "Proven unsolvable; `check` names the clues at fault".to_owned(),
        ),
        (None, Some(stop)) => (None, format!("No answer: {stop}")),
        (Some(Uniqueness::Unique), _) => (Some("1"), "Solved, and proven unique".to_owned()),
        (Some(Uniqueness::Several { differs_at, .. }), _) => {
            differs = Some(*differs_at);
            (
                Some("2+"),
                format!("Solved, but not unique: another solution has no bulb at {differs_at}"),
            )
        }
        (Some(_), Some(stop)) => (None, format!("Solved, but perhaps not unique: {stop}")),
        (Some(_), None) => (
            None,
            format!("Solved; {algorithm} does not test uniqueness"),
        ),
    };
    let report = (job.report().outcome(&outcome))
        .field("solution", solved.as_ref().map(show::rows_json))
        .field("solutions", solutions)
        .field("differs_at", differs.map(show::cell_json));
    let shown = solved.unwrap_or_else(|| Position::new(puzzle));
    let time = duration(outcome.stats().elapsed);
    Ok(report
        .text(|| {
            format!(
                "{}{} ({time})",
                show::board(&shown, differs.as_slice()),
                bold(verdict)
            )
        })
        .picture(|| Some(draw::singled_out(&shown, differs.as_slice()))))
}

pub(crate) fn count(puzzle: &Puzzle, job: &Job<'_>) -> Report {
    let outcome = Solver::new().budget(job.budget()).count(puzzle);
    let number = outcome.solution().cloned().unwrap_or_default();
    let (solutions, verdict) = match outcome.stop() {
        None => (
            Some(number.to_string()),
            format!("Exactly {}", counted(number, "solution")),
        ),
        Some(stop) => (None, format!("No count: {stop}")),
    };
    (job.report().outcome(&outcome).field("solutions", solutions))
        .text(|| format!("{} ({})", bold(verdict), duration(outcome.stats().elapsed)))
}

pub(crate) fn list(puzzle: &Puzzle, job: &Job<'_>, limit: usize) -> Result<Report> {
    let mut solutions = Solver::new().budget(job.budget()).solutions(puzzle);
    let mut found = Vec::new();
    let (status, ending) = loop {
        match solutions.next() {
            Some(Ok(bulbs)) if found.len() < limit => found.push(checked(puzzle, &bulbs)?),
            Some(Ok(_)) => break (Status::Solved, "there are more; raise --limit".to_owned()),
            Some(Err(stop)) => break (Status::Stopped(stop), stop.to_string()),
            None => break (Status::Unsolvable, "there is no other".to_owned()),
        }
    };
    let boards = || {
        found
            .iter()
            .map(|position| show::board(position, &[]) + "\n")
    };
    let verdict = format!("{}; {ending}", counted(found.len(), "solution"));
    Ok((job.report().status(if found.is_empty() {
        status
    } else {
        Status::Solved
    }))
    .field("list", found.iter().map(show::rows_json).collect::<Value>())
    .field("complete", status == Status::Unsolvable)
    .text(|| boards().collect::<String>() + &bold(verdict)))
}

pub(crate) fn compare(puzzle: &Puzzle, job: &Job<'_>, cli: &Cli, csv: bool) -> Result<Report> {
    let mut table = Table::default();
    let is_wanted =
        |&&a: &&Algorithm| a == Algorithm::Learning || cli.algorithm.is_none_or(|b| a == b);
    for &algorithm in Algorithm::ALL.iter().filter(is_wanted) {
        let orders = Order::ALL
            .iter()
            .filter(|&&a| cli.ordering.is_none_or(|b| a == b));
        let orders: Vec<_> = match algorithm {
            Algorithm::Learning => vec![None],
            _ => orders.copied().map(Some).collect(),
        };
        for order in orders {
            let outcome = solver(algorithm, order.unwrap_or_default(), job).solve(puzzle);
            outcome
                .solution()
                .map(|found| checked(puzzle, found.bulbs()))
                .transpose()?;
            let solved = match outcome.status() {
                Status::Solved => "yes".to_owned(),
                Status::Unsolvable => "unsolvable".to_owned(),
                Status::Stopped(stop) => format!("no: {stop}"),
            };
            table.row([
                (
                    "size",
                    format!("{}x{}", puzzle.rows(), puzzle.columns()).into(),
                ),
                ("walls", puzzle.walls().into()),
                ("method", algorithm.name().into()),
                ("ordering", order.map(Order::name).into()),
                ("solved", solved.into()),
                ("nodes", outcome.stats().expanded.into()),
                ("generated", outcome.stats().generated.into()),
                ("ms", milliseconds(outcome.stats().elapsed).into()),
            ]);
        }
    }
    Ok(job.report().table(&table, csv))
}
