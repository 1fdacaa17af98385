//! Color and wording for a person at a terminal. [`print`](crate::print) drops the colors where
//! they are not wanted, so the text must make sense without them.

use std::fmt::Display;
use std::time::Duration;

use puzzle_io::Rgb;
use search_core::{Outcome, Status};

/// `text` on a colored ground, in black or white.
pub fn on(ground: Rgb, text: impl Display) -> String {
    let ([r, g, b], [ink, ..]) = (ground.0, ground.ink().0);
    format!("\x1b[48;2;{r};{g};{b}m\x1b[38;2;{ink};{ink};{ink}m{text}\x1b[0m")
}

/// `text` in bold.
pub fn bold(text: impl Display) -> String {
    format!("\x1b[1m{text}\x1b[0m")
}

/// A time in milliseconds or seconds, whichever reads better.
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.1} ms", seconds * 1000.0),
    }
}

/// "1 move", "2 moves".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// What a search for the fewest moves knows, in a few words.
pub fn verdict<S>(outcome: &Outcome<S>) -> String {
    let bound = outcome.lower_bound();
    match (outcome.status(), outcome.cost()) {
        (Status::Stopped(stop), _) => format!(
            "No answer: {stop}; it takes at least {}",
            count(bound, "move")
        ),
        (_, None) => "Proven unsolvable".to_owned(),
        (_, Some(0)) => "Already solved".to_owned(),
        (_, Some(moves)) if outcome.is_optimal() => {
            format!("{}, proven shortest", count(moves, "move"))
        }
        (_, Some(moves)) => {
            let why = outcome
                .stop()
                .map(|stop| format!(", and {stop}"))
                .unwrap_or_default();
            format!(
                "{}, not proven shortest: it takes at least {bound}{why}",
                count(moves, "move")
            )
        }
    }
}

/// The [`verdict`] in bold, and the time that it took.
pub fn verdict_line<S>(outcome: &Outcome<S>) -> String {
    format!(
        "{} ({})\n",
        bold(verdict(outcome)),
        duration(outcome.stats().elapsed)
    )
}
