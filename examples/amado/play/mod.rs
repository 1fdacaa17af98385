//! The game in the terminal.

mod app;
mod menu;
mod session;
mod task;
#[cfg(test)]
mod tests;
mod view;

use std::io::{IsTerminal, stdout};
use std::time::{Duration, Instant, SystemTime};

use amado::{CancelToken, Puzzle};
use anyhow::{Result, ensure};
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;

use self::app::App;

const FRAME: Duration = Duration::from_millis(40);

/// Restores the terminal when the game ends, whether by choice, by an error or by a panic.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        let _ = execute!(stdout(), DisableMouseCapture);
        ratatui::restore();
    }
}

/// Plays `level`, or starts at the menu. With no seed given, each run has other boards.
pub(crate) fn run(level: Option<Puzzle>, seed: u64) -> Result<()> {
    ensure!(
        stdout().is_terminal(),
        "`play` needs a terminal; `solve` and `hint` do not"
    );
    let by_clock = || {
        SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| time.as_secs() % 1_000_000)
    };
    let mut app = App::new(if seed == 0 { by_clock() } else { seed });
    if let Some(level) = level {
        app.play(&level);
    }
    // A signal to end is only noted, so that the loop below ends in the usual way.
    let signaled = CancelToken::new();
    let handle = signaled.clone();
    common::cli::on_interrupt(move || handle.cancel());

    let _restore = Restore;
    let mut terminal = ratatui::try_init()?;
    execute!(stdout(), EnableMouseCapture)?;
    let mut last = Instant::now();
    while !app.wants_to_quit && !signaled.is_canceled() {
        terminal.draw(|frame| view::draw(frame, &mut app))?;
        let event = event::poll(FRAME)?.then(event::read).transpose()?;
        app.pass_time(std::mem::replace(&mut last, Instant::now()).elapsed());
        if let Some(event) = event {
            app.handle(&event);
        }
    }
    Ok(())
}
