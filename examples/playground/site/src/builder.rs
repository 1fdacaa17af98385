//! Writes the playground as a folder that any static host can serve:
//! `cargo run -p puzzlewright-site --example site -- FOLDER`.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use wasm_bindgen_cli_support::Bindgen;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");
const SERVICE_WORKER: &str = "service-worker.js";

/// A static host sends no policy of its own. This one lets the page reach nothing but its own files.
const HEAD: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self' blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon.png" />
    <title>"#;

type Files = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let folder = match &arguments[..] {
        [folder] if !folder.to_string_lossy().starts_with('-') => folder,
        _ => bail!(
            "name the folder to write: cargo run -p puzzlewright-site --example site -- FOLDER"
        ),
    };
    let is_empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    ensure!(
        is_empty || folder.join("solvers_bg.wasm").exists(),
        "{} holds other files: name an empty folder, or an earlier copy of the site",
        folder.display()
    );

    let mut bindgen = Bindgen::new();
    bindgen.input_path(compile()?).web(true)?;
    (bindgen
        .remove_name_section(true)
        .omit_default_module_path(true))
    .generate(folder)?;
    // The site's own `transport.js` takes the place of the server's.
    let mut files = Files::new();
    for source in [
        Path::new(PACKAGE).join("../page"),
        Path::new(PACKAGE).join("page"),
    ] {
        read_into(&mut files, &source)?;
    }
    for name in ["solvers.js", "solvers_bg.wasm"] {
        files.insert(name.into(), fs::read(folder.join(name))?);
    }
    replace(&mut files, "index.html", "<title>", HEAD)?;
    list_in_service_worker(&mut files)?;
    for (name, bytes) in files {
        fs::write(folder.join(&name), bytes).with_context(|| format!("cannot write {name}"))?;
    }
    println!(
        "The site is in {}. Put it on any host that has HTTPS.",
        folder.display()
    );
    Ok(())
}

/// Builds this package's library, and gives the path of the WebAssembly file.
fn compile() -> Result<PathBuf> {
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned()];
    // Messages of panics name source files, which should not tell the world the user's folders.
    flags.extend(
        std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())),
    );
    let output = Command::new(env!("CARGO"))
        .args([
            "build",
            "--lib",
            "--profile=site",
            "--target=wasm32-unknown-unknown",
        ])
        .arg("--message-format=json-render-diagnostics")
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .current_dir(PACKAGE)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        output.status.success(),
        "the build failed; it needs `rustup target add wasm32-unknown-unknown`"
    );
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let mut files =
        messages.filter_map(|message| Some(PathBuf::from(message.ok()?["filenames"][0].as_str()?)));
    (files.find(|file| file.ends_with("solvers.wasm"))).context("cargo made no WebAssembly file")
}

fn read_into(files: &mut Files, folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.ends_with(".d.ts") {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(())
}

/// Tells the service worker what to keep. The hash makes it a new worker whenever a file changes.
fn list_in_service_worker(files: &mut Files) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let names = files
        .keys()
        .filter(|&name| name != SERVICE_WORKER && name != "index.html");
    let site =
        json!({"version": format!("{:x}", hasher.finish()), "files": names.collect::<Vec<_>>()});
    replace(
        files,
        SERVICE_WORKER,
        r#"{ version: "", files: [""] }"#,
        &site.to_string(),
    )
}

fn replace(files: &mut Files, name: &str, old: &str, new: &str) -> Result<()> {
    let bytes = files
        .get_mut(name)
        .with_context(|| format!("{name} is missing"))?;
    let text = str::from_utf8(bytes)?;
    ensure!(text.contains(old), "{name} lacks `{old}`");
    *bytes = text.replacen(old, new, 1).into();
    Ok(())
}
