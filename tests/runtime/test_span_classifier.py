import numpy as np
import torch

from cdp_allennlp.runtime.span_classifier import gelu


def test_gelu_is_that_of_torch_inside_and_beyond_its_table():
    values = np.r_[np.linspace(-12, 12, 100_001), -1e30, 1e30].astype(np.float32)
    exact = torch.nn.functional.gelu(torch.from_numpy(values).double()).numpy()
    activations = gelu(values)
    assert activations.dtype == np.float32
    np.testing.assert_allclose(activations, exact, rtol=1e-6, atol=1e-6)
