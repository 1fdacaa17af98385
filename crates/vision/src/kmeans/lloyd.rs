//! Lloyd's iteration and greedy k-means++ seeding, on weighted points.

use ndarray::ArrayRef2;
use rand::{Rng, RngExt};

use super::ClusterError;
use crate::color::squared_distance;

const MOST_ROUNDS: usize = 100;
/// Iteration stops when a round lowers the error by less than this share.
const LEAST_GAIN: f64 = 1e-5;
/// Each seed is the best of this many draws.
const DRAWS: usize = 3;
/// Distinct clusters are this many standard deviations apart.
const DISTINCT: f64 = 4.0;

type Center = Vec<f32>;

/// Weighted points, stored axis by axis so that the loops over them vectorize.
pub(super) struct Points {
    axes: Vec<Vec<f32>>,
    weights: Vec<f32>,
    total_weight: f64,
}

pub(super) struct Fit {
    pub(super) centers: Vec<Center>,
    pub(super) labels: Vec<u32>,
    pub(super) mean_squared_error: f64,
}

impl Fit {
    /// Numbers the clusters in the order of their centers, whichever start found them.
    pub(super) fn sort(&mut self) {
        let old = self.centers.clone();
        self.centers
            .sort_by(|a, b| a.partial_cmp(b).expect("centers are finite"));
        let new_label = |center| {
            self.centers
                .iter()
                .take_while(|&other| other < center)
                .count() as u32
        };
        let new_labels: Vec<u32> = old.iter().map(new_label).collect();
        for label in &mut self.labels {
            *label = new_labels[*label as usize];
        }
    }
}

impl Points {
    pub(super) fn new(rows: &ArrayRef2<f32>, weights: Vec<f32>) -> Result<Self, ClusterError> {
        if rows.is_empty() {
            return Err(ClusterError::Empty);
        }
        Ok(Self {
            axes: rows
                .columns()
                .into_iter()
                .map(|axis| axis.to_vec())
                .collect(),
            total_weight: weights.iter().copied().map(f64::from).sum(),
            weights,
        })
    }

    pub(super) fn dimensions(&self) -> usize {
        self.axes.len()
    }

    /// With more clusters than this, they would be too small to have a spread to judge them by.
    pub(super) fn most_clusters(&self) -> usize {
        self.weights.len().min(self.total_weight as usize / 3)
    }

    fn point(&self, index: usize) -> Center {
        self.axes.iter().map(|axis| axis[index]).collect()
    }

    fn squared_distances(&self, center: &[f32]) -> Vec<f32> {
        let mut distances = vec![0.0; self.weights.len()];
        for (axis, middle) in self.axes.iter().zip(center) {
            for (distance, coordinate) in distances.iter_mut().zip(axis) {
                *distance += (coordinate - middle) * (coordinate - middle);
            }
        }
        distances
    }

    fn weighted<'a>(&'a self, values: &'a [f32]) -> impl Iterator<Item = f64> + 'a {
        values
            .iter()
            .zip(&self.weights)
            .map(|(&value, &weight)| f64::from(value) * f64::from(weight))
    }

    /// Up to `k` points, each drawn with a chance that grows with its distance from the others.
    pub(super) fn spread_seeds(&self, k: usize, random: &mut impl Rng) -> Vec<Center> {
        let first = self.draw(&vec![1.0; self.weights.len()], self.total_weight, random);
        let mut nearest = self.squared_distances(&first);
        let mut error: f64 = self.weighted(&nearest).sum();
        let mut seeds = vec![first];
        while seeds.len() < k && error > 0.0 {
            let candidates = (0..DRAWS).map(|_| {
                let seed = self.draw(&nearest, error, random);
                let mut distances = self.squared_distances(&seed);
                for (distance, &before) in distances.iter_mut().zip(&nearest) {
                    *distance = distance.min(before);
                }
                (self.weighted(&distances).sum::<f64>(), distances, seed)
            });
            let best = candidates
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .expect("there is a draw");
            (error, nearest) = (best.0, best.1);
            seeds.push(best.2);
        }
        seeds
    }

