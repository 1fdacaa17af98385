//! The routes, without a browser. `../../browser` tests the page.

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::{Request, StatusCode};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use serde_json::Value;
use tower::ServiceExt;

use super::{MOST_SEARCHES, router};

pub(super) const HOST: (&str, &str) = ("host", "127.0.0.1:7878");

pub(super) struct Client(Router);

impl Client {
    pub(super) fn new() -> Self {
        Self(router(7878))
    }

    pub(super) async fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: Body,
    ) -> Response {
        let request = Request::builder().method(method).uri(path);
        let request = (headers.iter()).fold(request, |request, &(name, value)| {
            request.header(name, value)
        });
        self.0
            .clone()
            .oneshot(request.body(body).unwrap())
            .await
            .unwrap()
    }

    pub(super) async fn get(&self, path: &str) -> Response {
        self.send("GET", path, &[HOST], Body::empty()).await
    }

    pub(super) async fn post(&self, path: &str, body: impl Into<Body>) -> Response {
        self.send("POST", path, &[HOST], body.into()).await
    }

    pub(super) async fn sample(&self, kind: &str, place: usize) -> Value {
        let file = self
            .get(&format!("/api/puzzles/{kind}/samples/{place}"))
            .await;
        last_line(
            self.post(&format!("/api/puzzles/{kind}/read"), file.into_body())
                .await,
        )
        .await
    }

    pub(super) async fn solve(&self, board: &Value, query: &str) -> Response {
        self.post(&format!("/api/boards/{}/solve?{query}", board["id"]), ())
            .await
    }
}

pub(super) async fn text(response: Response) -> String {
    let bytes = to_bytes(response.into_body(), usize::MAX).await.unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(super) async fn last_line(response: Response) -> Value {
    let text = text(response).await;
    serde_json::from_str(text.lines().last().unwrap()).unwrap_or_else(|_| panic!("{text}"))
}

#[tokio::test]
async fn only_the_playgrounds_own_page_is_answered() {
    let client = Client::new();
    let status = async |path, headers: &[_]| {
        client
            .send("GET", path, headers, Body::empty())
            .await
            .status()
    };
    for own in [
        &[HOST][..],
        &[
            ("host", "LocalHost:7878"),
            ("origin", "http://localhost:7878"),
        ],
        &[
            HOST,
            ("origin", "http://127.0.0.1:7878"),
            ("sec-fetch-site", "same-origin"),
        ],
    ] {
        assert_eq!(status("/api/puzzles", own).await, StatusCode::OK, "{own:?}");
    }
    let from_a_link = [HOST, ("sec-fetch-site", "cross-site")];
    assert_eq!(status("/", &from_a_link).await, StatusCode::OK);
    for foreign in [
        &[][..],
        &[("host", "other.test:7878")],
        &[("host", "127.0.0.1.other.test:7878")],
        &[("host", "127.0.0.1")],
        &[HOST, ("origin", "http://other.test:7878")],
        &[HOST, ("origin", "http://127.0.0.1:7879")],
        &[HOST, ("origin", "null")],
        &from_a_link,
    ] {
        assert_eq!(
            status("/api/puzzles", foreign).await,
            StatusCode::FORBIDDEN,
            "{foreign:?}"
        );
    }
}

#[tokio::test]
async fn the_page_is_served_and_no_other_file() {
    let client = Client::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let status = client.get(&format!("/{name}")).await.status();
        assert_eq!(status.is_success(), name != "types.d.ts", "{name}");
    }
    for path in [
        "/Cargo.toml",
        "/../Cargo.toml",
        "/page/main.js",
        "/%2e%2e/Cargo.toml",
    ] {
        assert_eq!(client.get(path).await.status(), StatusCode::NOT_FOUND);
    }
}

#[tokio::test]
async fn an_endless_upload_gets_the_librarys_message() {
    let client = Client::new();
    let refusal = puzzle_io::to_text(&vec![b'0'; playground_api::UPLOAD_BYTES]).unwrap_err();
    let endless = stream::repeat_with(|| Ok::<_, std::io::Error>(vec![b'0'; 1 << 20]));
    let reply = client
        .post("/api/puzzles/akari/read", Body::from_stream(endless))
        .await;
    assert_eq!(text(reply).await, refusal.to_string());
    assert_eq!(client.sample("akari", 0).await["count"], 1);
}

