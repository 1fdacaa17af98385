//! The solvers and the hints, against brute force.

use std::collections::HashSet;
use std::time::Duration;

use amado::game::{Game, Phase};
use amado::generate::Shape;
use amado::hint::Method;
use amado::solve::Algorithm;
use amado::{
    Budget, Cell, Color, Direction, Generator, Hinter, MoveError, Position, Puzzle, Solver, Status,
    obstacle,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Breadth-first search by the rules alone.
fn brute_force(puzzle: &Puzzle) -> Option<u32> {
    let key = |board: &Puzzle| {
        (
            board
                .cells()
                .map(|cell| board.color_at(cell))
                .collect::<Vec<_>>(),
            board.cursor(),
        )
    };
    let (mut seen, mut layer) = (HashSet::from([key(puzzle)]), vec![puzzle.clone()]);
    for depth in 0.. {
        if layer.is_empty() || layer.iter().any(|board| board.wrong_tiles() == 0) {
            return (!layer.is_empty()).then_some(depth);
        }
        let steps = layer.iter().flat_map(|board| {
            Direction::ALL
                .iter()
                .map(move |&step| (Position::new(board), step))
        });
        let next = steps.filter_map(|(mut position, step)| {
            position
                .apply(step)
                .ok()
                .map(|()| position.current().clone())
        });
        layer = next.filter(|board| seen.insert(key(board))).collect();
    }
    None
}

/// Boards with holes, and often with one color much commoner than the others.
fn boards(rows: usize, columns: usize) -> impl Strategy<Value = Puzzle> {
    let color = |skew: usize| (0..3 + skew).prop_map(|number| Color::ALL[number.min(2)]);
    let skew = || prop_oneof![Just(0), Just(12)];
    (1..=rows, 1..=columns, skew(), skew()).prop_flat_map(move |(rows, columns, start, goal)| {
        let tile = proptest::option::weighted(0.85, [color(start), color(goal)]);
        (vec(vec(tile, columns), rows), 0..rows, 0..columns).prop_filter_map(
            "the cursor needs a tile",
            |(tiles, row, column)| {
                let side = |side: usize| -> Vec<Vec<_>> {
                    tiles
                        .iter()
                        .map(|row| row.iter().map(|tile| tile.map(|pair| pair[side])).collect())
                        .collect()
                };
                Puzzle::new(&side(0), &side(1), Cell::new(row, column)).ok()
            },
        )
    })
}

/// `puzzle`, with the tiles that are wrong and out of reach taken away.
fn pruned(mut puzzle: Puzzle) -> Puzzle {
    while let Some(amado::Obstacle::OutOfReach(gone)) = obstacle(&puzzle) {
        let side = |color: fn(&Puzzle, Cell) -> Option<Color>| -> Vec<Vec<_>> {
            let tile = |cell| color(&puzzle, cell).filter(|_| cell != gone);
            (0..puzzle.rows())
                .map(|row| {
                    (0..puzzle.columns())
                        .map(|column| tile(Cell::new(row, column)))
                        .collect()
                })
                .collect()
        };
        puzzle = Puzzle::new(
            &side(Puzzle::color_at),
            &side(Puzzle::goal_at),
            puzzle.cursor(),
        )
        .unwrap();
    }
    puzzle
}

fn steps_by_hints(puzzle: &Puzzle, mut hinter: Hinter, most: usize) -> Option<usize> {
    let mut position = Position::new(puzzle);
    while !position.is_solved() && position.moves().len() < most {
        // Asking twice must not lose the way.
        hinter.hint(&position).unwrap();
        position
            .apply(hinter.hint(&position).unwrap().unwrap().step)
            .unwrap();
    }
    position.is_solved().then(|| position.moves().len())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(300) })]

    #[test]
    fn every_algorithm_agrees_with_brute_force(puzzle in prop_oneof![boards(3, 3), boards(2, 4), boards(7, 1)]) {
        let optimum = brute_force(&puzzle);
        prop_assert_eq!(obstacle(&puzzle).is_none(), optimum.is_some());
        for &algorithm in Algorithm::ALL {
            let outcome = Solver::new().algorithm(algorithm).budget(Budget::unlimited().nodes(100_000)).solve(&puzzle);
            prop_assert_eq!(outcome.status() == Status::Unsolvable, optimum.is_none());
            prop_assert!(outcome.lower_bound() <= optimum.unwrap_or(0));
            prop_assert_eq!(outcome.solution().map_or(Ok(()), |moves| puzzle.check(moves)), Ok(()));
            if [Algorithm::Optimal, Algorithm::Bfs, Algorithm::AStar].contains(&algorithm) {
                prop_assert_eq!((outcome.cost(), outcome.is_optimal()), (optimum, optimum.is_some()));
            }
        }
    }

    #[test]
    fn the_construction_solves_every_solvable_board(puzzle in boards(32, 32).prop_map(pruned)) {
        let outcome = Solver::new().algorithm(Algorithm::Construction).solve(&puzzle);
        prop_assert_eq!(outcome.solution().map(|moves| puzzle.check(moves)), obstacle(&puzzle).is_none().then_some(Ok(())));
    }

    #[test]
    fn a_short_budget_gives_a_valid_answer(puzzle in boards(9, 9).prop_map(pruned), nodes in 0..5000_u64) {
        let outcome = Solver::new().budget(Budget::unlimited().nodes(nodes)).solve(&puzzle);
        prop_assert_eq!(outcome.solution().map(|moves| puzzle.check(moves)), obstacle(&puzzle).is_none().then_some(Ok(())));
        prop_assert!(outcome.stats().expanded <= nodes);
    }

    #[test]
    fn levels_round_trip_as_text(puzzle in boards(6, 9)) {
        prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}

