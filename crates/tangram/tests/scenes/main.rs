//! Figures are found among other things, and nothing else is taken for one without a warning.
#![cfg(feature = "picture")]

mod draw;
mod traps;

use tangram::picture::image::{Rgb, RgbImage, imageops};
use tangram::picture::{ReadError, Reader, Reading, Rect, Warning};
use tangram::{Closeness, Mode};

use draw::{Scene, Style};

fn is_at(reading: &Reading, figure: Rect) -> bool {
    let bounds = reading.bounds();
    100 * bounds.intersection(figure).area() > 80 * bounds.union(figure).area()
}

fn read(scene: &Scene) -> Vec<Reading> {
    (Reader::new().read_all_image(scene.picture.clone())).unwrap_or_default()
}

/// Asserts that at most one figure in twenty is missed, and that every stray has a warning.
fn check(seeds: u64, scene: impl Fn(u64) -> Scene) {
    let (mut missed, mut total) = (Vec::new(), 0);
    for seed in 0..seeds {
        let scene = scene(seed);
        let readings = read(&scene);
        for reading in readings
            .iter()
            .filter(|reading| reading.warnings().is_empty())
        {
            let is_figure = scene.figures.iter().any(|&figure| is_at(reading, figure));
            assert!(
                is_figure,
                "seed {seed}: {:?} is no figure",
                reading.bounds()
            );
        }
        for &figure in &scene.figures {
            let is_made = |reading: &Reading| {
                Closeness::of(reading.puzzle(), &tangram::solve(reading.puzzle()))
                    != Closeness::None
            };
            total += 1;
            if !(readings.iter()).any(|reading| is_at(reading, figure) && is_made(reading)) {
                missed.push((seed, figure));
            }
        }
    }
    assert!(20 * missed.len() <= total, "missed {missed:?}");
}

#[test]
fn figures_in_windows() {
    check(40, |seed| {
        Scene::window([(900, 700), (540, 1100)][seed as usize % 5 / 3], true, seed)
    });
}

#[test]
fn figures_on_pages() {
    check(4, |seed| Scene::page((800, 1000), seed));
}

#[test]
fn figures_in_photos() {
    check(20, |seed| Scene::photo((900, 700), seed));
}

#[test]
fn a_square_window_is_never_an_answer() {
    for seed in 0..12 {
        for reading in read(&Scene::window((700, 700), false, seed)) {
            assert!(reading.bounds().area() < 700 * 700 / 4, "seed {seed}");
            assert_ne!(reading.warnings(), [], "seed {seed}");
        }
    }
}

#[test]
fn an_empty_window_is_refused() {
    for ground in [[220, 220, 225], [40, 44, 52]] {
        for height in [0.44, 0.66, 0.77] {
            let read = Reader::new().read_all_image(Scene::empty_window(height, ground).picture);
            assert!(matches!(read, Err(ReadError::NoneFits)), "{read:?}");
        }
    }
}

#[test]
fn a_small_simple_figure_is_read_and_not_what_it_lies_on() {
    let trapezoid = tangram::samples::get("mountain").unwrap();
    for style in [Style::Solid, Style::Colored, Style::Outlined] {
        for scene in [Scene::sheet(), Scene::empty_window(0.66, [40, 44, 52])] {
            let scene = scene.with(&trapezoid, 36.0, style);
            let readings = read(&scene);
            let is_right = matches!(&readings[..], [only] if is_at(only, scene.figures[0]));
            assert!(is_right, "{readings:?}");
        }
    }
}

#[test]
fn a_sheet_is_no_answer_when_its_drawing_is_none() {
    let sliver = [[200.0, 300.0], [500.0, 330.0], [200.0, 360.0]];
    assert!(read(&Scene::sheet().with_outlines(&[&sliver])).is_empty());
}

#[test]
fn a_line_drawing_in_two_parts_is_one_figure() {
    let sail = [[350.0, 220.0], [470.0, 340.0], [230.0, 340.0]];
    let hull = [
        [200.0, 346.0],
        [500.0, 346.0],
        [440.0, 406.0],
        [260.0, 406.0],
    ];
    for reading in read(&Scene::sheet().with_outlines(&[&sail, &hull])) {
        let is_whole = reading.bounds().height() > 180;
        assert!(is_whole || !reading.warnings().is_empty(), "{reading:?}");
    }
    let boat = tangram::samples::get("boat").unwrap();
    let scene = Scene::sheet().with(&boat, 60.0, Style::Outlined);
    assert!(matches!(&read(&scene)[..], [only] if is_at(only, scene.figures[0])));
}

#[test]
fn a_figure_that_the_edge_cuts_is_warned_of() {
    let rocket = tangram::samples::get("rocket").unwrap();
    let scene = Scene::sheet().with(&rocket, 60.0, Style::Solid);
    let figure = scene.figures[0];
    let warnings = |right: u32| {
        let part = imageops::crop_imm(&scene.picture, 100, 100, right - 100, 500).to_image();
        Reader::new().read_image(part).unwrap().warnings().to_vec()
    };
    assert_eq!(warnings(figure.right + 20), []);
    assert!(warnings(figure.right - figure.width() / 8).contains(&Warning::CutOff));
}

