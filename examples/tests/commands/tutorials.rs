//! The core crates' tutorials, which must show a success.

use crate::program::Folder;

#[test]
fn each_tutorial_comes_to_an_answer() {
    for (line, answer) in [
        ("sliding_puzzle", "moves: slide"),
        ("sliding_puzzle idastar", "moves: slide"),
        ("sliding_puzzle bidirectional", "moves: slide"),
        ("n_queens", "Q . ."),
        ("grid_path", "ooo"),
    ] {
        let printed = Folder::with(&[]).run(line, 0).out;
        assert!(printed.contains(answer), "{line} printed {printed}");
    }
}
