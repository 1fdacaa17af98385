//! The filters against their definitions, and the whole chain on noisy pictures.
#![cfg(feature = "image")]

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use vision::image::{Rgb, RgbImage, imageops};
use vision::ndarray::Array2;
use vision::{Bilateral, ClusterError, ColorKMeans, Rect, RegionGraph, morphology};

const PALETTE: [[u8; 3]; 5] = [
    [40, 60, 120],
    [200, 50, 60],
    [60, 160, 90],
    [225, 190, 60],
    [215, 215, 205],
];

fn noise(width: u32, height: u32, seed: u64) -> RgbImage {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    RgbImage::from_fn(width, height, |_, _| {
        Rgb([0, 90, 175].map(|least| least + random.random_range(0..=80)))
    })
}

fn exact_bilateral(picture: &RgbImage, (x, y): (u32, u32), radius: i32) -> [f64; 3] {
    let middle = picture[(x, y)].0.map(f64::from);
    let (mut sums, mut total) = ([0.0; 3], 0.0);
    for (dx, dy) in (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy))) {
        let at = (
            x.saturating_add_signed(dx).min(picture.width() - 1),
            y.saturating_add_signed(dy).min(picture.height() - 1),
        );
        let color = picture[at].0.map(f64::from);
        let contrast: f64 = color.iter().zip(middle).map(|(a, b)| (a - b).powi(2)).sum();
        let weight = (-f64::from(dx * dx + dy * dy) / (2.0 * 4.0) - contrast / (2.0 * 900.0)).exp();
        sums = [0, 1, 2].map(|channel| sums[channel] + weight * color[channel]);
        total += weight;
    }
    sums.map(|sum| sum / total)
}

proptest! {
    #[test]
    fn bilateral_is_within_a_level_of_its_definition(width in 0..40_u32, height in 0..8_u32, radius in 0..5_u8, seed: u64) {
        let picture = noise(width, height, seed);
        let smooth = Bilateral::new(radius).spatial_sigma(2.0).color_sigma(30.0).apply(&picture);
        for at in Rect::of_size((width, height)).points() {
            let due = exact_bilateral(&picture, at, radius.into());
            for (found, due) in smooth[at].0.into_iter().zip(due) {
                prop_assert!(found.abs_diff(due.round() as u8) <= 1);
            }
        }
    }

    #[test]
    fn morphology_follows_its_definition(shape in (0..8_usize, 0..8_usize), a: u64, b: u64, radius in 0..11_u8) {
        let mask = Array2::from_shape_fn(shape, |(y, x)| (a & b & a << 1) >> (8 * y + x) & 1 == 1);
        let near = |(y, x): (usize, usize)| {
            mask.indexed_iter().any(|((v, u), &set)| set && y.abs_diff(v).max(x.abs_diff(u)) <= radius.into())
        };
        let due = Array2::from_shape_fn(shape, near);
        prop_assert_eq!(&morphology::dilate(&mask, radius), &due);
        prop_assert_eq!(morphology::erode(&!&mask, radius), !due);
        prop_assert_eq!(morphology::close(&mask, radius), !morphology::open(&!&mask, radius));
    }

    #[test]
    fn tiny_pictures_are_covered_by_regions(width in 1..12_u32, height in 1..12_u32, seed: u64) {
        let found = vision::segment(&noise(width, height, seed)).unwrap();
        let covered: usize = found.regions().graph().node_weights().map(vision::Region::area).sum();
        prop_assert_eq!(covered, (width * height) as usize);
    }
}

#[test]
fn flat_colors_and_useless_sigmas_change_nothing() {
    for level in 0..=255 {
        let flat = RgbImage::from_pixel(5, 5, Rgb([level; 3]));
        assert_eq!(Bilateral::new(2).apply(&flat), flat);
    }
    let picture = noise(20, 20, 0);
    for sigma in [0.0, -1.0, f32::NAN] {
        assert_eq!(
            Bilateral::new(2).color_sigma(sigma).apply(&picture),
            picture
        );
        assert_eq!(
            Bilateral::new(2).spatial_sigma(sigma).apply(&picture),
            picture
        );
    }
}

