//! The page's files, which are built into the program. Nothing is read from disk.

use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::IntoResponse;

macro_rules! page {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../page/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = page![
    "index.html",
    "icon.svg",
    "theme.css",
    "controls.css",
    "screens.css",
    "amado.js",
    "api.js",
    "bring.js",
    "chart.js",
    "compare.js",
    "crop.js",
    "desk.js",
    "dom.js",
    "editor.js",
    "files.js",
    "form.js",
    "format.js",
    "main.js",
    "match.js",
    "pictures.js",
    "pieces.js",
    "play.js",
    "refusal.js",
    "replay.js",
    "round.js",
    "set.js",
    "shelf.js",
    "solve.js",
    "sources.js",
    "stage.js",
    "stepper.js",
    "swatches.js",
    "transport.js",
    "workspace.js",
];

pub(super) async fn serve(uri: Uri) -> Result<impl IntoResponse, (StatusCode, &'static str)> {
    let name = match uri.path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    let (_, text) = (FILES.iter().find(|(own, _)| *own == name))
        .ok_or((StatusCode::NOT_FOUND, "there is no such page"))?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, media_type)], *text))
}
