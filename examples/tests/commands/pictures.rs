//! The PNG files that `--out` writes.

use common::png;
use puzzle_io::{Label, Rgb, Svg};

#[test]
fn text_shows_in_a_png() {
    let blank = Svg::new(40.0, 20.0);
    let mut labeled = blank.clone();
    labeled.text([20.0, 10.0], 7, Label::new(12.0, Rgb::BLACK));
    assert_ne!(png(&blank).unwrap(), png(&labeled).unwrap());
}

#[test]
fn a_drawing_with_too_much_detail_is_refused() {
    let mut crowded = Svg::new(40.0, 20.0);
    for _ in 0..100_000 {
        crowded.text([20.0, 10.0], 7, Label::new(12.0, Rgb::BLACK));
    }
    let error = png(&crowded).unwrap_err().to_string();
    assert!(error.contains("too detailed for a PNG"), "{error}");
}

#[test]
fn a_long_strip_is_scaled_down() {
    let file = png(&Svg::new(128_000.0, 20.0)).unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(file));
    assert_eq!(reader.read_info().unwrap().info().size(), (32_000, 5));
}
