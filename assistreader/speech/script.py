"""A reading's statements as the items of speech that the wearer moves through."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistreader.languages.catalogue import deferred, message
from assistreader.reading import Advice, Doubt, Lead, Reading, Statement, Summary
from assistreader.speech.wording import Wording
from assistreader.text.cues import Cue
from assistreader.text.tokens import Date, Mark, Sign, Text, Token

_LONG_ITEM = 12  # words: a slow voice must not keep the wearer waiting, nor a repeat go back far
_SHORTEST_ITEM = 5
_HARMLESS = {Cue.COMMON, Cue.POINT_LANGUAGE, Cue.COMMA_LANGUAGE}

FLAWS = (Advice.DARK, Advice.GLARE, Advice.BLUR, Advice.CLOSER)
_ADVICE = {
    Advice.DARK: deferred("Too dark."),
    Advice.GLARE: deferred("Glare. Tilt it a little."),
    Advice.BLUR: deferred("Hold it still."),
    Advice.CLOSER: deferred("Closer."),
    Advice.FARTHER: deferred("Farther."),
    Advice.LEFT: deferred("Move it left."),
    Advice.RIGHT: deferred("Move it right."),
    Advice.UP: deferred("Move it up."),
    Advice.DOWN: deferred("Move it down."),
    Advice.NO_TEXT: deferred("No text found. Turn it slowly."),
}
_NOTHING_READ = {
    Advice.DARK: deferred("Nothing read. It was too dark."),
    Advice.GLARE: deferred("Nothing read. There was too much glare."),
    Advice.BLUR: deferred("Nothing read. The picture was blurred. Hold it still, a little farther away."),
    Advice.CLOSER: deferred("Nothing read. The print was too small or too far away."),
    Advice.NO_TEXT: deferred("Nothing read. No text was found."),
}
# In full with the remedy, which is given once, and in short.
_NOT_SURE = deferred("Not sure: {words}")
_DOUBTS = {
    Doubt.CUT_OFF: (deferred("Cut off. {remedy} It may be wrong: {words}"), deferred("Cut off: {words}")),
    Doubt.HIDDEN: (deferred("Part may be hidden, turn it a little. Not sure: {words}"), _NOT_SURE),
    Doubt.TURNED: (deferred("This could be upside down. Not sure: {words}"), _NOT_SURE),
    Doubt.UNCLEAR: (deferred("Not sure of this, try it closer: {words}"), _NOT_SURE),
}
# Before a plain date, and before one that needs explaining.
_LATER_DATE = deferred("Expiry, going by the later of two dates: {words}")
_UNLABELLED = deferred("Unlabelled date: {words}")
_DATE_LEADS = {
    Lead.EXPIRY: (deferred("Expires {words}"), deferred("Expires: {words}")),
    Lead.BEST_BEFORE: (deferred("Best before {words}"), deferred("Best before: {words}")),
    Lead.USE_BY: (deferred("Use by {words}"), deferred("Use by: {words}")),
    Lead.SELL_BY: (deferred("Sell by {words}"), deferred("Sell by: {words}")),
    Lead.MADE: (deferred("Made {words}"), deferred("Made: {words}")),
    Lead.PACKED: (deferred("Packed {words}"), deferred("Packed: {words}")),
    Lead.LATER_DATE: (_LATER_DATE, _LATER_DATE),
    Lead.DATE: (_UNLABELLED, _UNLABELLED),
}
_LEADS = {
    Lead.NAME_CUT: deferred("The name may be cut off. {remedy}"),
    Lead.BARCODE: deferred("Barcode: {words}"),
    Lead.CODE: deferred("A code that says: {words}"),
    Lead.LONG_CODE: deferred("A code that starts: {words}"),
    Lead.UNREAD: deferred("Some print was not read. Try it closer."),
}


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
    return _name(summary.parsed)


def sections(reading: Reading) -> tuple[Section, ...]:
    """The first is what one press says. Together they hold all of the label's text."""
    script = _Script()
    found = (Section(part.title, script.items(part.statements)) for part in reading.parts)
    return tuple(section for section in found if section.items)


def date_items(reading: Reading) -> tuple[Item, ...]:
    """As they are said when nothing comes before them."""
    return _Script().items(
        [said for part in reading.parts if part.title == "Dates" for said in part.statements]
    )


def everything(reading: Reading) -> tuple[Item, ...]:
    """All of the lines, in reading order."""
    return _Script().items(reading.in_order)


def speech(reading: Reading) -> str:
    """What a press, then "more" to the end, says."""
    return " ".join(utterances(reading))


