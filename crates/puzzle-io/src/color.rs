//! Colors, their names, and a palette that color-blind people can tell apart.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// A color as red, green and blue. It prints and parses as `#rrggbb`.
///
/// ```
/// use puzzle_io::Rgb;
///
/// let color: Rgb = "#c42d48".parse()?;
/// assert_eq!((color.name(), color.ink()), ("red", Rgb::WHITE));
/// # Ok::<(), puzzle_io::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub [u8; 3]);

/// Okabe and Ito's seven colors and a gray, then four from Paul Tol's muted scheme.
const PALETTE: [u32; 12] = [
    0xE6_9F00, 0x00_72B2, 0x00_9E73, 0xF0_E442, 0xCC_79A7, 0x56_B4E9, 0xD5_5E00, 0x99_9999,
    0x33_2288, 0x88_2255, 0x99_9933, 0x44_AA99,
];

/// Colors that a text may name. Of two with one initial, the first is meant by that letter.
const NAMED: [(&str, u32); 17] = [
    ("red", 0xD6_2828),
    ("green", 0x2A_A745),
    ("blue", 0x1F_5FD6),
    ("yellow", 0xF0_E442),
    ("orange", 0xF0_9400),
    ("purple", 0x8A_3FC4),
    ("cyan", 0x2C_D5D5),
    ("magenta", 0xD9_30B0),
    ("white", 0xF4_F4F4),
    ("violet", 0xB5_7EDC),
    ("black", 0x20_2020),
    ("brown", 0x8B_5A2B),
    ("pink", 0xF7_A8C4),
    ("gray", 0x99_9999),
    ("grey", 0x99_9999),
    ("teal", 0x0F_8B8D),
    ("lime", 0x9B_E015),
];

/// More names, for colors that would share one. With [`NAMED`], they have all that `name` gives.
const SHADES: [(&str, u32); 24] = [
    ("dark gray", 0x55_5555),
    ("light gray", 0xCC_CCCC),
    ("dark red", 0x80_1010),
    ("dark orange", 0xD5_5E00),
    ("peach", 0xFF_C8A0),
    ("cream", 0xF5_EBC0),
    ("olive", 0x80_8020),
    ("dark green", 0x10_6020),
    ("light green", 0xA0_F0A0),
    ("dark teal", 0x10_5058),
    ("light teal", 0xA0_E8E0),
    ("sky blue", 0x56_B4E9),
    ("light blue", 0xA8_C8F8),
    ("dark blue", 0x18_2880),
    ("dark purple", 0x48_1878),
    ("lilac", 0xC8_A8E8),
    ("plum", 0x78_2058),
    ("crimson", 0xB8_1040),
    ("rose", 0xF0_6090),
    ("gold", 0xD4_AF37),
    ("tan", 0xC8_A878),
    ("mint", 0x60_D8A0),
    ("indigo", 0x50_40C8),
    ("slate", 0x60_7890),
];

impl Rgb {
    /// Pure black.
    pub const BLACK: Self = Self::hex(0x00_0000);
    /// Pure white.
    pub const WHITE: Self = Self::hex(0xFF_FFFF);

