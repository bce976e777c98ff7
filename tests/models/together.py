"""Three of the models as one, since each start of PyTorch takes seconds."""

import assorted
import convolutions
import lstm
from torch import nn


class Together(nn.ModuleList):
    def forward(self, first, second, third):
        return self[0](*first), self[1](second), self[2](**third)


model = Together([assorted.model, convolutions.model, lstm.model])
inputs = assorted.inputs, convolutions.inputs, lstm.inputs
