//! A kind of puzzle, and one puzzle as it was read.

use std::fmt::{self, Display};
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow};
use common::adapter::{self, Axes, Overlay, Picture, Reading};
use common::page::{About, Choice, Field, Settings, Tab, check_size};
use search_core::{Budget, Play};
use serde::Serialize;

use super::Board;

/// One of the playground's tabs.
#[derive(Serialize)]
pub(crate) struct Kind {
    #[serde(flatten)]
    pub(crate) about: About,
    pub(crate) samples: Vec<Sample>,
    reads_svg: bool,
    #[serde(skip)]
    pub(crate) read: fn(&[u8], &Settings) -> Result<Loaded>,
    /// Makes a puzzle, as text that `read` takes.
    #[serde(skip)]
    pub(crate) generate: fn(Settings, Budget) -> Result<String>,
}

impl Kind {
    pub(crate) fn of<T: Tab>() -> Self {
        let sample = |(name, bytes)| Sample { name, bytes };
        Self {
            about: T::about(),
            samples: T::samples().into_iter().map(sample).collect(),
            reads_svg: T::READS_SVG,
            read: read::<T>,
            generate: generate::<T>,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Sample {
    name: &'static str,
    #[serde(skip)]
    pub(crate) bytes: &'static [u8],
}

fn generate<T: Tab>(mut settings: Settings, budget: Budget) -> Result<String> {
    // A mode holds for a new puzzle too, but a number is about the one that is shown.
    let about = T::about();
    let is_for_reading = |field: &&Field| {
        about
            .generate_fields
            .iter()
            .all(|own| own.name != field.name)
    };
    for field in about.read_fields.iter().filter(is_for_reading) {
        (settings.0).retain(|name, _| name != field.name || !field.choices.is_empty());
    }
    check_size(settings.or("size", 0_usize)?.saturating_pow(2))?;
    let (adapter, seed) = (settings.flags::<T>()?, settings.or("seed", 0)?);
    Ok(adapter
        .generate(&settings.flags()?, seed, budget)?
        .to_string())
}

/// What was read from a file.
#[derive(Serialize)]
pub(crate) struct Loaded {
    #[serde(skip)]
    pub(crate) board: Arc<dyn Board>,
    algorithms: Vec<Choice>,
    /// The time limit that suits a search.
    seconds: f64,
    picture: Picture,
    facts: Vec<String>,
    text: String,
    warnings: Vec<String>,
    /// The puzzles in the file.
    count: usize,
    /// Where each is, if the file is a picture.
    boxes: Vec<[u32; 4]>,
    overlay: Option<Seen>,
    start_and_goal: Option<[Picture; 2]>,
    /// The cells that a click can change in `picture`.
    editor: Overlay,
    /// The size of a position's drawing, and where its rows and columns are.
    plane: [f64; 2],
    axes: Option<Axes>,
}

/// What was read, drawn over the picture that it was read from.
#[derive(Serialize)]
struct Seen {
    picture: Picture,
    warnings: Vec<String>,
    #[serde(flatten)]
    cells: Overlay,
}

/// Reads the puzzle of a file that the setting `number` names.
fn read<T: Tab>(bytes: &[u8], settings: &Settings) -> Result<Loaded> {
    let mut adapter: T = settings.flags()?;
    adapter.adjust(settings)?;
    let crop = settings
        .get::<String>("crop")?
        .map(|text| common::cli::rect(&text));
    let inputs = adapter::read(&adapter, bytes, crop.transpose().map_err(Error::msg)?)?;
    let bounds = inputs.iter().flatten().filter_map(|input| input.bounds);
    let boxes = bounds
        .map(|area| [area.left, area.top, area.right, area.bottom])
        .collect();
    let (count, number) = (inputs.len(), settings.or("number", 1_usize)?);
    let mut input = match inputs.into_iter().nth(number.wrapping_sub(1)) {
        Some(input) if count == 1 => input?,
        input => (input.unwrap_or_else(|| Err(anyhow!("there is no such puzzle"))))
            .context(PlaceInFile { number, count })?,
    };
    check_size(T::cells(&input.puzzle))?;
    let editor = T::editor(&input)?;
    let overlay = input.reading.as_ref().map(|reading| {
        let mut cells = reading.cells();
        if cells.swatches.is_empty() {
            (cells.swatches, cells.colors) = (editor.swatches.clone(), editor.colors.clone());
        }
        Seen {
            picture: reading.draw().into(),
            warnings: input.warnings.clone(),
            cells,
        }
    });
    // Hundreds of boards are remembered, and a picture may take hundreds of megabytes.
    input.reading = None;
    let start = T::draw(&Play::start(&input.puzzle), None);
    Ok(Loaded {
        picture: T::draw_input(&input)?.into(),
        algorithms: T::algorithms(&input.puzzle),
        seconds: input.seconds(),
        facts: input.facts(),
        text: adapter.text(&input)?,
        warnings: input.warnings.clone(),
        count,
        boxes,
        overlay,
        editor,
        plane: start.size(),
        start_and_goal: T::draw_goal(&input.puzzle).map(|goal| [start.into(), goal.into()]),
        axes: T::axes(&input.puzzle),
        board: Arc::new(input),
    })
}

/// Which puzzle an error is about. The file's others may be good.
#[derive(Debug)]
pub(crate) struct PlaceInFile {
    number: usize,
    pub(crate) count: usize,
}

impl Display for PlaceInFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "puzzle {} of {}", self.number, self.count)
    }
}
