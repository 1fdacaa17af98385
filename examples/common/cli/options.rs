//! The flags that every puzzle's example takes.

use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use search_core::Budget;
use vision::Rect;

/// The flags that every puzzle's example takes.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// Print one JSON object a line for each puzzle, and nothing else
    #[arg(long, global = true)]
    pub json: bool,

    /// How to search (default: the first that suits the puzzle)
    #[arg(long, global = true, value_name = "NAME")]
    pub algorithm: Option<String>,

    /// Time for each puzzle; may be fractional (default: 10, unless there is a node limit)
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,

    /// Nodes to expand for each puzzle; unlike a time limit, it gives the same answer everywhere
    #[arg(long, global = true, value_name = "N")]
    pub node_limit: Option<u64>,

    /// Memory for each puzzle's search
    #[arg(long, global = true, value_name = "MB", default_value_t = 512)]
    pub memory_limit: usize,

    /// The same seed gives the same random choices
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// The most threads to use, for a batch or for one puzzle (default, and at most: one for each core)
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Read only this part of a picture: its left, top, right and bottom, in pixels
    #[arg(long, global = true, value_name = "X0,Y0,X1,Y1", value_parser = rect)]
    pub crop: Option<Rect>,

    /// Where to save the result: a .svg or .png file, or a folder for several puzzles
    #[arg(long, global = true, value_name = "PATH")]
    pub out: Option<PathBuf>,
}

impl Options {
    /// The limits for one puzzle. It gets `default_time` only if no flag limits time or nodes.
    pub fn budget(&self, default_time: Duration) -> Budget {
        let budget = Budget::unlimited().megabytes(self.memory_limit);
        match (self.time_limit, self.node_limit) {
            (None, Some(nodes)) => budget.nodes(nodes),
            (Some(time), Some(nodes)) => budget.nodes(nodes).time(time),
            (time, None) => budget.time(time.unwrap_or(default_time)),
        }
    }

    /// More threads than cores would only take time from each other's searches.
    pub(super) fn threads(&self) -> usize {
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.threads.map_or(cores, |wanted| wanted.min(cores)).get()
    }
}

/// Parses `ROWSxCOLUMNS`, or one number for a square.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    (rows.parse().ok().zip(columns.parse().ok())).ok_or("expected a size such as 10 or 8x12")
}

/// Parses `X0,Y0,X1,Y1`.
pub fn rect(text: &str) -> Result<Rect, &'static str> {
    let numbers: Result<Vec<u32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[left, top, right, bottom]) if left < right && top < bottom => Ok(Rect {
            left,
            top,
            right,
            bottom,
        }),
        _ => Err("expected the top left corner and then the bottom right, such as 10,20,410,420"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok();
    (number.and_then(|number| Duration::try_from_secs_f64(number).ok()))
        .ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// Parses a choice that has [`search_core::names!`], and lists the names in `--help`.
pub fn by_name<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Debug + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
