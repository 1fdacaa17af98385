//! The `play` verb.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use color_flood::play::{Adb, Ending, Event, Game, PlayError, Player};
use color_flood::{Color, Position, Puzzle, draw};
use common::adapter::{Adapter, DEFAULT_TIME_LIMIT, Setup, Verdict};
use common::cli::terminal::{bold, step_line, verdict_line};
use common::cli::{self, BAD_INPUT, Command, Session, UNSOLVED, merged};
use common::puzzles::color_flood::ColorFlood;
use common::words::count;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The adb program
    #[arg(long, value_name = "PATH", default_value = "adb")]
    adb: PathBuf,
    /// The phone, by anything that `adb -s` takes (default: the only one)
    #[arg(long)]
    serial: Option<String>,
    /// The display, as `adb shell dumpsys SurfaceFlinger --display-id` lists it (default: the first that is lit)
    #[arg(long, value_name = "ID")]
    display: Option<u64>,
    /// Read and solve, but tap nothing
    #[arg(long)]
    dry_run: bool,
    /// Time for each call of adb
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u64).range(1..))]
    adb_timeout: u64,
}

pub(crate) fn play(
    Session { options, adapter }: &Session<ColorFlood>,
    flags: &Flags,
) -> Result<ExitCode> {
    let setup = Setup {
        algorithm: options.algorithm.as_deref(),
        seed: options.seed,
        budget: options.budget(DEFAULT_TIME_LIMIT),
    };
    let mut adb = Adb::new()
        .program(&flags.adb)
        .display(flags.display)
        .timeout(Duration::from_secs(flags.adb_timeout));
    if let Some(serial) = &flags.serial {
        adb = adb.serial(serial);
    }
    let player = Player::new()
        .reader(adapter.picture_reader().crop(options.crop))
        .solver(adapter.solver(&setup)?)
        .dry_run(flags.dry_run);
    let mut log = Log {
        json: options.json,
        is_dry_run: flags.dry_run,
        ..Log::default()
    };
    let game = (adb.connect().map_err(PlayError::from))
        .and_then(|mut phone| player.play(&mut phone, |event| log.note(event)));
    let sheet = log.sheet.take();
    let status = log.finish(&game);
    if let (Some(path), Some(sheet)) = (&options.out, sheet) {
        cli::save_picture(&sheet, path)?;
    }
    Ok(status)
}

/// Tells a person of each event as it comes, or gathers them for one JSON object.
#[derive(Default)]
struct Log {
    json: bool,
    is_dry_run: bool,
    /// The last board that was read.
    puzzle: Option<Puzzle>,
    /// The first plan, as JSON and drawn.
    fields: Value,
    sheet: Option<draw::Svg>,
    tapped: Vec<[u32; 2]>,
}

impl Log {
    fn say(&self, text: &str) {
        if !self.json {
            cli::print(text);
        }
    }

    fn note(&mut self, event: Event<'_>) {
        match event {
            Event::Planned {
                reading, outcome, ..
            } => {
                let (puzzle, verdict) = (reading.puzzle(), Verdict::shortest(outcome));
                let moves: &[Color] = outcome.solution().map_or(&[], Vec::as_slice);
                if self.puzzle.replace(puzzle.clone()).is_some() {
                    self.say("The board is not as predicted, so here is a new plan.\n");
                } else {
                    let plan = json!({"moves": puzzle.spell(moves), "taps": reading.taps(moves)});
                    let plan = merged(plan, verdict.fields.clone());
                    self.fields = merged(ColorFlood::puzzle_fields(puzzle), plan);
                    self.sheet = draw::steps(puzzle, moves, &verdict.to_string()).ok();
                }
                let listed = if self.is_dry_run { moves } else { &[] };
                self.say(&ColorFlood::show(&Position::new(puzzle), listed));
                self.say(&verdict_line(verdict, outcome.stats().elapsed));
            }
            Event::Tapped {
                number,
                color,
                point: [x, y],
                ..
            } => {
                self.tapped.push([x, y]);
                if let Some(puzzle) = &self.puzzle {
                    let step = ColorFlood::step(puzzle, &color);
                    self.say(&step_line(
                        number as usize,
                        &step,
                        &format!(": tapped at {x}, {y}"),
                    ));
                }
            }
            _ => {}
        }
    }

    fn finish(mut self, game: &Result<Game, PlayError>) -> ExitCode {
        let (status, code) = match game {
            Ok(_) => ("solved", 0),
            Err(PlayError::Device(_) | PlayError::BlackScreen | PlayError::Read(_)) => {
                ("error", BAD_INPUT)
            }
            Err(_) => ("stopped", UNSOLVED),
        };
        self.fields["status"] = status.into();
        self.fields["tapped"] = json!(self.tapped);
        match game {
            Ok(game) => {
                let moves = count(game.moves, "move");
                let (ending, words) = match game.ending {
                    Ending::Flooded => ("flooded", format!("Won in {moves}")),
                    Ending::DryRun => ("dry-run", "Dry run: nothing was tapped".to_owned()),
                    _ => (
                        "screen-changed",
                        format!("Played {moves}; after the last, the game left the board"),
                    ),
                };
                self.fields["ending"] = ending.into();
                self.say(&format!("{}\n", bold(words)));
            }
            Err(error) if self.json => self.fields["error"] = error.to_string().into(),
            Err(error) => cli::complain(format_args!("error: {error}")),
        }
        if self.json {
            cli::print(&format!("{}\n", self.fields));
        }
        ExitCode::from(code)
    }
}
