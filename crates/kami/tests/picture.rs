//! Drawn screens are read back, whatever their size and layout and however they were saved.
#![cfg(feature = "picture")]

use kami::picture::image::codecs::jpeg::JpegEncoder;
use kami::picture::image::{self, RgbImage, imageops};
use kami::picture::{
    Doubt, Layout, Method, ReadError, Reader, Reading, Rect, Screen, ScreenError, Warning,
};
use kami::{Cell, Grid, Puzzle, Rgb};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

/// Among them near-black like the buttons, cream like the background, and its darker twin.
const PAPERS: [u32; 9] = [
    0x36_3028, 0xD8_CEB4, 0x8C_8070, 0xC4_2D48, 0x1E_8894, 0xE0_A828, 0x24_4468, 0x50_B080,
    0x68_1838,
];

fn random_puzzle(random: &mut Random, blanks: bool) -> Puzzle {
    let mut papers = PAPERS;
    papers.shuffle(random);
    let colors = random.random_range(2..=6);
    let mut grid = Grid::from_fn(|_| None);
    for cell in Cell::all() {
        let earlier: Vec<_> = cell.neighbors().filter(|&next| next < cell).collect();
        grid[cell] = match earlier.choose(random) {
            Some(&next) if random.random_bool(0.7) => grid[next],
            _ if blanks && random.random_bool(0.2) => None,
            _ => Some(random.random_range(0..colors)),
        };
    }
    let palette = papers[..colors].iter().copied().map(Rgb::hex);
    Puzzle::from_grid(&grid)
        .unwrap()
        .with_palette(palette)
        .with_move_limit(random.random_range(0..40))
}

fn random_screen(random: &mut Random) -> Screen {
    let layout = *[Layout::OneRow, Layout::TwoRows, Layout::Floating]
        .choose(random)
        .unwrap();
    // Phones, tablets, and a tablet on its side.
    let aspect = [0.45, 0.462, 0.5, 0.5625, 0.625, 0.75, 1.33]
        .choose(random)
        .unwrap();
    let height = random.random_range(900..1700);
    Screen::new((f64::from(height) * aspect) as u32, height)
        .layout(layout)
        .seed(random.random())
}

fn example() -> (Puzzle, RgbImage) {
    let grid = Grid::from_fn(|cell| Some((cell.row() / 6 + cell.column() / 3) % 3));
    let puzzle = Puzzle::from_grid(&grid).unwrap().with_move_limit(7);
    let screenshot = Screen::new(540, 960).draw(&puzzle).unwrap();
    (puzzle, screenshot)
}

fn assert_same(reading: &Reading, puzzle: &Puzzle, case: &str) {
    assert_eq!(
        reading.puzzle().grid(),
        puzzle.grid(),
        "{case}: {:?}",
        reading.warnings()
    );
    assert_eq!(reading.counter(), puzzle.move_limit(), "{case}");
}

fn paint(
    picture: &mut RgbImage,
    [x, y]: [f64; 2],
    [half_width, half_height]: [f64; 2],
    color: [u8; 3],
) {
    let patch = RgbImage::from_pixel(
        (2.0 * half_width) as u32,
        (2.0 * half_height) as u32,
        image::Rgb(color),
    );
    imageops::replace(
        picture,
        &patch,
        (x - half_width) as i64,
        (y - half_height) as i64,
    );
}

#[test]
fn random_screens_are_read_exactly() {
    let mut warned = 0;
    for seed in 0..60 {
        let mut random = Random::seed_from_u64(seed);
        let puzzle = random_puzzle(&mut random, seed % 2 == 0);
        let screen = random_screen(&mut random);
        let mut screenshot = screen.draw(&puzzle).unwrap();
        let mut jpeg = Vec::new();
        let reading = if seed % 3 == 0 {
            screenshot
                .write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 80))
                .unwrap();
            Reader::new().read_bytes(&jpeg)
        } else {
            for level in screenshot.iter_mut().filter(|_| seed % 3 == 1) {
                *level = level.saturating_add_signed(random.random_range(-1..=1));
            }
            Reader::new().read_image(screenshot)
        };
        let case = format!("seed {seed}, {screen:?}");
        let reading = reading.expect(&case);
        assert_same(&reading, &puzzle, &case);
        assert_eq!(reading.palette().len(), puzzle.palette().len(), "{case}");
        warned += usize::from(!reading.warnings().is_empty());
    }
    assert!(warned <= 6, "{warned} right readings carry a warning");
}

