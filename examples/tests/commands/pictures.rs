//! The PNG files that `--out` writes, and the SVG files that are read.

use common::png;
use puzzle_io::{Label, Rgb, Svg};
use serde_json::json;

use crate::program::Folder;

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

#[test]
fn each_tangram_in_an_svg_file_has_its_box_and_fit() {
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300">
        <rect width="600" height="30"/>
        <path d="M40 160 l100 -100 l100 100 h-50 v100 h-100 v-100 z"/>
        <path d="M340 160 l95 -112 l112 112 h-50 l10 96 h-112 v-96 z"/>
    </svg>"#;
    let folder = Folder::with(&[("two.svg", drawing), ("cut.svg", &drawing[..90])]);
    let answers = folder.json("tangram solve two.svg", 1, &json!({}));
    let fits: Vec<_> = answers.iter().map(|answer| &answer["fit"]).collect();
    assert_eq!(fits, ["exact", "near"]);

    let cropped = folder.json("tangram read two.svg --crop 300,40,600,300", 0, &json!({}));
    assert_eq!(cropped.len(), 1);
    assert_eq!(cropped[0]["box"][3], 256);
    assert!(folder.run("tangram solve cut.svg", 2).err.contains("SVG"));
}
