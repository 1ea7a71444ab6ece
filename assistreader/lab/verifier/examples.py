"""The strips that the network learns from, each with its symbols and its sights."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistreader import geometry
from assistreader.lab.verifier import drawn, fonts, harms, wordings
from assistreader.lab.verifier.ink_jet import dotted_line
from assistreader.lab.verifier.prints import UNKNOWN, Print
from assistreader.lab.verifier.real import Stock
from assistreader.lab.verifier.wear import photographed
from assistreader.lab.verifier.wordings import Rng, one_of
from assistreader.photo import Photo
from assistreader.reader.verify.strip import MARGIN, PITCH, ROWS, SIDES, STEP, Sight
from assistreader.text.skeleton import SYMBOLS, deciding_symbols

COLUMNS = 144
STEPS = COLUMNS // STEP
MOST_SYMBOLS = 18
BATCH_OF_EXAMPLES = 1000
ON_PHOTOS = 0.6  # of drawn numbers. About half find room


class Examples(NamedTuple):
    strips: NDArray[np.uint8]
    symbols: NDArray[np.int8]  # counted from 1, and padded with 0
    places: NDArray[np.int8]  # the step at which each symbol lies
    sights: NDArray[np.int8]


def numbered_print(stock: Stock, rng: Rng, real_share: float) -> Print:
    if rng.random() < real_share:
        return one_of(stock.numbered, rng).as_print()
    lot = rng.random()
    setter: drawn.Setter
    if lot < 0.15:
        text = wordings.line(rng, dated=rng.random() < 0.8)
        text, setter = text.upper() if text.isascii() else text, dotted_line
    elif lot < 0.165:
        text, setter = one_of(("£", "$", "€", ""), rng) + str(rng.integers(100, 3000)), drawn.price_line
    else:
        text, setter = wordings.line(rng), drawn.small_unit_line if lot < 0.22 else drawn.set_line
    place = stock.bare_place if rng.random() < ON_PHOTOS else None
    return drawn.drawn_print(text, fonts.any_font(fonts.LATIN, rng, text), rng, stock.texture, setter, place)


def any_print(stock: Stock, rng: Rng) -> Print:
    lot = rng.random()
    if lot < 0.045:
        text, families = wordings.foreign(rng)
        setter = drawn.set_line if families is fonts.CYRILLIC else drawn.shaped_line
        printed = drawn.drawn_print(text, fonts.any_font(families, rng), rng, stock.texture, setter)
        harms.throughout(printed, Sight.SCRIPT)
        for place in deciding_symbols(text):
            printed.lost[place] = False
            printed.sights[slice(*printed.spans[place].astype(int))] = UNKNOWN
        return printed
    if lot < 0.055:
        return drawn.drawn_print(
            wordings.ideographs(rng), fonts.any_font(fonts.CHINESE, rng), rng, stock.texture
        )
    if lot < 0.07:
        return _among_hangul(stock, rng)
    if lot < 0.23:
        printed = one_of(stock.worded, rng).as_print()
    elif lot < 0.26:
        printed = drawn.drawn_print(wordings.words(rng), fonts.any_font(fonts.LATIN, rng), rng, stock.texture)
    else:
        printed = numbered_print(stock, rng, 0.17)
    lot = rng.random()
    if lot < 0.38:
        one_of(harms.HIDING, rng)(printed, rng, stock.texture)
    elif lot < 0.415:
        harms.strike(printed, rng, stock.texture)
    elif lot < (0.45 if deciding_symbols(printed.text) else 0.53):
        harms.mirror(printed, rng, stock.texture)
    elif lot > 0.92:
        one_of((harms.harmless_bottle, harms.sheen), rng)(printed, rng, stock.texture)
    return printed


def _among_hangul(stock: Stock, rng: Rng) -> Print:
    text = wordings.among_hangul(rng)
    printed = drawn.drawn_print(text, fonts.any_font(fonts.KOREAN, rng), rng, stock.texture)
    for character, span in zip(text, printed.spans.astype(int), strict=True):
        if character.isalpha() and not character.isascii():
            printed.sights[slice(*span)] = Sight.SCRIPT
    return printed


def severity_for(printed: Print, rng: Rng) -> float:
    """A real photo has its own wear already."""
    is_mild = printed.is_real or bool((printed.sights > 0).any())
    return rng.random() ** (2.5 if is_mild else 1.1)


def examples(stock: Stock, seed: int, count: int = BATCH_OF_EXAMPLES) -> Examples:
    rng = np.random.default_rng(seed)
    made = Examples(
        np.zeros((count, ROWS, COLUMNS, 3), np.uint8),
        *(np.zeros((count, length), np.int8) for length in (MOST_SYMBOLS, MOST_SYMBOLS, STEPS)),
    )
    for row in range(count):
        printed = any_print(stock, rng)
        image, scale = photographed(printed, rng, severity_for(printed, rng))
        left, right = _window(printed, rng)
        window = _box(printed, left, right, rng) * scale
        made.strips[row] = Photo(image).straighten(geometry.as_polygon(window), ROWS, width=COLUMNS)
        xs = np.interp(np.arange(STEPS) + 0.5, (0, STEPS), (left, right)).astype(int)
        made.sights[row] = printed.sights[xs.clip(0, len(printed.sights) - 1)]
        made.sights[row, [0, -1]] = UNKNOWN
        steps = (printed.spans.mean(1) - left) / (right - left) * STEPS
        seen = [
            (1 + SYMBOLS.index(symbol), int(steps[place]))
            for place, symbol in deciding_symbols(printed.text).items()
            if 0 <= steps[place] < STEPS and not printed.lost[place]
        ][:MOST_SYMBOLS]
        made.symbols[row, : len(seen)] = [symbol for symbol, _ in seen]
        made.places[row, : len(seen)] = [step for _, step in seen]
    return made


def _window(printed: Print, rng: Rng) -> tuple[float, float]:
    """A stretch of what the reader would show the network, with the harm or a number in it."""
    seen = printed.spans[~printed.lost] if (~printed.lost).sum() > 1 else printed.spans
    start, end = seen.min(), seen.max()
    pixel = np.clip((end - start) / len(seen) / PITCH, printed.size / 55, printed.size / 9) * rng.uniform(
        0.85, 1.18
    )
    width, margin = COLUMNS * pixel, MARGIN * pixel
    harmed = np.flatnonzero(printed.sights > 0)
    figures = printed.spans[list(deciding_symbols(printed.text))].ravel()
    wanted = rng.choice(harmed if len(harmed) else figures if len(figures) else seen.ravel())
    first, last = sorted((start - margin, end + margin - width))
    left = np.clip(wanted - width * rng.uniform(0.25, 0.75), first - 0.1 * margin, last + 0.1 * margin)
    return left, left + width


def line_height(printed: Print, rng: Rng) -> tuple[float, float]:
    """The top and bottom of an outline, as one localizer or another would draw it."""
    height = printed.size * rng.triangular(1.0, 1.35, 2.0)
    middle = printed.middle + printed.size * rng.normal(0.04, 0.07)
    return middle - height / 2, middle + height / 2


def _box(printed: Print, left: float, right: float, rng: Rng) -> NDArray[np.float64]:
    """Seldom quite true to the line: it tilts, bends and leans, as on a can held at an angle."""
    top, bottom = line_height(printed, rng)
    top, bottom = top - SIDES * (bottom - top), bottom + SIDES * (bottom - top)
    tilt, bend, lean = (
        rng.normal(0, one_of(((0.08, 0, 0), (0.08, 0.05, 0.2), (0.2, 0.25, 0.5)), rng)) * printed.size
    )
    along = np.linspace(-1, 1, 7)
    xs, rise = np.interp(along, (-1, 1), (left, right)), tilt * along + bend * (along**2 - 0.3)
    return np.vstack(
        [np.column_stack([xs + lean, top + rise]), np.column_stack([xs - lean, bottom + rise])[::-1]]
    )
