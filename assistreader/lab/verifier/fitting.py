"""Fitting the verifier's network, with PyTorch."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from assistreader.lab.verifier.examples import STEPS, Examples
from assistreader.lab.verifier.prints import UNKNOWN
from assistreader.lab.verifier.wordings import Rng
from assistreader.learned.arrays import Arrays
from assistreader.learned.network import Layer
from assistreader.reader.verify.strip import CHOICES, LAYERS, PLANES, Sight, planes_of

BATCH = 32
RATE = 3e-3
SIGHT_WEIGHT = 2.5
GUIDED = 0.08  # the share of the steps in which each symbol's place is given, as CTC alone starts slowly


class _Block(nn.Module):
    def __init__(self, depth: int, layer: Layer) -> None:
        super().__init__()
        self.adds = layer.adds
        self.filters = nn.Conv2d(
            depth, layer.planes, layer.kernel, layer.stride, layer.padding, (1, layer.reach), bias=False
        )
        self.norm = nn.BatchNorm2d(layer.planes)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        found = self.norm(self.filters(planes)).relu_()
        return planes + found if self.adds else found


class Trainee(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        torch.manual_seed(0)
        depths = PLANES, *(layer.planes for layer in LAYERS)
        self.blocks = nn.Sequential(*map(_Block, depths, LAYERS))
        self.scores = nn.Linear(depths[-1], CHOICES + len(Sight))

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        """From strips by rows by columns by planes, to strips by steps by scores."""
        with torch.autocast("cpu", torch.bfloat16):
            found = self.blocks(planes.permute(0, 3, 1, 2))
        return self.scores(found[:, :, 0].transpose(1, 2).float())

    def arrays(self) -> Arrays:
        """As `Network` takes them, with each norm folded into its filters."""
        self.eval()
        fused = [nn.utils.fuse_conv_bn_eval(block.filters, block.norm) for block in self.blocks]
        pairs = [(each.weight.permute(2, 3, 1, 0).flatten(0, 2), each.bias) for each in fused]
        return {
            f"{name}_{place}": values.detach().contiguous().numpy().astype(np.float16)
            for place, pair in enumerate([*pairs, (self.scores.weight.T, self.scores.bias)])
            for name, values in zip(("weights", "biases"), pair, strict=True)
        }


def fit(trainee: Trainee, examples: Examples, steps: Iterable[int], total: int) -> None:
    rng = np.random.default_rng(0)
    trainee.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(trainee.parameters(), RATE, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, total, pct_start=0.04, anneal_strategy="linear"
    )
    order = np.concatenate(
        [rng.permutation(len(examples.strips)) for _ in range(total * BATCH // len(examples.strips) + 1)]
    )
    for step in steps:
        batch = Examples(*(part[order[step * BATCH : (step + 1) * BATCH]] for part in examples))
        optimiser.zero_grad()
        loss(trainee(_varied(batch, rng)), batch, guidance=max(1 - step / (GUIDED * total), 0)).backward()
        nn.utils.clip_grad_norm_(trainee.parameters(), 2)
        optimiser.step()
        schedule.step()


def _varied(batch: Examples, rng: Rng) -> torch.Tensor:
    """In other colours and a row higher or lower, so that no strip is learnt by heart."""
    planes = torch.from_numpy(planes_of(np.roll(batch.strips, rng.integers(-1, 2), axis=1)))
    mixing = np.eye(PLANES, dtype=np.float32)[None].repeat(len(planes), 0)
    mixing[:, :3, :3] += rng.normal(0, 0.1, (len(planes), 3, 3))
    return (planes.flatten(1, 2) @ torch.from_numpy(mixing)).view_as(planes)


def loss(scores: torch.Tensor, batch: Examples, guidance: float = 0) -> torch.Tensor:
    symbols, sights = (torch.from_numpy(part).long() for part in (batch.symbols, batch.sights))
    chances = scores[..., :CHOICES].log_softmax(-1)
    lengths = torch.full((len(symbols),), STEPS)
    total = functional.ctc_loss(
        chances.transpose(0, 1), symbols, lengths, (symbols > 0).sum(1), reduction="sum", zero_infinity=True
    )
    total += SIGHT_WEIGHT * functional.cross_entropy(
        scores[..., CHOICES:].transpose(1, 2), sights, ignore_index=UNKNOWN, reduction="sum"
    )
    if guidance:
        placed = torch.zeros_like(sights).scatter_reduce(
            1, torch.from_numpy(batch.places).long(), symbols, "amax"
        )
        total += guidance * functional.nll_loss(chances.transpose(1, 2), placed, reduction="sum")
    return total / len(symbols)
