//! A stand-in for adb. It runs a game that is kept in files beside the program, draws its screen,
//! and can be told to misbehave.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use color_flood::picture::Screen;
use color_flood::picture::image::{ImageFormat, Rgb, RgbImage};
use color_flood::play::Adb;
use color_flood::{Generator, Position, Puzzle};

const SIZE: (u32, u32) = (360, 640);

/// A folder with the program and its game.
pub(crate) struct StandIn {
    folder: tempfile::TempDir,
}

impl StandIn {
    /// `quirk` is one of the names that [`main`] knows, or empty.
    pub(crate) fn new(puzzle: &Puzzle, quirk: &str) -> Self {
        let stand_in = Self {
            folder: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
        };
        let tests = std::env::current_exe().unwrap();
        fs::hard_link(&tests, stand_in.program())
            .or_else(|_| fs::copy(&tests, stand_in.program()).map(drop))
            .unwrap();
        for (name, text) in [
            ("board", puzzle.to_string().as_str()),
            ("quirk", quirk),
            ("taps", "0"),
        ] {
            fs::write(stand_in.folder.path().join(name), text).unwrap();
        }
        stand_in
    }

    fn program(&self) -> PathBuf {
        self.folder
            .path()
            .join(format!("stand-in-adb{}", std::env::consts::EXE_SUFFIX))
    }

    pub(crate) fn adb(&self) -> Adb {
        Adb::new().program(self.program())
    }

    pub(crate) fn is_won(&self) -> bool {
        Position::new(&board(self.folder.path())).is_solved()
    }

    /// The taps that were sent.
    pub(crate) fn taps(&self) -> u32 {
        taps(self.folder.path())
    }
}

fn board(folder: &Path) -> Puzzle {
    fs::read_to_string(folder.join("board"))
        .unwrap()
        .parse()
        .unwrap()
}

fn taps(folder: &Path) -> u32 {
    fs::read_to_string(folder.join("taps"))
        .unwrap()
        .parse()
        .unwrap()
}

pub(crate) fn main(folder: &Path, arguments: &[&str]) -> ExitCode {
    let quirk = fs::read_to_string(folder.join("quirk")).unwrap();
    let screen = Screen::new(SIZE.0, SIZE.1).buttons(if quirk == "no buttons" { 0 } else { 6 });
    let scale = if quirk == "override" { 3 } else { 1 };
    let resolve = |&word| if word == "model:One" { "phone 1" } else { word };
    let arguments: Vec<&str> = arguments.iter().map(resolve).collect();
    match (&arguments[..], quirk.as_str()) {
        (["devices"], quirk) => {
            eprintln!("* daemon not running; starting now at tcp:5037");
            println!("List of devices attached");
            match quirk {
                "no device" => {}
                "several" => println!("other\tdevice\nphone 1\tdevice"),
                "unauthorized" | "offline" | "recovery" | "no permissions" => {
                    println!("phone 1\t{quirk}");
                }
                _ => println!("phone 1\tdevice"),
            }
        }
        (["-s", "phone 1", ..], "unplugged") if taps(folder) == 2 => {
            eprintln!("error: device 'phone 1' not found");
            return ExitCode::from(255);
        }
        (["-s", "phone 1", "shell", "wm", "size"], _) => {
            println!("Physical size: 1440x2560");
            println!("Override size: {}x{}", SIZE.0 * scale, SIZE.1 * scale);
        }
        (
            [
                "-s",
                "phone 1",
                "shell",
                "dumpsys",
                "SurfaceFlinger",
                "--display-id",
            ],
            quirk,
        ) => {
            println!("Display 41 (HWC display 0): port=0 pnpId=GGL");
            if quirk == "folded" {
                println!("Display 42 (HWC display 3): port=1 pnpId=GGL");
            }
        }
        (["-s", "phone 1", "exec-out", "screencap", "-p", display @ ..], quirk) => {
            let is_dark = quirk == "folded" && display != ["-d", "42"];
            let quirk = if is_dark { "black" } else { quirk };
            capture(folder, &screen, quirk);
        }
        (["-s", "phone 1", "shell", "input", "tap", x, y], quirk) => {
            tap(
                folder,
                &screen,
                quirk,
                [x, y].map(|length| length.parse::<u32>().unwrap() / scale),
            );
        }
        (["-s", serial, ..], _) if *serial != "phone 1" => {
            eprintln!("adb: device '{serial}' not found");
            return ExitCode::FAILURE;
        }
        _ => panic!("unexpected call: {arguments:?}"),
    }
    ExitCode::SUCCESS
}

fn capture(folder: &Path, screen: &Screen, quirk: &str) {
    let mut puzzle = board(folder);
    if let Ok(stale) = fs::read_to_string(folder.join("stale")) {
        puzzle = stale.parse().unwrap();
        fs::remove_file(folder.join("stale")).unwrap();
    }
    if quirk == "next level" && Position::new(&puzzle).is_solved() {
        puzzle = Generator::new().seed(99).generate().unwrap();
    }
    let mut picture = screen.draw(&puzzle).unwrap();
    match quirk {
        "hang" => std::thread::sleep(Duration::from_secs(60)),
        "no capture" => return println!("Capturing failed."),
        "displays" => {
            println!("[Warning] Multiple displays were found, but no display id was specified!");
        }
        "black" => {
            picture = RgbImage::from_fn(360, 640, |_, y| Rgb([if y < 20 { 90 } else { 0 }; 3]));
        }
        "menu" => picture = RgbImage::from_pixel(360, 640, Rgb([240; 3])),
        "smudge" => {
            (124..146).for_each(|x| (165..190).for_each(|y| picture[(x, y)] = Rgb([255; 3])));
        }
        _ => {}
    }
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).unwrap();
    std::io::stdout().write_all(png.get_ref()).unwrap();
}

fn tap(folder: &Path, screen: &Screen, quirk: &str, point: [u32; 2]) {
    let (puzzle, number) = (board(folder), taps(folder) + 1);
    fs::write(folder.join("taps"), number.to_string()).unwrap();
    let mut position = Position::new(&puzzle);
    let mut color = screen.color_tapped(&puzzle, point).expect("the tap missed");
    match (quirk, number) {
        ("refuse", _) => {
            return println!(
                "java.lang.SecurityException: Injecting requires INJECT_EVENTS permission"
            );
        }
        ("deaf", _) | ("drop one", 3) => return,
        ("slip", 3) | ("contrary", _) => {
            color = (0..6)
                .find(|&other| other != color && other != position.color())
                .unwrap();
        }
        ("slow", _) => fs::write(folder.join("stale"), puzzle.to_string()).unwrap(),
        _ => {}
    }
    position.apply(color).unwrap();
    fs::write(folder.join("board"), position.current().to_string()).unwrap();
}
