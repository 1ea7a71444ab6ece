"""Print that stands in rows and columns, before anything is known of what it is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from assistreader.layout import cells
from assistreader.layout.paragraphs import runs_on
from assistreader.layout.pieces import Box, Strip, along, side_by_side
from assistreader.text.cues import Cue
from assistreader.text.tokens import Text

Span = tuple[float, float]

# In line heights.
_WIDEST_GUTTER = 40
_WIDEST_ROW_GAP = 3.0
OVERLAPPING = -0.25  # the gap between a wrapped cell's line and a value that is centred beside it
_TOUCH = 0.3  # by which a cell's box may reach into the next column
_UNLIKE_HEIGHTS = 1.8


@dataclass(frozen=True, eq=False)
class Band:
    """One printed line across the columns."""

    strips: tuple[Strip, ...]
    cells: dict[int, Strip] = field(default_factory=dict)  # by column; none where it spans several

    @cached_property
    def box(self) -> Box:
        return along([strip.box for strip in self.strips])

    def gap_under(self, upper: "Band") -> float:
        return (self.box.top - upper.box.bottom) / min(self.box.height, upper.box.height)


@dataclass(frozen=True, eq=False)
class Grid:
    columns: tuple[Span, ...]
    bands: tuple[Band, ...]

    @classmethod
    def of(cls, columns: Sequence[Span], bands: Iterable[Band]) -> "Grid":
        return cls(tuple(columns), tuple(_placed(band, columns) for band in bands))

    def under_headings(self) -> "Grid":
        """A heading set to the left may miss its figures, which are set to the right."""
        headed, filled = (
            {i for band in bands for i in band.cells} for bands in (self.bands[:1], self.bands[1:])
        )
        columns = list(self.columns)
        lonely, orphans = sorted(headed - filled), sorted(filled - headed - {0})
        if len(lonely) == len(orphans):
            pairs = list(zip(lonely, orphans, strict=True))
        else:  # some column is empty, and only nearness can tell which
            pairs = [(other, index) for index in orphans for other in lonely if self._is_near(other, index)]
        for low, high in sorted(map(sorted, pairs), reverse=True):
            if high == low + 1 < len(columns):
                columns[low : high + 1] = [(columns[low][0], columns[high][1])]
        return Grid.of(columns, self.bands)

    def _is_near(self, first: int, second: int) -> bool:
        return _gutter(self.columns[first], self.columns[second]) < self.bands[0].box.height


def grids_of(strips: Sequence[Strip], walls: Sequence[Box]) -> Iterator[Grid]:
    rows = side_by_side([strip.box for strip in strips], _WIDEST_GUTTER, walls)
    bands = sorted(
        (Band(tuple(strips[place] for place in row)) for row in rows), key=lambda band: band.box.top
    )
    free = dict.fromkeys(bands)
    for start, seed in enumerate(bands):
        if seed in free and len(seed.strips) > 1:
            columns, members = _grown(seed, (band for band in bands[start + 1 :] if band in free))
            above = [band for band in bands[max(start - 3, 0) : start] if band in free]
            members = _lead_in(members[0], above, columns) + members
            for band in members:
                del free[band]
            yield _without_bystanders(Grid.of(columns, members))


def _gutter(first: Span, second: Span) -> float:
    return max(first[0], second[0]) - min(first[1], second[1])


def _columns_under(strip: Strip, columns: Sequence[Span]) -> list[int]:
    reach = -_TOUCH * strip.box.height if strip.box.width > strip.box.height else 0
    return [
        i for i, column in enumerate(columns) if _gutter(column, (strip.box.left, strip.box.right)) < reach
    ]


def _placed(band: Band, columns: Sequence[Span]) -> Band:
    found: dict[int, Strip] = {}
    for strip in band.strips:
        under = _columns_under(strip, columns)
        if len(under) > 1 and len(band.strips) == 1:
            return replace(band, cells={})
        span = strip.box.left, strip.box.right
        index = min(range(len(columns)), key=lambda index: _gutter(columns[index], span))
        found[index] = Strip(found[index].pieces + strip.pieces) if index in found else strip
    return replace(band, cells=found)


def _widened(columns: Sequence[Span], band: Band) -> list[Span] | None:
    """None where the band does not keep to the columns."""
    widened, hits = list(columns), []
    for strip in band.strips:
        under = _columns_under(strip, columns)
        if len(under) > 1:
            return None
        hits += under
        if under:
            left, right = widened[under[0]]
            widened[under[0]] = min(left, strip.box.left), max(right, strip.box.right)
        else:
            widened.append((strip.box.left, strip.box.right))
    # Two values under one heading are two columns, under a heading that spans them.
    twice = {index for index in hits if hits.count(index) > 1}
    values = [
        s for s in band.strips if cells.is_value(s.text) and twice.intersection(_columns_under(s, columns))
    ]
    return sorted(widened) if len(values) < 2 and (not twice or values) else None


def _grown(seed: Band, below: Iterable[Band]) -> tuple[list[Span], list[Band]]:
    columns = [(strip.box.left, strip.box.right) for strip in seed.strips]
    members: list[Band] = [seed]
    waiting: list[Band] = []  # single lines, which are inside the grid only if it goes on after them
    for band in below:
        last = (waiting or members)[-1]
        if band.gap_under(last) > _WIDEST_ROW_GAP:
            break
        is_words = len(band.strips) == 1 and not cells.is_value(band.strips[0].text)
        is_aside = _gutter((columns[0][0], columns[-1][1]), (band.box.left, band.box.right)) > 0
        if is_aside and (is_words or len(band.strips) > 1):
            continue
        lower, taller = sorted((band.box.height, last.box.height))
        if is_words and taller > _UNLIKE_HEIGHTS * lower:
            break
        if len(band.strips) == 1 and (waiting or not _trails(band, members, columns)):
            waiting.append(band)
            if len(waiting) > 2:
                break
            continue
        widened = _widened(columns, band)
        if widened is None or (waiting and _starts_anew(band, members)):
            break
        columns, members, waiting = widened, [*members, *waiting, band], []
    return columns, members


def _starts_anew(band: Band, members: Sequence[Band]) -> bool:
    """After a line of other text, a row of words over no values is another table's headings."""
    return not any(cells.is_value(strip.text) for strip in band.strips) or len(members) == 1


