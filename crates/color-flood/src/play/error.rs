//! What can go wrong, and what to do about it.

use std::path::PathBuf;
use std::time::Duration;

use crate::Stop;
use crate::picture::{ReadError, Warning};

/// Why a device could not be reached, captured or tapped. Each message says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// The adb program is not there, or cannot be run.
    #[error("cannot run `{}`: {cause}. Install adb (Debian's package `adb`, or Android's platform tools), or give its path", program.display())]
    NoAdb {
        /// The program that was tried.
        program: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// No phone is connected.
    #[error(
        "no device is connected: plug the phone in, and turn on USB debugging in its developer options"
    )]
    NoDevice,
    /// No phone has the serial that was asked for.
    #[error(
        "device {0} is not connected: check its cable, and compare its serial with `adb devices`"
    )]
    NotFound(String),
    /// Several phones are connected, with these serials.
    #[error("several devices are connected ({}): choose one by its serial", .0.join(", "))]
    SeveralDevices(Vec<String>),
    /// The phone does not trust this computer yet.
    #[error("device {0} is unauthorized: unlock it and accept the prompt to allow USB debugging")]
    Unauthorized(String),
    /// The phone is listed, but does not answer.
    #[error("device {0} is offline: plug it in again, or run `adb reconnect`")]
    Offline(String),
    /// This user may not open the USB device.
    #[error(
        "there is no permission to use device {0}: install Android's udev rules, join the plugdev group, and plug it in again"
    )]
    NoPermission(String),
    /// The phone is in some other state, such as recovery.
    #[error("device {serial} is not ready ({state}): start it normally, and unlock it")]
    NotReady {
        /// Its serial.
        serial: String,
        /// Its state, in adb's words.
        state: String,
    },
    /// The capture gave no picture, for this reason.
    #[error(
        "the screen could not be captured ({0}): unlock the phone, and check that the app allows screenshots"
    )]
    NoCapture(String),
    /// The phone does not let adb tap.
    #[error(
        "the phone refused the tap: turn on \"USB debugging (Security settings)\" in its developer options, and restart it"
    )]
    TapRefused,
    /// A call did not end in time, and was stopped.
    #[error(
        "`adb {command}` gave no answer in {timeout:?}: plug the phone in again, or run `adb kill-server`"
    )]
    Hung {
        /// The call's arguments.
        command: String,
        /// How long it was given.
        timeout: Duration,
    },
    /// Anything else, in the device's or the system's words.
    #[error("the device failed: {0}")]
    Other(String),
}

/// Why a game was not played to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The device failed.
    #[error(transparent)]
    Device(#[from] DeviceError),
    /// The capture is black.
    #[error(
        "the capture is black: wake and unlock the phone. If the game is showing, the app forbids screenshots, and cannot be played this way"
    )]
    BlackScreen,
    /// The capture shows no puzzle.
    #[error("{0}. Bring a game to the front, and try again")]
    Read(ReadError),
    /// The reading may be wrong.
    #[error("stopped without tapping, because the reading is in doubt: {0}")]
    Doubtful(Warning),
    /// The solver's answer is longer than the moves left.
    #[error(
        "stopped without tapping: the best answer has {needed} moves, and {left} are left. Start a new game, or raise the move limit"
    )]
    OverLimit {
        /// The length of the answer.
        needed: u32,
        /// The moves left of the limit.
        left: u32,
    },
    /// The solver gave no answer, or the game was canceled.
    #[error("the game was left unfinished: {0}")]
    Stopped(Stop),
    /// This many taps in a row changed nothing.
    #[error(
        "{0} taps changed nothing: check that the game is in front and has moves left, and that the phone lets adb tap"
    )]
    TapsIgnored(u32),
    /// The board was not as predicted this many times.
    #[error("the board was not as predicted {0} times: check where this game's flood starts")]
    Unpredictable(u32),
}
