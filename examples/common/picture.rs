//! Saving drawings, as SVG or PNG.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use puzzle_io::Svg;

use crate::{Source, png};

#[derive(Clone, Copy)]
enum Format {
    Svg,
    Png,
}

fn format_of(path: &Path) -> Option<Format> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "svg" => Some(Format::Svg),
        "png" => Some(Format::Png),
        _ => None,
    }
}

/// Whether `path` ends in `.svg` or `.png`.
pub fn is_picture_path(path: &Path) -> bool {
    format_of(path).is_some()
}

/// Writes `drawing` in the format that the path's extension names, making folders as needed.
///
/// # Errors
/// If the extension is not `.svg` or `.png`, or the file cannot be written.
pub fn save_picture(drawing: &Svg, path: &Path) -> Result<()> {
    let bytes = match format_of(path) {
        Some(Format::Svg) => drawing.to_string().into_bytes(),
        Some(Format::Png) => png(drawing)?,
        None => bail!("{} does not end in .svg or .png", path.display()),
    };
    crate::output::write(path, &bytes)
}

/// What `--out` names, for a batch.
pub(crate) struct Destination<'a> {
    path: &'a Path,
    is_folder: bool,
    sources: &'a [Source],
}

impl<'a> Destination<'a> {
    pub(crate) fn new(path: &'a Path, sources: &'a [Source]) -> Result<Self> {
        let is_folder = path.is_dir()
            || path.extension().is_none()
            || path.to_string_lossy().ends_with(std::path::is_separator);
        ensure!(
            is_folder || is_picture_path(path),
            "--out takes a .svg file, a .png file or a folder, not {}",
            path.display()
        );
        Ok(Self {
            path,
            is_folder,
            sources,
        })
    }

    /// Saves the drawing of puzzle `index` (from 1) of the `count` in source number `source`.
    pub(crate) fn save(
        &self,
        drawing: &Svg,
        source: usize,
        index: usize,
        count: usize,
    ) -> Result<PathBuf> {
        let path = self.path_for(source, index, count);
        crate::spare_inputs(self.sources, &path)?;
        save_picture(drawing, &path)?;
        Ok(path)
    }

    fn path_for(&self, source: usize, index: usize, count: usize) -> PathBuf {
        if !self.is_folder && self.sources.len() == 1 && count == 1 {
            return self.path.to_owned();
        }
        let own_stem = stem(self.sources[source].name());
        let namesakes = (self.sources.iter())
            .filter(|other| stem(other.name()).eq_ignore_ascii_case(&own_stem));
        let name = match namesakes.count() {
            1 => format!("{own_stem}-{index}"),
            _ => format!("{own_stem}({})-{index}", source + 1),
        };
        if self.is_folder {
            return self.path.join(format!("{name}.png"));
        }
        let extension = self.path.extension().unwrap_or_default().display();
        (self.path).with_file_name(format!("{}-{name}.{extension}", stem(self.path)))
    }
}

/// A file's name without its extension, fit to be part of another name.
fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let fit = |c: &char| !r#"<>:"/\|?*"#.contains(*c);
    match stem.chars().filter(fit).take(60).collect::<String>() {
        stem if stem == "-" => "stdin".to_owned(),
        stem => stem,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_puzzle_gets_a_path_of_its_own() {
        let sources = ["a/level.txt", "b/level.png", "-"].map(Source::file);
        let paths = |out| {
            let destination = Destination::new(Path::new(out), &sources).unwrap();
            [0, 1, 2].map(|source| destination.path_for(source, 1, 1))
        };
        assert_eq!(
            paths("out"),
            [
                "out/level(1)-1.png",
                "out/level(2)-1.png",
                "out/stdin-1.png"
            ]
            .map(PathBuf::from)
        );
        assert_eq!(
            paths("out/steps.svg")[2],
            Path::new("out/steps-stdin-1.svg")
        );
        assert!(Destination::new(Path::new("steps.gif"), &sources).is_err());
    }

    #[test]
    fn an_input_file_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("board.png");
        std::fs::write(&input, "precious").unwrap();
        let (alias, sources) = (
            folder.path().join(".").join("board.png"),
            [Source::file(&input)],
        );
        let saved = Destination::new(&alias, &sources)
            .unwrap()
            .save(&Svg::new(9.0, 9.0), 0, 1, 1);
        assert!(saved.unwrap_err().to_string().contains("not overwritten"));
        assert_eq!(std::fs::read_to_string(input).unwrap(), "precious");
    }
}
