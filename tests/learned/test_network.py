import numpy as np
from scipy.signal import correlate

from assistreader.learned.network import Layer, Network


def test_it_convolves_as_scipy_does():
    rng = np.random.default_rng(0)
    layers = Layer(5, (4, 4), (4, 2), (0, 1)), Layer(5, (1, 3), padding=(0, 2), reach=2, adds=True)
    kernels = rng.normal(size=(4, 4, 3, 5)), rng.normal(size=(1, 3, 5, 5))
    arrays = {f"weights_{place}": kernel.reshape(-1, 5) for place, kernel in enumerate(kernels)}
    arrays |= {"weights_2": np.eye(5)} | {f"biases_{place}": np.full(5, 0.1) for place in range(3)}
    planes = rng.normal(size=(4, 20, 3)).astype(np.float32)

    def layer(values, kernel, padding):
        padded = np.pad(values, ((0, 0), (padding, padding), (0, 0)))
        return (np.dstack([correlate(padded, kernel[..., each], "valid") for each in range(5)]) + 0.1).clip(0)

    first, spread = layer(planes, kernels[0], 1)[:, ::2], np.zeros((1, 5, 5, 5))
    spread[:, ::2] = kernels[1]
    assert np.allclose(Network(layers, arrays)(planes), (first + layer(first, spread, 2))[0] + 0.1, atol=1e-3)
