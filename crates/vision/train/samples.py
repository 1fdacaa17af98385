"""Seeded pictures of digits and other marks, as a camera or a screen would show them."""

from functools import cache
from math import cos, pi, sin
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIDE = 21  # of a sample, in pixels
DOT, CROSS, OTHER = 10, 11, 12  # the classes after the ten digits
CLASSES = 13
CANVAS = 64  # the side that a shape is drawn at

FONTS = Path("/usr/share/fonts")
# Folders of Debian's font packages, all under open licenses.
TAUGHT = (
    "andika b612 cantarell comfortaa comic-neue crosextra dejavu firacode freefont hack inconsolata inter "
    "league-spartan liberation2 linux-libertine manrope open-sans oxygen play quicksand roboto urw-base35"
)
HELD_OUT = "cabin charis clear-sans jetbrains-mono lato paratype"
NOT_TEXT = ("D050000L", "Z003", "LinBiolinum_K", "LinLibertine_I.")


def families(folders: str) -> list[list[Path]]:
    """The font files in each folder."""
    found = []
    for folder in folders.split():
        files = sorted(FONTS.glob(f"*type/{folder}/**/*.[ot]tf"))
        if not files:
            raise SystemExit(f"no font in {FONTS}/*/{folder}: see README.md")
        found.append([file for file in files if not file.name.startswith(NOT_TEXT)])
    return found


def pick_font(fonts: list[list[Path]], chance: Random) -> Path:
    """Large families count for more, and slanted fonts, which few puzzles use, for less."""
    while True:
        font = chance.choice(chance.choices(fonts, [len(family) ** 0.5 for family in fonts])[0])
        if not any(word in font.name for word in ("Ita", "Obl", "I.")) or chance.random() < 0.1:
            return font


@cache
def character(font: Path, text: str, stroke: int = 0) -> Image.Image:
    """White on black, cut to its ink."""
    image = Image.new("L", (3 * CANVAS, 2 * CANVAS))
    ImageDraw.Draw(image).text((16, 16), text, 255, ImageFont.truetype(font, CANVAS), stroke_width=stroke)
    return image.crop(image.getbbox())


def draw_lamp(pen: ImageDraw.ImageDraw, fill: int, width: int, chance: Random) -> None:
    """A round glass that narrows to a socket, at times with a filament."""
    radius, neck, socket = chance.randint(16, 24), chance.randint(6, 11), chance.randint(44, 54)
    for inset, level in ((0, 255), (width, fill)):
        shoulder, waist = 0.85 * radius - inset, neck - inset
        pen.ellipse((32 - radius + inset, inset, 32 + radius - inset, 2 * radius - inset), level)
        pen.polygon(
            (32 - shoulder, 1.5 * radius, 32 + shoulder, 1.5 * radius, 32 + waist, socket, 32 - waist, socket), level
        )
    pen.rounded_rectangle((32 - neck, socket, 32 + neck, CANVAS - 1), chance.randint(0, 6), chance.randint(120, 255))
    if chance.random() < 0.5:
        pen.line([(chance.randint(22, 42), chance.randint(8, 36)) for _ in range(3)], 255, 2)


def drawn(kind: str, chance: Random) -> Image.Image:
    """A mark that is no character."""
    image = Image.new("L", (CANVAS, CANVAS))
    pen, width, end = ImageDraw.Draw(image), chance.randint(2, 11), CANVAS - 1
    fill = chance.choice((0, 0, chance.randint(0, 200)))
    if kind == "dot":
        pen.rounded_rectangle((0, 0, end, end), chance.choice((0, 8, 31, 31)), 255)
    elif kind == "cross":
        pen.line((4, 4, end - 4, end - 4), 255, width + 1)
        pen.line((4, end - 4, end - 4, 4), 255, width + 1)
    elif kind == "ring":
        pen.ellipse((0, 0, end, end), fill, 255, min(width, 7))
    elif kind == "lamp":
        draw_lamp(pen, chance.choice((fill, fill, 255)), min(width, 6), chance)
    elif kind == "arrow":
        head = chance.randint(8, 22)
        pen.line((32, 2, 32, end), 255, min(width, 7))
        pen.line((32 - head, head + 4, 32, 2, 32 + head, head + 4), 255, min(width, 7))
    elif kind == "star":
        tips, waist = chance.randint(4, 8), chance.uniform(8, 22)
        corners = [(pi * step / tips, waist if step % 2 else 32) for step in range(2 * tips)]
        pen.polygon([(32 + reach * sin(angle), 32 - reach * cos(angle)) for angle, reach in corners], 255)
    elif kind == "corner":
        pen.line((4, 0, 4, end - 4, chance.randint(30, end), end - 4), 255, width)
    else:
        grain = chance.randint(3, 12)
        image = Image.frombytes("L", (grain, grain), chance.randbytes(grain**2))
        image = image.resize((CANVAS, CANVAS), Image.Resampling.BICUBIC).point(lambda level: max(level - 80, 0))
    if kind in ("corner", "arrow") or chance.random() < 0.4:
        image = image.rotate(90 * chance.randrange(4))
    return image.crop(image.getbbox())


