//! Akari's solvers, counter, hints and generator, on the fixtures.

mod sampling;

use std::hint::black_box;

use akari::{Algorithm, Generator, Grade, Position, Puzzle, Solver, Tile};
use criterion::Criterion;

const SMALL: &str = include_str!("../fixtures/akari/medium-10.txt");
const LARGE: &str = include_str!("../fixtures/akari/hard-100.txt");
const GRADED: [(Grade, &str); 3] = [
    (Grade::Easy, include_str!("../fixtures/akari/easy-25.txt")),
    (
        Grade::Medium,
        include_str!("../fixtures/akari/medium-25.txt"),
    ),
    (Grade::Hard, include_str!("../fixtures/akari/hard-25.txt")),
];

fn read(text: &str) -> Puzzle {
    text.parse().expect("a fixture is valid")
}

fn akari(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("akari");

    let solver = Solver::new();

    for (grade, text) in GRADED {
        let puzzle = read(text);
        group.bench_function(format!("solve/{grade}-25"), |b| {
            b.iter(|| solver.solve(&puzzle));
        });
        let generator = Generator::new().size(25, 25).grade(grade);
        let mut seeds = (0..10).cycle();
        group.bench_function(format!("generate/{grade}-25"), |b| {
            b.iter(|| {
                seeds
                    .next()
                    .map(|seed| generator.clone().seed(seed).generate())
            });
        });
    }
    let large = read(LARGE);
    group.bench_function("read/hard-100", |b| b.iter(|| read(black_box(LARGE))));
    group.bench_function("solve/hard-100", |b| b.iter(|| solver.solve(&large)));

    let small = read(SMALL);
    for &algorithm in Algorithm::ALL {
        let solver = Solver::new().algorithm(algorithm);
        group.bench_function(format!("{algorithm}/medium-10"), |b| {
            b.iter(|| solver.solve(&small));
        });
    }
    let empty = Puzzle::new(10, 10, [Tile::White; 100]).expect("the tiles fill the board");
    group.bench_function("count/empty-10", |b| b.iter(|| solver.count(&empty)));
    let hard = Position::new(&read(GRADED[2].1));
    group.bench_function("hints/hard-25", |b| b.iter(|| solver.hints(&hard).count()));
    group.bench_function("review/hard-25", |b| {
        b.iter(|| solver.review(hard.puzzle()));
    });
}

fn main() {
    sampling::run(&[akari]);
}
