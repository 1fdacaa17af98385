//! Texts that hold several puzzles.

use crate::ParseError;

const MAX_FAULTS: usize = 1000;
const MAX_MEMORY: usize = 512 << 20;

/// Collects the puzzles of a text, as long as they fit in 512 MiB and at most 1,000 are bad. Past
/// that it stops, and a last error says so. `heap_bytes` estimates what a puzzle has allocated: a
/// few characters can stand for a large board.
///
/// ```
/// let endless = puzzle_io::gather(std::iter::repeat(Ok(())), |()| 200 << 20);
/// assert_eq!(endless.len(), 4);
/// assert!(endless[3].as_ref().unwrap_err().message().contains("the first 3"));
/// ```
pub fn gather<T>(
    puzzles: impl IntoIterator<Item = Result<T, ParseError>>,
    heap_bytes: impl Fn(&T) -> usize,
) -> Vec<Result<T, ParseError>> {
    let (mut gathered, mut memory, mut faults) = (Vec::new(), 0, 0);
    for puzzle in puzzles {
        if memory > MAX_MEMORY || faults >= MAX_FAULTS {
            let read = gathered.len();
            gathered.push(Err(ParseError::new(if faults >= MAX_FAULTS {
                format!("the text has {faults} faults so far, so the rest was not read")
            } else {
                format!("the text has too many puzzles to hold, so only the first {read} were read: split it")
            })));
            break;
        }
        memory += size_of_val(&puzzle) + puzzle.as_ref().map_or(0, &heap_bytes);
        faults += usize::from(puzzle.is_err());
        gathered.push(puzzle);
    }
    gathered
}

/// The one puzzle that a reader of many found, for `FromStr`.
///
/// ```
/// assert_eq!(puzzle_io::only(vec![Ok('a')]), Ok('a'));
/// assert!(puzzle_io::only(vec![Ok('a'), Ok('b')]).is_err());
/// ```
///
/// # Errors
/// The first error among `puzzles`, or one of its own if there is not exactly one puzzle.
pub fn only<T>(puzzles: Vec<Result<T, ParseError>>) -> Result<T, ParseError> {
    let puzzles: Vec<T> = puzzles.into_iter().collect::<Result<_, _>>()?;
    let [puzzle] = <[T; 1]>::try_from(puzzles).map_err(|all| {
        ParseError::new(format!(
            "the text has {} puzzles, where one was expected",
            all.len()
        ))
    })?;
    Ok(puzzle)
}
