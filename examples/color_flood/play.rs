//! The `play` verb.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use color_flood::play::{Adb, Ending, Event, Game, PlayError, Player};
use color_flood::{Puzzle, draw};
use common::terminal::{bold, count, verdict, verdict_line};
use serde_json::{Map, Value, json};

use crate::cli::{Cli, PlayFlags};
use crate::show;

/// The exit status when the board was read, and not won.
const UNSOLVED: u8 = 1;
/// The exit status when the phone or its screen could not be used.
const BAD_INPUT: u8 = 2;

pub(crate) fn play(cli: &Cli, flags: &PlayFlags) -> Result<ExitCode> {
    let mut adb = Adb::new()
        .program(&flags.adb)
        .timeout(Duration::from_secs(flags.adb_timeout));
    if let Some(serial) = &flags.serial {
        adb = adb.serial(serial);
    }
    let player = Player::new()
        .reader(cli.picture_reader())
        .solver(cli.solver().budget(cli.options.budget()))
        .dry_run(flags.dry_run);
    let mut log = Log {
        json: cli.options.json,
        is_dry_run: flags.dry_run,
        ..Log::default()
    };
    let game = (adb.connect().map_err(PlayError::from))
        .and_then(|mut phone| player.play(&mut phone, |event| log.note(event)));
    let sheet = log.sheet.take();
    let status = log.finish(&game);
    if let (Some(path), Some(sheet)) = (&cli.options.out, sheet) {
        common::save_picture(&sheet, path)?;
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
    fields: Map<String, Value>,
    sheet: Option<draw::Svg>,
    tapped: Vec<[u32; 2]>,
}

impl Log {
    fn say(&self, text: &str) {
        if !self.json {
            common::print(text);
        }
    }

    fn note(&mut self, event: Event<'_>) {
        match event {
            Event::Planned {
                reading, outcome, ..
            } => {
                let (puzzle, moves) = (
                    reading.puzzle(),
                    outcome.solution().map_or(&[][..], Vec::as_slice),
                );
                if self.puzzle.replace(puzzle.clone()).is_some() {
                    self.say("The board is not as predicted, so here is a new plan.\n");
                } else {
                    let plan = [
                        ("moves", puzzle.spell(moves).into()),
                        ("taps", json!(reading.taps(moves))),
                        ("optimal", outcome.is_optimal().into()),
                        ("lower_bound", outcome.lower_bound().into()),
                    ];
                    let fields = show::puzzle_fields(puzzle).into_iter().chain(plan);
                    self.fields
                        .extend(fields.map(|(name, value)| (name.to_owned(), value)));
                    self.sheet = draw::steps(puzzle, moves, &verdict(outcome)).ok();
                }
                self.say(&(show::board(puzzle) + &verdict_line(outcome)));
                if self.is_dry_run {
                    self.say(&show::steps(puzzle, moves));
                }
            }
            Event::Tapped {
                number,
                color,
                point: [x, y],
                ..
            } => {
                self.tapped.push([x, y]);
                if let Some(puzzle) = &self.puzzle {
                    self.say(&format!(
                        "{number:>3}. {} tapped at {x}, {y}\n",
                        show::swatch(puzzle, color)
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
        let mut set = |name: &str, value: Value| self.fields.insert(name.to_owned(), value);
        set("status", status.into());
        set("tapped", json!(self.tapped));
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
                set("ending", ending.into());
                self.say(&format!("{}\n", bold(words)));
            }
            Err(error) if self.json => drop(set("error", error.to_string().into())),
            Err(error) => eprintln!("error: {error}"),
        }
        if self.json {
            common::print(&format!("{}\n", Value::from(self.fields)));
        }
        ExitCode::from(code)
    }
}
