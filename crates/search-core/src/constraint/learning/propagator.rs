//! How a problem's own constraints join the engine.

use super::{Conflict, Lit, Trail};

/// Constraints that are cheaper to enforce in code than as clauses. `()` is no constraint.
///
/// A propagator must refuse every full assignment that breaks its constraints, and imply only what
/// they force. A reason that leaves out a cause makes the engine lose solutions.
///
/// ```
/// use search_core::Budget;
/// use search_core::constraint::{Conflict, Engine, Lit, Propagator, Trail};
///
/// /// At most one of five variables is true.
/// struct AtMostOne;
///
/// impl Propagator for AtMostOne {
///     fn propagate(&mut self, literal: Lit, trail: &mut Trail) -> Result<(), Conflict> {
///         if literal.is_positive() {
///             for other in (0..5).map(Lit::new).filter(|&other| other != literal) {
///                 trail.imply(!other, literal)?;
///             }
///         }
///         Ok(())
///     }
/// }
///
/// let mut engine = Engine::new(5, AtMostOne);
/// let mut meter = Budget::unlimited().start();
/// let mut solutions = 0;
/// while engine.next_solution(&mut meter)?.is_some() {
///     solutions += 1;
/// }
/// assert_eq!(solutions, 6);
/// # Ok::<(), search_core::Stop>(())
/// ```
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Propagator {
    /// Implies what follows now that `literal` is true. Called once for each literal, in the order
    /// of the trail, so the trail may hold later literals that it has not been told of.
    ///
    /// # Errors
    /// The conflict, if something that follows is false.
    fn propagate(&mut self, literal: Lit, trail: &mut Trail) -> Result<(), Conflict>;

    /// Takes back a call of [`propagate`](Self::propagate), failed or not. The latest comes first.
    #[inline]
    fn undo(&mut self, literal: Lit) {}

    /// Appends the literals that forced `literal` in a call of [`Trail::imply_tagged`]. All of them
    /// were true before that call.
    fn explain(&self, literal: Lit, tag: u32, causes: &mut Vec<Lit>) {}

    /// A costlier test, made when nothing is left to propagate. Returns true literals that cannot all
    /// hold, if it finds any.
    #[inline]
    fn check(&mut self, trail: &Trail) -> Option<Vec<Lit>> {
        None
    }
}

impl Propagator for () {
    fn propagate(&mut self, _: Lit, _: &mut Trail) -> Result<(), Conflict> {
        Ok(())
    }
}
