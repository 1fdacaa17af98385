//! One hard puzzle on every core, beside the same on one.

use anyhow::{Result, ensure};
use search_core::{Budget, Solve};

use crate::harness::{Comparison, Group, corpus_file, race};

pub(crate) const GROUPS: &[Group] = &[
    Group {
        name: "threads_flood",
        peer: "one thread",
        run: || {
            compare(
                &color_flood::Solver::new(),
                &text("flood/large/b30c6-1.txt")?.parse()?,
            )
        },
    },
    Group {
        name: "threads_kami",
        peer: "one thread",
        run: || {
            let levels = text("kami/journey.jsonl")?;
            compare(
                &kami::Solver::new(),
                &levels.lines().nth(107).unwrap_or_default().parse()?,
            )
        },
    },
    Group {
        name: "threads_amado",
        peer: "one thread",
        run: || {
            compare(
                &amado::Solver::new(),
                &text("amado/seedstyle-square-6x6-b.txt")?.parse()?,
            )
        },
    },
];

fn text(name: &str) -> Result<String> {
    Ok(String::from_utf8(corpus_file(name)?)?)
}

fn compare<S: Solve<Cost = u32> + Clone>(solver: &S, puzzle: &S::Puzzle) -> Result<Comparison> {
    let cores = std::thread::available_parallelism()?.get();
    let on = |threads| {
        let outcome = (solver
            .clone()
            .with_budget(Budget::default().threads(threads)))
        .solve(puzzle);
        (
            outcome.cost(),
            outcome.lower_bound(),
            outcome.stats().expanded,
        )
    };
    let (all, one) = race(|| on(cores), || on(1));
    ensure!(all.answer == one.answer, "the outcomes differ");
    let (cost, bound, nodes) = one.answer;
    Ok(Comparison {
        ours: all.time,
        peer: one.time,
        note: format!(
            "{cores} threads; {} moves, at least {bound}, {nodes} nodes",
            cost.unwrap_or(0)
        ),
    })
}
