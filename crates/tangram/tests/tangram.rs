//! Solving, counting, hints and bad input, on generated cases and on the outside corpus.

use std::ops::ControlFlow;

use tangram::generate::Difficulty;
use tangram::geometry::Mask;
use tangram::solve::Algorithm;
use tangram::{
    Budget, Generator, Hint, Mode, MoveError, PieceSet, Point, Pose, Position, Puzzle, PuzzleError,
    Rules, Silhouette, Solver, samples, text,
};

fn quick() -> Solver {
    Solver::new().budget(Budget::unlimited().nodes(150_000))
}

/// The puzzle as pixels, at a scale and an angle that follow from the seed.
fn drawn(puzzle: &Puzzle, seed: u64) -> Silhouette {
    let (scale, angle) = (22.0 + (seed * 37 % 100) as f64, seed as f64 * 0.77);
    let pose = Pose::at(Point::default()).turned(angle).scaled(scale);
    let outline = puzzle.silhouette().outline().map(|point| pose.apply(point));
    let (low, high) = outline.bounds().unwrap();
    let (outline, size) = (outline.map(|point| point - low), high - low);
    Silhouette::from_mask(Mask::from_rings(
        size.x as usize + 1,
        size.y as usize + 1,
        outline.rings(),
    ))
    .unwrap()
}

#[test]
fn random_figures_are_solved_back_at_any_scale_and_angle() {
    let four: PieceSet = "piece wedge 0,0 1,0 0,1
        piece short 0,0 1.5,0 0.5,1 0,1
        piece long 0,0 3,0 2,1 0,1
        piece notched 0,0 1.5,0 2.5,1 2.5,2 1.5,1 0,1"
        .parse()
        .unwrap();
    let classic = Rules::from(Mode::Classic);
    for rules in [
        classic.clone(),
        classic.clone().flips(false),
        classic.pieces(four),
    ] {
        for seed in 0..60 {
            let generator = Generator::new().rules(rules.clone()).seed(seed);
            let exact = generator
                .difficulty(Difficulty::ALL[seed as usize % 3])
                .generate()
                .unwrap();
            for puzzle in [
                Puzzle::new(drawn(&exact, seed), rules.clone()).unwrap(),
                exact,
            ] {
                let found = tangram::solve(&puzzle).into_solution();
                let found = found.unwrap_or_else(|| panic!("seed {seed} of {rules:?}"));
                assert!(puzzle.check(found.placements()).unwrap().iou > 0.95);
                let bodies: Vec<_> = found
                    .placements()
                    .iter()
                    .map(|each| puzzle.body(each).unwrap())
                    .collect();
                for (place, body) in bodies.iter().enumerate() {
                    assert!(
                        bodies[..place]
                            .iter()
                            .all(|other| other.penetration(body) < 1e-6)
                    );
                }
            }
        }
    }
}

#[test]
fn a_board_is_found_in_a_turned_picture() {
    let ribbon = samples::get("ribbon").unwrap();
    for seed in 0..4 {
        let puzzle = Puzzle::new(drawn(&ribbon, seed), Mode::Thirteen).unwrap();
        let count = Solver::new()
            .count(&puzzle)
            .unwrap()
            .into_solution()
            .unwrap();
        assert_eq!((count.all, count.distinct), (8, 2));
    }
}

#[test]
fn counting_agrees_with_listing() {
    let dominoes = "piece a 0,0 2,0 2,1 0,1\npiece b 0,0 2,0 2,1 0,1\npiece c 0,0 2,0 2,1 0,1\n";
    for (text, due) in [
        ("#####\n".repeat(3), (28, 7)),
        (format!("{dominoes}###\n###"), (3, 2)),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let count = quick().count(&puzzle).unwrap().into_solution().unwrap();
        assert_eq!((count.all, count.distinct), due);
        let listed = quick()
            .algorithm(Algorithm::Dfs)
            .tilings(&puzzle, |tiling| {
                puzzle.check(tiling.placements()).unwrap();
                ControlFlow::Continue(())
            });
        assert_eq!(listed.unwrap().solution(), Some(&count.all));
    }
}

