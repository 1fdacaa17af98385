//! The KAMI solvers, generator and reader, on our fixtures.

mod pictures;
mod sampling;

use criterion::Criterion;
use kami::picture::{Reader, Screen};
use kami::solve::Algorithm;
use kami::{Generator, Puzzle, Solver};

fn solvers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kami");
    for (name, text) in [
        ("boards", include_str!("../fixtures/kami/boards.txt")),
        ("islands", include_str!("../fixtures/kami/islands.txt")),
    ] {
        let puzzles: Vec<Puzzle> = kami::text::read_all(text)
            .into_iter()
            .map(Result::unwrap)
            .collect();
        group.bench_function(name, |b| {
            b.iter(|| puzzles.iter().map(kami::solve).collect::<Vec<_>>());
        });
    }
    let small = Generator::new().moves(5).generate().unwrap();
    for &algorithm in Algorithm::ALL {
        let solver = Solver::new().algorithm(algorithm);
        group.bench_function(format!("five_moves/{algorithm}"), |b| {
            b.iter(|| solver.solve(&small));
        });
    }
    group.bench_function("generate", |b| {
        b.iter(|| Generator::new().moves(8).generate().unwrap());
    });
    group.finish();
}

fn pictures(criterion: &mut Criterion) {
    let puzzle = Generator::new().generate().unwrap();
    let draw = |(width, height)| Screen::new(width, height).draw(&puzzle).unwrap();
    pictures::bench(criterion, "kami/picture", draw, |file| {
        Reader::new().read_all_bytes(file).unwrap_or_default().len()
    });
}

fn main() {
    sampling::run(&[solvers, pictures]);
}
