import pytest

from assistreader import Reader, Settings


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def classic():
    return Reader(Settings(localizer="stroke-color", recognizer="tesseract"))
