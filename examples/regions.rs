//! From any picture of colored areas to its region graph, one stage at a time.
//!
//! `cargo run --example regions -- picture.png | dot -Tsvg > graph.svg`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use puzzle_io::{Label, Rgb, Style, Svg};
use vision::image::RgbImage;
use vision::{ColorKMeans, Segmentation, Segmenter};

/// Finds the regions of a picture, saves a picture of each stage, and prints the graph as DOT.
#[derive(Parser)]
struct Arguments {
    /// A PNG, JPEG, WebP, GIF or BMP file; a built-in sample by default
    picture: Option<PathBuf>,
    /// The number of colors; found automatically by default
    #[arg(long, value_name = "N")]
    colors: Option<usize>,
    /// The folder for the pictures of the stages
    #[arg(long, value_name = "FOLDER", default_value = "target/regions")]
    out: PathBuf,
}

fn main() -> ExitCode {
    common::cli::finish(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<ExitCode> {
    let picture = match &arguments.picture {
        Some(path) => vision::open(path)?,
        None => noisy_mosaic(),
    };
    let mut segmenter = Segmenter::new();
    if let Some(count) = arguments.colors {
        segmenter = segmenter.colors(ColorKMeans::new(count));
    }
    let found = segmenter.segment(&picture)?;
    for warning in found.warnings() {
        eprintln!("warning: {warning}");
    }

    let stages = [
        ("1-input.png", vision::encode_png(&picture)?),
        ("2-bilateral.png", vision::encode_png(found.smoothed())?),
        (
            "3-kmeans.png",
            vision::encode_png(&found.quantized().to_picture())?,
        ),
        ("4-morphology.png", vision::encode_png(&found.cleaned())?),
        ("5-graph.svg", draw_graph(&found)?.to_string().into_bytes()),
    ]
    .map(|(name, bytes)| (arguments.out.join(name), bytes));
    for (path, _) in &stages {
        let is_input = |input| same_file::is_same_file(input, path).unwrap_or(false);
        ensure!(
            !arguments.picture.as_ref().is_some_and(is_input),
            "{} is the input: name another folder with --out",
            path.display()
        );
    }
    for (path, bytes) in &stages {
        common::cli::write(path, bytes)?;
        eprintln!("wrote {}", path.display());
    }
    common::cli::print(&found.regions().to_dot());
    Ok(ExitCode::SUCCESS)
}

/// The cleaned picture, with a numbered node in each region and a line for each border.
fn draw_graph(found: &Segmentation) -> Result<Svg> {
    let (cleaned, regions) = (found.cleaned(), found.regions());
    let extent = [cleaned.width(), cleaned.height()].map(f64::from);
    let radius = extent[0].min(extent[1]) / 45.0;
    let interiors = regions.graph().node_weights().map(vision::Region::interior);
    let nodes: Vec<_> = interiors.map(|(x, y)| [x, y].map(f64::from)).collect();

    let mut svg = Svg::new(extent[0], extent[1]);
    svg.image([0.0, 0.0], extent, &vision::encode_png(&cleaned)?);
    svg.lines(
        regions.edges().map(|(a, b)| [nodes[a], nodes[b]]),
        Style::stroke(Rgb::BLACK, radius / 6.0),
    );
    for (number, &node) in nodes.iter().enumerate() {
        svg.circle(
            node,
            radius,
            Style::fill(Rgb::WHITE).outlined(Rgb::BLACK, radius / 8.0),
        );
        svg.text(node, number, Label::new(radius, Rgb::BLACK));
    }
    Ok(svg)
}

/// A disc and a pinwheel whose blades meet at a point, under noise and specks.
fn noisy_mosaic() -> RgbImage {
    let mut state = 1_u32;
    let mut noise = move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    };
    RgbImage::from_fn(600, 400, |x, y| {
        let (x, y) = (f64::from(x), f64::from(y) - 200.0);
        let blade = (3.0 + 3.0 * y.atan2(x - 200.0) / std::f64::consts::PI) as usize;
        let color = match (x - 200.0).hypot(y) {
            _ if noise() < 2 => usize::from(noise() % 4),
            _ if (x - 480.0).hypot(y) < 75.0 => 3,
            ..160.0 => blade % 2,
            _ => 2,
        };
        Rgb::palette(color)
            .0
            .map(|level| level.saturating_add(noise() / 6).saturating_sub(21))
            .into()
    })
}
