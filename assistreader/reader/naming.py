"""Finding the name: a glance, then further looks only while it is in doubt."""

import math
from collections.abc import Iterator, Sequence

from assistreader import geometry
from assistreader.label.headings import Heading, are_neighbours, has_unchecked_number, headings, prominence
from assistreader.photo import FINE_SIDE
from assistreader.reader import looks
from assistreader.reader.checks import checked_lines
from assistreader.reader.looks import Look
from assistreader.reader.survey import Survey
from assistreader.reading import Region
from assistreader.recognize import View

X = dict(
    score=0.7,
    conf=0.97,
    size=9,
    tilt=0.99,
    wide=1,
    relax=0.01,
    big=1.3,
    letters=5,
    first=3,
    more=3,
    floor=0.5,
)


def find_name(survey: Survey) -> list[Heading]:
    found = _by_looks(survey) if survey.can_zoom else _read_largest(survey, survey.locate(), 8)
    # A number in a name, as in a formula's stage or a model, is said only once it is checked.
    best = survey.best()
    named = {line.polygon for heading in found for line in heading.lines}
    least = found[0].score if found else math.inf
    large = (
        spot for spot in best if spot.polygon in named or prominence(spot.polygon, survey.photo.size) > least
    )
    numbered = [spot for spot in large if has_unchecked_number(spot.line)][:2]
    if not numbered:
        return found
    survey.photo.refine(FINE_SIDE)
    lines = [spot.line for spot in best if spot not in numbered] + checked_lines(survey, numbered)
    return headings(lines, survey.photo.size, survey.up)


def _by_looks(survey: Survey) -> list[Heading]:
    glance = looks.whole(survey.photo.size, looks.GLANCE)
    found = _read_largest(survey, survey.look(glance), X["first"])
    if _is_clear(survey, found) and _glance_suffices(survey, found[0], glance):
        return found
    survey.photo.refine(FINE_SIDE)
    for count, look in enumerate(_further_looks(survey, [glance]), 1):
        found = _read_largest(survey, survey.look(look), 5)
        if not _is_clear(survey, found, count):
            named = {line.polygon for heading in found for line in heading.lines}
            if X["wide"]:
                survey.each(
                    lambda spot: spot.look(View.WIDE),
                    [s for s in survey.best() if s.polygon in named and not s.settled],
                )
            found = _read_largest(survey, survey.arcs(), 6)
        if _is_clear(survey, found, count):
            break
    return found


def _further_looks(survey: Survey, taken: list[Look]) -> Iterator[Look]:
    """Each is chosen only when it is needed, from all that has been read by then."""
    size = survey.photo.size

    def focus() -> Iterator[Look]:
        for place in looks.focused(survey.spots, size, survey.up):
            if new := [look for look in place if not any(map(look.repeats, taken))]:
                for look in new:
                    taken.append(look)
                    yield look
                    if survey.up is not None:
                        break
                return

    yield from focus()
    yield looks.whole(size, looks.WIDER, survey.up or 0, brighten=True)
    yield from focus()
    yield looks.whole(size, 400, (survey.up or 0) + looks.QUARTER * (survey.up is None), brighten=True)
    yield from focus()
    yield looks.whole(size, 180, survey.up or 0)


def _read_largest(survey: Survey, regions: Sequence[Region], count: int) -> list[Heading]:
    size = survey.photo.size

    def aspect(region: Region) -> float:
        return geometry.length(region.polygon) / geometry.height(region.polygon)

    def ranked() -> list[Heading]:
        return headings([spot.line for spot in survey.best()], size, survey.up)

    # Long lines cost most to read, and are seldom names.
    regions = sorted(regions, key=lambda r: -prominence(r.polygon, size) * r.score / (1 + aspect(r) / 30))
    survey.read(regions[:count])
    found = ranked()

    def may_belong(region: Region) -> bool:
        return prominence(region.polygon, size) > 0.9 * found[0].score or (
            aspect(region) < 10
            and any(are_neighbours(region.polygon, line.polygon) for line in found[0].lines)
        )

    survey.read([region for region in regions[count:] if not found or may_belong(region)][: X["more"]])
    floor = found[0].score * X["floor"] if found else 0
    survey.improve(
        spot
        for spot in survey.spots
        if spot.transcript.letters > 1 and prominence(spot.polygon, size) > floor
    )
    return ranked()


def _is_clear(survey: Survey, found: list[Heading], further_looks: int = 0) -> bool:
    """Whether the best heading reads well, with nothing larger left unread."""
    if not found:
        return False
    size, best = survey.photo.size, found[0]
    main = max(best.lines, key=lambda line: prominence(line.polygon, size))
    unread = (
        spot
        for spot in survey.spots
        if not spot.legible
        and spot.region.score > 0.6
        and prominence(spot.polygon, size) > X["big"] * best.score
        and geometry.shared_area(spot.polygon, main.polygon) < 0.55 * geometry.area(main.polygon)
    )
    return (
        main.confidence >= X["conf"] - X["relax"] * further_looks
        and len(best.letters) >= X["letters"] - further_looks // 2
        and (further_looks > 2 or not any(unread))
    )


def _glance_suffices(survey: Survey, best: Heading, glance: Look) -> bool:
    """A glance loses the ends of words that are faint, small or tilted in it."""
    main = max(best.lines, key=lambda line: prominence(line.polygon, survey.photo.size))
    spot = next(spot for spot in survey.spots if spot.polygon == main.polygon)
    return (
        spot.region.score >= X["score"]
        and geometry.height(main.polygon) * glance.zoom >= X["size"]
        and (main.confidence >= X["tilt"] or geometry.angle_between(survey.up or 0, 0) < math.radians(30))
    )
