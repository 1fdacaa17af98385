//! What the command-line examples share: their flags, the running of batches, and the printing.
//!
//! An example parses [`Options`] beside its own flags, and gives [`run`] two closures: one that
//! reads a file's bytes into puzzles, and one that turns a puzzle into a [`Report`].

mod batch;
mod generate;
mod options;
mod output;
mod picture;
mod png;
mod printer;
mod report;
mod source;
mod table;
pub mod terminal;

pub use batch::{Job, run};
pub use generate::{generate, joined};
pub use options::{Options, by_name};
pub use output::{finish, print, spare_inputs, write};
pub use picture::{is_picture_path, save_picture};
pub use png::png;
pub use report::{Report, milliseconds};
pub use source::Source;
pub use table::Table;

/// The manual's Rust code, which `cargo test` compiles and runs.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/add-your-own-puzzle.md")]
    struct OwnPuzzle;
    #[doc = include_str!("../../docs/architecture.md")]
    struct Architecture;
    #[doc = include_str!("../../docs/compatibility.md")]
    struct Compatibility;
    #[doc = include_str!("../../docs/color-flood.md")]
    struct ColorFlood;
    #[doc = include_str!("../../docs/kami-screenshots.md")]
    struct KamiScreenshots;
    #[doc = include_str!("../../docs/vision.md")]
    struct Vision;
}
