//! Colors, and spaces in which to measure the distance between them.

use std::sync::LazyLock;

/// Red, green and blue, as a picture stores them.
pub type Color = [u8; 3];

/// A way to turn colors into points, so that colors which belong together lie close.
///
/// In either space, black and white are about 100 apart, and a distance of 10 is plain to see.
///
/// ```
/// use vision::ColorSpace;
///
/// let (red, red_in_shadow) = ([220, 50, 40], [165, 38, 30]);
/// assert!(ColorSpace::Lab.distance(red, red_in_shadow) > 20.0);
/// assert!(ColorSpace::Shaded.distance(red, red_in_shadow) < 12.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorSpace {
    /// CIELAB, where distance is roughly the difference that a person sees.
    #[default]
    Lab,
    /// For surfaces under uneven light. The first coordinate is the logarithm of brightness, and
    /// the other two are color divided by brightness. So dimming moves every color the same short
    /// way along the first axis, and hardly at all along the others.
    Shaded,
}

impl ColorSpace {
    /// Where a color lies.
    pub fn point(self, color: Color) -> [f32; 3] {
        self.point_between(color.map(f32::from))
    }

    /// How far apart two colors lie.
    pub fn distance(self, a: Color, b: Color) -> f32 {
        squared_distance(&self.point(a), &self.point(b)).sqrt()
    }

    /// Where a color with fractional channels lies.
    pub(crate) fn point_between(self, color: [f32; 3]) -> [f32; 3] {
        match self {
            Self::Lab => lab(color),
            Self::Shaded => shaded(color),
        }
    }
}

/// The median of each channel, which specks and stray lines do not move. `None` for no colors.
///
/// ```
/// let colors = [[10, 20, 30], [12, 22, 28], [255, 255, 255]];
/// assert_eq!(vision::median_color(colors), Some([12, 22, 30]));
/// ```
#[doc(hidden)]
pub fn median_color(colors: impl IntoIterator<Item = Color>) -> Option<Color> {
    median_of(colors.into_iter().collect())
}

/// Not generic, so that its selection is compiled once.
fn median_of(mut colors: Vec<Color>) -> Option<Color> {
    let middle = colors.len() / 2;
    (!colors.is_empty()).then(|| {
        std::array::from_fn(|channel| {
            colors
                .select_nth_unstable_by_key(middle, |color| color[channel])
                .1[channel]
        })
    })
}

/// The straight distance between two colors as they are stored, from 0 to 442. It is quick, and
/// enough for the flat colors of a screen.
///
/// ```
/// assert_eq!(vision::rgb_distance([10, 20, 30], [13, 24, 30]), 5.0);
/// ```
#[inline]
#[doc(hidden)]
pub fn rgb_distance(a: Color, b: Color) -> f32 {
    squared_distance(&a.map(f32::from), &b.map(f32::from)).sqrt()
}

/// Whether [`rgb_distance`] is at most `most`, without the cost of a square root.
#[cfg(feature = "image")]
#[inline]
pub(crate) fn are_within(a: Color, b: Color, most: u32) -> bool {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    square(0) + square(1) + square(2) <= most * most
}

/// How bright a color looks, from 0 to 255. JPEG keeps this sharper than it keeps hue.
#[inline]
#[doc(hidden)]
pub fn luma([r, g, b]: Color) -> u8 {
    ((77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b)) >> 8) as u8
}

#[inline]
pub(crate) fn squared_distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}

fn lab(color: [f32; 3]) -> [f32; 3] {
    /// Linear sRGB to XYZ, divided by the D65 white.
    const TO_XYZ: [[f32; 3]; 3] = [
        [0.433_953, 0.376_219, 0.189_828],
        [0.212_673, 0.715_152, 0.072_175],
        [0.017_758, 0.109_477, 0.872_765],
    ];
    let light = color.map(linear);
    let [x, y, z] = TO_XYZ.map(|row| {
        let share = row[0] * light[0] + row[1] * light[1] + row[2] * light[2];
        if share > 0.008_856 {
            libm::cbrtf(share)
        } else {
            7.787 * share + 16.0 / 116.0
        }
    });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

/// Undoes sRGB's gamma.
fn linear(level: f32) -> f32 {
    static TABLE: LazyLock<[f32; 257]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f32 / 255.0 {
            dark @ ..=0.040_45 => dark / 12.92,
            light => libm::powf((light + 0.055) / 1.055, 2.4),
        })
    });
    let below = usize::from(level as u8);
    TABLE[below] + (TABLE[below + 1] - TABLE[below]) * (level - below as f32)
}

fn shaded([r, g, b]: [f32; 3]) -> [f32; 3] {
    /// Keeps the noise in nearly black colors from being magnified.
    const FLOOR: f32 = 20.0;
    let brightness = (r + g + b) / 3.0 + FLOOR;
    [
        38.0 * libm::logf(brightness / FLOOR),
        60.0 * (r - g) / brightness,
        35.0 * (r + g - 2.0 * b) / brightness,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lab_has_the_textbook_values() {
        for (color, due) in [
            ([0, 0, 0], [0.0, 0.0, 0.0]),
            ([255, 255, 255], [100.0, 0.0, 0.0]),
            ([255, 0, 0], [53.24, 80.09, 67.20]),
            ([0, 0, 255], [32.30, 79.19, -107.86]),
        ] {
            let found = ColorSpace::Lab.point(color);
            assert!(squared_distance(&found, &due) < 0.01, "{found:?}");
        }
    }
}
