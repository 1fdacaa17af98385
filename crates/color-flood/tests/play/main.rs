//! Whole games against a stand-in for adb, which is this same program under another name. Nothing
//! here runs a real adb.

mod stand_in;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Duration;

use color_flood::picture::Reader;
use color_flood::play::{Adb, DeviceError, Ending, Game, PlayError, Player};
use color_flood::{CancelToken, Generator, Puzzle, Stop, solve};

use stand_in::StandIn;

macro_rules! tests {
    ($($test:ident),*) => { [$((stringify!($test), $test as fn())),*] };
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let (program, arguments) = (Path::new(arguments[0]), &arguments[1..]);
    if program
        .file_stem()
        .is_some_and(|name| name == "stand-in-adb")
    {
        return stand_in::main(program.parent().unwrap(), arguments);
    }
    if std::env::var_os("ANDROID_SERIAL").is_some() {
        // The developer's own choice of phone must not reach the tests.
        let status = Command::new(program)
            .args(arguments)
            .env_remove("ANDROID_SERIAL")
            .status();
        return ExitCode::from(u8::from(!status.unwrap().success()));
    }
    let filter = arguments
        .iter()
        .find(|word| !word.starts_with('-'))
        .unwrap_or(&"");
    for (name, test) in tests![
        games_are_won_in_the_fewest_moves,
        a_phone_and_its_display_can_be_chosen,
        a_lost_tap_is_sent_again,
        a_wrong_move_leads_to_a_new_plan,
        nothing_is_tapped_when_it_should_not_be,
        each_failure_says_what_to_do,
        a_missing_or_hung_adb_is_named
    ] {
        if arguments.contains(&"--ignored") || !name.contains(filter) {
            continue;
        }
        if arguments.contains(&"--list") {
            println!("{name}: test");
        } else {
            test();
            println!("test {name} ... ok");
        }
    }
    ExitCode::SUCCESS
}

/// A board, and its fewest moves.
fn board() -> (Puzzle, u32) {
    let puzzle = Generator::new().generate().unwrap();
    let fewest = solve(&puzzle).cost().unwrap();
    (puzzle, fewest)
}

fn play_with(adb: &Adb, player: Player) -> Result<Game, PlayError> {
    player
        .pause(Duration::ZERO)
        .play(&mut adb.connect()?, |_| {})
}

fn play(quirk: &str, player: Player) -> (StandIn, Result<Game, PlayError>) {
    let stand_in = StandIn::new(&board().0, quirk);
    let game = play_with(&stand_in.adb(), player);
    (stand_in, game)
}

fn games_are_won_in_the_fewest_moves() {
    let (puzzle, fewest) = board();
    for quirk in [
        "",
        "no buttons",
        "override",
        "displays",
        "folded",
        "slow",
        "several",
        "next level",
    ] {
        let stand_in = StandIn::new(&puzzle, quirk);
        let game = play_with(&stand_in.adb().serial("phone 1"), Player::new()).expect(quirk);
        let ending = if quirk == "next level" {
            Ending::ScreenChanged
        } else {
            Ending::Flooded
        };
        assert_eq!(
            (game.ending, game.moves, game.plans),
            (ending, fewest, 1),
            "{quirk}"
        );
        assert_eq!(
            (stand_in.is_won(), stand_in.taps()),
            (true, fewest),
            "{quirk}"
        );
    }
}

fn a_phone_and_its_display_can_be_chosen() {
    let stand_in = StandIn::new(&board().0, "folded");
    let adb = stand_in.adb().serial("model:One");
    let dark = play_with(&adb.clone().display(41), Player::new());
    assert!(matches!(dark, Err(PlayError::BlackScreen)));
    play_with(&adb.display(42), Player::new()).unwrap();
    assert!(stand_in.is_won());
}

fn a_lost_tap_is_sent_again() {
    let (stand_in, game) = play("drop one", Player::new());
    assert_eq!(game.unwrap().moves, board().1);
    assert_eq!((stand_in.is_won(), stand_in.taps()), (true, board().1 + 1));
}

fn a_wrong_move_leads_to_a_new_plan() {
    let (stand_in, game) = play("slip", Player::new());
    assert_eq!((game.unwrap().plans, stand_in.is_won()), (2, true));

    // The moves that were made count against the limit.
    let limit = board().1;
    let (stand_in, game) = play(
        "slip",
        Player::new().reader(Reader::new().move_limit(limit)),
    );
    assert!(matches!(game, Err(PlayError::OverLimit { left, .. }) if left == limit - 3));
    assert_eq!(stand_in.taps(), 3);
}

fn nothing_is_tapped_when_it_should_not_be() {
    let untapped = |quirk, player| {
        let (stand_in, game) = play(quirk, player);
        assert_eq!(stand_in.taps(), 0);
        game
    };
    let canceled = CancelToken::new();
    canceled.cancel();
    let too_few = Reader::new().move_limit(board().1 - 1);
    assert_eq!(
        untapped("", Player::new().dry_run(true)).unwrap().ending,
        Ending::DryRun
    );
    assert!(matches!(
        untapped("", Player::new().reader(too_few)),
        Err(PlayError::OverLimit { .. })
    ));
    assert!(matches!(
        untapped("smudge", Player::new()),
        Err(PlayError::Doubtful(_))
    ));
    assert!(matches!(
        untapped("", Player::new().cancel_with(&canceled)),
        Err(PlayError::Stopped(Stop::Canceled))
    ));
}

fn each_failure_says_what_to_do() {
    for (quirk, advice, taps) in [
        ("no device", "plug the phone in", 0),
        ("several", "(other, phone 1): choose one", 0),
        ("unauthorized", "accept the prompt", 0),
        ("offline", "adb reconnect", 0),
        ("no permissions", "udev rules", 0),
        ("recovery", "start it normally", 0),
        ("black", "forbids screenshots", 0),
        ("no capture", "(Capturing failed.): unlock", 0),
        ("menu", "Bring a game to the front", 0),
        ("refuse", "USB debugging (Security settings)", 1),
        ("unplugged", "check its cable", 2),
        ("deaf", "3 taps changed nothing", 3),
        ("contrary", "check where this game's flood starts", 4),
    ] {
        let (stand_in, game) = play(quirk, Player::new().reader(Reader::new().move_limit(40)));
        let message = game.unwrap_err().to_string();
        assert!(message.contains(advice), "{quirk}: {message}");
        assert_eq!(stand_in.taps(), taps, "{quirk}");
    }
}

fn a_missing_or_hung_adb_is_named() {
    let empty = tempfile::tempdir().unwrap();
    let missing = Adb::new().program(empty.path().join("nothing")).connect();
    assert!(missing.unwrap_err().to_string().contains("Install adb"));

    let stand_in = StandIn::new(&board().0, "hang");
    assert!(matches!(
        stand_in.adb().serial("phone 2").connect(),
        Err(DeviceError::NotFound(_))
    ));
    let hung = play_with(
        &stand_in.adb().timeout(Duration::from_millis(300)),
        Player::new(),
    );
    assert!(matches!(
        hung,
        Err(PlayError::Device(DeviceError::Hung { .. }))
    ));
}
