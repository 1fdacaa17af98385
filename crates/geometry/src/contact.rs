//! Moving pieces apart, and into exact contact.

use crate::{Body, Edge, Point, Pose, Shape};

/// A penetration below this share of a piece's size is rounding error.
const TOUCHING: f64 = 1e-9;
/// The rounds of pushing after which pieces count as jammed. By then the overshoot is 0.4% of their
/// size.
const MOST_PUSHES: usize = 200;
/// Newton's method doubles its correct digits at each step, so a few reach rounding error.
const NEWTON_STEPS: usize = 6;
/// A contact is ignored if no more than this much of its gradient is independent of the earlier
/// contacts'. Closing it would take a large motion, to correct what is mostly noise.
const REDUNDANT: f64 = 0.15;

/// Slides the pieces apart until none overlap. The first `pinned` stay where they are.
///
/// Returns `None` if they are jammed.
///
/// ```
/// use geometry::{Point, Pose, Shape, separate};
///
/// let square = Shape::new([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])?;
/// let pieces = [0.0, 0.75].map(|x| (&square, Pose::at(Point::new(x, 0.0))));
/// assert!((separate(&pieces, 1).unwrap()[1].position.x - 1.0).abs() < 1e-3);
/// # Ok::<(), geometry::ShapeError>(())
/// ```
pub fn separate(pieces: &[(&Shape, Pose)], pinned: usize) -> Option<Vec<Pose>> {
    let (mut bodies, size) = (bodies_of(pieces), size_of_pieces(pieces));
    for round in 0..MOST_PUSHES {
        if are_apart(&bodies, pinned, size) {
            return Some(bodies.iter().map(Body::pose).collect());
        }
        // Overshooting by more and more ends what would otherwise only converge.
        let overshoot = size * 1e-7 * (round * round) as f64;
        for (a, b) in pairs(bodies.len(), pinned) {
            if bodies[a].penetration(&bodies[b]) > size * TOUCHING {
                let push_by = bodies[a].escape(&bodies[b]);
                let push_by = push_by + push_by.normalized() * overshoot;
                let share = if b < pinned { 1.0 } else { 0.5 };
                for (index, step) in [(a, push_by * share), (b, push_by * (share - 1.0))] {
                    let pose = bodies[index].pose().moved(step);
                    bodies[index].place(pieces[index].0, pose);
                }
            }
        }
    }
    None
}

/// Moves and turns the pieces as little as it can, so that corners within `reach` of another
/// piece's edge lie exactly on it. The first `pinned` stay where they are.
///
/// Where contacts disagree, the closer ones win. Returns `None` if pieces would overlap.
///
/// ```
/// use geometry::{Point, Pose, Shape, snap};
///
/// let square = Shape::new([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])?;
/// let askew = Pose::at(Point::new(1.02, 0.3)).turned(0.01);
/// let poses = snap(&[(&square, Pose::at(Point::default())), (&square, askew)], 1, 0.05).unwrap();
/// assert!((poses[1].position.x - 1.0).abs() < 1e-9 && poses[1].angle.abs() < 1e-9);
/// # Ok::<(), geometry::ShapeError>(())
/// ```
pub fn snap(pieces: &[(&Shape, Pose)], pinned: usize, reach: f64) -> Option<Vec<Pose>> {
    let (mut bodies, size) = (bodies_of(pieces), size_of_pieces(pieces));
    let contacts = contacts(&bodies, pinned, reach);
    for _ in 0..NEWTON_STEPS {
        let motion = least_motion(&bodies, &contacts, pinned, size);
        for (index, &[x, y, turn]) in motion.as_chunks().0.iter().enumerate().skip(pinned) {
            let pose = bodies[index].pose().moved(Point::new(x, y));
            bodies[index].place(pieces[index].0, pose.turned(turn / size));
        }
    }
    are_apart(&bodies, pinned, size).then(|| bodies.iter().map(Body::pose).collect())
}

