//! Every algorithm tells an observer and a progress callback what it does.

use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use puzzle_io::Svg;
use search_core::{Budget, Observer, Outcome, Progress, Trace};

/// A trace, and every answer.
struct Log<S, C> {
    trace: Trace<S>,
    asked: u64,
    answers: Vec<(S, C)>,
}

impl<S: Clone, C> Observer<S, C> for Log<S, C> {
    fn wants_next(&mut self) -> bool {
        self.asked += 1;
        Observer::<S, C>::wants_next(&mut self.trace)
    }

    fn expanded(&mut self, state: &S, cost: C) {
        self.trace.expanded(state, cost);
    }

    fn solved(&mut self, state: &S, cost: C) {
        self.answers.push((state.clone(), cost));
    }
}

/// `solve` takes a budget and perhaps an observer, and `number` is a cost as progress gives it.
fn check_watching<
    S: Clone + PartialEq,
    T: PartialEq + Debug,
    C: Copy + PartialOrd + Default + Debug,
>(
    name: &str,
    solve: impl Fn(Budget, Option<&mut Log<S, C>>) -> Outcome<T, C>,
    is_answer: impl Fn(&S, &T) -> Option<bool>,
    draw: impl Fn(&S) -> Svg,
    number: impl Fn(C) -> f64,
) {
    let budget = Budget::unlimited().nodes(400_000);
    let heard = Arc::new(Mutex::new(Vec::new()));
    let ear = Arc::clone(&heard);
    let listening = (budget.clone())
        .on_progress(move |progress: &Progress| ear.lock().unwrap().push(*progress));
    let mut log = Log {
        trace: Trace::new(16),
        asked: 0,
        answers: Vec::new(),
    };
    let (plain, watched) = (solve(budget, None), solve(listening, Some(&mut log)));
    let (solution, cost) = (plain.solution().expect(name), plain.cost().unwrap());
    assert_eq!(watched.solution(), Some(solution), "{name}");
    assert_eq!(watched.lower_bound(), plain.lower_bound(), "{name}");
    assert_eq!(watched.stats().expanded, plain.stats().expanded, "{name}");

    // A rule that searches nothing counts no nodes, but still shows its steps.
    assert!([0, log.asked].contains(&plain.stats().expanded), "{name}");
    let states: Vec<&S> = log.trace.states().map(|(_, state)| state).collect();
    assert!(
        states
            .iter()
            .all(|state| is_answer(state, solution).is_none()),
        "{name}"
    );
    let frames: Vec<Svg> = states.into_iter().map(&draw).collect();
    assert!(
        frames
            .iter()
            .any(|frame| frame.to_string() != frames[0].to_string()),
        "{name}"
    );

    let (last, last_cost) = log.answers.last().expect(name);
    assert_eq!(
        (is_answer(last, solution), *last_cost),
        (Some(true), cost),
        "{name}"
    );
    assert!(log.answers.is_sorted_by(|a, b| a.1 > b.1), "{name}");
    let size = |drawing: &Svg| drawing.size().map(f64::to_bits);
    assert!(
        frames.iter().all(|frame| size(frame) == size(&draw(last))),
        "{name}"
    );

    let heard = heard.lock().unwrap();
    let mut bests: Vec<f64> = heard.iter().filter_map(|progress| progress.best).collect();
    bests.dedup();
    assert!(
        bests
            .into_iter()
            .eq(log.answers.iter().map(|answer| number(answer.1))),
        "{name}"
    );
    let (bound, proven) = (
        heard.last().unwrap().lower_bound,
        number(plain.lower_bound()),
    );
    assert!(bound <= proven && (bound > 0.0) == (proven > 0.0), "{name}");
}

/// The crates share names but no trait.
macro_rules! check_watching {
    ($krate:ident, $algorithms:expr, $puzzle:expr, $is_same:expr, $number:expr) => {
        let puzzle: $krate::Puzzle = $puzzle;
        for &algorithm in $algorithms {
            let solve = |budget, log: Option<&mut Log<$krate::State, _>>| {
                let solver = $krate::Solver::new().algorithm(algorithm).budget(budget);
                match log {
                    Some(log) => solver.solve_observed(&puzzle, log),
                    None => solver.solve(&puzzle),
                }
            };
            check_watching(
                algorithm.name(),
                solve,
                |state, solution| state.answer().map(|answer| $is_same(answer, solution)),
                |state| $krate::draw::state(&puzzle, state),
                $number,
            );
        }
    };
}

#[test]
fn every_kami_algorithm_can_be_watched() {
    let colors = [0, 1, 2, 1, 0, 2, 1, 2, 0];
    let path = kami::Puzzle::new(colors, (1..9).map(|next| [next - 1, next])).unwrap();
    check_watching!(kami, kami::Algorithm::ALL, path, <[_]>::eq, f64::from);
    let board = kami::Generator::new().moves(7).generate().unwrap();
    check_watching!(kami, &[kami::Algorithm::Blobs], board, <[_]>::eq, f64::from);
}

#[test]
fn every_color_flood_algorithm_can_be_watched() {
    let board = color_flood::Generator::new().generate().unwrap();
    check_watching!(
        color_flood,
        color_flood::Algorithm::ALL,
        board,
        <[_]>::eq,
        f64::from
    );
}

#[test]
fn every_amado_algorithm_can_be_watched() {
    let board = |rows, columns| {
        amado::Generator::new()
            .size(rows, columns)
            .generate()
            .unwrap()
    };
    check_watching!(
        amado,
        amado::Algorithm::ALL,
        board(2, 3),
        <[_]>::eq,
        f64::from
    );
    let scalable = [amado::Algorithm::Optimal, amado::Algorithm::Quick];
    check_watching!(amado, &scalable, board(5, 5), <[_]>::eq, f64::from);
}

#[test]
fn every_akari_algorithm_can_be_watched() {
    let board = "_____\n_1___\n_____\n___2_\n_____".parse().unwrap();
    let is_same = |a: &akari::Solution, b: &akari::Solution| a.bulbs() == b.bulbs();
    check_watching!(akari, akari::Algorithm::ALL, board, is_same, |()| 0.0);
}

#[test]
fn every_tangram_algorithm_can_be_watched() {
    use tangram::Algorithm::{Corners, Dfs};
    let of_mode = tangram::Algorithm::for_mode;
    // Annealing needs far more nodes to make a figure exactly.
    for (name, algorithms) in [
        ("house", &[Corners, Dfs][..]),
        ("rectangle", of_mode(tangram::Mode::Thirteen)),
        ("heart", of_mode(tangram::Mode::Any)),
    ] {
        let figure = tangram::samples::get(name).unwrap();

        check_watching!(
            tangram,
            algorithms,
            figure,
            tangram::Arrangement::eq,
            f64::from
        );
    }
}
