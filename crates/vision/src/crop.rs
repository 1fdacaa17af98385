//! Reading only a part of a picture.

use std::borrow::Cow;

use image::RgbImage;
use image::imageops::crop_imm;

use crate::Rect;

/// The part to read has no pixel of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the crop lies outside the picture, which has {width}x{height} pixels")]
pub struct CropError {
    width: u32,
    height: u32,
}

/// A part of a picture, or the whole for `None`, and where it lies. What sticks out is left off.
///
/// ```
/// use vision::{Rect, image::RgbImage};
///
/// let picture = RgbImage::new(100, 80);
/// let wanted = Rect { left: 60, top: 0, right: 200, bottom: 50 };
/// let (part, place) = vision::crop(&picture, Some(wanted))?;
/// assert_eq!((part.dimensions(), place.left), ((40, 50), 60));
/// assert!(vision::crop(&picture, Some(wanted.moved_by(0, 80))).is_err());
/// # Ok::<(), vision::CropError>(())
/// ```
///
/// # Errors
///
/// If the part has no pixel of the picture.
pub fn crop(
    picture: &RgbImage,
    part: Option<Rect>,
) -> Result<(Cow<'_, RgbImage>, Rect), CropError> {
    let (width, height) = picture.dimensions();
    let whole = Rect::of_size((width, height));
    let Some(part) = part.map(|part| part.intersection(whole)) else {
        return Ok((Cow::Borrowed(picture), whole));
    };
    if part.area() == 0 {
        return Err(CropError { width, height });
    }
    let view = crop_imm(picture, part.left, part.top, part.width(), part.height());
    Ok((Cow::Owned(view.to_image()), part))
}