#[test]
fn a_piece_that_the_set_lacks_has_no_body() {
    let puzzle = samples::get("house").unwrap();
    let mut placement = tangram::solve(&puzzle).solution().unwrap().placements()[0];
    placement.piece = 9;
    assert!(puzzle.body(&placement).is_none());
    assert!(!tangram::draw::is_turned_over(&puzzle, &placement));
}

#[test]
fn samples_are_solved_and_survive_text() {
    for name in samples::names() {
        let puzzle: Puzzle = samples::get(name).unwrap().to_string().parse().unwrap();
        let solver = if puzzle.mode() == Mode::Any {
            quick()
        } else {
            Solver::new()
        };
        assert!(
            solver.solve(&puzzle).solution().expect(name).fit().iou > 0.6,
            "{name}"
        );
    }
}

#[test]
fn every_algorithm_answers_and_repeats_itself() {
    for name in ["cat", "stairs", "heart"] {
        let puzzle = samples::get(name).unwrap();
        for &algorithm in Algorithm::for_mode(puzzle.mode()) {
            let [first, second] = [(); 2].map(|()| quick().algorithm(algorithm).solve(&puzzle));
            assert_eq!(first.solution(), second.solution());
            let may_miss = name == "cat" && algorithm == Algorithm::Annealing;
            assert!(
                may_miss || first.solution().is_some(),
                "{algorithm} on {name}"
            );
        }
    }
}

#[test]
fn following_hints_wins() {
    let swan = Puzzle::new(drawn(&samples::get("swan").unwrap(), 1), Mode::Classic).unwrap();
    for puzzle in [
        swan,
        samples::get("stairs").unwrap(),
        samples::get("whale").unwrap(),
    ] {
        let mut position = Position::new(&puzzle);
        while let Ok(Some(Hint::Place(placement))) = quick().hint(&position) {
            position.apply(placement).unwrap();
        }
        assert!(position.is_solved(), "{}", puzzle.mode());
    }
}

#[test]
fn a_misplaced_piece_is_taken_back() {
    let puzzle = samples::get("hourglass").unwrap();
    let corners = [[1.5, 0.3], [2.5, 0.3], [2.5, 1.3], [1.5, 1.3]].map(Point::from);
    let (square, mut position) = (
        puzzle.placement("square", &corners).unwrap(),
        Position::new(&puzzle),
    );
    position.apply(square).unwrap();
    assert!(matches!(
        position.apply(square),
        Err(MoveError::Repeated(_))
    ));
    assert_eq!(tangram::hint(&position), Ok(Some(Hint::TakeBack(square))));
}