#[test]
fn another_puzzles_grid_is_named() {
    let color =
        |x, y| [[250; 3], [250, 230, 140], [30, 50, 110]][(x * x + 2 * y + x * y) as usize % 5 / 2];
    let scene = Scene::board(|x, y| Some(color(x, y)));
    let board = Rect::of_size((700, 400));
    let read = Reader::new().crop(board).read_all_image(scene.picture);
    assert!(
        matches!(
            read,
            Err(ReadError::Grid {
                rows: 8,
                columns: 8
            })
        ),
        "{read:?}"
    );
}

#[test]
fn a_board_is_read_with_its_hole_and_not_the_pieces_beside_it() {
    let read = |color_of: &dyn Fn(u32, u32) -> Option<[u8; 3]>| {
        let reader = Reader::new().rules(Mode::Thirteen);
        let reading = reader.read_image(Scene::board(color_of).picture).unwrap();
        let cells = reading.puzzle().grid().unwrap().board().cells().len();
        (cells, reading.warnings().to_vec())
    };
    let is_cell = |x: u32, y: u32| !(3..5).contains(&x) || !(3..5).contains(&y);
    assert_eq!(
        read(&|x, y| is_cell(x, y).then_some([255; 3])),
        (60, vec![])
    );

    let checker = |x, y| [[90; 3], [190, 150, 90]][(x + y) as usize % 2];
    assert_eq!(read(&|x, y| is_cell(x, y).then_some(checker(x, y))).0, 60);

    let (cells, warnings) = read(&|x, y| {
        Some(if x == 0 && y < 5 {
            [220, 50, 50]
        } else {
            [255; 3]
        })
    });
    assert_eq!(cells, 64);
    assert!(warnings.contains(&Warning::UnlikeCells));
}

#[test]
fn noise_and_specks_are_refused() {
    for scene in [(600, 500), (1170, 2532)]
        .into_iter()
        .flat_map(|size| [Scene::noise(size), Scene::specks(size)])
    {
        let error = Reader::new().read_all_image(scene.picture).unwrap_err();
        assert!(matches!(error, ReadError::NoneFits), "{error}");
    }
}

#[test]
fn a_page_is_read_in_order_or_in_part() {
    let page = Scene::page((800, 1000), 0);
    let readings = read(&page);
    assert_eq!(readings.len(), 9);
    assert!((readings.iter().zip(&page.figures)).all(|(reading, &figure)| is_at(reading, figure)));
    assert!(readings[0].overlay().to_string().contains(">9<"));

    let largest = Reader::new().read_image(page.picture.clone()).unwrap();
    assert_eq!(largest.warnings(), [Warning::OneOfSeveral]);

    let middle = Rect::of_size((800, 1000)).part(0.34..0.66, 0.345..0.63);
    let cropped = Reader::new()
        .crop(middle)
        .read_all_image(page.picture.clone());
    assert!(matches!(&cropped.unwrap()[..], [only] if is_at(only, page.figures[4])));
    let outside = Reader::new()
        .crop(middle.moved_by(900, 0))
        .read_image(page.picture);
    assert!(matches!(outside, Err(ReadError::Crop(_))));
}

#[test]
fn a_board_in_a_window_is_read_by_its_cells_or_warned_of() {
    let read = |is_ruled: bool| {
        let picture = RgbImage::from_fn(500, 400, |x, y| match (x, y) {
            (_, ..50) => Rgb([40, 60, 120]),
            (100..302, 150..272) if !is_ruled || x % 40 / 2 == 10 || y % 40 / 2 == 15 => {
                Rgb([0; 3])
            }
            _ => Rgb([250; 3]),
        });
        let reading = Reader::new()
            .rules(Mode::Thirteen)
            .read_image(picture)
            .unwrap();
        let grid = reading.puzzle().grid().unwrap();
        (grid.rows(), grid.columns(), reading.warnings().to_vec())
    };
    assert_eq!(read(true), (3, 5, vec![]));
    assert_eq!(read(false), (6, 10, vec![Warning::Picked]));
}

#[test]
fn a_free_shape_under_a_bar_is_warned_of() {
    let warnings = |has_bar: bool| {
        let picture = RgbImage::from_fn(300, 400, |x, y| {
            let is_disc = x.abs_diff(150).pow(2) + y.abs_diff(280).pow(2) < 6400;
            let is_bar = has_bar && (20..280).contains(&x) && (20..60).contains(&y);
            Rgb([if is_disc || is_bar { 0 } else { 255 }; 3])
        });
        let reading = Reader::new().rules(Mode::Any).read_image(picture);
        reading.unwrap().warnings().to_vec()
    };
    assert_eq!(
        (warnings(false), warnings(true)),
        (vec![], vec![Warning::Scattered])
    );
}
