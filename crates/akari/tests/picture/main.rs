//! Drawing known boards in random scenes, and reading them back.

mod scene;

use akari::picture::image::{Rgb, RgbImage, imageops};
use akari::picture::{ReadError, Reader, Reading, Rect, Warning};
use akari::{Cell, Generator, Mark, Move, Position, Puzzle, Tile};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use scene::{Theme, fill, photograph};

/// A game in progress, in a window.
struct Scene {
    position: Position,
    theme: Theme,
    page: RgbImage,
    bounds: Rect,
    rng: Xoshiro256PlusPlus,
}

impl Scene {
    fn new(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let generator = Generator::new().size(rng.random_range(6..13), rng.random_range(6..13));
        let puzzle = generator.seed(seed).generate().unwrap();
        let solution = akari::solve(&puzzle).into_solution().unwrap();
        let mut position = Position::new(&puzzle);
        for &bulb in solution
            .bulbs()
            .iter()
            .step_by(4)
            .take(rng.random_range(0..4))
        {
            position.apply(Move::bulb(bulb)).unwrap();
        }
        let is_free =
            |&cell: &_| puzzle.tile_at(cell) == Some(Tile::White) && !position.is_lit(cell);
        if let Some(cell) = puzzle.cells().find(is_free) {
            position.apply(Move::cross(cell)).unwrap();
        }

        let theme = Theme::random(rng.random_range(28..52), &mut rng);
        let mut page = RgbImage::from_pixel(760, 860, Rgb(theme.page));
        let [left, top] = [rng.random_range(5..120), rng.random_range(70..150)];
        // An app bar as high as a row, which touches the board.
        let bar = Rect::of_size((page.width(), theme.pitch[1]));
        fill(&mut page, bar.moved_by(0, top - bar.height()), [25, 25, 30]);
        let bounds = theme.draw(&mut page, &position, left, top);
        for (number, x) in (1..4).zip((left..).step_by(130)) {
            let button = Rect::of_size((120, 36)).moved_by(x, bounds.bottom + 6);
            fill(&mut page, button, [90, 130, 220]);
            let center = [x + 60, button.top + 18].map(|at| at as f32);
            vision::draw_number(&mut page, number, center, 20.0, [255; 3]);
        }
        Self {
            position,
            theme,
            page,
            bounds,
            rng,
        }
    }

    fn assert_is_read_from(&self, picture: &RgbImage) -> Reading {
        let readings = read(picture).unwrap_or_else(|error| panic!("{error}: {:?}", self.theme));
        let seen: Vec<_> = readings
            .iter()
            .map(|each| (each.position().to_string(), each.warnings()))
            .collect();
        assert_eq!(
            seen,
            [(self.position.to_string(), &[][..])],
            "{:?}",
            self.theme
        );
        readings[0].clone()
    }
}

fn read(picture: &RgbImage) -> Result<Vec<Reading>, ReadError> {
    Reader::new().read_all_image(picture)
}

fn is_near(a: Rect, b: Rect) -> bool {
    100 * a.intersection(b).area() > 95 * a.union(b).area()
}

#[test]
fn screenshots_are_read_with_their_bulbs() {
    for scene in (0..40).map(Scene::new) {
        assert!(is_near(
            scene.assert_is_read_from(&scene.page).bounds(),
            scene.bounds
        ));
    }
}

#[test]
fn photos_are_read_with_their_bulbs() {
    for mut scene in (100..120).map(Scene::new) {
        let photo = photograph(&scene.page, (1200, 1400), &mut scene.rng);
        scene.assert_is_read_from(&photo);
    }
}

#[test]
fn a_turned_picture_is_read_upright_or_warned_of() {
    let mut upright = 0;
    for scene in (0..10).map(Scene::new) {
        for turned in [imageops::rotate90, imageops::rotate180, imageops::rotate270] {
            for reading in read(&turned(&scene.page)).unwrap_or_default() {
                let is_right = reading.puzzle() == scene.position.puzzle();
                assert!(is_right || !reading.warnings().is_empty());
                upright += usize::from(is_right);
            }
        }
    }
    assert!(upright >= 20, "{upright} of 30");
}

