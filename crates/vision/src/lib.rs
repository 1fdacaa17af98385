//! From a picture of colored areas to its colors, regions and graph.
