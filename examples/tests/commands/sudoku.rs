//! The sixth puzzle.

use serde_json::json;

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
