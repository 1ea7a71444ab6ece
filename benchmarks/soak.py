"""Thousands of presses through the real service, with varied frames and with faults on the way.

python -m benchmarks.soak [PRESSES]

Faults that replace the reader's process end early, so that a leak in it has most of the run to show.
"""

import collections
import random
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from assistreader.reading import Image
from tests import drawing
from tests.rig import Service, SoundServer, show, until

NAMES = "Ibuprofen", "Tomato soup", "Porridge oats", "Amoxicillin", "Green tea", "Chick peas", "Sea salt"
FONTS = drawing.SANS, drawing.BOLD, drawing.SERIF, drawing.MONO
BASELINE = 200
PATIENCE = 60
GAP = 0.12


def scene(luck: random.Random) -> Image:
    lines = [
        (luck.choice(NAMES), luck.randint(34, 54)),
        (f"{luck.randint(2, 900)} {luck.choice(['mg', 'g', 'ml'])}", 34),
        (f"EXP {luck.randint(1, 12):02}/20{luck.randint(28, 35)}", 24),
    ]
    card = drawing.label(*lines[: luck.randint(1, 3)], size=(480, 360), font=luck.choice(FONTS))
    spoilt = [card // 30, cv2.blur(card, (41, 9)), np.roll(card, 200, axis=1), card[::-1, ::-1]]
    return luck.choice([card] * 12 + spoilt)


def is_answered(service: Service, sound: SoundServer, taps: int) -> bool:
    """A gesture must stop the speech, or tick and then be followed by words at the ear."""
    down = service.press(taps, seconds=0.01)
    try:
        until(lambda: len(service.since(down, "up")) >= taps, PATIENCE)
        time.sleep(GAP + 0.03)  # or the next press would join this gesture
        # On a busy machine the finger can lag, and split its taps into two gestures. The last one counts.
        hush = until(lambda: service.since(down, "hush"), PATIENCE)[-1]["t"]
        if service.since(hush, "down") or service.since(hush, "earcon"):
            say = service.wait_for("say", hush, PATIENCE)
            until(lambda: sound.sounds(say["t"]), PATIENCE)
    except TimeoutError:
        print(f"unanswered: {taps} taps at {down:.3f}", *service.events[-25:], sep="\n", flush=True)
        return False
    return True


def faults(service: Service, sound: SoundServer, presses: int) -> dict[int, Callable[[], object]]:
    def unplug_camera() -> None:
        (service.folder / "loose").touch()
        settle(service)
        service.says("answering", service.press(seconds=0.01), PATIENCE)
        (service.folder / "loose").unlink()

    def lose_sound() -> None:
        lost = time.monotonic()
        sound.close()
        time.sleep(1)
        sound.start()
        service.says("Sound is back", lost, PATIENCE)

    def storm() -> None:
        settle(service, taps=40)

    def crash_reader() -> None:
        service.processes[1].kill()

    def hang_reader() -> None:
        service.processes[1].suspend()

    early = [crash_reader, hang_reader] * 2
    return dict(
        zip(range(25, presses, 50), [unplug_camera, lose_sound, storm] * presses, strict=False)
    ) | dict(zip((40, 90, presses // 5, presses // 4), early, strict=True))


def settle(service: Service, taps: int = 12) -> None:
    """A storm of presses, which also ends any aiming and speech."""
    service.says("Too many presses", service.press(taps, seconds=0.005), PATIENCE)
    time.sleep(2 * GAP)  # a lagging finger can make two storms, and the words may be the first one's


def levels(service: Service) -> np.ndarray:
    settle(service)
    time.sleep(4)
    return np.sum(
        [(each.memory_info().rss / 1e6, each.num_threads(), each.num_fds()) for each in service.processes],
        axis=0,
    )


def main() -> None:
    presses = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    luck = random.Random(1)
    unanswered, injected, measured = [], collections.Counter(), []
    with tempfile.TemporaryDirectory() as name, closing(SoundServer(folder := Path(name))) as sound:
        show(folder, scene(luck))
        with closing(Service(folder, sound, "--rate", 500, double_seconds=GAP, hung_seconds=20)) as service:
            service.says("Ready", seconds=PATIENCE)
            plan = faults(service, sound, presses)
            for number in range(1, presses + 1):
                show(folder, scene(luck))
                if fault := plan.get(number):
                    injected[fault.__name__] += 1
                    fault()
                if not is_answered(service, sound, luck.choice([1] * 8 + [2, 3])):
                    unanswered.append(number)
                time.sleep(luck.choice([0, 0, 0, 0.2]))
                del sound.heard[:-100]
                if number % BASELINE == 0:
                    measured.append(levels(service))
                    print(
                        "press {}: {:.0f} MB, {:.0f} threads, {:.0f} files".format(number, *measured[-1]),
                        flush=True,
                    )
            restarts = service.log.count("starting again")
            looks = len(service.since(0, "look")), len(service.since(0, "read"))
    print(f"faults: {dict(injected)}; the reader's process was replaced {restarts} times")
    print("{} looks, {} read to the end".format(*looks))
    print(f"unanswered presses: {unanswered or 'none'}")
    growth = measured[-1] / measured[0] - 1
    print("since press {}: memory {:+.1%}, threads {:+.1%}, files {:+.1%}".format(BASELINE, *growth))
    sys.exit(int(bool(unanswered) or max(abs(growth)) > 0.05))


if __name__ == "__main__":
    main()
