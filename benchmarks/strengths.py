"""Whether a pack's strength has been checked by the time that its name has been said.

python -m benchmarks.strengths FOLDER...
"""

import statistics
import sys
from pathlib import Path

from assistreader import Reader, Settings
from assistreader.images import image_files
from assistreader.speech.script import name_item
from assistreader.speech.voice import open_voice

RATES = Settings().rate, 300, 500


def main():
    voice, spare = open_voice(Settings()), {rate: [] for rate in RATES}
    with Reader() as reader:
        for reading in map(reader.read_all, image_files([*map(Path, sys.argv[1:])])):
            name = name_item(reading.summary).words
            if name and any(fact.kind == "strength" for fact in reading.facts):
                for rate in RATES:
                    waited = (reading.ms - reading.summary.ms) / 1000
                    spare[rate].append(voice.render(name, rate).seconds - waited)
    for rate, seconds in spare.items():
        print(
            f"{rate} words a minute: in time for {sum(each >= 0 for each in seconds)} of {len(seconds)},",
            f"with {statistics.median(seconds):.2f} s to spare at the median and {min(seconds):.2f} at worst",
        )


if __name__ == "__main__":
    main()
