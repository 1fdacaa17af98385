//! The choices that are made before a game.

use amado::game::{Mode, TIME_PER_ROW};
use amado::generate::Shape;
use amado::{Generator, Puzzle};

const SIDES: [usize; 8] = [3, 4, 5, 6, 7, 8, 10, 12];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Start,
    Mode,
    Size,
    Shape,
    Clock,
    Quit,
}

impl Item {
    pub(super) const ALL: [Self; 6] = [
        Self::Start,
        Self::Mode,
        Self::Size,
        Self::Shape,
        Self::Clock,
        Self::Quit,
    ];
}

pub(super) struct Menu {
    pub(super) selected: Item,
    pub(super) mode: Mode,
    pub(super) is_timed: bool,
    side: usize,
    shape: Option<Shape>,
}

/// The choice after `now`, or before it, going round at the ends.
pub(super) fn cycle<T: Copy + PartialEq>(choices: &[T], now: T, forward: bool) -> T {
    let place = choices
        .iter()
        .position(|&choice| choice == now)
        .unwrap_or(0);
    choices[(place + if forward { 1 } else { choices.len() - 1 }) % choices.len()]
}

impl Menu {
    pub(super) fn new() -> Self {
        Self {
            selected: Item::Start,
            mode: Mode::default(),
            is_timed: true,
            side: Mode::default().side(),
            shape: None,
        }
    }

    /// Changes the selected setting.
    pub(super) fn adjust(&mut self, forward: bool) {
        match self.selected {
            Item::Mode => {
                self.mode = cycle(Mode::ALL, self.mode, forward);
                self.side = self.mode.side();
            }
            Item::Size => self.side = cycle(&SIDES, self.side, forward),
            Item::Shape => {
                let shapes: Vec<_> = [None]
                    .into_iter()
                    .chain(Shape::ALL.iter().copied().map(Some))
                    .collect();
                self.shape = cycle(&shapes, self.shape, forward);
            }
            Item::Clock => self.is_timed = !self.is_timed,
            Item::Start | Item::Quit => {}
        }
    }

    pub(super) fn label(&self, item: Item) -> String {
        let (name, value) = match item {
            Item::Start => return "Start a game".to_owned(),
            Item::Quit => return "Quit".to_owned(),
            Item::Mode => ("Mode", format!("{} precision", self.mode)),
            Item::Size => ("Size", format!("{0} x {0}", self.side)),
            Item::Shape => ("Shape", self.shape.map_or("any", Shape::name).to_owned()),
            Item::Clock if self.is_timed => {
                ("Clock", format!("{} s a row", TIME_PER_ROW.as_secs()))
            }
            Item::Clock => ("Clock", "no limit".to_owned()),
        };
        format!("{name:<6} < {value} >")
    }

    pub(super) fn board(&self, seed: u64) -> Puzzle {
        let generator = Generator::new()
            .size(self.side, self.side)
            .shape(self.shape)
            .seed(seed);
        generator
            .generate()
            .expect("the menu's sizes are all allowed")
    }
}
