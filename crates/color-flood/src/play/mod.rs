//! Playing a game on a phone: capture, read, solve, tap, and look again.
//!
//! ```no_run
//! use color_flood::play::{Adb, Player};
//!
//! let mut phone = Adb::new().connect()?;
//! let game = Player::new().play(&mut phone, |event| println!("{event:?}"))?;
//! println!("{} moves", game.moves);
//! # Ok::<(), color_flood::play::PlayError>(())
//! ```
//!
//! [`Adb`] reaches an Android phone through the `adb` program. Anything else that can be captured
//! and tapped can be a [`Device`].
//!
//! This module is tested against a stand-in for adb. No real phone was tried.

mod adb;
mod error;
mod player;

pub use adb::{Adb, Phone};
pub use error::{DeviceError, PlayError};
pub use player::{Ending, Event, Game, Player};

use crate::picture::Pixel;
use crate::picture::image::RgbImage;

/// A screen that can be captured and tapped.
pub trait Device {
    /// The screen as it is now.
    ///
    /// # Errors
    /// If it cannot be captured.
    fn capture(&mut self) -> Result<RgbImage, DeviceError>;

    /// Taps a point of the last capture.
    ///
    /// # Errors
    /// If the tap cannot be sent, or is refused.
    fn tap(&mut self, point: Pixel) -> Result<(), DeviceError>;
}

/// The system's bars may still show at the edges of a window that forbids screenshots.
fn is_black(capture: &RgbImage) -> bool {
    let middle = vision::Rect::of_size(capture.dimensions()).part(0.15..0.85, 0.15..0.85);
    middle
        .points()
        .all(|point| capture[point].0.iter().all(|&level| level < 8))
}
