//! The flags that every puzzle's example takes.

use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use search_core::Budget;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// The flags that every puzzle's example takes.
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Print one JSON object a line for each puzzle, and nothing else
    #[arg(long, global = true)]
    pub json: bool,

    /// Time for each puzzle; may be fractional (default: 10)
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,

    /// Nodes to expand for each puzzle
    #[arg(long, global = true, value_name = "N")]
    pub node_limit: Option<u64>,

    /// Memory for each puzzle's search
    #[arg(long, global = true, value_name = "MB", default_value_t = 512)]
    pub memory_limit: usize,

    /// The same seed gives the same random choices
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// Puzzles to solve at once (default: one for each core)
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Where to save the result: a .svg or .png file, or a folder for several puzzles
    #[arg(long, global = true, value_name = "PATH")]
    pub out: Option<PathBuf>,
}

impl Options {
    /// The limits for one puzzle.
    pub fn budget(&self) -> Budget {
        let budget = Budget::unlimited()
            .time(self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT))
            .megabytes(self.memory_limit);
        match self.node_limit {
            Some(limit) => budget.nodes(limit),
            None => budget,
        }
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
