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
    /// there will be one [`undo`](Self::undo) for it, unless the search ends first.
    fn assign(&mut self, variable: Self::Variable, value: Self::Value) -> bool;

    /// Takes back the last [`assign`](Self::assign), and all that was propagated from it.
    fn undo(&mut self);

    /// Looks ahead at the open variables, and returns `false` on seeing a dead end. Only forward
    /// checking calls it: once before the search, and after each value that agrees.
    fn propagate(&mut self) -> bool;

    /// The solution, if the values given make one. Called when no variable is left.
    fn solution(&self) -> Option<Self::Solution>;
}

/// Depth-first search on a [`Csp`], for its first solution or [all of them](Self::solutions). Each
/// value tried is a node.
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
///     fn values(&self, _position: usize) -> Vec<u32> { (0..10).collect() }
///     fn assign(&mut self, _position: usize, digit: u32) -> bool {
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
    dynamic_ordering: bool,
}

impl<O> Backtracker<O> {
    /// Plain backtracking, which takes each stage's variables in the given order.
    pub fn new(ordering: O) -> Self {
        Self {
            ordering,
            forward_checking: false,
            dynamic_ordering: false,
        }
    }

    /// Whether to [propagate](Csp::propagate) before the search and after each value.
    pub fn forward_checking(mut self, on: bool) -> Self {
        self.forward_checking = on;
        self
    }

    /// Whether to sort the stage's [open](Csp::is_open) variables again before every choice,
    /// instead of once when the stage begins. Each node then costs a sort, but the search can
    /// always take the variable with the fewest values left. Ties stay as the last sort left them.
    ///
    /// ```
    /// use search_core::Budget;
    /// use search_core::constraint::{Backtracker, Csp};
    ///
    /// /// Twenty queens, as (row, column), of which none attacks another.
    /// struct Queens(Vec<(i32, i32)>);
    ///
    /// impl Csp for Queens {
    ///     type Variable = i32;
    ///     type Value = i32;
    ///     type Solution = Vec<(i32, i32)>;
    ///
    ///     fn variables(&self, _stage: usize) -> Vec<i32> { (0..20).collect() }
    ///     fn values(&self, row: i32) -> Vec<i32> {
    ///         let attacks = |(r, c): (i32, i32), x: i32| c == x || (r - row).abs() == (c - x).abs();
    ///         (0..20).filter(|&x| !self.0.iter().any(|&queen| attacks(queen, x))).collect()
    ///     }
    ///     fn assign(&mut self, row: i32, column: i32) -> bool { self.0.push((row, column)); true }
    ///     fn undo(&mut self) { self.0.pop(); }
    ///     fn propagate(&mut self) -> bool { true }
    ///     fn solution(&self) -> Option<Self::Solution> { Some(self.0.clone()) }
    /// }
    ///
    /// let fewest_values = |queens: &Queens, rows: &mut [i32]| {
    ///     rows.sort_by_cached_key(|&row| queens.values(row).len());
    /// };
    /// let solves = |dynamic| {
    ///     let search = Backtracker::new(fewest_values).dynamic_ordering(dynamic);
    ///     let outcome = search.solve(&mut Queens(Vec::new()), &Budget::unlimited().nodes(10_000));
    ///     outcome.solution().is_some()
    /// };
    /// assert!(solves(true) && !solves(false));
    /// ```
    pub fn dynamic_ordering(mut self, on: bool) -> Self {
        self.dynamic_ordering = on;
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
        Cursor::new(self, problem).next_solution(problem, meter, &mut observer)
    }

