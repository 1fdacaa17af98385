//! A small convolutional network. `train/README.md` in this crate says how its weights are made.

use std::sync::LazyLock;

use crate::simd::vectorized;

/// The side of the picture that it takes.
pub(crate) const SIDE: usize = 21;
/// The ten digits, a dot, a cross, and anything else.
pub(super) const CLASSES: usize = 13;

/// For each layer its kernel, by row, column, input and output, and then its biases.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let stored = include_bytes!("weights.bin").chunks_exact(2);
    let weight = |bytes: &[u8]| f32::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 4096.0;
    stored.map(weight).collect()
});

/// The chance of each class, for a picture by rows in which ink is high.
pub(super) fn classify(ink: &[f32]) -> [f32; CLASSES] {
    let weights = &mut WEIGHTS.as_slice();
    let values = convolve::<24>(&standardized(ink), SIDE, [5, 2], weights);
    let values = convolve::<32>(&rectified(values), 9, [3, 1], weights);
    let values = convolve::<48>(&rectified(values), 7, [3, 2], weights);
    let values = convolve::<64>(&rectified(values), 3, [3, 1], weights);
    softmax(&convolve::<CLASSES>(&rectified(values), 1, [1, 1], weights))
}

/// One layer with so many `CHANNELS`, on a picture of this `side`, whose kernel has this `span`. It
/// takes its weights off the list.
fn convolve<const CHANNELS: usize>(
    values: &[f32],
    side: usize,
    [span, stride]: [usize; 2],
    weights: &mut &[f32],
) -> Vec<f32> {
    let (inputs, next_side) = (values.len() / (side * side), (side - span) / stride + 1);
    let (kernel, rest) = weights
        .as_chunks::<CHANNELS>()
        .0
        .split_at(span * span * inputs);
    let mut next = vec![rest[0]; next_side * next_side];
    *weights = &weights[(kernel.len() + 1) * CHANNELS..];
    vectorized(
        #[inline(always)]
        || {
            for (place, out) in next.iter_mut().enumerate() {
                let (top, left) = (place / next_side * stride, place % next_side * stride);
                let mut sums = *out;
                for (y, kernel) in (top..).zip(kernel.chunks_exact(span * inputs)) {
                    for (value, factors) in values[(y * side + left) * inputs..].iter().zip(kernel)
                    {
                        for channel in 0..CHANNELS {
                            sums[channel] += value * factors[channel];
                        }
                    }
                }
                *out = sums;
            }
        },
    );
    next.into_flattened()
}

fn rectified(values: Vec<f32>) -> Vec<f32> {
    values.into_iter().map(|value| value.max(0.0)).collect()
}

/// With a mean of 0 and a variance of 1.
fn standardized(values: &[f32]) -> Vec<f32> {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    let squares = values.iter().map(|value| (value - mean) * (value - mean));
    let deviation = (squares.sum::<f32>() / values.len() as f32).sqrt() + 1e-6;
    values
        .iter()
        .map(|value| (value - mean) / deviation)
        .collect()
}

fn softmax(scores: &[f32]) -> [f32; CLASSES] {
    // The limit that defines `exp`, whose own last digits differ between platforms.
    let exp = |x: f32| (0..10).fold((1.0 + x / 1024.0).max(0.0), |power, _| power * power);
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: [f32; CLASSES] = std::array::from_fn(|class| exp(scores[class] - best));
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
