//! Where puzzles come from.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzle_io::MAX_FILE_BYTES;

/// A file, standard input, or bytes at hand.
#[derive(Clone, Debug)]
pub struct Source {
    name: PathBuf,
    bytes: Option<Vec<u8>>,
}

impl Source {
    /// The file at `path`; `-` is standard input.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self {
            name: path.into(),
            bytes: None,
        }
    }

    /// A [file](Self::file) for each path.
    pub fn files(paths: &[PathBuf]) -> Vec<Self> {
        paths.iter().map(Self::file).collect()
    }

    /// A built-in sample, or a puzzle typed on the command line.
    pub fn inline(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: Some(bytes.into()),
        }
    }

    /// The path as it was given.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Reads the source, up to one byte past the limit at which the libraries refuse it.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        if let Some(bytes) = &self.bytes {
            return Ok(bytes.into());
        }
        let input: Box<dyn Read> = if self.name == Path::new("-") {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(&self.name).context("cannot open the file")?)
        };
        let mut bytes = Vec::new();
        let mut input = input.take(MAX_FILE_BYTES as u64 + 1);
        (input.read_to_end(&mut bytes)).context("cannot read the file")?;
        Ok(bytes.into())
    }

    /// Whether writing to `path` would overwrite this source.
    pub fn is_at(&self, path: &Path) -> bool {
        self.bytes.is_none() && same_file::is_same_file(&self.name, path).unwrap_or(false)
    }
}
