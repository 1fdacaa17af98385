//! What each puzzle crate has to offer, to be solved on the page.

use anyhow::Result;
use puzzle_io::Svg;
use search_core::{Budget, Observer, Outcome};

use super::{Choice, Step, Verdict};

/// A puzzle, in the terms of its own crate.
pub(crate) trait Solvable: Send + Sync + 'static {
    type Answer: Send;
    type Cost: Copy + PartialOrd + Default + Send;
    type State: Clone + Send + Sync;
    type Move: Send + Sync;

    /// Whether the answer is its last picture, and not the way there.
    const IS_A_PICTURE: bool = false;

    /// The default first.
    fn algorithms(&self) -> Vec<Choice>;

    fn solve(
        &self,
        algorithm: &str,
        budget: Budget,
        observer: impl Observer<Self::State, Self::Cost>,
    ) -> Result<Outcome<Self::Answer, Self::Cost>>;

    fn verdict(&self, outcome: &Outcome<Self::Answer, Self::Cost>) -> Verdict;

    /// The answer that a state holds, if it is solved.
    fn answer(state: &Self::State) -> Option<Self::Answer>;

    /// What to show of an outcome.
    fn shown(outcome: &Outcome<Self::Answer, Self::Cost>) -> Option<&Self::Answer> {
        outcome.solution()
    }

    fn score(answer: &Self::Answer) -> f64;

    /// An answer as moves, checked by the rules.
    fn moves(&self, answer: &Self::Answer) -> Result<Vec<Self::Move>>;

    fn step(&self, step: &Self::Move) -> Step;

    /// The board after the moves `made`, with the `next` marked.
    fn frame(&self, made: &[Self::Move], next: Option<&Self::Move>) -> Result<Svg>;

    fn sheet(&self, moves: &[Self::Move], title: &str) -> Result<Svg>;

    fn draw_state(&self, state: &Self::State) -> Svg;
}
