//! Bad files get errors that name the cause, and unusual ones just work.
#![cfg(feature = "image")]

use std::io::Cursor;

use vision::image::codecs::jpeg::JpegEncoder;
use vision::image::{
    DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage, imageops,
};
use vision::{DecodeError, decode, encode_png, is_picture, open};

fn picture() -> RgbImage {
    RgbImage::from_fn(48, 32, |x, y| Rgb([(x * 5) as u8, (y * 7) as u8, 90]))
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn jpeg_with_exif(exif: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    picture().write_with_encoder(encoder).unwrap();
    bytes
}

fn message(bytes: &[u8]) -> String {
    decode(bytes).unwrap_err().to_string()
}

#[test]
fn files_that_are_no_usable_picture_are_told_apart() {
    assert_eq!(message(b""), "the file is empty");
    assert!(message(b"BMW parts list").contains("not a picture"));
    for (bytes, format) in [
        (&b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"[..], "HEIC"),
        (b"\0\0\0\x1cftypmif1\0\0\0\0mif1avif", "AVIF"),
        (b"II*\0\x08\0", "TIFF"),
    ] {
        assert!(is_picture(bytes));
        assert_eq!(
            message(bytes),
            format!("{format} pictures cannot be read: export this one as PNG or JPEG")
        );
    }
    assert!(!is_picture(b"\xFF\xFE{\0"), "UTF-16 text");
}

#[test]
fn every_truncation_is_named() {
    // The EXIF data holds an end marker, as a thumbnail would.
    let files = [
        encoded(picture(), ImageFormat::Png),
        encoded(picture(), ImageFormat::WebP),
        jpeg_with_exif(b"\xff\xd9"),
    ];
    for bytes in files {
        assert_eq!(decode(&bytes).unwrap().dimensions(), (48, 32));
        for length in 12..bytes.len() {
            assert!(
                message(&bytes[..length]).contains("truncated"),
                "at {length}"
            );
        }
    }
}

#[test]
fn gif_and_bmp_are_decoded_whole_or_named_truncated() {
    let flag = RgbImage::from_fn(48, 32, |x, y| {
        Rgb([x as u8 / 16 * 100, y as u8 / 8 * 60, 7])
    });
    for format in [ImageFormat::Gif, ImageFormat::Bmp] {
        let bytes = encoded(flag.clone(), format);
        assert_eq!(decode(&bytes).unwrap(), flag);
        for length in [40, bytes.len() / 2, bytes.len() - 8] {
            let message = message(&bytes[..length]);
            assert!(
                message.contains("truncated"),
                "{format:?} at {length}: {message}"
            );
        }
    }
}

#[test]
fn bytes_after_the_end_do_no_harm() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let whole = encoded(picture(), format);
        let padded = [&whole[..], b"trailer\xff"].concat();
        assert_eq!(decode(&padded).unwrap(), decode(&whole).unwrap());
    }
}

#[test]
fn a_damaged_byte_never_panics_and_png_notices_it() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let whole = encoded(
            imageops::crop_imm(&picture(), 0, 0, 9, 9).to_image(),
            format,
        );
        for at in 0..whole.len() {
            let mut bytes = whole.clone();
            bytes[at] ^= 0x11;
            if let (Ok(decoded), ImageFormat::Png) = (decode(&bytes), format) {
                assert_eq!(decoded, decode(&whole).unwrap());
            }
        }
    }
}

#[test]
fn a_huge_size_is_refused_from_the_header() {
    let mut bytes = encoded(picture(), ImageFormat::Jpeg);
    let frame = bytes
        .windows(2)
        .position(|pair| pair == [0xff, 0xc0])
        .unwrap();
    bytes[frame + 5..frame + 9].copy_from_slice(&[0x75, 0x30, 0x4e, 0x20]);
    assert!(message(&bytes).contains("too large: it has 20000x30000 pixels"));
}

#[test]
fn open_goes_by_content_and_names_what_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("really-png.JPG");
    assert!(
        open(&path)
            .unwrap_err()
            .to_string()
            .contains("really-png.JPG")
    );
    assert!(matches!(
        open(folder.path()),
        Err(DecodeError::Unreadable { .. })
    ));

    std::fs::write(&path, encode_png(&picture()).unwrap()).unwrap();
    assert_eq!(open(&path).unwrap(), picture());

    std::fs::File::create(&path)
        .unwrap()
        .set_len(300 << 20)
        .unwrap();
    assert!(matches!(open(&path), Err(DecodeError::FileTooLarge)));
}

#[test]
fn sixteen_bits_and_a_color_profile_keep_their_values() {
    let mut bytes = Vec::new();
    let mut encoder = vision::image::codecs::png::PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(vec![7; 200]).unwrap();
    DynamicImage::from(picture())
        .to_rgba16()
        .write_with_encoder(encoder)
        .unwrap();
    assert_eq!(decode(&bytes).unwrap(), picture());
}

#[test]
fn transparency_is_laid_over_white() {
    let fading = RgbaImage::from_fn(3, 1, |x, _| Rgba([0, 0, 100, [0, 128, 255][x as usize]]));
    let decoded = decode(&encoded(fading, ImageFormat::Png)).unwrap();
    assert_eq!(
        decoded.into_raw(),
        [255, 255, 255, 127, 127, 177, 0, 0, 100]
    );
}

#[test]
fn exif_rotation_is_applied() {
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let stored = decode(&encoded(picture(), ImageFormat::Jpeg)).unwrap();
    assert_eq!(
        decode(&jpeg_with_exif(quarter_turn)).unwrap(),
        imageops::rotate90(&stored)
    );
}
