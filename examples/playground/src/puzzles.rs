//! The tabs, in their order on the page.

#[path = "../../sudoku/puzzle/mod.rs"]
mod sudoku;

use common::puzzles::{akari, amado, color_flood, kami, tangram};

use crate::model::Kind;

pub(crate) fn all() -> Vec<Kind> {
    vec![
        Kind::of::<kami::Kami<1>>(),
        Kind::of::<color_flood::ColorFlood>(),
        Kind::of::<tangram::Tangram>(),
        Kind::of::<akari::Akari>(),
        Kind::of::<amado::Amado>(),
        Kind::of::<sudoku::Sudoku>(),
    ]
}