#[test]
fn bad_figures_say_what_is_wrong() {
    assert_eq!(
        Silhouette::from_mask(Mask::new(50, 50)),
        Err(PuzzleError::Blank)
    );
    let speck = Mask::from_fn(50, 50, |x, y| x + y < 4);
    assert_eq!(Silhouette::from_mask(speck), Err(PuzzleError::Speck));
    for (text, cause) in [
        ("####\n###.", "7 cells, and no set"),
        ("##?##", "column 3"),
        ("outline 0,0 1,1", "three or more corners"),
        ("outline 0,0 4,4 4,0 0,2", "crosses itself"),
        (
            "outline 0,0 9,0 9,9 0,9\noutline 8,8 12,8 12,12",
            "overlaps",
        ),
        (
            "outline 0,0 9,0 9,9 0,9\nhole 10,1 10.3,1 10,1.3",
            "hole outside",
        ),
        ("outline 0,0 10000,0 10000,1 0,1", "too long and thin"),
        (
            "area 3\noutline 0,0 4,0 0,4",
            "cannot make a figure of area 3",
        ),
        ("mode thirteen\noutline 0,0 4,0 0,4", "no grid"),
        ("hello", "no puzzle"),
    ] {
        let error = text::read_all(text).remove(0).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[cfg(feature = "picture")]
#[test]
fn blank_and_transparent_pictures() {
    use tangram::picture::{Reader, image};
    let read = |pixel: &dyn Fn(u32, u32) -> [u8; 4]| {
        let mut file = std::io::Cursor::new(Vec::new());
        let picture = image::RgbaImage::from_fn(120, 120, |x, y| image::Rgba(pixel(x, y)));
        picture
            .write_to(&mut file, image::ImageFormat::Png)
            .unwrap();
        Reader::new().read_bytes(file.get_ref())
    };
    for color in [[255; 4], [0, 0, 0, 255], [0; 4]] {
        assert!(
            read(&|_, _| color)
                .unwrap_err()
                .to_string()
                .contains("blank")
        );
    }
    let white = read(&|x, y| {
        if x.min(y) > 9 && x + y < 120 {
            [255; 4]
        } else {
            [0; 4]
        }
    });
    assert!(tangram::solve(white.unwrap().puzzle()).solution().is_some());

    // What is stored under the clear pixels, and how opaque the figure is, make no difference.
    for (figure, ground) in [
        ([0, 0, 0, 255], [0; 4]),
        ([255; 4], [255, 255, 255, 0]),
        ([200, 0, 0, 100], [0; 4]),
    ] {
        let reading = read(&|x, y| {
            if x.min(y) > 9 && x + y < 120 {
                figure
            } else {
                ground
            }
        })
        .unwrap();
        assert_eq!(reading.puzzle().silhouette().area() as u32, 5050);
        assert_eq!(reading.warnings(), []);
        assert!(reading.overlay().to_string().contains("<path"));
    }
}

#[cfg(feature = "picture")]
#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn the_corpus_is_solved() {
    let folder =
        std::path::PathBuf::from(std::env::var_os("PUZZLE_CORPUS").unwrap()).join("tangram");
    for line in std::fs::read_to_string(folder.join("expected.tsv"))
        .unwrap()
        .lines()
        .skip(1)
    {
        let row: Vec<&str> = line.split('\t').collect();
        let mode: Mode = row[1].parse().unwrap();
        let puzzle = tangram::picture::Reader::new()
            .rules(mode)
            .read_file(folder.join(row[0]))
            .unwrap()
            .into_puzzle();
        let solver = if mode == Mode::Any {
            quick()
        } else {
            Solver::new()
        };
        assert_eq!(
            solver.solve(&puzzle).solution().is_some(),
            row[2] != "no",
            "{}",
            row[0]
        );
        if let Ok(outcome) = solver.count(&puzzle) {
            let count = outcome.into_solution().unwrap_or_default();
            let counts = format!("all={},distinct={}", count.all, count.distinct);
            assert_eq!(
                row[6].split(",all_").next(),
                Some(&counts[..]),
                "{}",
                row[0]
            );
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_a_puzzle() {
    let house = samples::get("house").unwrap();
    let picture = Puzzle::new(drawn(&house, 1), Mode::Any).unwrap();
    for puzzle in [samples::get("stairs").unwrap(), house, picture] {
        let json = serde_json::to_string(&puzzle).unwrap();
        let back: Puzzle = serde_json::from_str(&json).unwrap();
        assert_eq!(
            (back.mode(), back.to_string()),
            (puzzle.mode(), puzzle.to_string())
        );
    }
}

#[cfg(feature = "picture")]
#[test]
fn doubts_about_a_picture_are_told() {
    use tangram::picture::{Ink, Reader, Warning, image};
    let warnings = |reader: Reader, is_ink: fn(u32, u32) -> bool| {
        let pixel = |x, y| image::Rgb([if is_ink(x, y) { 0 } else { 255 }; 3]);
        let reading = reader.read_image(image::RgbImage::from_fn(200, 200, pixel));
        reading.unwrap().warnings().to_vec()
    };
    let half = |x, y| x + y < 200;
    assert_eq!(warnings(Reader::new(), half), [Warning::MayBeGround]);
    assert_eq!(warnings(Reader::new().ink(Ink::Dark), half), []);
    let dotted = |x: u32, y: u32| x.min(y) > 9 && x + y < 150 || x % 7 == 3 && y % 7 == 3;
    assert_eq!(warnings(Reader::new(), dotted), [Warning::Specks]);
}
