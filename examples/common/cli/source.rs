//! Where puzzles come from.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzle_io::MAX_FILE_BYTES;
use same_file::Handle;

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

    /// The link or game ID that `argument` is, unless it names a file.
    pub fn file_or_link(argument: impl AsRef<Path>) -> Self {
        let argument = argument.as_ref();
        let text = argument.to_string_lossy();
        let is_id = text.starts_with(|c: char| c.is_ascii_digit()) && text.contains([':', '#']);
        let numbers = (text.split('/').skip(1).take(2)).filter(|part| part.parse::<u16>().is_ok());
        let is_link = text.contains("://")
            || (text.contains('?') && text.contains('/'))
            || (text.starts_with("akari/") && numbers.count() == 2);
        if (is_id || is_link) && !argument.exists() {
            return Self::inline(argument, text.as_bytes());
        }
        Self::file(argument)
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
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        if let Some(bytes) = &self.bytes {
            return Ok(bytes.into());
        }
        let input: Box<dyn Read> = if self.is_stdin() {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(&self.name).context("cannot open the file")?)
        };
        let mut bytes = Vec::new();
        let mut input = input.take(MAX_FILE_BYTES as u64 + 1);
        (input.read_to_end(&mut bytes)).context("cannot read the file")?;
        Ok(bytes.into())
    }

    /// Whether writing to `path` would overwrite this source, or the file that is piped into it.
    pub(super) fn is_at(&self, path: &Path) -> bool {
        if self.bytes.is_some() || !path.is_file() {
            return false;
        }
        if self.is_stdin() {
            return Handle::stdin()
                .is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|out| out == stdin));
        }
        self.name.is_file() && same_file::is_same_file(&self.name, path).unwrap_or(false)
    }

    fn is_stdin(&self) -> bool {
        self.name == Path::new("-")
    }
}