#[test]
fn the_segment_reader_is_mostly_right_and_otherwise_warns() {
    let mut right = 0;
    for seed in 0..15 {
        let mut random = Random::seed_from_u64(seed);
        let puzzle = random_puzzle(&mut random, false);
        let screenshot = Screen::new(750, 1334).seed(seed).draw(&puzzle).unwrap();
        let reading = Reader::new()
            .method(Method::Segment)
            .read_image(screenshot)
            .unwrap();
        let is_right = reading.puzzle().grid() == puzzle.grid();
        assert!(is_right || !reading.warnings().is_empty(), "seed {seed}");
        right += usize::from(is_right);
    }
    assert!(right >= 12, "{right} of 15");
}

#[test]
fn bars_on_any_side_do_not_matter() {
    let (puzzle, screenshot) = example();
    for (left, right, top, bottom) in [
        (90, 90, 0, 0),
        (108, 0, 0, 0),
        (0, 108, 0, 0),
        (20, 200, 150, 80),
    ] {
        for level in [0, 255] {
            let mut padded = RgbImage::from_pixel(
                540 + left + right,
                960 + top + bottom,
                image::Rgb([level; 3]),
            );
            imageops::replace(&mut padded, &screenshot, left.into(), top.into());
            let case = format!("{left} {right} {top} {bottom}, level {level}");
            let reading = Reader::new().read_image(padded).expect(&case);
            assert_same(&reading, &puzzle, &case);
            assert_eq!(reading.palette().len(), 3, "{case}");
        }
    }
}

#[test]
fn a_strip_cut_from_the_left_does_not_matter() {
    let (puzzle, screenshot) = example();
    let rest = imageops::crop_imm(&screenshot, 15, 0, 525, 960).to_image();
    assert_same(&Reader::new().read_image(rest).unwrap(), &puzzle, "cut");
}

#[test]
fn a_color_that_has_left_the_board_keeps_its_place() {
    let grid = Grid::from_fn(|cell| Some(1 + 2 * (cell.column() / 5)));
    let puzzle = Puzzle::from_grid(&grid)
        .unwrap()
        .with_palette(PAPERS[..4].iter().copied().map(Rgb::hex))
        .with_move_limit(1);
    let reading = Reader::new()
        .read_image(Screen::new(540, 960).draw(&puzzle).unwrap())
        .unwrap();
    assert_same(&reading, &puzzle, "two of four colors");
    assert_eq!(reading.palette(), puzzle.palette());
}

#[test]
fn scribbles_are_seen_past_and_a_covered_cell_is_warned_of() {
    let (puzzle, mut screenshot) = example();
    let clean = Reader::new().read_image(screenshot.clone()).unwrap();
    for cell in Cell::all().step_by(7).filter(|cell| cell.row() < 27) {
        paint(
            &mut screenshot,
            clean.cell_point(cell),
            [6.0, 20.0],
            [200, 40, 220],
        );
    }
    let covered = Cell::new(14, 4).unwrap();
    let [x, y] = clean.cell_point(covered);
    paint(&mut screenshot, [x + 6.0, y], [22.0, 24.0], [200, 40, 220]);

    let reading = Reader::new().read_image(screenshot.clone()).unwrap();
    assert_same(&reading, &puzzle, "scribbled");
    assert_eq!(
        reading.warnings(),
        [Warning::Cells {
            doubt: Doubt::Covered,
            cells: vec![covered]
        }]
    );
    assert_eq!(
        reading.warnings()[0].to_string(),
        "1 cell is covered by something, so guessed: row 14, column 4"
    );
    assert!(reading.overlay().to_string().contains("#ff00ff"));

    let corrected = Reader::new()
        .cell(covered, None)
        .read_image(screenshot)
        .unwrap();
    assert_eq!(
        (corrected.grid()[covered], corrected.warnings()),
        (None, &[][..])
    );
}

#[test]
fn a_board_cropped_from_its_toolbar_is_read_with_a_warning() {
    let (puzzle, screenshot) = example();
    let board = imageops::crop_imm(&screenshot, 0, 0, 540, 871).to_image();
    let reading = Reader::new().read_image(board).unwrap();
    assert!(reading.puzzle().edges().eq(puzzle.edges()));
    assert_eq!(reading.palette().len(), 3);
    assert_eq!(
        (reading.counter(), reading.warnings()),
        (None, &[Warning::NoToolbar][..])
    );
}

#[test]
fn a_board_that_is_cut_off_is_never_read_silently() {
    let (_, screenshot) = example();
    for cut in [70, 130, 250, 500] {
        let rest = imageops::crop_imm(&screenshot, 0, cut, 540, 960 - cut).to_image();
        let reading = Reader::new().read_image(rest);
        assert!(
            reading
                .ok()
                .is_none_or(|reading| !reading.warnings().is_empty()),
            "cut by {cut}"
        );
    }
}

