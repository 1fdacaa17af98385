//! Splitting sets again and again by a member that about half of them hold, as in a k-d tree.

use crate::bits::Members;

/// The sets that are looked at to choose the member to split by.
const SAMPLE: usize = 32;

#[derive(Clone, Copy)]
enum Node {
    /// The node for the sets that lack `member` is at `lacking`, and that for its holders follows it.
    Fork {
        member: usize,
        lacking: usize,
    },
    Piece(usize),
}

/// Sets in pieces. An earlier superset of a set is in the same piece, or in one before it.
pub(super) struct Split {
    nodes: Vec<Node>,
    /// The indices of each piece's sets, in order.
    pub(super) pieces: Vec<Vec<u32>>,
}

impl Split {
    /// Splits `rows`, which has so many `words` for each set, until no piece is over the `largest`.
    pub(super) fn new(rows: &[u64], words: usize, largest: usize) -> Self {
        let (mut nodes, mut pieces) = (vec![Node::Piece(0)], Vec::new());
        let all: Vec<u32> = (0..(rows.len() / words) as u32).collect();
        let mut pending = vec![(0, all)];
        while let Some((node, mut sets)) = pending.pop() {
            let member = (sets.len() > largest).then(|| most_even_member(rows, words, &sets));
            let Some(member) = member.flatten() else {
                // Uneven splits leave small pieces, and a small leaf takes as much memory as a full one.
                if let Some(last) =
                    pieces.pop_if(|last: &mut Vec<u32>| last.len() + sets.len() <= largest)
                {
                    sets.extend(last);
                    sets.sort_unstable();
                }
                nodes[node] = Node::Piece(pieces.len());
                pieces.extend(sets.chunks(largest).map(<[u32]>::to_vec));
                continue;
            };
            // Each set is written to both lists, as a branch would be hard to predict.
            let (mut holders, mut held, mut others) = (vec![0; sets.len()], 0, 0);
            for index in 0..sets.len() {
                let set = sets[index];
                let is_held = holds(&rows[words * set as usize..], member);
                (holders[held], sets[others]) = (set, set);
                (held, others) = (held + is_held, others + 1 - is_held);
            }
            sets.truncate(others);
            holders.truncate(held);
            let lacking = nodes.len();
            nodes[node] = Node::Fork { member, lacking };
            nodes.extend([Node::Piece(0); 2]);
            pending.extend([(lacking, sets), (lacking + 1, holders)]);
        }
        Self { nodes, pieces }
    }

    /// The piece in which another set belongs.
    pub(super) fn piece_for(&self, set: &[u64]) -> usize {
        let mut node = self.nodes[0];
        loop {
            match node {
                Node::Fork { member, lacking } => node = self.nodes[lacking + holds(set, member)],
                Node::Piece(piece) => return piece,
            }
        }
    }
}

/// 1 if `set` holds `member`, and 0 if not.
fn holds(set: &[u64], member: usize) -> usize {
    (set[member / 64] >> (member % 64) & 1) as usize
}

/// The member that most nearly half of a sample holds, unless its sets are all the same.
fn most_even_member(rows: &[u64], words: usize, places: &[u32]) -> Option<usize> {
    let sample: [&[u64]; SAMPLE] = std::array::from_fn(|index| {
        &rows[words * places[index * places.len() / SAMPLE] as usize..]
    });
    let mut best = (SAMPLE / 2, None);
    for word in 0..words {
        let words = sample.map(|set| set[word]);
        let differing = words.iter().fold(0, |any, other| any | (other ^ words[0]));
        for bit in Members::new(&[differing]) {
            let holders: u64 = words.iter().map(|word| word >> bit & 1).sum();
            let imbalance = (holders as usize).abs_diff(SAMPLE / 2);
            if imbalance < best.0 {
                best = (imbalance, Some(64 * word + bit));
            }
        }
    }
    best.1
}