#[test]
fn the_tables_agree_with_a_star_past_brute_force() {
    for seed in 0..8 {
        let puzzle = Generator::new().size(3, 4).seed(seed).generate().unwrap();
        let (ours, plain) = (
            amado::solve(&puzzle),
            Solver::new().algorithm(Algorithm::AStar).solve(&puzzle),
        );
        assert_eq!((ours.cost(), ours.is_optimal()), (plain.cost(), true));
    }
}

#[test]
fn a_larger_budget_gives_no_much_worse_answer() {
    let puzzle = Generator::new().size(16, 16).generate().unwrap();
    let mut fewest = u32::MAX;
    for nodes in [30_000, 50_000, 200_000, 300_000] {
        let solver = Solver::new().budget(Budget::unlimited().nodes(nodes));
        let moves = solver.solve(&puzzle).cost().unwrap();
        assert!(moves - moves / 16 <= fewest, "{moves} after {fewest}");
        fewest = fewest.min(moves);
    }
}

#[test]
fn the_beam_works_at_every_width_of_board() {
    for (rows, columns) in [(7, 7), (9, 9), (12, 12), (16, 16), (3, 100), (24, 24)] {
        let puzzle = Generator::new().size(rows, columns).generate().unwrap();
        let moves = |algorithm| {
            Solver::new()
                .algorithm(algorithm)
                .budget(Budget::unlimited().nodes(150_000))
                .solve(&puzzle)
        };
        puzzle
            .check(moves(Algorithm::Optimal).solution().unwrap())
            .unwrap();
        assert!(
            moves(Algorithm::Optimal).cost() < moves(Algorithm::Construction).cost(),
            "{rows}x{columns}"
        );
    }
}

#[test]
fn following_the_default_hints_wins_even_with_no_proof() {
    let small = Generator::new().size(3, 4).generate().unwrap();
    assert_eq!(
        steps_by_hints(&small, Hinter::new(), 100),
        amado::solve(&small).cost().map(|cost| cost as usize)
    );
    let large = Generator::new().size(7, 7).generate().unwrap();
    for nodes in [0, 2000] {
        assert!(
            steps_by_hints(
                &large,
                Hinter::new().budget(Budget::unlimited().nodes(nodes)),
                400
            )
            .is_some()
        );
    }
}

#[test]
fn monte_carlo_wins_games_and_greedy_gets_out_of_its_circles() {
    let wins = |method, most_steps| {
        let games = (0..20).map(|seed| Generator::new().size(3, 3).seed(seed).generate().unwrap());
        games
            .filter_map(|puzzle| steps_by_hints(&puzzle, Hinter::new().method(method), most_steps))
            .count()
    };
    assert!(wins(Method::MonteCarlo, 100) >= 5);
    assert_eq!(wins(Method::Greedy, 300), 20);
}

