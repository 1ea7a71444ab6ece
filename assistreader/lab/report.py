"""A replay as one HTML page. It holds no script and loads nothing, and all text in it is escaped."""

import base64
import html
import io
import wave
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from assistreader.captures.presses import Press
from assistreader.errors import AssistReaderError
from assistreader.reading import Doubt, Reading
from assistreader.speech.script import advice_words
from assistreader.speech.voices import Sound

_POLICY = "default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'"
_CERTAINTY = {
    None: "Sure",
    Doubt.CUT_OFF: "Not sure: cut off by the frame",
    Doubt.HIDDEN: "Not sure: partly hidden",
    Doubt.TURNED: "Not sure: may be upside down",
    Doubt.UNCLEAR: "Not sure: unclear",
}


def write_report(presses: Sequence[Press], path: Path, title: str) -> None:
    try:
        with path.open("w", encoding="utf-8", errors="replace") as page:
            page.writelines(f"{part}\n" for part in _page(presses, title))
    except OSError as error:
        raise AssistReaderError(f"The report {path} cannot be written: {error.strerror}.") from None


def _page(presses: Sequence[Press], title: str) -> Iterator[str]:
    heading = html.escape(f"Replay of {title}")
    style = (files(__package__) / "report.css").read_text("utf-8")
    yield f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{heading}</title>
<style>{style}</style>
</head>
<body>
<main>
<h1>{heading}</h1>"""
    if presses:
        yield "<p>This page holds the wearer's pictures and labels. Ask them before you share it.</p>"
        yield '<nav aria-label="Presses"><ul>'
        for number, press in enumerate(presses, 1):
            yield f'<li><a href="#press-{number}">{html.escape(_heading(number, press))}</a></li>'
        yield "</ul></nav>"
    else:
        yield "<p>The button was never pressed.</p>"
    for number, press in enumerate(presses, 1):
        yield from _section(number, press)
    yield "</main>\n</body>\n</html>"


def _heading(number: int, press: Press) -> str:
    taps = f", {press.taps} taps" if press.taps > 1 else ""
    name = press.reading and press.reading.summary.text
    return f"Press {number} at {press.t:.1f} seconds{taps}" + (f": {name}" if name else "")


def _section(number: int, press: Press) -> Iterator[str]:
    yield f'<section id="press-{number}" tabindex="-1" aria-labelledby="heading-{number}">'
    yield f'<h2 id="heading-{number}">{html.escape(_heading(number, press))}</h2>'
    said = [(f"{after:.2f}", text) for after, text in press.said]
    yield _table("What was said", ("Seconds after the press", "Words"), said) or "<p>Nothing was said.</p>"
    if len((sound := press.sound).samples):
        source = _data_url("audio/wav", _wav(sound))
        yield f'<audio controls preload="none" aria-label="Sound of press {number}" src="{source}"></audio>'
    if press.jpeg and press.reading:
        yield f'<label><input type="checkbox" checked> Show boxes on the frame of press {number}</label>'
        yield _frame(press.jpeg, press.reading)
    if press.reading:
        yield _table("Timings", ("Step", "Time"), _timings(press, press.reading))
        yield f"<details><summary>All that was read at press {number}</summary>"
        yield _findings(press.reading)
        yield "</details>"
    yield "</section>"


def _frame(jpeg: bytes, reading: Reading) -> str:
    width, height = reading.size
    boxes = []
    for number, line in enumerate(reading.lines, 1):
        points = " ".join(f"{x:.0f},{y:.0f}" for x, y in line.polygon)
        classes = " ".join(["heading"] * line.heading + ["doubtful"] * (not line.sure))
        x, y = line.polygon[-1]
        boxes += [
            f'<polygon class="{classes}" points="{points}"/><text x="{x:.0f}" y="{y:.0f}">{number}</text>'
        ]
    doubtful = sum(not line.sure for line in reading.lines)
    description = f"The camera's frame. Lines read: {len(reading.lines)}. Lines in doubt: {doubtful}."
    return f"""<figure>
<svg viewBox="0 0 {width} {height}" role="img" aria-label="{description}">
<image width="{width}" height="{height}" href="{_data_url("image/jpeg", jpeg)}"/>
<g class="boxes" font-size="{max(width, height) // 50}">{"".join(boxes)}</g>
</svg>
<figcaption>Thick boxes hold the name. Dashed boxes are in doubt. Numbers give the reading order.</figcaption>
</figure>"""


def _timings(press: Press, reading: Reading) -> list[tuple[str, str]]:
    waits = {
        "From the press to the name": press.named_after,
        "From the press to the first words": press.said[0][0] if press.said else None,
        "From the press to the whole reading": press.read_after,
    }
    return [
        *((step, f"{seconds:.2f} s on the replay's clock") for step, seconds in waits.items() if seconds),
        ("Computing the name", f"{reading.summary.ms:.0f} ms"),
        ("Computing the whole reading", f"{reading.ms:.0f} ms"),
    ]


def _findings(reading: Reading) -> str:
    lines = [
        (str(number), line.text, _CERTAINTY[line.doubt], f"{line.confidence:.2f}")
        for number, line in enumerate(reading.lines, 1)
    ]
    facts = [(fact.kind, fact.value, fact.printed, _CERTAINTY[fact.doubt]) for fact in reading.facts]
    return (
        (_table("Lines", ("Box", "Text", "Certainty", "Confidence"), lines) or "<p>No text was found.</p>")
        + _table("Facts", ("Kind", "Value", "As printed", "Certainty"), facts)
        + _table("Barcodes", ("Format", "Content"), [(code.format, code.text) for code in reading.barcodes])
        + (f"<p>Aiming advice: {advice_words(reading.advice)}</p>" if reading.advice else "")
    )


def _table(caption: str, columns: Iterable[str], rows: Sequence[Sequence[str]]) -> str:
    """Empty when there are no rows."""
    if not rows:
        return ""
    head = "".join(f'<th scope="col">{column}</th>' for column in columns)
    body = "\n".join(
        f'<tr><th scope="row">{html.escape(first)}</th>'
        + "".join(f"<td>{html.escape(cell)}</td>" for cell in rest)
        + "</tr>"
        for first, *rest in rows
    )
    return f"<table><caption>{caption}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _wav(sound: Sound) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, sound.rate, 0, "NONE", ""))
        wav.writeframes(sound.samples.tobytes())
    return file.getvalue()


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