def shape(fonts: list[list[Path]], chance: Random) -> tuple[Image.Image, int]:
    """A clean shape and its class."""
    font, roll = pick_font(fonts, chance), chance.random()
    if roll < 0.69:
        digit = chance.randrange(10)
        return character(font, str(digit), chance.choice((0, 0, 0, 1, 2))), digit
    if roll < 0.72:
        return drawn("dot", chance), DOT
    if roll < 0.76:
        return chance.choice((drawn("cross", chance), character(font, chance.choice("xX")))), CROSS
    if roll < 0.83:
        # Turned digits tell which way up a grid is. Those left out look like upright digits.
        angle, digits = chance.choice(((90, "123456789"), (270, "123456789"), (180, "23457")))
        return character(font, chance.choice(digits)).rotate(angle, expand=True), OTHER
    if roll < 0.87:
        text = chance.choice([*"*+-=#?@<>^AEFHKMNRVWYaehkmnw", str(chance.randint(10, 99))])
        return character(font, text), OTHER
    kinds = ("ring", "lamp", "star", "corner", "arrow", "stain")
    return drawn(chance.choices(kinds, (2, 3, 1, 1, 2, 2))[0], chance), OTHER


def placed(clean: Image.Image, chance: Random) -> Image.Image:
    """About in the middle of a window, a little turned and stretched, and at times beside a grid's lines."""
    scale = max(clean.size) / (CANVAS * chance.triangular(0.5, 0.9, 0.7))
    stretch, turn, lean = chance.triangular(0.82, 1.25, 1), chance.gauss(0, 0.04), chance.gauss(0, 0.04)
    a, b, d, e = scale * stretch, scale * (turn + lean), -scale * turn, scale
    x, y = (CANVAS * chance.gauss(0.5, 0.035) for _ in "xy")
    matrix = (a, b, clean.width / 2 - a * x - b * y, d, e, clean.height / 2 - d * x - e * y)
    window = clean.transform((CANVAS, CANVAS), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
    pen = ImageDraw.Draw(window)
    for side in range(4):
        if chance.random() < 0.1:
            at = chance.randint(-3, 3) + (CANVAS if side % 2 else 0)
            ends = (at, 0, at, CANVAS) if side < 2 else (0, at, CANVAS, at)
            pen.line(ends, chance.randint(40, 255), chance.randint(2, 8))
    return window


def exposed(window: Image.Image, chance: Random) -> np.ndarray:
    """With few pixels, blur, spreading ink, uneven light and noise; then at mean 0 and variance 1."""
    noise = np.random.default_rng(chance.getrandbits(32))
    blur = chance.choice((0, 1, 1)) * chance.uniform(0, 4.6)
    window = window.filter(ImageFilter.GaussianBlur((blur * chance.uniform(0.6, 1), blur * chance.uniform(0.6, 1))))
    pixels = round(chance.triangular(9, 40, 14))
    ink: np.ndarray = np.asarray(window.resize((pixels, pixels), Image.Resampling.BOX), np.float32)
    ink = (ink / max(ink.max(), 1)) ** chance.uniform(0.7, 1.4)
    if blur < 1 and pixels > 14 and chance.random() < 0.15:
        ink = (ink > 0.4).astype(np.float32)
    ramp = np.linspace(-1, 1, pixels)
    ink = ink * (1 + chance.gauss(0, 0.12) * ramp + chance.gauss(0, 0.12) * ramp[:, None])
    ink += chance.gauss(0, 0.04) * ramp + chance.gauss(0, 0.04) * ramp[:, None]
    ink += noise.normal(0, abs(chance.gauss(0, 0.06)), ink.shape)
    sample = np.array(Image.fromarray(ink.astype(np.float32)).resize((SIDE, SIDE), Image.Resampling.BILINEAR))
    return np.asarray((sample - sample.mean()) / (sample.std() + 1e-6))


def generate(folders: str, count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Samples and their classes."""
    chance, fonts = Random(seed), families(folders)
    samples, classes = np.empty((count, SIDE, SIDE, 1), np.float32), np.empty(count, np.int32)
    for index in range(count):
        clean, classes[index] = shape(fonts, chance)
        samples[index, ..., 0] = exposed(placed(clean, chance), chance)
    return samples, classes
