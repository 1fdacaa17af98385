//! Starting an example, in a folder of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::shape::assert_shape;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// The built examples. `EXAMPLES` may name another folder of them, such as a release's.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(folder) = std::env::var_os("EXAMPLES") {
        return folder.into();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--examples"]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    // Build scripts watch the variables that Cargo sets for a test, and would all run again.
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG_")) {
        cargo.env_remove(name);
    }
    assert!(cargo.current_dir(PROJECT).status().unwrap().success());
    let this_test = std::env::current_exe().unwrap();
    this_test.ancestors().nth(2).unwrap().join("examples")
});

/// A scratch folder to run examples in.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            std::fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// `line` is an example's name and its arguments. `fixtures/…` is one of the project's files.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ').filter(|word| !word.is_empty());
        let mut command = Command::new(EXAMPLES.join(words.next().unwrap()));
        for word in words {
            let folder = if word.starts_with("fixtures/") {
                PROJECT
            } else {
                ""
            };
            command.arg(Path::new(folder).join(word));
        }
        command.current_dir(&self.0).stdin(Stdio::null());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLORTERM"] {
            command.env_remove(name);
        }
        command
    }

    /// Runs `line`, which must exit with `status`.
    #[track_caller]
    pub(crate) fn run(&self, line: &str, status: i32) -> Printed {
        Printed::by(&mut self.command(line), status)
    }

    /// Runs `line` with `--json`. It must exit with `status`, and every object must fit `pattern`.
    #[track_caller]
    pub(crate) fn json(&self, line: &str, status: i32, pattern: &Value) -> Vec<Value> {
        let objects = self.run(&format!("{line} --json"), status).objects();
        assert!(!objects.is_empty(), "{line} printed nothing");
        for object in &objects {
            assert_shape(object, pattern);
        }
        objects
    }
}

pub(crate) struct Printed {
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Printed {
    /// Runs `command`, which must exit with `status`.
    #[track_caller]
    pub(crate) fn by(command: &mut Command, status: i32) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(
            output.status.code(),
            Some(status),
            "{command:?}\n{out}{err}"
        );
        Self { out, err }
    }

    pub(crate) fn objects(&self) -> Vec<Value> {
        let parse =
            |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
        self.out.lines().map(parse).collect()
    }
}
