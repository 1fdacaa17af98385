//! Maps in flat colors give the graph that they were drawn from, or a warning.
#![cfg(feature = "image")]

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use vision::image::codecs::jpeg::JpegEncoder;
use vision::image::{Rgb, RgbImage, imageops};
use vision::ndarray::Array2;
use vision::{RegionGraph, SegmentWarning, Segmentation};

const COUNTRIES: usize = 40;

/// A map of countries, each the land nearest to its capital, and the graph that it shows.
fn map(seed: u64, colors: usize, outline: f64) -> (RgbImage, RegionGraph<usize>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut near = |place: usize| 60.0 * (place as f64 + random.random_range(0.2..0.8));
    let capitals: Vec<_> = (0..COUNTRIES).map(|n| (near(n % 8), near(n / 8))).collect();
    // Each pixel's country, and its distance from the border.
    let land = Array2::from_shape_fn((300, 480), |(y, x)| {
        let squared =
            |n: usize| (capitals[n].0 - x as f64).powi(2) + (capitals[n].1 - y as f64).powi(2);
        let own = (0..COUNTRIES)
            .min_by(|&a, &b| squared(a).total_cmp(&squared(b)))
            .unwrap();
        let apart =
            |n: usize| (capitals[n].0 - capitals[own].0).hypot(capitals[n].1 - capitals[own].1);
        let borders = (0..COUNTRIES)
            .filter(|&n| n != own)
            .map(|n| (squared(n) - squared(own)) / apart(n) / 2.0);
        (own, borders.fold(f64::INFINITY, f64::min))
    });
    let picture = RgbImage::from_fn(480, 300, |x, y| match land[[y as usize, x as usize]] {
        (_, depth) if depth < outline / 2.0 => Rgb([20; 3]),
        (country, _) => {
            Rgb([1, 4, 16].map(|digit| (90 + 50 * (country * 7 % colors / digit % 4)) as u8))
        }
    });
    (
        picture,
        RegionGraph::from_labels(&land.mapv(|(country, _)| country)),
    )
}

/// Asserts that the regions are the countries, that no border is made up, and that each of at least
/// `sure` pixels is found. Those of half that may be warned of instead.
fn check(found: &Segmentation, drawn: &RegionGraph<usize>, sure: usize, case: &str) {
    let country = |graph: &RegionGraph<usize>, number| graph.region(number).unwrap().label();
    let found_country = |number| {
        let (x, y) = found.regions().region(number).unwrap().interior();
        country(drawn, drawn.region_at(x, y).unwrap())
    };
    let pair = |a: usize, b: usize| (a.min(b), a.max(b));
    let countries: BTreeSet<_> = (0..found.regions().len()).map(found_country).collect();
    assert_eq!(
        (found.regions().len(), countries.len()),
        (COUNTRIES, COUNTRIES),
        "{case}"
    );

    let edges = found.regions().edges();
    let mut edges: BTreeSet<_> = edges
        .map(|(a, b)| pair(found_country(a), found_country(b)))
        .collect();
    for ((a, b), border) in drawn.edges().zip(drawn.graph().edge_weights()) {
        let is_found = edges.remove(&pair(country(drawn, a), country(drawn, b)));
        assert!(
            is_found || border.length() < sure,
            "{case}: {border:?} is lost"
        );
    }
    assert!(edges.is_empty(), "{case}: {edges:?} are made up");
}

#[test]
fn flat_maps_with_and_without_outlines() {
    for seed in 0..4 {
        // With outlines, neighbors may have one color.
        for (colors, outline, sure) in [(40, 0.0, 3), (40, 1.5, 12), (3, 2.0, 14), (1, 4.0, 20)] {
            let (picture, drawn) = map(seed, colors, outline);
            let found = vision::segment(&picture).unwrap();
            let case = format!("seed {seed}, {colors} colors, outlines of {outline}");
            check(&found, &drawn, sure, &case);
            assert_eq!(found.quantized().palette().len(), colors, "{case}");
            let is_slight = |warning| matches!(warning, &SegmentWarning::ShortBorders(_));
            assert!(found.warnings().iter().all(is_slight), "{case}");
        }
    }
}

#[test]
fn wide_outlines_are_shared_out_or_warned_of() {
    let (picture, drawn) = map(0, 3, 8.0);
    // At twice the size, the outlines are far wider than noise.
    let large = imageops::resize(&picture, 960, 600, imageops::Nearest);
    let found = vision::segment(&large).unwrap();
    assert_eq!(found.warnings(), [SegmentWarning::WideOutlines(0)]);
    assert_eq!(found.regions().len(), drawn.len() + 1);

    let tiles = RgbImage::from_fn(614, 614, |x, y| {
        Rgb([if x % 200 < 14 || y % 200 < 14 { 0 } else { 200 }; 3])
    });
    let found = vision::segment(&tiles).unwrap();
    assert_eq!(
        (found.regions().len(), found.regions().edges().count()),
        (9, 12)
    );
}

#[test]
fn blurred_and_compressed_maps() {
    for (seed, outline) in [(0, 0.0), (1, 0.0), (2, 2.0), (3, 2.0)] {
        let (picture, drawn) = map(seed, 40, outline);
        let mut jpeg = Vec::new();
        (picture.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, 90))).unwrap();
        for (name, picture) in [
            ("blur", imageops::blur(&picture, 0.6)),
            ("JPEG", vision::decode(&jpeg).unwrap()),
        ] {
            let found = vision::segment(&picture).unwrap();
            check(&found, &drawn, 20, &format!("seed {seed}, {name}"));
        }
    }
}

#[test]
fn what_is_lost_is_warned_of() {
    let warnings = |picture: &RgbImage| vision::segment(picture).unwrap().warnings().to_vec();
    let (mut grainy, _) = map(0, 40, 0.0);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for level in &mut *grainy {
        *level = level.saturating_add_signed(random.random_range(-8..=8));
    }
    assert!(warnings(&grainy).contains(&SegmentWarning::MixedColors));

    let gray =
        |level: fn(u32, u32) -> u8| RgbImage::from_fn(100, 100, |x, y| Rgb([level(x, y); 3]));
    let island = gray(|x, y| if (x / 6, y / 6) == (5, 5) { 0 } else { 200 });
    assert_eq!(warnings(&island), [SegmentWarning::SmallAreas(1)]);
    let offset = gray(|x, y| match (x, y) {
        (..50, ..50) => 0,
        (_, ..50) => 80,
        (..52, _) => 160,
        _ => 240,
    });
    assert_eq!(
        warnings(&offset),
        [SegmentWarning::ShortBorders(vec![(1, 2)])]
    );
}
