//! The five crates' readers, put to the same tests. `docs/limits.md` says how to fuzz for longer.

mod doubtful;
mod fuzz_pictures;
mod fuzz_text;
mod limits;
mod samples;
mod saved;
mod stored;
