"""A small convolutional net."""

import torch
from torch import nn

model = nn.Sequential(
    nn.Conv2d(3, 4, 3, padding=1),
    nn.BatchNorm2d(4),
    nn.ReLU(inplace=True),
    nn.MaxPool2d(2),
    nn.Conv2d(4, 8, 3, stride=2, padding=1, bias=False),
    nn.GroupNorm(2, 8),
    nn.SiLU(),
    nn.AdaptiveAvgPool2d(1),
    nn.Flatten(),
    nn.Linear(8, 5),
    nn.LogSoftmax(dim=1),
)
inputs = torch.randn(2, 3, 12, 12)
