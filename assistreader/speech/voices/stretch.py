"""Changes the pace of speech and keeps its pitch, by waveform-similarity overlap-add."""

import numpy as np

from assistreader.speech.voices import Sound

_HOP_SECONDS = 0.012
_SLACK_SECONDS = 0.007  # each way: together more than a deep voice's pitch period


def hastened(sound: Sound, factor: float) -> Sound:
    """`factor` times as fast. Below 1 it is slower."""
    hop, slack = round(_HOP_SECONDS * sound.rate), round(_SLACK_SECONDS * sound.rate)
    steps = round(len(sound.samples) / factor / hop)
    source = np.pad(sound.samples.astype(np.float32), (slack, slack + 4 * hop))
    window = np.hanning(2 * hop + 1)[:-1]
    result = np.zeros((steps + 1) * hop)
    taken = slack
    for step in range(steps):
        result[step * hop : (step + 2) * hop] += window * source[taken : taken + 2 * hop]
        # Near where the next piece is due, take the one most like what would have followed.
        sequel = source[taken + hop : taken + 2 * hop]
        due = min(round((step + 1) * hop * factor), len(sound.samples))
        taken = due + int(np.correlate(source[due : due + 2 * slack + hop], sequel).argmax())
    return Sound(result.astype(np.int16), sound.rate)