#[test]
fn a_notification_does_not_pass_for_blanks() {
    for half_height in (30..60).step_by(4) {
        let (_, mut screenshot) = example();
        paint(
            &mut screenshot,
            [270.0, 10.0 + f64::from(half_height)],
            [260.0, half_height.into()],
            [235; 3],
        );
        let reading = Reader::new().read_image(screenshot).unwrap();
        assert_ne!(reading.warnings(), [], "{half_height}");
    }
}

#[test]
fn a_small_pale_banner_does_not_pass_for_blanks() {
    let mut random = Random::seed_from_u64(0);
    let (puzzle, clean) = example();
    for _ in 0..20 {
        let at = [
            random.random_range(100.0..440.0),
            random.random_range(100.0..700.0),
        ];
        let mut screenshot = clean.clone();
        paint(&mut screenshot, at, [45.0, 25.0], [238, 236, 230]);
        let reading = Reader::new().read_image(screenshot).unwrap();
        let doubtful = reading.doubtful_cells();
        for cell in Cell::all().filter(|&cell| reading.grid()[cell].is_none()) {
            assert!(doubtful.contains(&cell), "{cell} under {at:?}");
        }
        assert!(!doubtful.is_empty() || reading.puzzle().colors() == puzzle.colors());
    }
}

#[test]
fn a_warm_tint_does_not_turn_blanks_into_cream_paper() {
    let grid = Grid::from_fn(|cell| (cell.row() > 7).then_some(cell.column() / 4));
    let palette = [0x06_8D58, 0xD9_CBA9, 0xBB_2926].map(Rgb::hex);
    let puzzle = Puzzle::from_grid(&grid)
        .unwrap()
        .with_palette(palette)
        .with_move_limit(3);
    for gains in [[1.0, 0.95, 0.87], [1.0, 0.92, 0.78], [1.0, 0.86, 0.66]] {
        let mut screenshot = Screen::new(540, 960).draw(&puzzle).unwrap();
        for (level, gain) in screenshot.iter_mut().zip(gains.iter().cycle()) {
            *level = (f32::from(*level) * gain) as u8;
        }
        let reading = Reader::new().read_image(screenshot).unwrap();
        assert_eq!(reading.grid(), &grid, "{gains:?}");
        assert!(reading.warnings().contains(&Warning::Tinted), "{gains:?}");
    }
}

#[test]
fn other_pictures_are_refused() {
    let mut random = Random::seed_from_u64(0);
    let (_, mut hidden) = example();
    paint(&mut hidden, [270.0, 400.0], [270.0, 200.0], [200, 40, 220]);
    assert!(matches!(
        Reader::new().read_image(hidden),
        Err(ReadError::Unclear { .. })
    ));
    assert!(matches!(
        Reader::new().read_image(RgbImage::new(1, 1)),
        Err(ReadError::TooSmall { .. })
    ));

    let others = [
        RgbImage::new(540, 960),
        RgbImage::from_fn(540, 960, |_, _| image::Rgb(random.random())),
        RgbImage::from_fn(960, 540, |x, y| {
            image::Rgb([(x / 4) as u8, (y / 3) as u8, 99])
        }),
        RgbImage::from_fn(540, 960, |x, _| {
            image::Rgb(Rgb::palette((x / 54 % 3) as usize).0)
        }),
        RgbImage::from_fn(540, 960, |x, y| {
            image::Rgb([if x % 54 == 0 && y % 120 > 40 { 255 } else { 20 }; 3])
        }),
    ];
    for (index, other) in others.into_iter().enumerate() {
        let result = Reader::new().read_image(other);
        assert!(
            matches!(result, Err(ReadError::NoBoard)),
            "picture {index}: {result:?}"
        );
    }
}

#[test]
fn settings_override_the_screen_or_say_why_not() {
    let (puzzle, screenshot) = example();
    let read = |reader: Reader| reader.read_image(screenshot.clone());
    let corner = Cell::new(0, 0).unwrap();

    let reading = read(Reader::new().colors(3).move_limit(20)).unwrap();
    assert_same(&reading, &puzzle, "the right count");
    assert_eq!(
        (reading.puzzle().move_limit(), reading.warnings()),
        (Some(20), &[][..])
    );

    let reading = read(Reader::new().colors(2)).unwrap();
    assert_eq!(reading.puzzle().distinct_colors(), [0, 1]);
    assert_eq!(
        reading.warnings()[0],
        Warning::ColorCount { shown: 3, given: 2 }
    );

    let message = |reader| read(reader).unwrap_err().to_string();
    assert_eq!(
        message(Reader::new().colors(0)),
        "the number of colors must be from 1 to 36, not 0"
    );
    assert!(
        message(Reader::new().cell(corner, Some(3)))
            .contains("row 0, column 0 cannot have color 3")
    );
    let all_blank = Cell::all().fold(Reader::new(), |reader, cell| reader.cell(cell, None));
    assert_eq!(message(all_blank), "the puzzle has no regions");
}

