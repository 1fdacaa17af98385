//! Backtracking and forward checking.

use super::Ordering;
use crate::observer::tell;
use crate::{Budget, Meter, Observer, Outcome, Stop};

/// A constraint satisfaction problem that is changed in place.
pub trait Csp {
    /// Something to decide.
    type Variable: Copy;
    /// A way to decide it.
    type Value;
    /// What a finished search returns.
    type Solution;

    /// The number of stages. A stage's variables are listed and sorted when those of the stage
    /// before all have values, and a dead end backs up into that stage.
    fn stages(&self) -> usize {
        1
    }

    /// The variables of a stage, counted from 0.
    fn variables(&self, stage: usize) -> Vec<Self::Variable>;

    /// Whether `variable` still needs a value. One that does not is passed over, and is no node.
    #[expect(unused_variables, reason = "the name documents the argument")]
    fn is_open(&self, variable: Self::Variable) -> bool {
        true
    }

    /// The values to try, in order.
    fn values(&self, variable: Self::Variable) -> Vec<Self::Value>;

    /// Gives `variable` a value, and says whether that agrees with those given so far. Either way
    /// there will be one [`undo`](Self::undo) for it, unless a solution is found.
    fn assign(&mut self, variable: Self::Variable, value: Self::Value) -> bool;

    /// Takes back the last [`assign`](Self::assign), and all that was propagated from it.
    fn undo(&mut self);

    /// Looks ahead at the open variables, and returns `false` on seeing a dead end. Only forward
    /// checking calls it: once before the search, and after each value that agrees.
    fn propagate(&mut self) -> bool;

    /// The solution, if the values given make one. Called when no variable is left.
    fn solution(&self) -> Option<Self::Solution>;
}

/// Depth-first search on a [`Csp`], to its first solution. Each value tried is a node.
///
/// ```
/// use search_core::Budget;
/// use search_core::constraint::{Backtracker, Csp};
///
/// /// Three different digits that add up to 23.
/// struct Digits(Vec<u32>);
///
/// impl Csp for Digits {
///     type Variable = usize;
///     type Value = u32;
///     type Solution = Vec<u32>;
///
///     fn variables(&self, _stage: usize) -> Vec<usize> { vec![0, 1, 2] }
///     fn values(&self, _place: usize) -> Vec<u32> { (0..10).collect() }
///     fn assign(&mut self, _place: usize, digit: u32) -> bool {
///         let is_new = !self.0.contains(&digit);
///         self.0.push(digit);
///         is_new
///     }
///     fn undo(&mut self) { self.0.pop(); }
///     fn propagate(&mut self) -> bool {
///         self.0.iter().sum::<u32>() + 9 * (3 - self.0.len() as u32) >= 23
///     }
///     fn solution(&self) -> Option<Vec<u32>> {
///         (self.0.iter().sum::<u32>() == 23).then(|| self.0.clone())
///     }
/// }
///
/// let search = Backtracker::new(|_: &Digits, _: &mut [usize]| {}).forward_checking(true);
/// let outcome = search.solve(&mut Digits(Vec::new()), &Budget::unlimited());
/// assert_eq!(outcome.solution(), Some(&vec![6, 8, 9]));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Backtracker<O> {
    ordering: O,
    forward_checking: bool,
}

/// A variable on the way down, and the values that it has yet to try.
struct Choice<V> {
    stage: usize,
    place: usize,
    untried: std::vec::IntoIter<V>,
    assigned: bool,
}

impl<O> Backtracker<O> {
    /// Plain backtracking, which takes each stage's variables in the given order.
    pub fn new(ordering: O) -> Self {
        Self {
            ordering,
            forward_checking: false,
        }
    }

    /// Whether to [propagate](Csp::propagate) before the search and after each value.
    pub fn forward_checking(mut self, on: bool) -> Self {
        self.forward_checking = on;
        self
    }

    /// Searches within `budget`, and leaves `problem` as it was when the search ended.
    pub fn solve<P: Csp>(&self, problem: &mut P, budget: &Budget) -> Outcome<P::Solution, ()>
    where
        O: Ordering<P>,
    {
        let mut meter = budget.start();
        match self.search(problem, &mut meter) {
            Ok(Some(solution)) => Outcome::solved(solution, (), (), meter.stats()),
            Ok(None) => Outcome::unsolvable(meter.stats()),
            Err(stop) => Outcome::stopped(stop, None, (), meter.stats()),
        }
    }

    /// Like [`solve`](Self::solve), as one phase of a larger search. `None` means no solution.
    ///
    /// # Errors
    /// If the meter's budget runs out.
    pub fn search<P: Csp>(
        &self,
        problem: &mut P,
        meter: &mut Meter,
    ) -> Result<Option<P::Solution>, Stop>
    where
        O: Ordering<P>,
    {
        self.search_observed(problem, meter, ())
    }

    /// As [`search`](Self::search), showing `observer` the problem after each value is given.
    ///
    /// # Errors
    /// If the meter's budget runs out.
    pub fn search_observed<P: Csp>(
        &self,
        problem: &mut P,
        meter: &mut Meter,
        mut observer: impl Observer<P, ()>,
    ) -> Result<Option<P::Solution>, Stop>
    where
        O: Ordering<P>,
    {
        let mut stages = Vec::new();
        let mut path: Vec<Choice<P::Value>> = Vec::new();
        let mut consistent = self.look_ahead(problem);
        loop {
            if consistent {
                let after = path
                    .last()
                    .map_or((0, 0), |last| (last.stage, last.place + 1));
                if let Some((stage, place)) = self.next_open(problem, &mut stages, after) {
                    let values = problem.values(stages[stage][place]);
                    meter.generate(values.len() as u64);
                    path.push(Choice {
                        stage,
                        place,
                        untried: values.into_iter(),
                        assigned: false,
                    });
                } else if let Some(solution) = problem.solution() {
                    observer.solved(problem, ());
                    return Ok(Some(solution));
                }
            }
            let Some(choice) = path.last_mut() else {
                return Ok(None);
            };
            if std::mem::replace(&mut choice.assigned, true) {
                problem.undo();
            }
            stages.truncate(choice.stage + 1);
            if let Some(value) = choice.untried.next() {
                meter.expand()?;
                let variable = stages[choice.stage][choice.place];
                consistent = problem.assign(variable, value) && self.look_ahead(problem);
                tell(&mut observer, problem, ());
            } else {
                path.pop();
                consistent = false;
            }
        }
    }

    fn look_ahead(&self, problem: &mut impl Csp) -> bool {
        !self.forward_checking || problem.propagate()
    }

    /// The first open variable from a stage and a place on. Begins new stages as it needs them.
    fn next_open<P: Csp>(
        &self,
        problem: &P,
        stages: &mut Vec<Vec<P::Variable>>,
        (first_stage, mut first_place): (usize, usize),
    ) -> Option<(usize, usize)>
    where
        O: Ordering<P>,
    {
        for stage in first_stage..problem.stages() {
            if stage == stages.len() {
                let mut variables = problem.variables(stage);
                self.ordering.sort(problem, &mut variables);
                stages.push(variables);
            }
            let variables = &stages[stage];
            let open = (first_place..variables.len()).find(|&i| problem.is_open(variables[i]));
            if let Some(place) = open {
                return Some((stage, place));
            }
            first_place = 0;
        }
        None
    }
}
