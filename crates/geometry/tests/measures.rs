//! The fast measures against slow, plain ones.

use geometry::geo::{
    self, Area, BooleanOps, Contains, ConvexHull, Distance, Euclidean, MultiPoint, Validation,
};
use geometry::{Coverage, Mask, Point, Pose, Shape};
use proptest::prelude::*;

proptest! {
    #[test]
    fn masks_match_brute_force(bits in prop::collection::vec(prop::bool::weighted(0.75), 63)) {
        let mask = Mask::from_fn(9, 7, |x, y| bits[y * 9 + x]);
        let distances = mask.distances();
        for (x, y) in mask.pixels() {
            let all = (-1..10_i32).flat_map(|u| (-1..8_i32).map(move |v| (u, v)));
            let clear = all.filter(|&(u, v)| !mask.get(u as usize, v as usize));
            let nearest = clear.map(|(u, v)| (u - x as i32).pow(2) + (v - y as i32).pow(2)).min();
            prop_assert!((distances[[y, x]].powi(2) - f64::from(nearest.unwrap())).abs() < 1e-9);
        }
        let outline = mask.outline();
        prop_assert_eq!(&Mask::from_rings(9, 7, outline.rings()), &mask);
        prop_assert_eq!(outline.to_geo().0.len(), mask.parts().len());
    }

    /// On so small a lattice, sides often touch or overlap.
    #[test]
    fn a_shape_is_what_geo_calls_valid(corners in prop::collection::vec((0..4_u8, 0..4_u8), 3..8)) {
        let corners: Vec<(f64, f64)> = corners.iter().map(|&(x, y)| (x.into(), y.into())).collect();
        let polygon = geo::Polygon::new(corners.clone().into(), Vec::new());
        match Shape::new(corners.iter().map(|&(x, y)| [x, y])) {
            Ok(shape) => prop_assert!(shape.at(Pose::at(Point::default())).to_geo().is_valid()),
            Err(_) => prop_assert!(!polygon.is_valid() || polygon.unsigned_area() == 0.0),
        }
    }

    /// Tangram's rules and its solver both rely on the penetration, so neither can check it. Two
    /// convex bodies must move as far apart as the origin lies inside their Minkowski difference.
    #[test]
    fn penetration_matches_the_minkowski_difference(
        kinds in [0..3_usize, 0..3_usize],
        position in [-2.0..2.0, -2.0..2.0],
        angle in 0.0..7.0,
        flipped: bool,
    ) {
        let convex: [&[[f64; 2]]; 3] = [
            &[[0., 0.], [2., 0.], [0., 2.]],
            &[[0., 0.], [1., 0.], [1., 1.], [0., 1.]],
            &[[0., 0.], [1., 0.], [2., 1.], [1., 1.]],
        ];
        let [a, b] = kinds.map(|kind| Shape::new(convex[kind].iter().copied()).unwrap());
        let a = a.at(Pose::at(Point::default()));
        let b = b.at(Pose { position: position.into(), angle, scale: 1.0, flipped });
        let differences = (a.corners().iter())
            .flat_map(|p| b.corners().iter().map(move |q| (p.x - q.x, p.y - q.y)));
        let hull = differences.collect::<MultiPoint>().convex_hull();
        let origin = geo::Point::new(0.0, 0.0);
        let inside = hull.contains(&origin).then(|| Euclidean.distance(&origin, hull.exterior()));
        prop_assert!((a.penetration(&b) - inside.unwrap_or(0.0)).abs() < 1e-9);
    }

    #[test]
    fn overlap_matches_geo(x in 0.0..60.0, angle in 0.0..7.0, flipped: bool) {
        let ell = Shape::new([[0., 0.], [3., 0.], [3., 1.], [1., 1.], [1., 2.], [0., 2.]]).unwrap();
        let still = ell.at(Pose::at(Point::new(30.0, 30.0)).scaled(12.0).turned(0.2));
        let moved = ell.at(Pose { position: Point::new(x, 25.0), angle, scale: 12.0, flipped });
        let due = still.to_geo().intersection(&moved.to_geo()).unsigned_area();
        prop_assert!((still.overlap(&moved) - due).abs() < 1e-3);
        prop_assert!(due < 1e-3 || still.penetration(&moved) > 0.0);
        let coverage = Coverage::new(&Mask::from_rings(60, 60, [still.corners()]), 1.0, 1);
        prop_assert!((coverage.inside(moved.corners()) - due).abs() < 8.0);
    }
}
