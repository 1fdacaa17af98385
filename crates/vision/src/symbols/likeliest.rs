//! Letting a puzzle's rules choose among the readings of doubtful cells.

use crate::sort_by_number;

/// The most readings that are tried.
const TRIES: usize = 100;
/// No reading is tried that is this many times less likely than the first.
const FARFETCHED: f32 = 1000.0;
/// A guess is doubtful if it is this many times less likely than another, and a rival reading
/// counts unless it is.
const CLEAR: f32 = 10.0;

/// What [`likeliest`] chose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<T> {
    /// One value for each cell.
    pub values: Vec<T>,
    /// Whether the rules accept them. If they accept no reading, this is the likeliest one.
    pub is_sound: bool,
    /// The cells that the rules mended against their looks, or left open between two values.
    pub doubtful: Vec<usize>,
}

/// The guesses that a reading takes in place of their cells' best ones.
struct Departure<T> {
    changes: Vec<(usize, T)>,
    /// How many times less likely that makes it.
    odds: f32,
}

/// The likeliest reading that `is_sound`, from each cell's [guesses](crate::Glyph::guesses) and
/// their chances. At most a hundred readings are tried. If a cell has no guess there is no reading,
/// and the choice has no values.
///
/// ```
/// // A 1 and a smudged digit, which must add up to 9.
/// let guesses = [vec![(1, 1.0)], vec![(3, 0.6), (8, 0.4)]];
/// let choice = vision::likeliest(&guesses, |digits| digits[0] + digits[1] == 9);
/// assert_eq!(choice.values, [1, 8]);
/// assert!(choice.is_sound && choice.doubtful.is_empty());
///
/// // Rules that accept both leave the doubt.
/// assert_eq!(vision::likeliest(&guesses, |_| true).doubtful, [1]);
/// assert!(!vision::likeliest::<u8>(&[vec![]], |_| true).is_sound);
/// ```
pub fn likeliest<T: Copy + PartialEq>(
    guesses: &[Vec<(T, f32)>],
    mut is_sound: impl FnMut(&[T]) -> bool,
) -> Choice<T> {
    let mut choice = Choice {
        values: Vec::new(),
        is_sound: false,
        doubtful: Vec::new(),
    };
    let best_of = |cell: &Vec<(T, f32)>| cell.iter().copied().min_by(|a, b| b.1.total_cmp(&a.1));
    let Some(best) = guesses.iter().map(best_of).collect::<Option<Vec<_>>>() else {
        return choice;
    };
    choice.values.extend(best.iter().map(|guess| guess.0));
    let (first, mut limit) = (choice.values.clone(), FARFETCHED);
    for Departure { changes, odds } in departures(guesses, &best) {
        if odds > limit {
            break;
        }
        let mut values = first.clone();
        for &(cell, value) in &changes {
            values[cell] = value;
        }
        if !is_sound(&values) {
            continue;
        }
        if choice.is_sound {
            let differing = (0..values.len()).filter(|&cell| values[cell] != choice.values[cell]);
            choice.doubtful.extend(differing);
        } else {
            (choice.values, choice.is_sound, limit) = (values, true, odds * CLEAR);
            let mended = changes.iter().map(|change| change.0);
            choice.doubtful.extend(mended.filter(|_| odds > CLEAR));
        }
    }
    choice.doubtful.sort_unstable();
    choice.doubtful.dedup();
    choice
}

/// The likeliest readings, in order. Keeping the best after each cell loses none of them.
fn departures<T: Copy + PartialEq>(
    guesses: &[Vec<(T, f32)>],
    best: &[(T, f32)],
) -> Vec<Departure<T>> {
    let mut kept = vec![Departure {
        changes: Vec::new(),
        odds: 1.0,
    }];
    for (cell, (guesses, best)) in guesses.iter().zip(best).enumerate() {
        let before = kept.len();
        for &(value, chance) in guesses.iter().filter(|guess| guess.0 != best.0) {
            for index in 0..before {
                let odds = kept[index].odds * best.1 / chance;
                if odds <= FARFETCHED {
                    let changes = [&kept[index].changes[..], &[(cell, value)]].concat();
                    kept.push(Departure { changes, odds });
                }
            }
        }
        sort_by_number(&mut kept, |departure| departure.odds);
        kept.truncate(TRIES);
    }
    kept
}
