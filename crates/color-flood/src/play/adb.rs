//! An Android phone, through the `adb` program.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use web_time::Instant;

use super::{Device, DeviceError, is_black};
use crate::picture::Pixel;
use crate::picture::image::RgbImage;

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// More output than any screen's capture is not read.
const MOST_OUTPUT: u64 = 256 << 20;

/// How to run adb. See the [module's example](super).
#[derive(Clone, Debug)]
#[must_use]
pub struct Adb {
    program: PathBuf,
    serial: Option<String>,
    display: Option<u64>,
    timeout: Duration,
}

impl Default for Adb {
    fn default() -> Self {
        Self {
            program: "adb".into(),
            serial: None,
            display: None,
            timeout: Duration::from_secs(15),
        }
    }
}

/// What a call printed.
struct Reply {
    is_success: bool,
    out: Vec<u8>,
    errors: Vec<u8>,
}

impl Reply {
    /// Both streams as one line, without the notes of a server that is starting.
    fn text(&self) -> String {
        let both = [&self.errors, &self.out]
            .map(|bytes| String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]));
        let lines = both.iter().flat_map(|text| text.lines()).map(str::trim);
        let lines: Vec<_> = lines
            .filter(|line| !line.is_empty() && !line.starts_with("* daemon"))
            .collect();
        lines.join(" ").replace(char::is_control, "?")
    }
}

impl Adb {
    /// The `adb` on the path, with 15 seconds for each call.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the program to run.
    pub fn program(mut self, path: impl Into<PathBuf>) -> Self {
        self.program = path.into();
        self
    }

    /// Chooses the phone, by anything that `adb -s` takes, such as `model:Pixel_9`. Without this it
    /// is the one that `ANDROID_SERIAL` names, or the only one.
    pub fn serial(mut self, serial: impl Into<String>) -> Self {
        self.serial = Some(serial.into());
        self
    }

    /// Chooses the display to capture, by its ID in `adb shell dumpsys SurfaceFlinger --display-id`.
    /// Without this it is the phone's first or, if that is black, the first that is not. Taps go to
    /// the default display, which on a foldable is the one that is lit.
    pub fn display(mut self, id: impl Into<Option<u64>>) -> Self {
        self.display = id.into();
        self
    }

    /// Sets how long one call may take.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Finds the phone. Every later call goes to that one.
    ///
    /// # Errors
    /// If adb cannot be run, or there is not exactly one phone to choose, or it is not ready.
    pub fn connect(&self) -> Result<Phone, DeviceError> {
        let reply = self.call(&["devices"])?;
        if !reply.is_success {
            return Err(DeviceError::Other(format!(
                "`adb devices` said: {}",
                reply.text()
            )));
        }
        let listing = String::from_utf8_lossy(&reply.out);
        let devices: Vec<(&str, &str)> = listing
            .lines()
            .filter_map(|line| line.split_once('\t'))
            .collect();
        let from_environment = || {
            std::env::var("ANDROID_SERIAL")
                .ok()
                .filter(|serial| !serial.is_empty())
        };
        let (serial, state) = match (self.serial.clone().or_else(from_environment), &devices[..]) {
            (Some(wanted), _) => {
                let listed = devices.iter().find(|(serial, _)| *serial == wanted);
                (wanted, listed.map(|&(_, state)| state))
            }
            (None, []) => return Err(DeviceError::NoDevice),
            (None, &[(serial, state)]) => (serial.to_owned(), Some(state)),
            (None, _) => {
                return Err(DeviceError::SeveralDevices(
                    devices
                        .iter()
                        .map(|(serial, _)| (*serial).to_owned())
                        .collect(),
                ));
            }
        };
        if let Some(state) = state.map(str::trim).filter(|&state| state != "device") {
            let state = state.to_owned();
            return Err(
                diagnose(&serial, &state).unwrap_or(DeviceError::NotReady { serial, state })
            );
        }
        let mut phone = Phone {
            adb: self.clone(),
            serial,
            display: self.display,
            touch_size: None,
            capture_size: None,
        };
        // A serial that is not listed may be another name for a phone, and adb is the judge of that.
        let reply = phone.call(&["shell", "wm", "size"])?;
        if state.is_none() && !reply.is_success {
            return Err(DeviceError::Other(reply.text()));
        }
        phone.touch_size = touch_size(&reply.text());
        Ok(phone)
    }

    /// The output goes to files, not pipes: a full pipe would need a thread to drain it, and a
    /// server that adb starts may keep a pipe open forever.
    fn call(&self, arguments: &[&str]) -> Result<Reply, DeviceError> {
        let failed =
            |error: io::Error| DeviceError::Other(format!("cannot collect adb's output: {error}"));
        let (out, errors) = (
            tempfile::tempfile().map_err(failed)?,
            tempfile::tempfile().map_err(failed)?,
        );
        let child = Command::new(&self.program)
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(out.try_clone().map_err(failed)?)
            .stderr(errors.try_clone().map_err(failed)?)
            .spawn()
            .map_err(|cause| DeviceError::NoAdb {
                program: self.program.clone(),
                cause,
            })?;
        let Some(status) = wait(child, self.timeout).map_err(failed)? else {
            return Err(DeviceError::Hung {
                command: arguments.join(" "),
                timeout: self.timeout,
            });
        };
        Ok(Reply {
            is_success: status.success(),
            out: contents(out).map_err(failed)?,
            errors: contents(errors).map_err(failed)?,
        })
    }
}

