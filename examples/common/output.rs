//! Standard output, files, and the exit status.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use crate::Source;

/// The exit status for bad input.
pub(crate) const BAD_INPUT: u8 = 2;

/// Prints `text`, without its colors where they are not wanted. Ends the program if no one is
/// reading, as after `| head`.
pub fn print(text: &str) {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            complain(&format!("error: cannot write the output: {error}"));
            std::process::exit(BAD_INPUT.into());
        }
    }
}

/// Prints a line on standard error, if anyone is there to read it.
pub(crate) fn complain(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Checks that writing to `path` would overwrite none of `sources`.
///
/// # Errors
/// If it would.
pub fn spare_inputs(sources: &[Source], path: &Path) -> Result<()> {
    ensure!(
        !sources.iter().any(|source| source.is_at(path)),
        "{} is an input file, so it was not overwritten; give --out another name",
        path.display()
    );
    Ok(())
}

/// Writes a file, making folders as needed.
///
/// # Errors
/// If the file cannot be written.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    (path.parent().map_or(Ok(()), std::fs::create_dir_all))
        .and_then(|()| std::fs::write(path, bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The exit status of a `main` that may have failed, after printing the cause if it did.
pub fn finish(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        complain(&format!("error: {error:#}"));
        ExitCode::from(BAD_INPUT)
    })
}
