"""What one button means, as a state machine: events and the time go in, actions come out."""

import math
from dataclasses import replace
from enum import Enum, auto

from assistreader.languages.catalogue import deferred, message
from assistreader.reading import Reading, Summary
from assistreader.settings.wearable import WearableSettings
from assistreader.speech import script
from assistreader.speech.earcons import Earcon
from assistreader.wearable.dialogue import goals
from assistreader.wearable.dialogue.bookmark import Bookmark
from assistreader.wearable.dialogue.camera_control import CameraControl
from assistreader.wearable.dialogue.clearing import Clearing
from assistreader.wearable.dialogue.gestures import Gesture, Gestures
from assistreader.wearable.dialogue.menu import RATES, Command, Menu, Practice
from assistreader.wearable.dialogue.speech_queue import Phrase, SpeechQueue
from assistreader.wearable.events import (
    WENT_WRONG,
    Action,
    Choices,
    Down,
    Event,
    Failed,
    Named,
    Notice,
    PowerOff,
    Read,
    Ready,
    Remember,
    ReportStatus,
    Spoken,
    Up,
)

MENU_SECONDS = 15.0
WORKING_SECONDS = 1.5
NOTHING_YET = deferred("Nothing read yet. Hold up a label and press once.")
_MISUSE = {
    Gesture.STORM: deferred("Too many presses. Press once to read."),
    Gesture.STUCK: deferred("The button is stuck down."),
}


class State(Enum):
    IDLE = auto()
    AIMING = auto()
    SPEAKING = auto()
    MENU = auto()


