//! Choosing algorithms and their settings by name.

/// The error of parsing a name that is not on the list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {kind} named `{name}`; choose one of {}", known.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    known: &'static [&'static str],
}

impl UnknownName {
    /// The index of `name` in `known`, whatever its letter case. `kind` says what the names are of.
    ///
    /// ```
    /// assert_eq!(search_core::UnknownName::find("order", "Rows", &["columns", "rows"]), Ok(1));
    /// ```
    ///
    /// # Errors
    /// If `name` is not on the list.
    pub fn find(
        kind: &'static str,
        name: &str,
        known: &'static [&'static str],
    ) -> Result<usize, Self> {
        let found = known.iter().position(|k| k.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Self {
            kind,
            name: name.to_owned(),
            known,
        })
    }
}

/// Gives a plain enum `ALL`, `NAMES`, `name`, `Display` and `FromStr`, so that it can be chosen at
/// run time.
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Order { Rows, Columns }
/// search_core::names!(Order, "order", { Rows => "rows", Columns => "columns" });
///
/// assert_eq!("rows".parse(), Ok(Order::Rows));
/// let error = "spiral".parse::<Order>().unwrap_err();
/// assert_eq!(error.to_string(), "there is no order named `spiral`; choose one of rows, columns");
/// ```
#[macro_export]
macro_rules! names {
    ($enum:ident, $kind:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $enum {
            /// Every choice.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            /// The name of every choice, in the order of [`ALL`](Self::ALL).
            pub const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name that `parse` takes and `Display` prints.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl ::std::fmt::Display for $enum {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> ::std::result::Result<Self, Self::Err> {
                $crate::UnknownName::find($kind, name, Self::NAMES).map(|index| Self::ALL[index])
            }
        }
    };
}
