"""The product's errors. Each message is one plain sentence, fit to print or speak, that names the cause."""


class AssistReaderError(Exception):
    """Something could not be read or reached."""

    exit_status = 1


class ImageError(AssistReaderError, ValueError):
    """A file is not a picture that can be read."""


class SetupError(AssistReaderError, RuntimeError):
    """A program, language, model or voice is missing. The message says how to get it."""


class DeviceError(AssistReaderError, OSError):
    """A camera, button or speaker is missing or does not answer."""


class UsageError(AssistReaderError, ValueError):
    """A setting or an argument is wrong."""

    exit_status = 2
