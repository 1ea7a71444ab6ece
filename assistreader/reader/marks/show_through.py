"""Print that shows through from the other side. It is faint, and reads better in a mirror."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from assistreader import geometry
from assistreader.photo import Photo
from assistreader.reader.marks.ink import printed
from assistreader.reader.marks.rereading import doubted, read_apart, rewritten
from assistreader.reader.survey import Survey
from assistreader.reader.verify.strip import Sight
from assistreader.reader.verify.verifier import shipped
from assistreader.reading import Cause, Doubt, Line, Polygon, Region
from assistreader.recognize import Transcript, View
from assistreader.text.tokens import Date, Text

ROWS = 24
FAINT = 0.33  # of the contrast of the label's own print
MOST_CONTRAST = 0.3  # of the ground's brightness: paper lets no more through
SAME_GROUND = 0.25  # shading, as a share of the brightness
LEGIBLE, CLEAR, BETTER = 0.85, 0.94, 0.02  # confidences
SHORT = 5  # characters: so few read as something in any mirror
TRACE = 0.03  # the verifier's chance of mirrored letters, anywhere on the line
MOST_MIRRORED = 12  # lines that are read in the mirror


class Tone(NamedTuple):
    ground: np.ndarray
    contrast: float  # of most of the line's ink, as a share of the brighter of ink and ground

    def is_faint_beside(self, other: "Tone") -> bool:
        shading = np.abs(self.ground - other.ground).max() / max(other.ground.max(), 64)
        return self.contrast < min(FAINT * other.contrast, MOST_CONTRAST) and shading < SAME_GROUND


class Side(Enum):
    THIS = auto()
    OTHER = auto()
    EITHER = auto()  # as for 808, or a word of letters such as A, T and M
    UNKNOWN = auto()  # it reads poorly both ways


def tone_of(photo: Photo, line: Polygon) -> Tone:
    crop = photo.straighten(geometry.grown(line, 0, 0.15), ROWS)
    pixels = np.sort(crop[::3, ::3].reshape(-1, 3), axis=0)
    ground = pixels[len(pixels) // 2].astype(np.int16)
    # The middle rows, as a darker line may overlap this one's top or bottom.
    depth = np.sort(np.abs(crop[ROWS // 3 : -ROWS // 3 : 2] - ground).max(0).max(1))
    usual, deepest = depth[len(depth) * 3 // 4], depth[len(depth) * 19 // 20]
    if geometry.aspect(line) < SHORT / 2:  # most of a lone digit's outline is ground
        usual = deepest = depth[-1]
    brightest = max(ground.max(), min(ground.max() + deepest, 255) if ground.max() < 128 else 0, 1)
    return Tone(ground, float(usual / brightest))


def faint_among(photo: Photo, lines: Sequence[Line]) -> list[Line]:
    """The lines that are far fainter than other print on the same ground."""
    tones = [tone_of(photo, line.polygon) for line in lines]
    darkest = sorted(tones, key=lambda tone: -tone.contrast)[:8]
    return [line for line, tone in zip(lines, tones, strict=True) if any(map(tone.is_faint_beside, darkest))]


def with_ghosts_dropped(survey: Survey, lines: Sequence[Line]) -> list[Line]:
    sides = sides_of(survey, faint_among(survey.photo, lines))
    if ghosts := ghosts_of(sides):
        return [line if line in sides else _cleared(survey, line) for line in lines if line not in ghosts]
    return [
        replace(doubted(line), cause=line.cause or Cause.FAINT) if sides.get(line) is Side.EITHER else line
        for line in lines
    ]


def sides_of(survey: Survey, faint: Sequence[Line]) -> dict[Line, Side]:
    """Of the longest, by reading them. A page's worth would take too long."""
    asked = sorted(faint, key=lambda line: -len(line.text))[:MOST_MIRRORED]
    guessed = {line: Side.THIS if _known_letters(line.parsed) else Side.UNKNOWN for line in faint}
    return guessed | dict(zip(asked, survey.each(partial(side_of, survey), asked), strict=True))


def ghosts_of(sides: dict[Line, Side]) -> list[Line]:
    """What shows no side of its own goes with the company that it keeps."""
    shows_through = Side.OTHER in sides.values()
    return [line for line, side in sides.items() if shows_through and side is not Side.THIS]


