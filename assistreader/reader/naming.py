"""Finding the name: a glance, then further looks only while it is in doubt."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from assistreader import geometry
from assistreader.label.headings import Heading, are_neighbours, has_unchecked_number, headings, prominence
from assistreader.photo import FINE_SIDE
from assistreader.reader import viewports
from assistreader.reader.checks import checked_lines, misprint_in
from assistreader.reader.holding import on_held_object
from assistreader.reader.marks import no_names
from assistreader.reader.spot import LONG, Spot
from assistreader.reader.survey import Survey
from assistreader.reader.viewports import Viewport
from assistreader.reading import Region
from assistreader.recognize import View

FIRST_LINES = 3
CLEAR_CONFIDENCE = 0.97
CLEAR_LETTERS = 5
PERFECT = 0.98


def find_name(survey: Survey) -> list[Heading]:
    found = _by_looks(survey) if survey.can_zoom else _read_largest(survey, survey.locate(), 8)
    best = survey.best()
    for narrowed in on_held_object, _not_misleading, _not_misprinted:
        if found and len(kept := narrowed(survey, best, found)) < len(best):
            best, found = kept, headings([spot.line for spot in kept], survey.photo.size, survey.up)
    if not found:
        return []
    # A number in a name, as in a formula's stage or a model, is said only once it is checked.
    named = _spots_of(survey, found)
    large = (s for s in best if s in named or prominence(s.polygon, survey.photo.size) > found[0].score)
    numbered = [spot for spot in large if has_unchecked_number(spot.line)][:2]
    if not numbered:
        return found
    survey.photo.refine(FINE_SIDE)
    lines = [spot.line for spot in best if spot not in numbered] + checked_lines(survey, numbered)
    return headings(lines, survey.photo.size, survey.up)


def _not_misleading(survey: Survey, spots: list[Spot], found: list[Heading]) -> list[Spot]:
    named = [line for heading in found for line in heading.lines]
    misleading = no_names(survey, named, [spot.line for spot in spots])
    return [spot for spot in spots if spot.line not in misleading]


def _not_misprinted(survey: Survey, spots: list[Spot], found: list[Heading]) -> list[Spot]:
    """Mirrored and foreign letters seldom read perfectly, so a name that does need not wait for this."""
    asked: list[Spot] = []
    while fresh := [s for s in _spots_of(survey, found) if not _is_perfect(s) and s not in asked]:
        asked += fresh
        causes = survey.each(partial(misprint_in, survey), fresh)
        if misprinted := [spot for spot, cause in zip(fresh, causes, strict=True) if cause]:
            spots = [spot for spot in spots if spot not in misprinted]
            found = headings([spot.line for spot in spots], survey.photo.size, survey.up)
    return spots


def _is_perfect(spot: Spot) -> bool:
    return spot.transcript.weakest >= PERFECT and spot.transcript.letters >= CLEAR_LETTERS


def _by_looks(survey: Survey) -> list[Heading]:
    """The detector sees upright print best, so the search starts afresh if the label proves turned."""
    size = survey.photo.size
    level = viewports.whole(size, viewports.GLANCE)
    for _ in _attempts(survey, level):
        upright = viewports.whole(size, viewports.GLANCE, survey.up or 0)
        if not upright.repeats(level):
            with survey.afresh():
                for _ in _attempts(survey, upright):
                    pass
            break
    return _ranked(survey)


def _attempts(survey: Survey, glance: Viewport) -> Iterator[None]:
    """Looks and reads until the name is clear, pausing after each look."""
    found = _read_largest(survey, survey.scan(glance), FIRST_LINES)
    yield
    if _is_clear(survey, found, 0) and _glance_suffices(survey, found[0], glance):
        return
    survey.photo.refine(FINE_SIDE)
    for count, look in enumerate(_further_looks(survey, [glance]), 1):
        found = _read_largest(survey, survey.scan(look), 5)
        if not _is_clear(survey, found, count):
            survey.each(
                lambda spot: spot.reread(View.WIDE), [s for s in _spots_of(survey, found) if not s.settled]
            )
            found = _read_largest(survey, survey.arcs(), 6)
        yield
        if _is_clear(survey, found, count):
            return


def _further_looks(survey: Survey, taken: list[Viewport]) -> Iterator[Viewport]:
    """Each is chosen only when it is needed, from all that has been read by then."""
    size = survey.photo.size

    def focus() -> Iterator[Viewport]:
        places = viewports.focused(survey.spots, size, survey.up)
        fresh = ([look for look in place if not any(map(look.repeats, taken))] for place in places)
        for look in next(filter(None, fresh), []):
            taken.append(look)
            yield look
            if survey.up is not None:
                break

    yield from focus()
    yield viewports.whole(size, viewports.WIDER, survey.up or 0, brighten=True)
    yield from focus()
    yield viewports.whole(
        size, viewports.TURNED, viewports.QUARTER if survey.up is None else survey.up, brighten=True
    )
    yield from focus()
    yield viewports.whole(size, viewports.DISTANT, survey.up or 0)


def _read_largest(survey: Survey, regions: Sequence[Region], count: int) -> list[Heading]:
    """Reads the `count` likeliest headings, then what may continue the best of them."""
    size = survey.photo.size

    def promise(region: Region) -> float:
        # Long lines cost most to read, and are seldom names.
        return prominence(region.polygon, size) * region.score / (1 + geometry.aspect(region.polygon) / 30)

    def may_belong(region: Region, best: Heading) -> bool:
        beside = any(are_neighbours(region.polygon, line.polygon) for line in best.lines)
        return prominence(region.polygon, size) > 0.9 * best.score or (
            beside and geometry.aspect(region.polygon) < LONG
        )

    regions = sorted(regions, key=promise, reverse=True)
    survey.read(regions[:count])
    found = _ranked(survey)
    survey.read([region for region in regions[count:] if not found or may_belong(region, found[0])][:3])
    least = found[0].score / 2 if found else 0
    survey.improve(
        s for s in survey.spots if s.transcript.letters > 1 and prominence(s.polygon, size) > least
    )
    return _ranked(survey)


def _ranked(survey: Survey) -> list[Heading]:
    return headings([spot.line for spot in survey.best()], survey.photo.size, survey.up)


def _spots_of(survey: Survey, found: Sequence[Heading]) -> list[Spot]:
    outlines = {line.polygon for heading in found for line in heading.lines}
    return [spot for spot in survey.spots if spot.polygon in outlines]


def _main_spot(survey: Survey, heading: Heading) -> Spot:
    return max(_spots_of(survey, [heading]), key=lambda spot: prominence(spot.polygon, survey.photo.size))


def _is_clear(survey: Survey, found: list[Heading], further_looks: int) -> bool:
    """Whether the best heading reads well, with nothing larger left unread. Each look asks a little less."""
    if not found:
        return False
    main = _main_spot(survey, found[0])
    unread = (
        spot
        for spot in survey.spots
        if not spot.legible
        and spot.region.score > 0.6
        and prominence(spot.polygon, survey.photo.size) > 1.3 * found[0].score
        and geometry.covered(main.polygon, [spot.polygon]) < 0.55
    )
    return (
        main.transcript.confidence >= CLEAR_CONFIDENCE - 0.01 * further_looks
        and len(found[0].letters) >= CLEAR_LETTERS - further_looks // 2
        and (further_looks > 2 or not any(unread))
    )


def _glance_suffices(survey: Survey, best: Heading, glance: Viewport) -> bool:
    """A glance loses the ends of words that are faint, small or tilted in it."""
    main = _main_spot(survey, best)
    tilt = geometry.angle_between(survey.up or 0, geometry.direction(glance.window))
    return (
        main.region.score >= 0.7
        and geometry.height(main.polygon) * glance.zoom >= 9
        and (main.transcript.confidence >= 0.99 or tilt < math.radians(30))
    )