#[test]
fn a_page_gives_its_boards_in_reading_order_and_a_crop_gives_one() {
    let scenes = [0, 1, 2, 3].map(Scene::new);
    let theme = Theme::random(30, &mut Xoshiro256PlusPlus::seed_from_u64(1));
    let mut page = RgbImage::from_pixel(900, 950, Rgb(theme.page));
    let corners = [(20, 30), (470, 10), (30, 480), (460, 500)];
    let draw =
        |(scene, (left, top)): (&Scene, _)| theme.draw(&mut page, &scene.position, left, top);
    let bounds: Vec<Rect> = scenes.iter().zip(corners).map(draw).collect();

    let readings = read(&page).unwrap();
    let puzzles: Vec<&Puzzle> = readings.iter().map(Reading::puzzle).collect();
    assert_eq!(
        puzzles,
        scenes.each_ref().map(|scene| scene.position.puzzle())
    );

    let last_quarter = Rect::of_size((450, 480)).moved_by(450, 470);
    let cropped = Reader::new()
        .crop(last_quarter)
        .read_all_image(&page)
        .unwrap();
    assert_eq!(cropped.len(), 1);
    assert!(is_near(cropped[0].bounds(), bounds[3]));
}

#[test]
fn a_cut_or_covered_board_is_never_misread_in_silence() {
    for mut scene in (0..30).map(Scene::new) {
        let (Rect { right, bottom, .. }, [width, height]) = (scene.bounds, scene.theme.pitch);
        // A cut that falls on a line cannot be seen.
        let rows = scene.rng.random_range(0..2);
        let cut = bottom - rows * height - scene.rng.random_range(height / 5..height * 4 / 5);
        let cut = imageops::crop_imm(&scene.page, 0, 0, scene.page.width(), cut).to_image();
        let dialog = Rect::of_size((3 * width, 3 * height));
        let [x, y] = [width, height].map(|side| scene.rng.random_range(2 * side..5 * side));
        fill(
            &mut scene.page,
            dialog.moved_by(right - x, bottom - y),
            [250; 3],
        );
        for reading in [cut, scene.page].iter().flat_map(read).flatten() {
            assert!(reading.puzzle() == scene.position.puzzle() || !reading.warnings().is_empty());
        }
    }
}

/// The face of a white cell that has no mark.
fn empty_cell(scene: &mut Scene) -> (Cell, Rect) {
    let (position, [width, height]) = (&scene.position, scene.theme.pitch);
    let is_empty = |&cell: &Cell| {
        position.puzzle().tile_at(cell) == Some(Tile::White)
            && position.mark_at(cell) == Mark::Blank
    };
    let cells = position.puzzle().cells().filter(is_empty);
    let cell = cells.choose(&mut scene.rng).unwrap();
    let face = Rect::of_size((width, height))
        .moved_by(scene.bounds.left, scene.bounds.top)
        .moved_by(cell.column as u32 * width, cell.row as u32 * height);
    (cell, face)
}

#[test]
fn a_pointer_is_not_taken_for_a_bulb_in_silence() {
    let mut left_out = 0;
    for mut scene in (0..12).map(Scene::new) {
        let (cell, face) = empty_cell(&mut scene);
        let arrow = face.part(0.3..0.7, 0.25..0.75);
        for (x, y) in arrow.points() {
            let across = (x - arrow.left) as f32 / arrow.width() as f32;
            let down = (y - arrow.top) as f32 / arrow.height() as f32;
            let is_tail = down > 0.5 && (across - 0.7 * down + 0.1).abs() < 0.13;
            if across < 1.5 * down && down < 0.85 - 0.25 * across || is_tail {
                scene.page[(x, y)] = Rgb([0, 120, 255]);
            }
        }
        let reading = read(&scene.page).unwrap().remove(0);
        let is_right = reading.position().bulbs().eq(scene.position.bulbs());
        assert!(is_right || reading.warnings().contains(&Warning::Doubtful(cell)));
        left_out += usize::from(is_right);
    }
    assert!(left_out >= 4, "{left_out} of 12");
}

#[test]
fn a_frame_around_the_selected_cell_is_no_mark() {
    for mut scene in (0..12).map(Scene::new) {
        let frame = empty_cell(&mut scene).1.part(0.12..0.93, 0.12..0.93);
        let inside = frame.part(0.08..0.92, 0.08..0.92);
        let ground = scene.page[(frame.left, frame.top)].0;
        fill(&mut scene.page, frame, [0, 120, 255]);
        fill(&mut scene.page, inside, ground);
        scene.assert_is_read_from(&scene.page);
    }
}

