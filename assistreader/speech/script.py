"""What is said about a label, and in which order."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from assistreader.geometry import height
from assistreader.label import cues
from assistreader.label.amounts import AMOUNT
from assistreader.label.conventions import conventions_of
from assistreader.label.dates import printed_dates
from assistreader.label.dating import meanings_of
from assistreader.label.facts import prepared
from assistreader.label.numerals import plain
from assistreader.label.passages import Passage, passages
from assistreader.reading import Advice, Barcode, Fact, Reading, Summary
from assistreader.speech.doubts import Warnings, cut_figures, worth_doubting
from assistreader.speech.english import ENGLISH
from assistreader.speech.wording import HAN_AND_KANA, Wording

_LONG_ITEM = 12  # words: a slow voice must not keep the wearer waiting, nor a repeat go back far
_SHORTEST_ITEM = 5
_LONGEST_CODE = 200  # characters
_STRENGTHS_AT_FIRST = 3
_PHRASES = ENGLISH.phrases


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
        "Dates": script.dates() or script.unparsed_expiries(),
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
        self._dates = [fact for fact in reading.facts if fact.kind in ("expiry", "made", "date")]
        self._name_words = set(_words(plain(reading.summary.text)))
        self._said: set[tuple[str, ...]] = set()
        self._said_in_line: dict[int, set[str]] = {}
        self._warnings = Warnings(ENGLISH)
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
        if name.words and (warning := self._warnings.after_name(self._lines)):
            items.append(Item(warning, warning))
        return items

    def dates(self) -> list[Item]:
        return [self._date(fact) for fact in self._dates]

    def unparsed_expiries(self) -> list[Item]:
        """Such as "Best before end 2028", or one with a garbled month: said as printed."""
        return [
            item
            for passage in self.passages
            if re.search(r"\d\d", passage.text) and cues.EXPIRY.match(cues.fold(passage.text))
            for item in self._once(passage.text, passage.lines)
        ]

    def statements(self, facts: Iterable[Fact]) -> list[Item]:
        return [item for fact in facts for item in self._once(fact.printed, fact.lines, vital=True)]

    def rest(self) -> list[Item]:
        return [
            item
            for passage in self.passages
            if not self._adds_nothing(passage)
            for item in self._once(self._without_dates(passage), passage.lines)
        ]

    def codes(self) -> list[Item]:
        return [self._code(barcode) for barcode in self._reading.barcodes]

    def passage(self, text: str, places: Sequence[int], vital: bool = False) -> list[Item]:
        lines = [self._lines[place] for place in places]
        doubtful = lines if vital else worth_doubting(text, lines)
        partial = cut_figures(lines)
        items = []
        for piece in _pieces(text):
            words = self._wording.say(piece, partial)
            spelled = self._spelling.say(piece, partial) if re.search(r"\d", piece) else words
            if words:
                items.append(_item(words, spelled, self._warnings.before(doubtful)))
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
        for place in fact.lines:
            self._said_in_line.setdefault(place, set()).update(_words(fact.printed))
        lines = [self._lines[place] for place in fact.lines[-1:]]  # the date's own, without its cue's
        dates = printed_dates(fact.printed, self._conventions, cued=True) if lines else []
        printed = fact.printed[dates[-1].start : dates[-1].end] if dates else fact.printed
        lead_in, meanings = _date_lead_in(fact, printed), meanings_of(fact)
        partial = {figure for figure in cut_figures(lines) if figure in printed}
        says_own_doubt = len(meanings) > 1 or not meanings[0].year
        if partial or says_own_doubt:
            lead_in = lead_in.rstrip(":") + ":"
        words, spelled = (
            f"{lead_in} {wording.say(printed, partial) if partial else wording.date(printed, meanings)}"
            for wording in (self._wording, self._spelling)
        )
        return _item(words, spelled, self._warnings.before(lines, None if says_own_doubt else fact.doubt))

    def _code(self, barcode: Barcode) -> Item:
        text = barcode.text[:_LONGEST_CODE]
        words, spelled = self._wording.say(text), self._spelling.say(text)
        if barcode.text.isdigit():
            digits = _PHRASES["barcode"].format(spelled)
            return _item(digits, digits)
        form = _PHRASES["code" if text == barcode.text else "long code"]
        return _item(form.format(words), form.format(spelled))

    def _without_dates(self, passage: Passage) -> str:
        text = passage.text
        for fact in self._dates:
            in_prose = fact.kind == "date" and len(text.split()) > _SHORTEST_ITEM
            if not (passage.topic or in_prose):
                text = text.replace(fact.printed, ",")
        return text

    def _adds_nothing(self, passage: Passage) -> bool:
        said = set().union(*(self._said_in_line.get(place, ()) for place in passage.lines))
        new = set(_words(passage.text)) - said
        sure = all(self._lines[place].sure for place in passage.lines)
        # The name was said before its lines were checked, so a doubtful number in it is said again.
        in_name = new <= self._name_words and (sure or all(map(str.isalpha, new)))
        marks = re.sub(r"[\W_]", "", passage.text)
        under_bars = len(marks) >= 5 and any(marks in barcode.text for barcode in self._reading.barcodes)
        speck = len(marks) <= 2 and marks.isalpha() and not sure
        return in_name or under_bars or speck


def _item(words: str, spelled: str, warning: str = "") -> Item:
    return Item(*(f"{warning} {_sentence(each)}".strip() for each in (words, spelled)))


def _is_list(fact: Fact) -> bool:
    return fact.value == "ingredients"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|[.,]?\d+(?:[.,/]\d+)*", cues.fold(text))


def _date_lead_in(fact: Fact, date: str) -> str:
    if fact.kind == "date" and fact.printed != date:
        return Wording().say(fact.printed.replace(date, ""))
    if fact.kind != "expiry":
        return _PHRASES[fact.kind]
    if fact.printed == date and fact.lines:
        return _PHRASES["later date"]
    named = {"sell by": cues.SELL_BY, "use by": cues.USE_BY, "best before": cues.BEST_BEFORE}
    folded = cues.fold(fact.printed.replace("(15)", "best before "))
    return _PHRASES[next((name for name, words in named.items() if words.search(folded)), "expiry")]


def _pieces(text: str) -> Iterator[str]:
    """Parts a long passage after commas. Failing those, it keeps a number or a "not" with what follows."""
    words = text.split()
    start = 0
    for end, word in enumerate(words[:-_SHORTEST_ITEM], 1):
        is_plain = len(word) > 4 and word.isalpha() and not cues.CONTAINS.match(word.lower())
        longest = _LONG_ITEM if word.endswith((",", ";")) else 2 * _LONG_ITEM if is_plain else 4 * _LONG_ITEM
        if end - start >= longest:
            yield " ".join(words[start:end])
            start = end
    yield " ".join(words[start:])


def _sentence(words: str) -> str:
    words = words.rstrip(",: ")
    return words and words[0].upper() + words[1:] + ("" if words[-1] in ".!?" else ".")
