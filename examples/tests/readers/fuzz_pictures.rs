//! Valid pictures, damaged at random, give a reading or an error.

use std::io::Cursor;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use vision::image::{DynamicImage, ImageFormat, Rgb, RgbImage, imageops};

use crate::fuzz_text::config;

static PICTURES: LazyLock<[RgbImage; 3]> = LazyLock::new(|| {
    let level = kami::Generator::new().blanks(true).generate().unwrap();
    let board = color_flood::Generator::new().generate().unwrap();
    let is_ink = |x, y| (20..170).contains(&x) && (30..120).contains(&y);
    [
        kami::picture::Screen::new(270, 480).draw(&level).unwrap(),
        color_flood::picture::Screen::new(200, 320)
            .draw(&board)
            .unwrap(),
        RgbImage::from_fn(200, 150, |x, y| {
            Rgb([if is_ink(x, y) { 20 } else { 250 }; 3])
        }),
    ]
});

/// Small files, so that much of the damage falls on their headers.
static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let picture = DynamicImage::from(imageops::thumbnail(&PICTURES[2], 40, 30));
    let [clear, deep] = [picture.to_rgba8().into(), picture.to_luma_alpha16().into()];
    let kinds = [
        (&picture, ImageFormat::Png),
        (&deep, ImageFormat::Png),
        (&picture, ImageFormat::Jpeg),
        (&clear, ImageFormat::WebP),
    ];
    let encode = |(picture, format): (&DynamicImage, _)| {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    kinds.map(encode).into()
});

#[derive(Clone, Debug)]
enum Edit {
    Crop([Index; 4]),
    Paint([Index; 4], [u8; 3]),
    Copy([Index; 4], [Index; 2]),
    Resize(u32, u32),
    Tint([u8; 3]),
    Turn,
}

fn edit() -> impl Strategy<Value = Edit> {
    let side = || prop_oneof![1..12_u32, 100..600_u32, 100..600_u32];
    prop_oneof![
        any::<[Index; 4]>().prop_map(Edit::Crop),
        any::<([Index; 4], [u8; 3])>().prop_map(|(area, color)| Edit::Paint(area, color)),
        any::<([Index; 4], [Index; 2])>().prop_map(|(area, to)| Edit::Copy(area, to)),
        (side(), side()).prop_map(|(width, height)| Edit::Resize(width, height)),
        [200..=255_u8, 150..=255, 100..=255].prop_map(Edit::Tint),
        Just(Edit::Turn),
    ]
}

fn edited(mut picture: RgbImage, edit: &Edit) -> RgbImage {
    let (width, height) = picture.dimensions();
    let pick = |index: Index, count: u32| index.index(count as usize) as u32;
    let part = |[a, b, c, d]: [Index; 4]| {
        let (x, y) = (pick(a, width), pick(b, height));
        (x, y, 1 + pick(c, width - x), 1 + pick(d, height - y))
    };
    match *edit {
        // Most crops take a little off each side, and leave something to read.
        Edit::Crop([a, b, c, d]) => {
            let [left, right] = [a, c].map(|index| pick(index, width.div_ceil(5)));
            let [top, bottom] = [b, d].map(|index| pick(index, height.div_ceil(5)));
            picture = imageops::crop_imm(
                &picture,
                left,
                top,
                width - left - right,
                height - top - bottom,
            )
            .to_image();
        }
        Edit::Paint(area, color) => {
            let (x, y, width, height) = part(area);
            let patch = RgbImage::from_pixel(width, height, Rgb(color));
            imageops::replace(&mut picture, &patch, x.into(), y.into());
        }
        Edit::Copy(area, [to_x, to_y]) => {
            let (x, y, across, down) = part(area);
            let patch = imageops::crop_imm(&picture, x, y, across, down).to_image();
            imageops::replace(
                &mut picture,
                &patch,
                pick(to_x, width).into(),
                pick(to_y, height).into(),
            );
        }
        Edit::Resize(width, height) => {
            picture = imageops::resize(&picture, width, height, imageops::Nearest);
        }
        Edit::Tint(white) => {
            for (level, &most) in picture.iter_mut().zip(white.iter().cycle()) {
                *level = (u16::from(*level) * u16::from(most) / 255) as u8;
            }
        }
        Edit::Turn => picture = imageops::rotate90(&picture),
    }
    picture
}

/// Mends the checksums, so that damage gets past them.
fn seal_png(file: &mut [u8]) {
    let step = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xEDB8_8320);
    let mut rest = file.get_mut(8..).unwrap_or_default();
    while let Some(&length) = rest.first_chunk()
        && let Some((chunk, later)) =
            rest.split_at_mut_checked(u32::from_be_bytes(length) as usize + 12)
    {
        let (body, sum) = chunk.split_at_mut(chunk.len() - 4);
        let new =
            (body[4..].iter()).fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), step));
        sum.copy_from_slice(&(!new).to_be_bytes());
        rest = later;
    }
}

proptest! {
    #![proptest_config(config(50))]

    #[test]
    fn every_reader_survives_an_edited_picture(
        original in 0..3_usize,
        edits in prop::collection::vec(edit(), 1..4),
        colors in prop::option::weighted(0.2, 1..9_usize),
        method in select(kami::picture::Method::ALL),
        mode in select(tangram::Mode::ALL),
    ) {
        let picture = edits.iter().fold(PICTURES[original].clone(), edited);
        let reader = kami::picture::Reader::new().colors(colors).method(method);
        let overlays = [
            reader.read_image(picture.clone()).ok().map(|reading| reading.overlay()),
            color_flood::picture::Reader::new().colors(colors).read_image(picture.clone()).ok().map(|reading| reading.overlay()),
            tangram::picture::Reader::new().rules(mode).read_image(picture.clone()).ok().map(|reading| reading.overlay()),
        ];
        for overlay in overlays.into_iter().flatten() {
            prop_assert_eq!(overlay.size().map(|side| side as u32), <[u32; 2]>::from(picture.dimensions()));
            prop_assert!(!overlay.to_string().contains(" NaN"));
        }
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_damaged_file_is_decoded_or_refused(
        file: Index,
        bytes in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0), Just(255)]), 1..4),
    ) {
        let mut file = file.get(&FILES).clone();
        for (place, byte) in bytes {
            *place.get_mut(&mut file) = byte;
        }
        if file.starts_with(b"\x89PNG") {
            seal_png(&mut file);
        }
        // Both ways in must agree on whether the file is a picture.
        let read = tangram::picture::Reader::new().read_bytes(&file);
        let is_refused = matches!(read, Err(tangram::picture::ReadError::Decode(_)));
        prop_assert_eq!(vision::decode(&file).is_err(), is_refused);
    }
}
