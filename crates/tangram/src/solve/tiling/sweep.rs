//! Filling a board's cells in order, while seeing only the next 128 of them.

use geometry::{Board, Cell};

use super::Tile;
use super::stock::Stock;

/// Some cells in order, as bits. Each line of the board is followed by a bit that is never set.
type Window = u128;

/// One way in which a kind of piece lies, with its first cell at bit 0.
pub(super) struct Form {
    cells: Window,
    pub(super) kind: usize,
    perimeter: i32,
}

/// How far a sweep has come: the place of the first open cell, and the open cells from there on.
#[derive(Clone, Copy)]
pub(super) struct Front {
    first: usize,
    open: Window,
}

/// Up to 64 forms, as bits.
struct Group {
    all: u64,
    /// The cells that any of them has, and for each cell, those that have it.
    reach: Window,
    by_cell: [u64; 128],
    by_kind: Vec<u64>,
}

impl Group {
    fn new(forms: &[Form], kinds: usize) -> Self {
        let mut group = Self {
            all: 0,
            reach: 0,
            by_cell: [0; 128],
            by_kind: vec![0; kinds],
        };
        for (number, form) in forms.iter().enumerate() {
            group.all |= 1 << number;
            group.reach |= form.cells;
            group.by_kind[form.kind] |= 1 << number;
            Board::members(form.cells).for_each(|cell| group.by_cell[cell] |= 1 << number);
        }
        group
    }
}

pub(super) struct Sweep {
    /// The bits of a line.
    stride: usize,
    /// The number of the board's cell at each place.
    numbers: Vec<Option<usize>>,
    /// For each place, the board's cells from there on.
    windows: Vec<Window>,
    pub(super) forms: Vec<Form>,
    groups: Vec<Group>,
    /// Every piece's area is a multiple of this.
    unit: u32,
}

impl Sweep {
    /// From the board's first cell, or from its last. `None` if it is too wide for its pieces.
    pub(super) fn new(Stock { board, kinds, .. }: &Stock, is_backward: bool) -> Option<Self> {
        // The board's cells go by columns or by rows.
        let by_columns = board.cells().is_sorted();
        let line_and_offset = |&(x, y): &Cell| if by_columns { (x, y) } else { (y, x) };
        let stride = (board.cells().iter())
            .map(|cell| line_and_offset(cell).1)
            .max()?
            + 2;
        let places = |cells: &[Cell]| {
            let place = |cell| line_and_offset(cell).0 * stride + line_and_offset(cell).1;
            let places = cells.iter().map(place);
            let start = if is_backward {
                places.clone().max()
            } else {
                places.clone().min()
            };
            places
                .map(|place| place.abs_diff(start.unwrap_or(0)))
                .collect::<Vec<_>>()
        };
        let mut forms = Vec::new();
        for (number, kind) in kinds.iter().enumerate() {
            for form in (kind.forms.iter()).filter(|form| board.positions(form).next().is_some()) {
                // The line after the piece must be in the window too.
                let add = |set: Window, bit: usize| (bit + stride < 128).then(|| set | 1 << bit);
                let cells = places(form.cells()).into_iter().try_fold(0, add)?;
                let perimeter = 4 * kind.area() as i32 - contacts(cells, cells, stride);
                forms.push(Form {
                    cells,
                    kind: number,
                    perimeter,
                });
            }
        }
        let places = places(board.cells());
        let mut numbers = vec![None; places.iter().max()? + 1];
        for (number, place) in places.into_iter().enumerate() {
            numbers[place] = Some(number);
        }
        let mut windows = vec![0; numbers.len() + 1];
        for (place, number) in numbers.iter().enumerate().rev() {
            windows[place] = windows[place + 1] << 1 | Window::from(number.is_some());
        }
        let divides_all = |unit: &usize| kinds.iter().all(|kind| kind.area() % unit == 0);
        let unit = (1..=kinds.first()?.area()).rfind(divides_all)? as u32;
        Some(Self {
            stride,
            numbers,
            windows,
            groups: forms
                .chunks(64)
                .map(|forms| Group::new(forms, kinds.len()))
                .collect(),
            forms,
            unit,
        })
    }

