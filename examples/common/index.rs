//! What a bare `cargo run` prints: the list of examples.
//!
//! Being the workspace's only binary, it also tells `cargo install --git URL --example NAME` which
//! package is meant. Without it, the playground's package would be as good a candidate.

fn main() {
    common::cli::print(
        "\
Puzzlewright's programs are examples. Run one with

    cargo run --release --example NAME

playground      all five puzzles in a browser
kami            KAMI 2
color_flood     Color Flood
tangram         Tangram and pentominoes
akari           Akari (Light Up)
amado           Amado
sudoku          a sixth puzzle, to start your own from

sliding_puzzle, grid_path, n_queens, regions and outlines are tutorials of the core crates.
",
    );
}
