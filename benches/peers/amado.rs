//! The default Amado solver beside IDA* with the count of wrong tiles.

use std::time::Duration;

use amado::solve::Algorithm;
use amado::{Budget, Puzzle, Solver};
use anyhow::{Result, ensure};

use crate::harness::{Comparison, Group, corpus_file, time};

pub(crate) const GROUPS: &[Group] = &[Group {
    name: "amado",
    peer: "IDA*, wrong tiles",
    run: levels,
}];

const PEER_TIME_LIMIT: Duration = Duration::from_secs(10);

fn levels() -> Result<Comparison> {
    let text = |name: &str| {
        anyhow::Ok(amado::text::to_text(&corpus_file(&format!(
            "amado/{name}"
        ))?)?)
    };
    let peer = Solver::new()
        .algorithm(Algorithm::IdaStar)
        .budget(Budget::unlimited().time(PEER_TIME_LIMIT));
    let (mut total, mut tried, mut finished) = (Comparison::default(), 0, 0);
    for name in text("expected.tsv")?
        .lines()
        .skip(1)
        .filter_map(|row| row.split('\t').next())
    {
        let puzzle: Puzzle = text(name)?.parse()?;
        if amado::obstacle(&puzzle).is_some() {
            continue;
        }
        tried += 1;
        let theirs = time(|| peer.solve(&puzzle));
        if theirs.answer.is_optimal() {
            let ours = time(|| amado::solve(&puzzle));
            ensure!(
                ours.answer.is_optimal() && ours.answer.cost() == theirs.answer.cost(),
                "{name} disagrees"
            );
            finished += 1;
            total.ours += ours.time;
            total.peer += theirs.time;
        }
    }
    total.note = format!("IDA* finishes {finished} of {tried} solvable levels");
    Ok(total)
}