#[test]
fn a_missing_counter_is_warned_of_unless_the_limit_is_set() {
    let screenshot = Screen::new(540, 960)
        .draw(&example().0.with_move_limit(None))
        .unwrap();
    let read = |reader: Reader| reader.read_image(screenshot.clone()).unwrap();
    assert_eq!(read(Reader::new()).warnings(), [Warning::NoCounter]);
    assert_eq!(read(Reader::new().move_limit(4)).warnings(), []);
}

#[test]
fn each_region_is_tapped_on_its_own_color_even_at_a_cut_edge() {
    let puzzle = random_puzzle(&mut Random::seed_from_u64(1), true);
    let reading = Reader::new()
        .read_image(Screen::new(600, 1300).draw(&puzzle).unwrap())
        .unwrap();
    for (region, &color) in puzzle.colors().iter().enumerate() {
        let [x, y] = reading.region_point(region).unwrap();
        let (seen, due) = (
            reading.screenshot()[(x as u32, y as u32)].0,
            puzzle.rgb(color).0,
        );
        assert!(
            vision::ColorSpace::Shaded.distance(seen, due) < 8.0,
            "region {region}"
        );
    }
    assert_eq!(reading.region_point(puzzle.colors().len()), None);
}

#[test]
fn a_screen_needs_a_grid_and_a_sensible_size() {
    let graph = Puzzle::new([0, 1], [[0, 1]]).unwrap();
    assert_eq!(Screen::new(540, 960).draw(&graph), Err(ScreenError::NoGrid));
    let (puzzle, _) = example();
    assert!(matches!(
        Screen::new(0, 960).draw(&puzzle),
        Err(ScreenError::Size { .. })
    ));
    for layout in [Layout::OneRow, Layout::TwoRows, Layout::Floating] {
        for size in [(64, 64), (64, 2000), (2000, 64)] {
            assert_eq!(
                Screen::new(size.0, size.1)
                    .layout(layout)
                    .draw(&puzzle)
                    .unwrap()
                    .dimensions(),
                size
            );
        }
    }
}

#[test]
fn a_refusal_names_a_turned_picture_or_a_board_of_squares() {
    let puzzle = random_puzzle(&mut Random::seed_from_u64(0), false);
    let screen = Screen::new(540, 960).draw(&puzzle).unwrap();
    for turned in [imageops::rotate90(&screen), imageops::rotate270(&screen)] {
        assert!(matches!(
            Reader::new().read_image(turned),
            Err(ReadError::Sideways)
        ));
    }
    assert!(matches!(
        Reader::new().read_image(imageops::rotate180(&screen)),
        Err(ReadError::UpsideDown)
    ));
    // Large regions of squares, as the first KAMI has.
    let squares = RgbImage::from_fn(540, 960, |x, y| {
        let (column, row) = (x as usize / 54, y as usize / 54);
        image::Rgb(Rgb::palette((column.abs_diff(4) + row.abs_diff(8)) / 3 % 4).0)
    });
    assert!(matches!(
        Reader::new().read_image(squares),
        Err(ReadError::Squares)
    ));
}

#[test]
fn screens_side_by_side_are_all_read_and_a_crop_picks_one() {
    let mut random = Random::seed_from_u64(1);
    let puzzles = [(); 3].map(|()| random_puzzle(&mut random, false));
    let mut picture = RgbImage::from_pixel(1700, 1000, image::Rgb([255; 3]));
    for (x, puzzle) in [10, 580, 1150].into_iter().zip(&puzzles) {
        imageops::replace(
            &mut picture,
            &Screen::new(540, 960).draw(puzzle).unwrap(),
            x,
            20,
        );
    }
    let readings = Reader::new().read_all_image(picture.clone()).unwrap();
    let grids: Vec<_> = readings
        .iter()
        .map(|reading| reading.puzzle().grid())
        .collect();
    assert_eq!(grids, puzzles.each_ref().map(Puzzle::grid));

    let middle = Rect::of_size((540, 960)).moved_by(580, 20);
    let cropped = Reader::new().crop(middle).read_image(picture).unwrap();
    assert_eq!(cropped.puzzle().grid(), puzzles[1].grid());
    assert_eq!(cropped.screenshot().dimensions(), (1700, 1000));
    assert!(cropped.bounds().overlap(readings[1].bounds()) > 0.97);
    assert!(cropped.region_point(0).unwrap()[0] > 580.0);
}
