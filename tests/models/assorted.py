"""One result for each of many ops, all of which the oracle must agree on with eager mode."""

import torch
from torch import nn
from torch.nn import functional as F


class Assorted(nn.Module):
    def __init__(self):
        super().__init__()
        self.attention = nn.MultiheadAttention(8, 2, batch_first=True)
        self.norm, self.conv = nn.RMSNorm(8), nn.Conv1d(4, 4, 2, groups=2, dilation=2)

    def forward(self, x, image, places):
        written, heads = x.clone(), x.view(2, 2, 2, 8)
        written[:, 1] = 3.0
        written[:, :, 2:4] *= 2
        layers = self.attention(x, x, x, need_weights=False)[0], self.norm(x), self.conv(x)
        layers += (F.scaled_dot_product_attention(heads, heads, heads, is_causal=True),)
        layers += F.avg_pool2d(image, 2), F.adaptive_avg_pool2d(image, 2), F.normalize(x)
        moves = written, x[..., ::2], x[:, places], x.chunk(2, -1)[1], x.repeat(1, 2, 1)
        moves += torch.stack([x, -x]).flip(0, -1), F.pad(x, (1, 2), value=0.5)
        folds = x.var(-1), x.std(), x.sum(), x.max(1).values, x.argmax(-1), x.cumsum(1)
        folds += x.permute(2, 0, 1).mean((1, 2), keepdim=True), torch.einsum("bij,bkj->bik", x, x)
        floats = F.leaky_relu(x), F.elu(x), F.hardswish(x), F.softplus(x), x.clamp(min=0), 1 - x
        floats += x / 3, x.pow(2), torch.where(x > 0, x, 0.1), torch.add(x, x, alpha=2)
        floats += x * torch.tensor([1.0, 2] * 4), torch.arange(2, 10, 2) * 1.5, x.half().float()
        return layers, moves, folds, floats, places // 2, places % 2, (places > 0).any()


model = Assorted()
inputs = [torch.randn(2, 4, 8), torch.randn(1, 2, 4, 4), torch.tensor([1, 0, 3])]