    /// Lists every solution, searching for each only when it is asked for. If the meter's budget
    /// runs out, the last item is the reason; otherwise the end of the list proves that there is no
    /// other solution.
    ///
    /// `problem` is left as it was when the last item was returned. Once the list has ended without
    /// an error, every value has been taken back.
    ///
    /// ```
    /// # use search_core::Budget;
    /// # use search_core::constraint::{Backtracker, Csp};
    /// # /// Three different digits that add up to 23.
    /// # struct Digits(Vec<u32>);
    /// # impl Csp for Digits {
    /// #     type Variable = usize;
    /// #     type Value = u32;
    /// #     type Solution = Vec<u32>;
    /// #     fn variables(&self, _: usize) -> Vec<usize> { vec![0, 1, 2] }
    /// #     fn values(&self, _: usize) -> Vec<u32> { (0..10).collect() }
    /// #     fn assign(&mut self, _: usize, digit: u32) -> bool {
    /// #         let is_new = !self.0.contains(&digit);
    /// #         self.0.push(digit);
    /// #         is_new
    /// #     }
    /// #     fn undo(&mut self) { self.0.pop(); }
    /// #     fn propagate(&mut self) -> bool { true }
    /// #     fn solution(&self) -> Option<Vec<u32>> {
    /// #         (self.0.iter().sum::<u32>() == 23).then(|| self.0.clone())
    /// #     }
    /// # }
    /// // `Digits` is the problem in the example of `Backtracker`.
    /// let search = Backtracker::new(|_: &Digits, _: &mut [usize]| {});
    /// let (mut problem, mut meter) = (Digits(Vec::new()), Budget::unlimited().start());
    /// let first_two: Result<Vec<_>, _> = search.solutions(&mut problem, &mut meter).take(2).collect();
    /// assert_eq!(first_two?, [[6, 8, 9], [6, 9, 8]]);
    /// # Ok::<(), search_core::Stop>(())
    /// ```
    pub fn solutions<P: Csp>(
        &self,
        problem: &mut P,
        meter: &mut Meter,
    ) -> impl Iterator<Item = Result<P::Solution, Stop>>
    where
        O: Ordering<P>,
    {
        let mut cursor = Some(Cursor::new(self, problem));
        std::iter::from_fn(move || {
            let found = cursor.as_mut()?.next_solution(problem, meter, &mut ());
            if found.is_err() {
                cursor = None;
            }
            found.transpose()
        })
    }

    fn look_ahead(&self, problem: &mut impl Csp) -> bool {
        !self.forward_checking || problem.propagate()
    }
}

/// How far a search has come, so that it can go on after a solution.
struct Cursor<'a, O, P: Csp> {
    settings: &'a Backtracker<O>,
    /// The variables of each stage that has begun, in the order that they are tried.
    stages: Vec<Vec<P::Variable>>,
    path: Vec<Choice<P::Value>>,
    /// Whether to go deeper next. False after a dead end or a solution.
    descend: bool,
}

/// A variable on the path, and the values that it has yet to try.
struct Choice<V> {
    stage: usize,
    /// The variable's index in its stage.
    index: usize,
    untried: std::vec::IntoIter<V>,
    /// Whether it has a value, which must be undone before the next is tried.
    assigned: bool,
}

impl<'a, O: Ordering<P>, P: Csp> Cursor<'a, O, P> {
    fn new(settings: &'a Backtracker<O>, problem: &mut P) -> Self {
        Self {
            settings,
            stages: Vec::new(),
            path: Vec::new(),
            descend: settings.look_ahead(problem),
        }
    }

    fn next_solution(
        &mut self,
        problem: &mut P,
        meter: &mut Meter,
        observer: &mut impl Observer<P, ()>,
    ) -> Result<Option<P::Solution>, Stop> {
        loop {
            if std::mem::take(&mut self.descend) {
                if let Some((stage, index)) = self.next_open(problem) {
                    let values = problem.values(self.stages[stage][index]);
                    meter.generate(values.len() as u64);
                    self.path.push(Choice {
                        stage,
                        index,
                        untried: values.into_iter(),
                        assigned: false,
                    });
                } else if let Some(solution) = problem.solution() {
                    observer.solved(problem, ());
                    return Ok(Some(solution));
                }
            }
            let Some(choice) = self.path.last_mut() else {
                return Ok(None);
            };
            if std::mem::replace(&mut choice.assigned, true) {
                problem.undo();
            }
            self.stages.truncate(choice.stage + 1);
            if let Some(value) = choice.untried.next() {
                meter.expand()?;
                let variable = self.stages[choice.stage][choice.index];
                self.descend = problem.assign(variable, value) && self.settings.look_ahead(problem);
                tell(observer, problem, ());
            } else {
                self.path.pop();
            }
        }
    }

    /// The stage and index of the next variable to decide. Begins new stages as it needs them.
    fn next_open(&mut self, problem: &P) -> Option<(usize, usize)> {
        let (ordering, is_dynamic) = (&self.settings.ordering, self.settings.dynamic_ordering);
        let (first_stage, mut first_index) =
            (self.path.last()).map_or((0, 0), |last| (last.stage, last.index + 1));
        for stage in first_stage..problem.stages() {
            if stage == self.stages.len() {
                let mut variables = problem.variables(stage);
                if !is_dynamic {
                    ordering.sort(problem, &mut variables);
                }
                self.stages.push(variables);
            }
            let rest = &mut self.stages[stage][first_index..];
            if is_dynamic {
                // The open variables go last, so that they can be sorted as one slice.
                rest.sort_by_key(|&variable| problem.is_open(variable));
            }
            if let Some(open) = rest.iter().position(|&variable| problem.is_open(variable)) {
                if is_dynamic {
                    ordering.sort(problem, &mut rest[open..]);
                }
                return Some((stage, first_index + open));
            }
            first_index = 0;
        }
        None
    }
}
