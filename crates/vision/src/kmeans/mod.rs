//! k-means clustering.
//!
//! It is written here because the `kmeans` crate needs nightly Rust, and because clustering a
//! picture's histogram is far quicker than clustering its pixels, as other crates do.

#[cfg(feature = "image")]
mod histogram;
mod lloyd;
#[cfg(feature = "image")]
mod picture;

use ndarray::{Array2, ArrayRef2};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use lloyd::{Fit, Points};
#[cfg(feature = "image")]
pub use picture::{ColorKMeans, Quantized};

/// Why points or colors could not be clustered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// There are no points, or they have no coordinates.
    #[error("there is nothing to cluster: the input is empty")]
    Empty,
    /// No clusters were asked for.
    #[error("the number of clusters must be at least 1")]
    NoClusters,
    /// More colors were asked for than a label image can tell apart.
    #[error("a picture can be reduced to at most 256 colors, not {0}")]
    TooManyColors(usize),
    /// A coordinate is NaN, infinite, or so large that squared distances would overflow.
    #[error(
        "row {row} of the {array} has a coordinate that is not a number between -1e15 and 1e15"
    )]
    OutOfRange {
        /// `"points"` or `"seeds"`.
        array: &'static str,
        /// The row, from 0.
        row: usize,
    },
    /// The seeds and the points differ in their number of coordinates.
    #[error("the seeds have {seeds} coordinates, but the points have {points}")]
    Dimensions {
        /// Of a seed.
        seeds: usize,
        /// Of a point.
        points: usize,
    },
}

#[derive(Clone, Debug)]
enum Start<Seeds> {
    Count(usize),
    Seeds(Seeds),
    Automatic { most: usize },
}

/// k-means for the rows of any array. The same points and settings give the same clusters.
///
/// ```
/// use vision::KMeans;
/// use vision::ndarray::array;
///
/// let points = array![[0.0, 0.0], [0.0, 2.0], [9.0, 0.0], [9.0, 2.0]];
/// let clusters = KMeans::new(2).fit(&points)?;
/// assert_eq!(clusters.labels(), [0, 0, 1, 1]);
/// assert_eq!(clusters.centers(), array![[0.0, 1.0], [9.0, 1.0]]);
/// assert_eq!(clusters.mean_squared_error(), 1.0);
/// # Ok::<(), vision::ClusterError>(())
/// ```
#[derive(Clone, Debug)]
pub struct KMeans {
    start: Start<Array2<f32>>,
    restarts: usize,
    random_seed: u64,
    /// Clusters nearer than this count as one when k is chosen automatically.
    least_gap: f32,
}

impl KMeans {
    /// Finds `k` clusters, or fewer if there are fewer distinct points. They are numbered in the
    /// order of their centers' coordinates.
    pub fn new(k: usize) -> Self {
        Self::starting(Start::Count(k))
    }

    /// Starts from known centers, one to a row. Clusters keep their seeds' numbers, and one that
    /// attracts no point stays where it is.
    pub fn seeded(centers: Array2<f32>) -> Self {
        Self::starting(Start::Seeds(centers))
    }

    /// Chooses the largest k, up to `most`, at which all clusters are distinct: the gap between
    /// any two centers is over four standard deviations of either cluster along that line.
    /// (Halving one normal cluster gives 2.6, and halving a uniform one 3.5.) Clusters of few points
    /// need a wider gap.
    pub fn automatic(most: usize) -> Self {
        Self::starting(Start::Automatic { most })
    }

    fn starting(start: Start<Array2<f32>>) -> Self {
        Self {
            start,
            restarts: 4,
            random_seed: 0,
            least_gap: 0.0,
        }
    }

    /// Keeps the best of this many random starts: 4 by default, and at least 1.
    #[must_use]
    pub fn restarts(mut self, restarts: usize) -> Self {
        self.restarts = restarts.max(1);
        self
    }

    /// Seeds the random starts: 0 by default.
    #[must_use]
    pub fn random_seed(mut self, seed: u64) -> Self {
        self.random_seed = seed;
        self
    }

    /// Clusters the rows of `points`.
    ///
    /// # Errors
    ///
    /// If there are no points or no clusters, if a coordinate is not finite, or if the seeds do
    /// not have the points' number of coordinates.
    pub fn fit(&self, points: &ArrayRef2<f32>) -> Result<Clusters, ClusterError> {
        check_range(points, "points")?;
        let weights = vec![1.0; points.nrows()];
        self.fit_weighted(&Points::new(points, weights)?)
    }

    fn fit_weighted(&self, points: &Points) -> Result<Clusters, ClusterError> {
        let fit = match &self.start {
            Start::Count(0) | Start::Automatic { most: 0 } => return Err(ClusterError::NoClusters),
            Start::Count(k) => self.best_of_restarts(points, *k),
            Start::Seeds(seeds) => {
                check_seeds(seeds, points.dimensions())?;
                points.settle(seeds.outer_iter().map(|seed| seed.to_vec()).collect())
            }
            Start::Automatic { most } => (2..=points.most_clusters().min(*most))
                .rev()
                .map(|k| self.best_of_restarts(points, k))
                .find(|fit| points.are_distinct(fit, self.least_gap))
                .unwrap_or_else(|| self.best_of_restarts(points, 1)),
        };
        let shape = (fit.centers.len(), points.dimensions());
        Ok(Clusters {
            centers: Array2::from_shape_fn(shape, |(cluster, axis)| fit.centers[cluster][axis]),
            labels: fit.labels.iter().map(|&label| label as usize).collect(),
            mean_squared_error: fit.mean_squared_error as f32,
        })
    }

    fn best_of_restarts(&self, points: &Points, k: usize) -> Fit {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.random_seed);
        let mut best = (0..self.restarts)
            .map(|_| points.settle(points.spread_seeds(k, &mut random)))
            .min_by(|a, b| a.mean_squared_error.total_cmp(&b.mean_squared_error))
            .expect("there is at least one restart");
        best.sort();
        best
    }
}

fn check_range(rows: &ArrayRef2<f32>, array: &'static str) -> Result<(), ClusterError> {
    let in_range = |coordinate: &f32| coordinate.abs() <= 1e15;
    match rows.outer_iter().position(|row| !row.iter().all(in_range)) {
        Some(row) => Err(ClusterError::OutOfRange { array, row }),
        None => Ok(()),
    }
}

fn check_seeds(seeds: &ArrayRef2<f32>, dimensions: usize) -> Result<(), ClusterError> {
    if seeds.nrows() == 0 {
        return Err(ClusterError::NoClusters);
    }
    if seeds.ncols() != dimensions {
        return Err(ClusterError::Dimensions {
            seeds: seeds.ncols(),
            points: dimensions,
        });
    }
    check_range(seeds, "seeds")
}

/// What [`KMeans`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct Clusters {
    centers: Array2<f32>,
    labels: Vec<usize>,
    mean_squared_error: f32,
}

impl Clusters {
    /// A row for each cluster.
    pub fn centers(&self) -> &Array2<f32> {
        &self.centers
    }

    /// The cluster of each point.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// The mean squared distance from a point to its center.
    pub fn mean_squared_error(&self) -> f32 {
        self.mean_squared_error
    }
}
