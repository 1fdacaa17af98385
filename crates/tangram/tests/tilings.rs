//! Boards with pieces of the caller's own: against brute force, and against known counts.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use tangram::geometry::Mask;
use tangram::text::Reader;
use tangram::{
    Algorithm, Budget, Generator, Hint, Mode, MoveError, Obstacle, PieceSet, Position, Puzzle,
    PuzzleError, Rules, Silhouette, Solver, Status, Stop, obstacle,
};

type Cells = BTreeSet<(i32, i32)>;
/// The cells of each piece.
type Tiling = BTreeSet<Cells>;

const DRAWINGS: [&str; 9] = [
    "A", "AA", "A\nA", "AAA", "AA\nA", "AAA\nA", "AAA\n..A", "AAA\n.A", "AA\n.AA",
];

fn cells(drawing: &str) -> Cells {
    let rows = (0..).zip(drawing.lines());
    rows.flat_map(|(y, row)| row.match_indices('A').map(move |(x, _)| (x as i32, y)))
        .collect()
}

/// Quarter turns, and from 4 on the same of the mirror image.
fn moved(cells: &Cells, motion: usize) -> Cells {
    let mirrored = cells
        .iter()
        .map(|&(x, y)| (if motion < 4 { x } else { -x }, y));
    mirrored
        .map(|cell| (0..motion % 4).fold(cell, |(x, y), _| (-y, x)))
        .collect()
}

fn shifted(cells: &Cells, from: (i32, i32), to: (i32, i32)) -> Cells {
    cells
        .iter()
        .map(|&(x, y)| (x - from.0 + to.0, y - from.1 + to.1))
        .collect()
}

/// Every tiling, by trying each piece everywhere, or leaving it out.
fn brute_force(open: &Cells, pieces: &[Cells], motions: usize, gaps: bool) -> BTreeSet<Tiling> {
    let Some((piece, rest)) = pieces.split_first() else {
        return (gaps || open.is_empty())
            .then(Tiling::new)
            .into_iter()
            .collect();
    };
    let mut all = if gaps {
        BTreeSet::new()
    } else {
        brute_force(open, rest, motions, gaps)
    };
    let forms = (0..motions).map(|motion| moved(piece, motion));
    let tiles = forms.flat_map(|form| {
        open.iter()
            .map(move |&at| shifted(&form, *form.first().unwrap(), at))
    });
    for tile in tiles
        .filter(|tile| tile.is_subset(open))
        .collect::<Tiling>()
    {
        for mut tiling in brute_force(&(open - &tile), rest, motions, gaps) {
            tiling.insert(tile.clone());
            all.insert(tiling);
        }
    }
    all
}

fn classes(tilings: &BTreeSet<Tiling>, board: &Cells, motions: usize) -> usize {
    let image = |tiling: &Tiling, motion| {
        let whole = moved(board, motion);
        let back = |cells: &Cells| shifted(cells, *whole.first().unwrap(), *board.first().unwrap());
        (back(&whole) == *board).then(|| {
            tiling
                .iter()
                .map(|tile| back(&moved(tile, motion)))
                .collect::<Tiling>()
        })
    };
    let first = |tiling| {
        (0..motions)
            .filter_map(|motion| image(tiling, motion))
            .min()
    };
    tilings.iter().map(first).collect::<BTreeSet<_>>().len()
}