    /// One point, with a chance in proportion to its weighted `odds`, which add up to `total`.
    fn draw(&self, odds: &[f32], total: f64, random: &mut impl Rng) -> Center {
        let target = random.random::<f64>() * total;
        let mut passed = 0.0;
        let index = self.weighted(odds).position(|chance| {
            passed += chance;
            passed > target
        });
        self.point(index.unwrap_or(0))
    }

    /// Moves the centers to the means of their points until that no longer helps.
    pub(super) fn settle(&self, centers: Vec<Center>) -> Fit {
        let mut fit = self.assign(centers);
        for _ in 0..MOST_ROUNDS {
            let before = fit.mean_squared_error;
            fit = self.assign(self.means(&fit));
            if fit.mean_squared_error >= before * (1.0 - LEAST_GAIN) {
                break;
            }
        }
        fit
    }

    fn assign(&self, centers: Vec<Center>) -> Fit {
        let mut nearest = vec![f32::INFINITY; self.weights.len()];
        let mut labels = vec![0; self.weights.len()];
        for (cluster, center) in (0..).zip(&centers) {
            let distances = self.squared_distances(center);
            for ((nearest, label), distance) in nearest.iter_mut().zip(&mut labels).zip(distances) {
                let nearer = distance < *nearest;
                *label = if nearer { cluster } else { *label };
                *nearest = if nearer { distance } else { *nearest };
            }
        }
        let mean_squared_error = self.weighted(&nearest).sum::<f64>() / self.total_weight;
        Fit {
            centers,
            labels,
            mean_squared_error,
        }
    }

    fn means(&self, fit: &Fit) -> Vec<Center> {
        let stride = self.dimensions() + 1;
        let mut sums = vec![0.0; fit.centers.len() * stride];
        for (index, (&label, &weight)) in fit.labels.iter().zip(&self.weights).enumerate() {
            let sum = &mut sums[label as usize * stride..][..stride];
            sum[0] += f64::from(weight);
            for (sum, axis) in sum[1..].iter_mut().zip(&self.axes) {
                *sum += f64::from(weight) * f64::from(axis[index]);
            }
        }
        let mean = |(sum, old): (&[f64], &Center)| {
            if sum[0] > 0.0 {
                sum[1..]
                    .iter()
                    .map(|total| (total / sum[0]) as f32)
                    .collect()
            } else {
                old.clone()
            }
        };
        sums.chunks(stride).zip(&fit.centers).map(mean).collect()
    }

    /// Whether every cluster is narrow beside the gap to each of the others.
    pub(super) fn are_distinct(&self, fit: &Fit, least_gap: f32) -> bool {
        let k = fit.centers.len();
        let mut pairs = (0..k)
            .flat_map(|a| (0..k).map(move |b| (a, b)))
            .filter(|(a, b)| a != b);
        pairs.all(|(cluster, other)| {
            let gap = squared_distance(&fit.centers[cluster], &fit.centers[other]).sqrt();
            gap > least_gap && DISTINCT * self.spread_toward(fit, cluster, other) < 1.0
        })
    }

    /// A cluster's standard deviation along the line to another's center, as a share of the gap.
    fn spread_toward(&self, fit: &Fit, cluster: usize, other: usize) -> f64 {
        let (from, to) = (&fit.centers[cluster], &fit.centers[other]);
        let (mut sum, mut weight) = (0.0, 0.0);
        for index in (0..fit.labels.len()).filter(|&index| fit.labels[index] as usize == cluster) {
            let along =
                |axis: usize| (self.axes[axis][index] - from[axis]) * (to[axis] - from[axis]);
            let along = f64::from((0..self.dimensions()).map(along).sum::<f32>());
            sum += f64::from(self.weights[index]) * along * along;
            weight += f64::from(self.weights[index]);
        }
        // A few points can lie close together by chance.
        let caution = 1.0 + 2.0 / weight.sqrt();
        caution * (sum / weight).sqrt() / f64::from(squared_distance(from, to))
    }
}
