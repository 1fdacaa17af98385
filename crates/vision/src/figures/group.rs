//! From the separate parts of a layer to the groups of them that may be one figure.

use super::patch::Patch;
use crate::Rect;

/// Parts may belong together if the gap between them is at most this share of the larger one's
/// size, which is the square root of its area.
const WIDEST_GAP: f64 = 0.3;
/// A group of more parts than this counts only once no other part is about as near as its own.
const FEW_PARTS: usize = 8;
/// Lines and contacts are thin if they are this many times narrower than their part's size.
const THIN: f64 = 30.0;

/// Some parts, taken together.
pub(super) struct Group {
    pub(super) patch: Patch,
    pub(super) parts: usize,
    /// The widest gap that had to be crossed to join them.
    pub(super) gap: u32,
}

/// Each part alone, and the clusters that form as the nearest parts are joined (single linkage).
pub(super) fn groups(parts: &[Patch]) -> Vec<Group> {
    let group = |members: &[usize], gap| Group {
        patch: Patch::union(members.iter().map(|&member| &parts[member])),
        parts: members.len(),
        gap,
    };
    let mut groups: Vec<Group> = (0..parts.len()).map(|part| group(&[part], 0)).collect();
    // Each cluster's members, and its widest gap.
    let mut clusters: Vec<(Vec<usize>, u32)> =
        (0..parts.len()).map(|part| (vec![part], 0)).collect();
    let mut cluster_of: Vec<usize> = (0..parts.len()).collect();
    for (gap, a, b) in links(parts) {
        let (kept, merged) = (cluster_of[a], cluster_of[b]);
        if kept == merged {
            continue;
        }
        let mut members = Vec::new();
        for (old, old_gap) in [kept, merged].map(|cluster| std::mem::take(&mut clusters[cluster])) {
            if (2..=FEW_PARTS).contains(&old.len()) || old.len() > 1 && gap > old_gap * 3 / 2 + 1 {
                groups.push(group(&old, old_gap));
            }
            members.extend(old);
        }
        // Of two parts that belong together, one may be nearer still to a neighbor.
        if members.len() > 2 && gap <= 1 {
            groups.push(group(&[a, b], gap));
        }
        for &member in &members {
            cluster_of[member] = kept;
        }
        clusters[kept] = (members, gap);
    }
    let last = clusters.iter().filter(|(members, _)| members.len() > 1);
    groups.extend(last.map(|(members, gap)| group(members, *gap)));
    groups
}

/// The gap between each two parts that may belong together, the narrowest first.
fn links(parts: &[Patch]) -> Vec<(u32, usize, usize)> {
    let reach = |part: &Patch| (WIDEST_GAP * (part.area() as f64).sqrt()) as u32;
    let measures: Vec<(Rect, u32)> = parts
        .iter()
        .map(|part| (part.bounds(), reach(part)))
        .collect();
    let mut links = Vec::new();
    for (a, &(bounds, reach)) in measures.iter().enumerate() {
        for (b, &(other, other_reach)) in measures[..a].iter().enumerate() {
            let (limit, between) = (reach.max(other_reach), bounds.intersection(other));
            if between.left <= between.right + limit && between.top <= between.bottom + limit {
                let (few, many) = if reach < other_reach { (a, b) } else { (b, a) };
                links.extend(
                    parts[few]
                        .gap_to(&parts[many], limit)
                        .map(|gap| (gap, a, b)),
                );
            }
        }
    }
    links.sort_unstable();
    links
}

/// What is left of a part without its thin lines, cut apart wherever it narrows to a point.
pub(super) fn solid_parts(part: &Patch, least: usize) -> Vec<Patch> {
    let radius = (((part.area() as f64).sqrt() / THIN / 2.0).round() as i32).clamp(1, 4);
    let cores = part.eroded(radius).parts(least);
    let regrown = |core: &Patch| {
        // Growing further than the erosion went gives sharp corners back.
        let grown = core.dilated(2 * radius);
        // A clump between the pinholes of noise has the rest of its part all around it.
        let around = grown.dilated(1).difference(&grown);
        (2 * around.intersection(part).area() < around.area()).then(|| grown.intersection(part))
    };
    cores.iter().filter_map(regrown).collect()
}
