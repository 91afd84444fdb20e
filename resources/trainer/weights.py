"""ONNX is the one store of weights: it is what contours, and what a later run starts from."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

HALF = ".half"


def halve_kernels(model: onnx.ModelProto) -> None:
    """Stores each kernel in 16 bits behind a cast, which ONNX Runtime folds away on loading."""
    for tensor in model.graph.initializer:
        if len(tensor.dims) >= 4:
            name = tensor.name
            tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float16), name + HALF))
            model.graph.node.insert(0, helper.make_node("Cast", [name + HALF], [name], to=onnx.TensorProto.FLOAT))


def export(wrapper: nn.Module, inputs: dict[str, Tensor], outputs: list[str], axes: list[int], path: Path) -> None:
    """`wrapper.network` holds the weights. Batch norm stays unfolded, so that they keep their names and meaning."""
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            wrapper.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: axes for name in [*inputs, *outputs]},
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load(path)
    halve_kernels(model)
    onnx.save(model, path)


def load_exported(network: nn.Module, path: Path) -> None:
    graph = onnx.load(path).graph
    arrays = {tensor.name.removesuffix(HALF): numpy_helper.to_array(tensor) for tensor in graph.initializer}
    # The exporter keeps one of any equal tensors, and names the rest through an identity.
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in arrays:
            arrays[node.output[0]] = arrays[node.input[0]]
    network.load_state_dict(
        {
            name: value if name.endswith("num_batches_tracked") else torch.tensor(arrays[f"network.{name}"])
            for name, value in network.state_dict().items()
        }
    )
