"""What happens to the dialogue, and what it asks for in return."""

from dataclasses import dataclass

from assistreader.languages.catalogue import deferred
from assistreader.reading import Reading, Summary
from assistreader.speech.earcons import Earcon

WENT_WRONG = deferred("The reader went wrong. Press to try again.")


@dataclass(frozen=True)
class Down:
    """The button went down."""


@dataclass(frozen=True)
class Up:
    """The button came up."""


@dataclass(frozen=True)
class Ready:
    """The service has started."""


@dataclass(frozen=True)
class Notice:
    """A warning or a report, which interrupts other speech."""

    text: str


@dataclass(frozen=True)
class KeptFrame:
    """A frame that a request used. It is sent only when somebody keeps it."""

    request: int
    jpeg: bytes
    as_file: bool = False  # the reader was given these bytes, and not their decoded pixels


@dataclass(frozen=True)
class Named:
    request: int
    summary: Summary


@dataclass(frozen=True)
class Read:
    request: int
    reading: Reading


@dataclass(frozen=True)
class Failed:
    request: int
    text: str


@dataclass(frozen=True)
class Spoken:
    """An utterance ended by itself, or could not be played."""

    utterance: int
    heard: bool = True


@dataclass(frozen=True)
class Quit:
    """The service must stop."""


Event = Down | Up | Ready | Notice | KeptFrame | Named | Read | Failed | Spoken | Quit


@dataclass(frozen=True)
class Choices:
    """The settings that the menu can change."""

    rate: int
    volume: int
    mounting: int


@dataclass(frozen=True)
class Say:
    utterance: int
    text: str
    rate: int
    volume: int


@dataclass(frozen=True)
class Rehearse:
    """These words will probably be said next, so a slow voice can start on them."""

    text: str
    rate: int


@dataclass(frozen=True)
class Cue:
    earcon: Earcon
    volume: int


@dataclass(frozen=True)
class Hush:
    """Stop all sound."""


@dataclass(frozen=True)
class ReadFrame:
    """Take a frame and read it, in place of any earlier request. It ends in `Read` or `Failed`."""

    request: int
    mounting: int


@dataclass(frozen=True)
class AbandonRead:
    """Give up the request in hand."""


@dataclass(frozen=True)
class Light:
    on: bool


@dataclass(frozen=True)
class Remember:
    choices: Choices


@dataclass(frozen=True)
class ReportStatus:
    """Answered by a `Notice`."""


@dataclass(frozen=True)
class PowerOff:
    pass


BoardAction = Light | Remember | ReportStatus | PowerOff
Action = Say | Rehearse | Cue | Hush | ReadFrame | AbandonRead | BoardAction
