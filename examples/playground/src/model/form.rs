//! The questions that the page asks, and the answers that it sends back.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};

/// One of a field's or a list's options.
#[derive(Serialize)]
pub(crate) struct Choice {
    pub(crate) value: String,
    pub(crate) label: String,
    pub(crate) about: &'static str,
}

impl Choice {
    pub(crate) fn new(value: impl Display, label: impl Display, about: &'static str) -> Self {
        Self {
            value: value.to_string(),
            label: label.to_string(),
            about,
        }
    }

    /// A choice for each of an enum's names.
    pub(crate) fn named(names: &[&str]) -> impl Iterator<Item = Self> {
        (names.iter()).map(|name| Self::new(name, name.replace('-', " "), ""))
    }

    /// The choice that leaves a setting out.
    pub(crate) fn unset(label: &str) -> Self {
        Self::new("", label, "")
    }
}

/// A form's field. An empty `value` leaves the setting to the library.
#[derive(Serialize)]
pub(crate) struct Field {
    name: &'static str,
    label: &'static str,
    value: String,
    /// Empty for a number.
    choices: Vec<Choice>,
    range: Option<[usize; 2]>,
}

impl Field {
    /// Any number, and none to begin with.
    pub(crate) fn number(name: &'static str, label: &'static str) -> Self {
        Self {
            name,
            label,
            value: String::new(),
            choices: Vec::new(),
            range: None,
        }
    }

    pub(crate) fn whole(
        name: &'static str,
        label: &'static str,
        range: RangeInclusive<usize>,
    ) -> Self {
        Self {
            range: Some(range.into_inner().into()),
            ..Self::number(name, label)
        }
    }

    /// One of `choices`, and the first to begin with.
    pub(crate) fn one_of(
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

    pub(crate) fn preset(mut self, value: impl Display) -> Self {
        self.value = value.to_string();
        self
    }
}

/// A request's query.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Settings(HashMap<String, String>);

impl Settings {
    /// The setting called `name`, unless it is missing or empty.
    pub(crate) fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let text = self.0.get(name).filter(|text| !text.is_empty());
        text.map(|text| {
            (text.parse()).map_err(|error| anyhow!("`{name}` cannot be `{text}`: {error}"))
        })
        .transpose()
    }

    pub(crate) fn or<T: FromStr<Err: Display>>(&self, name: &str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// The setting `cells`, such as `12:3,40:0`: cells counted row by row, each with its new swatch.
    pub(crate) fn corrections(&self) -> Result<Vec<(usize, usize)>> {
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
