//! The questions that the page asks, and the answers that it sends back.

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Display;
use std::num::{ParseFloatError, ParseIntError};
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ContextKind;
use serde::{Deserialize, Serialize};

/// One of a field's or a list's options.
#[derive(Debug, Serialize)]
pub struct Choice {
    /// The setting's text.
    pub value: String,
    pub(crate) label: String,
    about: &'static str,
}

impl Choice {
    /// The setting `value`, shown as `label` and explained by `about`.
    pub fn new(value: impl Display, label: impl Display, about: &'static str) -> Self {
        Self {
            value: value.to_string(),
            label: label.to_string(),
            about,
        }
    }

    /// A choice for each algorithm's name, label and explanation. The first is the default.
    pub fn algorithms(algorithms: &[(&str, &str, &'static str)]) -> Vec<Self> {
        let choice = |&(name, label, about)| Self::new(name, label, about);
        let mut choices: Vec<_> = algorithms.iter().map(choice).collect();
        choices[0].label += " (default)";
        choices
    }

    /// A choice for each of an enum's names.
    pub fn named(names: &[&str]) -> impl Iterator<Item = Self> {
        (names.iter()).map(|name| Self::new(name, name.replace('-', " "), ""))
    }
}

/// A form's field. An empty `value` leaves the setting to the library.
#[derive(Debug, Serialize)]
pub struct Field {
    /// The setting that it fills in.
    pub name: &'static str,
    label: &'static str,
    value: String,
    /// Empty for a number.
    pub choices: Vec<Choice>,
    range: Option<[usize; 2]>,
}

impl Field {
    /// Any number, and none to begin with.
    pub fn number(name: &'static str, label: &'static str) -> Self {
        Self {
            name,
            label,
            value: String::new(),
            choices: Vec::new(),
            range: None,
        }
    }

    /// A whole number in `range`.
    pub fn whole(name: &'static str, label: &'static str, range: RangeInclusive<usize>) -> Self {
        Self {
            range: Some(range.into_inner().into()),
            ..Self::number(name, label)
        }
    }

    /// One of `choices`, and the first to begin with.
    pub fn one_of(
        name: &'static str,
        label: &'static str,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        let choices: Vec<_> = choices.into_iter().collect();
        Self {
            value: choices[0].value.clone(),
            choices,
            ..Self::number(name, label)
        }
    }

    /// One of `choices`, or to begin with none, which is shown as `unset`.
    pub fn optional(
        name: &'static str,
        label: &'static str,
        unset: &str,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        Self::one_of(
            name,
            label,
            [Choice::new("", unset, "")].into_iter().chain(choices),
        )
    }

    /// Sets the value to begin with.
    #[must_use]
    pub fn preset(mut self, value: impl Display) -> Self {
        self.value = value.to_string();
        self
    }
}

/// A request's query.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Settings(pub HashMap<String, String>);

impl Settings {
    /// The setting called `name`, unless it is missing or empty.
    pub fn get<T: FromStr<Err: Error + 'static>>(&self, name: &str) -> Result<Option<T>> {
        let text = self.0.get(name).filter(|text| !text.is_empty());
        text.map(|text| {
            (text.parse())
                .map_err(|error| anyhow!("`{name}` cannot be `{text}`: {}", plainly(&error)))
        })
        .transpose()
    }

    /// The setting called `name`, or else `default`.
    pub fn or<T: FromStr<Err: Error + 'static>>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// Reads the settings that name flags of `T`, as the command line would. Flags that take a FILE
    /// are passed over, since a page must not make the server read one.
    pub fn flags<T: clap::Args>(&self) -> Result<T> {
        let command = T::augment_args(clap::Command::new("").no_binary_name(true));
        let mut arguments = Vec::new();
        for flag in command.get_arguments() {
            let names = flag.get_long_and_visible_aliases().into_iter().flatten();
            for name in names.filter(|_| flag.get_value_names() != Some(&["FILE".into()])) {
                let Some(text) = self.get::<String>(name)? else {
                    continue;
                };
                arguments.push(format!("--{name}={text}"));
                if let Err(error) = command.clone().try_get_matches_from(&arguments) {
                    let choices = error.get(ContextKind::ValidValue);
                    let choices = choices.map(|names| format!(": choose one of {names}"));
                    let cause = error
                        .source()
                        .map(|cause| format!(": {}", plainly(cause)))
                        .or(choices);
                    bail!("`{name}` cannot be `{text}`{}", cause.unwrap_or_default());
                }
            }
        }
        Ok(T::from_arg_matches(
            &command.try_get_matches_from(arguments)?,
        )?)
    }

    /// The setting `cells`, such as `12:3,40:0`: cells counted row by row, each with its new swatch.
    pub fn corrections(&self) -> Result<Vec<(usize, usize)>> {
        let list: String = self.or("cells", String::new())?;
        let pair = |text: &str| {
            let (cell, swatch) = text.split_once(':')?;
            Some((cell.parse().ok()?, swatch.parse().ok()?))
        };
        (list.split_terminator(','))
            .map(|text| pair(text).with_context(|| format!("`{text}` is not CELL:COLOR")))
            .collect()
    }
}

/// Why a setting was refused, without the standard library's jargon.
fn plainly(cause: &(dyn Error + 'static)) -> String {
    if cause.is::<ParseIntError>() {
        "it must be a whole number, neither negative nor huge".to_owned()
    } else if cause.is::<ParseFloatError>() {
        "it must be a number".to_owned()
    } else {
        cause.to_string()
    }
}