proptest! {
    #[test]
    fn boards_agree_with_brute_force(
        (columns, rows) in (1..5_i32, 2..4_i32),
        holes in prop::collection::vec((0..4_i32, 0..3_i32), 0..3),
        kinds in prop::collection::vec((0..DRAWINGS.len(), 1..4_usize), 1..4),
        (motions, gaps) in (prop::sample::select(vec![1, 4, 8]), any::<bool>()),
    ) {
        let mut board: Cells = (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))).collect();
        board.retain(|cell| !holes.contains(cell));
        prop_assume!(!board.is_empty());
        let drawings = kinds.iter().flat_map(|&(kind, copies)| std::iter::repeat_n(DRAWINGS[kind], copies));
        let drawings: Vec<&str> = drawings.take(5).collect();
        let due = brute_force(&board, &drawings.iter().map(|&drawing| cells(drawing)).collect::<Vec<_>>(), motions, gaps);

        let pieces = PieceSet::new(drawings.iter().map(|drawing| drawing.parse::<PieceSet>().unwrap()[0].clone()));
        let rules = Rules::new().pieces(pieces.unwrap()).turns(motions > 1).flips(motions > 4).gaps(gaps);
        let mask = Mask::from_fn(4, 3, |x, y| board.contains(&(x as i32, y as i32)));
        let Ok(puzzle) = Puzzle::new(Silhouette::from_cells(mask).unwrap(), rules) else {
            prop_assert!(due.is_empty());
            return Ok(());
        };
        prop_assert!(due.is_empty() || obstacle(&puzzle).is_none());
        for algorithm in [Algorithm::ExactCover, Algorithm::Dfs] {
            let solver = Solver::new().algorithm(algorithm);
            let count = solver.count(&puzzle).unwrap().into_solution().unwrap_or_default();
            prop_assert_eq!((count.all, count.distinct), (due.len() as u64, classes(&due, &board, motions) as u64));
            let status = solver.solve(&puzzle).status();
            prop_assert_eq!(status, if due.is_empty() { Status::Unsolvable } else { Status::Solved });
        }
        let mut listed = Vec::new();
        let _ = Solver::new().tilings(&puzzle, |tiling| {
            let tile = |placement| {
                let body = puzzle.body(placement).unwrap();
                let is_covered = |&(x, y): &(i32, i32)| body.contains([f64::from(x) + 0.5, f64::from(y) + 0.5].into());
                board.iter().copied().filter(is_covered).collect()
            };
            assert!(puzzle.check(tiling.placements()).is_ok());
            listed.push(tiling.placements().iter().map(tile).collect::<Tiling>());
            ControlFlow::Continue(())
        });
        listed.sort();
        prop_assert_eq!(listed, due.into_iter().collect::<Vec<_>>());
    }
}

fn copies(drawing: &str, count: usize) -> PieceSet {
    let set = PieceSet::named(drawing).unwrap_or_else(|| drawing.parse().unwrap());
    set.times(count).unwrap()
}

fn rectangle(columns: usize, rows: usize, rules: Rules) -> Result<Puzzle, PuzzleError> {
    Puzzle::new(
        Silhouette::from_cells(Mask::from_fn(columns, rows, |_, _| true))?,
        rules,
    )
}

fn with(pieces: PieceSet) -> Rules {
    Rules::new().pieces(pieces)
}

#[test]
fn copies_are_counted_without_visiting_each_tiling() {
    for (drawing, side, all, distinct) in [
        ("YYYY\n.Y", 10, 350_u64, 51),
        ("LLL\nL", 8, 141_970, 17_898),
        ("DD", 8, 12_988_816, 1_629_189),
    ] {
        let area = drawing.matches(char::is_alphabetic).count();
        let board = rectangle(side, side, with(copies(drawing, side * side / area))).unwrap();
        let solver = Solver::new().budget(Budget::default().nodes(100_000));
        let count = solver.count(&board).unwrap().into_solution().unwrap();
        assert_eq!((count.all, count.distinct), (all, distinct));
    }
}

#[test]
fn a_count_may_pass_64_bits_or_know_only_all() {
    let board = rectangle(100, 2, with(copies("DD", 100))).unwrap();
    let outcome = Solver::new().count_big(&board).unwrap();
    assert_eq!(
        outcome.solution().unwrap().all.to_string(),
        "573147844013817084101"
    );
    assert_eq!(
        Solver::new().count(&board).unwrap().stop(),
        Some(Stop::Incomplete)
    );

    let budget = Budget::default().nodes(outcome.stats().expanded - 1);
    let short = Solver::new().budget(budget).count_big(&board).unwrap();
    assert_eq!(
        short.solution().map(|count| (&count.all, &count.distinct)),
        Some((&outcome.solution().unwrap().all, &None))
    );
}

