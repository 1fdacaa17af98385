//! Where puzzles come from.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Above the libraries' own limits, which give the more exact message.
const MAX_FILE_BYTES: u64 = 256 << 20;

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

    /// Reads the whole source.
    ///
    /// # Errors
    /// If it cannot be read, or is too large.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        if let Some(bytes) = &self.bytes {
            return Ok(bytes.into());
        }
        let too_large = || format!("the file is too large: over {} MiB", MAX_FILE_BYTES >> 20);
        let input: Box<dyn Read> = if self.name == Path::new("-") {
            Box::new(std::io::stdin())
        } else {
            let file = File::open(&self.name).context("cannot open the file")?;
            ensure!(file.metadata()?.len() <= MAX_FILE_BYTES, too_large());
            Box::new(file)
        };
        let mut bytes = Vec::new();
        (input.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)).context("cannot read the file")?;
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, too_large());
        Ok(bytes.into())
    }

    /// Whether writing to `path` would overwrite this source.
    pub fn is_at(&self, path: &Path) -> bool {
        self.bytes.is_none() && same_file::is_same_file(&self.name, path).unwrap_or(false)
    }
}
