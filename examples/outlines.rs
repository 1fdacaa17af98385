//! The `geometry` crate alone: from a mask to its parts, their corners, and a piece that fits one.

use geometry::{Mask, Point, Pose, Region, Shape};

fn main() -> anyhow::Result<()> {
    // A plate with a hole punched in it, and a bracket lying askew.
    let plate = Mask::from_fn(240, 120, |x, y| {
        (10..100).contains(&x) && (20..100).contains(&y)
    });
    let hole = Mask::from_fn(240, 120, |x, y| {
        (40..70).contains(&x) && (45..75).contains(&y)
    });
    let bracket = Shape::new([[0., 0.], [3., 0.], [3., 1.], [1., 1.], [1., 2.], [0., 2.]])?;
    let askew = bracket.at(Pose::at(Point::new(170.0, 60.0)).turned(0.5).scaled(25.0));
    let scene = plate
        .difference(&hole)
        .union(&Mask::from_rings(240, 120, [askew.corners()]));

    for part in scene.parts() {
        let outline = Region::fit(&part, 1.5, 5.0);
        let thickest = part
            .distances()
            .fold(0.0, |most: f64, &distance| most.max(distance));
        println!("{} pixels, up to {thickest:.1} from an edge", part.area());
        for corner in outline.corners() {
            let Point { x, y } = corner.point;
            println!(
                "  {:3.0} degrees at ({x:.1}, {y:.1})",
                corner.angle.to_degrees()
            );
        }
        if let Some(&pose) = bracket.poses_onto(&outline.rings()[0], 0.05).first() {
            let fit = part.fit(&Mask::from_rings(240, 120, [bracket.at(pose).corners()]));
            println!(
                "  the bracket, turned {:.2} radians: IoU {:.3}",
                pose.angle, fit.iou
            );
        }
    }
    Ok(())
}