#[test]
fn a_picture_of_few_colors_gets_them_back_exactly() {
    // Large enough that one color overflows a batch of the histogram.
    let picture = RgbImage::from_fn(500, 200, |_, y| {
        Rgb([[255; 3], [7, 7, 200], [0; 3]][y as usize / 70])
    });
    for kmeans in [
        ColorKMeans::new(3),
        ColorKMeans::new(9),
        ColorKMeans::automatic(9),
    ] {
        assert_eq!(kmeans.fit(&picture).unwrap().to_picture(), picture);
    }
    assert_eq!(
        ColorKMeans::new(257).fit(&picture),
        Err(ClusterError::TooManyColors(257))
    );
    assert_eq!(
        ColorKMeans::new(2).fit(&RgbImage::new(0, 4)),
        Err(ClusterError::Empty)
    );
}

#[test]
fn noisy_blurred_mosaics_give_the_graph_of_their_tiles() {
    for seed in 0..20 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (colors, tile) = (random.random_range(2..=5), random.random_range(30..60));
        let tiles = Array2::from_shape_fn((6, 7), |_| random.random_range(0..colors));
        let sharp = RgbImage::from_fn(7 * tile, 6 * tile, |x, y| {
            Rgb(PALETTE[tiles[[y, x].map(|at| (at / tile) as usize)]])
        });
        let mut picture = imageops::blur(&sharp, 0.8);
        for pixel in picture.pixels_mut() {
            let color = if random.random_ratio(1, 300) {
                PALETTE[random.random_range(0..colors)]
            } else {
                pixel.0
            };
            pixel.0 = color.map(|level| level.saturating_add_signed(random.random_range(-20..=20)));
        }

        let (found, due) = (
            vision::segment(&picture).unwrap(),
            RegionGraph::from_labels(&tiles),
        );
        assert_eq!(found.quantized().palette().len(), colors, "seed {seed}");
        let tile_region = |region: &vision::Region| {
            due.region_at(region.interior().0 / tile, region.interior().1 / tile)
                .unwrap()
        };
        let numbers: Vec<usize> = found
            .regions()
            .graph()
            .node_weights()
            .map(tile_region)
            .collect();
        let mut edges: Vec<_> = found
            .regions()
            .edges()
            .map(|(a, b)| (numbers[a].min(numbers[b]), numbers[a].max(numbers[b])))
            .collect();
        edges.sort_unstable();
        assert_eq!(numbers.len(), due.labels().len(), "seed {seed}");
        assert_eq!(edges, due.edges().collect::<Vec<_>>(), "seed {seed}");
    }
}

#[test]
fn numbers_are_read_at_many_sizes_in_either_polarity() {
    for (number, height) in
        (0..100).flat_map(|number| [12.0, 17.5, 30.0, 64.0].map(|height| (number, height)))
    {
        let (ground, ink) = if number % 3 == 0 {
            (230, 30)
        } else {
            (25, 250)
        };
        let extent = 3 * height as u32;
        let mut picture = RgbImage::from_pixel(extent, extent, Rgb([ground; 3]));
        vision::draw_number(&mut picture, number, [1.5 * height; 2], height, [ink; 3]);
        assert_eq!(
            vision::read_number(&picture, Rect::of_size((extent, extent))),
            Some(number),
            "{height} tall"
        );
    }
}

#[test]
fn shapes_that_are_no_digits_are_not_read() {
    let shapes: [fn(i32, i32) -> bool; 5] = [
        |_, _| false,
        |x, y| x * x + y * y < 150,
        |x, y| y.abs() < 12 && (x.abs() - y.abs()).abs() < 2,
        |x, y| x.abs().max(y.abs()) < 12 && x.abs().min(y.abs()) < 2,
        |x, y| x.abs() < 8 && y.abs() < 12 && (x < -4 || y > 8),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let picture = RgbImage::from_fn(60, 60, |x, y| {
            Rgb([255 * u8::from(shape(x as i32 - 30, y as i32 - 30)); 3])
        });
        assert_eq!(
            vision::read_number(&picture, Rect::of_size((60, 60))),
            None,
            "shape {index}"
        );
    }
}

#[test]
fn swatches_are_counted_and_uneven_rows_refused() {
    let count = |color: &dyn Fn(u32) -> u32| {
        let row = RgbImage::from_fn(420, 30, |x, _| Rgb(PALETTE[color(x) as usize % 5]));
        vision::find_swatches(&row, Rect::of_size((420, 30)), 8).map(|swatches| swatches.len())
    };
    for due in 2..=8 {
        assert_eq!(count(&|x| x * due / 420), Some(due as usize));
    }
    assert_eq!(count(&|_| 0), None);
    assert_eq!(count(&|x| u32::from(x > 140)), None);
    assert_eq!(count(&|x| u32::from(x > 210) + u32::from(x > 330)), None);
}
