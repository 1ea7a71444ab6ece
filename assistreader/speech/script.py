"""A reading's statements as the items of speech that the wearer moves through."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistreader.languages.catalogue import deferred, message
from assistreader.reading import Advice, Cause, Doubt, Lead, Reading, Statement, Summary
from assistreader.speech.wording import Wording
from assistreader.text.cues import Cue
from assistreader.text.tokens import Date, Mark, Meaning, Range, Rate, Ratio, Sign, Text, Token, unit_of
from assistreader.text.units import Measure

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
# A cause or a remedy is given once.
_NOT_SURE = deferred("Not sure: {words}")
_CUT_OFF = deferred("Cut off: {words}")
_WITH_REMEDY = deferred("Cut off. {remedy} Not sure: {words}")
_CAUSES: dict[Cause | Doubt | None, str] = {
    Cause.COVER: deferred("Not sure, a finger may be in the way: {words}"),
    Cause.GLARE: deferred("Not sure, there is glare: {words}"),
    Cause.FOLD: deferred("Not sure, it is creased: {words}"),
    Cause.CURVE: deferred("Not sure, it goes round the side: {words}"),
    Cause.BLUR: deferred("Not sure, it is blurred: {words}"),
    Cause.FAINT: deferred("Not sure, it is faint: {words}"),
    Cause.SCRIPT: deferred("Not sure, part is unread: {words}"),
    Cause.CONFLICT: deferred("Not sure, the strengths differ: {words}"),
    Doubt.HIDDEN: deferred("Not sure, part may be hidden: {words}"),
    Doubt.TURNED: deferred("Not sure, it may be upside down: {words}"),
}
_ANOTHER_PACK = deferred("Another pack: {words}")
# Within an item, before each further dose.
_STILL_NOT_SURE = deferred("{before}, not sure: {words}")
_STILL_ANOTHER_PACK = deferred("{before}, another pack: {words}")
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
    Lead.NAME_WRONG: deferred("The name may be wrong."),
    Lead.STRUCK: deferred("Crossed out: {words}"),
    Lead.MIRRORED: deferred("The print is back to front. Turn it over."),
    Lead.SCRIPT: deferred("Some print is in an alphabet that I cannot read."),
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
    """The first is what one press says."""
    script = _Script()
    found = (Section(part.title, script.items(part.statements)) for part in reading.parts)
    return tuple(section for section in found if section.items)


def as_another_pack(reading: Reading) -> Iterator[Section]:
    """Its sections, when it is not the pack that was first shown."""
    for part in reading.parts:
        if items := _Script().items([replace(said, elsewhere=True) for said in part.statements]):
            yield Section("Another pack", items)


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
    """Remembers which causes and remedies it has given."""

    def __init__(self) -> None:
        self._wordings = Wording(), Wording(spelling=True)
        self._given: set[tuple[str, Advice | None]] = set()

    def items(self, statements: Sequence[Statement]) -> tuple[Item, ...]:
        return tuple(item for statement in statements for item in self._items(statement) if item.words)

    def _items(self, statement: Statement) -> Iterator[Item]:
        if statement.lead is Lead.NAME:
            name = _name(Text(statement.tokens))
            if statement.elsewhere:
                name = Item(*(message(_ANOTHER_PACK, words=each) for each in (name.words, name.spelled)))
            yield name
            return
        is_whole = statement.lead or statement.is_row
        for tokens in [statement.tokens] if is_whole else _pieces(statement.tokens):
            plain, spelling = self._wordings
            words = _worded(plain, tokens, statement)
            spelled = (
                _worded(spelling, tokens, statement) if any(token.is_figure for token in tokens) else words
            )
            if words:
                remedy = advice_words(statement.remedy or Advice.FARTHER)
                for form in filter(
                    None, [self._doubt(statement), _ANOTHER_PACK if statement.elsewhere else None]
                ):
                    words, spelled = (message(form, words=each, remedy=remedy) for each in (words, spelled))
                yield Item(words, spelled)

    def _doubt(self, statement: Statement) -> str | None:
        doubt = statement.doubt
        if doubt is None:
            return None
        if doubt is Doubt.CUT_OFF:
            full, short = _WITH_REMEDY, _CUT_OFF
        else:
            reason = statement.cause if statement.cause in _CAUSES and doubt is not Doubt.TURNED else doubt
            full, short = _CAUSES.get(reason, _NOT_SURE), _NOT_SURE
        # The wearer need not mend the view of a pack that they did not ask about.
        if statement.elsewhere or (full, statement.remedy) in self._given:
            return short
        self._given.add((full, statement.remedy))
        return full


def _name(name: Text) -> Item:
    wording = Wording()
    words = _sentence(wording.say(name.tokens))
    return Item(words, f"{words} {_sentence(wording.spell(name))}".strip())


def _worded(wording: Wording, tokens: Sequence[Token], statement: Statement) -> str:
    words = _each_dose_marked(wording, tokens, statement)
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


def _each_dose_marked(wording: Wording, tokens: Sequence[Token], statement: Statement) -> str:
    """By the second dose, the doubt or the "another pack" before the first has been forgotten."""
    if not (statement.doubt or statement.elsewhere):
        return wording.say(tokens)

    def is_at_a_break(token: Token) -> bool:
        return token.is_figure and not statement.broken.isdisjoint(token.lines)

    runs: list[list[Token]] = [[]]
    for token in (part for whole in tokens for part in _doses_apart(whole)):
        if any(
            (earlier.measure is token.measure is Measure.DOSE)
            or (is_at_a_break(earlier) and is_at_a_break(token) and earlier.lines != token.lines)
            for earlier in runs[-1]
        ):
            runs.append([])
        runs[-1].append(token)
    form = _STILL_NOT_SURE if statement.doubt else _STILL_ANOTHER_PACK
    return functools.reduce(
        lambda before, words: message(form, before=before.rstrip(".:"), words=words), map(wording.say, runs)
    )


def _doses_apart(token: Token) -> Iterator[Token]:
    """The two of "50 mg/100 mg", with the sign between them."""
    parts: Sequence[Meaning]
    link: Sign | Mark
    match token.meaning:
        case Ratio(parts, link):
            pass
        case Range(low, high):
            parts, link = (low, high), Sign.TO
        case Rate(top, bottom, link):
            parts = (top, bottom)
        case _:
            parts = ()
    if (
        token.remnant
        or sum((unit := unit_of(part)) is not None and unit.measure is Measure.DOSE for part in parts) < 2
    ):
        yield token
        return
    for place, part in enumerate(parts):
        yield from [Token("", link)] if place else []
        yield token._replace(meaning=part)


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
