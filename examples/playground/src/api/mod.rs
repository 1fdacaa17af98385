//! The routes. They are the page's own.

mod failure;
mod job;
mod store;

use std::str::FromStr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use common::adapter::Picture;
use common::page::{Action, Game, Settings};
use serde_json::json;

pub use self::failure::Failure;
pub use self::job::{Caller, Effort, Job, Reply};
pub use self::store::Store;
use crate::model::{Board, Event, Kind, Run, lock};

/// One byte more than the libraries take, so that it is they who refuse a file, and say why.
pub const UPLOAD_BYTES: usize = puzzle_io::MAX_FILE_BYTES + 1;
const GENERATING: Duration = Duration::from_secs(30);
/// For a hint, a plan or a review.
const THINKING: Duration = Duration::from_secs(3);
const MOST_SECONDS: f64 = 3600.0;

/// The kinds of puzzle, and all that the page refers to by number.
pub struct Playground {
    kinds: Vec<Kind>,
    boards: Store<dyn Board>,
    runs: Store<dyn Run>,
    games: Store<Mutex<Box<dyn Game>>>,
}

impl Default for Playground {
    fn default() -> Self {
        Self {
            kinds: crate::puzzles::all(),
            boards: Store::new("puzzle", 256),
            runs: Store::new("answer", 128),
            games: Store::new("game", 32),
        }
    }
}

impl Playground {
    /// The job for a request, whose `path` is what follows `/api/`. Only a game's turn needs its
    /// `body` to tell its effort.
    pub fn job(
        self: &Arc<Self>,
        method: &str,
        path: &str,
        settings: Settings,
        body: &[u8],
    ) -> Result<Job, Failure> {
        let app = Arc::clone(self);
        Ok(match (method, &path.split('/').collect::<Vec<_>>()[..]) {
            ("GET", ["puzzles"]) => Job::new(Effort::Drawing, move |_, _| {
                Reply::json(&json!({"kinds": app.kinds, "upload_bytes": UPLOAD_BYTES}))
            }),
            ("GET", ["puzzles", kind, "samples", place]) => {
                let sample = self.kind(kind)?.samples.get(number::<usize>(place)?);
                let bytes = sample.context("there is no such sample")?.bytes;
                Job::new(Effort::Drawing, move |_, _| {
                    Ok(Reply::new("application/octet-stream", bytes))
                })
            }
            ("POST", ["puzzles", kind, "generate"]) => {
                let generate = self.kind(kind)?.generate;
                Job::new(Effort::Searching, move |_, caller| {
                    let text = generate(settings, caller.budget(GENERATING));
                    Ok(Reply::new(
                        "text/plain; charset=utf-8",
                        text.context("no puzzle was made")?,
                    ))
                })
            }
            ("POST", ["puzzles", kind, "read"]) => {
                let read = self.kind(kind)?.read;
                Job::new(Effort::Reading, move |bytes, _| {
                    let loaded = read(bytes, &settings)?;
                    let mut reply = json!(loaded);
                    reply["id"] = app.boards.add(loaded.board).into();
                    Reply::json(&reply)
                })
            }
            ("POST", ["boards", id, "solve"]) => {
                app.solve(self.boards.get(number(id)?)?, settings)?
            }
            ("POST", ["boards", id, "games"]) => {
                let board = self.boards.get(number(id)?)?;
                Job::new(Effort::Drawing, move |saved, _| {
                    let mut game = board.play(&settings)?;
                    if !saved.is_empty() {
                        let resumed = game.resume(serde_json::from_slice(saved)?);
                        resumed
                            .ok()
                            .context("the saved game does not fit this puzzle")?;
                    }
                    let mut reply = json!(game.controls());
                    reply["view"] = json!(game.view());
                    reply["id"] = app.games.add(Arc::new(Mutex::new(game))).into();
                    Reply::json(&reply)
                })
            }
            ("POST", ["boards", id, "review"]) => {
                let board = self.boards.get(number(id)?)?;
                Job::new(Effort::Searching, move |_, caller| {
                    Reply::json(&board.review(caller.budget(THINKING))?)
                })
            }
            ("POST", ["games", id]) => {
                let action = serde_json::from_slice(body).context("there is no such action")?;
                act(self.games.get(number(id)?)?, action)
            }
            ("GET", ["runs", id, what @ ..]) => draw(self.runs.get(number(id)?)?, what)?,
            _ => return Err(no_route()),
        })
    }

    fn kind(&self, id: &str) -> Result<&Kind, Failure> {
        (self.kinds.iter().find(|kind| kind.about.id == id))
            .ok_or_else(|| Failure::not_found("there is no such kind of puzzle"))
    }

    /// The reply is the search's last [`Event`].
    fn solve(self: Arc<Self>, board: Arc<dyn Board>, settings: Settings) -> Result<Job> {
        let (seconds, nodes) = (
            settings.or("seconds", board.seconds())?,
            settings.or("nodes", u64::MAX)?,
        );
        ensure!(
            seconds > 0.0 && seconds <= MOST_SECONDS,
            "the time limit must be above 0 and at most {MOST_SECONDS} seconds, not {seconds}"
        );
        Ok(Job::new(Effort::Solving, move |_, caller| {
            // As on the command line, a node limit replaces the clock, so that the answer repeats.
            let budget = match nodes {
                u64::MAX => caller.budget(Duration::from_secs_f64(seconds)),
                _ => caller.untimed_budget().nodes(nodes),
            };
            Reply::json(&match board.search(&settings, budget, caller) {
                Ok((summary, run)) => Event::Done {
                    run: self.runs.add(run.into()),
                    summary,
                },
                Err(error) => Event::Failed {
                    message: format!("{error:#}"),
                },
            })
        }))
    }
}

fn act(game: Arc<Mutex<Box<dyn Game>>>, action: Action) -> Job {
    let effort = match action {
        Action::Hint | Action::Complete => Effort::Searching,
        _ => Effort::Drawing,
    };
    Job::new(effort, move |_, caller| {
        let mut game = lock(&game);
        let (message, refusal) = match game.act(action, caller.budget(THINKING)) {
            Ok(message) => (message, None),
            Err(error) => (None, Some(format!("{error:#}"))),
        };
        Reply::json(&json!({"view": game.view(), "message": message, "refusal": refusal}))
    })
}

/// A picture of what a search found or explored.
fn draw(run: Arc<dyn Run>, what: &[&str]) -> Result<Job, Failure> {
    Ok(match *what {
        ["steps", made] => {
            let made = number(made)?;
            Job::new(Effort::Drawing, move |_, _| {
                let (drawing, next) = run.frame(made)?;
                Reply::json(&json!({"picture": Picture::from(drawing), "next": next}))
            })
        }
        ["explored", place] => {
            let place = number(place)?;
            Job::new(Effort::Drawing, move |_, _| {
                let (drawing, ordinal) = run.explored(place)?;
                Reply::json(&json!({"picture": Picture::from(drawing), "ordinal": ordinal}))
            })
        }
        ["sheet.svg"] => Job::new(Effort::Drawing, move |_, _| {
            Ok(Reply::new("image/svg+xml", run.sheet()?.to_string()))
        }),
        ["sheet.png"] => Job::new(Effort::Drawing, move |_, _| {
            Ok(Reply::new("image/png", common::png(&run.sheet()?)?))
        }),
        _ => return Err(no_route()),
    })
}

fn number<T: FromStr>(text: &str) -> Result<T, Failure> {
    text.parse().map_err(|_| no_route())
}

fn no_route() -> Failure {
    Failure::not_found("there is no such page")
}
