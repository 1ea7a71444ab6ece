"""Text rendered from fonts, worn to look photographed."""

import string
from functools import cache

import cv2
import numpy as np
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont

from assistreader.errors import SetupError
from assistreader.reading import Image

FONTS = (
    *(f"DejaVu{family}{weight}.ttf" for family in ("Sans", "Serif", "SansMono") for weight in ("", "-Bold")),
    *(
        f"Liberation{family}-{style}.ttf"
        for family in ("Sans", "Serif", "Mono")
        for style in ("Regular", "Bold", "Italic", "BoldItalic")
    ),
)
_POINTS = 64
_VOWELS, _CONSONANTS = "aaeeeiioouy", "bccddfgghhjkllmmnnnppqrrrssstttvwxz"


@cache
def _font(name: str) -> PIL.ImageFont.FreeTypeFont:
    try:
        return PIL.ImageFont.truetype(name, _POINTS, layout_engine=PIL.ImageFont.Layout.BASIC)
    except OSError:
        raise SetupError(
            f"Training needs the font {name}. Install fonts-dejavu-core and fonts-liberation2."
        ) from None


def random_word(rng: np.random.Generator) -> str:
    """A number, or letters in about the mix of a European word."""
    count = int(rng.integers(2, 10))
    if rng.random() < 0.1:
        return "".join(rng.choice(list(string.digits), min(count, 5)))
    word = "".join(rng.choice(list(_VOWELS if rng.random() < 0.4 else _CONSONANTS)) for _ in range(count))
    return (word.upper(), word.upper(), word.title(), word)[rng.integers(4)]


def render_mask(text: str, rng: np.random.Generator, height: int = 48) -> Image:
    """Ink from 0 to 255, cropped tight and `height` tall, in a random font, weight, width and slant."""
    font = _font(FONTS[rng.integers(len(FONTS))])
    page = PIL.Image.new("L", (round(font.getlength(text)) + 2 * _POINTS, 2 * _POINTS))
    bolder = int(rng.choice([0, 0, 0, 1, 2]))
    PIL.ImageDraw.Draw(page).text((_POINTS, _POINTS // 2), text, 255, font, stroke_width=bolder)
    slant = rng.normal(0, 0.06)
    ink = cv2.warpAffine(np.asarray(page), np.array([[1, slant, -slant * _POINTS], [0, 1, 0]]), page.size)
    left, top, width, tall = cv2.boundingRect(ink)
    size = max(round(width * height / tall * rng.uniform(0.6, 1.2)), 1), height
    return cv2.resize(ink[top : top + tall, left : left + width], size, interpolation=cv2.INTER_AREA).astype(
        np.uint8
    )


def render_text(text: str, rng: np.random.Generator, height: int = 48, margin: int = 4) -> Image:
    """Light or dark print on a plain ground, blurred and noisy, with `margin` pixels around the ink."""
    cover = np.pad(render_mask(text, rng, height), margin)[..., None] / 255
    dark = rng.uniform(0, 130, 3)
    light = (dark + rng.uniform(40, 200) + rng.normal(0, 15, 3)).clip(0, 255)
    ink, ground = (dark, light) if rng.random() < 0.5 else (light, dark)
    picture = cv2.GaussianBlur(cover * ink + (1 - cover) * ground, (0, 0), rng.uniform(0.3, 1.4))
    return (picture + rng.normal(0, rng.uniform(0, 5), picture.shape)).clip(0, 255).astype(np.uint8)
