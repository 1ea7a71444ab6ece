"""What is said about a label, and in which order."""

from dataclasses import dataclass

from assistreader.reading import Advice, Reading, Summary


@dataclass(frozen=True)
class Item:
    """One breath of speech: the place that "stop" keeps and "repeat" returns to."""

    words: str
    spelled: str  # for the slow repeat: names and digits spelled out


@dataclass(frozen=True)
class Section:
    title: str
    items: tuple[Item, ...]


def name_item(summary: Summary) -> Item:
    return Item(summary.text + ".", ", ".join(summary.text))


def everything(reading: Reading) -> tuple[Item, ...]:
    return tuple(
        Item(("" if line.sure else "Not sure: ") + line.text + ".", ", ".join(line.text))
        for line in reading.lines
    )


def sections(reading: Reading) -> tuple[Section, ...]:
    name = (name_item(reading.summary),) if reading.summary.phrases else ()
    found = Section("Name", name), Section("Other text", everything(reading))
    return tuple(section for section in found if section.items)


def speech(reading: Reading) -> str:
    return " ".join(item.words for section in sections(reading) for item in section.items)


def advice_words(advice: Advice) -> str:
    return {
        Advice.DARK: "Too dark.",
        Advice.GLARE: "Glare. Tilt it a little.",
        Advice.BLUR: "Hold it still.",
        Advice.CLOSER: "Closer.",
        Advice.FARTHER: "Farther.",
        Advice.LEFT: "Move it left.",
        Advice.RIGHT: "Move it right.",
        Advice.UP: "Move it up.",
        Advice.DOWN: "Move it down.",
        Advice.NO_TEXT: "No text found. Turn it slowly.",
    }[advice]
