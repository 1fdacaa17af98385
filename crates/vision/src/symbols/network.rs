//! A small convolutional network. `train/README.md` in this crate says how its weights are made.

use std::sync::LazyLock;

/// The side of the picture that it takes.
pub(crate) const SIDE: usize = 21;
/// The ten digits, a dot, a cross, and anything else.
pub(super) const CLASSES: usize = 13;

/// Each convolution's side, stride and channels.
const LAYERS: [(usize, usize, usize); 5] = [
    (5, 2, 24),
    (3, 1, 32),
    (3, 2, 48),
    (3, 1, 64),
    (1, 1, CLASSES),
];

/// For each layer its kernel, by row, column, input and output, and then its biases.
static WEIGHTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let stored = include_bytes!("weights.bin").chunks_exact(2);
    let weight = |bytes: &[u8]| f32::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 4096.0;
    stored.map(weight).collect()
});

/// The chance of each class, for a picture by rows in which ink is high.
pub(super) fn classify(ink: &[f32]) -> [f32; CLASSES] {
    let (mut values, mut side, mut inputs) = (standardized(ink), SIDE, 1);
    let mut weights = WEIGHTS.as_slice();
    for (depth, (size, stride, outputs)) in LAYERS.into_iter().enumerate() {
        let (kernel, rest) = weights.split_at(size * size * inputs * outputs);
        let (biases, rest) = rest.split_at(outputs);
        let next_side = (side - size) / stride + 1;
        let mut next = biases.repeat(next_side * next_side);
        for (place, sums) in next.chunks_exact_mut(outputs).enumerate() {
            let (top, left) = (place / next_side * stride, place % next_side * stride);
            let rows =
                (top..top + size).map(|y| &values[(y * side + left) * inputs..][..size * inputs]);
            for (&value, factors) in rows.flatten().zip(kernel.chunks_exact(outputs)) {
                // Leaving out what is negative is the rectifier between two layers.
                if depth == 0 || value > 0.0 {
                    for (sum, factor) in sums.iter_mut().zip(factors) {
                        *sum += value * factor;
                    }
                }
            }
        }
        (values, side, inputs, weights) = (next, next_side, outputs, rest);
    }
    softmax(&values)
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
