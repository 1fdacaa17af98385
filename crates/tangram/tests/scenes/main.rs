//! Figures are found among other things, and nothing else is taken for one without a warning.
#![cfg(feature = "picture")]

mod draw;

use tangram::picture::image::{Rgb, RgbImage};
use tangram::picture::{ReadError, Reader, Reading, Rect, Warning};
use tangram::{Closeness, Mode};

use draw::Scene;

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
    assert_eq!(largest.warnings(), [Warning::OneOf(9)]);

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
