//! The examples, run as a script would run them.

mod program;
mod released;
mod shape;
