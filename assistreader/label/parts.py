"""What is said about a label, in which part and in which order. Nothing is said twice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from assistreader.geometry import height
from assistreader.label.amounts import Stated
from assistreader.label.date_kinds import Dated
from assistreader.label.notices import Notices
from assistreader.label.passages import Passage
from assistreader.label.scraps import Scraps
from assistreader.label.standing import FEWEST_CHARACTERS
from assistreader.label.topics import Topic
from assistreader.label.trust import marked_as_elsewhere, remedy_for, statement, statements
from assistreader.reading import Barcode, Doubt, Lead, Line, Part, PartTitle, Reading, Statement
from assistreader.text.cues import Cue
from assistreader.text.figures import digit_by_digit, has_several_digits, is_all_digits, is_priced
from assistreader.text.parser import parse
from assistreader.text.tokens import Date, Ideographs, Mark, Text, Token
from assistreader.text.units import Measure

_LONGEST_CODE = 200  # characters
_STRENGTHS_AT_FIRST = 3
_LONGEST_PHRASE = 10  # words: a longer one is a sentence, and stays in its place
_SHORTEST_CAPTION = 5  # characters, of the digits under a barcode
_MUCH_JUNK = 8  # words: so many are not passed over in silence
_CLAIMS: tuple[Topic, ...] = ("contains", "may contain", "free from", "allergy advice")


def parts(
    reading: Reading,
    passages: Sequence[Passage],
    amounts: Sequence[Stated],
    dates: Sequence[Dated],
    scraps: Scraps,
    notices: Notices,
) -> tuple[Part, ...]:
    """The first is what one press says. Together they hold all of the label's text that is worth hearing."""
    is_marked = notices.first or any(each.struck for each in passages)
    if not (reading.summary.phrases or reading.facts or reading.barcodes or is_marked or _is_print(reading)):
        return ()
    choice = _Choice(reading, passages)
    whose = Doubt.UNCLEAR if any(line.carrier for line in reading.lines) else None  # a barcode has no place
    found: dict[PartTitle, list[Statement]] = {
        "Name": choice.name(amounts, notices.first),
        "Dates": (choice.dates(dates) or choice.unparsed_expiries()) + choice.struck_dates(),
        "Allergens": choice.about(*_CLAIMS),
        "Directions": choice.about("directions"),
        "Warnings": choice.about("warning"),
        "Ingredients": choice.about("ingredients"),
        "Other text": choice.rest(scraps),
        "Codes": [replace(_code(barcode), doubt=whose) for barcode in reading.barcodes],
    }
    if not any(found.values()):  # scraps are better than nothing
        found["Other text"] = choice.rest(None)
    found["Other text"] += notices.last
    if not reading.complete or choice.junk >= _MUCH_JUNK:
        last = next((said for said in reversed(found.values()) if said), found["Other text"])
        last.append(Statement(lead=Lead.UNREAD))
    return tuple(Part(title, tuple(said)) for title, said in found.items() if said)


def of_a_neighbour(lines: tuple[Line, ...], passages: Sequence[Passage]) -> list[Statement]:
    """Another pack's print, in its own order."""
    reading = Reading((0, 0), lines=lines)
    is_print = _is_print(reading) or any(line.parsed.measures(Measure.DOSE) for line in lines)
    said = _Choice(reading, passages).rest(Scraps(lines, (), ())) if is_print else []
    return list(marked_as_elsewhere(said))


def _is_print(reading: Reading) -> bool:
    """A stray letter or two is more often a pattern."""
    sure = " ".join(line.text for line in reading.lines if line.sure)
    has_number = any(has_several_digits(line.parsed) for line in reading.lines)
    return len(sure) >= FEWEST_CHARACTERS or has_number


