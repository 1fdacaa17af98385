//! The five puzzle crates, adapted. In each folder, `mod.rs` has the [`Adapter`](crate::adapter::Adapter),
//! `command.rs` its [`Command`](crate::cli::Command), and `tab.rs` its [`Tab`](crate::page::Tab).

/// The bytes of one of the project's fixtures.
macro_rules! fixture {
    ($path:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/", $path)).as_slice()
    };
}

pub mod akari;
pub mod amado;
pub mod color_flood;
pub mod kami;
pub mod tangram;
