//! The puzzles as the examples and the playground see them.
//!
//! A puzzle has one [`Adapter`](adapter::Adapter), which reads, solves, explains and draws it. With
//! a [`Command`](cli::Command) it gets the whole [command line](cli::main), and with a
//! [`Tab`](page::Tab) a place in the playground. [`puzzles`] has all three for the five crates.
// Every error is a message for the user, and a puzzle's types need not be `Debug`.
#![expect(clippy::missing_errors_doc, missing_debug_implementations)]

pub mod adapter;
pub mod cli;
pub mod page;
#[cfg_attr(target_family = "wasm", path = "no_png.rs")]
mod png;
pub mod puzzles;
pub mod words;

pub use png::png;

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