def utterances(reading: Reading) -> list[str]:
    found = sections(reading)
    if not found:
        return [nothing_read(reading.advice)]
    first, *others = ([item.words for item in section.items] for section in found)
    advice = afterword(reading, found[0].items)
    return [*first, *filter(None, [advice]), *(words for section in others for words in section)]


def advice_words(advice: Advice) -> str:
    return message(_ADVICE[advice])


def unread_words() -> str:
    return message(_LEADS[Lead.UNREAD])


def afterword(reading: Reading, said: Sequence[Item]) -> str | None:
    """How to get a better reading than this one, unless that has been said."""
    if reading.advice in (None, Advice.NO_TEXT):
        return None
    instruction = advice_words(reading.advice)
    if any(instruction in item.words for item in said):
        return None
    return (
        instruction if reading.advice in FLAWS else message("Part is cut off. {remedy}", remedy=instruction)
    )


def nothing_read(cause: Advice | None) -> str:
    if words := _NOTHING_READ.get(cause or Advice.NO_TEXT):
        return message(words)
    return message("Nothing read. The print was cut off.")


class _Script:
    """Remembers which remedies it has given."""

    def __init__(self) -> None:
        self._wordings = Wording(), Wording(spelling=True)
        self._given: set[tuple[Doubt, Advice | None]] = set()

    def items(self, statements: Sequence[Statement]) -> tuple[Item, ...]:
        return tuple(item for statement in statements for item in self._items(statement) if item.words)

    def _items(self, statement: Statement) -> Iterator[Item]:
        if statement.lead is Lead.NAME:
            yield _name(Text(statement.tokens))
            return
        is_whole = statement.lead or statement.is_row
        for tokens in [statement.tokens] if is_whole else _pieces(statement.tokens):
            plain, spelling = self._wordings
            words = _worded(plain, tokens, statement)
            spelled = (
                _worded(spelling, tokens, statement) if any(token.is_figure for token in tokens) else words
            )
            if words:
                form, remedy = self._doubt(statement), advice_words(statement.remedy or Advice.FARTHER)
                yield Item(
                    *(message(form, words=each, remedy=remedy) if form else each for each in (words, spelled))
                )

    def _doubt(self, statement: Statement) -> str | None:
        if statement.doubt is None:
            return None
        is_first = (statement.doubt, statement.remedy) not in self._given
        self._given.add((statement.doubt, statement.remedy))
        return _DOUBTS[statement.doubt][not is_first]


def _name(name: Text) -> Item:
    wording = Wording()
    words = _sentence(wording.say(name.tokens))
    return Item(words, f"{words} {_sentence(wording.spell(name))}".strip())


def _worded(wording: Wording, tokens: Sequence[Token], statement: Statement) -> str:
    words = wording.say(tokens)
    if statement.lead is None:
        return _sentence(words)
    if statement.lead in _DATE_LEADS:
        [token] = tokens
        assert isinstance(token.meaning, Date)
        explained = words if token.remnant else _open_date(wording, token.meaning)
        plain, before_explaining = _DATE_LEADS[statement.lead]
        return _sentence(message(before_explaining if explained else plain, words=explained or words))
    remedy = advice_words(statement.remedy or Advice.FARTHER)
    return _sentence(message(_LEADS[statement.lead], words=words, remedy=remedy))


def _open_date(wording: Wording, date: Date) -> str | None:
    """A date that is sought for its own sake is given with all that it could mean."""
    first, *others = days = [wording.day(day) for day in date.meanings]
    if not others:
        return None if date.meanings[0].year else message("not sure of the year, {date}", date=first)
    parts = (part for part in date.printed.parts if not isinstance(part, Mark | Sign))
    return message(
        "not sure of the order, {printed}, which is either {meanings}",
        printed=", ".join(map(wording.meaning, parts)),
        meanings=functools.reduce(
            lambda one, other: message("{one}, or {other}", one=one, other=other), days
        ),
    )


def _pieces(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Parts a long passage after commas. Failing those, it keeps a number or a "not" with what follows."""
    start = words = 0
    for end, token in enumerate(tokens[:-_SHORTEST_ITEM], 1):
        words += not token.is_mark
        is_plain = token.is_word and len(token.printed) > 4 and token.cues <= _HARMLESS and tokens[end].spaced
        longest = (
            _LONG_ITEM if token.meaning is Mark.PAUSE else 2 * _LONG_ITEM if is_plain else 4 * _LONG_ITEM
        )
        if words >= longest:
            yield tokens[start:end]
            start, words = end, 0
    yield tokens[start:]


def _sentence(words: str) -> str:
    words = words.rstrip(",: ")
    return words and words[0].upper() + words[1:] + ("" if words[-1] in ".?" else ".")