    pub(super) fn start(&self) -> Front {
        Front {
            first: 0,
            open: self.windows[0],
        }
    }

    /// Visits the forms that fit on the first open cell, of the kinds that have copies `left`.
    #[inline(always)]
    pub(super) fn for_each_fitting(
        &self,
        front: Front,
        left: &[u16],
        mut visit: impl FnMut(usize),
    ) {
        for (first, group) in (0..).step_by(64).zip(&self.groups) {
            let mut unfit = 0;
            for (&forms, &left) in group.by_kind.iter().zip(left) {
                unfit |= if left == 0 { forms } else { 0 };
            }
            for cell in Board::members(group.reach & !front.open) {
                unfit |= group.by_cell[cell];
            }
            for number in Board::members((group.all & !unfit).into()) {
                visit(first + number);
            }
        }
    }

    /// With `form` on the first open cell.
    pub(super) fn after(&self, front: Front, form: &Form) -> Front {
        let (mut first, mut open) = (front.first, front.open & !form.cells);
        while open & 1 == 0 && first < self.numbers.len() {
            let step = open.trailing_zeros();
            first = self.numbers.len().min(first + step as usize);
            open =
                open.unbounded_shr(step) | self.windows[first] & !Window::MAX.unbounded_shr(step);
        }
        Front { first, open }
    }

    /// The numbers of the cells that `form` would cover.
    #[inline]
    pub(super) fn cells(&self, front: Front, form: &Form) -> impl Iterator<Item = usize> {
        let bits = Board::members(form.cells);
        bits.filter_map(move |bit| self.numbers[front.first + bit])
    }

    /// The tiles that some forms make, one after another.
    pub(super) fn tiles(&self, forms: impl Iterator<Item = usize>) -> Vec<Tile> {
        let mut front = self.start();
        let place = |form: usize| {
            let (form, kind) = (&self.forms[form], self.forms[form].kind);
            let cells = self.cells(front, form).collect();
            front = self.after(front, form);
            Tile { kind, cells }
        };
        forms.map(place).collect()
    }

    /// How much longer `form` would make the boundary of the open cells. `None` if it would leave one
    /// cell by itself, which no piece can fill.
    #[inline(always)]
    pub(super) fn lengthening(&self, front: Front, form: &Form) -> Option<i32> {
        let open = front.open & !form.cells;
        let lone_cells = open & !beside(open, self.stride) & Window::MAX >> self.stride;
        (lone_cells == 0 || self.unit == 1)
            .then(|| 2 * contacts(form.cells, open, self.stride) - form.perimeter)
    }

    /// Whether some open cells are cut off from those ahead, in a number that pieces cannot have.
    pub(super) fn has_bad_pocket(&self, Front { first, open }: Front) -> bool {
        let spread = |mut part: Window| loop {
            let wider = (part | beside(part, self.stride)) & open;
            if wider == part {
                return part;
            }
            part = wider;
        };
        let covered = self.windows[first] & !open;
        let ahead = open & !Window::MAX.unbounded_shr(covered.leading_zeros());
        let mut pockets = open & !spread(ahead);
        while pockets != 0 {
            let pocket = spread(pockets & pockets.wrapping_neg());
            if pocket.count_ones() % self.unit != 0 {
                return true;
            }
            pockets &= !pocket;
        }
        false
    }
}

/// The cells that touch some `cells` by a side.
#[inline(always)]
fn beside(cells: Window, stride: usize) -> Window {
    cells << 1 | cells >> 1 | cells << stride | cells >> stride
}

/// The sides that `cells` have against `others`.
#[inline(always)]
fn contacts(cells: Window, others: Window, stride: usize) -> i32 {
    let moved = [cells << 1, cells >> 1, cells << stride, cells >> stride];
    moved
        .iter()
        .map(|moved| (moved & others).count_ones() as i32)
        .sum()
}
