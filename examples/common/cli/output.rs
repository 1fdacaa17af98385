//! Standard output, files, and the exit status.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::Source;
use super::terminal::printable;

/// The exit status if a puzzle was unsolvable, or was stopped with no answer.
pub const UNSOLVED: u8 = 1;
/// The exit status for bad input.
pub const BAD_INPUT: u8 = 2;

/// Prints `text`, without its colors where they are not wanted. Ends the program if no one is
/// reading, as after `| head`.
pub fn print(text: &str) {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            complain(format_args!("error: cannot write the output: {error}"));
            std::process::exit(BAD_INPUT.into());
        }
    }
}

/// Prints a line on standard error, if anyone is there to read it.
pub fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Checks that writing to `path` would overwrite none of `inputs`.
pub(super) fn spare_inputs(inputs: &[Source], path: &Path) -> Result<()> {
    ensure!(
        !inputs.iter().any(|input| input.is_at(path)),
        "{} is an input file, so it was not overwritten; give --out another name",
        path.display()
    );
    Ok(())
}

/// Writes a file, making folders as needed.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    (path.parent().map_or(Ok(()), std::fs::create_dir_all))
        .and_then(|()| std::fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The exit status of a `main` that may have failed, after printing the cause if it did.
pub fn finish(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        complain(format_args!("error: {error:#}"));
        ExitCode::from(BAD_INPUT)
    })
}

/// Puts out puzzles one after another, to a file or by default to standard output.
#[derive(Default)]
pub(super) struct TextOutput<'a> {
    path: Option<&'a Path>,
    /// The lines of the puzzle before, if there was one.
    last_lines: Option<usize>,
}

impl<'a> TextOutput<'a> {
    /// The file is not touched until there is a puzzle for it.
    pub(super) fn file(path: &'a Path, inputs: &[Source]) -> Result<Self> {
        spare_inputs(inputs, path)?;
        Ok(Self {
            path: Some(path),
            last_lines: None,
        })
    }

    /// Adds a puzzle. A blank line sets it off, unless it and the one before have a line each.
    pub(super) fn add(&mut self, text: &str) -> Result<()> {
        let lines = text.lines().count();
        let before = self.last_lines.replace(lines);
        let is_set_off = before.is_some_and(|before| before.max(lines) > 1);
        let gap = if is_set_off { "\n" } else { "" };
        let text = format!("{gap}{text}");
        match (self.path, before) {
            (None, _) => print(&text),
            (Some(path), None) => write(path, text.as_bytes())?,
            (Some(path), Some(_)) => (File::options().append(true).open(path))
                .and_then(|mut file| file.write_all(text.as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?,
        }
        Ok(())
    }
}
