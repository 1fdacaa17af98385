//! The crate against brute force, its own rules, and the outside corpus.

mod advice;
mod corpus;
mod formats;
mod generating;
mod solving;
mod support;
