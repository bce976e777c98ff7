"""A function with an op that the oracle lacks."""

import torch


def model(x):
    power = torch.fft.rfft(x).abs()
    return torch.nn.functional.gelu(power - 2, approximate="tanh")


inputs = (torch.randn(4, 16),)