class _Choice:
    def __init__(self, reading: Reading, passages: Sequence[Passage]) -> None:
        self._reading, self._lines, self._passages = reading, reading.lines, passages
        self._name = set(reading.summary.parsed.gist)
        self._done: set[Passage] = set()
        self._said: set[tuple[str, ...]] = set()
        self._lifted: set[tuple[str, tuple[int, ...]]] = set()  # the tokens that were said as dates
        self.junk = 0  # words that were left out

    def name(self, amounts: Sequence[Stated], notices: Sequence[Statement]) -> list[Statement]:
        name = self._reading.summary.parsed
        said = [Statement(name.tokens, Lead.NAME)] if name.content else []
        said += notices
        for kind, most in (("strength", _STRENGTHS_AT_FIRST), ("quantity", 1)):
            stated = sorted((each for each in amounts if each.fact.kind == kind), key=self._prominence)
            chosen = list({each.passage: each for each in reversed(stated)}.values())[::-1]
            # A long list of strengths is a table: the first few alone would mislead.
            if len(chosen) > most and kind == "strength":
                chosen = [each for each in chosen if self._lines[each.token.lines[0]].heading]
            for each in sorted(chosen[:most], key=lambda each: (not each.fact.sure, each.token.lines)):
                said += self._amount(each, alone=len(chosen) == 1)
            if kind == "strength":
                said += self._each(each for each in self._struck() if each.struck[0].measures(Measure.DOSE))
        cut = [line for line in self._lines if line.heading and line.doubt is Doubt.CUT_OFF]
        # The name cannot wait for its check, so this doubt alone comes afterwards.
        if name.content and cut and all(each.remedy != remedy_for(cut) for each in said):
            said.append(Statement(lead=Lead.NAME_CUT, remedy=remedy_for(cut)))
        return said

    def dates(self, dates: Sequence[Dated]) -> list[Statement]:
        return [said for dated in dates for said in self._date(dated)]

    def unparsed_expiries(self) -> list[Statement]:
        """Such as "Best before end 2028", or one with a garbled month: said as printed."""
        return self._each(
            each for each in self._passages if each.text.figures and each.text.opens_with(Cue.EXPIRY)
        )

    def struck_dates(self) -> list[Statement]:
        return self._each(each for each in self._struck() if each.struck[0].holds(Date))

    def about(self, *topics: Topic) -> list[Statement]:
        return self._each(each for each in self._passages if each.topic in topics)

    def rest(self, scraps: Scraps | None) -> list[Statement]:
        said: list[Statement] = []
        self.junk = 0
        for passage in (each for each in self._passages if each not in self._done):
            whole = self._less_dates(passage)
            text = scraps.less(passage, whole) if scraps else whole
            self.junk += 0 if whole.figures else len(whole.words) - len(text.words)
            text = text if self._adds(passage, text) else Text()
            if text.content or passage.struck:
                said += self._once(passage, text)
        return said

    def _struck(self) -> Iterator[Passage]:
        """Those of which nothing stands."""
        return (each for each in self._passages if each.struck and not (each.topic or each.text.content))

    def _each(self, passages: Iterable[Passage]) -> list[Statement]:
        return [said for passage in passages for said in self._once(passage, passage.text)]

    def _once(self, passage: Passage, text: Text, otherwise: Doubt | None = None) -> Iterator[Statement]:
        # All Chinese and Japanese is worded alike.
        gist = tuple(
            "" if isinstance(t.meaning, Ideographs) else g
            for t, g in zip(text.content, text.gist, strict=True)
        )
        is_repeat = gist in self._said and not _may_recur(passage)
        if passage not in self._done:
            self._said |= set() if is_repeat else {gist, passage.text.gist}
            yield from statements(passage, Text() if is_repeat else text, self._lines, otherwise)
        self._done.add(passage)

    def _prominence(self, stated: Stated) -> tuple[bool, bool, float]:
        line = self._lines[stated.token.lines[0]]
        return not stated.passage.text.has(Cue.NET), not stated.fact.sure, -height(line.polygon)

    def _amount(self, stated: Stated, alone: bool) -> Iterator[Statement]:
        """With the words beside it, which may say what it is an amount of, unless they are the name."""
        text = stated.passage.text
        if stated.passage.ticks:
            return self._once(stated.passage, text)
        if len(text.words) > _LONGEST_PHRASE and not text.has(Cue.DENIAL, Cue.COMPARISON):
            # The first press has no time for a sentence, which is heard whole in its place.
            text = Text(tuple(token for token in text.tokens if set(token.lines) & set(stated.token.lines)))
            if len(text.tokens) < len(stated.passage.text.tokens):
                return iter([statement(text, self._lines, passage=stated.passage)])
        if alone:
            place = text.tokens.index(stated.token)
            before, after = Text(text.tokens[:place]), Text(text.tokens[place + 1 :])
            is_sure = all(self._lines[line].sure for line in text.lines)
            if self._is_name(before) and (is_sure or not before.figures):
                text = Text(
                    (stated.token,) if self._is_name(after) and not after.figures else text.tokens[place:]
                )
        return self._once(stated.passage, text)

    def _is_name(self, text: Text) -> bool:
        return self._name.issuperset(text.gist)

    def _date(self, dated: Dated) -> Iterator[Statement]:
        passage, is_plain = dated.passage, len(dated.date.meanings) == 1 and dated.date.meanings[0].year
        is_phrase = passage and not passage.topic and len(passage.text.words) <= _LONGEST_PHRASE
        if passage and dated.kind in (None, "date") and (passage.text.words or passage.table):
            # Its own words say what it is the date of, and a table's rows stay together.
            if is_phrase and (not passage.table or len(passage.table.rows) == 1):
                yield from self._once(passage, passage.text)
        elif passage and is_phrase and is_plain and dated.other_words and dated.cue_line is None:
            yield from self._once(passage, passage.text, otherwise=dated.doubt)
        else:
            self._lifted |= {(token.printed, token.lines) for token in (dated.token, *dated.cue)}
            if dated.cue_line is not None:
                self._lifted |= {(token.printed, (dated.cue_line,)) for token in dated.cue}
            text = Text((dated.token._replace(meaning=dated.date),))
            # An open order and a missing year have words of their own.
            yield statement(
                text, self._lines, lead=dated.lead, vital=True, otherwise=dated.doubt if is_plain else None
            )

    def _less_dates(self, passage: Passage) -> Text:
        def is_lifted(token: Token) -> bool:
            return (token.printed, token.lines) in self._lifted

        text = passage.text
        if not any(map(is_lifted, text.content)) or len(text.words) > _LONGEST_PHRASE:
            return text
        return Text(tuple(Token("", Mark.PAUSE) if is_lifted(token) else token for token in text.tokens))

    def _adds(self, passage: Passage, text: Text) -> bool:
        if not text.content:
            return False
        if passage.table or passage.doubt or passage.ticks:
            return True
        sure = all(self._lines[place].sure for place in text.lines)
        # The name was said before its lines were checked, so a doubtful number in it is said again.
        in_name = self._is_name(text) and (sure or not text.figures)
        marks = "".join(filter(str.isalnum, text.printed))
        under_bars = len(marks) >= _SHORTEST_CAPTION and any(
            marks in code.text for code in self._reading.barcodes
        )
        speck = len(marks) <= 2 and not text.figures and not (sure and marks)
        return not (in_name or under_bars or speck)


def _may_recur(passage: Passage) -> bool:
    """Equal cells, prices and counts are not repeats, though a blister's strength is."""
    text = passage.text
    is_bare = not text.words and not any(token.measure for token in text.figures)
    is_cell = passage.table is not None and (len(passage.table.rows) > 1 or passage.table.header is not None)
    return is_cell or is_bare or is_priced(text)


def _code(barcode: Barcode) -> Statement:
    if is_all_digits(barcode.text):
        return Statement(digit_by_digit(barcode.text[:_LONGEST_CODE]).tokens, Lead.BARCODE)
    if gtin := dict(barcode.fields).get("01"):
        return Statement(digit_by_digit(gtin).tokens, Lead.BARCODE)
    lead = Lead.CODE if len(barcode.text) <= _LONGEST_CODE else Lead.LONG_CODE
    return Statement(parse(barcode.text[:_LONGEST_CODE]).tokens, lead)
