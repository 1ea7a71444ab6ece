"""The commands of the wearable."""

import contextlib
from pathlib import Path
from typing import Annotated, Any

import typer

from assistreader.cli import options
from assistreader.cli.output import complain, show, show_json
from assistreader.errors import UsageError
from assistreader.languages.catalogue import message

app = typer.Typer()

Record = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Save the frames, the presses and the speech in this folder."),
]


@app.command()
@options.overriding("camera", *options.ENGINES, *options.SPEECH)
def run(overrides: options.Overrides, record: Record = None) -> None:
    """Be the wearable: press the button, or Space, and hear the label."""
    from assistreader.captures.recorder import Recorder
    from assistreader.wearable import privacy
    from assistreader.wearable.service import live, memory

    privacy.keep_private()
    settings, complaint = memory.working_settings(overrides.file, **overrides.flags)
    live.run(settings, complaint, Recorder(record) if record else None)


@app.command()
@options.overriding(*options.ENGINES, *options.SPEECH)
def replay(
    overrides: options.Overrides,
    source: Annotated[Path, typer.Argument(help="A capture, a video or a folder of frames.")],
    press: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SECONDS", help="Tap the button at this time. 5:1 holds it from 5 for 1 second."
        ),
    ] = None,
    as_json: options.Json = False,
    wav: options.Wav = None,
    check: Annotated[
        bool, typer.Option("--check", help="Fail if a capture is damaged, or its speech has changed.")
    ] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write an HTML page of each press.")
    ] = None,
    record: Record = None,
) -> None:
    """Drive the wearable from a recording, and show what it does."""
    from assistreader.captures import records
    from assistreader.captures.presses import Presses
    from assistreader.captures.replay import Replay, touch_of, wav_listener

    def tell(now: float, happened: Any) -> None:
        if (line := records.record_of(now, happened)) and as_json:
            show_json(line)
        elif line and (words := records.in_words(line)):
            show(words)

    touches = [touch_of(text) for text in press or ()]
    player = Replay(source, overrides.settings(), touches, overrides.flags, [tell], record_to=record)
    if check and (touches or not player.is_capture):
        raise UsageError(message("--check needs a capture, and no --press. Make a capture with --record."))
    presses = Presses()
    if report:
        player.follow(presses)
    with contextlib.ExitStack() as stack:
        if wav:
            player.listeners.append(stack.enter_context(wav_listener(wav)))
        difference = player.play()
    if report:
        from assistreader.lab.report import write_report

        write_report(presses, report, source.name)
    if not (touches or player.is_capture):
        complain(message("Nothing was pressed. Add --press with a time in seconds."))
    if check:
        faults = player.frame_faults()
        verdict = message("The speech has changed.") if difference else message("The speech is the same.")
        for line in [*faults, verdict, *difference]:
            complain(line)
        raise typer.Exit(int(bool(faults or difference)))


@app.command()
@options.overriding("camera", *options.ENGINES, "voice")
def doctor(overrides: options.Overrides) -> None:
    """Check each part, and say what is wrong and how to mend it."""
    from assistreader.doctor import Examination

    examination = Examination(overrides.file, **overrides.flags)
    for finding in examination.findings():
        show(str(finding))
    show(examination.verdict)
    examination.speak()
    raise typer.Exit(int(bool(examination.faults)))
