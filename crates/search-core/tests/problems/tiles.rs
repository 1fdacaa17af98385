//! The fifteen puzzle, whose goal has the blank first and the tiles in order.

use search_core::{Guarantee, Heuristic, InPlace, Problem, Reversible};

/// The tile at each place, four bits each. The blank is 0.
pub(crate) type Board = u64;

pub(crate) const GOAL: Board = 0xFEDC_BA98_7654_3210;

/// The places next to each, and how many there are.
static NEXT_TO: [([u8; 4], usize); 16] = {
    let mut table = [([0; 4], 0); 16];
    let mut pair = 0;
    while pair < 256 {
        let (place, other) = (pair / 16, pair % 16);
        if distance(place, other) == 1 {
            table[place].0[table[place].1] = other as u8;
            table[place].1 += 1;
        }
        pair += 1;
    }
    table
};

/// For each byte of a board and each value of it, its two tiles' distances from home.
static BYTE_DISTANCES: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (byte, value) = (entry / 256, entry % 256);
        table[byte][value] = from_home(value % 16, 2 * byte) + from_home(value / 16, 2 * byte + 1);
        entry += 1;
    }
    table
};

const fn distance(a: usize, b: usize) -> u8 {
    ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8
}

const fn from_home(tile: usize, place: usize) -> u8 {
    if tile == 0 { 0 } else { distance(tile, place) }
}

#[inline]
pub(crate) fn next_to(place: u8) -> &'static [u8] {
    let (places, count) = &NEXT_TO[usize::from(place & 15)];
    &places[..*count]
}

#[inline]
fn blank(board: Board) -> u8 {
    let filled = board | board >> 1 | board >> 2 | board >> 3;
    ((!filled & 0x1111_1111_1111_1111).trailing_zeros() / 4) as u8
}

/// Each place whose tile can slide, with the board after it has.
#[inline]
pub(crate) fn slides(board: Board) -> impl Iterator<Item = (u8, Board)> {
    let blank = blank(board);
    next_to(blank).iter().map(move |&place| {
        let tile = board >> (4 * place) & 15;
        (place, board ^ tile << (4 * place) ^ tile << (4 * blank))
    })
}

#[inline]
pub(crate) fn manhattan(board: Board) -> u32 {
    let bytes = board.to_le_bytes().into_iter().zip(&BYTE_DISTANCES);
    bytes
        .map(|(byte, distances)| u32::from(distances[usize::from(byte)]))
        .sum()
}

/// A board after a walk of the blank that depends only on `seed`.
pub(crate) fn scrambled(steps: usize, mut seed: u64) -> Board {
    let (mut before, mut board) = (GOAL, GOAL);
    for _ in 0..steps {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let onward: Vec<Board> = slides(board)
            .map(|(_, next)| next)
            .filter(|&next| next != before)
            .collect();
        (before, board) = (board, onward[(seed >> 33) as usize % onward.len()]);
    }
    board
}

/// The boards of `korf100.tsv`, each with its optimum.
pub(crate) fn korf(text: &str) -> Vec<(Board, u32)> {
    let instance = |line: &str| {
        let numbers: Vec<u64> = line
            .split_whitespace()
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()?;
        let board = numbers
            .get(1..17)?
            .iter()
            .rev()
            .fold(0, |board, tile| board << 4 | tile);
        Some((board, *numbers.get(18)? as u32))
    };
    text.lines().filter_map(instance).collect()
}

/// The puzzle, from this board.
pub(crate) struct Tiles(pub(crate) Board);

impl Problem for Tiles {
    type State = Board;
    type Move = u8;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [self.0]
    }

    #[inline]
    fn is_goal(&self, &board: &Board) -> bool {
        board == GOAL
    }

    #[inline]
    fn successors(&self, &board: &Board, mut emit: impl FnMut(u8, Board, u32)) {
        for (place, next) in slides(board) {
            emit(place, next, 1);
        }
    }
}

impl Reversible for Tiles {
    fn goals(&self) -> impl IntoIterator<Item = Board> {
        [GOAL]
    }

    fn predecessors(&self, &board: &Board, mut emit: impl FnMut(Board, u32)) {
        slides(board).for_each(|(_, before)| emit(before, 1));
    }
}

/// The sum of the tiles' distances from home.
pub(crate) struct Manhattan;

impl Heuristic<Board> for Manhattan {
    #[inline]
    fn estimate(&self, &board: &Board) -> u32 {
        manhattan(board)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// A board that keeps track of its blank and of its own estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tray {
    board: Board,
    blank: u8,
    pub(crate) manhattan: u32,
}

/// The puzzle, from this board, with moves made in place.
pub(crate) struct Trays(pub(crate) Board);

impl Problem for Trays {
    type State = Tray;
    type Move = u8;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Tray> {
        [Tray {
            board: self.0,
            blank: blank(self.0),
            manhattan: manhattan(self.0),
        }]
    }

    #[inline]
    fn is_goal(&self, tray: &Tray) -> bool {
        tray.manhattan == 0
    }

    fn successors(&self, tray: &Tray, mut emit: impl FnMut(u8, Tray, u32)) {
        for place in self.moves(tray, None) {
            let mut next = *tray;
            self.make(&mut next, &place);
            emit(place, next, 1);
        }
    }
}

/// A bit for each of some places. They come highest first, the order that copying IDA* takes.
pub(crate) struct Places(u32);

impl Iterator for Places {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let place = self.0.checked_ilog2()?;
        self.0 ^= 1 << place;
        Some(place as u8)
    }
}

impl InPlace for Trays {
    /// The bits of the board that the move flipped, and the blank and the estimate before it.
    type Undo = (Board, u8, u32);

    type Moves = Places;

    #[inline]
    fn moves(&self, tray: &Tray, last: Option<&Self::Undo>) -> Places {
        let back = last.map_or(0, |&(_, blank, _)| 1 << (blank & 15));
        Places(AROUND[usize::from(tray.blank & 15)] & !back)
    }

    #[inline]
    fn make(&self, tray: &mut Tray, &place: &u8) -> (u32, Self::Undo) {
        let (place, blank) = (place & 15, tray.blank & 15);
        let tile = tray.board >> (4 * place) & 15;
        let undo = (
            tile << (4 * place) | tile << (4 * blank),
            tray.blank,
            tray.manhattan,
        );
        let away = |place: u8| u32::from(TILE_DISTANCES[tile as usize][usize::from(place)]);
        tray.manhattan = tray.manhattan + away(blank) - away(place);
        tray.board ^= undo.0;
        tray.blank = place;
        (1, undo)
    }

    #[inline]
    fn undo(&self, tray: &mut Tray, (flipped, blank, manhattan): Self::Undo) {
        tray.board ^= flipped;
        (tray.blank, tray.manhattan) = (blank, manhattan);
    }
}

/// For each place, a bit for each place next to it.
static AROUND: [u32; 16] = {
    let mut table = [0; 16];
    let mut pair = 0;
    while pair < 256 {
        table[pair / 16] |= ((distance(pair / 16, pair % 16) == 1) as u32) << (pair % 16);
        pair += 1;
    }
    table
};

/// For each tile and place, the tile's distance from home.
static TILE_DISTANCES: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut pair = 0;
    while pair < 256 {
        table[pair / 16][pair % 16] = from_home(pair / 16, pair % 16);
        pair += 1;
    }
    table
};
