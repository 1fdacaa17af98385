//! Comparing JSON with a pattern. The playground's tests use this file too.

use serde_json::Value;

/// Asserts that `actual` has at least what `pattern` has.
///
/// In a pattern, `"<string>"` and `"<number>"` stand for any value of that type, and a list of one
/// item for a list of one or more such items. Anything else stands for itself.
#[track_caller]
pub(crate) fn assert_shape(actual: &Value, pattern: &Value) {
    if let Err(fault) = compare(actual, pattern) {
        panic!("{fault}, in {:.2000}", actual.to_string());
    }
}

fn compare(actual: &Value, pattern: &Value) -> Result<(), String> {
    match (actual, pattern) {
        (Value::Object(actual), Value::Object(fields)) => {
            fields.iter().try_for_each(|(name, pattern)| {
                let field = actual.get(name).ok_or(format!("`{name}` is missing"))?;
                compare(field, pattern).map_err(|fault| format!("{name}: {fault}"))
            })
        }
        (Value::Array(items), Value::Array(one)) if one.len() == 1 && !items.is_empty() => {
            items.iter().try_for_each(|item| compare(item, &one[0]))
        }
        (Value::String(_), _) if pattern == "<string>" => Ok(()),
        (Value::Number(_), _) if pattern == "<number>" => Ok(()),
        _ if actual == pattern => Ok(()),
        _ => Err(format!("{:.80} is not {pattern}", actual.to_string())),
    }
}
