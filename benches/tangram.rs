//! The tangram solvers, reader and generator, on our fixtures and samples.

mod sampling;
#[path = "../crates/tangram/tests/scenes/draw.rs"]
mod scenes;

use std::io::Cursor;

use criterion::Criterion;
use tangram::picture::Reader;
use tangram::picture::image::ImageFormat::{Jpeg, Png};
use tangram::solve::Algorithm;
use tangram::{Budget, Generator, PieceSet, Solver, samples};

use scenes::Scene;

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
    let dominoes = "DD".parse::<PieceSet>().unwrap().times(50).unwrap();
    let dominoes = format!("{dominoes}{}", "##########\n".repeat(10))
        .parse()
        .unwrap();
    group.bench_function("count_dominoes", |b| {
        b.iter(|| Solver::new().count_big(&dominoes));
    });
    let notched = format!(
        "pieces hexominoes\n{}.....#.....",
        "###########\n".repeat(19)
    )
    .parse()
    .unwrap();
    group.bench_function("hexominoes", |b| b.iter(|| Solver::new().solve(&notched)));
    group.bench_function("generate", |b| b.iter(|| Generator::new().generate()));
    group.finish();
}

/// From a file's bytes to its figures, among other things.
fn finding(criterion: &mut Criterion) {
    const PHONE: (u32, u32) = (1170, 2532);
    let mut group = criterion.benchmark_group("tangram_scenes");
    for (name, scene, format, solves) in [
        (
            "read_phone_screenshot",
            Scene::window(PHONE, true, 1),
            Png,
            false,
        ),
        (
            "read_12_megapixel_photo",
            Scene::photo((4000, 3000), 0),
            Jpeg,
            false,
        ),
        (
            "read_and_solve_page_of_nine",
            Scene::page((1240, 1754), 0),
            Png,
            true,
        ),
        ("refuse_noise", Scene::noise(PHONE), Png, false),
        ("refuse_specks", Scene::specks(PHONE), Png, false),
    ] {
        let mut file = Cursor::new(Vec::new());
        scene.picture.write_to(&mut file, format).unwrap();
        let run = || {
            let readings = Reader::new()
                .read_all_bytes(file.get_ref())
                .unwrap_or_default();
            assert_eq!(readings.len(), scene.figures.len(), "{name}");
            let to_solve = readings.iter().filter(|_| solves);
            to_solve
                .map(|reading| tangram::solve(reading.puzzle()))
                .collect::<Vec<_>>()
        };
        group.bench_function(name, |b| b.iter(run));
    }
    group.finish();
}

fn main() {
    sampling::run(&[solvers, finding]);
}
