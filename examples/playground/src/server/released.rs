//! The released routes, their settings and their fields. Add to this file; change nothing in it.

#[path = "../../../tests/commands/shape.rs"]
mod shape;

use axum::body::Body;
use axum::http::StatusCode;
use serde_json::{Value, json};

use self::shape::assert_shape;
use super::tests::{Client, HOST, last_line, text};

const NUMBER: &str = "<number>";
const STRING: &str = "<string>";
const KINDS: [&str; 5] = ["kami", "color-flood", "tangram", "akari", "amado"];

fn picture() -> Value {
    json!({"svg": STRING, "size": [NUMBER]})
}

fn swatch() -> Value {
    json!({"label": STRING, "symbol": STRING, "fill": STRING, "ink": STRING})
}

fn target() -> Value {
    json!({"label": STRING, "corners": [[NUMBER]]})
}

#[tokio::test]
async fn the_catalog() {
    let client = Client::new();
    let catalog = last_line(client.get("/api/puzzles").await).await;
    let kind = json!({
        "id": STRING, "name": STRING, "rules": STRING, "accepts": STRING, "score": STRING,
        "samples": [{"name": STRING}],
    });
    assert_shape(&catalog, &json!({"kinds": [kind], "upload_bytes": NUMBER}));
    let names = |fields: &Value| {
        let names = fields.as_array().unwrap().iter();
        let names: Vec<_> = names.map(|field| field["name"].as_str().unwrap()).collect();
        names.join(" ")
    };
    let forms = [
        ["", "moves colors", ""],
        ["start", "size colors spare", ""],
        ["mode area", "difficulty", ""],
        ["", "size grade", ""],
        ["", "size shape", "hints algorithm seconds"],
    ];
    for (index, (id, forms)) in KINDS.into_iter().zip(forms).enumerate() {
        let kind = &catalog["kinds"][index];
        assert_eq!(kind["id"], id);
        assert!(kind.get("controls").is_some());
        for (form, released) in ["read_fields", "generate_fields", "game_fields"]
            .iter()
            .zip(forms)
        {
            assert!(names(&kind[form]).starts_with(released), "{id} {form}");
        }
    }
    let field = json!({"label": STRING, "value": "6", "choices": [], "range": [NUMBER]});
    assert_shape(&catalog["kinds"][0]["generate_fields"][0], &field);
    assert_eq!(
        last_line(client.get("/api/searches").await).await,
        json!({"running": 0})
    );
}

#[tokio::test]
async fn generating_and_reading() {
    let client = Client::new();
    let queries = [
        ("moves=3&colors=3", "", "3 moves allowed"),
        (
            "size=5&colors=3&spare=1&start=center",
            "start=center",
            "5 × 5",
        ),
        (
            "mode=thirteen&difficulty=easy",
            "mode=thirteen&area=64",
            "64 cells",
        ),
        ("size=6&grade=easy", "number=1", "6 × 6"),
        ("mode=low&size=3&shape=square", "", "9 tiles"),
    ];
    for (kind, (recipe, settings, fact)) in KINDS.into_iter().zip(queries) {
        let route = |verb, query| format!("/api/puzzles/{kind}/{verb}?{query}&seed=2");
        let file = text(client.post(&route("generate", recipe), ()).await).await;
        let board = last_line(client.post(&route("read", settings), file.clone()).await).await;
        let fields = json!({
            "id": NUMBER, "algorithms": [{"value": STRING, "label": STRING, "about": STRING}],
            "picture": picture(), "facts": [STRING], "text": STRING, "count": 1, "seconds": 10.0,
            "overlay": null,
        });
        assert_shape(&board, &fields);
        assert!(
            board["facts"].to_string().contains(fact),
            "{}",
            board["facts"]
        );
    }
    for kind in ["kami", "color-flood"] {
        let file = client.get(&format!("/api/puzzles/{kind}/samples/0")).await;
        let route = format!("/api/puzzles/{kind}/read?cells=7:2,8:1");
        let board = last_line(client.post(&route, file.into_body()).await).await;
        let overlay = json!({
            "picture": picture(), "targets": [target()], "colors": [NUMBER], "swatches": [swatch()],
        });
        assert_shape(&board["overlay"], &overlay);
        assert!(board["overlay"]["warnings"].is_array());
        assert_eq!(board["overlay"]["colors"].as_array().unwrap()[7..9], [2, 1]);
    }
    let refusal = client
        .post("/api/puzzles/akari/read?number=3", "2x2:d\n2x2:d")
        .await;
    assert_eq!(refusal.status(), StatusCode::UNPROCESSABLE_ENTITY);
    assert_eq!(refusal.headers()["puzzles-in-file"], "2");
    for gone in [
        "/api/puzzles/chess/read",
        "/api/boards/1/solve",
        "/api/searches/1/stop",
    ] {
        assert_eq!(client.post(gone, ()).await.status(), StatusCode::NOT_FOUND);
    }
}

