//! Drawing the screens.

use amado::game::Phase;
use amado::text::letters;
use amado::{Cell, Puzzle, Status};
use common::puzzles::amado::show::{TILE_WIDTH, board_tile, goal_tile};
use common::words::{count, duration};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph, Row, Table, Wrap};

use super::app::{App, Target};
use super::menu::{Item, Menu};
use super::session::Session;

const RULES: &str = "Make the board match the goal. A step onto a tile of another color turns that tile the third color.";

type Targets = Vec<(Rect, Target)>;
type Tile = fn(&Puzzle, Cell) -> Option<(amado::Color, String)>;

pub(super) fn draw(frame: &mut Frame<'_>, app: &mut App) {
    app.targets.clear();
    match &app.session {
        None => menu(frame, &app.menu, &mut app.targets),
        Some(session) => game(frame, session, &mut app.targets),
    }
}

fn menu(frame: &mut Frame<'_>, menu: &Menu, targets: &mut Targets) {
    let area = frame.area().centered(Length(46), Length(17));
    let block = Block::bordered().title(" AMADO ".bold().into_centered_line());
    let rows = Layout::vertical([Length(4), Length(7), Length(2)])
        .margin(2)
        .horizontal_margin(3);
    let [rules, items, keys] = rows.areas(area);
    frame.render_widget(block, area);
    frame.render_widget(Paragraph::new(RULES).wrap(Wrap { trim: true }), rules);
    for (item, row) in Item::ALL.into_iter().zip(items.rows()) {
        let line = if item == menu.selected {
            Line::from(format!("> {}", menu.label(item))).reversed()
        } else {
            Line::from(format!("  {}", menu.label(item)))
        };
        frame.render_widget(line, row);
        targets.push((row, Target::Item(item)));
    }
    frame.render_widget(
        Paragraph::new("Arrows and Enter, or the mouse.\nQ quits.").dim(),
        keys,
    );
}

fn game(frame: &mut Frame<'_>, session: &Session, targets: &mut Targets) {
    let table_height = if session.shows_comparison {
        session.algorithms().len() as u16 + 3
    } else {
        0
    };
    let rows = Layout::vertical([
        Length(1),
        Fill(1),
        Length(table_height),
        Length(2),
        Length(2),
    ]);
    let [top, middle, table, message, keys] = rows.horizontal_margin(1).areas(frame.area());
    frame.render_widget(status(session), top);
    boards(frame, middle, session.game.position().current());
    if session.shows_comparison {
        frame.render_widget(comparison(session), table);
    }
    let text = match ending(session) {
        Some((heading, detail)) => vec![Line::from(heading.bold().reversed()), Line::from(detail)],
        None => vec![Line::from(session.message.as_str())],
    };
    frame.render_widget(
        Paragraph::new(text).centered().wrap(Wrap { trim: false }),
        message,
    );
    key_guide(frame, keys, session, targets);
}

fn status(session: &Session) -> Line<'static> {
    let game = &session.game;
    let (name, seconds) = match game.time_left() {
        Some(left) => ("Time left", left.as_secs_f64().ceil() as u64),
        None => ("Time", game.elapsed().as_secs()),
    };
    let pause = if session.is_paused() { " (paused)" } else { "" };
    let optimum = match session
        .optimum
        .as_ref()
        .map(|answer| (answer.cost(), answer.is_optimal()))
    {
        None => "Optimal ...".to_owned(),
        Some((Some(moves), true)) => format!("Optimal {moves}"),
        Some((Some(moves), false)) => format!("Best known {moves}"),
        Some((None, _)) => "No solution".to_owned(),
    };
    let (moves, algorithm) = (game.position().moves().len(), session.algorithm);
    let clock = format!("{name} {}:{:02}{pause}", seconds / 60, seconds % 60);
    Line::from(format!(
        "{clock}   Moves {moves}   {optimum}   Solver: {algorithm}"
    ))
    .bold()
    .centered()
}

/// The heading and the detail of the victory or game-over screen.
fn ending(session: &Session) -> Option<(&'static str, String)> {
    let position = session.game.position();
    let moves = count(position.moves().len(), "move");
    let optimum = session
        .optimum
        .as_ref()
        .filter(|answer| answer.is_optimal())
        .and_then(amado::Outcome::cost);
    let detail = match session.game.phase() {
        Phase::Playing => return None,
        Phase::Won if session.was_helped => format!("Solved in {moves}, with the auto-complete."),
        Phase::Won if optimum == Some(position.moves().len() as u32) => {
            format!("Solved in {moves}: no one could do better.")
        }
        Phase::Won => format!(
            "Solved in {moves} and {} s.",
            session.game.elapsed().as_secs()
        ),
        _ => {
            let wrong = count(position.current().wrong_tiles(), "tile");
            return Some((
                "     GAME OVER     ",
                format!("The time ran out, with {wrong} still wrong."),
            ));
        }
    };
    Some(("     VICTORY     ", detail))
}

