//! What each verb does with one puzzle.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use common::terminal::{self, bold, duration};
use common::{Job, Report, Table, milliseconds};
use serde_json::Value;
use tangram::solve::Algorithm;
use tangram::{Arrangement, Hint, HintError, Mode, Position, Puzzle, Solver, Status, draw};

use crate::cli::Cli;
use crate::show;

const ANY_SHAPE_TIME: Duration = Duration::from_secs(2);

fn advise_mode(error: tangram::solve::NotABoard) -> anyhow::Error {
    anyhow::anyhow!("{error}: use --mode thirteen")
}

fn solver(puzzle: &Puzzle, job: &Job<'_>, cli: &Cli) -> Result<Solver> {
    let (mode, mut budget) = (puzzle.mode(), job.budget());
    let choices = Algorithm::for_mode(mode);
    if let Some(chosen) = cli.algorithm {
        let names: Vec<_> = choices.iter().map(|choice| choice.name()).collect();
        ensure!(
            choices.contains(&chosen),
            "mode {mode} has no {chosen}; choose one of {}",
            names.join(", ")
        );
    }
    if mode == Mode::Any && cli.options.time_limit.is_none() {
        budget = budget.time(ANY_SHAPE_TIME);
    }
    Ok(cli.solver().budget(budget))
}

fn describe(puzzle: &Puzzle, job: &Job<'_>) -> Report {
    let report = job
        .report()
        .field("mode", puzzle.mode().name())
        .field("unit", puzzle.unit());
    match puzzle.grid() {
        Some(grid) => report.field("area", grid.board().cells().len()),
        None => report,
    }
    .text(|| show::grid_line(puzzle))
}

pub(crate) fn solve(puzzle: &Puzzle, job: &Job<'_>, cli: &Cli) -> Result<Report> {
    let outcome = solver(puzzle, job, cli)?.solve(puzzle);
    if let Some(found) = outcome.solution() {
        puzzle
            .check(found.placements())
            .context("the solver's answer is wrong")?;
    }
    let shown = outcome.solution().or(outcome.partial());
    let placements = shown.map_or(&[][..], Arrangement::placements);
    let verdict = show::verdict(puzzle, &outcome);
    let mut report = describe(puzzle, job).outcome(&outcome);
    if show::is_no_fit(puzzle, &outcome) {
        let reason =
            "no fit was found within the tolerance; --mode any looks harder for a likeness";
        report = report
            .status(Status::Unsolvable)
            .field("stopped_by", Value::Null)
            .field("reason", reason);
    }
    Ok(report
        .field("pieces", show::pieces_json(puzzle, placements))
        .field("unit", shown.map_or(puzzle.unit(), Arrangement::unit))
        .field("iou", shown.map(|shown| shown.fit().iou))
        .field("depth", shown.map(|shown| shown.fit().depth))
        .text(|| show::figure(puzzle, placements) + &show::steps(puzzle, placements))
        .text(|| format!("{} ({})", bold(&verdict), duration(outcome.stats().elapsed)))
        .picture(|| draw::steps(puzzle, placements, &verdict).ok()))
}

pub(crate) fn count(puzzle: &Puzzle, job: &Job<'_>, cli: &Cli) -> Result<Report> {
    let outcome = solver(puzzle, job, cli)?
        .count(puzzle)
        .map_err(advise_mode)?;
    let found = outcome
        .solution()
        .or(outcome.partial())
        .copied()
        .unwrap_or_default();
    let tally = format!(
        "{}, {} distinct",
        terminal::count(found.all, "tiling"),
        found.distinct
    );
    let verdict = match outcome.stop() {
        Some(stop) => format!("Stopped: {stop}, at {tally}"),
        None => tally,
    };
    let is_whole = outcome.stop().is_none();
    Ok((describe(puzzle, job).outcome(&outcome))
        .field("all", is_whole.then_some(found.all))
        .field("distinct", is_whole.then_some(found.distinct))
        .text(|| format!("{} ({})", bold(verdict), duration(outcome.stats().elapsed)))
        .picture(|| Some(draw::board(puzzle))))
}