def side_of(survey: Survey, line: Line) -> Side:
    """The other side may be printed either way up, so it is read in two mirrors."""
    if _known_letters(line.parsed) and line.confidence > CLEAR:
        return Side.THIS
    if not line.parsed.figures and len(line.text) > SHORT and not _may_be_mirrored(survey.photo, line):
        return Side.THIS if line.confidence > CLEAR else Side.UNKNOWN
    photo = _without_darker_print(survey.photo, line.polygon)
    box = geometry.box_polygon(2 * ROWS, ROWS, photo.size[0] - 2 * ROWS, 3 * ROWS)
    gist, best = "".join(line.text.casefold().split()), 0.0
    for source, outline in ((survey.photo, line.polygon), (photo, box)):
        for way in (outline[::-1], geometry.half_turned(outline[::-1])):
            read = survey.recognizer.recognize(source, Region(way), View.QUICK)
            if read.confidence < LEGIBLE or len(read.gist) < 0.75 * len(gist):
                continue
            is_better = read.confidence > max(line.confidence + BETTER, CLEAR) and len(read.gist) > SHORT
            if _known_letters(read.parsed) > _known_letters(line.parsed) or (is_better and read.letters):
                return Side.OTHER
            if read.gist == gist[::-1]:
                return Side.EITHER
            best = max(best, read.confidence)
    return Side.THIS if line.confidence > CLEAR and len(gist) > SHORT and best < LEGIBLE else Side.UNKNOWN


def _may_be_mirrored(photo: Photo, line: Line) -> bool:
    """Most faint print is only blurred, and a look costs a tenth of four readings."""
    read = Transcript(line.text, (line.confidence,) * len(line.text))
    return shipped().inspect(photo, line.polygon, read).peak(Sight.MIRRORED) > TRACE


def _known_letters(text: Text) -> int:
    """No mirror makes a date, or a word that we know."""
    known = (token for token in text.content if token.holds(Date) or (token.is_word and token.cues))
    return sum(len(token.printed) for token in known if len(token.printed) > 2)


def _without_darker_print(photo: Photo, line: Polygon) -> Photo:
    """The line at full contrast, with margins of one height at its ends and half at its sides."""
    crop = photo.straighten(geometry.grown(line, 1, 0.5), 4 * ROWS)
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
    depth = np.abs(grey - np.median(grey)).astype(np.float32)
    usual = max(float(np.percentile(depth[ROWS * 5 // 3 : -ROWS * 5 // 3].max(0), 60)), 4)
    depth[cv2.dilate((depth > 2.2 * usual).view(np.uint8), np.ones((5, 5), np.uint8)) > 0] = 0
    return printed(0.86 * (cv2.GaussianBlur(depth, (3, 3), 0) / usual).clip(0, 1))


def _cleared(survey: Survey, line: Line) -> Line:
    """Read again from its dark ink alone, where faint ink lies at its ends or made its readings differ."""
    window = geometry.grown(line.polygon, 1, 0.5)
    crop = survey.photo.straighten(window, 4 * ROWS)
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
    depth = np.abs(grey - np.median(grey))
    depth /= max(np.percentile(depth[ROWS:-ROWS].max(0), 90), 1)
    dark = np.flatnonzero((depth[ROWS * 4 // 3 : -ROWS * 4 // 3] > 0.5).any(0))
    dark = dark[(dark > 1.5 * ROWS) & (dark < len(depth.T) - 1.5 * ROWS)]
    if len(line.polygon) > 4 or not len(dark):
        return line
    is_padded = max(dark[0], len(depth.T) - dark[-1]) > 2.7 * ROWS
    if not is_padded and line.doubt is not Doubt.UNCLEAR and line.confidence > 0.98:
        return line
    photo = printed((depth - FAINT + 0.05) / 0.55)
    box = geometry.box_polygon(dark[0] - 2, ROWS, dark[-1] + 3, 3 * ROWS)
    stretch = read_apart(survey, box, photo)
    if not stretch.firm:
        return line
    placed = partial(geometry.mapped, size=photo.size, window=window)
    words = (replace(word, polygon=placed(word.polygon)) for word in stretch.read.words)
    return rewritten(survey, [line], stretch.text, placed(box), words, firm=True)
