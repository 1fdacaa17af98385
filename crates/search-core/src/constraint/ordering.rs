//! Which variable a backtracking search takes first.

use super::Csp;

/// Puts a stage's variables in the order that they are to be tried.
///
/// [`Order`] has the textbook ones. Any closure of the same shape as [`sort`](Self::sort) is one too.
pub trait Ordering<P: Csp> {
    /// Sorts `variables`, given the problem as it stands: when their stage begins, or with [dynamic
    /// ordering](super::Backtracker::dynamic_ordering), before every choice.
    fn sort(&self, problem: &P, variables: &mut [P::Variable]);
}

impl<P: Csp, F: Fn(&P, &mut [P::Variable])> Ordering<P> for F {
    fn sort(&self, problem: &P, variables: &mut [P::Variable]) {
        self(problem, variables);
    }
}

/// A problem that can score its variables for an [`Order`]. Scores are not negative.
pub trait Scored: Csp {
    /// The higher, the less freedom `variable` has.
    fn constrained(&self, variable: Self::Variable) -> f64;

    /// The higher, the more freedom `variable` takes from the others.
    fn constraining(&self, variable: Self::Variable) -> f64;
}

/// The textbook orderings. Ties stay in the problem's own order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// The problem's own order.
    None,
    /// The highest [`Scored::constrained`] first.
    MostConstrained,
    /// The highest [`Scored::constraining`] first.
    MostConstraining,
    /// The highest product of the two first. Scaling either to 0..1 would give the same order.
    #[default]
    Hybrid,
}

crate::names!(Order, "ordering", {
    None => "none",
    MostConstrained => "most-constrained",
    MostConstraining => "most-constraining",
    Hybrid => "hybrid",
});

impl<P: Scored> Ordering<P> for Order {
    fn sort(&self, problem: &P, variables: &mut [P::Variable]) {
        let score = |variable| match self {
            Self::None => 0.0,
            Self::MostConstrained => problem.constrained(variable),
            Self::MostConstraining => problem.constraining(variable),
            Self::Hybrid => problem.constrained(variable) * problem.constraining(variable),
        };
        let mut scored: Vec<_> = variables.iter().map(|&v| (score(v), v)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (slot, (_, variable)) in variables.iter_mut().zip(scored) {
            *slot = variable;
        }
    }
}