#[tokio::test]
async fn every_sample_is_read_and_every_algorithm_runs() {
    let client = Client::new();
    let catalog = last_line(client.get("/api/puzzles").await).await;
    for kind in catalog["kinds"].as_array().unwrap() {
        let id = kind["id"].as_str().unwrap();
        let mut tried = Vec::new();
        for place in 0..kind["samples"].as_array().unwrap().len() {
            let board = client.sample(id, place).await;
            for algorithm in board["algorithms"].as_array().unwrap() {
                let name = algorithm["value"].as_str().unwrap().to_owned();
                if !tried.contains(&name) {
                    let query = format!("algorithm={name}&seconds=0.02");
                    let ending = last_line(client.solve(&board, &query).await).await;
                    assert_eq!(ending["event"], "done", "{id} {name}: {ending}");
                    tried.push(name);
                }
            }
        }
        assert!(tried.len() >= 4 || tried == ["learning"], "{id}");
    }
}

#[tokio::test]
async fn searches_are_limited_and_hanging_up_ends_one() {
    let client = Client::new();
    let board = client.sample("amado", 2).await;
    let mut running = Vec::new();
    for _ in 0..MOST_SEARCHES {
        running.push(client.solve(&board, "algorithm=idastar&seconds=3600").await);
    }
    let one_more = client.solve(&board, "algorithm=construction").await;
    assert_eq!(one_more.status(), StatusCode::TOO_MANY_REQUESTS);
    drop(running);
    while last_line(client.get("/api/searches").await).await["running"] != 0 {
        tokio::task::yield_now().await;
    }
    let ending = last_line(client.solve(&board, "algorithm=construction").await).await;
    assert_eq!(ending["summary"]["verdict"]["proof"], "found");
}

#[tokio::test]
async fn a_stopped_search_gives_its_best() {
    let client = Client::new();
    let board = client.sample("amado", 2).await;
    let mut lines = client
        .solve(&board, "seconds=3600")
        .await
        .into_body()
        .into_data_stream();
    let mut next =
        async || serde_json::from_slice::<Value>(&lines.next().await.unwrap().unwrap()).unwrap();
    let search = next().await["search"].clone();
    while next().await["event"] != "improved" {}
    client
        .post(&format!("/api/searches/{search}/stop"), ())
        .await;
    let summary = loop {
        if let Some(summary) = next().await.get("summary") {
            break summary.clone();
        }
    };
    assert_eq!(summary["verdict"]["proof"], "found");
    assert!(
        summary["verdict"]["details"]
            .to_string()
            .contains("canceled")
    );
}

#[tokio::test]
async fn bad_settings_are_named() {
    let client = Client::new();
    let board = client.sample("amado", 0).await;
    for seconds in ["0", "-1", "NaN", "inf", "1e300"] {
        let reply = client.solve(&board, &format!("seconds={seconds}")).await;
        assert!(
            text(reply).await.starts_with("the time limit must be"),
            "{seconds}"
        );
    }
    for (query, cause) in [
        (
            "amado/generate?size=many",
            "no puzzle was made: `size` cannot be `many`",
        ),
        (
            "akari/generate?size=999",
            "no puzzle was made: the playground draws boards of up to",
        ),
        (
            "akari/read?number=2",
            "puzzle 2 of 1: there is no such puzzle",
        ),
    ] {
        let reply = client.post(&format!("/api/puzzles/{query}"), "2x2:d").await;
        assert!(text(reply).await.starts_with(cause), "{query}");
    }
}

#[tokio::test]
async fn no_setting_makes_the_server_read_a_file() {
    let query = concat!(
        "pieces=",
        env!("CARGO_MANIFEST_DIR"),
        "/Cargo.toml&placed=missing.json"
    );
    let route = format!("/api/puzzles/tangram/read?{}", query.replace(' ', "%20"));
    let board = last_line(Client::new().post(&route, "#####").await).await;
    assert_eq!(board["facts"][1], "13 pieces");
}

#[tokio::test]
async fn stalled_uploads_block_no_other() {
    let client = Client::new();
    let stalled = || {
        let body = Body::from_stream(stream::pending::<Result<Vec<u8>, std::io::Error>>());
        client.post("/api/puzzles/akari/read", body)
    };
    tokio::select! {
        biased;
        _ = futures_util::future::join3(stalled(), stalled(), stalled()) => panic!("they came first"),
        board = client.sample("akari", 0) => assert_eq!(board["count"], 1),
    }
}
