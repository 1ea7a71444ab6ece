"""What is said about a label, and in which order."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from assistreader.geometry import direction, height
from assistreader.label import cues
from assistreader.label.amounts import AMOUNT
from assistreader.label.conventions import conventions_of
from assistreader.label.dates import printed_dates
from assistreader.label.dating import meanings_of
from assistreader.label.facts import prepared, worst_doubt
from assistreader.label.numerals import plain
from assistreader.label.passages import Passage, passages
from assistreader.reading import Advice, Barcode, Doubt, Edge, Fact, Line, Reading, Summary
from assistreader.speech.english import ENGLISH
from assistreader.speech.wording import FIGURE, HAN_AND_KANA, Wording

_LONGEST_ITEM = 24  # words: a slow voice must not keep the wearer waiting, nor a repeat go back far
_LONGEST_CODE = 200  # characters
_STRENGTHS_AT_FIRST = 3
_OUTWARDS = {Edge.RIGHT: 0, Edge.BOTTOM: math.pi / 2, Edge.LEFT: math.pi, Edge.TOP: -math.pi / 2}


@dataclass(frozen=True)
class Item:
    """One breath of speech: the place that "stop" keeps and "repeat" returns to."""

    words: str
    spelled: str  # for the slow repeat: names and digits spelled out


@dataclass(frozen=True)
class Section:
    title: str  # not spoken: each item makes sense alone
    items: tuple[Item, ...]


def name_item(summary: Summary) -> Item:
    wording, name = Wording(), ", ".join(summary.phrases)
    words = _sentence(wording.say(name))
    return Item(words, f"{words} {_sentence(wording.spell(name))}".strip())


def sections(reading: Reading) -> tuple[Section, ...]:
    """The first is what one press says. Together they hold all of the label's text."""
    script = _Script(reading)
    found = {
        "Name": script.name(),
        "Dates": script.dates(),
        "Allergens": script.statements(f for f in reading.facts if f.kind == "allergens" and not _is_list(f)),
        "Directions": script.statements(f for f in reading.facts if f.kind == "directions"),
        "Warnings": script.statements(f for f in reading.facts if f.kind == "warning"),
        "Ingredients": script.statements(filter(_is_list, reading.facts)),
        "Other text": script.rest(),
        "Codes": script.codes(),
    }
    return tuple(Section(title, tuple(items)) for title, items in found.items() if items)


def date_items(reading: Reading) -> tuple[Item, ...]:
    return tuple(_Script(reading).dates())


def everything(reading: Reading) -> tuple[Item, ...]:
    """All of the lines, in reading order."""
    script = _Script(reading)
    return tuple(item for passage in script.passages for item in script.passage(passage.text, passage.lines))


def speech(reading: Reading) -> str:
    return " ".join(item.words for section in sections(reading) for item in section.items)


def advice_words(advice: Advice) -> str:
    return ENGLISH.advice[advice]


