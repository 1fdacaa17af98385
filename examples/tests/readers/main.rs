//! The five crates' readers, put to the same tests. `docs/limits.md` says how to fuzz for longer.

mod doubtful;
mod fuzz_pictures;
mod fuzz_text;
mod kinds;
mod limits;
mod mixed;
mod samples;
mod saved;
mod stored;