#[test]
fn large_boards_are_tiled() {
    let notched = format!(
        "pieces hexominoes\n{}.....#.....",
        "###########\n".repeat(19)
    );
    let generated = |seed| {
        Generator::new()
            .rules(with(copies("pentominoes", 2)).mode(Mode::Thirteen))
            .seed(seed)
            .generate()
            .unwrap()
    };
    let boards = [
        notched.parse().unwrap(),
        rectangle(12, 10, with(copies("pentominoes", 2))).unwrap(),
        rectangle(40, 25, with(copies("tetrominoes", 50))).unwrap(),
        rectangle(32, 32, with(copies("TTT\n.T", 256))).unwrap(),
        rectangle(34, 30, with(copies("pentominoes", 17))).unwrap(),
        rectangle(18, 12, with(copies("hexominoes", 1)).gaps(true)).unwrap(),
        generated(1),
        generated(2),
    ];
    for board in boards {
        let outcome = Solver::new()
            .budget(Budget::default().nodes(20_000_000))
            .solve(&board);
        let placements = outcome
            .solution()
            .unwrap_or_else(|| panic!("{board}"))
            .placements();
        assert!(board.check(placements).is_ok() && outcome.is_optimal());
        let bodies = placements
            .iter()
            .map(|placement| board.body(placement).unwrap());
        assert!(
            bodies
                .flat_map(|body| body.corners().to_vec())
                .all(|at| at.x.fract() == 0.0 && at.y.fract() == 0.0)
        );
    }
}

#[test]
fn a_board_with_no_tiling_is_refuted() {
    let why = |board: &Puzzle| {
        assert_eq!(tangram::solve(board).status(), Status::Unsolvable);
        obstacle(board)
    };
    let hexominoes = rectangle(15, 14, with(copies("hexominoes", 1))).unwrap();
    assert!(matches!(why(&hexominoes), Some(Obstacle::Checkerboard(_))));
    let upright = rectangle(2, 3, with(copies("III", 2)).turns(false)).unwrap();
    assert_eq!(why(&upright), Some(Obstacle::FitsNowhere("I".into())));
    assert_eq!(
        why(&"########.###\n".repeat(4).parse().unwrap()),
        Some(Obstacle::PartArea(32))
    );
    // Only a search shows these.
    assert_eq!(
        why(&rectangle(10, 10, with(copies("LLL\nL", 25))).unwrap()),
        None
    );
    assert_eq!(
        why(&rectangle(18, 6, with(copies("IIII", 27))).unwrap()),
        None
    );
}

#[test]
fn rules_past_the_limits_are_refused() {
    let pentominoes = || with(copies("pentominoes", 1));
    assert_eq!(
        rectangle(41, 25, pentominoes()),
        Err(PuzzleError::TooManyCells(1025))
    );
    assert_eq!(
        copies("DD", 1).times(257),
        Err(PuzzleError::PieceCount(257))
    );
    assert_eq!(
        rectangle(7, 7, pentominoes().gaps(true)),
        Err(PuzzleError::NoRoom {
            pieces: 60,
            board: 49
        })
    );
    assert_eq!(
        rectangle(7, 7, Rules::from(Mode::Any).turns(false)),
        Err(PuzzleError::NeedsBoard)
    );
    assert_eq!(
        rectangle(7, 7, with(copies("hexominoes", 1)).mode(Mode::Classic)),
        Err(PuzzleError::TooManyForFigure(35))
    );
}

#[test]
fn copies_are_played_one_after_another() {
    let board = rectangle(4, 2, with(copies("DD", 3)).turns(false).gaps(true)).unwrap();
    let corners = |[x, y, right, bottom]: [f64; 4]| {
        [[x, y], [right, y], [right, bottom], [x, bottom]].map(Into::into)
    };
    let mut position = Position::new(&board);
    let upright = position
        .placement("D", &corners([0.0, 0.0, 1.0, 2.0]))
        .unwrap();
    assert_eq!(position.apply(upright), Err(MoveError::Turned("D".into())));
    for place in [[1.0, 0.0, 3.0, 1.0], [0.0, 1.0, 2.0, 2.0]] {
        position
            .apply(position.placement("D", &corners(place)).unwrap())
            .unwrap();
    }
    let Ok(Some(Hint::Place(last))) = tangram::hint(&position) else {
        panic!("one place is left");
    };
    position.apply(last).unwrap();
    assert!(position.is_solved());
}

