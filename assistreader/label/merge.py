"""Builds up one label from several readings of it."""

from dataclasses import replace

from assistreader.label.facts import find_facts
from assistreader.reading import Reading


def merge(earlier: Reading, later: Reading) -> Reading:
    known = {line.text for line in earlier.lines}
    lines = earlier.lines + tuple(line for line in later.lines if line.text not in known)
    barcodes = tuple(dict.fromkeys(earlier.barcodes + later.barcodes))
    return replace(earlier, lines=lines, barcodes=barcodes, facts=find_facts(lines, barcodes))