#[tokio::test]
async fn solving_and_its_pictures() {
    let client = Client::new();
    for kind in KINDS {
        let board = client.sample(kind, 0).await;
        let done = last_line(client.solve(&board, "seconds=600").await).await;
        let step = json!({"swatch": swatch(), "text": STRING});
        let summary = json!({
            "verdict": {"proof": "proven", "headline": STRING},
            "work": {"expanded": NUMBER, "generated": NUMBER, "milliseconds": NUMBER},
            "path": {"score": NUMBER, "length": NUMBER, "opening": NUMBER, "steps": [step]},
            "explored": NUMBER,
        });
        assert_shape(
            &done,
            &json!({"event": "done", "run": NUMBER, "summary": summary}),
        );
        assert!(done["summary"]["verdict"]["details"].is_array());

        let get = async |what| {
            client
                .get(&format!("/api/runs/{}/{what}", done["run"]))
                .await
        };
        let frame = last_line(get("steps/0").await).await;
        assert_shape(&frame, &json!({"picture": picture(), "next": step}));
        if done["summary"]["explored"] != 0 {
            let state = last_line(get("explored/0").await).await;
            assert_shape(&state, &json!({"picture": picture(), "ordinal": 0}));
        }
        assert!(text(get("sheet.svg").await).await.starts_with("<svg"));
        assert_eq!(
            get("sheet.png").await.headers()["content-type"],
            "image/png"
        );
    }
    for (kind, algorithm) in [
        ("kami", "astar:color-count"),
        ("akari", "forward-checking:most-constrained"),
    ] {
        let query = format!("algorithm={algorithm}&seconds=0.01");
        let done = last_line(client.solve(&client.sample(kind, 0).await, &query).await).await;
        assert_eq!(done["event"], "done");
    }
}

#[tokio::test]
async fn playing() {
    let client = Client::new();
    for kind in ["kami", "color-flood", "akari", "amado"] {
        let board = client.sample(kind, 0).await;
        let settings = "mode=high&hints=optimal&algorithm=optimal&seconds=0";
        let route = format!("/api/boards/{}/games?{settings}", board["id"]);
        let game = last_line(client.post(&route, ()).await).await;
        let view = json!({"picture": picture(), "standing": "playing", "moves": 0, "planned": 0});
        let fields =
            json!({"id": NUMBER, "targets": [target()], "tools": [swatch()], "view": view});
        assert_shape(&game, &fields);
        assert!(game["tools_are_moves"].is_boolean());
        for field in ["goal", "move_limit", "seconds_played", "seconds_left"] {
            assert!(game["view"].get(field).is_some());
        }

        let act = async |action: Value| {
            let route = format!("/api/games/{}", game["id"]);
            let headers = [HOST, ("content-type", "application/json")];
            last_line(
                client
                    .send("POST", &route, &headers, Body::from(action.to_string()))
                    .await,
            )
            .await
        };
        for (action, reply) in [
            ("follow", json!({"refusal": STRING})),
            (
                "hint",
                json!({"message": STRING, "refusal": null, "view": {"planned": 1}}),
            ),
            ("follow", json!({"view": {"moves": 1, "planned": 0}})),
            ("undo", json!({"view": view})),
            ("restart", json!({"view": view})),
            ("wait", json!({"view": view})),
            ("complete", json!({"view": {"moves": 0}})),
        ] {
            assert_shape(&act(json!({"action": action})).await, &reply);
        }
        for action in [
            json!({"action": "click", "target": 100_000, "tool": 0}),
            json!({"action": "press", "tool": 100}),
        ] {
            assert_shape(&act(action).await, &json!({"refusal": STRING}));
        }
    }
}