#[test]
fn a_bulb_without_light_or_light_without_color_is_doubted() {
    let has_bulbs = |scene: &Scene| scene.position.bulbs().count() > 1;
    for mut scene in (0..12).map(Scene::new).filter(has_bulbs) {
        let (cell, face) = empty_cell(&mut scene);
        let is_lit = scene.position.is_lit(cell);
        // A lit cell is covered in the floor's color, and a dark one gets a square of a bulb's size.
        if is_lit {
            fill(
                &mut scene.page,
                face.part(0.1..1.0, 0.1..1.0),
                scene.theme.floor,
            );
        } else {
            fill(
                &mut scene.page,
                face.part(0.22..0.85, 0.22..0.85),
                [0, 120, 255],
            );
        }
        let reading = read(&scene.page).unwrap().remove(0);
        let is_right = !is_lit && reading.position().bulbs().eq(scene.position.bulbs());
        assert!(is_right || reading.warnings().contains(&Warning::Doubtful(cell)));
    }
}

#[test]
fn a_message_over_one_row_is_warned_of() {
    let mut named = 0;
    for mut scene in (0..12).map(Scene::new) {
        let [width, height] = scene.theme.pitch;
        let toast = Rect::of_size((7 * width / 2, height))
            .moved_by(scene.bounds.left, scene.bounds.top)
            .moved_by(3 * width / 4, 2 * height);
        fill(&mut scene.page, toast, [90, 60, 120]);
        for reading in read(&scene.page).unwrap_or_default() {
            assert!(!reading.warnings().is_empty());
            named += usize::from(reading.warnings().contains(&Warning::Partial));
        }
    }
    assert!(named >= 9, "{named} of 12");
}

#[test]
fn a_board_without_one_solution_is_read_as_it_is_and_warned_of() {
    for text in ["4___\n_W__\n___1", "____\n_1__\n____"] {
        let Scene {
            theme, mut page, ..
        } = Scene::new(0);
        page.pixels_mut().for_each(|pixel| pixel.0 = theme.page);
        let puzzle: Puzzle = text.parse().unwrap();
        theme.draw(&mut page, &Position::new(&puzzle), 50, 50);
        let reading = read(&page).unwrap().remove(0);
        assert_eq!(
            (reading.puzzle(), reading.warnings()),
            (&puzzle, &[Warning::NotUnique][..])
        );
    }
}

#[test]
fn clues_may_be_printed_on_white() {
    let Scene { position, .. } = Scene::new(3);
    let puzzle = position.puzzle();
    let size = [puzzle.columns(), puzzle.rows()].map(|cells| 40 * cells as u32 + 2);
    let mut page = RgbImage::from_fn(size[0], size[1], |x, y| {
        let tile = puzzle.tile_at(Cell::new(y as usize / 40, x as usize / 40));
        Rgb([if x % 40 < 2 || y % 40 < 2 || tile == Some(Tile::Wall) {
            0
        } else {
            255
        }; 3])
    });
    for (cell, number) in puzzle.clues() {
        let center = [cell.column, cell.row].map(|at| 40.0 * at as f32 + 21.0);
        vision::draw_number(&mut page, number.into(), center, 22.0, [0; 3]);
    }
    let reading = read(&page).unwrap().remove(0);
    assert_eq!((reading.puzzle(), reading.warnings()), (puzzle, &[][..]));
}

#[test]
fn a_refusal_names_its_cause() {
    let grid = |color: &dyn Fn(u32, u32) -> [u8; 3]| {
        let is_line = |at: u32| at % 40 < 2;
        RgbImage::from_fn(362, 362, |x, y| {
            Rgb(if is_line(x) || is_line(y) {
                [0; 3]
            } else {
                color(x / 40, y / 40)
            })
        })
    };
    let mut paper = grid(&|_, _| [255; 3]);
    assert!(matches!(read(&paper), Err(ReadError::NoWalls)));

    for digit in 1..=9 {
        vision::draw_number(
            &mut paper,
            digit,
            [40.0 * digit as f32 - 19.0; 2],
            22.0,
            [0; 3],
        );
    }
    assert!(matches!(read(&paper), Err(ReadError::LargeDigits)));

    let hues = grid(&|x, y| {
        [1, 2, 4].map(|bit| {
            if ((x * x + 3 * y) % 7 + 1) & bit == 0 {
                60
            } else {
                240
            }
        })
    });
    assert!(matches!(read(&hues), Err(ReadError::ManyColors)));

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    for (width, height) in [(0, 0), (0, 9), (1, 1), (2, 700), (700, 3), (600, 600)] {
        let noise = RgbImage::from_fn(width, height, |_, _| Rgb(rng.random()));
        assert!(matches!(read(&noise), Err(ReadError::NoGrid)));
    }
}
