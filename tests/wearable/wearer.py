"""The dialogue on a virtual clock, with readings given in place of a camera."""

from dataclasses import replace

from assistreader.captures.virtual import Timetable
from assistreader.geometry import box_polygon
from assistreader.reading import Advice, Doubt, Edge, Line, Reading
from assistreader.settings.wearable import WearableSettings
from assistreader.wearable import events
from assistreader.wearable.dialogue.machine import Dialogue
from assistreader.wearable.service.loop import serve
from tests.printing import understand

SPEECH_SECONDS = 1.0


def reading(*texts, named=True, advice=None, cut=(), shift=(0, 0)):
    x, y = shift
    lines = tuple(
        Line(text, box_polygon(300 + x, 100 + 90 * row + y, 700 + x, 140 + 90 * row + y))
        for row, text in enumerate(texts)
    )
    lines = tuple(
        replace(line, doubt=Doubt.CUT_OFF, edge=Edge.LEFT) if line.text in cut else line for line in lines
    )
    return understand(lines, texts[:1] if named else (), size=(1000, 800), advice=advice)


BOX = reading("Loratadine", "10 mg", "EXP 11/2028", "Take one tablet daily")
SOUP = reading("Tomato soup", "400 g")
CUT = reading("Loratadine", "25 mg", cut=["25 mg"], advice=Advice.RIGHT)
WHOLE = reading("Loratadine", "125 mg")
ROOM = reading(advice=Advice.NO_TEXT)
DARK = reading(advice=Advice.DARK)


def press(at, taps=1, seconds=0.1):
    return [
        edge
        for tap in range(taps)
        for edge in ((at + 0.2 * tap, events.Down()), (at + 0.2 * tap + seconds, events.Up()))
    ]


def double(at):
    return press(at, taps=2)


def hold(at):
    return press(at, seconds=1)


def choose(at, place):
    """Opens the menu, steps to an item and holds. It takes 5 seconds, and one more for each step."""
    steps = [edge for step in range(place) for edge in press(at + 4 + step)]
    return press(at, seconds=3.2) + steps + hold(at + 4 + place)


class Wearer:
    """`scene` gives, for a time, a reading, the words of a failure, or None for a request that never ends."""

    def __init__(self, inputs, scene=BOX, naming=0.1, rest=0.15, deaf=lambda now: False):
        self._scene = scene if callable(scene) else lambda _: scene
        self._naming, self._rest, self._deaf = naming, rest, deaf
        self._clock = Timetable(inputs)
        self.log = []
        self.dialogue = Dialogue(WearableSettings(), events.Choices(180, 80, 0))
        serve(self.dialogue, self._clock, self._camera, self._speech, self._board, [self._witness])
        self.end = self._clock.now

    def timed(self, kind):
        return [(now, happened) for now, happened in self.log if isinstance(happened, kind)]

    def all(self, kind):
        return [happened for _, happened in self.timed(kind)]

    def said(self, since=0):
        return [say.text for now, say in self.timed(events.Say) if now >= since]

    @property
    def earcons(self):
        return [cue.earcon for cue in self.all(events.Cue)]

    def _witness(self, now, happened):
        assert now < 2000, "it never came to rest"
        self.log.append((now, happened))

    # Late reports are never withdrawn, as in the live service.
    def _camera(self, order):
        now = self._clock.now
        if isinstance(order, events.ReadFrame):
            match self._scene(now):
                case str(cause):
                    self._clock.book(now + self._naming, events.Failed(order.request, cause))
                case (Reading() as seen, str(cause)):
                    self._clock.book(now + self._naming, events.Named(order.request, seen.summary))
                    self._clock.book(now + self._naming + self._rest, events.Failed(order.request, cause))
                case Reading() as seen:
                    self._clock.book(now + self._naming, events.Named(order.request, seen.summary))
                    self._clock.book(now + self._naming + self._rest, events.Read(order.request, seen))

    def _speech(self, action):
        if isinstance(action, events.Say):
            now = self._clock.now
            self._clock.book(now + SPEECH_SECONDS, events.Spoken(action.utterance, not self._deaf(now)))

    def _board(self, action):
        if isinstance(action, events.ReportStatus):
            self._clock.book(self._clock.now, events.Notice("Battery 50 percent."))
