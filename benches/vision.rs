//! The picture kernels, and reading a screenshot, on one picture of a phone's size.

mod sampling;
mod screenshot;

use criterion::Criterion;
use kami::picture::{Method, Reader};
use vision::{Bilateral, ColorKMeans, RegionGraph, morphology};

use screenshot::{COLORS, screenshot};

fn kernels(criterion: &mut Criterion) {
    let picture = screenshot();
    let png = vision::encode_png(&picture).unwrap();
    let quantized = ColorKMeans::new(COLORS).fit(&picture).unwrap();

    let mut group = criterion.benchmark_group("vision");
    group.bench_function("decode_png", |b| b.iter(|| vision::decode(&png).unwrap()));
    for radius in [2, 4] {
        group.bench_function(format!("bilateral_radius_{radius}"), |b| {
            b.iter(|| Bilateral::new(radius).apply(&picture));
        });
    }
    for (name, kmeans) in [
        ("kmeans", ColorKMeans::new(COLORS)),
        ("kmeans_automatic", ColorKMeans::automatic(12)),
    ] {
        group.bench_function(name, |b| b.iter(|| kmeans.fit(&picture).unwrap()));
    }
    group.bench_function("cores", |b| {
        b.iter(|| morphology::cores(quantized.labels(), 2));
    });
    group.bench_function("region_graph", |b| {
        b.iter(|| RegionGraph::from_labels(quantized.labels()));
    });
    group.bench_function("segment", |b| b.iter(|| vision::segment(&picture).unwrap()));
    group.finish();
}

fn readers(criterion: &mut Criterion) {
    let png = vision::encode_png(&screenshot()).unwrap();
    let mut group = criterion.benchmark_group("kami_read");
    for (name, method) in [("lattice", Method::Lattice), ("segment", Method::Segment)] {
        let reader = Reader::new().method(method);
        group.bench_function(name, |b| b.iter(|| reader.read_bytes(&png).unwrap()));
    }
    group.finish();
}

fn main() {
    sampling::run(&[kernels, readers]);
}