def _trails(band: Band, members: Sequence[Band], columns: Sequence[Span]) -> bool:
    """Whether a single line under the grid is one of its cells."""
    [strip] = band.strips
    under = _columns_under(strip, columns)
    if len(under) > 1:
        return False
    gap = band.gap_under(members[-1])
    above = next(
        (s for other in reversed(members[-3:]) for s in other.strips if s.box.shared_width(strip.box) > 0),
        None,
    )
    if gap < OVERLAPPING or (cells.is_value(strip.text) and (under != [0] or len(members) == 1) and gap < 2):
        return True
    return above is not None and _belong_together(above, strip, gap)


def _belong_together(upper: Strip, lower: Strip, gap: float) -> bool:
    alike = cells.occasion_of(upper.text) & cells.occasion_of(lower.text)
    are_keys = cells.is_key(upper.text) and cells.is_key(lower.text) and len(lower.text.words) <= 3
    are_nutrients = upper.text.is_only(Cue.NUTRIENT) and lower.text.is_only(Cue.NUTRIENT)
    return (are_keys and bool(alike)) or are_nutrients or (gap < 0.6 and runs_on(upper.text, lower.text))


def _lead_in(first: Band, above: Sequence[Band], columns: Sequence[Span]) -> list[Band]:
    """The single lines over the grid that are its cells."""
    found: list[Band] = []
    for band in reversed(above):
        lower = found[0] if found else first
        under = _columns_under(band.strips[0], columns)
        if len(band.strips) > 1 or not under:
            continue
        below = [strip for strip in lower.strips if strip.box.shared_width(band.strips[0].box) > 0]
        gap = lower.gap_under(band)
        joins = (
            len(under) == 1
            and gap < 2
            and any(_belong_together(band.strips[0], strip, gap) for strip in below)
        )
        if not (joins or (len(under) == 1 and gap < OVERLAPPING)):
            break
        found.insert(0, band)
    return found


def _without_bystanders(grid: Grid) -> Grid:
    """Other print may stand beside a table, as a letter's address or a pack's ingredients do."""
    columns = [
        [band.cells[index].text for band in grid.bands if index in band.cells]
        for index in range(len(grid.columns))
    ]
    if len(columns) < 3:
        return grid
    keys = [2 * sum(map(_is_field, texts)) > len(texts) > 1 for texts in columns]
    values = [2 * sum(map(cells.is_value, texts)) >= len(texts) for texts in columns]
    start = keys.index(True) if any(keys[:-1]) and not any(map(cells.is_key, columns[0])) else 0
    start = 0 if any(values[:start]) else start
    end = len(columns)
    # After a nutrient's values, or with no heading of a table's, words are none of the row's.
    while (
        end > start + 2
        and keys[start]
        and not (values[end - 1] or keys[end - 1] or _is_headed(columns[end - 1]))
    ):
        end -= 1
    kept = (
        tuple(strip for index, strip in band.cells.items() if start <= index < end)
        if band.cells
        else band.strips
        for band in grid.bands
    )
    return Grid.of(grid.columns[start:end], (Band(strips) for strips in kept if strips))


def _is_field(text: Text) -> bool:
    return (cells.is_key(text) or text.has(Cue.NUTRIENT)) and not cells.occasion_of(text)


def _is_headed(column: Sequence[Text]) -> bool:
    return bool(column) and (column[0].has(Cue.FIELD) or column[0].has(Cue.PORTION))
