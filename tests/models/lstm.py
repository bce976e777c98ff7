"""Two steps of an LSTM cell that keeps its state in buffers."""

import torch
from torch import nn


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.words, self.cell = nn.Embedding(10, 6), nn.LSTMCell(6, 8)
        self.register_buffer("memory", torch.zeros(3, 8))

    def forward(self, tokens, hidden):
        memory = self.memory
        for step in tokens.unbind(1):
            hidden, memory = self.cell(self.words(step), (hidden, memory))
        self.memory.copy_(memory)
        return {"hidden": hidden}


model = Reader()
inputs = {"tokens": torch.randint(10, (3, 2)), "hidden": torch.randn(3, 8)}
