//! Decoding pictures that cannot be trusted, and encoding PNG.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};

use crate::format::Format;

/// At 16 bits with alpha, this many take 400 MB. A phone's largest photo has 48 million.
const MOST_PIXELS: u64 = 50_000_000;
const MOST_FILE_BYTES: u64 = 256 << 20;

/// Why a picture could not be decoded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The file is missing or unreadable.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The path as given.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// There are no bytes.
    #[error("the file is empty")]
    Empty,
    /// The bytes are in no known picture format.
    #[error("the file is not a picture: PNG, JPEG or WebP was expected")]
    NotAPicture,
    /// The format, such as HEIC, is known but has no decoder.
    #[error("{format} pictures cannot be read: export this one as PNG or JPEG")]
    Unsupported {
        /// The format's name.
        format: &'static str,
    },
    /// The file ends early.
    #[error("the {format} file is truncated: it ends before the picture does")]
    Truncated {
        /// The format's name.
        format: &'static str,
    },
    /// The file is over 256 MB.
    #[error("the file is too large: the limit is {} MB", MOST_FILE_BYTES >> 20)]
    FileTooLarge,
    /// The picture has over 50 million pixels.
    #[error("the picture is too large: it has {width}x{height} pixels, and the limit is {} million", MOST_PIXELS / 1_000_000)]
    TooManyPixels {
        /// As the file declares it.
        width: u32,
        /// As the file declares it.
        height: u32,
    },
    /// The decoder refused the file.
    #[error("the {format} file cannot be decoded: {reason}")]
    Damaged {
        /// The format's name.
        format: &'static str,
        /// What the decoder said.
        reason: String,
    },
}

/// Reads a file and [`decode`]s it. The file's name plays no part.
///
/// ```
/// let error = vision::open("no-such-file.png").unwrap_err();
/// assert!(error.to_string().starts_with("cannot read no-such-file.png"));
/// ```
///
/// # Errors
///
/// If the file is missing, unreadable or over 256 MB, and whenever [`decode`] fails.
pub fn open(path: impl AsRef<Path>) -> Result<RgbImage, DecodeError> {
    let path = path.as_ref();
    let unreadable = |cause| DecodeError::Unreadable {
        path: path.to_owned(),
        cause,
    };
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MOST_FILE_BYTES {
        return Err(DecodeError::FileTooLarge);
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MOST_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    decode(&bytes)
}

/// Decodes PNG, JPEG or WebP to upright 8-bit RGB.
///
/// EXIF rotation is applied, and transparent parts are laid over white. Color profiles are
/// ignored, so a wide-gamut picture keeps its stored values: compare its colors with each other,
/// not with fixed ones.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
///
/// let picture = RgbImage::from_pixel(4, 3, Rgb([200, 60, 50]));
/// let png = vision::encode_png(&picture)?;
/// assert_eq!(vision::decode(&png)?, picture);
///
/// let error = vision::decode(&png[..40]).unwrap_err();
/// assert!(error.to_string().contains("truncated"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the bytes are empty, truncated, damaged or in another format, or if the picture has over
/// 50 million pixels. The size is checked before any memory is set aside for it.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, DecodeError> {
    if bytes.is_empty() {
        return Err(DecodeError::Empty);
    }
    if bytes.len() as u64 > MOST_FILE_BYTES {
        return Err(DecodeError::FileTooLarge);
    }
    let found = Format::of(bytes).ok_or(DecodeError::NotAPicture)?;
    let format = found.name();
    let codec = match found {
        Format::Png => ImageFormat::Png,
        Format::Jpeg => ImageFormat::Jpeg,
        Format::WebP => ImageFormat::WebP,
        Format::Other(_) => return Err(DecodeError::Unsupported { format }),
    };
    // The JPEG decoder would fill the missing part with gray and report success.
    if found.is_cut_short(bytes) {
        return Err(DecodeError::Truncated { format });
    }

    let damaged = |error: ImageError| DecodeError::Damaged {
        format,
        reason: error.to_string(),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), codec)
        .into_decoder()
        .map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(DecodeError::TooManyPixels { width, height });
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let stored = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let mut picture = DynamicImage::from(over_white(stored));
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}

fn over_white(stored: DynamicImage) -> RgbImage {
    if !stored.color().has_alpha() {
        return stored.into_rgb8();
    }
    let stored = stored.into_rgba8();
    let mut picture = RgbImage::new(stored.width(), stored.height());
    for (out, &[r, g, b, alpha]) in picture
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(stored.as_chunks().0)
    {
        let blend =
            |level: u8| 255 - ((u16::from(255 - level) * u16::from(alpha) + 127) / 255) as u8;
        *out = if alpha == 255 {
            [r, g, b]
        } else {
            [r, g, b].map(blend)
        };
    }
    picture
}

/// The picture as a PNG file. [`decode`] has an example.
///
/// # Errors
///
/// If the picture has no pixels.
pub fn encode_png(picture: &RgbImage) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(bytes)
}
