"""Whether each line can be trusted."""

import re
from collections.abc import Iterable
from dataclasses import replace

from assistreader.reader.survey import Survey
from assistreader.reading import Doubt, Image, Line
from assistreader.recognize import View


def checked_lines(survey: Survey, later_frames: Iterable[Image]) -> list[Line]:
    spots = survey.best()
    survey.reread([s for s in spots if re.search(r"\d", s.transcript.text)], View.WIDE)
    return [replace(s.line, doubt=None if s.settled else Doubt.UNCLEAR) for s in spots]
