//! Color and layout for a person at a terminal. [`print`](super::print) drops the colors where
//! they are not wanted, so the text must make sense without them.

use std::fmt::Display;
use std::sync::LazyLock;
use std::time::Duration;

use anstyle::{Color, RgbColor, Style};
use puzzle_io::{Cell, Rgb};

use crate::adapter::Step;
use crate::words::duration;

/// The color itself if the terminal says that it can show any, and else the nearest of the usual 256.
pub fn color(Rgb([red, green, blue]): Rgb) -> Color {
    static HAS_TRUE_COLOR: LazyLock<bool> = LazyLock::new(anstyle_query::truecolor);
    let exact = RgbColor(red, green, blue);
    if *HAS_TRUE_COLOR {
        exact.into()
    } else {
        anstyle_lossy::rgb_to_xterm(exact).into()
    }
}

/// `text` on a colored ground, in black or white.
pub fn on(ground: Rgb, text: impl Display) -> String {
    let style = color(ground.ink()).on(color(ground));
    format!("{style}{}{style:#}", printable(text))
}

/// `text` in bold.
pub fn bold(text: impl Display) -> String {
    let style = Style::new().bold();
    format!("{style}{}{style:#}", printable(text))
}

/// `text` with its control characters spelled out, so that a name cannot give the terminal orders.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if c.is_control() {
            shown.extend(c.escape_debug());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// As [`printable`], but keeping the line breaks.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(line) + "\n").collect()
}

/// A board of cells that are three characters wide, with its rows and columns numbered from `first`.
pub fn grid(rows: usize, columns: usize, first: usize, cell: impl Fn(Cell) -> String) -> String {
    let mut text = " ".repeat(5);
    text.extend((0..columns).map(|column| format!("{:>2} ", (first + column) % 100)));
    for row in 0..rows {
        text.extend([format!("\n{:>4} ", first + row)]);
        text.extend((0..columns).map(|column| cell(Cell::new(row, column))));
    }
    text + "\n"
}

/// A cell for a [`grid`]: its symbol on its color, and in brackets if it is singled out.
pub fn tile(color: Rgb, symbol: impl Display, is_singled_out: bool) -> String {
    let [open, close] = if is_singled_out {
        ['[', ']']
    } else {
        [' ', ' ']
    };
    on(color, format_args!("{open}{symbol}{close}"))
}

/// A numbered line for a step, with its swatch, and a remark after it.
pub fn step_line(number: usize, Step { swatch, text }: &Step, remark: &str) -> String {
    let swatch = tile(swatch.color, &swatch.symbol, false);
    format!("{number:>3}. {swatch} {}{remark}\n", printable(text))
}

/// A [`step_line`] for each step and remark.
pub fn steps(steps: impl IntoIterator<Item = (Step, String)>) -> String {
    let line = |(number, (step, remark)): (_, (_, String))| step_line(number, &step, &remark);
    (1..).zip(steps).map(line).collect()
}

/// A verdict in bold, and the time that it took.
pub fn verdict_line(verdict: impl Display, time: Duration) -> String {
    format!("{} ({})\n", bold(verdict), duration(time))
}
