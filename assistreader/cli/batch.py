"""Going through image files for `read`, `locate` and `demo`. One that fails does not stop the rest."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from assistreader import geometry
from assistreader.cli.drawing import Drawings
from assistreader.cli.output import complain, progress, show, show_json
from assistreader.cli.records import reading_record, regions_record
from assistreader.devices.sound import play, write_wav
from assistreader.errors import DeviceError, ImageError
from assistreader.images import image_files
from assistreader.localize import locate_in
from assistreader.localize.engines import open_localizer
from assistreader.photo import Photo
from assistreader.reader import Reader
from assistreader.reading import Advice, Reading, Summary
from assistreader.runtime.process import set_up_heap
from assistreader.settings import Settings
from assistreader.speech import script
from assistreader.speech.voice import open_voice

Result = TypeVar("Result")


class _Batch:
    def __init__(self, paths: Sequence[Path], as_json: bool) -> None:
        self.files = image_files(paths)
        self.status = 0
        self._as_json = as_json
        if not self.files:
            raise ImageError(f"There are no pictures in {', '.join(map(str, paths))}.")

    def each(self, work: Callable[[Path], Iterable[Result]], doing: str) -> Iterator[Result]:
        for file in progress(self.files, len(self.files), doing):
            try:
                yield from work(file)
            except ImageError as error:
                self.status = error.exit_status
                if self._as_json:
                    show_json({"source": str(file), "error": str(error)})
                else:
                    complain(f"{file}: {error}")


def read(
    paths: Sequence[Path],
    settings: Settings,
    *,
    as_json: bool,
    speak: bool,
    wav: Path | None,
    draw: Path | None,
) -> int:
    batch = _Batch(paths, as_json)
    drawings = draw and Drawings(draw)
    set_up_heap(settings)
    reader = Reader(settings)

    def report(file: Path, reading: Reading) -> None:
        if as_json:
            show_json(reading_record(file, reading))
        else:
            _show_reading(file, reading)
        if drawings:
            drawings.of(file).reading(reading)

    if not (speak or wav):
        for file, reading in batch.each(lambda file: [(file, reader.read_all(file))], "Reading"):
            report(file, reading)
        return batch.status

    voice = open_voice(settings)
    phrases = batch.each(lambda file: _phrases(reader, file, report), "Reading")
    sounds = (voice.render(words, settings.rate) for words in phrases)
    if wav and speak:
        kept = list(sounds)
        write_wav(kept, wav)
        play(kept, settings)
    elif wav:
        write_wav(sounds, wav)
    else:
        play(sounds, settings)
    return batch.status


def _phrases(reader: Reader, file: Path, report: Callable[[Path, Reading], None]) -> Iterator[str]:
    """The name at once; the rest is read while the name is being said."""
    steps = reader.read(file)
    summary = next(steps)
    assert isinstance(summary, Summary)
    with ThreadPoolExecutor(1) as background:
        rest = background.submit(next, steps)
        if summary.phrases:
            yield script.name_item(summary).words
        reading = rest.result()
    assert isinstance(reading, Reading)
    report(file, reading)
    yield from _words(reading)[bool(summary.phrases) :]


def _words(reading: Reading) -> list[str]:
    words = [item.words for section in script.sections(reading) for item in section.items]
    return words or [script.advice_words(reading.advice or Advice.NO_TEXT)]


def _show_reading(file: Path, reading: Reading) -> None:
    show(f"{file}: {reading.summary.text or ('No name found.' if reading.lines else 'No text found.')}")
    for line in reading.lines:
        show(line.text if line.sure else f"{'Cut off' if line.edge else 'Not sure'}: {line.text}")
    for code in reading.barcodes:
        show(f"Barcode, {code.format}: {code.text}")
    if reading.advice:
        show(f"Hint: {script.advice_words(reading.advice)}")


def demonstrate(label: Path, settings: Settings, wav: Path | None) -> None:
    set_up_heap(settings)
    words = _words(Reader(settings).read_all(label))
    for phrase in words:
        show(phrase)
    voice = open_voice(settings)
    if wav is None:
        try:
            return play((voice.render(phrase, settings.rate) for phrase in words), settings)
        except DeviceError as error:
            complain(str(error))
    wav = wav or Path("demo.wav")
    write_wav((voice.render(phrase, settings.rate) for phrase in words), wav)
    show(f"The speech is in {wav}.")
    return None


def locate(paths: Sequence[Path], settings: Settings, *, as_json: bool, draw: Path | None) -> int:
    batch = _Batch(paths, as_json)
    drawings = draw and Drawings(draw)
    localizer = open_localizer(settings)

    def find(file: Path) -> Iterator[None]:
        start = time.perf_counter()
        photo = Photo(file)
        drawing = drawings and drawings.of(file)
        regions = locate_in(photo, localizer, drawing.stage if drawing else None)
        if as_json:
            show_json(regions_record(file, photo.size, regions, (time.perf_counter() - start) * 1000))
        else:
            show(f"{file}: {len(regions)} {'line' if len(regions) == 1 else 'lines'} of text")
            for region in regions:
                show(
                    "left {:.0f}, top {:.0f}, right {:.0f}, bottom {:.0f}".format(
                        *geometry.bounds(region.polygon)
                    )
                )
        if drawing:
            drawing.regions(regions)
        yield

    for _ in batch.each(find, "Locating"):
        pass
    return batch.status
