//! Decoding pictures that cannot be trusted, and encoding PNG.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use image::buffer::ConvertBuffer;
use image::codecs::png::PngEncoder;
use image::imageops::{flip_horizontal, flip_vertical, rotate90, rotate180, rotate270};
use image::metadata::Orientation;
use image::{
    DynamicImage, ImageBuffer, ImageDecoder, ImageError, ImageFormat, ImageReader, Pixel, RgbImage,
    RgbaImage,
};

use crate::format::Format;

/// The most pixels in a picture: 70 million, which is above a phone's photo at 64 megapixels.
pub const MAX_PIXELS: u64 = 70_000_000;
/// The largest file that is decoded: 64 MiB.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// A phone's screenshot is previewed whole.
const PREVIEW_PIXELS: f64 = 5e6;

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
    #[error("the file is not a picture: PNG, JPEG, WebP, GIF or BMP was expected")]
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
    /// The file is over [`MAX_FILE_BYTES`].
    #[error("the file is too large: the limit is {} MiB", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    /// The picture has over [`MAX_PIXELS`].
    #[error("the picture is too large: it has {width}x{height} pixels, and the limit is {} million", MAX_PIXELS / 1_000_000)]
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
/// If the file is missing, unreadable or too large, and whenever [`decode`] fails.
pub fn open(path: impl AsRef<Path>) -> Result<RgbImage, DecodeError> {
    decode(&read(path.as_ref())?)
}

/// A file's bytes, of which there may be one too many.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, DecodeError> {
    let unreadable = |cause| DecodeError::Unreadable {
        path: path.to_owned(),
        cause,
    };
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES as u64 {
        return Err(DecodeError::FileTooLarge);
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(unreadable)?;
    Ok(bytes)
}

/// Decodes PNG, JPEG, WebP, GIF or BMP to upright 8-bit RGB. An animation gives its first frame.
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
/// [`MAX_PIXELS`]. The size is checked before any memory is set aside for it.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, DecodeError> {
    Ok(laid_over(decode_upright(bytes)?, u8::MAX))
}

/// Turns a picture as its file says. Unlike the methods of `DynamicImage`, these generic functions
/// are optimized with this crate, so that a build need not optimize all of `image`.
fn upright<P: Pixel + 'static>(
    picture: ImageBuffer<P, Vec<P::Subpixel>>,
    orientation: Orientation,
) -> ImageBuffer<P, Vec<P::Subpixel>> {
    match orientation {
        Orientation::NoTransforms => picture,
        Orientation::Rotate90 => rotate90(&picture),
        Orientation::Rotate180 => rotate180(&picture),
        Orientation::Rotate270 => rotate270(&picture),
        Orientation::FlipHorizontal => flip_horizontal(&picture),
        Orientation::FlipVertical => flip_vertical(&picture),
        Orientation::Rotate90FlipH => flip_horizontal(&rotate90(&picture)),
        Orientation::Rotate270FlipH => flip_horizontal(&rotate270(&picture)),
    }
}

/// The upright picture, with its transparency.
pub(crate) fn decode_upright(bytes: &[u8]) -> Result<DynamicImage, DecodeError> {
    if bytes.is_empty() {
        return Err(DecodeError::Empty);
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(DecodeError::FileTooLarge);
    }
    let found = Format::of(bytes).ok_or(DecodeError::NotAPicture)?;
    let format = found.name();
    let codec = match found {
        Format::Png => ImageFormat::Png,
        Format::Jpeg => ImageFormat::Jpeg,
        Format::WebP => ImageFormat::WebP,
        Format::Gif => ImageFormat::Gif,
        Format::Bmp => ImageFormat::Bmp,
        Format::Other(_) => return Err(DecodeError::Unsupported { format }),
    };
    // The JPEG decoder would fill the missing part with gray and report success.
    if found.is_cut_short(bytes) {
        return Err(DecodeError::Truncated { format });
    }

    let damaged = |error: ImageError| match error {
        ImageError::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            DecodeError::Truncated { format }
        }
        // A whole GIF ends with a semicolon.
        _ if codec == ImageFormat::Gif && !bytes.ends_with(b";") => {
            DecodeError::Truncated { format }
        }
        error => DecodeError::Damaged {
            format,
            reason: error.to_string(),
        },
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), codec)
        .into_decoder()
        .map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(DecodeError::TooManyPixels { width, height });
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok(
        match DynamicImage::from_decoder(decoder).map_err(damaged)? {
            DynamicImage::ImageRgb8(stored) => upright(stored, orientation).into(),
            DynamicImage::ImageRgba8(stored) => upright(stored, orientation).into(),
            mut stored => {
                stored.apply_orientation(orientation);
                stored
            }
        },
    )
}

/// The picture on a gray of this level.
pub(crate) fn laid_over(stored: DynamicImage, gray: u8) -> RgbImage {
    let stored: RgbaImage = match stored {
        DynamicImage::ImageLuma8(stored) => return stored.convert(),
        DynamicImage::ImageRgb16(stored) => return stored.convert(),
        DynamicImage::ImageLumaA8(stored) => stored.convert(),
        DynamicImage::ImageRgba16(stored) => stored.convert(),
        stored if stored.color().has_alpha() => stored.into_rgba8(),
        stored => return stored.into_rgb8(),
    };
    let mut picture = RgbImage::new(stored.width(), stored.height());
    for (out, &[r, g, b, alpha]) in picture
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(stored.as_chunks().0)
    {
        let behind = u16::from(gray) * u16::from(255 - alpha) + 127;
        let blend = |level: u8| ((u16::from(level) * u16::from(alpha) + behind) / 255) as u8;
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

/// The picture as a PNG file to embed in a drawing, reduced if it is much larger than a screen.
/// A picture with no pixels gives no bytes.
///
/// ```
/// let photo = vision::image::RgbImage::new(4000, 3000);
/// assert_eq!(vision::decode(&vision::preview(&photo))?.dimensions(), (2000, 1500));
/// # Ok::<(), vision::DecodeError>(())
/// ```
#[doc(hidden)]
pub fn preview(picture: &RgbImage) -> Vec<u8> {
    let (width, height) = picture.dimensions();
    let pixels = f64::from(width) * f64::from(height);
    let file = match (pixels / PREVIEW_PIXELS).sqrt().ceil() as u32 {
        0 | 1 => encode_png(picture),
        factor => {
            let [width, height] = [width, height].map(|side| side.div_ceil(factor));
            encode_png(&image::imageops::thumbnail(picture, width, height))
        }
    };
    file.unwrap_or_default()
}
