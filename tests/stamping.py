"""Dates as an ink-jet prints them, in 5 by 7 dots."""

import re
from typing import NamedTuple

import cv2
import numpy as np

# Each character is seven rows, and each row five bits.
_ROWS = """
0 0E11111111110E  1 040C040404040E  2 0E11010204081F  3 1F02040201110E  4 02060A121F0202
5 1F101E0101110E  6 0608101E11110E  7 1F010204080808  8 0E11110E11110E  9 0E11110F01020C
A 0E11111F111111  B 1E11111E11111E  C 0E11101010110E  D 1C12111111121C  E 1F10101E10101F
F 1F10101E101010  G 0E11101711110F  J 0702020202120C  L 1010101010101F  M 111B1515111111
N 11111915131111  O 0E11111111110E  P 1E11111E101010  R 1E11111E141211  S 0F10100E01011E
T 1F040404040404  U 1111111111110E  V 11111111110A04  X 11110A040A1111  Y 1111110A040404
. 00000000000C0C  / 00010204081000  - 0000001F000000  : 000C0C000C0C00
"""
_GLYPHS = {" ": bytes(7)} | {key: bytes.fromhex(rows) for key, rows in re.findall(r"(\S) (\w{14})", _ROWS)}
_FINER = 3  # dots are drawn this much larger, then averaged


class Jet(NamedTuple):
    pitch: float = 4  # pixels from one row of dots to the next
    dot: float = 0.7  # its width, in pitches
    stretch: float = 1.0  # of the pitch along the line
    slant: float = 0.0
    leading: float = 9  # rows from one line to the next
    degrees: float = 0.0
    scatter: float = 0.0  # of each dot, in pitches
    lost: float = 0.0  # the share of dots
    ink: tuple[int, int, int] = (30, 25, 25)


def dot_places(lines, jet):
    """Each line's dots as complex numbers, about the middle of the stamp."""
    middle = complex(3 * max(map(len, lines)) * jet.stretch, (jet.leading * (len(lines) - 1) + 6) / 2)
    turn = jet.pitch * np.exp(1j * np.radians(jet.degrees))
    return [
        turn
        * np.array(
            [
                complex(
                    (6 * place + column) * jet.stretch + jet.slant * (3 - row), jet.leading * number + row
                )
                - middle
                for place, character in enumerate(line)
                for row, bits in enumerate(_GLYPHS[character])
                for column in range(5)
                if bits & 16 >> column
            ]
        )
        for number, line in enumerate(lines)
    ]


def stamped(image, lines, middle, jet, seed=0):
    rng = np.random.default_rng(seed)
    dots = np.concatenate(dot_places(lines, jet)) + complex(*middle)
    dots += jet.scatter * jet.pitch * (rng.normal(size=len(dots)) + 1j * rng.normal(size=len(dots)))
    cover = np.zeros((image.shape[0] * _FINER, image.shape[1] * _FINER), np.uint8)
    for dot in dots[rng.random(len(dots)) >= jet.lost] * _FINER * 16:
        radius = round(jet.dot * jet.pitch * _FINER * 8 * rng.uniform(0.9, 1.1))
        cv2.circle(cover, (round(dot.real), round(dot.imag)), radius, 255, -1, cv2.LINE_8, shift=4)
    share = cv2.resize(cover, image.shape[1::-1], interpolation=cv2.INTER_AREA)[..., None] / 255
    return (image * (1 - share) + np.array(jet.ink) * share).astype(np.uint8)