pub(crate) fn list(
    puzzle: &Puzzle,
    job: &Job<'_>,
    cli: &Cli,
    all: bool,
    limit: u64,
) -> Result<Report> {
    let (mut tilings, mut has_more) = (Vec::new(), false);
    let keep = |tiling: tangram::Arrangement| {
        has_more = tilings.len() as u64 == limit;
        if has_more {
            return ControlFlow::Break(());
        }
        tilings.push(tiling.placements().to_vec());
        ControlFlow::Continue(())
    };
    let solver = solver(puzzle, job, cli)?;
    let outcome = if all {
        solver.tilings(puzzle, keep)
    } else {
        solver.distinct_tilings(puzzle, keep)
    };
    let outcome = outcome.map_err(advise_mode)?;
    let verdict = terminal::count(tilings.len(), "tiling")
        + &match outcome.stop() {
            Some(stop) => format!(", and then {stop}"),
            None if has_more => "; raise --limit for more".to_owned(),
            None => ", and there are no more".to_owned(),
        };
    let as_json: Value = tilings
        .iter()
        .map(|tiling| show::pieces_json(puzzle, tiling))
        .collect();
    Ok((describe(puzzle, job).outcome(&outcome))
        .field("tilings", as_json)
        .field("complete", !has_more && outcome.stop().is_none())
        .text(|| {
            tilings
                .iter()
                .map(|tiling| show::figure(puzzle, tiling) + "\n")
                .collect()
        })
        .text(|| bold(&verdict))
        .picture(|| {
            let mut sheet = puzzle_io::Sheet::new(&verdict);
            for tiling in &tilings {
                sheet.step("", show::drawing(puzzle, tiling)?);
            }
            Some(sheet.to_svg())
        }))
}

pub(crate) fn hint(mut position: Position, job: &Job<'_>, cli: &Cli) -> Result<Report> {
    let puzzle = &position.puzzle().clone();
    let (status, reason) = match solver(puzzle, job, cli)?.hint(&position) {
        Ok(Some(Hint::Place(placement))) => {
            position.apply(placement).context("the hint is wrong")?;
            (
                Status::Solved,
                format!("Place {}", show::step(puzzle, &placement)),
            )
        }
        Ok(Some(Hint::TakeBack(placement))) => {
            position.undo();
            let name = puzzle.name_of(&placement);
            (
                Status::Solved,
                format!("Take back {name}: the rest do not fit around these pieces"),
            )
        }
        Ok(_) => (Status::Solved, "Already solved".to_owned()),
        Err(HintError::Stopped(stop)) => (Status::Stopped(stop), format!("No hint: {stop}")),
        Err(error) => (Status::Unsolvable, format!("No hint: {error}")),
    };
    let placements = position.moves();
    Ok((describe(puzzle, job).status(status))
        .field("pieces", show::pieces_json(puzzle, placements))
        .field("reason", anstream::adapter::strip_str(&reason).to_string())
        .text(|| show::figure(puzzle, placements) + &reason)
        .picture(|| show::drawing(puzzle, placements)))
}

pub(crate) fn compare(puzzle: &Puzzle, job: &Job<'_>, cli: &Cli, csv: bool) -> Result<Report> {
    let (solver, mut table, mut status) = (solver(puzzle, job, cli)?, Table::default(), None);
    let algorithms = Algorithm::for_mode(puzzle.mode()).iter();
    for &algorithm in algorithms.filter(|&&each| cli.algorithm.is_none_or(|chosen| chosen == each))
    {
        let outcome = solver.clone().algorithm(algorithm).solve(puzzle);
        let (ending, own_status) = match outcome.status() {
            _ if show::is_no_fit(puzzle, &outcome) => ("no fit", Status::Unsolvable),
            Status::Solved => ("solved", Status::Solved),
            Status::Unsolvable => ("unsolvable", Status::Unsolvable),
            stopped @ Status::Stopped(_) => ("stopped", stopped),
        };
        if status.is_none() || own_status == Status::Solved {
            status = Some(own_status);
        }
        let (shown, work) = (outcome.solution().or(outcome.partial()), outcome.stats());
        table.row([
            ("algorithm", algorithm.name().into()),
            ("outcome", ending.into()),
            ("pieces", shown.map(|shown| shown.placements().len()).into()),
            (
                "iou",
                shown
                    .map(|shown| (shown.fit().iou * 1e3).round() / 1e3)
                    .into(),
            ),
            ("expanded", work.expanded.into()),
            ("generated", work.generated.into()),
            ("ms", milliseconds(work.elapsed).into()),
        ]);
    }
    Ok(job
        .report()
        .status(status.unwrap_or(Status::Solved))
        .table(&table, csv))
}
