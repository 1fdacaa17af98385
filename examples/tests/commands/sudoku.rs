//! The sixth puzzle.

use serde_json::json;
use vision::draw_number;
use vision::image::{Rgb, RgbImage};

use crate::program::Folder;

const SAMPLE: &str = include_str!("../../sudoku/sample.txt");

#[test]
fn it_tells_one_solution_from_several_and_from_none() {
    let empty = ".........\n".repeat(9);
    let clashing = empty.replacen("..", "11", 1);
    let folder = Folder::with(&[
        ("one.txt", SAMPLE),
        ("many.txt", &empty),
        ("none.txt", &clashing),
    ]);
    let unique = json!({"solutions": "1", "grid": SAMPLE.lines().collect::<Vec<_>>()});
    let solved = folder
        .json("sudoku solve one.txt --out solved.svg", 0, &unique)
        .remove(0);
    let rows = solved["solution"].as_array().unwrap().iter();
    assert_eq!(
        rows.map(|row| row.as_str().unwrap()).collect::<String>(),
        "163987542298645731457321698982164375745832169316579284639258417824713956571496823"
    );
    assert!(folder.read("solved.svg").contains("proven unique"));

    folder.json(
        "sudoku solve many.txt",
        0,
        &json!({"solutions": "2+", "differs_at": ["<number>"]}),
    );
    folder.json(
        "sudoku solve none.txt",
        1,
        &json!({"solutions": "0", "solution": null}),
    );
    folder.json(
        "sudoku solve many.txt --node-limit 1",
        1,
        &json!({"status": "stopped"}),
    );
}

#[test]
fn it_has_the_other_verbs() {
    let folder = Folder::with(&[("one.txt", SAMPLE), ("short.txt", &SAMPLE[10..])]);
    assert_eq!(folder.run("sudoku read one.txt", 0).out, SAMPLE);
    assert!(folder.run("sudoku hint one.txt", 0).out.contains("Write "));
    assert!(
        folder
            .run("sudoku compare one.txt", 0)
            .out
            .contains("learning")
    );
    assert!(
        folder
            .run("sudoku solve short.txt", 2)
            .err
            .contains("8 rows, not 9")
    );
}

#[test]
fn it_reads_grids_as_people_write_them() {
    let boxed = |row: &str| format!("{}|{}|{}\n", &row[..3], &row[3..6], &row[6..]);
    let rows: Vec<String> = SAMPLE.lines().map(boxed).collect();
    let bands: Vec<String> = rows.chunks(3).map(<[String]>::concat).collect();
    let text = format!(
        "Monday\n{}\nTuesday\n{}",
        bands.join("---+---+---\n"),
        SAMPLE.replace('\n', "").replace('.', "0")
    );
    let grid = json!({"grid": SAMPLE.lines().collect::<Vec<_>>(), "warnings": []});
    let folder = Folder::with(&[("week.txt", &text)]);
    assert_eq!(folder.json("sudoku solve week.txt", 0, &grid).len(), 2);
}

#[test]
fn pencil_marks_are_no_clues_and_a_thumb_is_warned_of() {
    let mut page = RgbImage::from_fn(600, 600, |x, y| {
        let is_line = [x, y].iter().all(|at| (30..572).contains(at))
            && [x, y].iter().any(|at| (at - 30) % 60 < 2);
        Rgb([if is_line { 0 } else { 255 }; 3])
    });
    for (index, symbol) in (0..).zip(SAMPLE.lines().flat_map(str::chars)) {
        let [x, y] = [index % 9, index / 9].map(|at| 61.0 + 60.0 * at as f32);
        if let Some(clue) = symbol.to_digit(10) {
            draw_number(&mut page, clue, [x, y], 34.0, [0; 3]);
            continue;
        }
        for note in (0..9).filter(|note| (index + note * note) % 5 == 0) {
            let [right, down] = [note % 3, note / 3].map(|at| 16.0 * at as f32 - 16.0);
            draw_number(&mut page, note + 1, [x + right, y + down], 11.0, [90; 3]);
        }
    }
    let folder = Folder::with(&[]);
    page.save(folder.path("notes.png")).unwrap();
    let grid = json!({"grid": SAMPLE.lines().collect::<Vec<_>>(), "warnings": []});
    folder.json("sudoku solve notes.png", 0, &grid);

    for (x, y, pixel) in page.enumerate_pixels_mut() {
        if (x as f32 - 560.0).hypot(y as f32 - 560.0) < 68.0 {
            *pixel = Rgb([200, 150, 120]);
        }
    }
    page.save(folder.path("thumb.png")).unwrap();
    let covered = json!({"warnings": ["a part of the grid seems to be covered"]});
    folder.json("sudoku solve thumb.png", 0, &covered);
}

#[test]
fn it_reads_its_own_picture_whichever_way_up() {
    let folder = Folder::with(&[("one.txt", SAMPLE)]);
    folder.run("sudoku read one.txt --out upright.png", 0);
    let turned =
        vision::image::imageops::rotate90(&vision::open(folder.path("upright.png")).unwrap());
    turned.save(folder.path("sideways.png")).unwrap();

    let grid =
        json!({"grid": SAMPLE.lines().collect::<Vec<_>>(), "warnings": [], "box": ["<number>"]});
    assert_eq!(
        folder
            .json("sudoku solve upright.png sideways.png", 0, &grid)
            .len(),
        2
    );
    let refusal = folder
        .run("sudoku solve upright.png --crop 0,0,200,200", 2)
        .err;
    assert!(refusal.contains("no whole grid of 9x9"), "{refusal}");
}
