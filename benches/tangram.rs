//! The tangram solvers, reader and generator, on our fixtures and samples.

mod sampling;

use criterion::Criterion;
use tangram::picture::Reader;
use tangram::solve::Algorithm;
use tangram::{Budget, Generator, Solver, samples};

fn solvers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tangram");
    let picture = include_bytes!("../fixtures/tangram/figure.png");
    let read = || Reader::new().read_bytes(picture).unwrap().into_puzzle();
    group.bench_function("read", |b| b.iter(read));
    let [whale, rectangle] = ["whale", "rectangle"].map(|name| samples::get(name).unwrap());
    for puzzle in [&read(), &rectangle, &whale] {
        for &algorithm in Algorithm::for_mode(puzzle.mode()) {
            let solver = Solver::new()
                .algorithm(algorithm)
                .budget(Budget::unlimited().nodes(100_000));
            group.bench_function(format!("{}/{algorithm}", puzzle.mode()), |b| {
                b.iter(|| solver.solve(puzzle));
            });
        }
    }
    group.bench_function("count_6x10", |b| b.iter(|| Solver::new().count(&rectangle)));
    group.bench_function("generate", |b| b.iter(|| Generator::new().generate()));
    group.finish();
}

fn main() {
    sampling::run(&[solvers]);
}
