//! Which screen is up, and what the keys and the mouse do on it.

use std::time::Duration;

use amado::game::Phase;
use amado::{Direction, Game, Puzzle};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;

use super::menu::{Item, Menu, cycle};
use super::session::Session;

/// What a click on part of the screen stands for.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Item(Item),
    Key(KeyCode),
}

pub(super) struct App {
    pub(super) menu: Menu,
    /// `None` while the menu is up.
    pub(super) session: Option<Session>,
    /// Where the last frame drew what can be clicked.
    pub(super) targets: Vec<(Rect, Target)>,
    pub(super) wants_to_quit: bool,
    next_seed: u64,
}

impl App {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            menu: Menu::new(),
            session: None,
            targets: Vec::new(),
            wants_to_quit: false,
            next_seed: seed,
        }
    }

    pub(super) fn play(&mut self, level: &Puzzle) {
        let game = Game::new(level);
        let game = if self.menu.is_timed {
            game
        } else {
            game.with_time_limit(None)
        };
        self.session = Some(Session::new(game, self.menu.mode));
    }

    fn play_new_board(&mut self) {
        self.play(&self.menu.board(self.next_seed));
        self.next_seed = self.next_seed.wrapping_add(1);
    }

    pub(super) fn pass_time(&mut self, time: Duration) {
        if let Some(session) = &mut self.session {
            session.pass_time(time);
        }
    }

    pub(super) fn handle(&mut self, event: &Event) {
        match event {
            Event::Key(key) if key.is_release() => {}
            Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.wants_to_quit |= key.code == KeyCode::Char('c');
            }
            Event::Key(key) => self.press(match key.code {
                KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
                code => code,
            }),
            Event::Mouse(mouse) => self.point(*mouse),
            _ => {}
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let under = self
            .targets
            .iter()
            .find(|(area, _)| area.contains((mouse.column, mouse.row).into()));
        let key = match under.map(|&(_, target)| target) {
            Some(Target::Item(item)) => {
                self.menu.selected = item;
                KeyCode::Enter
            }
            Some(Target::Key(key)) => key,
            None => return,
        };
        if mouse.kind == MouseEventKind::Down(MouseButton::Left) {
            self.press(key);
        }
    }

    fn press(&mut self, key: KeyCode) {
        self.wants_to_quit |= key == KeyCode::Char('q');
        let Some(session) = &mut self.session else {
            return self.press_in_menu(key);
        };
        match key {
            KeyCode::Esc if session.shows_comparison => session.shows_comparison = false,
            KeyCode::Esc => self.session = None,
            KeyCode::Char('n') => self.play_new_board(),
            KeyCode::Char('r') => session.reset(),
            KeyCode::Char('a') => session.switch_algorithm(),
            _ if session.game.phase() != Phase::Playing => {}
            KeyCode::Up => session.step(Direction::Up),
            KeyCode::Down => session.step(Direction::Down),
            KeyCode::Left => session.step(Direction::Left),
            KeyCode::Right => session.step(Direction::Right),
            KeyCode::Char('u') | KeyCode::Backspace => session.undo(),
            KeyCode::Char('h') => session.hint(0),
            KeyCode::Char('m') => session.hint(1),
            KeyCode::Char('c') => session.complete(),
            _ => {}
        }
    }

    fn press_in_menu(&mut self, key: KeyCode) {
        match (key, self.menu.selected) {
            (KeyCode::Up | KeyCode::Down, item) => {
                self.menu.selected = cycle(&Item::ALL, item, key == KeyCode::Down);
            }
            (KeyCode::Enter, Item::Start) => self.play_new_board(),
            (KeyCode::Enter, Item::Quit) | (KeyCode::Esc, _) => self.wants_to_quit = true,
            (KeyCode::Enter | KeyCode::Left | KeyCode::Right, _) => {
                self.menu.adjust(key != KeyCode::Left);
            }
            _ => {}
        }
    }
}
