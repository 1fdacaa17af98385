//! The tables that `compare` prints. A row is a JSON object, and all have the same fields.

use std::fmt::Write;

use anyhow::Result;
use serde_json::Value;

fn header(rows: &[Value]) -> impl Iterator<Item = &String> {
    rows.first()
        .and_then(Value::as_object)
        .into_iter()
        .flat_map(|row| row.keys())
}

pub(super) fn csv(rows: &[Value], with_header: bool) -> Result<String> {
    // A spreadsheet runs a field that starts so as a formula, unless a quote comes first.
    let as_text = |text: String| {
        let is_formula = text.len() > 1 && text.starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{text}") } else { text }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    if with_header {
        writer.write_record(header(rows))?;
    }
    for row in rows {
        writer.write_record(header(rows).map(|name| as_text(plain(&row[name], ""))))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Text to the left of its column, and numbers to the right.
pub(super) fn aligned(rows: &[Value]) -> String {
    let mut lines = vec![String::new(); rows.len() + 1];
    for name in header(rows) {
        let mut cells = vec![name.clone()];
        cells.extend(rows.iter().map(|row| plain(&row[name], "-")));
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        let is_text = rows.iter().any(|row| row[name].is_string());
        for (line, cell) in lines.iter_mut().zip(cells) {
            let _ = if is_text {
                write!(line, "{cell:<width$}  ")
            } else {
                write!(line, "{cell:>width$}  ")
            };
        }
    }
    lines
        .iter()
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

fn plain(value: &Value, nothing: &str) -> String {
    match value {
        Value::Null => nothing.to_owned(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.3}", number.as_f64().unwrap_or(0.0))
        }
        other => other.to_string(),
    }
}
