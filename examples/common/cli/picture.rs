//! Saving drawings, as SVG or PNG.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use puzzle_io::{MAX_DRAWN_CELLS, Svg};
use vision::image::ImageFormat;

use super::output::spare_inputs;
use super::printer::Place;
use super::{Report, Source, write};

fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether `path` is not named like a picture of any kind.
pub(super) fn is_text_path(path: &Path) -> bool {
    !ends_in(path, "svg") && ImageFormat::from_path(path).is_err()
}

pub(super) fn is_folder(path: &Path) -> bool {
    path.is_dir()
        || path.extension().is_none()
        || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Refuses a board of so many `cells` that drawing it would take too much time and memory.
pub fn check_drawable(cells: usize) -> Result<()> {
    ensure!(
        cells <= MAX_DRAWN_CELLS,
        "no picture is saved: boards of up to {MAX_DRAWN_CELLS} cells are drawn, and this has {cells}"
    );
    Ok(())
}

/// Writes `drawing` as SVG or PNG, as the path's extension says, making folders as needed.
pub fn save_picture(drawing: &Svg, path: &Path) -> Result<()> {
    if ends_in(path, "svg") {
        write(path, drawing.to_string().as_bytes())
    } else if ends_in(path, "png") {
        write(path, &crate::png(drawing)?)
    } else {
        bail!("{} does not end in .svg or .png", path.display())
    }
}

/// What `--out` names, for a batch.
pub(super) struct Destination<'a> {
    path: &'a Path,
    is_folder: bool,
    sources: &'a [Source],
    /// The sources, and every other file that must not be overwritten.
    inputs: &'a [Source],
}

impl<'a> Destination<'a> {
    pub(super) fn new(path: &'a Path, sources: &'a [Source], inputs: &'a [Source]) -> Result<Self> {
        let is_folder = is_folder(path);
        ensure!(
            is_folder || ends_in(path, "svg") || ends_in(path, "png"),
            "--out takes a .svg file, a .png file or a folder, not {}",
            path.display()
        );
        Ok(Self {
            path,
            is_folder,
            sources,
            inputs,
        })
    }

    /// Saves a report's picture, and notes in it how that went.
    pub(super) fn save(&self, report: &mut Report, place: Place<'_>) -> Result<()> {
        let Some(drawing) = report.picture.take().transpose()? else {
            (report.warnings).push("there is nothing to draw, so --out was not written".into());
            return Ok(());
        };
        let path = self.path_for(place);
        spare_inputs(self.inputs, &path)?;
        save_picture(&drawing, &path)?;
        report.fields["out"] = path.to_string_lossy().into();
        report
            .remarks
            .extend((!report.json).then(|| format!("saved {}", path.display())));
        report.warnings.extend(drawing.left_out().map(Into::into));
        Ok(())
    }

    fn path_for(&self, place: Place<'_>) -> PathBuf {
        let (source, index) = (place.source, place.index);
        if !self.is_folder && self.sources.len() == 1 && place.count == 1 {
            return self.path.to_owned();
        }
        let own_stem = stem(place.file);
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
    let fit = |c: &char| !r#"<>:"/\|?*"#.contains(*c) && !c.is_control();
    match stem.chars().filter(fit).take(60).collect::<String>() {
        stem if stem == "-" => "stdin".to_owned(),
        stem => stem,
    }
}
