//! Boards in random scenes: each is read rightly, warned of or refused, and nearly all are read.

mod scene;

use color_flood::picture::image::{RgbImage, imageops};
use color_flood::picture::{ReadError, Reader, Reading, Rect, Screen, Side, Warning};
use color_flood::{Cell, Generator, Position, Puzzle, Rgb, Start};
use rand::RngExt;

use scene::{Board, Scene, Style};

const SCENES: u64 = 40;

/// The number of columns, and for each cell the first cell of its color.
fn pattern(puzzle: &Puzzle) -> (usize, Vec<Option<usize>>) {
    let cells = puzzle.colors();
    let first = |cell| cells.iter().position(|other| other == cell);
    (puzzle.columns(), cells.iter().map(first).collect())
}

/// Reads the scenes that `draw` makes. None may be misread in silence; of every hundred boards,
/// `exact` must be read exactly, and `quiet` with no warning too.
fn check(exact: usize, quiet: usize, draw: impl Fn(u64) -> (RgbImage, Vec<Board>)) {
    let (mut all, mut read, mut unwarned, mut silent) = (0, 0, 0, 0);
    for seed in 0..SCENES {
        let (picture, boards) = draw(seed);
        let readings = Reader::new().read_all_image(picture).unwrap_or_default();
        all += boards.len();
        if readings.len() < boards.len() {
            println!("seed {seed}: {:?} is missed", boards[0].style);
        }
        for reading in readings {
            let is_it = |board: &Board| pattern(&board.puzzle) == pattern(reading.puzzle());
            let (is_exact, is_quiet) = (boards.iter().any(is_it), reading.warnings().is_empty());
            read += usize::from(is_exact);
            unwarned += usize::from(is_exact && is_quiet);
            silent += usize::from(is_quiet && !(is_exact && starts_at_top_left(&reading)));
            if !(is_exact && is_quiet) {
                let (style, warnings) = (boards[0].style, reading.warnings());
                println!("seed {seed}: {style:?}, exact: {is_exact}, {warnings:?}");
            }
        }
    }
    println!("of {all}: {read} exact, {unwarned} quiet, {silent} silently wrong");
    assert_eq!(silent, 0);
    assert!(100 * read >= exact * all && 100 * unwarned >= quiet * all);
}

fn starts_at_top_left(reading: &Reading) -> bool {
    Position::new(reading.puzzle()).is_flooded(Cell::new(0, 0))
}

/// A phone's screen with a board that is not drawn yet.
fn phone(seed: u64) -> (Scene, Board) {
    let mut scene = Scene::new(seed, 480, 800);
    let width = scene.rng.random_range(360.0..=480.0);
    let board = scene.any_board([240.0 - width / 2.0, 130.0], width);
    (scene, board)
}

#[test]
fn framed_boards_of_every_style_are_read() {
    check(95, 85, |seed| {
        let (mut scene, board) = phone(seed);
        if seed % 2 == 0 {
            scene.frame(&board);
        }
        scene.draw(&board);
        if ![Style::Glossy, Style::Patterned].contains(&board.style) {
            scene.buttons(&board, 1.0, 0.1);
        }
        (scene.saved(), vec![board])
    });
}

#[test]
fn windows_on_a_cluttered_desktop_are_read() {
    check(90, 85, |seed| {
        let mut scene = Scene::new(seed, 1400, 900);
        scene.clutter();
        let window = |at: u32| {
            let corner = [
                f64::from(at) * 440.0 + 40.0,
                scene.rng.random_range(50.0..450.0),
            ];
            let width = scene.rng.random_range(220.0..400.0);
            let board = scene.any_board(corner, width);
            scene.fill(board.bounds().grown(18), scene.page);
            scene.draw(&board);
            board
        };
        let boards = (0..=seed as u32 % 3).map(window).collect();
        (scene.saved(), boards)
    });
}

#[test]
fn bars_and_buttons_that_touch_are_not_rows() {
    check(95, 70, |seed| {
        let (mut scene, board) = phone(seed);
        scene.draw(&board);
        if seed % 2 == 0 {
            let top = -scene.rng.random_range(0.5..2.0);
            let bar = board.area([-99.0, 99.0], [top, 0.0]);
            scene.fill(bar, board.puzzle.rgb(0));
        } else {
            scene.buttons(&board, 0.0, [0.0, 0.05][seed as usize / 2 % 2]);
        }
        (scene.saved(), vec![board])
    });
}

