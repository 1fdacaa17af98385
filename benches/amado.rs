//! The Amado solvers and hints, on our fixtures.

mod sampling;

use amado::hint::Method;
use amado::solve::Algorithm;
use amado::{Budget, Generator, Hinter, Position, Puzzle, Solver};
use criterion::Criterion;

fn solvers(criterion: &mut Criterion) {
    let sample: Puzzle = include_str!("../fixtures/amado/sample.txt")
        .parse()
        .unwrap();
    let [tiny, large] = [(2, 3), (16, 16)]
        .map(|(rows, columns)| Generator::new().size(rows, columns).generate().unwrap());
    let mut group = criterion.benchmark_group("amado");
    group.bench_function("4x4", |b| b.iter(|| amado::solve(&sample)));
    for &algorithm in Algorithm::ALL {
        let solver = Solver::new().algorithm(algorithm);
        group.bench_function(format!("2x3/{algorithm}"), |b| {
            b.iter(|| solver.solve(&tiny));
        });
    }
    for algorithm in [Algorithm::Optimal, Algorithm::Construction] {
        let solver = Solver::new()
            .algorithm(algorithm)
            .budget(Budget::unlimited().nodes(100_000));
        group.bench_function(format!("16x16/{algorithm}"), |b| {
            b.iter(|| solver.solve(&large));
        });
    }
    for &method in Method::ALL {
        let position = Position::new(&sample);
        group.bench_function(format!("hint/{method}"), |b| {
            b.iter(|| Hinter::new().method(method).hint(&position));
        });
    }
    group.finish();
}

fn main() {
    sampling::run(&[solvers]);
}
