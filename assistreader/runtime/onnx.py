"""onnxruntime, with its reports to Microsoft off. Import it only from here."""

import os

_SWITCH = "ORT_DISABLE_TELEMETRY"

# It reads the variable once, as it is imported, and the call would come too late for the first report.
_before = os.environ.get(_SWITCH)
os.environ[_SWITCH] = "1"
try:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for a program that imported it before we did
finally:
    if _before is None:
        del os.environ[_SWITCH]
    else:
        os.environ[_SWITCH] = _before

__all__ = ["onnxruntime"]
