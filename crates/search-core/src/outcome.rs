//! What a search found, and what it knows.

use std::time::Duration;

use crate::Cost;

/// Why a search ended before it had settled the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Stop {
    /// The budget's time was used up.
    #[error("the time limit was reached")]
    TimeLimit,
    /// The budget's nodes were used up.
    #[error("the node limit was reached")]
    NodeLimit,
    /// Going on would have taken more memory than the budget allows.
    #[error("the memory limit was reached")]
    MemoryLimit,
    /// The budget's [`CancelToken`](crate::CancelToken) was canceled.
    #[error("the search was canceled")]
    Canceled,
    /// Nothing was found within the greatest cost that the caller allowed.
    #[error("no solution was found within the cost limit")]
    CostLimit,
    /// The search dropped states, as a beam does, and then ran out of them.
    #[error("the search dropped states and ran out of others")]
    Incomplete,
}

/// The three things that a search can know.
///
/// There is no fourth, so this enum may be matched exhaustively.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Status {
    /// There is a solution, which may or may not be [optimal](Outcome::is_optimal).
    Solved,
    /// It is proven that there is no solution.
    Unsolvable,
    /// No solution was found, and none was ruled out.
    Stopped(Stop),
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// States whose successors were listed.
    pub expanded: u64,
    /// Successors listed, duplicates included.
    pub generated: u64,
    /// The most memory in the search's own tables, sampled as they grow.
    pub peak_bytes: usize,
    /// The time spent searching.
    pub elapsed: Duration,
}

/// A search's answer: a solution of type `S` whose cost is of type `C`, or the reason for none.
///
/// A search with no notion of cost uses `()` for `C`, and cannot be asked whether it is optimal.
///
/// ```
/// use search_core::{Outcome, Stats, Status, Stop};
///
/// let outcome = Outcome::solved("UULDR", 5, 4, Stats::default()).cut_short(Stop::TimeLimit);
/// assert_eq!(outcome.status(), Status::Solved);
/// assert!(!outcome.is_optimal()); // four moves might do
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(deserialize = "S: serde::Deserialize<'de>, C: serde::Deserialize<'de>"))
)]
#[must_use]
pub struct Outcome<S, C = u32> {
    answer: Answer<S, C>,
    #[cfg_attr(
        feature = "serde",
        serde(deserialize_with = "crate::cost::stored::cost")
    )]
    lower_bound: C,
    stats: Stats,
}

/// The names here are part of an outcome's stored form.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
enum Answer<S, C> {
    Solved {
        solution: S,
        cost: C,
        stop: Option<Stop>,
    },
    Unsolvable,
    Stopped {
        stop: Stop,
        partial: Option<S>,
    },
    /// Unsolvable too, with the path that came nearest.
    Unreachable {
        nearest: S,
    },
}

impl<S, C: Copy + PartialOrd + Default> Outcome<S, C> {
    /// A solution, and a proven bound below which there is none.
    pub fn solved(solution: S, cost: C, lower_bound: C, stats: Stats) -> Self {
        Self {
            answer: Answer::Solved {
                solution,
                cost,
                stop: None,
            },
            lower_bound,
            stats,
        }
    }

    /// A proof that there is no solution.
    pub fn unsolvable(stats: Stats) -> Self {
        Self {
            answer: Answer::Unsolvable,
            lower_bound: C::default(),
            stats,
        }
    }

    /// As [`unsolvable`](Self::unsolvable), with the nearest thing to a solution.
    pub(crate) fn unreachable(nearest: Option<S>, stats: Stats) -> Self {
        Self {
            answer: nearest.map_or(Answer::Unsolvable, |nearest| Answer::Unreachable {
                nearest,
            }),
            ..Self::unsolvable(stats)
        }
    }

    /// No solution yet, with the nearest thing to one if there is such a thing.
    pub fn stopped(stop: Stop, partial: Option<S>, lower_bound: C, stats: Stats) -> Self {
        Self {
            answer: Answer::Stopped { stop, partial },
            lower_bound,
            stats,
        }
    }

    /// Records what ended the search for a better solution. Changes only a solved outcome.
    pub fn cut_short(mut self, reason: impl Into<Option<Stop>>) -> Self {
        if let Answer::Solved { stop, .. } = &mut self.answer {
            *stop = reason.into();
        }
        self
    }

    /// Solved, unsolvable or stopped.
    pub fn status(&self) -> Status {
        match self.answer {
            Answer::Solved { .. } => Status::Solved,
            Answer::Unsolvable | Answer::Unreachable { .. } => Status::Unsolvable,
            Answer::Stopped { stop, .. } => Status::Stopped(stop),
        }
    }

    /// The best solution found.
    pub fn solution(&self) -> Option<&S> {
        match &self.answer {
            Answer::Solved { solution, .. } => Some(solution),
            _ => None,
        }
    }

    /// The best solution found, by value.
    pub fn into_solution(self) -> Option<S> {
        match self.answer {
            Answer::Solved { solution, .. } => Some(solution),
            _ => None,
        }
    }

    /// The nearest that a search came to a solution, if it has none. A [`Search`](crate::Search)
    /// has this even when it has proven that there is none.
    ///
    /// ```
    /// use search_core::{Status, search};
    ///
    /// let up_to_a_wall = |&x: &i32| (x < 7).then_some((x + 1, 1));
    /// let outcome = search(0, up_to_a_wall, |&x| x == 10).admissible(|&x| 10 - x).run()?;
    /// assert_eq!(outcome.status(), Status::Unsolvable);
    /// assert_eq!(outcome.partial().unwrap().states().last(), Some(&7));
    /// # Ok::<(), search_core::SearchError>(())
    /// ```
    pub fn partial(&self) -> Option<&S> {
        match &self.answer {
            Answer::Stopped { partial, .. } => partial.as_ref(),
            Answer::Unreachable { nearest } => Some(nearest),
            _ => None,
        }
    }

    /// The cost of the [solution](Self::solution).
    pub fn cost(&self) -> Option<C> {
        match self.answer {
            Answer::Solved { cost, .. } => Some(cost),
            _ => None,
        }
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> C {
        self.lower_bound
    }

    /// What ended the search early, whether or not it had a solution by then.
    pub fn stop(&self) -> Option<Stop> {
        match self.answer {
            Answer::Solved { stop, .. } => stop,
            Answer::Unsolvable | Answer::Unreachable { .. } => None,
            Answer::Stopped { stop, .. } => Some(stop),
        }
    }

    /// Whether the search ran to its end, with no [`stop`](Self::stop). A list of solutions then
    /// lacks none that was asked for.
    pub fn is_complete(&self) -> bool {
        self.stop().is_none()
    }

    /// The work that the search did.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Converts the solution, or the partial one, and keeps everything else.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Outcome<T, C> {
        let answer = match self.answer {
            Answer::Solved {
                solution,
                cost,
                stop,
            } => Answer::Solved {
                solution: convert(solution),
                cost,
                stop,
            },
            Answer::Unsolvable => Answer::Unsolvable,
            Answer::Unreachable { nearest } => Answer::Unreachable {
                nearest: convert(nearest),
            },
            Answer::Stopped { stop, partial } => Answer::Stopped {
                stop,
                partial: partial.map(convert),
            },
        };
        Outcome {
            answer,
            lower_bound: self.lower_bound,
            stats: self.stats,
        }
    }
}

impl<S, C: Cost> Outcome<S, C> {
    /// Whether there is a solution and it is proven that none costs less.
    pub fn is_optimal(&self) -> bool {
        self.cost().is_some_and(|cost| cost <= self.lower_bound)
    }
}
