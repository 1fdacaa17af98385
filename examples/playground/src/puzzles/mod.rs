//! Each puzzle crate, in the terms of [`model`](crate::model). A folder's `mod.rs` reads and
//! generates, `solving.rs` solves, and `playing.rs` plays.

/// The bytes of one of the project's fixtures.
macro_rules! fixture {
    ($path:literal) => {
        include_bytes!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../fixtures/",
            $path
        ))
    };
}

mod akari;
mod amado;
mod color_flood;
mod kami;
mod tangram;

use common::terminal::count;

use crate::model::Kind;

pub(crate) fn all() -> Vec<Kind> {
    vec![
        kami::kind(),
        color_flood::kind(),
        tangram::kind(),
        akari::kind(),
        amado::kind(),
    ]
}

fn size_fact(rows: usize, columns: usize) -> String {
    format!("{rows} × {columns}")
}

fn limit_fact(limit: Option<u32>) -> Option<String> {
    limit.map(|moves| format!("{} allowed", count(moves, "move")))
}

/// Splits the name of an algorithm with a variant, such as `astar:color-count`.
fn variant(name: &str) -> (&str, Option<&str>) {
    (name.split_once(':')).map_or((name, None), |(algorithm, variant)| {
        (algorithm, Some(variant))
    })
}