#[test]
fn bars_as_wide_as_the_board_and_whole_cells_high_are_not_rows_in_silence() {
    check(90, 0, |seed| {
        let (mut scene, mut board) = phone(seed);
        board.style = Style::Flat;
        scene.draw(&board);
        let (side, height) = (board.side(), (1 + seed % 3) as f64);
        let rows = [[-height, 0.0], [side, side + height]][seed as usize % 2];
        scene.fill(board.area([0.0, side], rows), board.puzzle.rgb(0));
        (scene.saved(), vec![board])
    });
}

#[test]
fn two_boards_in_a_photo_are_not_cut_in_silence() {
    check(90, 85, |seed| {
        let mut scene = Scene::new(seed, 900, 500);
        let boards = [30.0, 490.0].map(|left| {
            let mut board = scene.any_board([left, 60.0], 380.0);
            (board.style, board.pitch[0]) = (Style::Flat, board.pitch[1]);
            scene.draw(&board);
            board
        });
        (scene.photograph(1200, 800), boards.into())
    });
}

#[test]
fn a_sliver_of_a_line_is_warned_of() {
    let (mut scene, mut board) = phone(1);
    (board.style, board.corner) = (Style::Flat, [0.0; 2]);
    board.puzzle = Generator::new().generate().unwrap();
    board.pitch = [40.0; 2];
    scene.draw(&board);
    let kept = Rect::of_size((443, 800)).moved_by(37, 0);
    let reading = Reader::new().crop(kept).read_image(scene.picture).unwrap();
    assert_eq!(reading.warnings(), [Warning::MoreCells(Side::Left)]);
}

#[test]
fn a_chessboard_and_a_sideways_screen_are_named() {
    let row = |row: u8| (0..8).map(|column| (row + column) % 2).collect::<Vec<_>>();
    let chess = Puzzle::new((0..8).map(row)).unwrap();
    let screen = Screen::new(360, 640);
    assert!(
        read(&chess, screen)
            .warnings()
            .contains(&Warning::Checkered)
    );

    let mut upright = screen.draw(&Generator::new().generate().unwrap()).unwrap();
    let mut landscape = imageops::rotate90(&upright);
    vision::draw_number(&mut upright, 25, [180.0, 25.0], 24.0, [255; 3]);
    vision::draw_number(&mut landscape, 25, [615.0, 180.0], 24.0, [255; 3]);
    let warnings = |picture| {
        Reader::new()
            .read_image(picture)
            .unwrap()
            .warnings()
            .to_vec()
    };
    assert_eq!(warnings(imageops::rotate90(&upright)), [Warning::Sideways]);
    assert_eq!(warnings(imageops::rotate270(&upright)), [Warning::Sideways]);
    assert_eq!(warnings(landscape), []);
}

#[test]
fn covered_lines_are_read_or_warned_of() {
    check(10, 0, |seed| {
        let (mut scene, board) = phone(seed);
        scene.draw(&board);
        let inset = [-99.0, 0.3, 1.5][seed as usize % 3];
        let depth = scene.rng.random_range(0.1..1.8);
        let banner = board.area([inset, board.side() - inset], [-1.5, depth]);
        scene.fill(banner, Rgb::hex(0x40_4048));
        (scene.saved(), vec![board])
    });
}

#[test]
fn cut_lines_are_read_or_warned_of() {
    check(20, 0, |seed| {
        let (mut scene, board) = phone(seed);
        scene.draw(&board);
        let (cut, far) = (scene.rng.random_range(0.1..1.0), 99.0);
        let kept = match seed % 4 {
            0 => board.area([cut, far], [-far, far]),
            1 => board.area([-far, far], [cut, far]),
            2 => board.area([-far, board.side() - cut], [-far, far]),
            _ => board.area([-far, far], [-far, board.side() - cut]),
        };
        let picture = scene.saved();
        let (part, _) = vision::crop(&picture, Some(kept)).unwrap();
        (part.into_owned(), vec![board])
    });
}

#[test]
fn photos_are_straightened() {
    check(90, 85, |seed| {
        let (mut scene, mut board) = phone(seed);
        board.style = [Style::Flat, Style::Ruled, Style::Tiles, Style::Disks][seed as usize % 4];
        board.pitch[0] = board.pitch[1];
        scene.draw(&board);
        (scene.photograph(750, 1000), vec![board])
    });
}

#[test]
fn clutter_alone_is_refused_or_warned_of() {
    let reading = |seed| {
        let mut scene = Scene::new(seed, 900, 700);
        scene.clutter();
        Reader::new().read_image(scene.saved()).ok()
    };
    let readings: Vec<Reading> = (0..SCENES).filter_map(reading).collect();
    assert!(readings.len() <= 2, "{readings:?}");
    assert!(
        readings
            .iter()
            .all(|reading| !reading.warnings().is_empty())
    );
}