class Dialogue:
    def __init__(self, settings: WearableSettings, choices: Choices) -> None:
        self._settings = settings
        self._actions: list[Action] = []
        self._gestures = Gestures(settings)
        self._speech = SpeechQueue(choices, self._actions.append)
        self._camera = CameraControl(self._actions.append)
        self._label: Bookmark | None = None
        self._menu: Menu | Practice | None = None
        self._latched = State.IDLE
        self._held: list[Named | Read | Failed] = []  # until the gesture says whether they are wanted
        self._now = self._last_words = self._last_sound = 0.0

    @property
    def state(self) -> State:
        if self._menu:
            return State.MENU
        if self._camera.goal and not self._camera.goal.quiet:
            return State.AIMING
        return State.SPEAKING if self._label and self._label.playing else State.IDLE

    @property
    def choices(self) -> Choices:
        return self._speech.choices

    @property
    def readings(self) -> tuple[Reading, ...]:
        """Those of the last label."""
        return self._label.readings if self._label else ()

    @property
    def deadline(self) -> float:
        """When `handle` must be called with no event."""
        if self._gestures.under_way:
            return self._gestures.deadline
        return max(min(self._camera.deadline, self._silence_ends), self._now)

    @property
    def _silence_ends(self) -> float:
        if not self._speech.idle or self.state == State.IDLE:
            return math.inf
        return self._last_sound + (MENU_SECONDS if self._menu else WORKING_SECONDS)

    @staticmethod
    def warm_up() -> None:
        """The wording compiles its patterns on first use, which would delay the first name."""
        script.name_item(Summary(("Omega 3",)))

    def handle(self, now: float, event: Event | None) -> list[Action]:
        self._now = now
        match event:
            case None:
                self._expire()
            case Down():
                if not self._gestures.under_way:
                    self._touch()
                self._gestures.down(now)
            case Up():
                if gesture := self._gestures.up(now):
                    self._obey(gesture)
            case Ready():
                self._cue(Earcon.READY)
                self._say(message("Ready."))
            case Notice(text):
                self._speech.interrupt(text)
            case Spoken() if self._speech.finish(event):
                self._last_words = self._last_sound = now
                if not event.heard:
                    self._pause()
            case Named() | Read() | Failed():
                self._held.append(event)
                if isinstance(event, Named) and event.summary.phrases and self._gestures.under_way:
                    self._speech.rehearse(script.name_item(event.summary).words)
        if not self._gestures.under_way:
            while self._held:
                self._take_result(self._held.pop(0))
            self._read_on()
        return self._take_actions()

    def recover(self) -> list[Action]:
        """In place of what `handle` would have given, had it not raised. It costs only the label in hand."""
        # During a gesture nothing is said. The held event will raise again, if it is still wanted after it.
        if not self._gestures.under_way:
            if self._label:
                self._label.playing = self._label.in_hand = False
            self._fail(message(WENT_WRONG))
            self._speech.go_on()
        return self._take_actions()

    def _take_actions(self) -> list[Action]:
        actions, self._actions[:] = self._actions[:], []
        return actions

    def _expire(self) -> None:
        if self._gestures.under_way:
            reached = self._gestures.expire()
            if isinstance(reached, Earcon):
                self._cue(reached)
            else:
                self._obey(reached)
        elif self._now >= self._camera.deadline:
            self._fail(message("Reading took too long. Press to try again."))
        elif self._menu:
            self._command(Command.CLOSE)
        else:
            self._cue(Earcon.WORKING)

    # The button

    def _touch(self) -> None:
        """Sound stops and capture starts at once, before the gesture is known."""
        self._latched = self.state
        self._pause()
        self._last_words = self._now
        if self._camera.goal and self._camera.goal.quiet:
            self._camera.end()
        if self._latched != State.SPEAKING:
            self._cue(Earcon.TICK)
        # The rest of the last label may still be coming, and a double press would want it.
        if self._latched == State.IDLE and self._camera.request is None:
            self._pursue(goals.Naming(self._settings.aim_seconds))

    def _obey(self, gesture: Gesture) -> None:
        goal = self._camera.goal
        if (self._latched, gesture) == (State.IDLE, Gesture.PRESS):
            if not goal:
                self._pursue(goals.Naming(self._settings.aim_seconds))
            self._leave_label()
            return
        if goal:
            self._stop_camera()
        if gesture in _MISUSE:
            self._menu = None
            self._say(message(_MISUSE[gesture]))
        elif self._menu and not (gesture == Gesture.MENU and isinstance(self._menu, Practice)):
            self._answer(self._menu.take(gesture))
        elif gesture == Gesture.MENU:
            self._open(Menu(self._speech.choices))
        elif self._latched == State.AIMING and goal and (gesture == Gesture.PRESS or not goal.unasked):
            self._conclude(goal.stop())
        elif not self._label:
            self._say(message(NOTHING_YET))
        elif gesture == Gesture.HOLD:
            self._label.repeat()
        elif gesture == Gesture.DOUBLE and self._latched == State.SPEAKING:
            self._label.next_section()
        elif gesture == Gesture.DOUBLE:
            self._label.resume()

    # The menu

    def _open(self, menu: Menu | Practice) -> None:
        self._menu = menu
        self._speech.add(menu.opening)

    def _answer(self, answer: Phrase | Command | Choices) -> None:
        if isinstance(answer, Phrase):
            self._speech.add(answer)
        elif isinstance(answer, Choices):
            self._menu = None
            self._choose(answer, message("Saved."))
        else:
            self._command(answer)

    def _command(self, command: Command) -> None:
        menu, self._menu = self._menu, None
        match command:
            case Command.CLOSE if menu:
                self._say(message(menu.closing))
            case Command.FIND_DATE:
                self._say(message("Looking for the date. Turn the pack slowly."))
                self._pursue(goals.DateFinding())
                self._leave_label()
            case Command.READ_ROUND:
                self._say(message("Turn it slowly, all the way round, then press."))
                self._pursue(goals.Turning())
                self._leave_label()
            case Command.CALIBRATE:
                self._say(
                    message(
                        "Good. That repeats slowly. "
                        "Now keep your head still, and hold a pack in front of you."
                    )
                )
                self._pursue(goals.Calibrating(self._speech.choices.mounting))
            case Command.READ_EVERYTHING:
                if self._label and self._label.whole:
                    self._label.read_everything()
                else:
                    self._say(message(NOTHING_YET))
            case Command.PRACTICE:
                self._open(Practice())
            case Command.STATUS:
                self._actions.append(ReportStatus())
            case Command.POWER_OFF:
                self._speech.add(
                    Phrase(message("Powering off."), then=lambda: self._actions.append(PowerOff()))
                )

    def _choose(self, choices: Choices, text: str) -> None:
        self._speech.choices = choices
        self._actions.append(Remember(choices))
        self._say(text)

    # The camera

    def _pursue(self, goal: goals.Goal) -> None:
        if self._label and not self._label.whole:
            self._label.abandon()
        self._camera.begin(goal, self._now, self._speech.choices.mounting)

    def _leave_label(self) -> None:
        """It stays until another is read, but is no longer what the wearer holds."""
        if self._label:
            self._label.outdated = True

    def _stop_camera(self) -> None:
        self._camera.end()
        if self._label and not self._label.whole:
            self._label.abandon()

    def _take_result(self, event: Named | Read | Failed) -> None:
        if event.request != self._camera.request:
            return
        if isinstance(event, Named):
            self._name(event.summary)
            return
        self._camera.request = None
        if isinstance(event, Failed):
            self._fail(event.text)
        elif goal := self._camera.goal:
            self._aim(goal, event.reading)
        elif self._label:
            self._label.complete(event.reading)
            # The name is still being said, and a slow voice can use the time.
            for item in self._label.ahead[1:2] if self._label.playing and not self._speech.idle else ():
                self._speech.rehearse(item.words)
            self._camera.end()

    def _name(self, summary: Summary) -> None:
        if self._camera.goal and self._camera.goal.names(summary):
            self._camera.goal = None  # the request goes on, for the rest
            self._conclude(Bookmark.of_name(summary))

    def _aim(self, goal: goals.Goal, reading: Reading) -> None:
        outcome = goal.take(reading)
        if outcome is None and self._camera.out_of_time(self._now):
            outcome = goal.give_up()
        if outcome is not None:
            self._camera.end()
            self._conclude(outcome)
            return
        silent_for = self._now - self._last_words if self._speech.idle else -1
        if instruction := self._camera.instruction(reading.advice, silent_for):
            self._say(instruction)
        elif goal.gained and self._speech.idle:
            self._cue(Earcon.TICK)
        self._camera.again(self._now, self._speech.choices.mounting)

    def _conclude(self, outcome: goals.Outcome) -> None:
        if outcome == "":
            return
        if isinstance(outcome, str):
            self._say(outcome)
        elif isinstance(outcome, goals.Mounting):
            choices = replace(self._speech.choices, mounting=outcome.degrees)
            self._choose(choices, message("Good. Left and right are now yours. Practice ended."))
        else:
            if self._camera.instructed or not self._speech.idle or outcome.looked_again:
                self._speech.drop_chatter()
                if self._speech.idle:
                    self._cue(Earcon.GOT_IT)
            self._label = outcome

    def _fail(self, text: str) -> None:
        is_awaited = not (self._camera.goal and self._camera.goal.quiet)
        self._stop_camera()
        if is_awaited:
            self._say(text)

    # The voice

    def _read_on(self) -> None:
        label = self._label
        if label and label.playing and self._speech.idle:
            if label.outdated:
                self._speech.add(Phrase(label.reminder, label.reminded))
            elif label.ahead:
                rate = max(self._speech.choices.rate * 2 // 3, RATES[0]) if label.slow else None
                first, *after = (item.spelled if label.slow else item.words for item in label.ahead[:2])
                self._speech.add(Phrase(first, label.advance, rate))
                self._speech.go_on()
                for text in after:
                    self._speech.rehearse(text, rate)
            elif label.past_end:
                label.rest_at_end()
                self._say(message("End of label."))
            elif label.whole:
                label.playing = False
                self._after_section(label)
        self._speech.go_on()

    def _after_section(self, label: Bookmark) -> None:
        reading = label.readings[0] if label.in_hand and label.readings else None
        goal = Clearing(self._settings.aim_seconds, label) if Clearing.needed(label) else None
        label.in_hand = False
        if reading and (afterword := script.afterword(reading, label.sections[0].items)):
            self._say(afterword)
        if goal:
            label.looked_again.add(label.title)
            self._pursue(goal)
        if goal and not goal.quiet:
            return
        if label.in_last_section and self._speech.idle:
            self._cue(Earcon.END)
        elif self._last_sound > self._last_words:  # the working tones must not just stop
            self._cue(Earcon.GOT_IT)

    def _pause(self) -> None:
        self._speech.stop()
        if self._label:
            self._label.playing = self._label.in_hand = False

    def _say(self, text: str) -> None:
        self._speech.add(Phrase(text))

    def _cue(self, earcon: Earcon) -> None:
        self._last_sound = self._now
        self._speech.cue(earcon)
