//! The verbs and flags.

use std::path::PathBuf;

use common::{Options, by_name};
use kami::picture::Method;
use kami::solve::{Algorithm, Heuristic, Ordering, TieBreak};
use kami::{Cell, Solver};

/// Reads a KAMI 2 screenshot and finds the fewest moves. With no verb, solves a built-in sample.
///
/// A FILE is a screenshot (PNG, JPEG or WebP), a text grid, or JSON graphs; `-` is standard input.
/// Rows, columns, regions and colors are all counted from 0.
#[derive(clap::Parser)]
#[command(name = "kami")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) verb: Option<Verb>,

    #[command(flatten)]
    pub(crate) options: Options,

    #[command(flatten)]
    pub(crate) reading: ReadFlags,

    /// How to search (default: blobs)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Algorithm>(Algorithm::NAMES))]
    pub(crate) algorithm: Option<Algorithm>,

    /// The estimate of dfs, uniform-cost and astar (default: color-distance)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Heuristic>(Heuristic::NAMES))]
    pub(crate) heuristic: Option<Heuristic>,

    /// The moves that they try first (default: none)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<Ordering>(Ordering::NAMES))]
    pub(crate) ordering: Option<Ordering>,

    /// How uniform-cost and astar break ties (default: lifo)
    #[arg(long, global = true, value_name = "NAME", value_parser = by_name::<TieBreak>(TieBreak::NAMES))]
    pub(crate) tie_break: Option<TieBreak>,
}

impl Cli {
    pub(crate) fn solver(&self) -> Solver {
        Solver::new()
            .algorithm(self.algorithm.unwrap_or_default())
            .heuristic(self.heuristic.unwrap_or_default())
            .ordering(self.ordering.unwrap_or_default())
            .tie_break(self.tie_break.unwrap_or(TieBreak::DeepestLifo))
    }
}

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    /// Find the fewest moves for every puzzle in every file
    Solve {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print what was understood, as a grid to correct and solve; --out draws it over the screenshot
    Read {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Run every algorithm, heuristic and ordering that no flag fixes, each with the whole budget
    Compare {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print comma-separated values
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// Show the next move only
    Hint { file: PathBuf },
    /// Make new boards, as text; if --out ends in .png or .jpg, as a screenshot
    Generate {
        /// The length of the shortest solution
        #[arg(long, value_name = "N", default_value_t = 6)]
        moves: u32,
        /// Leave some cells blank, as boards of more than 10 moves always do
        #[arg(long)]
        blanks: bool,
        /// How many to make, from consecutive seeds
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        count: u64,
    },
}

#[derive(clap::Args)]
pub(crate) struct ReadFlags {
    /// How to read a screenshot: by fitting the lattice of triangles, or with no lattice
    #[arg(long, global = true, value_name = "NAME", default_value = "lattice", value_parser = by_name::<Method>(Method::NAMES))]
    pub(crate) reader: Method,

    /// The number of colors in a screenshot or a new board
    #[arg(long, global = true, value_name = "N")]
    pub(crate) colors: Option<usize>,

    /// The moves allowed, in place of the counter's
    #[arg(long, global = true, value_name = "N")]
    pub(crate) move_limit: Option<u32>,

    /// Correct a cell; COLOR is a number, or . for a blank. May be repeated
    #[arg(long = "cell", global = true, value_name = "ROW,COLUMN=COLOR", value_parser = correction)]
    pub(crate) cells: Vec<(Cell, Option<usize>)>,
}

fn correction(text: &str) -> Result<(Cell, Option<usize>), &'static str> {
    let parts: Vec<&str> = text.split([',', '=']).map(str::trim).collect();
    let [row, column, color] = parts[..] else {
        return Err("expected ROW,COLUMN=COLOR, such as 12,3=1");
    };
    let cell = row
        .parse()
        .ok()
        .zip(column.parse().ok())
        .and_then(|(row, column)| Cell::new(row, column));
    let color = color
        .parse()
        .ok()
        .map(Some)
        .or_else(|| kami::text::color_of_symbol(color.parse().ok()?));
    Ok((
        cell.ok_or("the row must be 0 to 28, and the column 0 to 9")?,
        color.ok_or("the color must be a number, or . for a blank")?,
    ))
}
