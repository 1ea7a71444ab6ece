"""The camera's side of the dialogue: one request at a time, and when to give an instruction."""

import math
from collections.abc import Callable

from assistreader.reading import Advice
from assistreader.wearable.dialogue.goals import Goal
from assistreader.wearable.events import AbandonRead, Action, Light, ReadFrame

LONGEST_REQUEST = 90.0  # seconds; the reader's own process reports a hang much sooner
TIME_TO_OBEY = 1.0
TIME_TO_REPEAT = 3.5


class CameraControl:
    def __init__(self, act: Callable[[Action], None]) -> None:
        self._act = act
        self._count = 0
        self._lit = False
        self.goal: Goal | None = None
        self.request: int | None = None
        self.deadline = math.inf
        self._began = 0.0
        self._proposed: str | None = None
        self.instructed: str | None = None

    def begin(self, goal: Goal, now: float, mounting: int) -> None:
        self.goal, self._began = goal, now
        self._proposed = self.instructed = None
        self.again(now, mounting)

    def again(self, now: float, mounting: int) -> None:
        self._count += 1
        self.request, self.deadline = self._count, now + LONGEST_REQUEST
        self._act(ReadFrame(self.request, mounting))

    def end(self) -> None:
        if self.request is not None:
            self._act(AbandonRead())
        self.goal, self.request, self.deadline = None, None, math.inf
        self._light(False)

    def out_of_time(self, now: float) -> bool:
        return self.goal is not None and now - self._began >= self.goal.seconds

    def instruction(self, advice: Advice | None, silent_for: float) -> str | None:
        """The goal's instruction, once two readings agree and the wearer has had time to obey the last."""
        wanted = self.goal.instruction if self.goal else None
        settled, self._proposed = wanted == self._proposed, wanted
        if advice == Advice.DARK:
            self._light(True)
        pause = TIME_TO_REPEAT if wanted == self.instructed else TIME_TO_OBEY if self.instructed else 0.3
        # Advice that keeps changing is still better than none.
        if self.goal and wanted and silent_for >= (pause if settled else TIME_TO_REPEAT):
            self.goal.told(wanted)
            self.instructed = wanted
            return wanted
        return None

    def _light(self, on: bool) -> None:
        if on != self._lit:
            self._lit = on
            self._act(Light(on))
