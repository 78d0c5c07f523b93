"""DenseNet-201 (Huang et al. 2017) without its last layer, written out as an ONNX graph from the published weights."""

from collections.abc import Mapping

import numpy as np
import onnx
from onnx import TensorProto, helper

from ladeca.arrays import Floats
from ladeca.descriptors.networks.graph import Graph

EPSILON = 1e-5
IMAGENET_MEAN, IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class _DenseNet(Graph):
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        super().__init__()
        self.weights = weights

    def count(self, pattern: str) -> int:
        """How many parts, numbered from 1, have a weight of that name."""
        return next(n for n in range(len(self.weights)) if pattern.format(n + 1) not in self.weights)

    def affine(self, norm: str) -> tuple[Floats, Floats]:
        """A frozen batch normalisation, as a gain and an offset for each channel."""
        gain = self.weights[f"{norm}.weight"] / np.sqrt(self.weights[f"{norm}.running_var"] + np.float32(EPSILON))
        return gain, self.weights[f"{norm}.bias"] - gain * self.weights[f"{norm}.running_mean"]

    def activated(self, x: str, norm: str) -> str:
        # As a convolution of each channel alone, it stays in ONNX Runtime's fast layout and fuses with the ReLU.
        gain, offset = self.affine(norm)
        return self.add("Relu", self.add("Conv", x, gain.reshape(-1, 1, 1, 1), offset, group=len(gain)))

    def convolved(self, x: str, name: str, *, then: str = "", stride: int = 1) -> str:
        """A convolution, and `then` a normalisation (folded into it) with its ReLU."""
        kernel = self.weights[f"{name}.weight"]
        layout = {"pads": [kernel.shape[-1] // 2] * 4, "strides": [stride] * 2}
        if not then:
            return self.add("Conv", x, kernel, **layout)
        gain, offset = self.affine(then)
        return self.add("Relu", self.add("Conv", x, kernel * gain.reshape(-1, 1, 1, 1), offset, **layout))

    def dense_block(self, x: str, block: str) -> str:
        for number in range(1, self.count(block + ".denselayer{}.conv1.weight") + 1):
            layer = f"{block}.denselayer{number}"
            narrow = self.convolved(self.activated(x, f"{layer}.norm1"), f"{layer}.conv1", then=f"{layer}.norm2")
            x = self.add("Concat", x, self.convolved(narrow, f"{layer}.conv2"), axis=1)
        return x

    def transition(self, x: str, name: str) -> str:
        # Averaging commutes with a 1 x 1 convolution, which has a quarter of the work if it comes second.
        halved = self.add("AveragePool", self.activated(x, f"{name}.norm"), kernel_shape=[2, 2], strides=[2, 2])
        return self.convolved(halved, f"{name}.conv")


def densenet(weights: Mapping[str, Floats]) -> onnx.ModelProto:
    """From "pixels" (1, height, width, 3), as bytes, to the mean of each channel of the last block."""
    net = _DenseNet(weights)
    mean, spread = (255 * np.array(values, np.float32).reshape(3, 1, 1) for values in (IMAGENET_MEAN, IMAGENET_SPREAD))
    x = net.add("Cast", net.add("Transpose", "pixels", perm=[0, 3, 1, 2]), to=TensorProto.FLOAT)
    x = net.convolved(net.add("Div", net.add("Sub", x, mean), spread), "conv0", then="norm0", stride=2)
    x = net.dense_block(net.add("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4), "denseblock1")
    for number in range(1, net.count("transition{}.conv.weight") + 1):
        x = net.dense_block(net.transition(x, f"transition{number}"), f"denseblock{number + 1}")
    source = helper.make_tensor_value_info("pixels", TensorProto.UINT8, [1, "height", "width", 3])
    return net.finish(source, [net.add("GlobalAveragePool", net.activated(x, "norm5"))])
