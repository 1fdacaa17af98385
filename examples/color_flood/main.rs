//! Color Flood from the command line: `cargo run --release --example color_flood -- --help`.
//!
//! The common verbs use `examples/common/puzzles/color_flood`.

mod play;

#[derive(clap::Subcommand)]
enum Verb {
    /// Play the game on an Android phone's screen, through adb
    Play(play::Flags),
}

fn main() -> std::process::ExitCode {
    common::cli::main_with(|session, Verb::Play(flags)| play::play(&session, &flags))
}