/// The child's status, or `None` if it ran out of time and was ended.
fn wait(mut child: Child, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let started = Instant::now();
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        if started.elapsed() >= timeout {
            child.kill()?;
            return child.wait().map(|_| None);
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The fault that a device's state, or one of adb's messages, names. The words around it vary.
fn diagnose(serial: &str, text: &str) -> Option<DeviceError> {
    let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let serial = serial.to_owned();
    if says(&["unauthorized", "authorizing"]) {
        Some(DeviceError::Unauthorized(serial))
    } else if says(&["offline", "connecting"]) {
        Some(DeviceError::Offline(serial))
    } else if says(&["no permissions", "insufficient permissions"]) {
        Some(DeviceError::NoPermission(serial))
    } else if says(&["' not found", "no devices/emulators"]) {
        Some(DeviceError::NotFound(serial))
    } else {
        None
    }
}

/// The size that taps are measured in, from what `wm size` says. An override comes first.
fn touch_size(text: &str) -> Option<[u32; 2]> {
    ["Override size:", "Physical size:"]
        .iter()
        .find_map(|label| {
            let (width, height) = text
                .split_once(label)?
                .1
                .split_whitespace()
                .next()?
                .split_once('x')?;
            Some([width.parse().ok()?, height.parse().ok()?])
        })
}

/// A phone that [`Adb::connect`] found.
#[derive(Clone, Debug)]
pub struct Phone {
    adb: Adb,
    serial: String,
    /// The display that was asked for, or that was last found lit.
    display: Option<u64>,
    touch_size: Option<[u32; 2]>,
    capture_size: Option<[u32; 2]>,
}

impl Phone {
    /// The phone's serial, or the name by which it was chosen.
    pub fn serial(&self) -> &str {
        &self.serial
    }

    /// Fails if adb cannot reach the phone. The remote command's own failure is the caller's.
    fn call(&self, arguments: &[&str]) -> Result<Reply, DeviceError> {
        let reply = self
            .adb
            .call(&[&["-s", &self.serial], arguments].concat())?;
        match diagnose(&self.serial, &reply.text()) {
            Some(error) if !reply.is_success => Err(error),
            _ => Ok(reply),
        }
    }

    /// The IDs of the displays, from lines such as `Display 4619827259835644672 (HWC display 0)`.
    fn displays(&self) -> Result<Vec<u64>, DeviceError> {
        let reply = self.call(&["shell", "dumpsys", "SurfaceFlinger", "--display-id"])?;
        let id = |line: &str| {
            line.strip_prefix("Display ")?
                .split(' ')
                .next()?
                .parse()
                .ok()
        };
        Ok(String::from_utf8_lossy(&reply.out)
            .lines()
            .filter_map(id)
            .collect())
    }

    fn screencap(&self, display: Option<u64>) -> Result<RgbImage, DeviceError> {
        let id = display.map(|id| id.to_string());
        let mut arguments = vec!["exec-out", "screencap", "-p"];
        arguments.extend(id.iter().flat_map(|id| ["-d", id]));
        // `adb shell` may rewrite line ends, and warnings may come before the picture.
        let reply = self.call(&arguments)?;
        let Some(start) = reply
            .out
            .windows(PNG_SIGNATURE.len())
            .position(|bytes| bytes == PNG_SIGNATURE)
        else {
            let text = Some(reply.text()).filter(|text| !text.is_empty());
            return Err(DeviceError::NoCapture(
                text.unwrap_or_else(|| "it came back empty".into()),
            ));
        };
        vision::decode(&reply.out[start..])
            .map_err(|error| DeviceError::NoCapture(error.to_string()))
    }

    fn to_touch(&self, point: Pixel) -> Pixel {
        let (Some(mut touch), Some(capture)) = (self.touch_size, self.capture_size) else {
            return point;
        };
        // `wm size` does not turn with the phone.
        if (touch[0] > touch[1]) != (capture[0] > capture[1]) {
            touch.reverse();
        }
        [0, 1].map(|axis| {
            (u64::from(point[axis]) * u64::from(touch[axis]) / u64::from(capture[axis].max(1)))
                as u32
        })
    }
}

impl Device for Phone {
    fn capture(&mut self) -> Result<RgbImage, DeviceError> {
        let mut picture = self.screencap(self.display)?;
        // A foldable lists its inner display first even when it is shut.
        if self.adb.display.is_none() && is_black(&picture) {
            let lit = self.displays()?.into_iter().find_map(|id| {
                let picture = self.screencap(Some(id)).ok()?;
                (!is_black(&picture)).then_some((Some(id), picture))
            });
            (self.display, picture) = lit.unwrap_or((None, picture));
        }
        self.capture_size = Some(picture.dimensions().into());
        Ok(picture)
    }

    fn tap(&mut self, point: Pixel) -> Result<(), DeviceError> {
        let [x, y] = self.to_touch(point).map(|length| length.to_string());
        let reply = self.call(&["shell", "input", "tap", &x, &y])?;
        // Older phones report success whatever happened.
        let text = reply.text();
        if text.contains("SecurityException") || text.contains("INJECT_EVENTS") {
            Err(DeviceError::TapRefused)
        } else if reply.is_success {
            Ok(())
        } else {
            Err(DeviceError::Other(format!(
                "the tap was not sent, so check the cable ({text})"
            )))
        }
    }
}
