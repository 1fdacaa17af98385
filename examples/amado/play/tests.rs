//! Whole games, played through the screens.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::app::App;
use super::view;

struct Player {
    app: App,
    terminal: Terminal<TestBackend>,
}

impl Player {
    fn new(width: u16, height: u16) -> Self {
        Self {
            app: App::new(1),
            terminal: Terminal::new(TestBackend::new(width, height)).unwrap(),
        }
    }

    fn screen(&mut self) -> String {
        let buffer = self
            .terminal
            .draw(|frame| view::draw(frame, &mut self.app))
            .unwrap()
            .buffer;
        let rows = buffer.content().chunks(usize::from(buffer.area.width));
        rows.map(|row| {
            row.iter()
                .map(ratatui::buffer::Cell::symbol)
                .collect::<String>()
                + "\n"
        })
        .collect()
    }

    fn sees(&mut self, text: &str) {
        let screen = self.screen();
        assert!(screen.contains(text), "no `{text}` on\n{screen}");
    }

    /// Lets the searches run, with the game's clock standing, until `text` shows.
    fn waits_for(&mut self, text: &str) -> String {
        for _ in 0..60_000 {
            self.app.pass_time(Duration::ZERO);
            let screen = self.screen();
            if let Some((_, rest)) = screen.split_once(text) {
                return rest.to_owned();
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("no `{text}` came on\n{}", self.screen());
    }

    fn presses(&mut self, key: KeyCode) {
        self.app.handle(&Event::Key(key.into()));
    }

    fn clicks(&mut self, text: &str) {
        let screen = self.screen();
        let place =
            |(row, line): (u16, &str)| Some((line[..line.find(text)?].chars().count() as u16, row));
        let (column, row) = (0..).zip(screen.lines()).find_map(place).unwrap();
        let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
        self.app.handle(&Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers,
        }));
    }
}

#[test]
fn following_the_hints_on_the_screen_wins() {
    let mut player = Player::new(80, 24);
    player.clicks("Start a game");
    player.sees("Time left 1:20");
    for _ in 0..60 {
        if player.screen().contains("VICTORY") {
            break;
        }
        player.presses(KeyCode::Char('H'));
        let key = match &player.waits_for("Go ")[..2] {
            "up" => KeyCode::Up,
            "do" => KeyCode::Down,
            "le" => KeyCode::Left,
            _ => KeyCode::Right,
        };
        player.presses(key);
    }
    player.waits_for("no one could do better");
    player.presses(KeyCode::Char('q'));
    assert!(player.app.wants_to_quit);
}

#[test]
fn the_clock_ends_a_game_and_reset_starts_it_again() {
    let mut player = Player::new(80, 24);
    for key in [
        KeyCode::Enter,
        KeyCode::Right,
        KeyCode::Left,
        KeyCode::Char('u'),
    ] {
        player.presses(key);
    }
    player.app.pass_time(Duration::from_secs(79));
    player.sees("Time left 0:01   Moves 1");
    player.app.pass_time(Duration::from_secs(1));
    player.presses(KeyCode::Left);
    player.sees("GAME OVER");
    player.sees("Moves 1");
    player.clicks("reset");
    player.sees("Time left 1:20   Moves 0");
}

#[test]
fn the_auto_complete_plays_step_by_step_in_low_precision() {
    let mut player = Player::new(80, 24);
    player.clicks("Mode");
    player.sees("6 x 6");
    player.clicks("Start a game");
    player.presses(KeyCode::Char('c'));
    player.waits_for("quick: ");
    player.app.pass_time(Duration::from_secs(1));
    assert!(!player.screen().contains("Moves 0") && !player.screen().contains("VICTORY"));
    player.app.pass_time(Duration::from_secs(600));
    player.sees("with the auto-complete");
}

#[test]
fn the_comparison_shows_every_algorithm_and_switches_between_them() {
    let mut player = Player::new(80, 24);
    player
        .app
        .play(&"cursor 0 0\nstart\nry\ngoal\nrb".parse().unwrap());
    player.presses(KeyCode::Char('a'));
    player.waits_for("construction        1!");
    player.presses(KeyCode::Char('a'));
    player.sees("> weighted-astar");
    player.presses(KeyCode::Esc);
    player.sees("Solver: weighted-astar");
}

#[test]
fn no_size_of_screen_breaks_the_drawing() {
    for (width, height) in [(1, 1), (12, 5), (40, 9), (300, 80)] {
        let mut player = Player::new(width, height);
        assert_eq!(player.screen().lines().count(), usize::from(height));
        player
            .app
            .play(&amado::Generator::new().size(30, 30).generate().unwrap());
        player.presses(KeyCode::Char('a'));
        assert_eq!(player.screen().lines().count(), usize::from(height));
    }
}
