"""Button edges to gestures."""

import math
from enum import Enum, auto

from assistreader.settings.wearable import WearableSettings
from assistreader.speech.earcons import Earcon

STUCK_SECONDS = 8  # past the menu's tone


class Gesture(Enum):
    PRESS = auto()
    DOUBLE = auto()
    HOLD = auto()
    MENU = auto()
    STORM = auto()
    STUCK = auto()


# Three and four taps stand for the two holds, for buttons and hands that cannot hold.
_BY_TAPS = {1: Gesture.PRESS, 2: Gesture.DOUBLE, 3: Gesture.HOLD, 4: Gesture.MENU}


class Gestures:
    def __init__(self, settings: WearableSettings) -> None:
        self._gap = settings.double_seconds
        self._thresholds = (
            (settings.hold_seconds, Earcon.HOLD),
            (settings.menu_seconds, Earcon.MENU),
            (settings.menu_seconds + STUCK_SECONDS, Gesture.STUCK),
        )
        self._taps = 0
        self._down = False
        self._since = 0.0
        self._passed = 0

    @property
    def under_way(self) -> bool:
        return self._taps > 0

    @property
    def deadline(self) -> float:
        if not self.under_way:
            return math.inf
        return self._since + (self._thresholds[self._passed][0] if self._down else self._gap)

    def down(self, now: float) -> None:
        self._taps += 1
        self._down, self._since, self._passed = True, now, 0

    def up(self, now: float) -> Gesture | None:
        if not self._down:
            return None
        self._down, self._since = False, now
        if not self._passed:
            return None
        return self._end(Gesture.HOLD if self._passed == 1 else Gesture.MENU)

    def expire(self) -> Gesture | Earcon:
        """At the deadline: the gesture that is now certain, or the tone of the threshold just passed."""
        if not self._down:
            return self._end(_BY_TAPS.get(self._taps, Gesture.STORM))
        _, reached = self._thresholds[self._passed]
        self._passed += 1
        return reached if isinstance(reached, Earcon) else self._end(reached)

    def _end(self, gesture: Gesture) -> Gesture:
        self._taps, self._down = 0, False
        return gesture
