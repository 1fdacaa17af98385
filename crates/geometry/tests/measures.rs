//! The fast measures against slow, plain ones.

use geometry::geo::{Area, BooleanOps};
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
