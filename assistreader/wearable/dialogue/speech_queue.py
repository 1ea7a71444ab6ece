"""The queue of things to say. One is sounding at a time, so the dialogue always knows which."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from assistreader.speech.earcons import Earcon
from assistreader.wearable.events import Action, Choices, Cue, Hush, Rehearse, Say, Spoken


@dataclass(frozen=True)
class Phrase:
    text: str
    then: Callable[[], None] | None = None  # called once it has been heard to its end
    rate: int | None = None  # where they differ from the wearer's choices
    volume: int | None = None
    urgent: bool = False


class SpeechQueue:
    def __init__(self, choices: Choices, act: Callable[[Action], None]) -> None:
        self.choices = choices
        self._act = act
        self._queue: deque[Phrase] = deque()
        self._sounding = False  # the head of the queue is
        self._utterance = 0

    @property
    def idle(self) -> bool:
        return not self._queue

    def add(self, phrase: Phrase) -> None:
        self._queue.append(phrase)

    def interrupt(self, text: str) -> None:
        """Goes before all but other warnings. What it cuts short is said again."""
        phrase = Phrase(text, urgent=True)
        if phrase in self._queue:
            return
        warnings = sum(waiting.urgent for waiting in self._queue)
        if self._sounding and not warnings:
            self._hush()
        self._queue.insert(warnings, phrase)

    def stop(self) -> None:
        """Warnings that have not begun are kept."""
        begun = int(self._sounding)
        self._queue = deque(phrase for phrase in list(self._queue)[begun:] if phrase.urgent)
        self._hush()

    def drop_chatter(self) -> None:
        """Stops all but warnings."""
        if self._sounding and not self._queue[0].urgent:
            self._hush()
        self._queue = deque(phrase for phrase in self._queue if phrase.urgent)

    def cue(self, earcon: Earcon) -> None:
        self._act(Cue(earcon, self.choices.volume))

    def rehearse(self, text: str, rate: int | None = None) -> None:
        self._act(Rehearse(text, rate or self.choices.rate))

    def go_on(self) -> None:
        if self._queue and not self._sounding:
            phrase = self._queue[0]
            self._sounding = True
            self._utterance += 1
            rate, volume = phrase.rate or self.choices.rate, phrase.volume or self.choices.volume
            self._act(Say(self._utterance, phrase.text, rate, volume))

    def finish(self, spoken: Spoken) -> bool:
        """False for a late report about speech that was stopped."""
        if not self._sounding or spoken.utterance != self._utterance:
            return False
        self._sounding = False
        phrase = self._queue.popleft()
        if spoken.heard and phrase.then:
            phrase.then()
        return True

    def _hush(self) -> None:
        self._sounding = False
        self._act(Hush())
