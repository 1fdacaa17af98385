//! Loading a cost that may be infinite.

use serde::de::IntoDeserializer;
use serde::de::value::Error;
use serde::{Deserialize, Deserializer};

/// JSON has no infinity, and stores `null` for it. This reads that back, for a float type.
pub(crate) fn cost<'de, C: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<C, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number, or null for infinity")]
    enum Stored<C> {
        Number(C),
        Null(()),
    }

    let infinity: Result<C, Error> = C::deserialize(f64::INFINITY.into_deserializer());
    match infinity {
        Ok(infinity) if from.is_human_readable() => Ok(match Stored::deserialize(from)? {
            Stored::Number(cost) => cost,
            Stored::Null(()) => infinity,
        }),
        _ => C::deserialize(from),
    }
}
