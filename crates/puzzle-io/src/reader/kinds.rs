//! What each line of a text is: the rules for rows, comments, titles and double spacing.

use std::collections::BTreeSet;

use super::grammar::Frame;
use super::row::{Shape, Spelling, is_one_cell};
use super::{Grammar, OneLine, Setting, Span, json, numbering, record};
use crate::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// A comment, or a line of a table's frame. It does not end a grid.
    Comment,
    /// A line of dashes or the like.
    Ruled,
    Title,
    Setting,
    /// JSON, or a line that has a link or a game ID.
    Record,
    /// A row, or what must not be skipped because it may be a damaged one.
    Row,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    pub(super) line: Line<'a>,
    pub(super) kind: Kind,
    pub(super) shape: Shape,
    /// `None` unless the line has nothing but cells.
    pub(super) spelling: Option<Spelling>,
}

impl Entry<'_> {
    pub(super) fn is_row(&self) -> bool {
        self.kind == Kind::Row
    }

    /// Whether this is a row of letters or names, and `line` is near enough to be another.
    pub(super) fn could_be_beside(&self, line: Line<'_>) -> bool {
        let (row, shape) = (self.line.text(), Shape::of(line.span()));
        let is_like = |word: &str| {
            let length = word.chars().count();
            length.abs_diff(self.shape.symbols as usize) <= 2
                && 2 * word.matches(|c| row.contains(c)).count() >= length.max(4)
        };
        self.is_row()
            && row.contains(char::is_alphabetic)
            && match self.spelling {
                Some(Spelling::Words) => shape.words == self.shape.words,
                _ => shape == self.shape || line.words().take(2).any(is_like),
            }
    }
}

/// The lines of `text` with their kinds, less the blank ones of double spacing.
pub(super) fn classify<'a>(
    text: &'a str,
    grammar: &Grammar,
    is_setting: &dyn Fn(Setting<'a>) -> bool,
) -> Vec<Entry<'a>> {
    let by_itself = |line| entry(line, grammar, is_setting);
    let mut entries: Vec<Entry<'a>> = crate::lines(text).map(by_itself).collect();
    let declared = declared_rows(&entries);
    let words = Words::new(&entries, &declared, grammar);
    for (entry, _) in entries.iter_mut().zip(declared).filter(|(_, is)| !is) {
        entry.kind = words.kind(entry);
    }
    let gap = usize::from(is_double_spaced(&entries, grammar));
    find_ruled_rows(&mut entries);
    let damaged = (0..entries.len()).filter(|&index| words.may_be_row(&entries, index, gap));
    for index in damaged.collect::<Vec<_>>() {
        entries[index].kind = Kind::Row;
    }
    if gap > 0 {
        let spacing = entries
            .windows(3)
            .filter(|three| is_spacing(three, grammar));
        let spacing: Vec<usize> = spacing.map(|three| three[1].line.number()).collect();
        entries.retain(|entry| spacing.binary_search(&entry.line.number()).is_err());
    }
    entries
}

/// What a line is, as far as the line alone tells.
fn entry<'a>(
    line: Line<'a>,
    grammar: &Grammar,
    is_setting: &dyn Fn(Setting<'a>) -> bool,
) -> Entry<'a> {
    let span = line.span();
    let spelling = Spelling::of(span, grammar);
    let is_framed = line.raw().contains('|') || span.text().contains('+');
    let kind = match () {
        () if line.is_blank() => Kind::Blank,
        () if Setting::of(line, grammar).is_some_and(is_setting) => Kind::Setting,
        () if spelling.is_some() || numbering::counts_columns(span) => Kind::Row,
        () if line.is_comment() => Kind::Comment,
        () if is_ruled(span) && is_framed => Kind::Comment,
        () if is_ruled(span) => Kind::Ruled,
        () if json::starts(line) || record::may_be_in(span) => Kind::Record,
        () => Kind::Title,
    };
    let shape = Shape::of(span);
    Entry {
        line,
        kind,
        shape,
        spelling,
    }
}

