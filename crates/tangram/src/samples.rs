//! Figures to try, in all three modes.
//!
//! ```
//! assert!(tangram::samples::names().any(|name| name == "cat"));
//! let cat = tangram::samples::get("cat").unwrap();
//! assert!(tangram::solve(&cat).solution().is_some());
//! ```

use crate::Puzzle;

fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    let entries = include_str!("samples.txt").split("Sample ");
    entries.filter_map(|entry| entry.split_once(char::is_whitespace))
}

/// The name of every sample.
pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|(name, _)| name)
}

/// A sample in the [`text`](crate::text) format, to read under other rules.
pub fn text(name: &str) -> Option<&'static str> {
    all()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|(_, text)| text)
}

/// The sample with this name.
pub fn get(name: &str) -> Option<Puzzle> {
    text(name)?.parse().ok()
}
