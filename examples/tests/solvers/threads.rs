//! Under a node limit, the number of threads changes nothing in an outcome.

use std::fmt::Debug;

use search_core::{Budget, Outcome, Solve};

#[track_caller]
fn check<T: PartialEq + Debug, C: PartialOrd + Default + Debug + Copy>(
    nodes: u64,
    solve: impl Fn(Budget) -> Outcome<T, C>,
) {
    let [one, several] = [1, 3].map(|threads| {
        let outcome = solve(Budget::default().nodes(nodes).threads(threads));
        let (stats, known) = (outcome.stats(), (outcome.lower_bound(), outcome.stop()));
        (
            outcome.into_solution(),
            known,
            stats.expanded,
            stats.generated,
        )
    });
    assert_eq!(one, several);
    assert!(one.2 > nodes / 4, "{} nodes are too few to share", one.2);
}

#[test]
fn color_flood() {
    for (side, nodes) in [(24, 70_000), (40, 40_000)] {
        let color = |cell: u32| {
            (cell
                .wrapping_mul(2_654_435_761)
                .rotate_left(13)
                .wrapping_mul(40_503)
                >> 16)
                % 7
        };
        let row = |row: u32| (0..side).map(move |column| color(row * side + column) as u8);
        let puzzle =
            color_flood::Puzzle::new((0..side).map(|at| row(at).collect::<Vec<_>>())).unwrap();
        check(nodes, |budget| {
            color_flood::Solver::new()
                .with_budget(budget)
                .solve(&puzzle)
        });
    }
}

#[test]
fn kami() {
    let (rows, columns) = (11, 11);
    let colors = (0..rows * columns)
        .map(|at: usize| (at / columns + at % columns) % 2 * 2 + at * at / 7 % 2);
    let across = (0..rows * columns)
        .filter(|at| at % columns > 0)
        .map(|at| [at - 1, at]);
    let down = (columns..rows * columns).map(|at| [at - columns, at]);
    let puzzle = kami::Puzzle::new(colors, across.chain(down)).unwrap();
    check(150_000, |budget| {
        kami::Solver::new().with_budget(budget).solve(&puzzle)
    });
}

#[test]
fn amado() {
    let puzzle = amado::Generator::new().size(8, 8).generate().unwrap();
    check(600_000, |budget| {
        amado::Solver::new().with_budget(budget).solve(&puzzle)
    });
}

#[test]
fn tangram() {
    let [whale, board] = ["whale", "rectangle"].map(|name| tangram::samples::get(name).unwrap());
    check(500_000, |budget| {
        tangram::Solver::new().with_budget(budget).solve(&whale)
    });
    check(200_000, |budget| {
        tangram::Solver::new().budget(budget).count(&board).unwrap()
    });
}
