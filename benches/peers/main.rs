//! Our code beside its peers: `cargo bench --bench peers -- [--json] [GROUP…]`.

mod akari;
mod amado;
mod color_flood;
mod harness;
mod kami;
mod search;
mod tangram;
mod threads;
mod vision;

use std::process::ExitCode;

use harness::{Comparison, Group, NoCorpus};

const GROUPS: &[&[Group]] = &[
    kami::GROUPS,
    vision::GROUPS,
    search::GROUPS,
    akari::GROUPS,
    color_flood::GROUPS,
    tangram::GROUPS,
    amado::GROUPS,
    threads::GROUPS,
];

fn main() -> ExitCode {
    if let Some(status) = search::serve_memory_probe() {
        return status;
    }
    let (flags, names): (Vec<String>, Vec<String>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with("--"));
    let json = flags.iter().any(|flag| flag == "--json");
    let groups = || GROUPS.iter().copied().flatten();
    if let Some(unknown) = names
        .iter()
        .find(|name| groups().all(|group| group.name != *name))
    {
        let known: Vec<_> = groups().map(|group| group.name).collect();
        eprintln!("no group is named {unknown}; try {}", known.join(", "));
        return ExitCode::FAILURE;
    }

    if !json {
        println!(
            "{:<22} {:<24} {:>10} {:>10} {:>8}",
            "group", "peer", "ours (s)", "peer (s)", "ratio"
        );
    }
    let mut status = ExitCode::SUCCESS;
    for group in groups().filter(|group| names.is_empty() || names.iter().any(|n| n == group.name))
    {
        match (group.run)() {
            Ok(comparison) => print_row(group, &comparison, json),
            Err(error) => {
                eprintln!("{:<22} {error:#}", group.name);
                if !error.is::<NoCorpus>() {
                    status = ExitCode::FAILURE;
                }
            }
        }
    }
    status
}

fn print_row(group: &Group, comparison: &Comparison, json: bool) {
    let (ours, peer) = (comparison.ours.as_secs_f64(), comparison.peer.as_secs_f64());
    if json {
        let row = serde_json::json!({
            "group": group.name,
            "peer": group.peer,
            "ours_seconds": ours,
            "peer_seconds": peer,
            "note": comparison.note,
        });
        println!("{row}");
    } else {
        println!(
            "{:<22} {:<24} {ours:>10.4} {peer:>10.4} {:>7.1}x  {}",
            group.name,
            group.peer,
            peer / ours,
            comparison.note
        );
    }
}