    /// The color `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The color with this everyday name, or this initial, in either letter case.
    ///
    /// ```
    /// use puzzle_io::Rgb;
    ///
    /// assert_eq!(Rgb::named("Red").map(Rgb::name), Some("red"));
    /// assert_eq!((Rgb::named("r"), Rgb::named("rose")), (Rgb::named("red"), None));
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        let is_meant =
            |own: &str| name.eq_ignore_ascii_case(own) || name.eq_ignore_ascii_case(&own[..1]);
        let found = NAMED.iter().find(|(own, _)| is_meant(own));
        found.map(|&(_, rgb)| Self::hex(rgb))
    }

    /// Color number `index` of a palette whose first eight stay apart under the common kinds of
    /// color blindness. After twelve it repeats in other shades, so label the colors too.
    pub fn palette(index: usize) -> Self {
        let base = Self::hex(PALETTE[index % PALETTE.len()]);
        match index / PALETTE.len() % 3 {
            0 => base,
            1 => base.mix(Self::WHITE, 0.55),
            _ => base.mix(Self::BLACK, 0.45),
        }
    }

    /// This color moved toward `other`, by a share from 0 to 1.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// Black or white, whichever is easier to read on this color.
    #[must_use]
    pub fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(f32::from);
        if 0.299 * red + 0.587 * green + 0.114 * blue > 135.0 {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }

    /// An everyday name, such as "orange" or "dark blue". Near colors may share one.
    pub fn name(self) -> &'static str {
        let (hue, saturation, value) = self.hsv();
        if value < 0.13 || saturation < 0.13 || saturation * value < 0.08 {
            return match value {
                ..0.22 => "black",
                ..0.45 => "dark gray",
                ..0.70 => "gray",
                ..0.88 => "light gray",
                _ => "white",
            };
        }
        let [dark, plain, pale] = match hue {
            ..15.0 | 340.0.. => ["dark red", "red", "pink"],
            ..30.0 => ["brown", "dark orange", "peach"],
            ..44.0 => ["brown", "orange", "cream"],
            ..68.0 => ["olive", "yellow", "cream"],
            ..168.0 => ["dark green", "green", "light green"],
            ..192.0 => ["dark teal", "teal", "light teal"],
            ..206.0 if value > 0.8 => ["sky blue", "sky blue", "light blue"],
            ..255.0 => ["dark blue", "blue", "light blue"],
            ..295.0 => ["dark purple", "purple", "lilac"],
            _ => ["plum", "magenta", "pink"],
        };
        let darkest_plain = if (15.0..68.0).contains(&hue) {
            0.68
        } else {
            0.56
        };
        if value < darkest_plain {
            dark
        } else if saturation < 0.45 && value > 0.74 {
            pale
        } else {
            plain
        }
    }

    /// A [name](Self::name) for color number `index` that no other color has. The colors are those
    /// `given`, and then those of [`palette`](Self::palette). Of two that would share a name, the
    /// less typical takes the nearest that is free. Past 40 colors none is, and names repeat.
    ///
    /// ```
    /// use puzzle_io::Rgb;
    ///
    /// let colors = [Rgb::hex(0xFF7043), Rgb::hex(0xE53935)];
    /// assert_eq!(colors.map(Rgb::name), ["red", "red"]);
    /// let names = [0, 1].map(|index| Rgb::distinct_name(&colors, index));
    /// assert_eq!(names, ["dark orange", "red"]);
    /// ```
    pub fn distinct_name(given: &[Self], index: usize) -> &'static str {
        let mut free: Vec<_> = NAMED.iter().chain(&SHADES).collect();
        free.retain(|(name, _)| *name != "grey");
        // A name that is not a color's own is further from it than its own, however that looks.
        let misfit = |color: Self, &(name, typical): &(&str, u32)| {
            let differences = color.0.into_iter().zip(Self::hex(typical).0);
            let squares = differences.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2));
            // The eye is keenest for green.
            let weighted = squares.zip([2, 4, 3]).map(|(square, by)| square * by);
            (name != color.name(), weighted.sum::<u32>())
        };
        let color = |index| given.get(index).copied().unwrap_or(Self::palette(index));
        let mut order: Vec<usize> = (0..given.len().min(free.len())).collect();
        order.sort_by_cached_key(|&at| free.iter().map(|name| misfit(color(at), name)).min());
        for at in order.into_iter().chain(given.len()..=index) {
            let Some(best) = (0..free.len()).min_by_key(|&name| misfit(color(at), free[name]))
            else {
                break;
            };
            let (name, _) = free.remove(best);
            if at == index {
                return name;
            }
        }
        color(index).name()
    }

    /// Hue in degrees; saturation and value from 0 to 1.
    fn hsv(self) -> (f32, f32, f32) {
        let [red, green, blue] = self.0.map(|channel| f32::from(channel) / 255.0);
        let value = red.max(green).max(blue);
        let chroma = value - red.min(green).min(blue);
        if chroma <= 0.0 {
            return (0.0, 0.0, value);
        }
        let sixths = if red >= value {
            (green - blue) / chroma
        } else if green >= value {
            2.0 + (blue - red) / chroma
        } else {
            4.0 + (red - green) / chroma
        };
        ((sixths * 60.0).rem_euclid(360.0), chroma / value, value)
    }
}

impl From<[u8; 3]> for Rgb {
    fn from(channels: [u8; 3]) -> Self {
        Self(channels)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Rgb {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self::hex)
            .ok_or_else(|| ParseError::new(format!("`{text}` is not a color of the form #rrggbb")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_colors_of_the_palette_have_different_names() {
        let names: Vec<_> = (0..8).map(|index| Rgb::palette(index).name()).collect();
        let expected = "orange, blue, green, yellow, pink, sky blue, dark orange, gray";
        assert_eq!(names.join(", "), expected);
    }

    #[test]
    fn no_two_colors_share_a_distinct_name() {
        let reds: Vec<Rgb> = (0..6).map(|step| Rgb([220, 10 * step, 30])).collect();
        for given in [&reds[..], &[]] {
            let names = (0..40).map(|index| Rgb::distinct_name(given, index));
            assert_eq!(names.collect::<std::collections::BTreeSet<_>>().len(), 40);
        }
        assert_eq!(Rgb::distinct_name(&[], 5), Rgb::palette(5).name());
    }

    #[test]
    fn colors_round_trip_as_text() {
        for color in (0..36).map(Rgb::palette) {
            assert_eq!(color.to_string().parse(), Ok(color));
        }
        assert!("#+12345".parse::<Rgb>().is_err());
    }
}
