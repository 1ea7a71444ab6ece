"""Events and actions as JSON: the lines of `replay --json` and of a capture."""

from typing import Any

from assistreader.languages.catalogue import deferred, message
from assistreader.wearable import events

Record = dict[str, Any]

_LINES = {
    "down": deferred("{t:.2f} s, button down"),
    "up": deferred("{t:.2f} s, button up"),
    "say": deferred("{t:.2f} s, says: {text}"),
    "earcon": deferred("{t:.2f} s, tone: {earcon}"),
    "light-on": deferred("{t:.2f} s, light on"),
    "light-off": deferred("{t:.2f} s, light off"),
    "power-off": deferred("{t:.2f} s, powers off"),
}


def record_of(now: float, happened: events.Event | events.Action) -> Record | None:
    """None for what only tunes the service, and for frames, which are files."""
    fields = _fields(happened)
    return fields and {"t": round(now, 6), **fields}


def _fields(happened: events.Event | events.Action) -> Record | None:
    match happened:
        case events.Down():
            return {"event": "down"}
        case events.Up():
            return {"event": "up"}
        case events.Ready():
            return {"event": "ready"}
        case events.Notice(text):
            return {"event": "notice", "notice": text}
        case events.ReadFrame(request):
            return {"event": "look", "look": request}
        case events.AbandonRead():
            return {"event": "rest"}
        case events.Named(request, summary):
            return {"event": "named", "look": request, "summary": summary.text}
        case events.Read(request, reading):
            return {"event": "read", "look": request, "lines": len(reading.lines), "advice": reading.advice}
        case events.Failed(request, text):
            return {"event": "failed", "look": request, "cause": text}
        case events.Say(utterance, text, rate):
            return {"event": "say", "text": text, "rate": rate, "utterance": utterance}
        case events.Spoken(utterance, heard):
            return {"event": "spoken", "utterance": utterance, "heard": heard}
        case events.Cue(earcon):
            return {"event": "earcon", "earcon": earcon}
        case events.Hush():
            return {"event": "hush"}
        case events.Light(on):
            return {"event": "light", "on": on}
        case events.Remember(choices):
            return {"event": "choices", **vars(choices)}
        case events.PowerOff():
            return {"event": "power-off"}
        case events.Quit():
            return {"event": "end"}
    return None


def in_words(record: Record) -> str | None:
    """A line for a person to follow, where the record is something that they did or heard."""
    event = record["event"]
    if event == "light":
        event = "light-on" if record["on"] else "light-off"
    return message(_LINES[event], **record) if event in _LINES else None
