//! From a KAMI 2 screenshot to a proven shortest solution.