/// For each line, whether it is among rows of one shape that start right below a setting. Puzzles are
/// written that way, so these are rows even if one looks like a word.
fn declared_rows(entries: &[Entry<'_>]) -> Vec<bool> {
    let mut declared = Vec::with_capacity(entries.len());
    for run in entries.chunk_by(|a, b| a.is_row() && b.is_row() && a.shape == b.shape) {
        let (above, rest) = entries.split_at(declared.len());
        let mut below = rest[1..].iter().filter(|entry| entry.kind != Kind::Blank);
        let is_declared = run[0].is_row()
            && above.last().is_some_and(|line| line.kind == Kind::Setting)
            && (run.len() > 1 || !below.next().is_some_and(Entry::is_row));
        declared.extend(run.iter().map(|_| is_declared));
    }
    declared
}

fn is_ruled(span: Span<'_>) -> bool {
    let is_sign = |c| "-=_*~+:—".contains(c) || ('─'..='╿').contains(&c);
    span.text().len() >= 3 && span.symbols().all(is_sign)
}

/// Where `-` or `*` is a cell, an unbroken line of it is still ruled if it fits no grid that it touches.
fn find_ruled_rows(entries: &mut [Entry<'_>]) {
    for index in 0..entries.len() {
        let (entry, text) = (entries[index], entries[index].line.text());
        let is_all = |sign: &char| text.len() >= 3 && text.trim_matches(*sign).is_empty();
        let Some(sign) = ['-', '*']
            .into_iter()
            .find(is_all)
            .filter(|_| entry.is_row())
        else {
            continue;
        };
        let above = entries.get(index.wrapping_sub(1));
        let is_underline = above.is_some_and(|above| above.kind == Kind::Title);
        let fits = |row: &Entry<'_>| {
            row.shape == entry.shape || !is_underline && row.line.text().contains(sign)
        };
        let mut beside = above.into_iter().chain(entries.get(index + 1));
        // A lone line of stars is a board of one row, in a puzzle that has nothing but stars and gaps.
        let is_board = sign == '*' && !is_underline && !beside.clone().any(Entry::is_row);
        if !is_board && !beside.any(|row| row.is_row() && fits(row)) {
            entries[index].kind = Kind::Ruled;
        }
    }
}

/// Whether no two rows of one grid touch, and three or more have one blank line between them.
fn is_double_spaced(entries: &[Entry<'_>], grammar: &Grammar) -> bool {
    let touch = |pair: &[Entry<'_>]| are_alike(&pair[0], &pair[1], grammar);
    let mut spacing = entries
        .windows(3)
        .filter(|three| is_spacing(three, grammar));
    !entries.windows(2).any(touch) && spacing.nth(1).is_some()
}

fn is_spacing(three: &[Entry<'_>], grammar: &Grammar) -> bool {
    // Bars with nothing between them are a table's row.
    three[1].kind == Kind::Blank
        && !three[1].line.raw().contains('|')
        && are_alike(&three[0], &three[2], grammar)
}

/// Whether two lines could be rows of one grid.
fn are_alike(one: &Entry<'_>, other: &Entry<'_>, grammar: &Grammar) -> bool {
    // Rows whose gaps are cells have no shape in common, and nor do those of words.
    let has_gaps = |entry: &Entry<'_>| !entry.line.raw().contains(|c| grammar.is_empty(c));
    let may_differ = || grammar.is_cell(' ') && has_gaps(one) && has_gaps(other);
    let are_words = one.shape.words > 1 && one.shape.words == other.shape.words;
    one.is_row() && other.is_row() && (one.shape == other.shape || are_words || may_differ())
}

/// Tells words from runs of cells.
struct Words<'g> {
    grammar: &'g Grammar,
    /// Where any letter is a cell: those that the text's sure rows have, in lower case.
    in_use: Option<BTreeSet<char>>,
}

impl<'g> Words<'g> {
    fn new(entries: &[Entry<'_>], declared: &[bool], grammar: &'g Grammar) -> Self {
        let in_use = grammar.is_open().then(|| {
            let sure = (0..entries.len())
                .filter(|&index| declared[index] || is_sure_row(entries, index, grammar));
            let mut letters = BTreeSet::new();
            for index in sure {
                let symbols = entries[index].line.span().symbols();
                letters.extend(
                    symbols
                        .filter(|c| c.is_alphabetic())
                        .map(|c| c.to_ascii_lowercase()),
                );
            }
            letters
        });
        Self { grammar, in_use }
    }

    /// Whether `c` is a letter that is no cell, or none in this text.
    fn is_foreign(&self, c: char) -> bool {
        let is_unused = |letters: &BTreeSet<char>| !letters.contains(&c.to_ascii_lowercase());
        is_letter(c) && (!self.grammar.is_cell(c) || self.in_use.as_ref().is_some_and(is_unused))
    }

    /// Whether there are two letters in a row that are not just cells.
    fn has_word(&self, text: &str) -> bool {
        let is_word = |run: &str| {
            run.contains(|c| self.is_foreign(c)) || self.in_use.is_some() && is_capitalized(run)
        };
        letter_runs(text).any(is_word)
    }

    /// Whether there is a word that no slip in a row would make, such as `Monday`.
    fn has_name(&self, text: &str) -> bool {
        let is_other_script = |run: &str| run.chars().all(|c| c.is_alphabetic() && !c.is_ascii());
        letter_runs(text).any(|run| {
            (is_capitalized(run) || is_other_script(run))
                && run.matches(|c| self.is_foreign(c)).nth(1).is_some()
        })
    }

    /// The number of cells that are neither letters nor digits.
    fn signs(&self, span: Span<'_>) -> u32 {
        let is_sign = |&c: &char| self.grammar.is_cell(c) && !c.is_alphanumeric();
        span.symbols().filter(is_sign).count() as u32
    }

    /// Whether a word is like `Q1` or `7.`: it starts with a letter or a digit that is no cell.
    fn is_label(&self, word: Span<'_>) -> bool {
        let is_foreign = |c: char| c.is_alphanumeric() && !self.grammar.is_cell(c);
        word.text().starts_with(is_foreign)
            && self.signs(word.part(word.text().trim_end_matches('.'))) == 0
    }

    /// Whether `text` is one word, with three different letters that the alphabet lacks.
    fn is_plain_word(&self, text: &str) -> bool {
        let foreign: BTreeSet<char> = text.chars().filter(|&c| !self.grammar.is_cell(c)).collect();
        text.len() > 3 && text.chars().all(char::is_alphabetic) && foreign.len() >= 3
    }

    /// Whether two lines are like `Row 1: __2_` and `Row 2: W___`.
    fn are_labeled_rows(&self, lines: [Line<'_>; 2]) -> bool {
        let is_cells = |word: &&str| {
            word.len() >= 3 && word.chars().all(|c| self.grammar.is_cell(c)) && !self.has_word(word)
        };
        let [one, other] = lines.map(|line| {
            (
                line.words().next(),
                line.words().last().filter(is_cells).map(str::len),
            )
        });
        one == other && one.1.is_some()
    }

    /// A title has a word, or no cell. Where any letter is a cell, a lone word is a title too.
    fn kind(&self, entry: &Entry<'_>) -> Kind {
        let span = entry.line.span();
        match entry.kind {
            Kind::Row
                if self.in_use.is_some() && is_lone_word(entry) && self.has_word(span.text()) =>
            {
                Kind::Title
            }
            // Where `#` is a cell, a line such as `##?##` is a damaged row.
            Kind::Comment
                if entry.line.is_comment()
                    && entry.shape.words == 1
                    && 2 * self.signs(span) > entry.shape.symbols =>
            {
                Kind::Row
            }
            Kind::Title if self.has_word(span.text()) && !is_data(span) => Kind::Title,
            Kind::Title if entry.shape.words == 1 && self.is_label(span) => Kind::Title,
            Kind::Title if span.symbols().any(|c| self.grammar.is_cell(c)) || is_data(span) => {
                Kind::Row
            }
            Kind::Title if !span.symbols().any(|c| c.is_alphanumeric() || !c.is_ascii()) => {
                Kind::Row
            }
            kind => kind,
        }
    }

    /// Whether a title or a comment may be a damaged row of a grid beside it. `gap` is the number
    /// of blank lines between two rows.
    fn may_be_row(&self, entries: &[Entry<'_>], index: usize, gap: usize) -> bool {
        let entry = &entries[index];
        let reach = match entry.kind {
            Kind::Title => gap,
            Kind::Comment if entry.line.is_comment() => 1,
            _ => return false,
        };
        let nearest = |lines: &mut dyn Iterator<Item = &Entry<'_>>| {
            let other = lines
                .take(reach + 1)
                .find(|other| other.kind != Kind::Blank);
            other.is_some_and(|other| self.resembles(entry, other))
        };
        nearest(&mut entries[..index].iter().rev()) || nearest(&mut entries[index + 1..].iter())
    }

    fn resembles(&self, entry: &Entry<'_>, other: &Entry<'_>) -> bool {
        let (span, own, row) = (entry.line.span(), entry.shape, other.shape);
        let (text, is_comment) = (span.text(), entry.kind == Kind::Comment);
        let has_shape = own == row && !self.has_name(text) && !(is_comment && self.has_word(text));
        if !other.is_row() {
            // Two such lines are a grid in some other alphabet.
            let is_even = own.words == 1 || own.words == own.symbols;
            let are_titles = !is_comment && other.kind == Kind::Title;
            return are_titles
                && (has_shape && is_even || self.are_labeled_rows([entry.line, other.line]));
        }
        if self.is_plain_word(text) {
            return false;
        }
        let cells = |words: &mut dyn Iterator<Item = Span<'_>>| {
            words
                .filter(|&word| is_one_cell(word, self.grammar))
                .count() as u32
        };
        let is_spaced_row = row.words > 1 && cells(&mut other.line.span().words()) == row.words;
        let has_most_cells =
            is_spaced_row && !is_comment && 2 * cells(&mut span.words()) > row.words;
        let is_unbroken = own.words == 1 && !is_comment || self.grammar.frame == Frame::Ragged;
        let has_most_signs = is_unbroken && 2 * self.signs(span) >= own.symbols;
        let is_one_off = entry.spelling.is_some()
            && row.words == 1
            && own.symbols.abs_diff(row.symbols) == 1
            && !is_capitalized(text)
            && other.line.text().contains(char::is_alphabetic);
        has_shape || has_most_cells || has_most_signs || is_one_off || self.holds_row(entry, other)
    }

    /// Whether a line has, beside a label or a remark, a row of the shape of `row`.
    fn holds_row(&self, entry: &Entry<'_>, row: &Entry<'_>) -> bool {
        let span = entry.line.span();
        // What follows a comment's sign is a comment, unless that sign is a cell of a spaced row.
        let mut first_words = span.words().take(row.shape.words as usize);
        let starts_as_row = row.shape.words > 1
            && first_words.all(|word| is_one_cell(word, self.grammar))
            && span.text().contains(',') == row.line.text().contains(',');
        let is_remark = span.text().starts_with("# ") && !starts_as_row;
        let length = row
            .line
            .words()
            .next()
            .map_or(0, |word| word.chars().count());
        let is_break = |c| ":=/()[]".contains(c) || c == '#' && !self.grammar.is_cell(c);
        let words = span.words().flat_map(|word| word.text().split(is_break));
        let is_cells = |word: &&str| {
            word.chars().count() == length
                && word
                    .chars()
                    .all(|c| self.grammar.is_cell(c) && !self.is_foreign(c))
                && !(self.in_use.is_some() && is_capitalized(word))
        };
        let is_size = row.shape.words <= 2
            && row.shape.symbols <= 4
            && row.line.span().words().all(Span::is_digits);
        !is_remark
            && !is_size
            && row.shape.symbols > 1
            && words.filter(is_cells).count() as u32 >= row.shape.words
    }
}

/// Whether a line is a row whatever its letters: it is no lone word, or is one of a grid's rows, or
/// has settings above it, or is a whole board.
fn is_sure_row(entries: &[Entry<'_>], index: usize, grammar: &Grammar) -> bool {
    let entry = &entries[index];
    let is_twin = |other: &Entry<'_>| {
        other.is_row() && other.shape == entry.shape && other.line.text().contains(is_letter)
    };
    let around =
        || (index.saturating_sub(2)..entries.len().min(index + 3)).filter(|&other| other != index);
    let is_under_setting = index > 0 && entries[index - 1].kind == Kind::Setting;
    let is_board = || {
        let cells = entry.shape.symbols;
        let is_square = grammar.one_line != OneLine::Never && cells.isqrt().pow(2) == cells;
        is_square
            || grammar
                .fixed_size()
                .is_some_and(|(rows, columns)| rows * columns == cells as usize)
    };
    entry.is_row()
        && (!is_lone_word(entry)
            || !is_capitalized(entry.line.text())
                && (is_under_setting
                    || is_board()
                    || around().any(|other| is_twin(&entries[other]))))
}

fn is_lone_word(entry: &Entry<'_>) -> bool {
    let letters = || entry.line.text().matches(is_letter).count() as u32;
    entry.shape.words == 1 && entry.shape.symbols > 1 && 2 * letters() > entry.shape.symbols
}

/// Whether a line is a list of numbers or a piece of JSON. To skip it would lose part of a puzzle.
fn is_data(span: Span<'_>) -> bool {
    let mut numbers = span
        .words()
        .filter(|word| word.text().parse::<f64>().is_ok());
    let starts_value = |rest: &str| {
        rest.trim_start()
            .starts_with(|c: char| "[{\"".contains(c) || c.is_ascii_digit())
    };
    numbers.nth(5).is_some() || span.text().split("\":").skip(1).any(starts_value)
}

/// Bytes of a legacy encoding come as U+FFFD, and are letters of a title.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER
}

fn letter_runs(text: &str) -> impl Iterator<Item = &str> {
    (text.split(|c| !is_letter(c))).filter(|run| run.chars().nth(1).is_some())
}

fn is_capitalized(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.next().is_some_and(char::is_lowercase)
        && !letters.any(char::is_uppercase)
}
