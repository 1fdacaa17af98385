//! Akari's solvers, counter, hints and generator, on the fixtures.

mod sampling;
#[path = "../crates/akari/tests/picture/scene.rs"]
mod scene;

use std::hint::black_box;

use akari::picture::image::codecs::jpeg::JpegEncoder;
use akari::picture::image::{Rgb, RgbImage};
use akari::picture::{Reader, Rect};
use akari::{Algorithm, Generator, Grade, Position, Puzzle, Solver, Tile};
use criterion::Criterion;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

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

/// From a file's bytes to its boards.
fn pictures(criterion: &mut Criterion) {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let mut screenshot = |text: &str, side: u32| {
        let theme = scene::Theme::random(side, rng);
        let mut screen = RgbImage::from_pixel(1170, 2532, Rgb(theme.page));
        theme.draw(&mut screen, &Position::new(&read(text)), 30, 600);
        screen
    };
    let (small, large) = (screenshot(SMALL, 110), screenshot(GRADED[2].1, 44));
    let photo = scene::photograph(&large, (3024, 4032), rng);
    let noise = RgbImage::from_fn(1170, 2532, |_, _| Rgb(rng.random()));
    let mut specks = RgbImage::from_pixel(1170, 2532, Rgb([255; 3]));
    for _ in 0..1000 {
        let speck =
            Rect::of_size((20, 20)).moved_by(rng.random_range(0..1170), rng.random_range(0..2532));
        scene::fill(&mut specks, speck, [0; 3]);
    }

    let png = |picture| vision::encode_png(picture).expect("a picture can be encoded");
    let mut jpeg = Vec::new();
    (photo.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 90))).expect("and as JPEG");
    let mut group = criterion.benchmark_group("akari/picture");
    for (name, file, boards) in [
        ("screenshot-10", png(&small), 1),
        ("screenshot-25", png(&large), 1),
        ("photo-25", jpeg, 1),
        ("noise", png(&noise), 0),
        ("specks", png(&specks), 0),
    ] {
        let read = || {
            let picture = vision::decode(&file).expect("the file is whole");
            Reader::new().read_all_image(&picture).unwrap_or_default()
        };
        assert_eq!(read().len(), boards, "{name}");
        group.bench_function(name, |b| b.iter(read));
    }
}

fn main() {
    sampling::run(&[akari, pictures]);
}
