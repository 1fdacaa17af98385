//! KAMI 2 from the command line: `cargo run --release --example kami -- --help`.
//!
//! All that it does with the `kami` crate is in `examples/common/puzzles/kami`.

fn main() -> std::process::ExitCode {
    common::cli::main::<common::puzzles::kami::Kami>()
}
