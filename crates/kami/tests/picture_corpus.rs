//! Real screenshots, from the folder that `PUZZLE_CORPUS` names.
#![cfg(feature = "picture")]

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use kami::picture::{Method, ReadError, Reader, Reading};
use kami::{Cell, Grid, Puzzle};

struct Labeled {
    path: PathBuf,
    /// `None` for a menu.
    puzzle: Option<Puzzle>,
    is_scribbled: bool,
}

fn screens() -> Vec<Labeled> {
    let corpus = std::env::var_os("PUZZLE_CORPUS").expect("PUZZLE_CORPUS names the corpus folder");
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(corpus)
        .join("kami");
    let table = |name| -> Vec<BTreeMap<String, String>> {
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
        let header = rows.next().unwrap();
        rows.map(|row| header.clone().zip(row).collect()).collect()
    };
    let cells = table("cells.tsv");
    let labeled = |row: &BTreeMap<String, String>| {
        let puzzle = cells
            .iter()
            .find(|other| other["file"] == row["file"])
            .map(|labels| {
                let labels: Vec<char> = labels["cells"].replace('/', "").chars().collect();
                let grid = Grid::from_fn(|cell| Some(labels[cell.index()].to_digit(36)? as usize));
                Puzzle::from_grid(&grid)
                    .unwrap()
                    .with_move_limit(row["move_limit"].parse().ok())
            });
        Labeled {
            path: folder.join(&row["file"]),
            puzzle,
            is_scribbled: row["note"].contains("STRETCH"),
        }
    };
    table("expected.tsv").iter().map(labeled).collect()
}

/// Whether the cells are the same but for the numbering of the colors, and so is the counter.
fn is_right(reading: &Reading, due: &Puzzle) -> bool {
    let (Some(found), Some(grid)) = (reading.puzzle().grid(), due.grid()) else {
        return false;
    };
    let pairs: BTreeSet<_> = Cell::all().map(|cell| (found[cell], grid[cell])).collect();
    let one_to_one = pairs
        .iter()
        .all(|a| pairs.iter().all(|b| (a.0 == b.0) == (a.1 == b.1)));
    one_to_one
        && pairs.iter().all(|(a, b)| a.is_some() == b.is_some())
        && reading.counter() == due.move_limit()
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn every_screen_is_read_exactly_and_menus_are_refused() {
    let screens = screens();
    assert!(screens.iter().any(|screen| screen.puzzle.is_some()));
    for Labeled {
        path,
        puzzle,
        is_scribbled,
    } in screens
    {
        let (result, name) = (kami::picture::read(&path), path.display());
        let Some(puzzle) = puzzle else {
            assert!(matches!(result, Err(ReadError::NoBoard)), "{name}");
            continue;
        };
        let reading = result.unwrap();
        assert!(is_right(&reading, &puzzle), "{name}");
        assert!(is_scribbled || reading.warnings().is_empty(), "{name}");
    }
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn the_segment_reader_gets_four_in_five_clean_full_boards_and_warns_of_any_miss() {
    let (mut right, mut tried) = (0, 0);
    for Labeled {
        path,
        puzzle,
        is_scribbled,
    } in screens()
    {
        let Some(puzzle) = puzzle else { continue };
        let reading = Reader::new()
            .method(Method::Segment)
            .read_file(&path)
            .unwrap();
        let is_right = is_right(&reading, &puzzle);
        assert!(
            is_right || !reading.warnings().is_empty(),
            "{}",
            path.display()
        );
        if !is_scribbled && Cell::all().all(|cell| puzzle.region_at(cell).is_some()) {
            tried += 1;
            right += usize::from(is_right);
        }
    }
    println!("the segment reader got {right} of {tried}");
    assert!(tried > 0 && 5 * right >= 4 * tried);
}
