"""Labels drawn for tests, so that their answers are known."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

SANS = "DejaVuSans.ttf"
BOLD = "DejaVuSans-Bold.ttf"
SERIF = "DejaVuSerif.ttf"
MONO = "DejaVuSansMono.ttf"


def draw(texts, size=(960, 720), font=BOLD, ink=(20, 20, 20), ground=(240, 238, 230)):
    """A BGR image with each (text, font size, x, y) centred on its point. Colours are RGB."""
    page = Image.new("RGB", size, ground)
    for text, points, x, y in texts:
        ImageDraw.Draw(page).text((x, y), text, ink, ImageFont.truetype(font, points), anchor="mm")
    return cv2.cvtColor(np.asarray(page), cv2.COLOR_RGB2BGR)


def label(*lines, size=(960, 720), **style):
    """Centred lines of (text, font size), one under another."""
    y = (size[1] - sum(points * 1.6 for _, points in lines)) / 2
    texts = []
    for text, points in lines:
        texts.append((text, points, size[0] / 2, y + points * 0.8))
        y += points * 1.6
    return draw(texts, size, **style)


def turned(image, degrees):
    """Anticlockwise, on a canvas grown to fit."""
    ground = tuple(int(value) for value in image[0, 0])
    return np.array(Image.fromarray(image).rotate(degrees, Image.BICUBIC, expand=True, fillcolor=ground))