#[test]
fn generated_boards_have_their_shapes_and_can_be_won() {
    let outline = |shape| {
        let level = Generator::new()
            .shape(shape)
            .generate()
            .unwrap()
            .to_string();
        level
            .lines()
            .skip(2)
            .take(4)
            .collect::<Vec<_>>()
            .join("/")
            .replace(['r', 'y', 'b'], "o")
    };
    assert_eq!(outline(Shape::Bisquare), "ooo./oooo/oooo/.ooo");
    assert_eq!(outline(Shape::Razor), ".oo./oooo/oooo/.oo.");
    assert_eq!(outline(Shape::Side), ".ooo/.ooo/ooo./ooo.");
    for seed in 0..1000 {
        let puzzle = Generator::new()
            .size(1 + seed as usize % 9, 2 + seed as usize % 7)
            .seed(seed)
            .generate()
            .unwrap();
        assert_eq!(
            (obstacle(&puzzle), puzzle.wrong_tiles()),
            (None, puzzle.cells().count())
        );
    }
    assert!(Generator::new().size(1, 1).generate().is_err());
}

#[test]
fn a_game_ends_by_the_goal_or_by_the_clock() {
    let mut game = Game::new(&"cursor 0 0\nstart\nry\ngoal\nrb".parse().unwrap());
    assert!(matches!(
        game.apply(Direction::Up),
        Err(MoveError::Blocked { .. })
    ));
    game.pass_time(Duration::MAX);
    assert_eq!(
        (game.phase(), game.apply(Direction::Right)),
        (Phase::Lost, Err(MoveError::GameOver))
    );
    game.reset();
    game.apply(Direction::Right).unwrap();
    game.pass_time(Duration::MAX);
    assert_eq!(
        (game.phase(), game.undo(), game.elapsed()),
        (Phase::Won, None, Duration::ZERO)
    );
}

#[test]
fn a_faulty_level_is_blamed_where_it_is_wrong_and_the_next_is_read() {
    for (level, message) in [
        (
            "cursor 0 0/start/ry/goal/ryb",
            "line 5: the goal is 1 by 3 tiles, but the start is 1 by 2",
        ),
        (
            "cursor 0 0/start/ry./goal/r.y",
            "line 5, column 2: the start and the goal differ in shape",
        ),
        (
            "cursor 0 1/start/r./goal/b.",
            "line 1: the cursor is at row 0, column 1, where there is no tile",
        ),
        (
            "cursor 0 0/start/rg/goal/ry",
            "line 3, column 2: `g` is not a cell",
        ),
        (
            "cursor 0/start/ry/goal/ry",
            "line 1: expected `cursor ROW COLUMN`",
        ),
        (
            "cursor 0 0/start/ry",
            "line 3: the level ends here, with no `goal`",
        ),
        ("cursor 0 0/start/goal/ry", "line 2: no rows follow"),
    ] {
        let levels = amado::text::read_all(
            &format!("{level}/CURSOR: 0, 0/Start//R;Y/GOAL/r\tb ").replace('/', "\r\n"),
        );
        let error = levels[0].as_ref().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_eq!(
            levels[1],
            "My level\ncursor 0 0\nstart\nry\ngoal\nrb".parse()
        );
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips_and_validates() {
    let puzzle = Generator::new().generate().unwrap();
    assert_eq!(
        serde_json::from_str::<Puzzle>(&serde_json::to_string(&puzzle).unwrap()).unwrap(),
        puzzle
    );
    assert!(serde_json::from_str::<Puzzle>(r#""cursor 9 9\nstart\nr\ngoal\nr""#).is_err());
}

#[test]
#[ignore = "needs PUZZLE_CORPUS"]
fn levels_of_up_to_29_tiles_are_proven() {
    let folder = std::env::var("PUZZLE_CORPUS").expect("PUZZLE_CORPUS names the corpus");
    let read = |name: &str| std::fs::read_to_string(format!("{folder}/amado/{name}")).unwrap();
    let table = read("expected.tsv");
    let rows = table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows
        .filter(|row| row[2] == "no" || row[1].parse::<u32>().unwrap() <= 29)
        .collect();
    assert!(rows.len() > 30);
    for row in rows {
        let outcome = amado::solve(&read(row[0]).parse().unwrap());
        assert_eq!(outcome.cost(), row[3].parse().ok(), "{}", row[0]);
        assert!(
            outcome.is_optimal() || outcome.status() == Status::Unsolvable,
            "{}",
            row[0]
        );
    }
}
