"""A witness that shares no fault with the recogniser: the shapes of the ink itself."""

import cv2
import numpy as np

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reading import Polygon
from assistreader.recognize.crops import dark_on_light
from assistreader.text.figures import has_amount, low_marks_in, may_end_in_grams
from assistreader.text.tokens import Text

ROWS = 72


def ink_contradicts(photo: Photo, polygon: Polygon, text: Text) -> bool:
    """Whether the ink shows a point that the amount lacks, or a tailed g where the text ends in a digit."""
    may_be_grams = may_end_in_grams(text)
    if not (may_be_grams or has_amount(text)):
        return False
    grey = dark_on_light(photo.straighten(geometry.grown(polygon, 0.15, 0.3), ROWS))
    left, top, width, height, area = cv2.connectedComponentsWithStats((grey < 128).astype(np.uint8))[2][1:].T
    middle, bottom = left + width / 2, top + height
    # What touches the crop's top or bottom belongs to another line.
    own = (top > 0) & (bottom < ROWS)
    tall = np.flatnonzero(own & (height > 0.22 * ROWS))
    if len(tall) < 2:
        return False
    tall = tall[np.argsort(middle[tall])]
    size = np.percentile(height[tall], 75)
    if may_be_grams and min(bottom[tall[-1]] - bottom[tall[-2]], top[tall[-1]] - top[tall[-2]]) > 0.15 * size:
        return True
    baseline = np.interp(middle, middle[tall], bottom[tall])
    inner = (middle > middle[tall[0]]) & (middle < middle[tall[-1]])
    points = own & inner & (top > baseline - 0.35 * size) & (top < baseline) & (area > (0.08 * size) ** 2)
    return has_amount(text) and int((points & (width < 0.35 * size)).sum()) > low_marks_in(text)