/// A corner of the body `guest` that belongs on an edge of the body `host`.
struct Contact {
    guest: usize,
    corner: usize,
    host: usize,
    edge: usize,
    rank: f64,
}

/// The surest come first: those of edges that lie along each other, and then the closest.
fn contacts(bodies: &[Body], pinned: usize, reach: f64) -> Vec<Contact> {
    let mut contacts = Vec::new();
    for (guest, host) in pairs(bodies.len(), pinned).flat_map(|(a, b)| [(a, b), (b, a)]) {
        let ring = bodies[guest].corners();
        for (corner, &point) in ring.iter().enumerate() {
            for (edge, side) in bodies[host].edges().enumerate() {
                let gap = side.distance(point);
                if gap > reach {
                    continue;
                }
                let sides = [corner, (corner + ring.len() - 1) % ring.len()];
                let is_flush = sides
                    .iter()
                    .any(|&own| lie_along(Edge::of(ring, own), side, reach));
                contacts.push(Contact {
                    guest,
                    corner,
                    host,
                    edge,
                    rank: if is_flush { gap } else { gap + reach },
                });
            }
        }
    }
    contacts.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    contacts
}

fn lie_along(a: Edge, b: Edge, reach: f64) -> bool {
    let direction = b.step().normalized();
    let along = |point: Point| (point - b.from).dot(direction);
    let shared = along(a.from).min(b.length()) - along(a.to).max(0.0);
    shared > 2.0 * reach && a.step().normalized().dot(direction) < -0.995
}

/// One step of Newton's method: x, y and turn (times `size`) for each body. Gram-Schmidt finds the
/// shortest motion that closes the contacts, and shows which of them follow from the others.
fn least_motion(bodies: &[Body], contacts: &[Contact], pinned: usize, size: f64) -> Vec<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let add = |sum: &mut [f64], more: &[f64], factor: f64| {
        sum.iter_mut()
            .zip(more)
            .for_each(|(sum, more)| *sum += more * factor);
    };
    let mut motion = vec![0.0; 3 * bodies.len()];
    let mut basis: Vec<Vec<f64>> = Vec::new();
    for contact in contacts {
        let point = bodies[contact.guest].corners()[contact.corner];
        let edge = Edge::of(bodies[contact.host].corners(), contact.edge);
        let normal = edge.step().normalized().perpendicular();
        let mut gradient = vec![0.0; motion.len()];
        for (index, push) in [(contact.guest, normal), (contact.host, -normal)] {
            if index >= pinned {
                let torque = (point - bodies[index].pose().position).cross(push) / size;
                gradient[3 * index..][..3].copy_from_slice(&[push.x, push.y, torque]);
            }
        }
        let gap = normal.dot(point - edge.from) + dot(&gradient, &motion);
        for earlier in &basis {
            let shared = dot(&gradient, earlier);
            add(&mut gradient, earlier, -shared);
        }
        let length = dot(&gradient, &gradient).sqrt();
        if length > REDUNDANT {
            for entry in &mut gradient {
                *entry /= length;
            }
            add(&mut motion, &gradient, -gap / length);
            basis.push(gradient);
        }
    }
    motion
}

fn bodies_of(pieces: &[(&Shape, Pose)]) -> Vec<Body> {
    pieces.iter().map(|(shape, pose)| shape.at(*pose)).collect()
}

fn size_of_pieces(pieces: &[(&Shape, Pose)]) -> f64 {
    let radii = pieces.iter().map(|(shape, pose)| shape.radius * pose.scale);
    radii.sum::<f64>() / pieces.len() as f64
}

/// Each pair of which the first, at least, is free to move.
fn pairs(count: usize, pinned: usize) -> impl Iterator<Item = (usize, usize)> {
    (pinned..count).flat_map(|a| (0..a).map(move |b| (a, b)))
}

fn are_apart(bodies: &[Body], pinned: usize, size: f64) -> bool {
    pairs(bodies.len(), pinned).all(|(a, b)| bodies[a].penetration(&bodies[b]) <= size * TOUCHING)
}