fn read(puzzle: &Puzzle, screen: Screen) -> Reading {
    (Reader::new().read_image(screen.draw(puzzle).unwrap())).unwrap()
}

#[test]
fn a_half_covered_row_is_read_and_its_side_is_named() {
    let (mut scene, mut board) = phone(1);
    board.style = Style::Flat;
    scene.draw(&board);
    scene.fill(board.area([-9.0, 99.0], [-1.0, 0.6]), Rgb::hex(0x40_4048));
    let reading = Reader::new().read_image(scene.picture).unwrap();
    assert_eq!(pattern(reading.puzzle()), pattern(&board.puzzle));
    assert_eq!(reading.warnings(), [Warning::PartialLine(Side::Top)]);
}

#[test]
fn a_flood_that_has_grown_from_another_corner_starts_there() {
    for start in [
        Start::TopRight,
        Start::BottomLeft,
        Start::BottomRight,
        Start::Center,
    ] {
        let fresh = Generator::new().start(start).generate().unwrap();
        let mut position = Position::new(&fresh);
        while position.flooded() < 40 {
            position.apply((position.color() + 1) % 6).unwrap();
        }
        let picture = Screen::new(360, 640).draw(position.current()).unwrap();
        let reading = Reader::new().read_image(picture.clone()).unwrap();
        if start == Start::Center {
            assert!(matches!(reading.warnings(), [Warning::FloodElsewhere(_)]));
        } else {
            assert!(position.is_flooded(reading.puzzle().start()), "{start:?}");
            assert_eq!(reading.warnings(), []);
        }
        let told = Reader::new()
            .start(Start::TopLeft)
            .read_image(picture)
            .unwrap();
        assert_eq!(
            (told.puzzle().start(), told.warnings()),
            (Cell::new(0, 0), &[][..])
        );
    }
}

#[test]
fn walls_are_warned_of_with_or_without_buttons() {
    let mut cells = Generator::new().generate().unwrap().colors().to_vec();
    for step in 3..10 {
        (cells[5 * 12 + step], cells[step * 12 + 3]) = (6, 6);
    }
    for buttons in [0, 6] {
        let screen = Screen::new(360, 640).buttons(buttons);
        let reading = read(&Puzzle::new(cells.chunks(12)).unwrap(), screen);
        let wall = reading.puzzle().color_at(Cell::new(5, 5)).unwrap();
        assert_eq!(reading.warnings(), [Warning::Walls(wall)]);
    }
}

#[test]
fn colors_that_look_alike_are_warned_of_and_can_be_counted() {
    let grays = [60, 140, 148, 200, 240, 100].map(|level| Rgb([level; 3]));
    let puzzle = Generator::new().generate().unwrap().with_palette(grays);
    let screen = Screen::new(360, 640);
    let (buttons, colors) = (6, 5);
    assert_eq!(
        read(&puzzle, screen).warnings(),
        [Warning::MoreButtons { buttons, colors }]
    );
    assert!(matches!(
        read(&puzzle, screen.buttons(0)).warnings(),
        [Warning::SeveralShades(_)]
    ));
    let counted = Reader::new()
        .colors(6)
        .read_image(screen.draw(&puzzle).unwrap());
    assert_eq!(pattern(counted.unwrap().puzzle()), pattern(&puzzle));
}

#[test]
fn a_crop_picks_one_board_and_keeps_the_whole_pictures_pixels() {
    let puzzles = [10, 8].map(|side| Generator::new().size(side, side).generate().unwrap());
    let mut picture = RgbImage::new(720, 640);
    for (x, puzzle) in [0, 360].into_iter().zip(&puzzles) {
        imageops::replace(
            &mut picture,
            &Screen::new(360, 640).draw(puzzle).unwrap(),
            x,
            0,
        );
    }
    let both = Reader::new().read_all_image(picture.clone()).unwrap();
    let cropped = |x| Reader::new().crop(Rect::of_size((360, 640)).moved_by(x, 0));
    let right = cropped(360).read_image(picture.clone()).unwrap();
    assert_eq!(right.puzzle().colors(), puzzles[1].colors());
    assert!(right.bounds().overlap(both[1].bounds()) > 0.98);
    assert!(right.button(0).unwrap()[0].abs_diff(both[1].button(0).unwrap()[0]) <= 2);
    assert!(matches!(
        cropped(720).read_image(picture),
        Err(ReadError::Crop(_))
    ));
}