/// The board beside its goal. A board too large for the screen is shown round the cursor.
fn boards(frame: &mut Frame<'_>, area: Rect, puzzle: &Puzzle) {
    let room = [
        usize::from(area.height.saturating_sub(2)),
        usize::from((area.width / 2).saturating_sub(3)) / TILE_WIDTH,
    ];
    let tile_height = if 2 * puzzle.rows() <= room[0] { 2 } else { 1 };
    let window = |size: usize, room: usize, cursor: usize| {
        let first = cursor
            .saturating_sub(room / 2)
            .min(size.saturating_sub(room));
        first..size.min(first + room)
    };
    let rows = window(puzzle.rows(), room[0], puzzle.cursor().row);
    let columns = window(puzzle.columns(), room[1], puzzle.cursor().column);

    let width = Length((columns.len() * TILE_WIDTH).max(9) as u16 + 2);
    let band = area.centered_vertically(Length((rows.len() * tile_height) as u16 + 2));
    let halves: [Rect; 2] = Layout::horizontal([width, width])
        .spacing(2)
        .flex(Flex::Center)
        .areas(band);
    for (half, (title, tile)) in halves
        .into_iter()
        .zip([(" Board ", board_tile as Tile), (" Goal ", goal_tile)])
    {
        let line = |part: usize| -> Line<'_> {
            let row = rows.start + part / tile_height;
            let tiles = columns
                .clone()
                .map(|column| tile(puzzle, Cell::new(row, column)));
            tiles
                .map(|tile| paint(tile, part.is_multiple_of(tile_height)))
                .collect()
        };
        let lines: Vec<_> = (0..rows.len() * tile_height).map(line).collect();
        frame.render_widget(
            Paragraph::new(lines)
                .centered()
                .block(Block::bordered().title(title)),
            half,
        );
    }
}

/// One line of a tile. Its letter is on the first, and the cursor's brackets are on both.
fn paint(tile: Option<(amado::Color, String)>, is_first_line: bool) -> Span<'static> {
    let Some((color, text)) = tile else {
        return Span::raw(" ".repeat(TILE_WIDTH));
    };
    let ground = amado::draw::rgb(color);
    let [ground, ink] = [ground, ground.ink()].map(|rgb| match common::cli::terminal::color(rgb) {
        anstyle::Color::Ansi256(color) => Color::Indexed(color.index()),
        _ => Color::from(rgb.0),
    });
    let text = if is_first_line {
        text
    } else {
        text.replace(|c| c != '[' && c != ']', " ")
    };
    Span::styled(text, Style::new().bg(ground).fg(ink).bold())
}

fn comparison(session: &Session) -> Table<'static> {
    let answers = session
        .comparison
        .as_ref()
        .map_or(&[][..], |comparison| &comparison.answers);
    let rows = session
        .algorithms()
        .into_iter()
        .enumerate()
        .map(|(place, algorithm)| {
            let is_chosen = algorithm == session.algorithm;
            let mut cells = vec![format!("{} {algorithm}", if is_chosen { '>' } else { ' ' })];
            cells.extend(answers.get(place).map_or_else(
                || vec!["...".to_owned()],
                |answer| {
                    let path = match (answer.solution(), answer.status()) {
                        (Some(moves), _) => letters(&moves[..moves.len().min(400)]),
                        (_, Status::Stopped(stop)) => stop.to_string(),
                        _ => "unsolvable".to_owned(),
                    };
                    let proof = if answer.is_optimal() { "!" } else { "" };
                    let moves = answer
                        .cost()
                        .map_or("-".to_owned(), |moves| format!("{moves}{proof}"));
                    vec![
                        moves,
                        answer.stats().expanded.to_string(),
                        duration(answer.stats().elapsed),
                        path,
                    ]
                },
            ));
            Row::new(cells).style(if is_chosen {
                Style::new().reversed()
            } else {
                Style::new()
            })
        });
    Table::new(rows, [Length(21), Length(7), Length(9), Length(8), Fill(1)])
        .header(Row::new(["  algorithm", "moves", "nodes", "time", "path"]).bold())
        .block(Block::bordered().title(" From the starting board; ! is proven shortest "))
}

/// The keys that do something now. Each can also be clicked.
fn key_guide(frame: &mut Frame<'_>, area: Rect, session: &Session, targets: &mut Targets) {
    let letter = |letter: char, action| {
        (
            KeyCode::Char(letter),
            letter.to_ascii_uppercase().to_string(),
            action,
        )
    };
    let mut in_play = vec![
        (KeyCode::Null, "Arrows".to_owned(), "move"),
        letter('h', "hint"),
    ];
    in_play.extend((session.mode.hints().len() > 1).then(|| letter('m', "Monte Carlo hint")));
    in_play.extend([letter('c', "auto-complete"), letter('u', "undo")]);
    if session.game.phase() != Phase::Playing {
        in_play.clear();
    }
    let (switch, leave) = if session.shows_comparison {
        ("next algorithm", "close")
    } else {
        ("algorithms", "menu")
    };
    let escape = (KeyCode::Esc, "Esc".to_owned(), leave);
    let always = vec![
        letter('a', switch),
        letter('r', "reset"),
        letter('n', "new board"),
        escape,
        letter('q', "quit"),
    ];

    for (keys, row) in [in_play, always].into_iter().zip(area.rows()) {
        let widths = keys
            .iter()
            .map(|(_, name, action)| Length((name.len() + 1 + action.len()) as u16));
        let places = Layout::horizontal(widths)
            .spacing(3)
            .flex(Flex::Center)
            .split(row);
        for ((key, name, action), &place) in keys.into_iter().zip(places.iter()) {
            frame.render_widget(
                Line::from(vec![name.bold(), " ".into(), action.dim()]),
                place,
            );
            targets.push((place, Target::Key(key)));
        }
    }
}
