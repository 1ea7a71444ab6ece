"""Changes made to a model as it is loaded. The weights stay as they are."""

from dataclasses import dataclass
from pathlib import Path

import onnx

from assistreader.errors import SetupError
from assistreader.runtime.sessions import unreadable


@dataclass(frozen=True)
class RecognitionGraph:
    graph: bytes
    characters: list[str]
    any_height: bool


def recognition_graph(file: Path) -> RecognitionGraph:
    """The recogniser, taking crops of any height where its shape allows: at 32 pixels it costs half."""
    try:
        model = onnx.load(file)
    except Exception as error:
        raise unreadable(file) from error
    listed = {entry.key: entry.value for entry in model.metadata_props}.get("character")
    if listed is None:
        raise SetupError(f"The model {file} does not list its characters. Use one exported for RapidOCR.")
    # From opset 18, ReduceMean takes its axes in another form.
    any_height = all(opset.version < 18 for opset in model.opset_import) and _average_all_rows(model.graph)
    return RecognitionGraph(
        model.SerializeToString(), ["", *listed.removesuffix("\n").split("\n"), " "], any_height
    )


def _average_all_rows(graph: onnx.GraphProto) -> bool:
    """Only one pooling layer ties the network to 48 rows, by averaging exactly three."""
    for place, node in enumerate(graph.node):
        shapes = [field for field in node.attribute if field.name in ("kernel_shape", "strides")]
        if node.op_type == "AveragePool" and [list(field.ints) for field in shapes] == [[3, 2], [3, 2]]:
            for field in shapes:
                field.ints[0] = 1
            mean = onnx.helper.make_node("ReduceMean", [node.input[0]], ["all_rows"], axes=[2])
            node.input[0] = "all_rows"
            graph.node.insert(place, mean)
            graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
            del graph.value_info[:]
            return True
    return False
