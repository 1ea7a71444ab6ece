"""Going through image files for `read`, `locate` and `demo`. One that fails does not stop the rest."""

import functools
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from assistreader import geometry
from assistreader.cli.drawing import Drawings
from assistreader.cli.output import complain, progress, show, show_json
from assistreader.cli.records import reading_record, regions_record
from assistreader.devices.sound import play, write_wav
from assistreader.errors import DeviceError, ImageError
from assistreader.images import image_files
from assistreader.languages.catalogue import counted, message
from assistreader.localize import locate_in
from assistreader.localize.engines import open_localizer
from assistreader.photo import Photo
from assistreader.reader import Reader
from assistreader.reading import Reading, Region, Summary
from assistreader.runtime.process import set_up_heap
from assistreader.settings import Settings
from assistreader.speech import script
from assistreader.speech.voice import open_voice
from assistreader.speech.voices import Sound
from assistreader.wearable.privacy import cause_of


class _Batch:
    def __init__(self, paths: Sequence[Path], as_json: bool) -> None:
        self.files = image_files(paths)
        self.status = 0
        self._as_json = as_json
        if not self.files:
            raise ImageError(message("There are no pictures in {paths}.", paths=", ".join(map(str, paths))))

    def run(self, work: Callable[[Path], None], doing: str) -> None:
        for file in progress(self.files, len(self.files), doing):
            try:
                work(file)
            except Exception as error:
                self._fail(file, error)

    def sounds(self, work: Callable[[Path], Iterable[Sound]], say: Callable[[str], Sound]) -> Iterator[Sound]:
        """A failure is said too, or the listener would take the next label for this one."""
        for file in progress(self.files, len(self.files), message("Reading")):
            try:
                yield from work(file)
            except Exception as error:
                yield say(self._fail(file, error))

    def _fail(self, file: Path, error: Exception) -> str:
        cause = cause_of(error)
        self.status = ImageError.exit_status
        if self._as_json:
            show_json({"source": str(file), "error": cause})
        else:
            complain(f"{file}: {cause}")
        return cause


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
        if drawings:  # first, so that a file never has both a record and an error
            drawings.of(file).reading(reading)
        if as_json:
            show_json(reading_record(file, reading))
        else:
            _show_reading(file, reading)

    if not (speak or wav):
        batch.run(lambda file: report(file, reader.read_all(file)), message("Reading"))
        return batch.status

    say = functools.partial(open_voice(settings).render, rate=settings.rate)

    def spoken(file: Path) -> Iterator[Sound]:
        """The name at once; the rest is read while the name is being said."""
        steps = reader.read(file)
        summary = next(steps)
        assert isinstance(summary, Summary)
        with ThreadPoolExecutor(1) as background:
            rest = background.submit(next, steps)
            if summary.phrases:
                yield say(script.name_item(summary).words)
            reading = rest.result()
        assert isinstance(reading, Reading)
        if not as_json:
            report(file, reading)
        yield from map(say, script.utterances(reading)[bool(summary.phrases) :])
        if as_json:  # only now is it known whether its one line is a record or an error
            report(file, reading)

    sounds = batch.sounds(spoken, say)
    if wav and speak:
        kept = list(sounds)
        write_wav(kept, wav)
        play(kept, settings)
    elif wav:
        write_wav(sounds, wav)
    else:
        play(sounds, settings)
    return batch.status


def _show_reading(file: Path, reading: Reading) -> None:
    unnamed = message("No name found.") if reading.lines else message("No text found.")
    show(f"{file}: {reading.summary.text or unnamed}")
    for line in reading.lines:
        if line.sure:
            show(line.text)
        elif line.edge:
            show(message("Cut off: {text}", text=line.text))
        else:
            show(message("Not sure: {text}", text=line.text))
    for code in reading.barcodes:
        show(message("Barcode, {format}: {text}", format=code.format, text=code.text))
    if not reading.complete:
        show(script.unread_words())
    if reading.advice:
        show(message("Hint: {advice}", advice=script.advice_words(reading.advice)))


def demonstrate(label: Path, settings: Settings, wav: Path | None) -> None:
    set_up_heap(settings)
    words = script.utterances(Reader(settings).read_all(label))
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
    show(message("The speech is in {file}.", file=wav))
    return None


def locate(paths: Sequence[Path], settings: Settings, *, as_json: bool, draw: Path | None) -> int:
    batch = _Batch(paths, as_json)
    drawings = draw and Drawings(draw)
    localizer = open_localizer(settings)

    def find(file: Path) -> None:
        start = time.perf_counter()
        photo = Photo(file)
        drawing = drawings and drawings.of(file)
        regions = locate_in(photo, localizer, drawing.stage if drawing else None)
        ms = (time.perf_counter() - start) * 1000
        if drawing:
            drawing.regions(regions)
        if as_json:
            show_json(regions_record(file, photo.size, regions, ms))
        else:
            _show_regions(file, regions)

    batch.run(find, message("Locating"))
    return batch.status


def _show_regions(file: Path, regions: Sequence[Region]) -> None:
    show(counted("{file}: {count} line of text", "{file}: {count} lines of text", len(regions), file=file))
    for region in regions:
        left, top, right, bottom = (round(edge) for edge in geometry.bounds(region.polygon))
        show(
            message(
                "left {left}, top {top}, right {right}, bottom {bottom}",
                left=left,
                top=top,
                right=right,
                bottom=bottom,
            )
        )
