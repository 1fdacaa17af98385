//! Numbers or letters that count a grid's rows and columns.

use super::row::is_one_cell;
use super::{Grammar, Span, Warning};

/// Fewer than this count up by chance too often.
const LEAST_SPACED: usize = 3;
const LEAST_UNSPACED: usize = 4;

/// The number of `labels`, if they count up from 0, 1 or A.
fn counted<'a>(labels: impl Iterator<Item = &'a str>) -> Option<usize> {
    let value = |label: &str| match *label.trim_end_matches([':', '.', ')']).as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some((true, usize::from(letter.to_ascii_lowercase() - b'a') + 1))
        }
        ref digits => Some((false, str::from_utf8(digits).ok()?.parse().ok()?)),
    };
    let mut values = labels.map(value);
    let (is_letter, first) = values.next()?.filter(|&(_, first)| first <= 1)?;
    values.try_fold(1, |count, value| {
        // A ruler may show only each number's last digit.
        let due = [first + count, (first + count) % 10].map(|number| (is_letter, number));
        due.contains(&value?).then_some(count + 1)
    })
}

/// Whether a line could be the heads of a grid's columns.
pub(super) fn counts_columns(line: Span<'_>) -> bool {
    counted(line.words().map(Span::text)) >= Some(LEAST_SPACED)
        || counted(line.chars().map(|(_, one)| one.text())) >= Some(LEAST_UNSPACED)
}

fn first_word(row: Span<'_>) -> Span<'_> {
    row.words().next().unwrap_or(row)
}

fn counts_rows(rows: &[Span<'_>]) -> bool {
    counted(rows.iter().map(|&row| first_word(row).text())) >= Some(LEAST_SPACED)
        && rows.iter().all(|row| row.words().nth(1).is_some())
}

/// A warning if there may be numbers below the rows, at their right, or counting down.
fn counted_otherwise(rows: &[Span<'_>]) -> Option<Warning> {
    let last = *rows.last().filter(|_| rows.len() > 1)?;
    let is_count = |word: fn(Span<'_>) -> Option<Span<'_>>| {
        let labels = rows.iter().map(|&row| word(row).map_or("", Span::text));
        counted(labels.clone()).or(counted(labels.rev())) >= Some(LEAST_SPACED)
    };
    let is_numbered = counts_columns(last)
        || last.words().nth(1).is_some()
            && (is_count(|row| row.words().next()) || is_count(|row| row.words().last()));
    let doubt = "an edge of this grid counts up or down, so it may number the rows or columns; it was taken as cells";
    is_numbered.then(|| last.line().warning(doubt))
}

/// Takes off the heads of the columns and the rows' labels, if they cannot be cells. If they can,
/// they stay, and the warning says so. `size` is the grid's, if that is known.
pub(super) fn strip(
    rows: &mut Vec<Span<'_>>,
    size: Option<(usize, usize)>,
    grammar: &Grammar,
) -> Option<Warning> {
    let has_heads = rows.len() > 1 && counts_columns(rows[0]);
    let body = &rows[usize::from(has_heads)..];
    let has_labels = counts_rows(body);
    if !has_heads && !has_labels {
        return counted_otherwise(rows).filter(|_| size.is_none());
    }
    let inner = |row: &Span<'_>| {
        row.text().len()
            - if has_labels {
                first_word(*row).text().len()
            } else {
                0
            }
    };
    let width = body[0].symbols().count()
        - if has_labels {
            first_word(body[0]).symbols().count()
        } else {
            0
        };
    let are_no_cells = |labels: &mut dyn Iterator<Item = Span<'_>>| {
        let labels: Vec<_> = labels.collect();
        let is_digit = labels[0].symbols().all(|c| c.is_ascii_digit());
        let mut cells = body
            .iter()
            .flat_map(|row| row.text()[row.text().len() - inner(row)..].chars());
        // Numbers beside letters, or letters beside numbers.
        let is_other_kind = labels.len() > 1
            && grammar.is_open()
            && !cells.any(|c| c.is_alphanumeric() && c.is_ascii_digit() == is_digit);
        let is_no_cell = |label: &Span<'_>| match labels.len() {
            1 => !label.symbols().all(|c| grammar.is_cell(c)),
            _ => !label.is_one_char() || !is_one_cell(*label, grammar),
        };
        is_other_kind || labels.iter().any(is_no_cell)
    };
    let (drops_heads, drops_labels) = if let Some((height, columns)) = size {
        (
            has_heads && body.len().is_multiple_of(height),
            has_labels && width == columns,
        )
    } else {
        // Heads that leave the corner empty show that the first column is not the board's.
        let has_corner = has_heads && has_labels && rows[0].symbols().count() == width;
        let is_sure = has_corner
            || has_heads && are_no_cells(&mut rows[0].words())
            || has_labels && are_no_cells(&mut body.iter().map(|&row| first_word(row)));
        (has_heads && is_sure, has_labels && is_sure)
    };
    if drops_heads {
        rows.remove(0);
    }
    if drops_labels {
        for row in rows.iter_mut() {
            *row = first_word(*row).after();
        }
    }
    let doubt = match (has_heads, size) {
        _ if drops_heads || drops_labels => return None,
        (_, Some(_)) => return None,
        (true, _) => "this row counts up, so it may number the columns; it was taken as cells",
        (false, _) => {
            "the first column counts up, so it may number the rows; it was taken as cells"
        }
    };
    Some(rows[0].line().warning(doubt))
}