#[test]
fn the_rules_are_written_and_read_back() {
    let board = rectangle(5, 5, with(copies("tetrominoes", 1)).turns(false).gaps(true)).unwrap();
    assert_eq!(board.to_string().parse(), Ok(board));
    for (title, is_doubted) in [
        ("Gaps in the wall", false),
        ("Turns", true),
        ("Turns no corner", true),
        ("Pieces: tetrominoes", true),
        ("pieces pentominoes twice", true),
        ("copies 2", true),
    ] {
        let read = Reader::new()
            .read(&format!("{title}\n#####\n#####"))
            .remove(0)
            .unwrap();
        assert_eq!(Ok(read.puzzle), "#####\n#####".parse());
        assert_eq!(!read.warnings.is_empty(), is_doubted, "{title}");
    }
    let titled = "Pieces: tetrominoes\npiece A 0,0 1,0 1,1 0,1".parse::<PieceSet>();
    assert_eq!(titled.unwrap().len(), 1);
}

#[test]
fn a_large_set_or_gaps_take_a_grid_that_the_picture_lies_on() {
    for (rules, due) in [
        (with(copies("LLL\nL", 7)).gaps(true), (6, 10)),
        (with(copies("A", 200)), (9, 15)),
        (with(copies("DD", 130)), (12, 20)),
    ] {
        let picture = Silhouette::from_mask(Mask::from_fn(500, 300, |_, _| true)).unwrap();
        let size = Puzzle::new(picture, rules.mode(Mode::Thirteen))
            .map(|board| board.grid().map(|grid| (grid.rows(), grid.columns())));
        assert_eq!(size, Ok(Some(due)));
    }
}

#[test]
fn distinct_tilings_by_copies_are_listed_at_once() {
    let board = rectangle(12, 12, with(copies("DD", 72))).unwrap();
    let first = Solver::new()
        .budget(Budget::default().nodes(10_000))
        .distinct_tilings(&board, |_| ControlFlow::Break(()));
    assert_eq!(first.unwrap().solution(), Some(&1));
}

#[test]
fn only_an_exact_classic_figure_is_optimal() {
    let solve = |text: &str| tangram::solve(&text.parse().unwrap());
    let (exact, loose) = (
        solve("outline 0,0 40,0 0,40"),
        solve("outline 0,0 40,0 40,40 0,41"),
    );
    assert!(exact.is_optimal() && exact.cost() == Some(0.0));
    assert!(loose.solution().is_some() && !loose.is_optimal());
}

#[test]
fn a_doubtful_drawing_of_pieces_is_refused() {
    let spaced = "# two pieces\r\n T   U U\r\nTTT  UUU\r\n"
        .parse::<PieceSet>()
        .unwrap();
    assert_eq!(
        spaced
            .iter()
            .map(|piece| piece.shape().area().round())
            .collect::<Vec<_>>(),
        [4.0, 5.0]
    );
    for (text, cause) in [
        (
            "My pieces\nLLL\nL",
            "line 1, column 1: `M` is one cell among other letters",
        ),
        ("O O\nO O", "`O` comes again after one space"),
        ("L\n\nLLL\nL", "`L` is drawn in two sizes"),
        ("###\n#..", "'#' is no letter"),
        ("OOO\nO.O\nOOO", "`O` has a hole"),
        ("1\nLLL\nL", "'1' is no letter"),
        (
            "pieces pentominoes\n\nOO\nOO",
            "line 3: expected `pieces NAME`",
        ),
        (
            "pieces pentominoes\npieces tetrominos",
            "line 2: this is no setting",
        ),
        ("pieces pentominoes\nturns no", "belong above a puzzle"),
        ("pieces hexominos", "one of classic"),
        ("", "no piece drawn in letters"),
    ] {
        let error = text.parse::<PieceSet>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
