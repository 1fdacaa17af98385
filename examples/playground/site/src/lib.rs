//! The playground's requests, for a web worker. Elsewhere than in WebAssembly, this library is empty.
#![cfg(target_family = "wasm")]

use std::sync::{Arc, LazyLock};

use playground_api::{Caller, Failure, Playground, Reply};
use search_core::CancelToken;
use wasm_bindgen::prelude::wasm_bindgen;

/// Half of the server's, since a phone's browser ends a page that takes much more.
const SEARCH_MEGABYTES: usize = 256;

static PLAYGROUND: LazyLock<Arc<Playground>> = LazyLock::new(Arc::default);

#[wasm_bindgen]
extern "C" {
    /// Is given a line of a search's progress, and says whether the search should go on.
    #[wasm_bindgen(js_namespace = globalThis)]
    fn report(line: &str) -> bool;
}

/// What an HTTP response would hold.
#[derive(Debug)]
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// As in HTTP.
    pub status: u16,
    /// As in HTTP.
    pub media_type: String,
    /// The content, or the reason for a refusal.
    pub bytes: Vec<u8>,
    /// If one puzzle of a file was refused, how many the file has.
    pub puzzles_in_file: Option<usize>,
}

/// Answers a request, whose `settings` are a JSON object of strings.
#[wasm_bindgen]
pub fn answer(method: &str, path: &str, settings: &str, body: &[u8]) -> Answer {
    match reply(method, path, settings, body) {
        Ok(reply) => Answer {
            status: 200,
            media_type: reply.media_type.into(),
            bytes: reply.bytes,
            puzzles_in_file: None,
        },
        Err(failure) => Answer {
            status: failure.status,
            media_type: "text/plain; charset=utf-8".into(),
            bytes: failure.message.into(),
            puzzles_in_file: failure.puzzles_in_file,
        },
    }
}

fn reply(method: &str, path: &str, settings: &str, body: &[u8]) -> Result<Reply, Failure> {
    let settings = serde_json::from_str(settings).map_err(|error| Failure::new(400, error))?;
    let token = CancelToken::new();
    let caller = Caller {
        token: token.clone(),
        megabytes: SEARCH_MEGABYTES,
        listen: Arc::new(move |line| {
            if !report(&line) {
                token.cancel();
            }
        }),
    };
    Ok(PLAYGROUND
        .job(method, path, settings, body)?
        .run(body, &caller)?)
}
