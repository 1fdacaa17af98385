//! Links and game IDs, among other words.

use super::Span;
use crate::Line;

/// What people put around a link: brackets, Markdown's marks, quotes, and mail's `>`.
const OPENERS: [char; 10] = ['(', '[', '<', '\'', '`', '*', '>', '“', '‘', '«'];
const CLOSERS: [char; 9] = [')', ']', '>', '\'', '`', '*', '”', '’', '»'];

/// A word that may be a link or a game ID, without the brackets or the Markdown around it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The word. A full stop after it is still there, since some links end in one.
    pub word: Span<'a>,
    /// The word after it, on its line or the next, unless a bracket closes this one. It may be the
    /// rest of a link that was wrapped.
    pub next: Option<Span<'a>>,
}

/// Whether a line has something like a link or a game ID, and so is no damaged row.
pub(super) fn may_be_in(line: Span<'_>) -> bool {
    let is_link = |word: &str| word.contains("://") || word.contains('?') && word.contains('/');
    (line.words())
        .any(|word| is_link(word.text()) || super::tatham::starts_like_id(unwrapped(word).0.text()))
}

/// The words of `line` as records. `next_line` is the one below.
pub(super) fn all<'a>(
    line: Line<'a>,
    next_line: Option<Line<'a>>,
) -> impl Iterator<Item = Record<'a>> {
    let words = |line: Line<'a>| {
        line.span()
            .words()
            .flat_map(addresses)
            .map(unwrapped)
            .filter(|(word, _)| !word.text().is_empty())
    };
    let following = words(line)
        .skip(1)
        .chain(next_line.into_iter().flat_map(words));
    let following = following.map(|(word, _)| Some(word)).chain([None]);
    words(line)
        .zip(following)
        .map(|((word, is_closed), next)| Record {
            word,
            next: next.filter(|_| !is_closed),
        })
}

/// The word, or the address of each of Markdown's `[text](address)` in it.
fn addresses(word: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    let parts = word
        .text()
        .split("](")
        .skip(usize::from(word.text().contains("](")));
    parts.map(move |part| word.part(part))
}

/// The word itself, and whether something closed it.
fn unwrapped(word: Span<'_>) -> (Span<'_>, bool) {
    let text = word.text();
    // A label may be joined to a game ID, as in `ID:3x3:…`.
    let unlabeled = text.split_once([':', '=', '(']).filter(|(label, rest)| {
        label.chars().all(char::is_alphabetic) && super::tatham::starts_like_id(rest)
    });
    let text = unlabeled
        .map_or(text, |(_, rest)| rest)
        .trim_start_matches(OPENERS);
    let inner = text.split(CLOSERS).next().unwrap_or(text);
    let inner = inner.trim_end_matches(['!', '?', '。']);
    (word.part(inner), inner.len() < text.len())
}
