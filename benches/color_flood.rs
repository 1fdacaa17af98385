//! Solving and reading Color Flood boards.

mod pictures;
mod sampling;

use color_flood::picture::{Reader, Screen};
use color_flood::solve::Algorithm;
use color_flood::{Generator, Puzzle, Solver, text};
use criterion::Criterion;

const MEDIUM: &str = include_str!("../fixtures/color-flood/medium.txt");
const LARGE: &str = include_str!("../fixtures/color-flood/large.txt");
const SCREENSHOT: &[u8] = include_bytes!("../fixtures/color-flood/screenshot.png");

fn main() {
    sampling::run(&[color_flood, pictures]);
}

fn color_flood(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("color_flood");
    for (size, boards, algorithms) in [
        ("14x14", MEDIUM, Algorithm::ALL),
        ("18x18", LARGE, &[Algorithm::Layered]),
    ] {
        let puzzles: Vec<Puzzle> = text::read_all(boards)
            .into_iter()
            .map(Result::unwrap)
            .collect();
        for &algorithm in algorithms {
            let solver = Solver::new().algorithm(algorithm);
            group.bench_function(format!("{algorithm}_{size}"), |b| {
                b.iter(|| {
                    puzzles
                        .iter()
                        .filter_map(|puzzle| solver.solve(puzzle).cost())
                        .sum::<u32>()
                });
            });
        }
    }
    group.bench_function("read_screenshot", |b| {
        b.iter(|| Reader::new().read_bytes(SCREENSHOT).unwrap());
    });
    group.finish();
}

fn pictures(criterion: &mut Criterion) {
    let puzzle = Generator::new().size(18, 18).generate().unwrap();
    let draw = |(width, height)| Screen::new(width, height).draw(&puzzle).unwrap();
    pictures::bench(criterion, "color_flood/picture", draw, |file| {
        Reader::new().read_all_bytes(file).unwrap_or_default().len()
    });
}