class _Script:
    """Remembers what it has said, so as to say nothing twice."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._lines = prepared(reading.lines)
        self._conventions = conventions_of("\n".join(line.text for line in self._lines))
        self._wording = Wording(self._conventions)
        self._spelling = Wording(self._conventions, spelling=True)
        self._name_words = set(_words(plain(reading.summary.text)))
        self._said: set[tuple[str, ...]] = set()
        self._said_in_line: dict[int, set[str]] = {}
        self._remedies_given: set[str] = set()
        self.passages = passages(self._lines)

    def name(self) -> list[Item]:
        name = name_item(self._reading.summary)
        items = [name] if name.words else []
        for kind, most in (("strength", _STRENGTHS_AT_FIRST), ("quantity", 1)):
            facts = [fact for fact in self._reading.facts if fact.kind == kind and fact.lines]
            places = list(dict.fromkeys(fact.lines[0] for fact in sorted(facts, key=self._prominence)))
            # A long list of strengths is a table: the first few alone would mislead.
            if len(places) > most and kind == "strength":
                places = [place for place in places if self._lines[place].heading][:most]
            for place in sorted(places[:most]):
                items += self._amount(place, alone=len(places) == 1)
        return items

    def dates(self) -> list[Item]:
        return [self._date(fact) for fact in self._reading.facts if fact.kind in ("expiry", "made", "date")]

    def statements(self, facts: Iterable[Fact]) -> list[Item]:
        return [item for fact in facts for item in self._once(fact.printed, fact.lines, vital=True)]

    def rest(self) -> list[Item]:
        return [
            item
            for passage in self.passages
            if not self._adds_nothing(passage)
            for item in self._once(passage.text, passage.lines)
        ]

    def codes(self) -> list[Item]:
        return [self._code(barcode) for barcode in self._reading.barcodes]

    def passage(self, text: str, places: Sequence[int], vital: bool = False) -> list[Item]:
        lines = [self._lines[place] for place in places]
        doubtful = [line for line in lines if not line.sure]
        if not (vital or _is_vital(text)) or (all(map(_is_harmless, doubtful)) and not vital):
            doubtful = []
        partial = {figure for line in doubtful for figure in _cut_figures(line)}
        items = []
        for piece in _pieces(text):
            words = _sentence(self._wording.say(piece, partial))
            spelled = _sentence(self._spelling.say(piece, partial)) if re.search(r"\d", piece) else words
            if words:
                items.append(self._item(doubtful, words, spelled))
        return items

    def _once(self, text: str, places: Sequence[int], vital: bool = False) -> list[Item]:
        words = tuple(_words(re.sub(f"{HAN_AND_KANA}+", "字", text)))  # all of it is worded alike
        if words in self._said:
            return []
        self._said.add(words)
        return self.passage(text, places, vital)

    def _prominence(self, fact: Fact) -> tuple[bool, bool, float]:
        line = self._lines[fact.lines[0]]
        return not cues.NET.search(cues.fold(line.text)), not fact.sure, -height(line.polygon)

    def _amount(self, place: int, alone: bool) -> list[Item]:
        """With the words beside it, which may say what it is an amount of, unless that is plain."""
        text = self._lines[place].text
        amounts = list(AMOUNT.finditer(text))
        if alone and len(amounts) == 1 and set(_words(text[: amounts[0].start()])) <= self._name_words:
            only_name_follows = set(_words(text[amounts[0].end() :])) <= self._name_words
            text = text[amounts[0].start() : amounts[0].end() if only_name_follows else None]
        if place in self._said_in_line:
            return []
        self._said_in_line[place] = set(_words(text))
        return self._once(text, (place,))

    def _date(self, fact: Fact) -> Item:
        lines = [self._lines[place] for place in fact.lines[-1:]]
        for place in fact.lines:
            self._said_in_line.setdefault(place, set()).update(_words(fact.printed))
        dates = printed_dates(fact.printed, self._conventions, cued=True) if lines else []
        printed = fact.printed[dates[-1].start : dates[-1].end] if dates else fact.printed
        lead_in, meanings = _date_lead_in(fact, printed), meanings_of(fact)
        partial = {figure for line in lines for figure in _cut_figures(line) if figure in printed}
        if partial or len(meanings) > 1:
            lead_in = lead_in.rstrip(":") + ":"
        words, spelled = (
            _sentence(f"{lead_in} {each.say(printed, partial) if partial else each.date(printed, meanings)}")
            for each in (self._wording, self._spelling)
        )
        doubtful = [line for line in lines if not line.sure]
        if not (doubtful or fact.sure or len(meanings) > 1):
            doubtful = [Line(fact.printed, (), doubt=fact.doubt)]
        return self._item(doubtful, words, spelled)

    def _code(self, barcode: Barcode) -> Item:
        text = barcode.text[:_LONGEST_CODE]
        words, spelled = self._wording.say(text), self._spelling.say(text)
        if barcode.text.isdigit():
            return Item(*(_sentence(ENGLISH.phrases["barcode"].format(spelled)),) * 2)
        form = ENGLISH.phrases["code"]
        if text != barcode.text:
            form = ENGLISH.phrases["and more"].format(form)
        return Item(_sentence(form.format(words)), _sentence(form.format(spelled)))

    def _adds_nothing(self, passage: Passage) -> bool:
        said = set().union(*(self._said_in_line.get(place, ()) for place in passage.lines))
        new = set(_words(passage.text)) - said
        # The name was said before its lines were checked, so a doubtful number in it is said again.
        doubted = not all(self._lines[place].sure for place in passage.lines) and re.search(
            r"\d", "".join(new)
        )
        digits = re.sub(r"[\W_]", "", passage.text)
        under_bars = len(digits) >= 5 and any(digits in barcode.text for barcode in self._reading.barcodes)
        speck = len(digits) <= 2 and digits.isalpha() and not self._lines[passage.lines[0]].sure
        return under_bars or speck or (new <= self._name_words and not doubted)

    def _item(self, doubtful: Sequence[Line], words: str, spelled: str) -> Item:
        """Doubt comes first. Its remedy is given once, and after that it takes two words."""
        doubt = worst_doubt(doubtful)
        if doubt is None:
            return Item(words, spelled)
        full, short = ENGLISH.doubts[doubt]
        edges = {line.edge for line in doubtful if line.edge}
        if doubt is Doubt.CUT_OFF and len(edges) == 1:
            full = ENGLISH.cut_off_at[edges.pop()]
        warning = short if full in self._remedies_given else full
        self._remedies_given.add(full)
        return Item(f"{warning} {words}", f"{warning} {spelled}")


def _is_list(fact: Fact) -> bool:
    return fact.value == "ingredients"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|[.,]?\d+(?:[.,/]\d+)*", cues.fold(text))


def _is_vital(text: str) -> bool:
    """Whether a misreading could do harm, rather than merely sound odd."""
    folded = cues.fold(text)
    vital = (cues.ALLERGEN, cues.COUNT_WORD, cues.WARNING, cues.DIRECTIONS)
    return bool(re.search(r"\d", text)) or any(words.search(folded) for words in vital)


def _is_harmless(line: Line) -> bool:
    return line.doubt is Doubt.UNCLEAR and not _is_vital(line.text)


def _cut_figures(line: Line) -> list[str]:
    """Those at the end of the line that runs out of the frame."""
    if line.doubt is not Doubt.CUT_OFF:
        return []
    outwards = math.cos(direction(line.polygon) - _OUTWARDS[line.edge]) if line.edge else None
    at_start = re.findall(rf"^\W?({FIGURE})", line.text) if outwards is None or outwards < -0.5 else []
    at_end = re.findall(rf"({FIGURE})\W?$", line.text) if outwards is None or outwards > 0.5 else []
    return [
        figure
        for figure in re.findall(FIGURE, line.text)
        if figure.lstrip(".,") in at_start + at_end or figure in at_end
    ]


def _date_lead_in(fact: Fact, date: str) -> str:
    if fact.kind == "date" and fact.printed != date:
        return Wording().say(fact.printed.replace(date, ""))
    if fact.kind != "expiry":
        return ENGLISH.phrases[fact.kind]
    if fact.printed == date and fact.lines:
        return ENGLISH.phrases["later date"]
    named = {"sell by": cues.SELL_BY, "use by": cues.USE_BY, "best before": cues.BEST_BEFORE}
    folded = cues.fold(fact.printed.replace("(15)", "best before "))
    return ENGLISH.phrases[next((name for name, words in named.items() if words.search(folded)), "expiry")]


def _pieces(text: str) -> Iterator[str]:
    """Parts a long passage after commas, and failing those between two plain words."""
    words = text.split()
    piece: list[str] = []
    for place, word in enumerate(words):
        piece.append(word)
        following = words[place + 1 : place + 6]
        at_comma = len(piece) >= _LONGEST_ITEM // 2 and word.endswith((",", ";"))
        too_long = (
            len(piece) >= _LONGEST_ITEM
            and len(word) > 4
            and word.isalpha()
            and not cues.CONTAINS.match(word.lower())
        )
        if len(following) == 5 and (at_comma or too_long or len(piece) >= 2 * _LONGEST_ITEM):
            yield " ".join(piece)
            piece = []
    yield " ".join(piece)


def _sentence(words: str) -> str:
    words = words.rstrip(",: ")
    return words and words[0].upper() + words[1:] + ("" if words[-1] in ".!?" else ".")
