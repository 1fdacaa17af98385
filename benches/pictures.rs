//! Timing a reader of screenshots, decoding included, on a game's screen and on pictures of nothing.

use criterion::Criterion;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use vision::Rect;
use vision::image::codecs::jpeg::JpegEncoder;
use vision::image::{Rgb, RgbImage};

const PHONE: (u32, u32) = (1170, 2532);
const TWELVE_MEGAPIXELS: (u32, u32) = (3024, 4032);

/// `draw` makes a screen of a size, and `read` counts the boards in a file.
pub(crate) fn bench(
    criterion: &mut Criterion,
    name: &str,
    draw: impl Fn((u32, u32)) -> RgbImage,
    read: impl Fn(&[u8]) -> usize,
) {
    let png = |picture: RgbImage| vision::encode_png(&picture).expect("a picture can be encoded");
    let mut jpeg = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut jpeg, 90);
    (draw(TWELVE_MEGAPIXELS).write_with_encoder(encoder)).expect("and as JPEG");

    let mut group = criterion.benchmark_group(name);
    for (name, file, boards) in [
        ("screenshot", png(draw(PHONE)), 1),
        ("12-megapixels", jpeg, 1),
        ("noise", png(noise()), 0),
        ("specks", png(specks()), 0),
    ] {
        assert_eq!(read(&file), boards, "{name}");
        group.bench_function(name, |b| b.iter(|| read(&file)));
    }
    group.finish();
}

fn noise() -> RgbImage {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    RgbImage::from_fn(PHONE.0, PHONE.1, |_, _| Rgb(rng.random()))
}

/// A thousand squares of one size in a few colors, which is what a board's cells look like.
fn specks() -> RgbImage {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(0);
    let mut picture = RgbImage::from_pixel(PHONE.0, PHONE.1, Rgb([255; 3]));
    for speck in 0..1000 {
        let [x, y] = [PHONE.0, PHONE.1].map(|length| rng.random_range(0..length - 20));
        for point in Rect::of_size((20, 20)).moved_by(x, y).points() {
            picture[point] = Rgb(puzzle_io::Rgb::palette(speck % 4).0);
        }
    }
    picture
}
