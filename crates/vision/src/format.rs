//! Telling a picture's format from its first bytes, and whether the file is whole.

/// What a file's first bytes say that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Jpeg,
    WebP,
    Gif,
    Bmp,
    /// A format that has no decoder here, by name.
    Other(&'static str),
}

/// Whether these bytes begin as a picture does, in a format that can be decoded or not.
///
/// It looks at the first 32 bytes at most, and is never true of ordinary text. Hand whatever it
/// accepts to `decode`, whose error says what to do about a HEIC or a truncated file.
///
/// ```
/// assert!(vision::is_picture(b"\x89PNG\r\n\x1a\n"));
/// assert!(vision::is_picture(b"\0\0\0\x18ftypheic"));
/// assert!(!vision::is_picture(br#"{"colors": [0, 1]}"#));
/// ```
pub fn is_picture(bytes: &[u8]) -> bool {
    Format::of(bytes).is_some()
}

impl Format {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        let has =
            |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
        let has_brand = |brands: &[&[u8; 4]]| {
            has(0, b"\0\0")
                && has(4, b"ftyp")
                && [8, 16, 20, 24, 28]
                    .iter()
                    .any(|&at| brands.iter().any(|brand| has(at, *brand)))
        };
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, ..] => Self::Jpeg,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Self::WebP,
            _ if has_brand(&[b"avif", b"avis"]) => Self::Other("AVIF"),
            _ if has_brand(&[b"heic", b"heix", b"hevc", b"mif1", b"msf1"]) => Self::Other("HEIC"),
            _ if has(0, b"GIF87a") || has(0, b"GIF89a") => Self::Gif,
            _ if has(0, b"BM") && has(6, &[0; 4]) => Self::Bmp,
            _ if has(0, b"II*\0") || has(0, b"MM\0*") => Self::Other("TIFF"),
            _ if has(0, b"\xff\x0a") || has(0, b"\0\0\0\x0cJXL ") => Self::Other("JPEG XL"),
            _ => return None,
        })
    }
}

#[cfg(feature = "image")]
impl Format {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Other(name) => name,
        }
    }

    /// Whether the file stops before the end that its own structure promises.
    pub(crate) fn is_cut_short(self, bytes: &[u8]) -> bool {
        match self {
            Self::Png => png_end(bytes),
            Self::Jpeg => jpeg_end(bytes),
            Self::WebP => {
                field(bytes, 4).map(|size| (u32::from_le_bytes(size) as usize).saturating_add(8))
            }
            // The decoders of these notice a missing end themselves.
            Self::Gif | Self::Bmp | Self::Other(_) => Some(0),
        }
        .is_none_or(|end| end > bytes.len())
    }
}

#[cfg(feature = "image")]
fn field<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

#[cfg(feature = "image")]
fn png_end(bytes: &[u8]) -> Option<usize> {
    let mut at = 8;
    loop {
        let length = u32::from_be_bytes(field(bytes, at)?) as usize;
        let is_last = &field(bytes, at + 4)? == b"IEND";
        at = (at + 12).checked_add(length)?;
        if is_last {
            return Some(at);
        }
    }
}

/// Follows the segments, because a thumbnail inside one has an end marker of its own.
#[cfg(feature = "image")]
fn jpeg_end(bytes: &[u8]) -> Option<usize> {
    let mut at = 2;
    loop {
        at += bytes.get(at..)?.iter().position(|&byte| byte == 0xff)? + 1;
        match bytes.get(at)? {
            0xd9 => return Some(at + 1),
            // An escaped byte, a marker with no length, or padding.
            0x00 | 0x01 | 0xd0..=0xd8 | 0xff => {}
            _ => at += 1 + usize::from(u16::from_be_bytes(field(bytes, at + 1)?)),
        }
    }
}
