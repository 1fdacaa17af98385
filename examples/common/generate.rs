//! The verb `generate`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::{Options, print, write};

const PICTURES: [&str; 5] = ["png", "svg", "jpg", "jpeg", "webp"];

/// Makes `count` puzzles from consecutive seeds, and prints them or saves them where `--out` says.
///
/// `describe` gives a puzzle as text that `solve` reads, and as the object for `--json`. `save` is
/// called if `--out` names a picture.
///
/// # Errors
/// If a puzzle cannot be made or saved, or several are to go in one picture.
pub fn generate<P>(
    options: &Options,
    count: u64,
    make: impl Fn(u64) -> Result<P>,
    describe: impl Fn(&P, u64) -> (String, Value),
    save: impl Fn(&P, &Path) -> Result<()>,
) -> Result<ExitCode> {
    let is_picture = |path: &&Path| {
        let extension = path.extension().unwrap_or_default();
        PICTURES
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    let picture = options.out.as_deref().filter(is_picture);
    ensure!(
        picture.is_none() || count == 1,
        "a picture holds one puzzle; for several, give --out a .txt file"
    );
    let mut texts = Vec::new();
    for seed in (0..count).map(|number| options.seed.wrapping_add(number)) {
        let puzzle = make(seed)?;
        picture.map_or(Ok(()), |path| save(&puzzle, path))?;
        let (text, object) = describe(&puzzle, seed);
        if options.json {
            print(&format!("{object}\n"));
        }
        texts.push(text);
    }
    match &options.out {
        Some(path) if picture.is_none() => write(path, joined(&texts).as_bytes())?,
        None if !options.json => print(&joined(&texts)),
        _ => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// Puzzles as one file, with a blank line between those of several lines.
pub fn joined(texts: &[String]) -> String {
    let are_lines = texts.iter().all(|text| text.lines().count() == 1);
    texts.join(if are_lines { "" } else { "\n" })
}
