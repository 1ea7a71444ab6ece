"""Opens the recogniser that the settings choose."""

from assistreader.recognize import Recognizer
from assistreader.settings import Settings


def open_recognizer(settings: Settings) -> Recognizer:
    # Imported here, so that the classic chain never loads onnxruntime.
    if settings.recognizer == "neural":
        from assistreader.recognize.neural import NeuralRecognizer

        return NeuralRecognizer(settings.models)
    from assistreader.recognize.tesseract import TesseractRecognizer

    return TesseractRecognizer(settings.language)
