//! The bilateral filter beside imageproc's, and k-means beside `kmeans_colors`.

#[path = "../screenshot.rs"]
mod screenshot;

use anyhow::{Result, ensure};
use imageproc::filter::bilateral::{GaussianEuclideanColorDistance, bilateral_filter};
use palette::{IntoColor, Lab, Srgb};
use vision::image::RgbImage;
use vision::{Bilateral, ColorKMeans};

use crate::harness::{Comparison, Group, race};
use screenshot::{COLORS, screenshot};

pub(crate) const GROUPS: &[Group] = &[
    Group {
        name: "bilateral",
        peer: "imageproc",
        run: bilateral,
    },
    Group {
        name: "kmeans",
        peer: "kmeans_colors",
        run: kmeans,
    },
];

/// Both sides have the same square window and the same two Gaussians.
fn bilateral() -> Result<Comparison> {
    const RADIUS: u8 = 3;
    const SPATIAL_SIGMA: f32 = 3.0;
    const COLOR_SIGMA: f32 = 30.0;
    let picture = screenshot();
    let filter = Bilateral::new(RADIUS)
        .spatial_sigma(SPATIAL_SIGMA)
        .color_sigma(COLOR_SIGMA);
    let (ours, peer) = race(
        || filter.apply(&picture),
        || {
            bilateral_filter(
                &picture,
                RADIUS,
                SPATIAL_SIGMA,
                GaussianEuclideanColorDistance::new(COLOR_SIGMA),
            )
        },
    );

    // The peer truncates where we round, and both approximate the exponential.
    let gaps = ours
        .answer
        .iter()
        .zip(peer.answer.iter())
        .map(|(a, b)| a.abs_diff(*b));
    let widest = gaps.max().unwrap_or(0);
    ensure!(
        widest <= 2,
        "the filtered pictures differ by {widest} levels"
    );
    Ok(Comparison {
        ours: ours.time,
        peer: peer.time,
        note: format!("750x1334, radius {RADIUS}; results differ by at most {widest} of 255"),
    })
}

/// Both sides go from RGB pixels to a label for each, clustering in CIELAB. The peer's result
/// depends much on its seed, so time and error are means over several.
fn kmeans() -> Result<Comparison> {
    const SEEDS: [u64; 5] = [0, 1, 2, 3, 4];
    let picture = screenshot();
    let (ours, peer) = race(
        || SEEDS.map(|seed| ColorKMeans::new(COLORS).random_seed(seed).fit(&picture)),
        // The limits are those that its documentation suggests for CIELAB.
        || {
            SEEDS.map(|seed| {
                kmeans_colors::get_kmeans_hamerly(COLORS, 20, 5.0, false, &to_lab(&picture), seed)
            })
        },
    );

    let pixels = to_lab(&picture);
    let (mut our_error, mut peer_error) = (0.0, 0.0);
    for (ours, peer) in ours.answer.into_iter().zip(peer.answer) {
        let labels: Vec<u8> = ours?.labels().iter().copied().collect();
        our_error += mean_squared_error(&pixels, &labels) / SEEDS.len() as f64;
        peer_error += mean_squared_error(&pixels, &peer.indices) / SEEDS.len() as f64;
    }
    let errors = format!("mean squared error {our_error:.4} against {peer_error:.4}");
    // The same clusters, added up in another order, can differ in the last digits.
    ensure!(
        our_error <= peer_error * (1.0 + 1e-9),
        "our clusters are worse: {errors}"
    );
    Ok(Comparison {
        ours: ours.time / SEEDS.len() as u32,
        peer: peer.time / SEEDS.len() as u32,
        note: format!("750x1334, k = {COLORS}; {errors}"),
    })
}

fn to_lab(picture: &RgbImage) -> Vec<Lab> {
    picture
        .pixels()
        .map(|pixel| Srgb::from(pixel.0).into_linear::<f32>().into_color())
        .collect()
}

/// From each pixel to the mean of those with its label.
fn mean_squared_error(pixels: &[Lab], labels: &[u8]) -> f64 {
    let (mut squares, mut sums, mut counts) = (0.0, [[0.0; 3]; COLORS], [0.0_f64; COLORS]);
    for (pixel, &label) in pixels.iter().zip(labels) {
        counts[usize::from(label)] += 1.0;
        for (sum, coordinate) in sums[usize::from(label)]
            .iter_mut()
            .zip([pixel.l, pixel.a, pixel.b].map(f64::from))
        {
            *sum += coordinate;
            squares += coordinate * coordinate;
        }
    }
    let explained = |(sum, count): (&[f64; 3], f64)| {
        sum.iter().map(|total| total * total).sum::<f64>() / count.max(1.0)
    };
    (squares - sums.iter().zip(counts).map(explained).sum::<f64>()) / pixels.len() as f64
}
