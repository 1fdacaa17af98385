//! The promises that the five puzzle crates make alike.

mod budgets;
mod threads;
mod traits;
mod watching;

#[test]
fn public_types_can_be_shared_between_threads() {
    fn shared<T: Send + Sync + 'static>() {}
    macro_rules! shared {
        ($($krate:ident: $($name:ty),*;)*) => {$({
            use $krate::*;
            shared::<(Puzzle, Position, Solver, Algorithm, State, Hint, Generator, draw::Svg)>();
            shared::<(PuzzleError, MoveError, GenerateError, ParseError, UnknownName)>();
            shared::<(Budget, CancelToken, Progress, Trace<State>, Outcome<State>)>();
            shared::<($($name,)*)>();
        })*};
    }
    shared! {
        kami: Grid, LimitWarning, picture::Reader, picture::Reading;
        color_flood: picture::Reader, picture::Reading;
        tangram: Arrangement, Rules, HintError, picture::Reader, picture::Reading;
        akari: Solution, Review, Mistake, HintError, hint::Hints, solve::Solutions;
        amado: Game, Hinter, HintError, Obstacle;
    }
    shared::<(
        search_core::Meter,
        search_core::Alarm,
        search_core::SearchError,
    )>();
    shared::<(
        geometry::Mask,
        geometry::Region,
        geometry::Body,
        geometry::Coverage,
        geometry::Board,
    )>();
}
