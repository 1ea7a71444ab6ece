"""What a sentence is about, by its cues."""

import itertools
from typing import Literal

from assistreader.layout.cells import is_a_time
from assistreader.text.cues import Cue
from assistreader.text.tokens import Mark, Text
from assistreader.text.units import Measure

Claim = Literal["contains", "may contain", "free from"]
Topic = Claim | Literal["allergy advice", "ingredients", "warning", "directions"]

TITLES: dict[Cue, Topic] = {
    Cue.INGREDIENTS: "ingredients",
    Cue.ALLERGY_TITLE: "allergy advice",
    Cue.WARNING_TITLE: "warning",
    Cue.DIRECTIONS_TITLE: "directions",
}
OTHER_SUBJECTS = (Cue.OTHER_TITLE, Cue.NUTRITION, Cue.EXPIRY, Cue.MADE, Cue.NET, Cue.LOT, Cue.BIRTH)
STATEMENTS = (Cue.CONTAINS, Cue.MAY_CONTAIN, Cue.FREE_FROM, Cue.WARNING, Cue.DIRECTIONS, Cue.INSTRUCTION)
_TAKEN = (Measure.DOSE, Measure.VOLUME, Measure.SPOON, Measure.COUNT)


def title_of(text: Text) -> Topic | None:
    """The topic that a word such as "Ingredients" opens, at the start or before a colon."""
    for cue, topic in TITLES.items():
        if text.opens_with(cue):
            following = next((token for token in text.tokens[1:] if cue not in token.cues), None)
            # "Ingredients from local farms" is a sentence.
            is_sentence = following and following.is_word and following.printed.islower()
            if not (is_sentence and following and not following.cues.isdisjoint((Cue.UNFINISHED, Cue.IN))):
                return topic
        if any(
            cue in word.cues and mark.meaning is Mark.COLON for word, mark in itertools.pairwise(text.tokens)
        ):
            return topic
    return None


def claims_in(text: Text) -> set[Claim]:
    """What it claims about allergens."""
    return _claims(text)[0] if text.has(Cue.ALLERGEN) else set()


def allergy_topic(text: Text) -> Topic | None:
    """A sentence that makes two kinds of claim, or denies one, is only "advice": its words must speak."""
    if not text.has(Cue.ALLERGEN):
        return None
    claims, denied = _claims(text)
    if len(claims) == 1 and not denied:
        return claims.pop()
    return "allergy advice" if claims or text.has(Cue.UNSUITABLE) else None


def _claims(text: Text) -> tuple[set[Claim], bool]:
    """And whether a denial stands outside them all."""
    claims: set[Claim] = set()
    denied = False
    words = text.content
    for place, word in enumerate(words):
        before, after = (
            words[at].cues if 0 <= at < len(words) else frozenset() for at in (place - 1, place + 1)
        )
        lacks = (Cue.FREE in word.cues and Cue.ALLERGEN in before) or (
            Cue.WITHOUT in word.cues and Cue.ALLERGEN in after
        )
        # In this order, as "does not contain" and "may contain" both hold "contain".
        if Cue.FREE_FROM in word.cues or lacks:
            claims.add("free from")
        elif Cue.MAY_CONTAIN in word.cues:
            claims.add("may contain")
        elif Cue.CONTAINS in word.cues:
            claims.add("contains")
        else:
            denied |= Cue.DENIAL in word.cues
    return claims, denied


def is_direction(text: Text) -> bool:
    if text.has(Cue.DIRECTIONS) or text.opens_with(Cue.INSTRUCTION):
        return True
    if text.tick and is_a_time(text):
        return True
    return text.has(Cue.WHO, Cue.WHEN) and _gives_a_dose(text)


def _gives_a_dose(text: Text) -> bool:
    """A dose after whom it is for, or beside a time of day that is all the rest of it."""
    counted = any(
        Cue.COUNT_WORD in a.cues and Cue.UNIT in b.cues for a, b in itertools.pairwise(text.content)
    )
    doses = [place for place, token in enumerate(text.content) if token.measure in _TAKEN]
    if not (doses or counted):
        return False
    opening = text.content[: doses[0]] if doses else text.content
    is_announced = any(Cue.WHO in token.cues for token in opening)
    return is_announced or is_a_time(text) or (text.opens_with(Cue.WHEN) and is_a_time(Text(opening)))


def own_topic(text: Text) -> Topic | None:
    return "warning" if text.has(Cue.WARNING) else "directions" if is_direction(text) else None
