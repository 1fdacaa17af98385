//! Numbers in words.

use std::fmt::Display;
use std::time::Duration;

/// "1 move", "2 moves".
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// A time in milliseconds or seconds, whichever reads better.
pub fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.1} ms", seconds * 1000.0),
    }
}

/// A time in milliseconds, to the microsecond.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// "10 × 12".
pub fn size(rows: usize, columns: usize) -> String {
    format!("{rows} × {columns}")
}
