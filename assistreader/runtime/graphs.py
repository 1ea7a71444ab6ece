"""The one change made to a model as it is loaded. The weights stay as they are."""

# Two fields of the ONNX file tie the recogniser to crops 48 pixels high. Each is swapped for one of the same
# length, which spares loading the onnx package: 40 MB and half a second at every start.
_EDITS = {
    # The input's shape, 3 planes by 48 rows, becomes 3 planes by any number of rows.
    b"\x0a\x02\x08\x03\x0a\x02\x08\x30": b"\x0a\x02\x08\x03\x0a\x02\x12\x00",
    # The last pooling, of three rows, also accepts fewer.
    b"\x0a\x09ceil_mode\x18\x00": b"\x0a\x09ceil_mode\x18\x01",
}


def with_free_height(graph: bytes) -> bytes | None:
    """The recogniser, taking lower crops too: at 32 pixels it costs half. None for another build."""
    pooling = graph.find(b"\x22\x0bAveragePool")
    for old, new in _EDITS.items():
        place = graph.find(old, pooling)
        if pooling < 0 or place < 0:
            return None
        graph = graph[:place] + new + graph[place + len(old) :]
    return graph
