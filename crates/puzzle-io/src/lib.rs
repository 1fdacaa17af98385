//! Text as people save it, and SVG drawings, for puzzle crates.
