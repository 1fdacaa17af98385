//! Drawing a known puzzle, and reading it back.

use color_flood::picture::image::{self, RgbImage};
use color_flood::picture::{Doubt, ReadError, Reader, Reading, Screen, Warning};
use color_flood::{Cell, Generator, Position, Puzzle, Rgb, solve};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn looks(puzzle: &Puzzle) -> Vec<&'static str> {
    puzzle
        .colors()
        .iter()
        .map(|&color| puzzle.rgb(color).name())
        .collect()
}

/// Plays the reading's answer on the screen, by its taps.
fn taps_win(screen: &Screen, puzzle: &Puzzle, reading: &Reading) -> bool {
    let mut position = Position::new(puzzle);
    for tap in reading
        .taps(solve(reading.puzzle()).solution().unwrap())
        .unwrap()
    {
        position
            .apply(screen.color_tapped(position.current(), tap).unwrap())
            .unwrap();
    }
    position.is_solved()
}

#[test]
fn screens_of_many_sizes_and_styles_are_read_through_noise() {
    let mut warned = 0;
    for seed in 0..24 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let generator = Generator::new().size(rng.random_range(5..17), rng.random_range(5..17));
        let mut position = Position::new(
            &generator
                .colors(rng.random_range(3..8))
                .seed(seed)
                .generate()
                .unwrap(),
        );
        let moves = solve(position.current()).into_solution().unwrap();
        for &color in &moves[..rng.random_range(0..=moves.len() / 2)] {
            position.apply(color).unwrap();
        }
        let puzzle = position.current();
        let width = rng.random_range(320..800);
        let screen = Screen::new(width, width * rng.random_range(16..22) / 10)
            .page([Rgb::WHITE, Rgb::hex(0x20_2020)][seed as usize % 2])
            .gap([0.0, 0.0, 0.1][seed as usize % 3])
            .buttons(if seed % 5 > 0 { 7 } else { 0 });
        let mut picture = screen.draw(puzzle).unwrap();
        for level in picture.iter_mut() {
            *level = level.saturating_add_signed(rng.random_range(-3..=3));
        }
        let reading = Reader::new()
            .read_image(picture)
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(looks(reading.puzzle()), looks(puzzle), "seed {seed}");
        // A flood that fills a whole side cannot always be told from a bar.
        let is_bar = |warning: &Warning| matches!(warning, Warning::Bar(_));
        assert!(reading.warnings().iter().all(is_bar), "seed {seed}");
        warned += usize::from(!reading.warnings().is_empty());
        assert!(taps_win(&screen, puzzle, &reading), "seed {seed}");
    }
    assert!(5 * warned <= 24, "{warned} were warned of");
}

#[test]
fn a_dimmed_cell_is_read_with_a_warning() {
    let puzzle = Generator::new().colors(4).generate().unwrap();
    let mut picture = Screen::new(360, 640).draw(&puzzle).unwrap();
    let cell = Cell::new(4, 5);
    let [x, y] = Reader::new()
        .read_image(picture.clone())
        .unwrap()
        .cell_point(cell)
        .map(|at| at as u32);
    for (x, y) in (x - 13..x + 13).flat_map(|x| (y - 13..y + 13).map(move |y| (x, y))) {
        picture[(x, y)].0 = Rgb(picture[(x, y)].0).mix(Rgb::BLACK, 0.14).0;
    }
    let reading = Reader::new().read_image(picture.clone()).unwrap();
    assert_eq!(reading.puzzle().colors(), puzzle.colors());
    assert_eq!(
        reading.warnings(),
        [Warning::Cells {
            doubt: Doubt::Color,
            cells: vec![cell]
        }]
    );
    assert_eq!(reading.doubtful_cells(), [cell]);
    assert!(reading.overlay().to_string().contains("#ff00ff"));
    assert_eq!(reading.overlay().size().map(|side| side as u32), [360, 640]);

    let set = |cell, color| Reader::new().cell(cell, color).read_image(picture.clone());
    let corrected = set(cell, 3).unwrap();
    assert_eq!(corrected.puzzle().color_at(cell), Some(3));
    assert_eq!(corrected.warnings(), []);
    assert!(matches!(set(cell, 4), Err(ReadError::NoSuchColor { .. })));
    assert!(matches!(
        set(Cell::new(0, 99), 0),
        Err(ReadError::NoSuchCell { .. })
    ));
}

#[test]
fn only_the_classic_board_has_a_default_limit() {
    let limit = |reader: Reader, side| {
        let picture =
            Screen::new(360, 640).draw(&Generator::new().size(side, side).generate().unwrap());
        reader
            .read_image(picture.unwrap())
            .unwrap()
            .puzzle()
            .move_limit()
    };
    assert_eq!(limit(Reader::new(), 12), Some(22));
    assert_eq!(limit(Reader::new(), 10), None);
    assert_eq!(limit(Reader::new().move_limit(30), 12), Some(30));
}

