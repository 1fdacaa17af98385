//! k-means finds planted clusters, and refuses what it cannot cluster.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use vision::ndarray::{Array2, array};
use vision::{ClusterError, KMeans};

/// Point `i` lies near the end of axis `i % k`.
fn planted(k: usize, seed: u64) -> Array2<f32> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    Array2::from_shape_fn((60 * k, 6), |(point, axis)| {
        let noise: f32 = (0..4).map(|_| random.random_range(-1.0..1.0)).sum();
        noise + if axis == point % k { 12.0 } else { 0.0 }
    })
}

#[test]
fn planted_clusters_are_found_with_and_without_their_number() {
    for (k, seed) in (1..=6).flat_map(|k| (0..5).map(move |seed| (k, seed))) {
        let points = planted(k, seed);
        for kmeans in [KMeans::new(k), KMeans::automatic(10)] {
            let clusters = kmeans.fit(&points).unwrap();
            let labels = clusters.labels();
            assert_eq!(clusters.centers().nrows(), k, "seed {seed}");
            assert!((k..labels.len()).all(|point| labels[point] == labels[point % k]));
            assert_eq!(kmeans.fit(&points).unwrap(), clusters);
        }
    }
}

#[test]
fn there_are_no_more_clusters_than_distinct_points() {
    let clusters = KMeans::new(5).fit(&array![[3.0], [1.0], [3.0]]).unwrap();
    assert_eq!(clusters.centers(), array![[1.0], [3.0]]);
    assert_eq!(clusters.labels(), [1, 0, 1]);
}

#[test]
fn seeds_keep_their_numbers_even_when_unused() {
    let kmeans = KMeans::seeded(array![[9.0], [50.0], [0.0]]);
    let clusters = kmeans.fit(&array![[1.0], [3.0], [10.0]]).unwrap();
    assert_eq!(clusters.centers(), array![[10.0], [50.0], [2.0]]);
}

#[test]
fn bad_input_is_an_error() {
    let point = array![[1.0, 2.0]];
    assert_eq!(
        KMeans::new(2).fit(&Array2::zeros((0, 3))),
        Err(ClusterError::Empty)
    );
    assert_eq!(KMeans::new(0).fit(&point), Err(ClusterError::NoClusters));
    assert_eq!(
        KMeans::seeded(array![[1.0]]).fit(&point),
        Err(ClusterError::Dimensions {
            seeds: 1,
            points: 2
        })
    );
    for bad in [f32::NAN, f32::INFINITY, f32::MAX] {
        let error = ClusterError::OutOfRange {
            array: "points",
            row: 1,
        };
        assert_eq!(KMeans::new(2).fit(&array![[0.0], [bad]]), Err(error));
    }
}
