"""The camera's side of the dialogue: one look at a time, and when to give an instruction."""

import math
from collections.abc import Callable

from assistreader.reading import Advice
from assistreader.wearable.events import Action, Light, Look, Rest
from assistreader.wearable.searches import Search

LONGEST_LOOK = 90.0  # seconds; the reader's own process reports a hang much sooner
TIME_TO_OBEY = 1.0
TIME_TO_REPEAT = 3.5


class Looking:
    def __init__(self, act: Callable[[Action], None]) -> None:
        self._act = act
        self._count = 0
        self._lit = False
        self.search: Search | None = None
        self.look: int | None = None
        self.deadline = math.inf
        self._began = 0.0
        self._proposed: str | None = None
        self.instructed: str | None = None

    def begin(self, search: Search, now: float, mounting: int) -> None:
        self.search, self._began = search, now
        self._proposed = self.instructed = None
        self.again(now, mounting)

    def again(self, now: float, mounting: int) -> None:
        self._count += 1
        self.look, self.deadline = self._count, now + LONGEST_LOOK
        self._act(Look(self.look, mounting))

    def end(self) -> None:
        if self.look is not None:
            self._act(Rest())
        self.search, self.look, self.deadline = None, None, math.inf
        self._light(False)

    def out_of_time(self, now: float) -> bool:
        return self.search is not None and now - self._began >= self.search.seconds

    def instruction(self, advice: Advice | None, silent_for: float) -> str | None:
        """The search's instruction, once two looks agree and the wearer has had time to obey the last."""
        wanted = self.search.instruction if self.search else None
        settled, self._proposed = wanted == self._proposed, wanted
        if advice == Advice.DARK:
            self._light(True)
        pause = TIME_TO_REPEAT if wanted == self.instructed else TIME_TO_OBEY if self.instructed else 0.3
        # Advice that keeps changing is still better than none.
        if wanted and silent_for >= (pause if settled else TIME_TO_REPEAT):
            self.instructed = wanted
            return wanted
        return None

    def _light(self, on: bool) -> None:
        if on != self._lit:
            self._lit = on
            self._act(Light(on))
