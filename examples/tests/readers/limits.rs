//! What is past a limit is refused by name.

use puzzle_io::MAX_FILE_BYTES;

use crate::samples::Game::{Akari, Amado, Flood, Kami, Tangram};

#[test]
fn one_byte_too_many_is_refused_as_text_and_as_a_picture() {
    let mut bytes = vec![b'1'; MAX_FILE_BYTES + 1];
    let mut messages = vec![Flood.fault(&bytes)];
    bytes[..4].copy_from_slice(b"\x89PNG");
    messages.extend([
        kami::picture::Reader::new()
            .read_bytes(&bytes)
            .unwrap_err()
            .to_string(),
        color_flood::picture::Reader::new()
            .read_bytes(&bytes)
            .unwrap_err()
            .to_string(),
        tangram::picture::Reader::new()
            .read_bytes(&bytes)
            .unwrap_err()
            .to_string(),
    ]);
    assert_eq!(messages, ["the file is too large: the limit is 64 MiB"; 4]);
}

#[cfg(unix)]
#[test]
fn a_file_with_no_end_is_read_only_to_the_limit() {
    let source = common::cli::Source::file("/dev/zero");
    assert!(Akari.fault(source.bytes().unwrap()).contains("too large"));
}

#[test]
fn a_size_past_the_limit_is_refused() {
    let tall_level = format!("cursor 0 0\nstart\n{0}goal\n{0}", "r\n".repeat(257));
    let many_regions = format!("{{\"colors\": [{}0], \"edges\": []}}", "0,".repeat(50_000));
    for (game, text, cause) in [
        (Kami, &*many_regions, "at most 50000 regions"),
        (Flood, "99999 99999\n0 0\n1 2 1", "more than 16777216 cells"),
        (Flood, "99999 99999 6\n1 2 1", "more than 16777216 cells"),
        (Flood, "4294967296x4294967296:0", "more than 16777216 cells"),
        (Tangram, &"#".repeat(1001), "at most 1000 rows and columns"),
        (
            Tangram,
            &"#\n".repeat(1001),
            "at most 1000 rows and columns",
        ),
        (
            Tangram,
            &format!("outline{}", " 1,1".repeat(100_001)),
            "at most 100000 corners",
        ),
        (Akari, "99999x99999:a", "a board cannot have"),
        (
            Akari,
            "https://puzz.link/p?akari/99999/99999/",
            "a board cannot have",
        ),
        (Akari, "99999\n99999\n12 1 1", "a board cannot have"),
        (Amado, &tall_level, "256"),
    ] {
        let fault = game.fault(text);
        assert!(fault.contains(cause), "{text:.60?}: {fault}");
    }
}

#[test]
fn reading_stops_after_a_thousand_faults() {
    for (game, bad) in [
        (Kami, "{}\n"),
        (Flood, "1x1:\n"),
        (Tangram, "?\n\n\n"),
        (Akari, "1x1: "),
        (Amado, "cursor\n"),
    ] {
        let all = game.read(bad.repeat(5000));
        assert_eq!(all.len(), 1001, "{game:?}");
        assert!(
            all[1000]
                .as_ref()
                .unwrap_err()
                .contains("the rest was not read")
        );
    }
}

#[test]
fn json_that_never_closes_is_not_read_again_from_each_line() {
    assert!(Kami.read("{\"a\":[\n".repeat(5000)).len() <= 4);
}

#[test]
fn a_large_picture_of_noise_is_refused_before_its_parts_are_found() {
    let noise = tangram::geometry::Mask::from_fn(2000, 2000, |x, y| (x + y) % 2 == 0);
    assert_eq!(
        tangram::Silhouette::from_mask(noise),
        Err(tangram::PuzzleError::TooFine)
    );
}