#[test]
fn pictures_with_no_board_are_refused() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let won = Puzzle::new([[3; 12]; 12]).unwrap();
    for picture in [
        RgbImage::new(0, 0),
        RgbImage::new(1, 300),
        RgbImage::new(300, 300),
        RgbImage::from_fn(300, 300, |_, _| image::Rgb(rng.random())),
        RgbImage::from_fn(256, 256, |x, y| image::Rgb([x as u8, y as u8, 90])),
        RgbImage::from_fn(300, 300, |_, y| image::Rgb([(y / 30 % 2 * 200) as u8; 3])),
        Screen::new(360, 640).draw(&won).unwrap(),
    ] {
        assert!(matches!(
            Reader::new().read_image(picture),
            Err(ReadError::NoBoard)
        ));
    }
}

#[test]
fn small_boards_are_never_misread_in_silence() {
    let (mut all, mut exact, mut misread) = (0, 0, Vec::new());
    for (rows, columns) in [(4, 4), (5, 5), (6, 6), (7, 7), (3, 9)] {
        for (colors, seed) in (2..=6).flat_map(|colors| [0, 3, 7].map(|seed| (colors, seed))) {
            let generator = Generator::new().size(rows, columns).colors(colors);
            let puzzle = generator.seed(seed).generate().unwrap();
            let picture = Screen::new(720, 1280).draw(&puzzle).unwrap();
            all += 1;
            let Ok(reading) = Reader::new().read_image(picture) else {
                continue;
            };
            let read = reading.puzzle();
            if read.columns() == puzzle.columns() && looks(read) == looks(&puzzle) {
                exact += 1;
            } else if reading.warnings().is_empty() {
                misread.push(format!("{colors} colors, seed {seed}: {puzzle} as {read}"));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
    assert!(5 * exact >= 4 * all, "{exact} of {all} are exact");
}

#[test]
fn a_side_of_one_color_stays_on_the_board() {
    let puzzle = Puzzle::new([
        [1, 0, 0, 0, 2, 1, 2, 3, 1],
        [1, 5, 0, 5, 0, 0, 0, 2, 2],
        [1, 0, 1, 2, 4, 3, 0, 5, 2],
    ])
    .unwrap();
    let picture = Screen::new(720, 1280).draw(&puzzle).unwrap();
    let reading = Reader::new().read_image(picture).unwrap();
    assert_eq!(looks(reading.puzzle()), looks(&puzzle));
}

#[test]
fn a_given_number_of_colors_may_exceed_half_the_cells() {
    let puzzle = Puzzle::new([[0, 1, 2, 3], [4, 5, 6, 0], [1, 2, 7, 4], [3, 8, 5, 6]]).unwrap();
    let picture = Screen::new(720, 1280).draw(&puzzle).unwrap();
    let reading = Reader::new().colors(9).read_image(picture).unwrap();
    assert_eq!(looks(reading.puzzle()), looks(&puzzle));
}

#[test]
fn an_outer_line_in_a_color_of_its_own_is_read_or_warned_of() {
    let inner = Generator::new().size(10, 10).colors(4).generate().unwrap();
    for side in 0..4 {
        let color = |row: usize, column: usize| {
            let is_on_side = [row == 0, row == 9, column == 0, column == 9][side];
            if is_on_side {
                4
            } else {
                inner.colors()[10 * row + column]
            }
        };
        let row = |row| (0..10).map(|column| color(row, column)).collect::<Vec<_>>();
        let puzzle = Puzzle::new((0..10).map(row)).unwrap();
        let read = |reader: Reader, buttons| {
            let screen = Screen::new(720, 1280).buttons(buttons);
            reader.read_image(screen.draw(&puzzle).unwrap()).unwrap()
        };
        assert_eq!(looks(read(Reader::new(), 5).puzzle()), looks(&puzzle));
        assert_eq!(read(Reader::new(), 0).warnings(), [Warning::LineLeftOut]);
        assert_eq!(
            looks(read(Reader::new().colors(5), 0).puzzle()),
            looks(&puzzle)
        );
    }
}

#[test]
fn oblong_cells_are_read() {
    let puzzle = Generator::new().size(14, 14).generate().unwrap();
    let screen = Screen::new(600, 1000).draw(&puzzle).unwrap();
    for height in [500, 667, 850, 970, 1030, 1250, 1500] {
        let stretched = image::imageops::resize(&screen, 600, height, image::imageops::Nearest);
        let reading = Reader::new().read_image(stretched).unwrap();
        assert_eq!(looks(reading.puzzle()), looks(&puzzle), "{height}");
    }
}

#[test]
fn bold_digits_in_small_cells_are_seen_past() {
    let puzzle = Generator::new().size(30, 30).generate().unwrap();
    let mut picture = Screen::new(720, 1280).draw(&puzzle).unwrap();
    let clean = Reader::new().read_image(picture.clone()).unwrap();
    for (index, &color) in puzzle.colors().iter().enumerate() {
        let [x, y] = clean.cell_point(Cell::new(index / 30, index % 30));
        for shift in [-0.7, 0.7] {
            vision::draw_number(
                &mut picture,
                4 + u32::from(color),
                [(x + shift) as f32, y as f32],
                13.0,
                [0; 3],
            );
        }
    }
    let reading = Reader::new().read_image(picture).unwrap();
    assert_eq!(looks(reading.puzzle()), looks(&puzzle));
}
